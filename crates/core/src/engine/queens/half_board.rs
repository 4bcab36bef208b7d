//! The engine that joins half boards.

use enumset::enum_set;
use standoff_queens::half_board::{Kernel, WIDEST};
use standoff_simd::Cpu;

use super::ranks::{Ranks, Times};
use crate::engine::method::{Answers, Method, Plan};
use crate::engine::offer::Bid;
use crate::model::{Engine, Error, Result};
use crate::problem::{Feature, Problem};
use crate::runtime::jobs::{self, Jobs, Part, Sampler, Worker};
use crate::runtime::{Fingerprint, Recipe, Run, Work};

/// A job for each class of the sets of files that the top half can use.
const RECIPE: &str = "queens";

pub(in crate::engine) const METHOD: Method = Method {
    count: Some(count),
    follow: Some(follow),
    recipes: &[RECIPE],
    ..Method::new(
        Engine::Queens,
        Answers::Counts,
        enum_set!(Feature::Cardinalities),
        "it counts n queens on a flat n by n board, for n up to 29",
    )
};

const TIMES: Times =
    Times { milliseconds: [29.0, 240.0, 750.0, 5000.0, 32_000.0], growth: 8.0, given: 0.15 };

/// Up to this size it is the faster engine on every CPU, and a whole count takes a moment.
const WIDEST_SHARDED: usize = 16;

fn count<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Plan> {
    let ranks = Ranks::of(problem, WIDEST, &METHOD)?;
    // All machines must cut shards alike. Large boards go to the other engine, whose jobs have parts.
    let price = match run.is_shard() {
        true if ranks.open.len() > WIDEST_SHARDED => Work::MAX,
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
    let stop = || run.check().is_err();
    match Kernel::new(&ranks.open, run.memory().free(), run.threads(), Cpu::detect(), &stop) {
        Ok(Some(kernel)) => Ok(Box::new(kernel)),
        Ok(None) => Err(run.memory().exhausted()),
        Err(_) => Err(run.halt(Error::Stopped)),
    }
}

impl Jobs for Kernel {
    fn engine(&self) -> Engine {
        Engine::Queens
    }

    fn recipe(&self) -> Recipe {
        Recipe::named(RECIPE)
    }

    /// The jobs follow from the puzzle, and stored ledgers have nothing here.
    fn describe(&self, _: &mut Fingerprint) {}

    fn len(&self) -> u64 {
        self.jobs()
    }

    fn most_workers(&self) -> usize {
        self.workers()
    }

    fn worker<'a>(&'a self, run: &'a Run) -> Worker<'a> {
        let mut scratch = self.scratch();
        Box::new(move |job| match self.count(job, &mut scratch, &|| run.check().is_err()) {
            Ok(count) => Ok(count.into()),
            Err(_) => Err(run.halt(Error::Stopped)),
        })
    }

    fn sampler<'a>(&'a self, run: &'a Run) -> Sampler<'a> {
        let (mut scratch, stop) = (self.scratch(), || run.check().is_err());
        Box::new(move |job| {
            self.sample(job, &mut scratch, &stop).map_err(|_| run.halt(Error::Stopped))
        })
    }

    /// Symmetry weighs the solutions of one job unevenly, so the only part is the whole.
    fn part(&self, _: u64, run: &Run) -> Result<Option<Part>> {
        if self.side() > WIDEST_SHARDED {
            return Err(Error::Unverified { engine: Engine::Queens });
        }
        Ok(Some(Part {
            forced: Vec::new(),
            forbidden: Vec::new(),
            count: jobs::total(self, run)?,
            weight: 1,
        }))
    }
}
