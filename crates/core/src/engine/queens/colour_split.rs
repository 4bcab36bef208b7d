//! The engine that joins the dark queens with the light ones.

use enumset::enum_set;
use standoff_queens::colour_split::{Kernel, WIDEST};
use standoff_simd::Cpu;

use super::ranks::{Ranks, Times};
use super::until_stopped;
use crate::engine::method::{Answers, Method, Plan};
use crate::engine::offer::Bid;
use crate::model::{Engine, Result, Square};
use crate::problem::{Choice, Feature, Problem};
use crate::runtime::jobs::{Jobs, Part, Sampler, Worker};
use crate::runtime::{Recipe, Run};

/// A job for each set of even files that the dark queens can use, with some bundles of their ranks.
const RECIPE: &str = "colours";

pub(in crate::engine) const METHOD: Method = Method {
    engine: Engine::ColourSplit,
    answers: Answers::Counts,
    features: enum_set!(Feature::Cardinalities),
    refusal: "it counts n queens on a flat n by n board, for n up to 32",
    count: Some(count),
    follow: Some(follow),
    recipes: &[RECIPE],
    ..Method::NO_BIDS
};

const TIMES: Times =
    Times { milliseconds: [53.0, 150.0, 600.0, 1850.0, 10_500.0], growth: 5.5, given: 0.3 };

/// Without vector instructions, this kernel slows down so many times more than the other.
const SLOWER_IF_PORTABLE: f64 = 4.0;

fn count<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Plan> {
    let ranks = Ranks::of(problem, WIDEST, &METHOD)?;
    // All machines must cut shards alike, so those have one price everywhere.
    let is_usual = Cpu::detect().has_vectors() || run.is_shard();
    let price = TIMES.price(&ranks, if is_usual { 1.0 } else { SLOWER_IF_PORTABLE });
    Ok(ranks.offer(price, |ranks| cut(ranks, run)))
}

fn follow(_: &Recipe, problem: &Problem, run: &Run) -> Result<Box<dyn Jobs>> {
    cut(Ranks::of(problem, WIDEST, &METHOD)?, run)
}

fn cut(ranks: Ranks, run: &Run) -> Result<Box<dyn Jobs>> {
    run.working(Engine::ColourSplit);
    let kernel = Kernel::new(&ranks.open, run.memory().free(), run.threads(), Cpu::detect());
    let kernel = kernel.ok_or_else(|| run.memory().exhausted())?;
    Ok(Box::new(ColourJobs { kernel, squares: ranks.squares }))
}

struct ColourJobs {
    kernel: Kernel,
    squares: Vec<(Choice, Square)>,
}

impl Jobs for ColourJobs {
    fn engine(&self) -> Engine {
        Engine::ColourSplit
    }

    fn recipe(&self) -> Recipe {
        Recipe::named(RECIPE)
    }

    fn len(&self) -> u64 {
        self.kernel.jobs()
    }

    fn most_workers(&self) -> usize {
        self.kernel.workers()
    }

    fn worker<'a>(&'a self, run: &'a Run) -> Worker<'a> {
        let mut scratch = self.kernel.scratch();
        Box::new(move |job| {
            Ok(until_stopped(run, |stop| self.kernel.count(job, &mut scratch, stop))?.into())
        })
    }

    fn sampler<'a>(&'a self, run: &'a Run) -> Sampler<'a> {
        let mut scratch = self.kernel.scratch();
        Box::new(move |job| until_stopped(run, |stop| self.kernel.sample(job, &mut scratch, stop)))
    }

    fn part(&self, job: u64, run: &Run) -> Result<Option<Part>> {
        let term =
            until_stopped(run, |stop| self.kernel.term(job, &mut self.kernel.scratch(), stop))?;
        Ok(term.map(|term| {
            let is_closed = |(_, square): &&(Choice, Square)| {
                term.open[square.rank() as usize] >> square.file() & 1 == 0
            };
            let forbidden =
                self.squares.iter().filter(is_closed).map(|&(choice, _)| choice).collect();
            Part { forced: Vec::new(), forbidden, count: term.solutions.into(), weight: 1 }
        }))
    }
}
