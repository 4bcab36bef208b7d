//! Making puzzles. Each is then proved unique by a search, which the generator does not use.

use std::time::Instant;

use standoff_core::{Generator, Result, Solver, Verdict};

use crate::line;

const SEEDS: u64 = 15;

pub fn table() -> Result<()> {
    for (side, stars) in [(10, 1), (15, 1), (30, 1), (10, 2), (14, 3), (17, 4)] {
        let generator = Generator::regions(side, stars)?;
        let limits = Solver::new(generator.puzzle()).threads(1);
        let (generator, mut times) = (generator.limits_of(&limits), Vec::new());
        for seed in 0..SEEDS {
            let started = Instant::now();
            let made = generator.generate(seed)?;
            times.push(started.elapsed().as_secs_f64());
            let verdict = Solver::new(made.puzzle()).verdict()?;
            assert_eq!(verdict, Verdict::Unique(made.solution().clone()));
        }
        times.sort_by(f64::total_cmp);
        line(&format!("{side}x{side} with {stars} in each, the median"), times[times.len() / 2]);
        line("  the slowest", times[times.len() - 1]);
    }
    Ok(())
}
