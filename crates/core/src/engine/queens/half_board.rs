//! The engine that joins half boards.

use enumset::enum_set;
use standoff_queens::half_board::{Kernel, WIDEST};
use standoff_simd::Cpu;

use super::ranks::{Ranks, Times};
use super::until_stopped;
use crate::engine::method::{Answers, Method, Plan};
use crate::engine::offer::Bid;
use crate::model::{Engine, Error, Result};
use crate::problem::{Feature, Problem};
use crate::runtime::jobs::{self, Jobs, Part, Sampler, Worker};
use crate::runtime::{Recipe, Run, Work};

/// A job for each class of the sets of files that the top half can use.
const RECIPE: &str = "queens";

pub(in crate::engine) const METHOD: Method = Method {
    engine: Engine::Queens,
    answers: Answers::Counts,
    features: enum_set!(Feature::Cardinalities),
    refusal: "it counts n queens on a flat n by n board, for n up to 29",
    count: Some(count),
    follow: Some(follow),
    recipes: &[RECIPE],
    ..Method::NO_BIDS
};

const TIMES: Times =
    Times { milliseconds: [29.0, 240.0, 750.0, 5000.0, 32_000.0], growth: 8.0, given: 0.15 };

/// Up to this size it is the faster engine on every CPU, and a whole count takes a moment. So it is
/// preferred for shards, and `--verify` can count the whole again.
const WIDEST_QUICK: usize = 16;

fn count<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Plan> {
    let ranks = Ranks::of(problem, WIDEST, &METHOD)?;
    // All machines must cut shards alike. Large boards go to the other engine, whose jobs have parts.
    let price = match run.is_shard() {
        true if ranks.open.len() > WIDEST_QUICK => Work::MAX,
        true => TIMES.price(&ranks, 1.0),
        false => TIMES.price(&ranks, if Cpu::detect().has_avx512() { 0.75 } else { 1.0 }),
    };
    Ok(ranks.offer(price, |ranks| cut(&ranks, run)))
}

fn follow(_: &Recipe, problem: &Problem, run: &Run) -> Result<Box<dyn Jobs>> {
    cut(&Ranks::of(problem, WIDEST, &METHOD)?, run)
}

fn cut(ranks: &Ranks, run: &Run) -> Result<Box<dyn Jobs>> {
    run.working(Engine::Queens);
    let (memory, threads) = (run.memory().free(), run.threads());
    let kernel =
        until_stopped(run, |stop| Kernel::new(&ranks.open, memory, threads, Cpu::detect(), stop))?;
    Ok(Box::new(kernel.ok_or_else(|| run.memory().exhausted())?))
}

impl Jobs for Kernel {
    fn engine(&self) -> Engine {
        Engine::Queens
    }

    fn recipe(&self) -> Recipe {
        Recipe::named(RECIPE)
    }

    fn len(&self) -> u64 {
        self.jobs()
    }

    fn most_workers(&self) -> usize {
        self.workers()
    }

    fn worker<'a>(&'a self, run: &'a Run) -> Worker<'a> {
        let mut scratch = self.scratch();
        Box::new(move |job| {
            Ok(until_stopped(run, |stop| self.count(job, &mut scratch, stop))?.into())
        })
    }

    fn sampler<'a>(&'a self, run: &'a Run) -> Sampler<'a> {
        let mut scratch = self.scratch();
        Box::new(move |job| until_stopped(run, |stop| self.sample(job, &mut scratch, stop)))
    }

    /// Symmetry weighs the solutions of one job unevenly, so the only part is the whole.
    fn part(&self, _: u64, run: &Run) -> Result<Option<Part>> {
        if self.side() > WIDEST_QUICK {
            return Err(Error::Unverified { engine: Engine::Queens });
        }
        let count = jobs::total(self, run)?;
        Ok(Some(Part { forced: Vec::new(), forbidden: Vec::new(), count, weight: 1 }))
    }
}
