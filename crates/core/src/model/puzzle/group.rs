//! So many pieces on some squares: the groups that a puzzle lists, and those that its rules make.

use std::fmt;
use std::ops::RangeInclusive;

use itertools::{Itertools, chain, iproduct};
use num_integer::Integer;

use super::{Amount, Puzzle};
use crate::model::{Axis, Board, Division, Square};

/// Some squares that must hold so many pieces. It displays as its name.
///
/// ```
/// use standoff_core::{Board, Group, Puzzle, SquareSet, Standard};
///
/// let board = Board::square(4)?;
/// let one_on_dark = Group::new(SquareSet::Dark.on(&board)?, 1).of(["bishop"]).named("dark");
/// let puzzle = Puzzle::builder(board).piece(Standard::Bishop, 2).group(one_on_dark).build()?;
/// assert_eq!(puzzle.count()?, 64);
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Group {
    pub(super) squares: Vec<Square>,
    pub(super) kinds: Option<Vec<String>>,
    pub(super) amount: Amount,
    pub(super) name: String,
    pub(crate) origin: GroupOrigin,
}

/// Which rule a [`Group`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GroupOrigin {
    /// A rank, file or region, by its number.
    Part(Division, usize),
    Diagonal,
    Line,
    Clue,
    Listed,
}

impl Group {
    /// Squares that hold a number of pieces, or a range of them. Every kind counts, blockers too.
    pub fn new(squares: impl IntoIterator<Item = Square>, amount: impl Into<Amount>) -> Self {
        let squares = squares.into_iter().sorted_unstable().dedup().collect();
        Self {
            squares,
            kinds: None,
            amount: amount.into(),
            name: String::new(),
            origin: GroupOrigin::Listed,
        }
    }

    /// Counts only the kinds with exactly these names.
    pub fn of(self, kinds: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { kinds: Some(kinds.into_iter().map(Into::into).unique().collect()), ..self }
    }

    /// Gives it the name by which faults and deductions cite it. Without one it is known by its number.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Its squares, in order.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    /// The names of the kinds that it counts, unless it counts all.
    pub fn kinds(&self) -> Option<&[String]> {
        self.kinds.as_deref()
    }

    /// How many pieces it holds.
    pub fn amount(&self) -> Amount {
        self.amount
    }

    /// Its own name, without the word `group`.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn numbers(&self) -> RangeInclusive<u64> {
        self.amount.numbers()
    }

    /// The places of the kinds that it counts.
    pub(crate) fn counted(&self, puzzle: &Puzzle) -> Vec<usize> {
        let counts =
            |name: &str| self.kinds().is_none_or(|kinds| kinds.iter().any(|it| it == name));
        puzzle.kinds().iter().positions(|kind| counts(kind.name())).collect()
    }

    fn of_rule(origin: GroupOrigin, name: String, squares: Vec<Square>, amount: Amount) -> Self {
        Self { origin, name, ..Self::new(squares, amount) }
    }

    /// Whether some placement breaks it.
    pub(crate) fn binds(&self) -> bool {
        *self.numbers().start() > 0 || *self.numbers().end() < self.squares.len() as u64
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin {
            GroupOrigin::Part(division, _) => write!(f, "{division} {}", self.name),
            GroupOrigin::Diagonal => write!(f, "diagonal {}", self.name),
            GroupOrigin::Line => write!(f, "line {}", self.name),
            GroupOrigin::Clue => write!(f, "the {} on {}", self.amount, self.name),
            GroupOrigin::Listed => write!(f, "group {}", self.name),
        }
    }
}

/// The squares outside a group, with what they must hold.
pub(crate) struct Complement {
    pub(crate) rest: Group,
    /// Whether the group holds one number, so that the two together state the amount of their kinds.
    pub(crate) is_exact: bool,
}

