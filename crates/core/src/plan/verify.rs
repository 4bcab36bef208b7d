//! Answering again, by an engine that had no part in the first answer.
//!
//! Nobody can tell which of the others is best, so each is offered the same budget, which grows until
//! one has answered. The first answer decides only which are worth asking.

use itertools::Itertools;

use super::count::most_found;
use super::find::Race;
use crate::engine::backtrack::PricedSearch;
use crate::engine::{Answers, Budget, declined};
use crate::model::{Count, Engine, Error, Result};
use crate::problem::cliques::{self, Clique};
use crate::problem::{Choice, Problem};
use crate::runtime::jobs::{Jobs, Part};
use crate::runtime::{Run, SLICE, Work};

/// Budgets grow by this factor, so the tries that fail cost a third of the last.
const GROWTH: Work = 4;
/// A month on one core. An engine that expects more is taken to be unable.
const LARGEST_BUDGET: Work = 30 * 86_400_000 * SLICE;
/// The most solutions that are counted by finding each. The SAT solver slows with every one.
const MOST_TO_FIND: usize = 200_000;
/// How many parts of a shard are counted again.
const PARTS: usize = 8;

/// Fails unless another engine gives the problem the same count.
pub(crate) fn count(problem: &Problem, count: &Count, run: &Run) -> Result<()> {
    Check::new(run).confirm(problem, count)
}

/// Fails unless another engine agrees on parts of some of the `sample`, which are jobs of the problem.
pub(crate) fn parts(
    problem: &Problem,
    list: &dyn Jobs,
    sample: impl Iterator<Item = u64>,
    run: &Run,
) -> Result<()> {
    // Symmetry may leave most jobs empty.
    let parts = sample.take(16 * PARTS).filter_map(|job| list.part(job, run).transpose());
    for part in parts.take(PARTS) {
        let Part { forced, forbidden, count, weight } = part?;
        run.rely_on(list.engine());
        Check::new(run).confirm(&problem.restrict(forced, forbidden), &Count(count.0 / weight))?;
    }
    Ok(())
}

/// Fails unless another engine finds these few solutions, and no more.
pub(crate) fn search(problems: &[Problem], found: usize, run: &Run) -> Result<()> {
    let check = Check::new(run);
    let (mut again, mut second) = (Count::default(), None);
    for problem in problems {
        let (engine, count) = check.recount(problem, Some(found + 1), &[Engine::Reference])?;
        (again, second) = (again + count, second.or(Some(engine)));
    }
    second.map_or(Ok(()), |second| check.conclude(second, again == found as u64))
}

/// Fails unless other engines find no solution in any of the problems.
pub(super) fn refutation(problems: impl Iterator<Item = Problem>, run: &Run) -> Result<()> {
    let check = Check::new(run);
    for problem in problems {
        let (second, count) = check.recount(&problem, Some(1), &[Engine::Reference])?;
        check.conclude(second, count.is_zero())?;
    }
    Ok(())
}

/// The engines that an answer rests on, and those that are left to check it.
pub(crate) struct Check<'a> {
    first: Engine,
    others: Vec<Engine>,
    run: &'a Run,
}

impl<'a> Check<'a> {
    /// For the answer that has just been given.
    pub(crate) fn new(run: &'a Run) -> Self {
        let used = run.take_relied_on();
        let proves = |engine: &Engine| engine.profile().answers != Answers::SomeSolution;
        let others = Engine::ALL.iter().copied().filter(proves).filter(|e| !used.contains(e));
        Self { first: used[used.len() - 1], others: others.collect(), run }
    }

    /// The error that says that no other engine can answer.
    pub(crate) fn failure(&self) -> Error {
        Error::Unverified { engine: self.first }
    }

    pub(crate) fn confirm(&self, problem: &Problem, count: &Count) -> Result<()> {
        let few = MOST_TO_FIND.min(most_found(problem, self.run)) as u64;
        let most = count.to_u64().filter(|&count| count < few).map(|count| count as usize + 1);
        let (second, again) = self.recount(problem, most, Engine::ALL)?;
        self.conclude(second, again == *count)
    }

