//! The fingerprint by which a saved count knows its puzzle.

use crate::model::{Amount, Result, Rules};
use crate::problem::Group;
use crate::runtime::{Fingerprint, Run};

/// Goes by what the engines see, so a comment, a title or a spelling makes no difference.
/// What a later release adds must add nothing for a puzzle that does not use it.
pub(super) fn of_puzzle(group: &Group, run: &Run) -> Result<String> {
    let compiled = group.compiled();
    let (puzzle, problem, mut print) =
        (&compiled.puzzle, &compiled.problem, Fingerprint::default());
    // No `..`: a new rule is either compiled into the problem, as those passed over are, or added.
    let Rules {
        equal,
        per_rank: _,
        per_file: _,
        per_region: _,
        cover: _,
        allow_attacks: _,
        see_through: _,
        attacks: _,
        attacked_by: _,
        total_cover: _,
        cover_times: _,
        targets: _,
        symmetric: _,
    } = *puzzle.rules();
    let goal =
        [Amount::Any, Amount::Max, Amount::Min].map(|goal| puzzle.open_amount() == Some(goal));
    print.add(goal.into_iter().chain([equal]).map(u64::from));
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
    Ok(print.finish())
}
