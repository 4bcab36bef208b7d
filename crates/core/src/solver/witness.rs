//! The evidence that goes with an answer: solutions that are checked, or a reason for none.

use super::index;
use crate::model::{Engine, Error, Placement, Result, checker};
use crate::plan::{self, Answer, Settled, verify};
use crate::problem::Selection;
use crate::runtime::Run;

/// `most` solutions, or all of them if there are fewer.
pub(super) fn some_solutions(settled: &Settled, most: usize, run: &Run) -> Result<Vec<Selection>> {
    // Each case's answer to how many solutions it has. Together they prove that there are no more.
    let (mut selections, mut proofs) = (Vec::new(), Vec::new());
    if run.forced().is_some_and(Engine::only_counts) {
        for place in 0..most {
            selections.extend(index::nth(settled, place.into(), run)?);
        }
        for case in settled.cases.iter().filter(|_| run.verifies()) {
            proofs.push(plan::count(case, run)?.with(()));
        }
    } else {
        for case in &settled.cases {
            let found = plan::find(case, most - selections.len(), run)?;
            proofs.push(found.with(()));
            selections.extend(found.value);
        }
    }
    if let Some(proof) = Answer::all(proofs).filter(|_| run.verifies() && selections.len() < most) {
        verify::search(&settled.cases, &proof.with(selections.len()), run)?;
    }
    if selections.is_empty() {
        explain_none(settled, run);
    }
    Ok(selections)
}

pub(super) fn explain_none(settled: &Settled, run: &Run) {
    let reason = settled.compiled.obstacle();
    run.note(|summary| summary.reason = reason);
}

/// Lets a solution through only if the independent checker agrees.
pub(super) fn checked(placement: Placement) -> Result<Placement> {
    match checker::faults(&placement).first() {
        Some(fault) => Err(Error::FailedCheck { fault: fault.to_string() }),
        None => Ok(placement),
    }
}
