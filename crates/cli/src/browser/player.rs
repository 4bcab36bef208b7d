//! Stepping and playing through a search.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use standoff_core::{Action, SearchMethod, Step};
use standoff_request::Limits;
use standoff_request::questions::trace::{Trace, idea};
use standoff_text::source::{Text, VALUE};
use standoff_text::wording::counted;

use super::task::{Setting, Task};

/// Steps a second.
const SPEEDS: [u32; 9] = [1, 2, 4, 8, 16, 40, 100, 1000, 10_000];
/// How long steps may be taken before the keys are read again.
const SLICE: Duration = Duration::from_millis(25);
/// How many steps are kept to go back through, and how many pieces in them all.
const KEPT_STEPS: usize = 20_000;
const KEPT_PIECES: usize = 2_000_000;

/// A place in the search, with the way back from it.
pub struct Player {
    pub method: SearchMethod,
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
    /// It sends each step, and then `None`. `max` and `min` are settled first, which may take long.
    Searching(Task<Option<Step>>),
    /// There is no step after the one at hand.
    Ending,
    /// The user has tried to go past the last step.
    Over,
    Failed(String),
}

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Paused,
    /// With the time at which the next step is due.
    Playing(Instant),
    /// So many steps were asked for, and have not come yet.
    Owing(u32),
    /// As fast as can be.
    Skipping,
}

impl Player {
    pub fn new(setting: &Setting, method: SearchMethod) -> Self {
        // The search waits for the user, and is the same whatever engine does the rest.
        let limits = Limits { timeout: None, engine: None, ..setting.limits };
        let task = Task::spawn(&Setting { limits, ..setting.clone() }, move |worker| {
            let trace =
                Trace { method: Some(Text::new(VALUE, method.to_string())), ..Trace::default() };
            worker.ask(trace, |step| Ok(Some(step.whole.clone())))?;
            worker.send(None)
        });
        Self {
            method,
            source: Source::Searching(task),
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
        let owed = if let Motion::Owing(owed) = self.motion { owed } else { 0 };
        self.motion = Motion::Owing(owed + 1);
        self.tick(Instant::now());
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

    /// Has the next step at hand, unless the search is over or needs longer.
    fn fetch(&mut self) {
        if let (Source::Searching(task), []) = (&self.source, &self.future[..]) {
            match task.poll(SLICE) {
                Some(Ok(Some(step))) => self.future.push(step),
                Some(Ok(None)) => self.source = Source::Ending,
                Some(Err(error)) => self.source = Source::Failed(error),
                None => {}
            }
        }
    }

    /// Takes the step that is at hand. Motion ends at a solution, and at the end.
    fn advance(&mut self) {
        let Some(step) = self.future.pop() else {
            if let Source::Ending = self.source {
                self.source = Source::Over;
            }
            return self.pause();
        };
        self.steps += 1;
        if step.action() == Action::Solution {
            self.solutions += 1;
            self.pause();
        }
        let squares =
            step.remaining().map_or(0, <[_]>::len) + step.conflicts().map_or(0, <[_]>::len);
        if self.past.len()
            >= KEPT_STEPS.min(KEPT_PIECES / (step.placement().len() + squares).max(1))
        {
            self.past.pop_front();
        }
        self.past.push_back(step);
    }

    /// Takes the steps that are due at `now`.
    pub fn tick(&mut self, now: Instant) {
        let (started, interval) = (Instant::now(), Duration::from_secs(1) / SPEEDS[self.speed]);
        while started.elapsed() < SLICE {
            self.fetch();
            match self.motion {
                _ if self.is_waiting() => return,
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

    fn is_waiting(&self) -> bool {
        self.future.is_empty() && matches!(self.source, Source::Searching(_))
    }

    /// Whether the screen may change without a key.
    pub fn is_busy(&self) -> bool {
        self.motion != Motion::Paused || self.is_waiting()
    }

    /// `mrv, step 12, 0 solutions so far; paused, 4 steps a second`.
    pub fn headline(&self) -> String {
        let speed = counted(SPEEDS[self.speed], "step");
        let motion = match self.motion {
            Motion::Paused | Motion::Owing(_) => format!("paused, {speed} a second"),
            Motion::Playing(_) => format!("playing, {speed} a second"),
            Motion::Skipping => "running to the next solution".into(),
        };
        format!(
            "{}, step {}, {} so far; {motion}",
            self.method,
            self.steps,
            counted(self.solutions, "solution")
        )
    }

    /// What the step does, in words.
    pub fn status(&self) -> String {
        match (&self.source, self.step()) {
            (_, None) if self.is_waiting() => "Preparing the search…".into(),
            (Source::Failed(error), _) => error.clone(),
            (Source::Over, _) if self.future.is_empty() => {
                format!("The search is over: {}.", counted(self.solutions, "solution"))
            }
            (_, None) => idea(self.method).into(),
            (_, Some(step)) if step.action() == Action::Solution => {
                format!("This is solution {}.", self.solutions)
            }
            (_, Some(step)) => step.to_string(),
        }
    }
}
