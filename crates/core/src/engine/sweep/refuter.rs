//! The sweep's part in a race. It finds no solution, but can show that there is none.

use crate::engine::{Finder, Step};
use crate::problem::Problem;
use crate::run::{Run, Work};
use crate::{Error, Result};

/// Tries ever longer sweeps.
pub(crate) struct Refuter<'a> {
    problem: &'a Problem,
    offered: Work,
    tried: Work,
}

impl<'a> Refuter<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        Self { problem, offered: 0, tried: 0 }
    }
}

impl Finder for Refuter<'_> {
    fn resume(&mut self, fuel: &mut Work, run: &Run) -> Result<Step> {
        self.offered += std::mem::take(fuel);
        if self.offered < 3 * self.tried {
            return Ok(Step::OutOfFuel);
        }
        self.tried = self.offered;
        match super::count(self.problem, Some(self.offered), run) {
            Ok(Some(count)) if count.is_zero() => Ok(Step::Exhausted),
            Ok(None) => Ok(Step::OutOfFuel),
            Ok(_) | Err(Error::Unsuited { .. } | Error::OutOfMemory { .. }) => Ok(Step::Retired),
            Err(error) => Err(error),
        }
    }
}
