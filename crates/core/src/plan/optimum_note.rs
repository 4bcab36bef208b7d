//! The search for an optimum as a note in a checkpoint.
//!
//! It has the first amount at which a better solution could be, the amount after the last, and then
//! `none`, or `best` and the choices of the best solution.

use std::ops::Range;
use std::time::Duration;

use itertools::Itertools;

use crate::problem::Selection;
use crate::runtime::{Notes, Run, Stopwatch};

const TOPIC: &str = "optimum";
/// A shorter search is done again sooner than it is saved.
const WORTH_SAVING: Duration = Duration::from_millis(100);

pub(super) struct OptimumNote<'a> {
    notes: &'a Notes,
    stopwatch: Stopwatch,
}

impl<'a> OptimumNote<'a> {
    pub(super) fn of(run: &'a Run) -> Option<Self> {
        Some(Self { notes: run.notes()?, stopwatch: Stopwatch::start() })
    }

    /// What was saved, for a problem of so many choices.
    pub(super) fn read(&self, choices: usize) -> Option<(Range<u64>, Option<Selection>)> {
        let note = self.notes.get(TOPIC)?;
        let mut words = note.split_whitespace();
        let better = words.next()?.parse().ok()?..words.next()?.parse().ok()?;
        let has_best = words.next()? == "best";
        let choice = |word: &str| word.parse().ok().filter(|&choice| choice < choices);
        let best = words.map(choice).collect::<Option<Selection>>()?;
        Some((better, has_best.then_some(best)))
    }

    pub(super) fn write(&self, better: &Range<u64>, best: Option<&Selection>) {
        if self.stopwatch.elapsed() >= WORTH_SAVING {
            let words = |best: &Selection| format!("best {}", best.iter().format(" "));
            let note =
                format!("{} {} {}", better.start, better.end, best.map_or("none".into(), words));
            if self.notes.get(TOPIC).is_none_or(|saved| *saved != note) {
                self.notes.put(TOPIC, note);
            }
        }
    }
}
