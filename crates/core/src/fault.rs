//! The independent checker. It reads the puzzle as stated, and shares no table with the engines.

use std::collections::BTreeSet;
use std::fmt;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::{Placement, Puzzle, Square};

/// One way in which a placement breaks the rules. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    message: String,
    squares: Vec<Square>,
}

impl Fault {
    pub(crate) fn new(message: String, squares: impl IntoIterator<Item = Square>) -> Self {
        Self { message, squares: squares.into_iter().collect() }
    }

    /// The squares concerned, if any.
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.message)
    }
}

/// Every fault of a placement, with `max` and `min` read as `any`.
pub(crate) fn faults(placement: &Placement) -> Vec<Fault> {
    let mut faults = misplaced(placement);
    faults.extend(attacks(placement));
    faults.extend(amounts(placement));
    faults.extend(divisions(placement));
    faults.extend(uncovered(placement));
    faults
}

fn misplaced(placement: &Placement) -> Vec<Fault> {
    let (puzzle, mut faults) = (placement.puzzle(), Vec::new());
    let board = puzzle.board();
    for (number, kind) in puzzle.kinds().iter().enumerate() {
        let (name, squares) = (kind.name(), placement.squares(number));
        for &square in squares.iter().filter(|&&square| !board.is_usable(square)) {
            let ground = if board.is_wall(square) { "wall" } else { "hole" };
            faults.push(Fault::new(format!("the {name} on {square} is on a {ground}"), [square]));
        }
        for &square in kind.given().iter().filter(|given| squares.binary_search(given).is_err()) {
            faults.push(Fault::new(format!("the given {name} on {square} is missing"), [square]));
        }
    }
    let sharing = (0..puzzle.kinds().len()).map(|kind| placement.squares(kind)).kmerge();
    for (&square, _) in sharing.tuple_windows().filter(|(a, b)| a == b) {
        faults.push(Fault::new(format!("two pieces share {square}"), [square]));
    }
    faults
}

/// A fault for each pair of pieces in which one attacks the other against the rules.
fn attacks(placement: &Placement) -> Vec<Fault> {
    let puzzle = placement.puzzle();
    let pairs = if puzzle.require_table().is_ok() {
        attacking_pairs(placement)
    } else {
        queens_in_line(placement)
    };
    let name = |square| placement.at(square).map_or("piece", |kind| kind.name());
    let describe = |&(from, to): &(Square, Square)| {
        let (attacker, target) = (name(from), name(to));
        let message = match pairs.contains(&(to, from)) {
            true if to < from => return None,
            true => format!("the {attacker} on {from} and the {target} on {to} attack each other"),
            false => format!("the {attacker} on {from} attacks the {target} on {to}"),
        };
        Some(Fault::new(message, [from, to]))
    };
    pairs.iter().filter_map(describe).collect()
}

fn attacking_pairs(placement: &Placement) -> BTreeSet<(Square, Square)> {
    let (puzzle, mut pairs) = (placement.puzzle(), BTreeSet::new());
    let allowed = puzzle.rules().allow_attacks();
    for (attacker, kind) in puzzle.kinds().iter().enumerate() {
        for &from in placement.squares(attacker) {
            let hit = |&to: &Square| {
                placement.kind_at(to).is_some_and(|target| !allowed.between(attacker, target))
            };
            pairs.extend(kind.targets(puzzle.board(), from).filter(hit).map(|to| (from, to)));
        }
    }
    pairs
}

/// The neighbours along each line. This takes linear time, for boards of millions of queens.
fn queens_in_line(placement: &Placement) -> BTreeSet<(Square, Square)> {
    let (board, queens) = (placement.puzzle().board(), placement.squares(0));
    let mut pairs = BTreeSet::new();
    for (across, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        let height = i64::from(board.height());
        let line = |queen: &Square| {
            (across * i64::from(queen.file()) + up * i64::from(queen.rank()) + height) as usize
        };
        let mut used = FixedBitSet::with_capacity((board.width() + 2 * board.height()) as usize);
        let shared: BTreeSet<usize> = queens.iter().map(line).filter(|&l| used.put(l)).collect();
        let crowded = queens.iter().filter(|queen| shared.contains(&line(queen)));
        for (a, b) in crowded.sorted_by_key(|queen| line(queen)).tuple_windows() {
            if line(a) == line(b) {
                pairs.extend([(*a, *b), (*b, *a)]);
            }
        }
    }
    pairs
}

fn amounts(placement: &Placement) -> Vec<Fault> {
    let (puzzle, mut faults, mut open) = (placement.puzzle(), Vec::new(), Vec::new());
    for (number, kind) in puzzle.kinds().iter().enumerate() {
        let (name, placed) = (kind.name(), placement.squares(number).len() as u64);
        match kind.amount().exact() {
            Some(wanted) if wanted != placed => {
                let message = format!("{name}: {placed} placed, but the puzzle asks for {wanted}");
                faults.push(Fault::new(message, []));
            }
            Some(_) => {}
            None => open.push((name, placed)),
        }
    }
    if puzzle.rules().equal() && !open.iter().map(|(_, placed)| placed).all_equal() {
        let tally = open.iter().map(|(name, placed)| format!("{name} {placed}")).join(", ");
        faults.push(Fault::new(format!("the kinds are not equally many: {tally}"), []));
    }
    faults
}

fn divisions(placement: &Placement) -> Vec<Fault> {
    let (board, mut faults) = (placement.puzzle().board(), Vec::new());
    for (division, wanted) in placement.puzzle().rules().divisions() {
        let mut parts = vec![Vec::new(); division.parts(board)];
        for (_, square) in placement.pieces() {
            if let Some(part) = division.part_of(board, square) {
                parts[part].push(square);
            }
        }
        for (part, squares) in parts.into_iter().enumerate() {
            let (name, held) = (division.name_of(board, part), squares.len());
            if held != wanted as usize {
                let message = format!("{division} {name} holds {held}, but must hold {wanted}");
                faults.push(Fault::new(message, squares));
            }
        }
    }
    faults
}

fn uncovered(placement: &Placement) -> Option<Fault> {
    let board = placement.puzzle().board();
    if !placement.puzzle().rules().cover() {
        return None;
    }
    let mut bare: BTreeSet<Square> = board.squares().collect();
    for (kind, from) in placement.pieces() {
        for square in kind.targets(board, from).chain([from]) {
            bare.remove(&square);
        }
    }
    let message = format!("not covered: {}", bare.iter().join(" "));
    (!bare.is_empty()).then(|| Fault::new(message, bare))
}

/// The first attack among the givens, as the reason why a puzzle has no solution.
pub(crate) fn among_givens(puzzle: &Puzzle) -> Option<String> {
    let given = puzzle.kinds().iter().map(|kind| kind.given().to_vec()).collect();
    let fault = attacks(&Placement::from_kinds(puzzle, given)).into_iter().next()?;
    Some(format!("among the givens, {fault}"))
}
