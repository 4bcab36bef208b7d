//! Stepping and playing through the textbook search.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use standoff_core::{Action, Solver, Step, Trace};
use standoff_text::wording::counted;

use super::task::Task;

/// Steps a second.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 16, 40, 100, 1000, 10_000];
/// How long steps may be taken before the keys are read again.
const SLICE: Duration = Duration::from_millis(25);
/// How many steps are kept to go back through, and how many pieces in them all.
const KEPT_STEPS: usize = 20_000;
const KEPT_PIECES: usize = 2_000_000;

/// A place in the search, with the way back from it.
pub struct Player {
    source: Source,
    past: VecDeque<Step>,
    /// The steps that were gone back through, the next one last.
    future: Vec<Step>,
    steps: u64,
    solutions: u64,
    motion: Motion,
    speed: usize,
}

enum Source {
    /// `max` and `min` are settled first, which may take long.
    Preparing(Task<Trace>),
    Ready(Trace),
    Over,
    Failed(String),
}

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Paused,
    /// With the time at which the next step is due.
    Playing(Instant),
    /// So many steps were asked for while the search was being prepared.
    Owing(u32),
    /// As fast as can be.
    Skipping,
}

impl Player {
    pub fn new(solver: &Solver) -> Self {
        Self {
            source: Source::Preparing(Task::spawn(solver, |solver, send| solver.trace().map(send))),
            past: VecDeque::new(),
            future: Vec::new(),
            steps: 0,
            solutions: 0,
            motion: Motion::Paused,
            speed: 2,
        }
    }

    pub fn step(&self) -> Option<&Step> {
        self.past.back()
    }

    pub fn pause(&mut self) {
        self.motion = Motion::Paused;
    }

    pub fn forward(&mut self) {
        if let Source::Preparing(_) = self.source {
            let owed = if let Motion::Owing(owed) = self.motion { owed } else { 0 };
            self.motion = Motion::Owing(owed + 1);
        } else {
            self.pause();
            self.advance();
        }
    }

    pub fn back(&mut self) {
        self.pause();
        // The oldest step that is kept stays, unless the start lies before it.
        if (self.past.len() > 1 || self.steps == 1)
            && let Some(step) = self.past.pop_back()
        {
            self.steps -= 1;
            self.solutions -= u64::from(step.action() == Action::Solution);
            self.future.push(step);
        }
    }

    pub fn play_or_pause(&mut self) {
        self.motion = match self.motion {
            Motion::Paused => Motion::Playing(Instant::now()),
            _ => Motion::Paused,
        };
    }

    pub fn skip_to_solution(&mut self) {
        self.motion = Motion::Skipping;
    }

    pub fn change_speed(&mut self, notches: isize) {
        self.speed = self.speed.saturating_add_signed(notches).min(SPEEDS.len() - 1);
    }

    /// Takes one step. Motion ends at a solution, and at the end.
    fn advance(&mut self) {
        let step = self.future.pop().or_else(|| match &mut self.source {
            Source::Ready(trace) => trace.next(),
            _ => None,
        });
        let Some(step) = step else {
            if let Source::Ready(_) = self.source {
                self.source = Source::Over;
            }
            return self.pause();
        };
        self.steps += 1;
        if step.action() == Action::Solution {
            self.solutions += 1;
            self.pause();
        }
        if self.past.len() >= KEPT_STEPS.min(KEPT_PIECES / step.placement().len().max(1)) {
            self.past.pop_front();
        }
        self.past.push_back(step);
    }

    /// Takes the steps that are due at `now`.
    pub fn tick(&mut self, now: Instant) {
        if let Source::Preparing(task) = &self.source {
            let Some(outcome) = task.poll() else { return };
            self.source = outcome.map_or_else(Source::Failed, Source::Ready);
        }
        let (started, interval) = (Instant::now(), Duration::from_secs(1) / SPEEDS[self.speed]);
        while started.elapsed() < SLICE {
            match self.motion {
                Motion::Playing(due) if due <= now => {
                    // Steps that are long overdue are not made up for.
                    let due = now.checked_sub(4 * SLICE).map_or(due, |floor| due.max(floor));
                    self.motion = Motion::Playing(due + interval);
                }
                Motion::Owing(1) => self.pause(),
                Motion::Owing(owed) => self.motion = Motion::Owing(owed - 1),
                Motion::Skipping => {}
                _ => return,
            }
            self.advance();
        }
    }

    /// Whether the screen may change without a key.
    pub fn is_busy(&self) -> bool {
        self.motion != Motion::Paused || matches!(self.source, Source::Preparing(_))
    }

    /// `step 12, 0 solutions so far; paused, 4 steps a second`.
    pub fn headline(&self) -> String {
        let speed = counted(SPEEDS[self.speed], "step");
        let motion = match self.motion {
            Motion::Paused | Motion::Owing(_) => format!("paused, {speed} a second"),
            Motion::Playing(_) => format!("playing, {speed} a second"),
            Motion::Skipping => "running to the next solution".into(),
        };
        format!("step {}, {} so far; {motion}", self.steps, counted(self.solutions, "solution"))
    }

    /// What the step does, in words.
    pub fn status(&self) -> String {
        match (&self.source, self.step()) {
            (Source::Preparing(_), _) => "Preparing the search…".into(),
            (Source::Failed(error), _) => error.clone(),
            (Source::Over, _) if self.future.is_empty() => {
                format!("The search is over: {}.", counted(self.solutions, "solution"))
            }
            (_, None) => "The search tries the squares file by file, from a1.".into(),
            (_, Some(step)) if step.action() == Action::Solution => {
                format!("This is solution {}.", self.solutions)
            }
            (_, Some(step)) => step.to_string(),
        }
    }
}
