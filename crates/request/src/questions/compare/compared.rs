//! What is compared: a piece or a whole puzzle.

use standoff_core::{Amount, Board};

use standoff_text::failure::Result;
use standoff_text::read::description::{Description, Entry};
use standoff_text::read::size::BoardSize;
use standoff_text::read::sizes::Sizes;
use standoff_text::source::{Located, Text, VALUE};

/// One of the things that are compared.
pub struct Compared {
    /// What it is called in the table.
    pub name: String,
    pub(super) description: Description,
    pub(super) sizes: Located<Sizes>,
}

impl Compared {
    /// A piece, as `PIECE` or `PIECE=AMOUNT`, on the board of `setting` or else on 8x8.
    pub(super) fn piece(text: &Text, setting: &Description) -> Result<Self> {
        let (entry, mut description) = (Entry::parse(text)?, setting.clone());
        let piece = description.catalogue.piece(&entry.piece)?;
        let name = match entry.amount.value {
            Amount::Side => piece.name().to_owned(),
            amount => format!("{}={amount}", piece.name()),
        };
        description.pieces = vec![entry];
        if description.size.is_none() && description.sizes().is_err() {
            description.size = Some(Sizes::parse(&Text::new(VALUE, "8"))?);
        }
        Self::puzzle(name, description)
    }

    /// A puzzle. A limit spoils only its own cells, but a mistake stops the whole comparison.
    pub(super) fn puzzle(name: String, description: Description) -> Result<Self> {
        let sizes = description.sizes()?;
        match description.puzzle_on(sizes.value.first().at_least_one_square()) {
            Err(failure) if !failure.is_limit() => Err(failure),
            _ => Ok(Self { name, description, sizes }),
        }
    }

    /// How wide a column to leave for counts up to this size, before any is known: the digits of
    /// the ways to choose the squares, within reason.
    pub fn likely_digits(&self, size: BoardSize) -> usize {
        const WIDEST: f64 = 30.0;
        let squares = Board::of(*size).map_or(0.0, |board| board.area() as f64);
        let choices = |pieces: u64| {
            (0..pieces.min(100))
                .map(|placed| ((squares - placed as f64) / (placed + 1) as f64).max(1.0).log10())
                .sum()
        };
        let digits = self.description.entries().into_iter().map(|entry| {
            match entry.amount.value.at(size.n()) {
                Amount::Exactly(pieces) => choices(pieces),
                _ => squares * 2f64.log10(),
            }
        });
        digits.sum::<f64>().min(WIDEST) as usize + 1
    }
}
