//! Recognises n queens in a problem, whatever the pieces are called, and runs the kernel on it.

use enumset::enum_set;

use standoff_queens::half_board::{Kernel, WIDEST};
use standoff_simd::Cpu;

use super::method::{Answers, Budget, Method, Plan, Profile};
use crate::model::{Axis, Engine, Error, Result};
use crate::problem::{Feature, Problem};
use crate::runtime::jobs::{Jobs, Sampler, Worker};
use crate::runtime::{Fingerprint, Recipe, Run, Work};

/// A job for each class of the sets of files that the top half can use.
const RECIPE: &str = "queens";

const PROFILE: Profile = Profile {
    engine: Engine::Queens,
    features: enum_set!(Feature::Quotas),
    refusal: "it counts n queens on a flat n by n board, for n up to 29",
    answers: Answers::Counts,
    is_specialist: true,
    recipes: &[RECIPE],
};

pub(super) struct Queens;

impl Method for Queens {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn require_form(&self, problem: &Problem, _: &Run) -> Result<()> {
        Ranks::of(problem).map(drop)
    }

    fn count(&self, problem: &Problem, budget: Budget, run: &Run) -> Result<Option<Plan>> {
        let ranks = Ranks::of(problem)?;
        // Many givens or holes help a search more than they help the kernel.
        if let Budget::Below(search) = budget
            && !ranks.is_bare()
            && search()? <= ranks.work()
        {
            return Ok(None);
        }
        Ok(Some(Plan::Jobs(Box::new(ranks.into_jobs(run)?))))
    }

    fn follow(&self, _: &Recipe, problem: &Problem, run: &Run) -> Result<Box<dyn Jobs>> {
        Ok(Box::new(Ranks::of(problem)?.into_jobs(run)?))
    }
}

/// A problem that is n queens on an n by n board: for each rank, the files that its queen may use.
struct Ranks(Vec<u32>);

impl Ranks {
    fn of(problem: &Problem) -> Result<Self> {
        Self::recognise(problem).ok_or_else(|| PROFILE.unsuited(PROFILE.refusal))
    }

    fn recognise(problem: &Problem) -> Option<Self> {
        let missing = match &problem.quotas[..] {
            [] if problem.open.is_clear() => 0,
            [all] if all.least == all.most && all.choices().eq(problem.open.ones()) => all.least,
            _ => return None,
        };
        let side = problem.taken.len() + missing as usize;
        if !(1..=WIDEST).contains(&side) {
            return None;
        }
        let square = |choice| match problem.pieces(choice) {
            [piece] if piece.square.file().max(piece.square.rank()) < side as u32 => {
                Some((choice, piece.square))
            }
            _ => None,
        };
        let choices = problem.open.ones().chain(problem.taken.iter().copied());
        let squares: Vec<_> = choices.map(square).collect::<Option<_>>()?;
        let as_queens = squares.iter().enumerate().all(|(place, &(a, from))| {
            let clashes = problem.clashes(a);
            squares[..place]
                .iter()
                .all(|&(b, to)| from != to && clashes.contains(b) == Axis::any_joins(from, to))
        });
        let mut ranks = vec![0; side];
        squares.iter().for_each(|(_, square)| ranks[square.rank() as usize] |= 1 << square.file());
        as_queens.then_some(Self(ranks))
    }

    /// Whether there is no hole and no given.
    fn is_bare(&self) -> bool {
        self.0.iter().all(|files| files.count_ones() as usize == self.0.len())
    }

    /// About what the kernel costs on a bare board of this size: 16 queens were timed at 0.02 s, and
    /// each further one at six times as long or more.
    fn work(&self) -> Work {
        (16..self.0.len()).fold(30_000_000, |work: Work, _| work.saturating_mul(6))
    }

    fn into_jobs(self, run: &Run) -> Result<Kernel> {
        run.working(Engine::Queens);
        let stop = || run.check().is_err();
        match Kernel::new(&self.0, run.memory().free(), run.threads(), Cpu::detect(), &stop) {
            Ok(Some(kernel)) => Ok(kernel),
            Ok(None) => Err(run.memory().exhausted()),
            Err(_) => Err(run.halt(Error::Stopped)),
        }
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
}
