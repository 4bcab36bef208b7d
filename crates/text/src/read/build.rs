//! Builds the puzzle of a description, and traces the library's objections back to their place.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use standoff_core::{Amount, Board, Error, Group, Puzzle, PuzzleBuilder, Square, SquareSet};

use super::clue::Clue;
use super::description::{Description, Entry};
use super::given::{Given, Who};
use super::of_kind::OfKind;
use super::regions::{Grid, Regions};
use super::rules::Context;
use super::sets;
use super::size::BoardSize;
use super::sizes::Sizes;
use super::symbols::Resolved;
use super::weights::Weights;
use crate::failure::{Failure, Result};
use crate::source::{Located, Text};

impl Description {
    /// The size or sizes of the board.
    pub fn sizes(&self) -> Result<Located<Sizes>> {
        let sizes = self.sizes_or_endless()?;
        if sizes.value.is_endless() {
            return Err(sizes
                .place
                .error("this range has no end")
                .help("write one, as in 1..12; only `formula` finds its own"));
        }
        Ok(sizes)
    }

    /// The same, where a range need have no end.
    pub fn sizes_or_endless(&self) -> Result<Located<Sizes>> {
        let mut stated = self.size.clone();
        let grid = self.grid()?.zip(self.regions.as_ref());
        let grid = grid.map(|(grid, regions)| regions.place().holds(grid.size));
        let weights = self.weights.as_ref().map(|weights| &weights.size);
        if let Some(drawn) = self.drawn_size.iter().chain(&grid).chain(weights).next() {
            let stated = stated.clone().unwrap_or_else(|| drawn.place.holds(drawn.value.into()));
            let size = stated.shaped(self.shape)?.value.last();
            if size.grid().is_none() {
                return Err(drawn
                    .place
                    .error(format!(
                        "a grid has a meaning only on a rectangle, and this board is {size}"
                    ))
                    .help("holes, walls, givens and groups can be lists of squares on any board"));
            }
        }
        for drawn in self.drawn_size.iter().chain(&grid) {
            let sizes = stated.get_or_insert_with(|| drawn.place.holds(drawn.value.into()));
            if [sizes.value.first(), sizes.value.last()] != [drawn.value.into(); 2] {
                let message = format!(
                    "the size of the board differs from that of its drawing, which is {}",
                    drawn.value
                );
                return Err(sizes.place.error(message).help("a drawing gives the size by itself"));
            }
        }
        if let Some(Weights { size, .. }) = &self.weights {
            let sizes = stated.get_or_insert_with(|| size.place.holds(size.value.into()));
            let sizes = &sizes.value;
            if [sizes.first(), sizes.last()] != [size.value.into(); 2] {
                let message = format!(
                    "these weights are for a {} board, which is not the size of this one",
                    size.value
                );
                return Err(size
                    .place
                    .error(message)
                    .help("give a number for each square, with the top rank first"));
            }
        }
        let sizes = stated.ok_or_else(|| {
            Failure::input("the puzzle has no board").help("give its size, as in <key board=8>")
        })?;
        let sizes = sizes.shaped(self.shape)?;
        sizes.require_within_limits().map(|()| sizes)
    }

    /// The puzzle, for a command that takes one board.
    pub fn puzzle(&self) -> Result<Puzzle> {
        let sizes = self.sizes()?;
        if sizes.value.is_range() {
            return Err(sizes
                .place
                .error("this takes one board, not a range")
                .help("<ask series>, <ask optima>, <ask formula>, <ask compare> and <ask methods> take ranges"));
        }
        self.puzzle_on(sizes.value.first())
    }

    /// Whether the empty placement, which is the only one, solves a board without a square.
    pub fn is_solved_when_empty(&self, size: BoardSize) -> Result<bool> {
        let (puzzle, [files, ranks]) =
            (self.puzzle_on(size.at_least_one_square())?, size.as_rectangle().unwrap_or_default());
        Ok(self.entries().iter().all(|entry| entry.amount.value.at(0).numbers().contains(&0))
            && puzzle.kinds().iter().all(|kind| kind.given().is_empty())
            && puzzle.rules().hold_without_squares(files, ranks))
    }

