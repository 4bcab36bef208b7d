//! A solution that varies with a seed, without the count that a uniform sample needs.

use fastrand::Rng;

use super::Solver;
use super::witness::{checked, some_solutions};
use crate::model::{Placement, Result};
use crate::plan;
use crate::runtime::pick;

impl Solver {
    /// A solution that varies with the seed, on any board that [`Self::solve`] takes. Unlike those of [`Self::samples`],
    /// some solutions are likelier than others. It pays no heed to [`Self::distinct`].
    pub fn solve_with_seed(&self, seed: u64) -> Result<Option<Placement>> {
        let mut solver = self.clone().distinct(false);
        solver.settings.seed = Some(seed);
        let run = solver.run();
        if let Some(answer) = solver.solve_without_table(&run)? {
            return Ok(answer);
        }
        let (settled, mut random) = (solver.settle(&run)?, Rng::with_seed(seed));
        let Some(found) = some_solutions(&settled, 1, &run)?.pop() else { return Ok(None) };
        let case = pick(&mut random, &settled.cases).expect("a solution belongs to a case");
        let varied = plan::vary(case, found, &mut random, &run)?;
        checked(settled.compiled.placement(&varied)).map(Some)
    }
}
