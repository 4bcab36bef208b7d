//! The sweep's part in a race. It finds no solution, but can show that there is none.

use super::pass;
use crate::engine::method::{Finder, Outcome};
use crate::model::{Error, Result};
use crate::problem::Problem;
use crate::runtime::{Run, Work};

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
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome> {
        self.offered += std::mem::take(allowance);
        if self.offered < 3 * self.tried {
            return Ok(Outcome::Paused);
        }
        self.tried = self.offered;
        match pass::count(self.problem, Some(self.offered), run) {
            Ok(Some(count)) if count.is_zero() => Ok(Outcome::Exhausted),
            Ok(None) => Ok(Outcome::Paused),
            Ok(_) | Err(Error::Unsuited { .. } | Error::OutOfMemory { .. }) => Ok(Outcome::GaveUp),
            Err(error) => Err(error),
        }
    }
}
