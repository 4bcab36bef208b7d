//! Every file that a command opens is claimed here first, so that it never writes over what it reads.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use same_file::Handle;
use standoff_text::failure::{Failure, Result};

use super::link::resolve;
use crate::lock::lock;

/// What a file is for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Checkpoint,
    Output,
    Input,
}

impl Role {
    fn words(self) -> &'static str {
        match self {
            Self::Checkpoint => "the checkpoint",
            Self::Output => "the output",
            Self::Input => "an input",
        }
    }
}

/// No file is held open, as a merge may read many thousands.
static CLAIMS: Mutex<Vec<(Role, PathBuf)>> = Mutex::new(Vec::new());

/// Fails if the file already has another role, under any name. It need not exist yet, and `-` is
/// standard input.
pub fn claim(path: &Path, role: Role) -> Result<()> {
    let mut claims = lock(&CLAIMS);
    // The files that are written come first, so that each of many inputs has only those to look at.
    let rivals = claims.iter().take_while(|(other, _)| role.min(*other) < Role::Input);
    let mut rivals = rivals.filter(|(other, _)| *other != role);
    if let Some(rival) = rivals.find(|(_, other)| are_one_file(path, other)) {
        let mut both = [(role, path), (rival.0, &rival.1)];
        both.sort();
        let [(first, written), (second, _)] = both;
        let (name, first, second) = (written.display(), first.words(), second.words());
        return Err(Failure::input(format!("{name} cannot be both {first} and {second}"))
            .help(format!("the file is left as it is; name another for {first}")));
    }
    let place = if role == Role::Input { claims.len() } else { 0 };
    claims.insert(place, (role, path.into()));
    Ok(())
}

/// Devices and pipes hold nothing that could be lost, and so are never one file.
fn are_one_file(one: &Path, other: &Path) -> bool {
    let handle = |path: &Path| match path == Path::new("-") {
        true => Handle::stdin().ok(),
        false => path.is_file().then(|| Handle::from_path(path).ok())?,
    };
    let future_place = |path: &Path| resolve(path).ok().filter(|place| !place.exists());
    match (handle(one), handle(other)) {
        (Some(one), Some(other)) => one == other,
        _ => future_place(one).is_some_and(|one| Some(one) == future_place(other)),
    }
}