impl Puzzle {
    /// Every group that the rules make or list: the ranks, files and regions first, each in order.
    pub(crate) fn groups(&self) -> Vec<Group> {
        let (board, rules, mut groups) = (self.board(), self.rules(), Vec::new());
        for (division, amounts) in rules.divisions() {
            let mut parts = vec![Vec::new(); division.groups(board)];
            for square in board.all_squares() {
                division
                    .group_of(board, square)
                    .into_iter()
                    .for_each(|part| parts[part].push(square));
            }
            for ((number, squares), &amount) in
                parts.into_iter().enumerate().zip(amounts.iter().cycle())
            {
                let (origin, name) =
                    (GroupOrigin::Part(division, number), division.name_of(board, number));
                groups.push(Group::of_rule(origin, name, squares, amount));
            }
        }
        let diagonals =
            rules.per_diagonal.map(|amount| (GroupOrigin::Diagonal, diagonals(board), amount));
        let lines = rules.per_line.map(|amount| (GroupOrigin::Line, lines(board), amount));
        for (origin, all, amount) in chain!(diagonals, lines) {
            for squares in all {
                let name = chain!(squares.first(), squares.last()).dedup().join("-");
                groups.extend(
                    Some(Group::of_rule(origin, name, squares, amount)).filter(Group::binds),
                );
            }
        }
        for (&wall, &number) in &rules.clues {
            let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)].into_iter();
            let beside = sides.filter_map(|step| board.leap(wall, step)).collect();
            groups.push(Group::of_rule(
                GroupOrigin::Clue,
                wall.to_string(),
                beside,
                u64::from(number).into(),
            ));
        }
        groups.extend(rules.groups.iter().cloned());
        groups
    }

    /// What the amounts of the kinds leave for the squares outside each large group.
    ///
    /// One of two bishops on the dark squares puts the other on the light ones, so that puzzle is its own mirror
    /// image. A group is large from a quarter of the board on, well below the half that can mirror its own
    /// complement. The complements of small groups would only slow a search.
    ///
    /// A puzzle that lists no group gets none, because saved counts know it by its constraints.
    pub(crate) fn complements(&self) -> Vec<Complement> {
        let board = self.board();
        let complement = |group: Group| {
            let exactly = |kind: usize| {
                Some(self.kinds()[kind].amount().numbers()).filter(|it| it.start() == it.end())
            };
            let mut kinds = group.counted(self).into_iter();
            let all = kinds.try_fold(0, |all, kind| exactly(kind)?.start().checked_add(all))?;
            let (least, most) = group.numbers().into_inner();
            let amount = Amount::from(all.saturating_sub(most)..=all.checked_sub(least)?);
            let squares =
                board.all_squares().filter(|at| group.squares.binary_search(at).is_err()).collect();
            Some(Complement { rest: Group { squares, amount, ..group }, is_exact: least == most })
        };
        let groups = if self.rules().groups.is_empty() { Vec::new() } else { self.groups() };
        let is_large = |group: &Group| {
            4 * group.squares.len() as u64 >= board.area()
                && group.origin != GroupOrigin::Line
                && group.binds()
        };
        groups.into_iter().filter(is_large).filter_map(complement).collect()
    }
}

/// In both directions, with those of one square.
fn diagonals(board: &Board) -> Vec<Vec<Square>> {
    let along = |axis: Axis| {
        let lines = board.all_squares().into_group_map_by(|&square| axis.line(square));
        lines.into_iter().sorted().map(|(_, squares)| squares)
    };
    [Axis::Rising, Axis::Falling].into_iter().flat_map(along).collect()
}

/// The straight lines of any slope through the centres of two or more squares.
fn lines(board: &Board) -> Vec<Vec<Square>> {
    let (width, height) = (board.width() as i32, board.height() as i32);
    let steps = iproduct!(0..width, 1 - height..height);
    let steps = steps.filter(|&(right, up)| (right, up) > (0, 0) && right.gcd(&up) == 1);
    let line = |(step @ (right, up), start): ((i32, i32), Square)| {
        let is_first = board.line(start, (-right, -up)).next().is_none();
        is_first.then(|| chain!([start], board.line(start, step)).collect_vec())
    };
    let starts = steps.flat_map(|step| board.all_squares().map(move |start| (step, start)));
    starts.filter_map(line).filter(|line| line.len() > 1).collect()
}
