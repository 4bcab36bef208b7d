//! What is shown of a board that is not solved, in text and in pictures alike.

use std::collections::BTreeSet;

use standoff_core::{Fault, FaultKind, Placement, Puzzle, Square};

use crate::wording::counted;

/// The pieces that stand from the start.
pub fn givens(puzzle: &Puzzle) -> Placement {
    Placement::new(puzzle, given_pieces(puzzle))
        .expect("a puzzle's givens are on different squares of its board")
}

/// The same, each as the number of its kind and its square.
pub fn given_pieces(puzzle: &Puzzle) -> impl Iterator<Item = (usize, Square)> {
    let kinds = puzzle.kinds().iter().enumerate();
    kinds.flat_map(|(number, kind)| kind.given().iter().map(move |&at| (number, at)))
}

/// The squares, in order, that some piece attacks.
pub fn attacked(pieces: &Placement) -> Vec<Square> {
    let mut squares = BTreeSet::new();
    pieces.pieces().for_each(|(_, from)| squares.extend(pieces.attacks(from)));
    squares.into_iter().collect()
}

/// The squares, in order, that are to blame. The pieces of a group that has too few are not.
pub fn at_fault(faults: &[Fault]) -> Vec<Square> {
    let squares = faults.iter().filter(|fault| !is_lack(fault)).flat_map(Fault::squares);
    squares.copied().collect::<BTreeSet<_>>().into_iter().collect()
}

/// The mistakes, and then what is only missing.
pub fn gravest_first(faults: &[Fault]) -> impl Iterator<Item = &Fault> {
    faults
        .iter()
        .filter(|fault| !is_lack(fault))
        .chain(faults.iter().filter(|fault| is_lack(fault)))
}

/// The line above the faults.
pub fn verdict(faults: &[Fault]) -> String {
    match faults.len() {
        0 => "No fault: this is a solution.".into(),
        number => counted(number, "fault") + ":",
    }
}

/// Whether a kind, rank, file or region only has too few.
pub fn is_lack(fault: &Fault) -> bool {
    fault.kind() == FaultKind::TooFew
}
