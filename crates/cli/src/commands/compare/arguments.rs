//! From the arguments of `compare` to its question.

use std::path::Path;

use standoff_core::Standard;
use standoff_text::failure::Result;
use standoff_text::question::compare::{Compare, Compared};
use standoff_text::read::Catalogue;
use standoff_text::read::description::Description;
use standoff_text::source::Text;

use crate::args::PuzzleFlags;
use crate::input;

/// Compares what is named, in that order. Each is checked before any is counted.
pub fn question(arguments: &[String], flags: &PuzzleFlags) -> Result<Compare> {
    let (mut flags, mut arguments) = (flags.clone(), arguments.to_vec());
    let mut setting = Description::default();
    flags.apply(&mut setting)?;
    // Here a cover adds a column, and leaves the others as they are.
    let cover = setting.rules.covers();
    setting.rules.cover = Some(false).filter(|_| cover).or(setting.rules.cover);
    if !arguments.iter().any(|argument| is_file(argument)) {
        arguments.append(&mut flags.piece);
        flags.change(Description::default())?;
    }
    if arguments.is_empty() {
        arguments = Standard::CHESS.map(|piece| piece.to_string()).into();
    }
    let compared = |argument: &String| match is_file(argument) {
        true => from_file(Path::new(argument), &flags, cover),
        false => Compared::piece(&Text::flag("compare", argument), &setting),
    };
    Compare::new(arguments.iter().map(compared).collect::<Result<_>>()?, cover)
}

fn from_file(path: &Path, flags: &PuzzleFlags, adds_cover: bool) -> Result<Compared> {
    let original = input::puzzle(path)?;
    let mut description = original.clone();
    flags.apply(&mut description)?;
    flags.require_effect(&description)?;
    if adds_cover {
        description.rules.cover = Some(original.rules.covers());
    }
    // A name that has outlived its puzzle gives way to one that is plainly a file's.
    let file = if original.name.is_some() { path.file_name() } else { path.file_stem() };
    description.drop_stale_title(original);
    let file = || file.unwrap_or_default().to_string_lossy().into_owned();
    Compared::puzzle(description.name.clone().unwrap_or_else(file), description)
}

/// A stray file called `queen` or `RN` does not hide the piece.
fn is_file(argument: &str) -> bool {
    let is_piece = || Catalogue::default().piece(&Text::flag("compare", argument)).is_ok();
    let has_extension = argument.contains('.') && !argument.contains('=');
    argument == "-"
        || argument.contains(std::path::is_separator)
        || has_extension
        || Path::new(argument).is_file() && !is_piece()
}
