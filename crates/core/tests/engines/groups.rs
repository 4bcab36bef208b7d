//! The groups that the rules make, found in the most obvious way, for the brute force.

use std::collections::{BTreeMap, BTreeSet};

use itertools::{Itertools, iproduct};
use standoff_core::{Amount, Puzzle, Square};

use crate::brute::PlacedPiece;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Group {
    squares: BTreeSet<Square>,
    kinds: BTreeSet<usize>,
    numbers: (u64, u64),
}

impl Group {
    pub fn holds(&self, pieces: &[PlacedPiece]) -> bool {
        let inside = pieces
            .iter()
            .filter(|(kind, at)| self.kinds.contains(kind) && self.squares.contains(at));
        (self.numbers.0..=self.numbers.1).contains(&(inside.count() as u64))
    }

    pub fn image(&self, to: &BTreeMap<Square, Square>, swap: &[usize]) -> Self {
        Self {
            squares: self.squares.iter().map(|at| to[at]).collect(),
            kinds: self.kinds.iter().map(|&kind| swap[kind]).collect(),
            numbers: self.numbers,
        }
    }
}

pub fn of(puzzle: &Puzzle) -> BTreeSet<Group> {
    let (board, rules, kinds) = (puzzle.board(), puzzle.rules(), puzzle.kinds());
    let all = board.all_squares().collect_vec();
    let mut groups = BTreeSet::new();
    let mut add = |amount: Amount, names: Option<&[String]>, is_inside: &dyn Fn(Square) -> bool| {
        let counts = |&kind: &usize| {
            names.is_none_or(|names| names.iter().any(|it| it == kinds[kind].name()))
        };
        groups.insert(Group {
            squares: all.iter().copied().filter(|&at| is_inside(at)).collect(),
            kinds: (0..kinds.len()).filter(counts).collect(),
            numbers: amount.numbers().into_inner(),
        });
    };
    let from = |a: Square, b: Square| {
        (b.file() as i32 - a.file() as i32, b.rank() as i32 - a.rank() as i32)
    };
    let of_line =
        |amounts: &[Amount], line: u32| amounts.iter().cycle().nth(line as usize).copied();
    for &a in &all {
        of_line(rules.per_rank_amounts(), a.rank())
            .inspect(|&it| add(it, None, &|at| at.rank() == a.rank()));
        of_line(rules.per_file_amounts(), a.file())
            .inspect(|&it| add(it, None, &|at| at.file() == a.file()));
        let region = rules.per_region_amount().filter(|_| board.region(a).is_some());
        region.inspect(|&it| add(it, None, &|at| board.region(at) == board.region(a)));
        for (amount, slope) in iproduct!(rules.per_diagonal(), [1, -1]) {
            add(amount, None, &|at| from(a, at).0 == slope * from(a, at).1);
        }
        for (amount, &b) in iproduct!(rules.per_line(), all.iter().filter(|&&b| b > a)) {
            add(amount, None, &|at| from(a, at).0 * from(a, b).1 == from(a, at).1 * from(a, b).0);
        }
    }
    for (wall, pieces) in rules.clues() {
        let is_beside = |at| {
            [(1, 0), (0, 1), (-1, 0), (0, -1)]
                .iter()
                .any(|&step| board.leap(wall, step) == Some(at))
        };
        add(u64::from(pieces).into(), None, &is_beside);
    }
    for group in rules.groups() {
        add(group.amount(), group.kinds(), &|at| group.squares().contains(&at));
    }
    let binds = |group: &Group| group.numbers.0 > 0 || group.numbers.1 < group.squares.len() as u64;
    groups.retain(binds);
    // They follow from the amounts of the kinds, and give a puzzle more symmetries.
    let complement = |group: &Group| {
        let amounts = group.kinds.iter().map(|&kind| kinds[kind].amount().numbers().into_inner());
        let pieces: u64 =
            amounts.map(|(least, most)| (least == most).then_some(most)).sum::<Option<_>>()?;
        Some(Group {
            squares: all.iter().copied().filter(|at| !group.squares.contains(at)).collect(),
            kinds: group.kinds.clone(),
            numbers: (pieces.saturating_sub(group.numbers.1), pieces.checked_sub(group.numbers.0)?),
        })
    };
    let large =
        groups.iter().filter(|it| 4 * it.squares.len() >= all.len() && !rules.groups().is_empty());
    groups.extend(large.filter_map(complement).collect_vec());
    groups.retain(binds);
    groups
}
