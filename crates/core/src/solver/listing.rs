//! Listing in order. A plain walk does it, and when that is lost in a barren part of the tree, the
//! engines that find solutions in any order lead it out.

use std::sync::Arc;

use itertools::Itertools;

use super::{checked, explain_none, index};
use crate::engine::backtrack::{Layout, Stride, Walk};
use crate::plan::{self, Settled};
use crate::problem::{Choice, Problem, Word};
use crate::run::{Run, SLICE, Work};
use crate::{Count, Engine, Placement, Result};

/// How long the walk may go without a solution before it asks for help.
const PATIENCE: Work = 100 * SLICE;
/// How long `solve` tries for the first solution, before any will do.
const CHEAP: Work = 5 * SLICE;
/// So few solutions are best found in any order, and sorted.
const FEW: usize = 64;

/// The first solution, if it turns up at once.
pub(super) fn first_if_cheap(settled: &Settled, run: &Run) -> Result<Option<Word>> {
    let ([case], true) = (&settled.cases[..], run.allows(Engine::Backtrack)) else {
        return Ok(None);
    };
    let layout = Arc::new(Layout::new(case, run)?);
    match Walk::new(&layout, case.taken.iter().copied().max()).stride(&mut { CHEAP }) {
        Stride::Solution(word) => {
            run.credit(Engine::Backtrack);
            Ok(Some(word))
        }
        _ => Ok(None),
    }
}

pub(super) fn first_of_class(settled: &Settled, word: Word) -> Word {
    let images = settled.compiled.symmetries.iter().map(|symmetry| symmetry.image(&word));
    images.fold(word.clone(), Ord::min)
}

/// The solutions of a puzzle from some index on.
pub(super) struct Listing {
    settled: Arc<Settled>,
    distinct: bool,
    source: Source,
    /// Whether the listing began at the first solution, and has given none.
    barren: bool,
}

enum Source {
    Cursor(Cursor),
    /// The index of the next solution, for an engine that can only count.
    Counting(Count),
}

impl Listing {
    pub(super) fn new(
        settled: Arc<Settled>,
        distinct: bool,
        start: &Count,
        run: &Run,
    ) -> Result<Self> {
        let horizon = settled.compiled.problem.taken.iter().copied().max();
        let jump = if distinct { Count::default() } else { start.clone() };
        let source = if run.forced().is_some_and(Engine::only_counts) {
            Source::Counting(jump)
        } else if jump.is_zero() {
            Source::Cursor(Cursor::new(&settled.cases, horizon, run)?)
        } else if let Some(word) = index::nth(&settled, jump, run)? {
            let mut cursor = Cursor::new(&settled.cases, horizon, run)?;
            cursor.lanes.iter_mut().for_each(|lane| lane.seek(&word));
            Source::Cursor(cursor)
        } else {
            Source::Cursor(Cursor { lanes: Vec::new() })
        };
        let mut listing = Self { settled, distinct, source, barren: start.is_zero() };
        // Classes cannot be jumped over, but an index past their end can be seen by counting.
        if distinct && !start.is_zero() {
            let far = start.to_u64().is_none_or(|start| start > 10_000);
            let total = || super::Census::Total.take(&listing.settled, true, run);
            if far && total()?[0] <= *start {
                listing.source = Source::Cursor(Cursor { lanes: Vec::new() });
            }
            for _ in 0..start.to_u64().unwrap_or(u64::MAX) {
                if listing.next_word(run)?.is_none() {
                    break;
                }
            }
        }
        Ok(listing)
    }

    pub(super) fn next(&mut self, run: &Run) -> Result<Option<Placement>> {
        let word = self.next_word(run)?;
        if std::mem::take(&mut self.barren) && word.is_none() {
            explain_none(&self.settled, run);
        }
        let placement = word.map(|word| self.settled.compiled.placement(&word));
        match &self.source {
            Source::Cursor(cursor) if !cursor.was_helped() => Ok(placement),
            _ => placement.map(checked).transpose(),
        }
    }

    fn next_word(&mut self, run: &Run) -> Result<Option<Word>> {
        loop {
            let word = match &mut self.source {
                Source::Cursor(cursor) => cursor.next(run)?,
                Source::Counting(place) => {
                    let next = place.clone() + 1u32.into();
                    index::nth(&self.settled, std::mem::replace(place, next), run)?
                }
            };
            let symmetries = &self.settled.compiled.symmetries;
            let repeats =
                |word: &Word| symmetries.iter().any(|symmetry| symmetry.image(word) < *word);
            if !(self.distinct && word.as_ref().is_some_and(repeats)) {
                return Ok(word);
            }
        }
    }
}

