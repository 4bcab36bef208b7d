//! From the arguments of `compare` to its question.

use std::path::Path;

use standoff_request::questions::compare::{Compare, Contender};
use standoff_request::{Input, Puzzles};
use standoff_text::failure::Result;
use standoff_text::read::Catalogue;
use standoff_text::read::description::Description;
use standoff_text::source::Text;

use crate::args::PuzzleFlags;
use crate::input;

/// Compares what is named, in that order.
pub fn question(arguments: &[String], flags: &PuzzleFlags) -> Result<(Compare, Input)> {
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
    let (mut puzzles, mut rows) = (vec![setting], Vec::new());
    for argument in &arguments {
        rows.push(match is_file(argument) {
            true => {
                let (name, puzzle) = from_file(Path::new(argument), &flags, cover)?;
                puzzles.push(puzzle);
                Contender::Puzzle(name)
            }
            false => Contender::Piece(Text::flag("compare", argument)),
        });
    }
    Ok((Compare { rows, cover }, Input { puzzle: Puzzles::Read(puzzles), ..Input::default() }))
}

fn from_file(path: &Path, flags: &PuzzleFlags, adds_cover: bool) -> Result<(String, Description)> {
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
    Ok((description.name.clone().unwrap_or_else(file), description))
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
