//! The engine that joins half boards.

use enumset::enum_set;
use standoff_queens::half_board::{Kernel, WIDEST};
use standoff_simd::Cpu;

use super::ranks::{Ranks, Times, side};
use crate::engine::method::{Answers, Budget, Method, Plan, Profile};
use crate::model::{Engine, Error, Result};
use crate::problem::{Feature, Problem};
use crate::runtime::jobs::{self, Jobs, Part, Sampler, Worker};
use crate::runtime::{Fingerprint, Recipe, Run, Work};

/// A job for each class of the sets of files that the top half can use.
const RECIPE: &str = "queens";

const PROFILE: Profile = Profile {
    engine: Engine::Queens,
    features: enum_set!(Feature::Cardinalities),
    refusal: "it counts n queens on a flat n by n board, for n up to 29",
    answers: Answers::Counts,
    is_specialist: true,
    recipes: &[RECIPE],
};

const TIMES: Times =
    Times { milliseconds: [29.0, 240.0, 750.0, 5000.0, 32_000.0], growth: 8.0, given: 0.15 };

/// Up to this size it is the faster engine on every CPU, and a whole count takes a moment.
const WIDEST_SHARDED: usize = 16;

pub(in crate::engine) struct Queens;

impl Method for Queens {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn require_form(&self, problem: &Problem, _: &Run) -> Result<()> {
        Ranks::of(problem, WIDEST, &PROFILE).map(drop)
    }

    /// All machines must cut shards alike. Large boards go to the other engine, whose jobs have parts.
    fn price(&self, problem: &Problem, run: &Run) -> Option<Work> {
        match run.is_shard() {
            true if side(problem)? > WIDEST_SHARDED => Some(Work::MAX),
            true => TIMES.price(problem, 1.0),
            false => TIMES.price(problem, if Cpu::detect().has_avx512() { 0.75 } else { 1.0 }),
        }
    }

    fn count(&self, problem: &Problem, budget: Budget, run: &Run) -> Result<Option<Plan>> {
        let ranks = Ranks::of(problem, WIDEST, &PROFILE)?;
        let is_worth = ranks.is_worth(self.price(problem, run), budget)?;
        is_worth.then(|| cut(&ranks, run).map(Plan::Jobs)).transpose()
    }

    fn follow(&self, _: &Recipe, problem: &Problem, run: &Run) -> Result<Box<dyn Jobs>> {
        cut(&Ranks::of(problem, WIDEST, &PROFILE)?, run)
    }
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

    /// Released files have nothing here, and shards of different releases must merge.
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
