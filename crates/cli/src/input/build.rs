//! Builds the puzzle of a description, and traces the library's objections back to their place.

use std::sync::Arc;

use standoff_core::{Amount, Board, Error, Piece, Puzzle};

use super::catalogue::Catalogue;
use super::description::{Description, Entry};
use super::size::{Size, Sizes};
use super::source::{Located, Text};
use crate::failure::{Failure, Result};

/// An entry of `[pieces]` with the piece that it names.
pub(super) type Resolved = (Entry, Arc<dyn Piece>);

impl Description {
    /// The size or sizes of the board.
    pub fn sizes(&self) -> Result<Located<Sizes>> {
        let stated = self.size.clone();
        stated.ok_or_else(|| {
            Failure::input("the puzzle has no board")
                .help("give its size: board = 8 in a puzzle file, or --board 8")
        })
    }

    /// The puzzle, for a command that takes one board.
    pub fn puzzle(&self) -> Result<Puzzle> {
        let sizes = self.sizes()?;
        if sizes.value.is_range() {
            return Err(sizes
                .place
                .error("this command takes one board, not a range")
                .help("count and compare take ranges"));
        }
        self.puzzle_on(sizes.value.first())
    }

    /// The puzzle on one of its sizes.
    pub fn puzzle_on(&self, size: Size) -> Result<Puzzle> {
        let catalogue = self.catalogue()?;
        let resolve = |entry: Entry| catalogue.piece(&entry.piece).map(|piece| (entry, piece));
        let pieces: Vec<Resolved> =
            self.entries().into_iter().map(resolve).collect::<Result<_>>()?;
        let blame = |error| self.blame(error, &pieces, size);
        let board = self.board(size).map_err(blame)?;
        let start = || {
            let builder = Puzzle::builder(board.clone());
            pieces.iter().fold(builder, |builder, (entry, piece)| {
                builder.piece(piece.clone(), entry.amount.value)
            })
        };
        start().build().map_err(blame)
    }

    /// The pieces that this description can name.
    pub fn catalogue(&self) -> Result<Catalogue> {
        Ok(Catalogue::default())
    }

    /// The lines of `[pieces]`, or what stands in for them.
    pub fn entries(&self) -> Vec<Entry> {
        if !self.pieces.is_empty() {
            return self.pieces.clone();
        }
        let (name, amount) = ("queen", Amount::Side);
        let piece = Text::new("the default for [pieces]", format!("{name} = \"{amount}\""))
            .slice(0..name.len());
        vec![Entry { amount: piece.place().holds(amount), piece }]
    }

    fn board(&self, size: Size) -> Result<Board, Error> {
        Board::new(size.width, size.height)
    }

    fn blame(&self, error: Error, pieces: &[Resolved], size: Size) -> Failure {
        let entry = |name: &str| {
            pieces.iter().rev().find(|(_, piece)| piece.name() == name).map(|(entry, _)| entry)
        };
        let failure = Failure::from(error.clone());
        match &error {
            Error::TooLarge { .. } => {
                failure.within(&size.to_string()).at(self.size.as_ref().map(|size| &size.place))
            }
            Error::DuplicateKind { name, .. } => {
                failure.at(entry(name).map(|entry| entry.piece.place()))
            }
            _ => failure,
        }
    }
}
