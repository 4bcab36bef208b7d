//! What is compared: a piece or a puzzle file, with the flags applied.

use std::path::Path;

use standoff_core::{Amount, Piece, Standard};

use crate::args::PuzzleFlags;
use crate::failure::{Result, Status};
use crate::input::description::{Description, Entry};
use crate::input::file;
use crate::input::size::{Size, Sizes};
use crate::input::source::{Located, Text};

pub struct Entrant {
    pub name: String,
    pub description: Description,
    pub sizes: Located<Sizes>,
}

/// The entrants in the order named, each checked before any is counted.
pub fn gather(arguments: &[String], flags: &PuzzleFlags) -> Result<Vec<Entrant>> {
    let (mut flags, mut arguments) = (flags.clone(), arguments.to_vec());
    if !arguments.iter().any(|argument| is_file(argument)) {
        arguments.append(&mut flags.piece);
    }
    if arguments.is_empty() {
        arguments = Standard::CHESS.map(|piece| piece.to_string()).into();
    }
    let mut flagged = Description::default();
    flags.apply(&mut flagged)?;
    let entrant = |argument: &String| match is_file(argument) {
        true => Entrant::from_file(Path::new(argument), &flags),
        false => Entrant::from_piece(&Text::flag("compare", argument), flagged.clone()),
    };
    arguments.iter().map(entrant).collect()
}

/// A stray file called `queen` or `RN` does not hide the piece.
fn is_file(argument: &str) -> bool {
    let is_piece =
        || crate::input::Catalogue::default().piece(&Text::flag("compare", argument)).is_ok();
    let has_extension = argument.contains('.') && !argument.contains('=');
    argument == "-"
        || argument.contains(std::path::is_separator)
        || has_extension
        || Path::new(argument).is_file() && !is_piece()
}

/// The range of boards, if there is one. It must then be the same for all.
pub fn shared_range(entrants: &[Entrant]) -> Result<Option<Sizes>> {
    let Some(range) =
        entrants.iter().map(|entrant| &entrant.sizes).find(|sizes| sizes.value.is_range())
    else {
        return Ok(None);
    };
    if entrants.iter().any(|entrant| entrant.sizes.value != range.value) {
        return Err(range
            .place
            .error("a range of boards must hold for all that are compared")
            .help("give it with --board"));
    }
    Ok(Some(range.value.clone()))
}

impl Entrant {
    fn from_file(path: &Path, flags: &PuzzleFlags) -> Result<Self> {
        let mut description = file::read(path)?;
        flags.apply(&mut description)?;
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self::checked(description.name.clone().unwrap_or_else(stem), description)
    }

    fn from_piece(text: &Text, mut description: Description) -> Result<Self> {
        let entry = Entry::parse(text)?;
        let piece = description.catalogue()?.piece(&entry.piece)?;
        let name = match entry.amount.value {
            Amount::Side => piece.name().to_owned(),
            amount => format!("{}={amount}", piece.name()),
        };
        description.pieces = vec![entry];
        if description.size.is_none() && description.sizes().is_err() {
            description.size = Some(Sizes::parse(&Text::flag("--board", "8"))?);
        }
        Self::checked(name, description)
    }

    /// A limit spoils only the entrant's own cells, but a mistake stops the whole command.
    fn checked(name: String, description: Description) -> Result<Self> {
        let sizes = description.sizes()?;
        match description.puzzle_on(sizes.value.first()) {
            Err(failure) if failure.status() != Status::Limit => Err(failure),
            _ => Ok(Self { name, description, sizes }),
        }
    }

    /// How wide a column to leave for counts up to this size, before any is known: the digits of
    /// the ways to choose the squares, within reason.
    pub fn likely_digits(&self, size: Size) -> usize {
        const WIDEST: f64 = 30.0;
        let squares = f64::from(size.width) * f64::from(size.height);
        let choices = |pieces: u64| {
            (0..pieces.min(100))
                .map(|placed| ((squares - placed as f64) / (placed + 1) as f64).max(1.0).log10())
                .sum()
        };
        let digits = self.description.entries().into_iter().map(|entry| match entry.amount.value {
            Amount::Exactly(pieces) => choices(pieces),
            Amount::Side => choices(size.width.min(size.height).into()),
            _ => squares * 2f64.log10(),
        });
        digits.sum::<f64>().min(WIDEST) as usize + 1
    }
}
