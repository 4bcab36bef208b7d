//! Local search among blockers: put them down at random, search around them, and try again.

use fastrand::Rng;

use super::local_search::LocalSearch;
use crate::engine::method::{Finder, Outcome};
use crate::model::Result;
use crate::problem::{Choice, Problem};
use crate::runtime::{Run, Work};

/// The blockers may stand where there is no solution, so each search is short. These were not tuned.
const MOVES_FOR_A_PIECE: u64 = 200;
const MOST_TRIES: u32 = 200;

pub(super) struct RandomBlockers<'a> {
    problem: &'a Problem,
    blockers: Vec<Choice>,
    random: Rng,
    tries: u32,
    search: Option<LocalSearch>,
}

impl<'a> RandomBlockers<'a> {
    /// `None` unless placing the blockers leaves a plain problem.
    pub(super) fn new(problem: &'a Problem) -> Option<Self> {
        let blockers = problem.blockers()?;
        Some(Self { problem, blockers, random: Rng::with_seed(1), tries: 0, search: None })
    }

    /// What the blockers leave, when as few as will do stand anywhere.
    fn draw(&mut self, run: &Run) -> Result<Problem> {
        self.random.shuffle(&mut self.blockers);
        let mut rest = self.problem.clone();
        for &blocker in &self.blockers {
            if rest.cardinalities.iter().any(|one| one.least > 0 && one.weight(blocker) > 0) {
                rest = rest.restrict([blocker], []);
            }
        }
        let unused = self.blockers.iter().copied().filter(|blocker| !rest.taken.contains(blocker));
        rest.restrict([], unused).without_rays(run)
    }
}

impl Finder for RandomBlockers<'_> {
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome> {
        while *allowance > 0 {
            run.check()?;
            match self.search.as_mut().map(|search| search.resume(allowance, run)).transpose()? {
                None | Some(Outcome::GaveUp) if self.tries < MOST_TRIES => self.tries += 1,
                outcome => return Ok(outcome.unwrap_or(Outcome::GaveUp)),
            }
            *allowance = allowance.saturating_sub(1000 * self.problem.choices() as Work);
            let plain = self.draw(run)?;
            let has_room = !plain.tightened().is_impossible();
            self.search = has_room.then(|| LocalSearch::new(plain, MOVES_FOR_A_PIECE));
        }
        Ok(Outcome::Paused)
    }
}
