//! The compiled problem as a player sees it: groups that remember what they are called.
//!
//! Every solution keeps these groups. They need not be all of the rules: what they miss is left to
//! the search.

use std::ops::Range;

use itertools::Itertools;
use smallvec::SmallVec;

use super::set::Set;
use crate::model::{Board, Division, Error, GroupOrigin, Placement, Puzzle, Result, Square};
use crate::problem::{Choice, Compiled, PlacedPiece, Propagator, cliques};
use crate::runtime::{Lease, Run};

/// The most files or ranks.
const LONGEST_SIDE: u32 = 30;

/// What a group stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A rank, file or region, by its number.
    Part(Division, usize),
    /// Any other group of the puzzle, by its place in [`Groups::labels`].
    Named(usize),
    /// The same for the squares beside a clue.
    Clue(usize),
    /// All the pieces of some kinds.
    Amount,
    /// Choices that all clash, of which an amount that only just fits needs one.
    Block,
    /// The pieces that could cover a square.
    Cover(Square),
}

/// From `least` to `most` of the members are in every solution.
#[derive(Clone)]
pub(crate) struct Group {
    pub(crate) origin: Origin,
    pub(crate) members: Set,
    pub(crate) least: u32,
    pub(crate) most: u32,
}

/// The groups of a puzzle, and its clashes.
pub(crate) struct Groups {
    pub(crate) compiled: Compiled,
    pub(crate) all: Vec<Group>,
    pub(crate) labels: Vec<String>,
    /// Runs of groups that share no choice, and hold an exact number: the ranks, files or regions.
    pub(crate) divisions: Vec<(Division, Range<usize>)>,
    /// For each choice, those that clash with it, and itself.
    pub(crate) clashes: Vec<Set>,
    /// For each choice, its groups that can fill up.
    pub(crate) limits: Vec<SmallVec<[usize; 4]>>,
    /// Whether every group that can fill up does so with one piece.
    pub(crate) has_only_ones: bool,
    /// Under the rule `symmetric`, the image of each choice.
    pub(crate) images: Option<Vec<Choice>>,
    /// For the rules on attacks that no clash states.
    pub(crate) propagator: Option<Propagator>,
    _lease: Lease,
}

/// Fails if the board is too large to reason about, square by square.
pub(crate) fn require_size(board: &Board) -> Result<()> {
    let side = board.width().max(board.height()).max((board.area() - 1).isqrt() as u32 + 1);
    if side <= LONGEST_SIDE {
        return Ok(());
    }
    Err(Error::TooLargeToExplain { side, limit: LONGEST_SIDE })
}

impl Groups {
    /// `optimum` is what `max` or `min` comes to.
    pub(crate) fn of(puzzle: &Puzzle, optimum: Option<u64>, run: &Run) -> Result<Self> {
        let compiled = Compiled::as_stated(puzzle, run)?;
        let (problem, size) = (&compiled.problem, compiled.problem.choices());
        let _lease = run.memory().lease(
            (size + problem.clauses.len() + problem.cardinalities.len()) * (128 + size / 8),
        )?;
        let clashes_of = |choice| {
            run.check().map(|()| Set::of(size, problem.clashes(choice).ones().chain([choice])))
        };
        let mut groups = Self {
            clashes: (0..size).map(clashes_of).try_collect()?,
            images: compiled.rule_of_symmetry().map(|map| (0..size).map(|c| map.of(c)).collect()),
            propagator: Propagator::new(problem, &[], size.div_ceil(64), |choice| choice),
            limits: vec![SmallVec::new(); size],
            has_only_ones: true,
            all: Vec::new(),
            labels: Vec::new(),
            divisions: Vec::new(),
            compiled,
            _lease,
        };
        groups.add_those_of_the_rules();
        groups.add_amounts(optimum);
        let clauses = groups.compiled.problem.clauses.clone();
        for (square, clause) in puzzle.squares_to_cover().into_iter().zip(clauses) {
            groups.add(Origin::Cover(square), Set::of(size, clause), 1, u32::MAX);
        }
        Ok(groups)
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.compiled.puzzle
    }

    pub(crate) fn piece(&self, choice: Choice) -> PlacedPiece {
        self.compiled.problem.pieces(choice)[0]
    }

    pub(crate) fn pieces(&self, choices: &Set) -> impl Iterator<Item = PlacedPiece> {
        choices.iter().map(|choice| self.piece(choice))
    }

    pub(crate) fn set(&self, choices: impl IntoIterator<Item = Choice>) -> Set {
        Set::of(self.clashes.len(), choices)
    }

    /// The choices that make a placement of the puzzle.
    pub(crate) fn choices(&self, placement: &Placement) -> Set {
        self.set(self.compiled.choices_of(PlacedPiece::all_of(placement)))
    }

    /// The choices that the board has a square for.
    pub(crate) fn usable(&self) -> Set {
        self.set(self.compiled.problem.open.ones())
    }

    /// The members of any of these groups.
    pub(crate) fn union(&self, groups: impl IntoIterator<Item = usize>) -> Set {
        groups.into_iter().fold(self.set([]), |union, group| &union | &self.all[group].members)
    }

    /// Moves a choice from one group to another.
    pub(crate) fn transfer(&mut self, choice: Choice, from: usize, to: usize) {
        self.all[from].members.remove(choice);
        self.all[to].members.insert(choice);
        self.limits[choice].retain(|&mut group| group != from);
        self.limits[choice].push(to);
    }

