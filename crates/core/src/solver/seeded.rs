//! A solution that varies with a seed, without the count that a uniform sample needs.

use fastrand::Rng;
use itertools::Itertools;

use super::Solver;
use super::witness::{checked, some_solutions};
use crate::model::{Placement, Result};
use crate::plan;

/// So many random pieces are tried, and at most so many are kept. Six leave more solutions than any class has students.
const TRIES: usize = 24;
const MOST_KEPT: usize = 6;

impl Solver {
    /// A solution that varies with the seed, on a board of any size. Unlike those of [`Self::samples`], some solutions are
    /// likelier than others. It pays no heed to [`Self::distinct`].
    pub fn solve_with_seed(&self, seed: u64) -> Result<Option<Placement>> {
        let mut solver = self.clone().distinct(false);
        solver.settings.seed = Some(seed);
        let run = solver.run();
        if let Some(answer) = solver.solve_without_table(&run)? {
            return Ok(answer);
        }
        let (settled, mut random) = (solver.settle(&run)?, Rng::with_seed(seed));
        let Some(mut found) = some_solutions(&settled, 1, &run)?.pop() else { return Ok(None) };
        // Random pieces are put down one by one, and each stays if a solution with it is easily found.
        let (mut case, mut kept) =
            (settled.cases[random.u32(..settled.cases.len() as u32) as usize].clone(), 0);
        for _ in 0..TRIES {
            let open = case.open.ones().collect_vec();
            if open.is_empty() || kept == MOST_KEPT {
                break;
            }
            let with = case.restrict([open[random.u32(..open.len() as u32) as usize]], []);
            if let Some(solution) = plan::find_if_easy(&with, &run)? {
                (found, case, kept) = (solution, with, kept + 1);
            }
        }
        // Where nearly all pieces fit together, that has changed nothing. So some of the others are taken away too.
        for _ in 0..MOST_KEPT {
            let loose = found.iter().copied().filter(|&it| case.open.contains(it)).collect_vec();
            let Some(&gone) = loose.get(random.u32(..loose.len().max(1) as u32) as usize) else {
                break;
            };
            let without = case.restrict([], [gone]);
            if let Some(solution) = plan::find_if_easy(&without, &run)? {
                (found, case) = (solution, without);
            }
        }
        checked(settled.compiled.placement(&found)).map(Some)
    }
}
