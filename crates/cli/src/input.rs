//! Reads the files that the command line names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use standoff_text::failure::{Failure, Result};
use standoff_text::read::description::Description;
use standoff_text::read::examples::Example;
use standoff_text::read::regions::{Grid, Regions, is_address};
use standoff_text::read::weights::Weights;
use standoff_text::read::{decode, file, screenshot, several};
use standoff_text::source::Text;

use crate::files::{Role, claim};

/// What messages call a file, or standard input for `-`.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// At most so many bytes of a file, or of standard input for `-`.
pub fn bytes(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let from: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    from.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

fn contents(path: &Path) -> Result<Vec<u8>> {
    claim(path, Role::Input)?;
    bytes(path, several::MOST_BYTES as u64)
        .map_err(|error| Failure::input(format!("cannot read {}: {error}", name(path))))
}

/// Reads the puzzle in a file, or in the argument itself.
pub fn puzzle(path: &Path) -> Result<Description> {
    several::only(&name(path), puzzles(path)?)
}

/// Reads every puzzle there.
pub fn puzzles(path: &Path) -> Result<Vec<Description>> {
    let advise = |failure: Failure| match Example::named(&path.to_string_lossy()) {
        Some(Example { name, .. }) if !path.exists() => failure.help(format!(
            "the example of that name is built in: `standoff examples {name}` prints it"
        )),
        _ => failure,
    };
    let typed =
        path.to_str().filter(|_| !path.exists()).map(|text| Text::new("command line", text));
    match typed.filter(is_puzzle) {
        Some(text) => several::parse_all(&text),
        None => several::read_all(&name(path), &contents(path).map_err(advise)?),
    }
}

/// Whether an argument that names no file is itself a puzzle. A mistyped name is hardly n by n with n
/// labels, or rows of an Akari.
fn is_puzzle(argument: &Text) -> bool {
    let has_grid = |puzzle: Description| {
        !puzzle.clues.is_empty() && argument.contains(char::is_whitespace)
            || puzzle.grid().is_ok_and(|grid| grid.is_some_and(Grid::is_likely))
    };
    is_address(argument) || file::parse(argument).is_ok_and(has_grid)
}

/// Reads the value of `--regions`: the name of a file, or the regions themselves.
pub fn regions(argument: &Text) -> Result<Regions> {
    if !Path::new(&**argument).exists() && is_puzzle(argument) {
        return file::parse_regions(argument);
    }
    let path = Path::new(&**argument);
    let bytes = contents(path).map_err(|failure| failure.at(argument.place()))?;
    match screenshot::describe(&name(path), &bytes).transpose()?.and_then(|puzzle| puzzle.regions) {
        Some(regions) => Ok(regions),
        None => file::parse_regions(
            &decode::decode(&name(path), &bytes).map_err(|failure| failure.at(argument.place()))?,
        ),
    }
}

/// Reads the value of `--weights`: the name of a file, or the numbers themselves.
pub fn weights(argument: &Text) -> Result<Weights> {
    let path = Path::new(&**argument);
    if path != Path::new("-") && !path.exists() && !argument.contains(char::is_alphabetic) {
        return Weights::parse(argument);
    }
    Weights::parse(
        &contents(path)
            .and_then(|bytes| decode::decode(&name(path), &bytes))
            .map_err(|failure| failure.at(argument.place()))?,
    )
}
