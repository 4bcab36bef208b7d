//! How long a count would take on one core, from the time that a sample of it takes.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use super::{Census, Settled};
use crate::engine::Plan;
use crate::model::{Engine, Error, Result};
use crate::problem::SymmetryGroup;
use crate::runtime::jobs::{Jobs, Shuffle};
use crate::runtime::{Observer, Progress, Run, Settings, Stopwatch, lock};

/// The seconds for which the first long count of a census is sampled. The k-th gets a k-th of it.
const SAMPLE: f64 = 2.0;
/// A sample of jobs goes on for up to so many times that, while its mean is this unsure.
const LONGEST_SAMPLE: f64 = 15.0;
const UNSURE: f64 = 0.05;
/// A pace is steady once it slows by less than this while the time doubles.
const STEADY: f64 = 1.3;

/// Adds up the seconds that a question has left out.
pub(crate) struct Estimator<'a> {
    /// With one thread.
    settings: &'a Settings,
    run: &'a Run,
    stopwatch: Stopwatch,
    left_out: f64,
    samples: u32,
}

impl<'a> Estimator<'a> {
    pub(crate) fn new(settings: &'a Settings, run: &'a Run) -> Self {
        Self { settings, run, stopwatch: Stopwatch::start(), left_out: 0.0, samples: 0 }
    }

    /// The time so far, with all that was left out.
    pub(crate) fn seconds(&self) -> f64 {
        self.stopwatch.elapsed().as_secs_f64() + self.left_out
    }

    pub(crate) fn add_census(
        &mut self,
        census: Census,
        settled: &Settled,
        group: &SymmetryGroup,
    ) -> Result<()> {
        census.terms(settled, group, self.run, &mut |_, subcount| {
            match self.add_work(|run| subcount.plan(run))?.map(|plan| plan.value) {
                Some(Plan::Jobs(list)) => self.add_jobs(&*list)?,
                Some(Plan::Known(_)) => {}
                None => subcount.skip_shared_work(),
            }
            Ok(())
        })
    }

    /// Does work that is not cut into jobs, until it ends or its pace tells when it would.
    pub(crate) fn add_work<T>(
        &mut self,
        work: impl FnOnce(&Run) -> Result<T>,
    ) -> Result<Option<T>> {
        let pace = Arc::new(Pace {
            sample: self.sample(),
            user: self.settings.observer.clone(),
            state: Mutex::default(),
        });
        let timeout = self.settings.timeout.map(|all| all.saturating_sub(self.stopwatch.elapsed()));
        let run =
            Run::new(&Settings { observer: Some(pace.clone()), timeout, ..self.settings.clone() });
        run.span(Some(0.0..1.0));
        let outcome = work(&run);
        run.next_stage();
        let mut engine: Option<Engine> = None;
        run.note(|summary| engine = summary.engine());
        let rest = lock(&pace.state).rest;
        engine.into_iter().for_each(|engine| self.run.working(engine));
        match (outcome, rest) {
            (Err(Error::Stopped), Some(rest)) => {
                (self.left_out, self.samples) = (self.left_out + rest, self.samples + 1);
                Ok(None)
            }
            (outcome, _) => outcome.map(Some),
        }
    }

    fn add_jobs(&mut self, list: &dyn Jobs) -> Result<()> {
        self.run.credit(list.engine());
        let (order, mut sampler) = (Shuffle::new(list.len()), list.sampler(self.run));
        let (sample, began) = (self.sample(), Stopwatch::start());
        let (mut done, mut sum, mut squares) = (0.0, 0.0, 0.0);
        for turn in 1..=list.len() {
            self.run.check()?;
            let stopwatch = Stopwatch::start();
            // Turn 0 is the first job of the list, which is no fair sample.
            let share = sampler(order.job(turn))?;
            let seconds = stopwatch.elapsed().as_secs_f64() / share;
            (done, sum, squares) = (done + 1.0, sum + seconds, squares + seconds * seconds);
            let is_sure = done >= 8.0 && squares / (sum * sum) - 1.0 / done < UNSURE * UNSURE;
            let spent = began.elapsed().as_secs_f64();
            if spent > if is_sure { sample } else { LONGEST_SAMPLE * sample } {
                self.samples += 1;
                break;
            }
        }
        let all = sum / f64::max(done, 1.0) * list.len() as f64;
        self.left_out += (all - began.elapsed().as_secs_f64()).max(0.0);
        Ok(())
    }

    fn sample(&self) -> f64 {
        SAMPLE / f64::from(self.samples + 1)
    }
}

/// Stops work once it gets on at a steady pace.
struct Pace {
    sample: f64,
    user: Option<Arc<dyn Observer>>,
    state: Mutex<PaceState>,
}

#[derive(Default)]
struct PaceState {
    /// The seconds at which a greater share was seen to be done, with that share.
    marks: Vec<(f64, f64)>,
    /// The seconds that are left, once they are known.
    rest: Option<f64>,
}

impl Observer for Pace {
    fn progress(&self, progress: &Progress) -> ControlFlow<()> {
        self.user.iter().try_for_each(|user| user.progress(progress))?;
        let mut state = lock(&self.state);
        let (now, done) = (progress.elapsed.as_secs_f64(), progress.fraction.unwrap_or(0.0));
        match state.marks.last() {
            Some(&(_, last)) if done == last => return ControlFlow::Continue(()),
            // Another engine has begun.
            Some(&(_, last)) if done < last => state.marks.clear(),
            _ => {}
        }
        state.marks.push((now, done));
        let began = state.marks[0].0;
        let mark = |share: f64| {
            state.marks
                [state.marks.partition_point(|&(at, _)| at <= began + share * (now - began)) - 1]
        };
        let slowness = |from: (f64, f64), to: (f64, f64)| (to.0 - from.0) / (to.1 - from.1);
        let (before, lately) = (slowness(mark(0.25), mark(0.5)), slowness(mark(0.5), (now, done)));
        if now - began > self.sample && lately < STEADY * before {
            state.rest = Some((1.0 - done) * lately);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
