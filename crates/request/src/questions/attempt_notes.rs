//! What more can be said of an attempt than that it is invalid.

use std::time::Duration;

use standoff_core::{Amount, Error, Fault, FaultKind, Placement, Square};

use crate::computation::Computation;
use standoff_text::failure::Result;
use standoff_text::write::{squares, to_line};

/// Unless the user gives a time limit. The verdict is known already, and should not wait for long.
const TIME_TO_COMPLETE: Duration = Duration::from_secs(10);

/// If the attempt only lacks pieces: whether it can be completed, unless a limit comes first.
pub fn partial(
    attempt: &Placement,
    faults: &[Fault],
    computation: &Computation,
) -> Result<Option<Option<bool>>> {
    if !may_only_lack_pieces(attempt, faults) {
        return Ok(None);
    }
    let completable = is_completable(attempt, computation)?;
    // An attack is a mere lack of pieces only if a solution shows that they mend it.
    Ok((completable == Some(true) || !has_attacks(faults)).then_some(completable))
}

/// Whether some piece attacks more than it may.
pub fn has_attacks(faults: &[Fault]) -> bool {
    faults.iter().any(|fault| matches!(fault.kind(), FaultKind::Attack | FaultKind::TooManyAttacks))
}

/// Whether all its faults are such as more pieces might mend.
fn may_only_lack_pieces(attempt: &Placement, faults: &[Fault]) -> bool {
    let has = |amounts: &[Amount]| {
        attempt.puzzle().kinds().iter().any(|kind| amounts.contains(&kind.amount()))
    };
    let is_short = |fault: &Fault| match fault.kind() {
        FaultKind::TooFew | FaultKind::MissingGiven | FaultKind::Unequal => true,
        FaultKind::Asymmetric => attempt.at(fault.squares()[1]).is_none(),
        FaultKind::NotOptimal => has(&[Amount::Max]),
        _ => false,
    };
    let may_grow = attempt.puzzle().kinds().iter().any(|kind| kind.amount().is_open())
        || faults.iter().any(is_short);
    let could_be_mended = |fault: &Fault| match fault.kind() {
        FaultKind::Uncovered | FaultKind::TooFewAttacks => true,
        FaultKind::Attack | FaultKind::TooManyAttacks => attempt.puzzle().blocks(),
        _ => is_short(fault),
    };
    !faults.is_empty() && may_grow && faults.iter().all(could_be_mended)
}

/// Whether some solution has all its pieces; `None` if a limit comes first.
fn is_completable(attempt: &Placement, computation: &Computation) -> Result<Option<bool>> {
    let solver = computation.solver_within(TIME_TO_COMPLETE);
    match solver.assuming(attempt, [])?.solve() {
        Err(Error::Stopped) => Err(Error::Stopped.into()),
        outcome => Ok(outcome.ok().map(|solution| solution.is_some())),
    }
}

/// A hint, if the attempt is right once it is read as other programs number their squares.
pub fn other_way_up(attempt: &Placement, computation: &Computation) -> Option<String> {
    let (puzzle, solver) = (attempt.puzzle(), computation.solver_within(TIME_TO_COMPLETE));
    let top = puzzle.board().extent().as_rectangle()?[1] - 1;
    type Turn<'a> = &'a dyn Fn(Square) -> Option<Square>;
    let readings: [(&str, Turn); 2] = [
        ("if rank 1 is at the top", &|at| Some(Square::new(at.file(), top - at.rank()))),
        ("if it gives a column for each row from the top", &|at| {
            Some(Square::new(at.rank(), top.checked_sub(at.file())?))
        }),
    ];
    readings.into_iter().find_map(|(condition, turn)| {
        let pieces = (0..puzzle.kinds().len())
            .flat_map(|kind| attempt.squares(kind).iter().map(move |&at| Some((kind, turn(at)?))));
        let turned = Placement::new(puzzle, pieces.collect::<Option<Vec<_>>>()?).ok()?;
        solver.judge(&turned).ok()?.is_empty().then(|| {
            let squares = to_line(|out| squares::write(out, &turned));
            format!(
                "it is right {condition}; here a1 is the bottom left, which makes it `{squares}`"
            )
        })
    })
}