    /// The puzzle on one of its sizes.
    pub fn puzzle_on(&self, size: BoardSize) -> Result<Puzzle> {
        let (catalogue, grid, stars) = (&self.catalogue, self.grid()?, self.stars()?);
        self.require_rule_for_regions()?;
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
        let board = self.board(size, grid, &blame)?;
        let mut builder =
            pieces.iter().fold(Puzzle::builder(board.clone()), |builder, (entry, piece)| {
                builder.piece(piece.clone(), entry.amount.value)
            });
        // Symbols are settled by the puzzle as a whole, and pictures use them.
        let (bare, start) = (OnceCell::new(), builder.clone());
        let kind = |who: &Who| {
            let bare = bare
                .get_or_init(|| start.clone().build())
                .as_ref()
                .map_err(|error| blame(error.clone()))?;
            Ok(bare.kinds()[catalogue.kind(who, bare)?].name().to_owned())
        };
        let context = Context { board: &board, kind: &kind };
        builder = self.with_groups(self.rules.apply(builder, stars, &context)?, &context)?;
        for given in self.givens(grid) {
            builder =
                builder.given(&kind(&given.who)?, given.squares.iter().map(|square| square.value));
        }
        builder.build().map_err(blame)
    }

    /// Adds the groups, the clues, `only`, the values and the weights.
    fn with_groups(
        &self,
        mut builder: PuzzleBuilder,
        &Context { board, kind }: &Context,
    ) -> Result<PuzzleBuilder> {
        for entry in &self.groups {
            let mut group =
                Group::new(sets::on(&entry.squares, board, |_| true)?, entry.amount.value);
            if let Some(pieces) = &entry.pieces {
                let kinds = pieces.iter().map(|name| kind(&Who::Name(name.clone())));
                group = group.of(kinds.collect::<Result<Vec<_>>>()?);
            }
            builder = builder.group(group.named(entry.label()));
        }
        let mut only = HashMap::<String, Vec<Square>>::new();
        for OfKind { who, value } in &self.only {
            only.entry(kind(who)?).or_default().extend(sets::on(value, board, |_| true)?);
        }
        if let Some(Clue { wall, .. }) =
            self.clues.iter().duplicates_by(|clue| clue.wall.value).next()
        {
            return Err(wall.place.error(format!("{} has a clue already", wall.value)));
        }
        for (kind, &value) in OfKind::by_name(&self.values, kind)? {
            builder = builder.value(&kind, value);
        }
        let builder =
            only.into_iter().fold(builder, |builder, (kind, squares)| builder.only(&kind, squares));
        let builder = self
            .clues
            .iter()
            .fold(builder, |builder, clue| builder.clue(clue.wall.value, clue.pieces));
        Ok(builder.weights(self.weights.iter().flat_map(Weights::squares)))
    }

    /// The givens that were named, or else the pieces that are drawn below the regions.
    pub(super) fn givens(&self, grid: Option<&Grid>) -> Vec<Given> {
        if !self.given.is_empty() {
            return self.given.clone();
        }
        let marked = grid.filter(|grid| !grid.given.is_empty()).zip(self.regions.as_ref());
        let given = |(grid, regions): (&Grid, &Regions)| Given {
            who: Who::Unsaid(regions.place().clone()),
            squares: grid.given.iter().map(|&square| regions.place().holds(square)).collect(),
        };
        marked.map(given).into_iter().collect()
    }

    /// Whether it has an objective, or an amount of `max` or `min`.
    pub fn seeks_best(&self) -> bool {
        self.rules.maximize.or(self.rules.minimize).is_some()
            || self.entries().iter().any(|entry| entry.amount.value.is_optimum())
    }

    /// The lines of `[pieces]`, or what stands in for them.
    pub fn entries(&self) -> Vec<Entry> {
        if !self.pieces.is_empty() {
            return self.pieces.clone();
        }
        let (name, amount) =
            if self.has_stars() { ("star", Amount::Any) } else { ("queen", Amount::Side) };
        let piece = Text::new("the default for [pieces]", format!("{name} = \"{amount}\""))
            .slice(0..name.len());
        vec![Entry { amount: piece.place().holds(amount), piece }]
    }

