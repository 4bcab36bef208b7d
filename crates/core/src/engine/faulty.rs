//! Faults that a test can give to an engine.

use super::{Finder, Outcome, Plan};
use crate::model::{Engine, Result};
use crate::runtime::{Run, Work};

/// One solution too many.
pub(super) fn count(engine: Engine, plan: Option<Plan>, run: &Run) -> Result<Option<Plan>> {
    match plan {
        Some(plan) if run.is_faulty(engine) => {
            Ok(Some(Plan::Known(plan.count(run)? + 1u32.into())))
        }
        plan => Ok(plan),
    }
}

/// A proof that there is no solution.
pub(super) fn finder<'a>(
    engine: Engine,
    finder: Box<dyn Finder + 'a>,
    run: &Run,
) -> Box<dyn Finder + 'a> {
    if run.is_faulty(engine) { Box::new(Blind) } else { finder }
}

struct Blind;

impl Finder for Blind {
    fn resume(&mut self, _: &mut Work, _: &Run) -> Result<Outcome> {
        Ok(Outcome::Exhausted)
    }
}