    fn conclude(&self, second: Engine, agrees: bool) -> Result<()> {
        let first = self.first;
        // What the second engine did is no part of the next answer.
        self.run.take_relied_on();
        self.run.verified(first, second);
        if agrees { Ok(()) } else { Err(Error::Disagreement { first, second }) }
    }

    /// Engines bound a cardinality constraint by the same cliques, so they would all share a fault in
    /// those.
    fn confirm_cliques(&self, problem: &Problem) -> Result<()> {
        for cardinality in &problem.cardinalities {
            let members = cardinality.choices().collect_vec();
            for cover in cliques::covers(problem, &members) {
                if !is_cover(problem, &members, &cover, self.run)? {
                    return self.conclude(Engine::Reference, false);
                }
            }
        }
        Ok(())
    }

    /// The count of one of the `counters`, or the solutions that a race finds, up to `most`.
    fn recount(
        &self,
        problem: &Problem,
        most: Option<usize>,
        counters: &[Engine],
    ) -> Result<(Engine, Count)> {
        let run = self.run;
        self.confirm_cliques(problem)?;
        let mut race = most.map(|most| Race::among(&self.others, problem, most, run));
        let mut counters =
            counters.iter().copied().filter(|e| self.others.contains(e)).collect_vec();
        let search = std::cell::OnceCell::new();
        let budgets = std::iter::successors(Some(GROWTH * SLICE), |budget| Some(budget * GROWTH));
        for budget in budgets.take_while(|&budget| budget < LARGEST_BUDGET) {
            for engine in counters.clone() {
                let price = match engine {
                    Engine::Backtrack => {
                        let priced = || PricedSearch::new(problem, run).map(|search| search.price);
                        declined(search.get_or_init(priced).clone())?.or(Some(Work::MAX))
                    }
                    _ => engine.price(problem, run),
                };
                if price > Some(budget) {
                    continue;
                }
                let plan = engine.count(problem, Budget::Below(&|| Ok(budget)), run);
                match declined(plan.and_then(|plan| plan.map(|plan| plan.count(run)).transpose()))?
                {
                    Some(Some(count)) => return Ok((engine, count)),
                    Some(None) => {}
                    None => counters.retain(|&other| other != engine),
                }
            }
            match race.as_mut().map(|race| declined(race.run_until(budget))).transpose()?.flatten()
            {
                Some(Some((engine, found))) => return Ok((engine, found.len().into())),
                Some(None) => {}
                None => race = None,
            }
        }
        Err(self.failure())
    }
}

/// Whether each member is in exactly one of the cliques, and any two in a clique clash.
fn is_cover(problem: &Problem, members: &[Choice], cover: &[Clique], run: &Run) -> Result<bool> {
    for clique in cover {
        run.check()?;
        if !clique.iter().array_combinations().all(|[&a, &b]| problem.clashes(a).contains(b)) {
            return Ok(false);
        }
    }
    Ok(cover.iter().flatten().sorted().eq(members.iter().sorted()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Board, Puzzle, Standard};
    use crate::problem::Compiled;
    use crate::runtime::Settings;

    #[test]
    fn a_false_cover_is_refused() {
        let run = &Run::new(&Settings::default());
        let kings = Puzzle::builder(Board::new(4, 1).unwrap()).piece(Standard::King, 2);
        let problem = Compiled::new(&kings.build().unwrap(), run).unwrap().problem;
        let holds = |cover: &[Clique]| is_cover(&problem, &[0, 1, 2, 3], cover, run).unwrap();
        assert!(holds(&[vec![1, 0], vec![2, 3]]));
        assert!(!holds(&[vec![0, 1, 2], vec![3]]));
        assert!(!holds(&[vec![0, 1], vec![3]]));
        assert!(!holds(&[vec![0, 1], vec![1, 2], vec![3]]));
    }
}