    fn add(&mut self, origin: Origin, members: Set, least: u32, most: u32) {
        if most < u32::MAX {
            self.has_only_ones &= most <= 1;
            members.iter().for_each(|choice| self.limits[choice].push(self.all.len()));
        }
        self.all.push(Group { origin, members, least, most });
    }

    fn add_those_of_the_rules(&mut self) {
        for (group, cardinality) in self.compiled.groups() {
            let origin = match group.origin {
                GroupOrigin::Part(division, number) => Origin::Part(division, number),
                GroupOrigin::Clue => Origin::Clue(self.labels.len()),
                _ => Origin::Named(self.labels.len()),
            };
            self.labels.push(group.to_string());
            self.add(origin, self.set(cardinality.choices()), cardinality.least, cardinality.most);
        }
        let mut start = 0;
        for (division, _) in self.compiled.puzzle.rules().divisions() {
            let parts = start..start + division.groups(self.compiled.puzzle.board());
            start = parts.end;
            if self.all[parts.clone()].iter().all(|part| part.least == part.most) {
                self.divisions.push((division, parts));
            }
        }
    }

    fn add_division(&mut self, division: Division, parts: impl Iterator<Item = (Set, u32)>) {
        let start = self.all.len();
        for (number, (members, each)) in parts.enumerate() {
            self.add(Origin::Part(division, number), members, each, each);
        }
        self.divisions.push((division, start..self.all.len()));
    }

    fn parts(&self, division: Division, choices: &Set) -> Vec<Set> {
        let board = self.puzzle().board();
        let mut parts = vec![self.set([]); division.groups(board)];
        for choice in choices.iter() {
            if let Some(part) = division.group_of(board, self.piece(choice).square) {
                parts[part].insert(choice);
            }
        }
        parts
    }

    fn add_amounts(&mut self, optimum: Option<u64>) {
        let puzzle = self.puzzle().clone();
        let kinds = (0..puzzle.kinds().len()).collect_vec();
        let (open, bounded): (Vec<_>, Vec<_>) =
            kinds.iter().partition(|&&kind| puzzle.kinds()[kind].amount().is_unbounded());
        let numbers = |kind: usize| puzzle.kinds()[kind].amount().numbers().into_inner();
        let mut amounts = bounded.iter().map(|&kind| (vec![kind], numbers(kind))).collect_vec();
        if let Some(optimum) = optimum.filter(|_| !open.is_empty()) {
            let counted = kinds.iter().copied().filter(|&kind| puzzle.is_open(kind));
            // The optimum has the fixed amounts in it.
            let fixed: u64 = puzzle.kinds().iter().filter_map(|kind| kind.amount().exact()).sum();
            amounts.push((counted.collect(), (optimum - fixed, optimum - fixed)));
        }
        let of_kinds = |this: &Self, kinds: &[usize]| {
            this.set(this.usable().iter().filter(|&c| kinds.contains(&this.piece(c).kind)))
        };
        let narrow = |amount: u64| u32::try_from(amount).unwrap_or(u32::MAX);
        if let Some(total) = puzzle.stated_size().filter(|_| kinds.len() > 1) {
            self.add_full_lines(&self.usable(), narrow(total));
        }
        for (kinds, (least, most)) in amounts {
            let members = of_kinds(self, &kinds);
            let is_said = self.add_full_lines(&members, narrow(least))
                || self.add_full_blocks(&members, narrow(least));
            if !is_said || least > most {
                self.add(Origin::Amount, members, narrow(least), narrow(most));
            }
        }
    }

    /// Where the ranks, or the files, have only just room for an amount, each holds all that it can:
    /// n queens have one in each. Tells whether they then say all that the amount does.
    fn add_full_lines(&mut self, members: &Set, amount: u32) -> bool {
        // In a box they are whole planes, which are no lines to a player.
        if self.compiled.puzzle.board().dimensions() > 2 {
            return false;
        }
        let mut is_said = false;
        for division in [Division::Rank, Division::File] {
            let parts = self.parts(division, members);
            let known = self.divisions.iter().map(|(_, groups)| &self.all[groups.clone()]);
            if let Some(known) =
                known.into_iter().find(|known| known.iter().map(|group| &group.members).eq(&parts))
            {
                is_said |= known.iter().map(|group| u64::from(group.least)).sum::<u64>()
                    == u64::from(amount);
                continue;
            }
            let room =
                |part: &Set| cliques::cover(&self.compiled.problem, part.iter()).len() as u32;
            let rooms = parts.iter().map(room).collect_vec();
            if rooms.iter().sum::<u32>() == amount {
                self.add_division(division, parts.into_iter().zip(rooms));
                is_said = true;
            }
        }
        is_said
    }

    /// The same for any other blocks that hold one piece at most, as the 16 of 16 kings do.
    fn add_full_blocks(&mut self, members: &Set, amount: u32) -> bool {
        let blocks = cliques::cover(&self.compiled.problem, members.iter());
        let are_full = blocks.len() == amount as usize;
        for block in blocks.into_iter().filter(|_| are_full) {
            self.add(Origin::Block, self.set(block), 1, 1);
        }
        are_full
    }
}