    fn board(
        &self,
        size: BoardSize,
        grid: Option<&Grid>,
        blame: &dyn Fn(Error) -> Failure,
    ) -> Result<Board> {
        let board = Board::of(*size).map_err(blame)?.with_wrap(self.wrap.unwrap_or_default());
        let (holes, walls) =
            (sets::on(&self.holes, &board, |_| true)?, sets::on(&self.walls, &board, |_| true)?);
        let labelled = || grid.into_iter().flat_map(Grid::squares);
        let unlabelled = labelled().filter(|(_, label)| label.is_none()).map(|(square, _)| square);
        let walls = walls.into_iter().chain(self.clues.iter().map(|clue| clue.wall.value));
        let labels = labelled().filter_map(|(square, label)| Some((square, label?)));
        let board = board
            .with_holes(holes.into_iter().chain(unlabelled))
            .and_then(|board| board.with_walls(walls));
        board.and_then(|board| board.with_regions(labels)).map_err(blame)
    }

    fn blame(&self, error: Error, pieces: &[Resolved], size: BoardSize) -> Failure {
        let entry = |name: &str| {
            pieces.iter().rev().find(|(_, piece)| piece.name() == name).map(|(entry, _)| entry)
        };
        let mention = |square: &Square| {
            let given = self.given.iter().flat_map(|given| &given.squares);
            let mut single = self.clues.iter().map(|clue| &clue.wall).chain(given);
            let mut sets =
                self.holes.iter().chain(&self.walls).chain(self.rules.targets.iter().flatten());
            let board = Board::of(*size).ok()?;
            let has_it = |set: &&Located<SquareSet>| {
                set.value.on(&board).is_ok_and(|all| all.contains(square))
            };
            let single = single.rfind(|listed| listed.value == *square).map(|listed| &listed.place);
            single.or_else(|| Some(&sets.rfind(has_it)?.place))
        };
        let stated_size = self.size.as_ref().map(|size| &size.place);
        let failure = Failure::from(error.clone());
        match &error {
            Error::TooLarge { what, .. } if what.contains("weight") => failure,
            Error::TooLarge { .. } => failure.within(&size.to_string()).at(stated_size),
            Error::OffBoard { square, .. } => {
                let nearest = Board::of(*size).map_or(*square, |board| board.nearest(*square));
                failure
                    .at(mention(square))
                    .help(format!("the nearest square on the board is `{nearest}`"))
            }
            Error::Occupied { square, .. }
            | Error::BadTarget { square, .. }
            | Error::GivenOutside { square, .. } => failure.at(mention(square)),
            Error::TooManyGiven { name, .. } => {
                failure.at(entry(name).map(|entry| &entry.amount.place))
            }
            Error::BadSymbol { name, .. } => {
                failure.at(self.catalogue.stated_symbol(name).map(|symbol| &symbol.place))
            }
            Error::MixedAmounts => {
                let mut amounts = pieces.iter().map(|(entry, _)| &entry.amount);
                let last_open = amounts.rfind(|amount| amount.value.is_unbounded());
                failure.at(last_open.map(|amount| &amount.place))
            }
            Error::TwoObjectives => {
                let mut amounts = pieces.iter().map(|(entry, _)| &entry.amount);
                let sought = amounts.find(|amount| amount.value.is_optimum());
                failure.at(sought.map(|amount| &amount.place)).help(match sought {
                    Some(_) => "remove the objective, or change this amount to `any`",
                    None => "keep one of them",
                })
            }
            Error::NoScore => failure.help("add <key maximize=score>, or leave them out"),
            Error::NotSquare { .. } => failure.at(stated_size),
            Error::UnsupportedBoard { name, .. } => {
                failure.at(entry(name).map(|entry| entry.piece.place()))
            }
            Error::NoRegions => failure.help("give them with <key regions>"),
            Error::CannotSeeThrough { name, .. } => failure
                .at(entry(name).map(|entry| entry.piece.place()))
                .help("leave out `see_through`; pieces then block, as in chess"),
            _ => failure,
        }
    }
}
