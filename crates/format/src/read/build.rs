//! Builds the puzzle of a description, and traces the library's objections back to their place.

use std::collections::HashSet;

use standoff_core::{Amount, Board, Error, Puzzle, Square};

use super::catalogue::Catalogue;
use super::description::{Description, Entry};
use super::size::{Size, Sizes};
use super::symbols::Resolved;
use crate::failure::{Failure, Result};
use crate::source::{Located, Text};

impl Description {
    /// The size or sizes of the board.
    pub fn sizes(&self) -> Result<Located<Sizes>> {
        let mut stated = self.size.clone();
        let pictures = self.drawn_size.iter();
        let pictures = pictures.chain(self.regions.as_ref().map(|regions| &regions.size));
        for drawn in pictures {
            let sizes = stated.get_or_insert_with(|| drawn.place.holds(drawn.value.into()));
            if sizes.value.first() != drawn.value || sizes.value.last() != drawn.value {
                let message = format!(
                    "the size of the board differs from that of its picture, which is {}",
                    drawn.value
                );
                return Err(sizes.place.error(message).help("a picture gives the size by itself"));
            }
        }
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
        let mut spellings = HashSet::new();
        let is_repeat =
            |(_, piece): &&Resolved| !spellings.insert(catalogue.spelling(piece.name()));
        if let Some((entry, piece)) = pieces.iter().find(is_repeat) {
            return Err(entry.piece.error(format!("{} is listed twice", piece.name())));
        }
        let pieces = self.settle_symbols(pieces)?;
        let blame = |error| self.blame(error, &pieces, size);
        let board = self.board(size).map_err(blame)?;
        let start = || {
            let builder = Puzzle::builder(board.clone());
            let builder = self.rules.apply(builder);
            pieces.iter().fold(builder, |builder, (entry, piece)| {
                builder.piece(piece.clone(), entry.amount.value)
            })
        };
        // Symbols are settled by the puzzle as a whole, and pictures use them.
        let bare = start().build().map_err(blame)?;
        if self.given.is_empty() {
            return Ok(bare);
        }
        let mut builder = start();
        for given in &self.given {
            let kind = &bare.kinds()[catalogue.kind(&given.who, &bare)?];
            builder = builder.given(kind.name(), given.squares.iter().map(|square| square.value));
        }
        builder.build().map_err(blame)
    }

    /// The pieces that this description can name.
    pub fn catalogue(&self) -> Result<Catalogue> {
        Catalogue::new(&self.defined)
    }

    /// The lines of `[pieces]`, or what stands in for them.
    pub fn entries(&self) -> Vec<Entry> {
        if !self.pieces.is_empty() {
            return self.pieces.clone();
        }
        let (name, amount) = if self.rules.stars.is_some() {
            ("star", Amount::Any)
        } else {
            ("queen", Amount::Side)
        };
        let piece = Text::new("the default for [pieces]", format!("{name} = \"{amount}\""))
            .slice(0..name.len());
        vec![Entry { amount: piece.place().holds(amount), piece }]
    }

    fn board(&self, size: Size) -> Result<Board, Error> {
        let squares =
            |list: &[Located<Square>]| list.iter().map(|square| square.value).collect::<Vec<_>>();
        let holes = squares(&self.holes);
        let unlabelled = self.regions.iter().flat_map(|regions| regions.holes.iter().copied());
        let holes: Vec<_> = holes.into_iter().chain(unlabelled).collect();
        let board = Board::new(size.width, size.height)?.with_wrap(self.wrap.unwrap_or_default());
        let board = board.with_holes(holes)?.with_walls(squares(&self.walls))?;
        match &self.regions {
            Some(regions) => board.with_regions(regions.labels.iter().cloned()),
            None => Ok(board),
        }
    }

    fn blame(&self, error: Error, pieces: &[Resolved], size: Size) -> Failure {
        let entry = |name: &str| {
            pieces.iter().rev().find(|(_, piece)| piece.name() == name).map(|(entry, _)| entry)
        };
        let mention = |square: &Square| {
            let given = self.given.iter().flat_map(|given| &given.squares);
            self.holes
                .iter()
                .chain(&self.walls)
                .chain(given)
                .rfind(|listed| listed.value == *square)
                .map(|listed| &listed.place)
        };
        let failure = Failure::from(error.clone());
        match &error {
            Error::TooLarge { .. } => {
                failure.within(&size.to_string()).at(self.size.as_ref().map(|size| &size.place))
            }
            Error::OffBoard { square, .. } => {
                let nearest = Board::new(size.width, size.height)
                    .map_or(*square, |board| board.nearest(*square));
                failure
                    .at(mention(square))
                    .help(format!("the nearest square on the board is `{nearest}`"))
            }
            Error::Occupied { square, .. } => failure.at(mention(square)),
            Error::TooManyGiven { name, .. } => {
                failure.at(entry(name).map(|entry| &entry.amount.place))
            }
            Error::BadSymbol { name, .. } => {
                let definition = self.defined.iter().find(|definition| *definition.name == **name);
                failure.at(definition
                    .and_then(|definition| definition.symbol.as_ref())
                    .map(|symbol| &symbol.place))
            }
            Error::MixedAmounts => {
                let mut amounts = pieces.iter().map(|(entry, _)| &entry.amount);
                let last_open = amounts
                    .rfind(|amount| !matches!(amount.value, Amount::Exactly(_) | Amount::Side));
                failure.at(last_open.map(|amount| &amount.place))
            }
            Error::NoRegions => {
                failure.help("draw them as `regions` under [board], or pass --regions")
            }
            Error::NeedsSeeThrough { name, .. } => failure
                .at(entry(name).map(|entry| entry.piece.place()))
                .help("it goes under [rules]; the flag is --see-through"),
            _ => failure,
        }
    }
}

impl super::description::Rules {
    fn apply(&self, mut builder: standoff_core::PuzzleBuilder) -> standoff_core::PuzzleBuilder {
        if let Some(amount) = self.per_rank.or(self.stars) {
            builder = builder.per_rank(amount);
        }
        if let Some(amount) = self.per_file.or(self.stars) {
            builder = builder.per_file(amount);
        }
        if let Some(amount) = self.per_region.or(self.stars) {
            builder = builder.per_region(amount);
        }
        builder
            .cover(self.cover.unwrap_or_default())
            .allow_attacks(self.allow_attacks.unwrap_or_default())
            .equal(self.equal.unwrap_or_default())
            .see_through(self.see_through.unwrap_or_default())
    }
}
