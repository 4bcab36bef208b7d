//! The independent checker. It reads the puzzle as stated, and shares no table with the engines.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::board::Division;
use super::{AllowAttacks, Axis, Fault, FaultKind, Kind, Placement, Puzzle, Rules, Square};

/// Every fault of a placement, with `max` and `min` read as `any`.
pub(crate) fn faults(placement: &Placement) -> Vec<Fault> {
    // No `..`: a new rule must be checked here before it compiles.
    let Rules { per_rank, per_file, per_region, cover, allow_attacks, equal, see_through: _ } =
        *placement.puzzle().rules();
    let mut faults = misplaced(placement);
    faults.extend(attacks(placement, allow_attacks));
    faults.extend(amounts(placement, equal));
    for (division, wanted) in
        [(Division::Rank, per_rank), (Division::File, per_file), (Division::Region, per_region)]
    {
        faults.extend(wanted.into_iter().flat_map(|wanted| groups(placement, division, wanted)));
    }
    faults.extend(cover.then(|| uncovered(placement)).flatten());
    faults
}

fn misplaced(placement: &Placement) -> Vec<Fault> {
    let (puzzle, mut faults) = (placement.puzzle(), Vec::new());
    let board = puzzle.board();
    for (number, kind) in puzzle.kinds().iter().enumerate() {
        let Kind { piece, given, amount: _, symbol: _ } = kind;
        let (name, squares) = (piece.name(), placement.squares(number));
        for &square in squares.iter().filter(|&&square| !board.is_usable(square)) {
            let ground = if board.is_wall(square) { "wall" } else { "hole" };
            faults.push(Fault::new(
                FaultKind::Square,
                format!("the {name} on {square} is on a {ground}"),
                [square],
            ));
        }
        for &square in given.iter().filter(|given| squares.binary_search(given).is_err()) {
            faults.push(Fault::new(
                FaultKind::MissingGiven,
                format!("the given {name} on {square} is missing"),
                [square],
            ));
        }
    }
    let sharing = (0..puzzle.kinds().len()).map(|kind| placement.squares(kind)).kmerge();
    for (&square, _) in sharing.tuple_windows().filter(|(a, b)| a == b) {
        faults.push(Fault::new(FaultKind::Square, format!("two pieces share {square}"), [square]));
    }
    faults
}

/// A fault for each pair of pieces in which one attacks the other against the rules.
fn attacks(placement: &Placement, allowed: AllowAttacks) -> Vec<Fault> {
    let puzzle = placement.puzzle();
    let pairs = if puzzle.require_table().is_ok() {
        attacking_pairs(placement, allowed)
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
        Some(Fault::new(FaultKind::Attack, message, [from, to]))
    };
    pairs.iter().filter_map(describe).collect()
}

fn attacking_pairs(placement: &Placement, allowed: AllowAttacks) -> BTreeSet<(Square, Square)> {
    let (puzzle, mut pairs) = (placement.puzzle(), BTreeSet::new());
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
    for axis in Axis::ALL {
        let line = |queen: &Square| board.line(axis, *queen);
        let mut used = FixedBitSet::with_capacity(board.most_lines());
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

fn amounts(placement: &Placement, equal: bool) -> Vec<Fault> {
    let (puzzle, mut faults, mut open) = (placement.puzzle(), Vec::new(), Vec::new());
    for (number, kind) in puzzle.kinds().iter().enumerate() {
        let (name, placed) = (kind.name(), placement.squares(number).len() as u64);
        match kind.amount().exact() {
            Some(wanted) if wanted != placed => {
                let message = format!("{name}: {placed} placed, but the puzzle asks for {wanted}");
                faults.push(Fault::new(too_few_or_many(placed, wanted), message, []));
            }
            Some(_) => {}
            None => open.push((name, placed)),
        }
    }
    if equal && !open.iter().map(|(_, placed)| placed).all_equal() {
        let amounts = open.iter().map(|(name, placed)| format!("{name} {placed}")).join(", ");
        faults.push(Fault::new(
            FaultKind::Unequal,
            format!("the kinds are not equally many: {amounts}"),
            [],
        ));
    }
    faults
}

fn groups(placement: &Placement, division: Division, wanted: u32) -> Vec<Fault> {
    let (board, mut faults) = (placement.puzzle().board(), Vec::new());
    let mut groups = vec![Vec::new(); division.groups(board)];
    for (_, square) in placement.pieces() {
        if let Some(group) = division.group_of(board, square) {
            groups[group].push(square);
        }
    }
    for (group, squares) in groups.into_iter().enumerate() {
        let (name, held) = (division.name_of(board, group), squares.len() as u64);
        if held != wanted.into() {
            let message = format!("{division} {name} holds {held}, but must hold {wanted}");
            faults.push(Fault::new(too_few_or_many(held, wanted.into()), message, squares));
        }
    }
    faults
}

fn too_few_or_many(held: u64, wanted: u64) -> FaultKind {
    if held < wanted { FaultKind::TooFew } else { FaultKind::TooMany }
}

fn uncovered(placement: &Placement) -> Option<Fault> {
    let board = placement.puzzle().board();
    let mut bare: BTreeSet<Square> = board.squares().collect();
    for (kind, from) in placement.pieces() {
        for square in kind.targets(board, from).chain([from]) {
            bare.remove(&square);
        }
    }
    let message = format!("not covered: {}", bare.iter().join(" "));
    (!bare.is_empty()).then(|| Fault::new(FaultKind::Uncovered, message, bare))
}

/// The first attack among the givens, as the reason why a puzzle has no solution.
pub(crate) fn among_givens(puzzle: &Puzzle) -> Option<String> {
    let given = puzzle.kinds().iter().map(|kind| kind.given().to_vec()).collect();
    let given = Placement::from_kinds(puzzle, given);
    let fault = attacks(&given, puzzle.rules().allow_attacks()).into_iter().next()?;
    Some(format!("among the givens, {fault}"))
}
