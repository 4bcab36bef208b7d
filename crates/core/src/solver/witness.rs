//! The evidence that goes with an answer: a solution that is checked, or a reason for none.

use crate::model::{Error, Placement, Result, checker};
use crate::plan::Settled;
use crate::runtime::Run;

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
