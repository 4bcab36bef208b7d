//! The file and flags that describe a puzzle.

use std::path::PathBuf;

use clap::Args;

use crate::failure::Result;
use crate::input::description::{Description, Entry};
use crate::input::file;
use crate::input::size::Sizes;
use crate::input::source::Text;

#[derive(Debug, Args)]
pub struct PuzzleArgs {
    /// A puzzle file, or - for standard input; flags replace its keys
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,

    #[command(flatten)]
    flags: PuzzleFlags,
}

impl PuzzleArgs {
    /// The puzzle of the file, as the flags change it.
    pub fn describe(&self) -> Result<Description> {
        let mut description = self.file.as_deref().map(file::read).transpose()?.unwrap_or_default();
        self.flags.apply(&mut description)?;
        Ok(description)
    }
}

/// Values stay text here, so that the parsers and messages of puzzle files serve them too.
#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Puzzle", about = None, long_about = None)]
pub struct PuzzleFlags {
    /// Files by ranks: 8 or 6x9; count and compare also take ranges: 1..12 or 3x1..20
    #[arg(short, long, value_name = "SIZE", allow_negative_numbers = true)]
    pub board: Option<String>,

    /// A kind of piece and how many: a number, or n for the shorter side; repeats [default: queen=n]
    #[arg(short, long, value_name = "PIECE[=AMOUNT]")]
    pub piece: Vec<String>,
}

impl PuzzleFlags {
    /// Replaces each key of the description for which there is a flag.
    pub fn apply(&self, puzzle: &mut Description) -> Result<()> {
        replace(&mut puzzle.size, "--board", &self.board, Sizes::parse)?;
        replace_list(&mut puzzle.pieces, "--piece", &self.piece, |text| {
            Ok(vec![Entry::parse(text)?])
        })?;
        Ok(())
    }
}

fn replace<T>(
    key: &mut Option<T>,
    flag: &str,
    value: &Option<String>,
    parse: impl Fn(&Text) -> Result<T>,
) -> Result<()> {
    if let Some(value) = value {
        *key = Some(parse(&Text::flag(flag, value))?);
    }
    Ok(())
}

/// A flag that repeats replaces its key with all of its values together.
fn replace_list<T>(
    key: &mut Vec<T>,
    flag: &str,
    values: &[String],
    parse: impl Fn(&Text) -> Result<Vec<T>>,
) -> Result<()> {
    if !values.is_empty() {
        key.clear();
    }
    for value in values {
        key.extend(parse(&Text::flag(flag, value))?);
    }
    Ok(())
}
