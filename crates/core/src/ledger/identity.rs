//! The fingerprint by which a saved count knows its puzzle.

use crate::model::{Amount, Result};
use crate::problem::SymmetryGroup;
use crate::runtime::{Fingerprint, Run};

/// Goes by what the engines see, so a comment, a title or a spelling makes no difference.
/// What a later release adds must add nothing for a puzzle that does not use it.
pub(super) fn of_puzzle(group: &SymmetryGroup, run: &Run) -> Result<String> {
    let compiled = &group.compiled;
    let (puzzle, problem, mut print) =
        (&compiled.puzzle, &compiled.problem, Fingerprint::default());
    let goal =
        [Amount::Any, Amount::Max, Amount::Min].map(|goal| puzzle.open_amount() == Some(goal));
    // But for the objective, every other rule is compiled into the problem.
    print.add(goal.into_iter().chain([puzzle.rules().equal()]).map(u64::from));
    let is_open = |kind: usize| puzzle.is_open(kind);
    problem.describe(is_open, &mut print, run)?;
    for symmetry in compiled.maps.iter().map(|map| compiled.symmetry(map)) {
        print.add_places((0..problem.choices()).map(|choice| symmetry.of(choice)));
    }
    // `max` and `min` are those of the puzzle before anything is assumed.
    if let Some(unassumed) = compiled.unassumed() {
        unassumed.problem.describe(is_open, &mut print, run)?;
    }
    group.describe(&mut print);
    compiled.merit.iter().for_each(|merit| merit.describe(problem, &mut print));
    Ok(print.finish())
}
