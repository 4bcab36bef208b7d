//! A large army beside a few other pieces, where a matching tells exactly how large it can be.
//!
//! That is so for knights, rooks and bishops. The few are placed in every way, and a way is given up as
//! soon as the army no longer fits. Each costs a matching.

use itertools::Itertools;

use crate::engine::method::{Finder, Outcome};
use crate::model::Result;
use crate::problem::{Choice, Feature, Problem, cliques};
use crate::runtime::{Run, Work};

/// With more of the others, there are too many ways to place them.
const MOST_OTHERS: u32 = 4;
/// A copy of the problem and a matching, for each choice, as measured on knights.
const WORK_OF_A_CHOICE: Work = 150;

/// The search. It finds one solution, or proves that there is none.
pub(super) struct Matchings {
    /// Whether each choice is of the army.
    is_army: Vec<bool>,
    /// The cases that are still to be tried. The last is next.
    waiting: Vec<Problem>,
    has_found: bool,
}

impl Matchings {
    /// `None` unless the problem is of this form.
    pub(super) fn of(problem: &Problem) -> Option<Self> {
        let army = problem.cardinalities.iter().max_by_key(|amount| amount.least)?;
        let others =
            problem.cardinalities.iter().map(|amount| amount.least).sum::<u32>() - army.least;
        let is_plain = problem.features().is_subset(Feature::Cardinalities.into());
        if !is_plain || others > MOST_OTHERS.min(army.least / 2) {
            return None;
        }
        cliques::packing(problem, &army.choices().collect_vec())?;
        let is_army = (0..problem.choices()).map(|choice| army.weight(choice) > 0).collect();
        Some(Self { is_army, waiting: vec![problem.clone()], has_found: false })
    }

    /// Gives a solution of a case, or splits it unless it has none.
    fn examine(&mut self, case: &Problem) -> Option<Outcome> {
        let wanted = case.cardinalities.iter().filter(|amount| amount.least > 0);
        let (army, others): (Vec<_>, Vec<_>) = wanted.partition(|it| self.is_army[it.members[0].0]);
        let mut chosen = Vec::new();
        if let [army] = army[..] {
            let Some(packing) = cliques::packing(case, &army.choices().collect_vec()) else {
                return Some(Outcome::GaveUp);
            };
            chosen = packing.chosen.get(..army.least as usize)?.to_vec();
        }
        let Some(amount) = others.first() else {
            return Some(Outcome::Found(case.selection(chosen)));
        };
        // A piece that closes few of the army's squares is the best hope. A solution with an image
        // of it is the image of one with it.
        let harm =
            |&choice: &Choice| case.rivals(choice).filter(|&rival| self.is_army[rival]).count();
        let choice = amount.choices().min_by_key(harm)?;
        let images = case.symmetries.iter().map(|map| map.of(choice)).chain([choice]);
        let halves = [case.restrict([], images), case.restrict([choice], [])];
        self.waiting.extend(halves.into_iter().filter(|half| !half.is_impossible()));
        None
    }
}

impl Finder for Matchings {
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome> {
        while !self.has_found && *allowance > 0 {
            let Some(case) = self.waiting.pop() else { return Ok(Outcome::Exhausted) };
            run.check()?;
            *allowance = allowance.saturating_sub(WORK_OF_A_CHOICE * case.choices() as Work);
            if let Some(outcome) = self.examine(&case) {
                self.has_found = true;
                return Ok(outcome);
            }
        }
        if self.has_found {
            Err(super::METHOD.unsuited("here it finds one solution, and cannot look for more"))
        } else {
            Ok(Outcome::Paused)
        }
    }
}
