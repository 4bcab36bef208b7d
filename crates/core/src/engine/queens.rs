//! Recognises n queens in a problem, whatever the pieces are called, and runs the kernel on it.

use crate::jobs::{Jobs, Worker};
use crate::ledger::Fingerprint;
use crate::plan::Recipe;
use crate::problem::Problem;
use crate::queens::{Kernel, WIDEST};
use crate::run::{Run, Work};
use crate::vector::Cpu;
use crate::{Engine, Error, Result, Square};

/// A problem that is n queens on an n by n board: for each rank, the files that its queen may use.
pub(crate) struct Ranks(Vec<u32>);

impl Ranks {
    pub(crate) fn of(problem: &Problem) -> Result<Self> {
        let unsuited = || {
            Engine::Queens.unsuited(format!(
                "it counts n queens on a flat n by n board, for n up to {WIDEST}"
            ))
        };
        Self::recognise(problem).ok_or_else(unsuited)
    }

    fn recognise(problem: &Problem) -> Option<Self> {
        let missing = match &problem.quotas[..] {
            [] if problem.open.is_clear() => 0,
            [all] if all.least == all.most && all.choices().eq(problem.open.ones()) => all.least,
            _ => return None,
        };
        let side = problem.taken.len() + missing as usize;
        if !problem.needs.is_empty() || !(1..=WIDEST).contains(&side) {
            return None;
        }
        let square = |choice| match problem.men(choice) {
            [man] if man.square.file().max(man.square.rank()) < side as u32 => {
                Some((choice, man.square))
            }
            _ => None,
        };
        let choices = problem.open.ones().chain(problem.taken.iter().copied());
        let squares: Vec<_> = choices.map(square).collect::<Option<_>>()?;
        let as_queens = squares.iter().enumerate().all(|(place, &(a, from))| {
            let clashes = problem.clashes(a);
            squares[..place]
                .iter()
                .all(|&(b, to)| from != to && clashes.contains(b) == in_line(from, to))
        });
        let mut ranks = vec![0; side];
        squares.iter().for_each(|(_, square)| ranks[square.rank() as usize] |= 1 << square.file());
        as_queens.then_some(Self(ranks))
    }

    /// Whether there is no hole and no given.
    pub(crate) fn is_bare(&self) -> bool {
        self.0.iter().all(|files| files.count_ones() as usize == self.0.len())
    }

    /// About what the kernel costs on a bare board of this size.
    pub(crate) fn work(&self) -> Work {
        (16..self.0.len()).fold(30_000_000, |work: Work, _| work.saturating_mul(6))
    }

    pub(crate) fn into_jobs(self, run: &Run) -> Result<Kernel> {
        run.working(Engine::Queens);
        let stop = || run.check().is_err();
        match Kernel::new(&self.0, run.memory().free(), run.threads(), Cpu::detect(), &stop) {
            Ok(Some(kernel)) => Ok(kernel),
            Ok(None) => Err(run.memory().exhausted()),
            Err(_) => Err(run.halt(Error::Stopped)),
        }
    }
}

fn in_line(a: Square, b: Square) -> bool {
    let (files, ranks) = (a.file().abs_diff(b.file()), a.rank().abs_diff(b.rank()));
    files == 0 || ranks == 0 || files == ranks
}

impl Jobs for Kernel {
    fn engine(&self) -> Engine {
        Engine::Queens
    }

    fn recipe(&self) -> Recipe {
        Recipe::Queens
    }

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
}