/// Merges the solutions of several cases.
pub(super) struct Cursor {
    lanes: Vec<Lane>,
}

impl Cursor {
    pub(super) fn new(cases: &[Problem], horizon: Option<Choice>, run: &Run) -> Result<Self> {
        let lane = |case: &Problem| {
            let walk = Walk::new(&Arc::new(Layout::new(case, run)?), horizon);
            Ok(Lane {
                problem: case.clone(),
                horizon,
                walk,
                head: None,
                few: Few::Unasked,
                fuel: 0,
                floor: Word::new(),
            })
        };
        Ok(Self { lanes: cases.iter().map(lane).collect::<Result<_>>()? })
    }

    pub(super) fn next(&mut self, run: &Run) -> Result<Option<Word>> {
        for lane in self.lanes.iter_mut().filter(|lane| lane.head.is_none()) {
            lane.head = lane.advance(run)?;
        }
        let heads = self.lanes.iter_mut().map(|lane| &mut lane.head);
        Ok(heads.filter(|head| head.is_some()).min().and_then(Option::take))
    }

    fn was_helped(&self) -> bool {
        self.lanes.iter().any(|lane| !matches!(lane.few, Few::Unasked))
    }
}

/// The solutions of one case.
struct Lane {
    problem: Problem,
    horizon: Option<Choice>,
    walk: Walk,
    /// The next solution, if it has been found.
    head: Option<Word>,
    /// No solution that is still to come sorts before this.
    floor: Word,
    few: Few,
    /// What the walk may spend before it looks at the clock again.
    fuel: Work,
}

/// Whether the case has only a few solutions.
enum Few {
    Unasked,
    No,
    /// Those still to come, the last first.
    Yes(Vec<Word>),
}

impl Lane {
    fn seek(&mut self, word: &[Choice]) {
        self.walk.seek(word);
        self.floor = word.to_vec();
    }

    fn advance(&mut self, run: &Run) -> Result<Option<Word>> {
        if let Few::Yes(words) = &mut self.few {
            return Ok(words.pop());
        }
        let mut patience = if run.allows(Engine::Backtrack) { PATIENCE } else { 0 };
        while patience > 0 || run.forced() == Some(Engine::Backtrack) {
            match self.walk.stride(&mut self.fuel) {
                Stride::Solution(word) => return Ok(Some(self.pass(word))),
                Stride::Exhausted => return Ok(None),
                Stride::OutOfFuel => {
                    run.check()?;
                    run.working(Engine::Backtrack);
                    (self.fuel, patience) = (SLICE, patience.saturating_sub(SLICE));
                }
            }
        }
        if let Few::Unasked = self.few {
            let words = plan::find(&self.problem, FEW, run)?;
            self.few = match words.len() {
                FEW => Few::No,
                _ => Few::Yes(words.into_iter().filter(|word| *word >= self.floor).rev().collect()),
            };
            return self.advance(run);
        }
        while let Some(rest) = self.walk.remainder() {
            if let Some(word) = plan::find_one(&rest, run)? {
                let first = self.first(rest, word, run)?;
                self.walk.seek(&first);
                self.walk.stride(&mut { Work::MAX });
                return Ok(Some(self.pass(first)));
            }
            self.walk.retreat();
        }
        Ok(None)
    }

    /// Raises the floor to just above a solution.
    fn pass(&mut self, word: Word) -> Word {
        self.floor.clone_from(&word);
        self.floor.push(0);
        word
    }

    /// The first solution of `rest`, given any: for each piece in turn, ask for an earlier square.
    fn first(&self, mut rest: Problem, mut word: Word, run: &Run) -> Result<Word> {
        loop {
            let mut next = word.iter().copied().find(|&choice| rest.open.contains(choice));
            if next > self.horizon && rest.is_satisfied() {
                (word, next) = (rest.word([]), None);
            }
            let earlier =
                rest.open.ones().take_while(|&c| Some(c) < next.or(self.horizon)).collect_vec();
            match (plan::find_one(&rest.clone().with_need(earlier.clone()), run)?, next) {
                (Some(better), _) => word = better,
                (None, Some(choice)) => rest = rest.restrict([choice], earlier),
                (None, None) => return Ok(word),
            }
        }
    }
}
