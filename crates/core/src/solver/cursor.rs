//! A place in the list of solutions. A plain walk moves it on, and when that is lost in a part of the
//! tree with no solution, the engines that find solutions in any order lead it out.

use std::borrow::Cow;
use std::cmp::Reverse;

use itertools::Itertools;

use crate::engine::{Walk, Walked, declined, goal};
use crate::model::{Engine, Result};
use crate::plan;
use crate::problem::{Choice, Problem, Selection};
use crate::runtime::{Run, SLICE, Work};

/// How long the walk may go without a solution before it asks for help: a tenth of a second, which
/// nobody notices, and far more than a question to the other engines costs to set up.
const WALK_BEFORE_HELP: Work = 100 * SLICE;
/// So few solutions are best found in any order, and sorted. Proving the order of each would
/// take more questions than finding them all. It was not tuned.
const FEW: usize = 64;

/// Each takes tens of kilobytes, and a search for its first solution.
const MOST_CASES: usize = 4000;

/// The start of a problem's list of solutions.
pub(super) fn walk(problem: &Problem, run: &Run) -> Result<Box<dyn Walk>> {
    Engine::Backtrack.reach(&goal::list(problem, run))
}

/// Merges the solutions of several cases.
#[derive(Default)]
pub(super) struct Cursor {
    cases: Vec<CaseListing>,
}

impl Cursor {
    pub(super) fn new(cases: &[Problem], run: &Run) -> Result<Self> {
        let mut listings = Vec::new();
        for case in cases {
            let by_blockers = |plain: Vec<Problem>| {
                plain.into_iter().map(|plain| CaseListing::new(plain, run)).collect()
            };
            let split =
                split_by_blockers(case, run).and_then(|plain| plain.map(by_blockers).transpose());
            match declined::<Option<Vec<_>>>(split)?.flatten() {
                Some(split) => listings.extend(split),
                None => listings.push(CaseListing::new(case.clone(), run)?),
            }
        }
        Ok(Self { cases: listings })
    }

    pub(super) fn next(&mut self, run: &Run) -> Result<Option<Selection>> {
        for listing in self.cases.iter_mut().filter(|listing| listing.head.is_none()) {
            listing.head = listing.advance(run)?;
        }
        let waiting = self.cases.iter_mut().filter(|listing| listing.head.is_some());
        let first = waiting.min_by(|one, other| one.next_word().cmp(&other.next_word()));
        Ok(first.and_then(|listing| listing.head.take()))
    }

    /// Moves to just before a solution.
    pub(super) fn seek(&mut self, selection: &[Choice]) {
        self.cases.iter_mut().for_each(|case| case.seek(selection));
    }

    pub(super) fn was_helped(&self) -> bool {
        self.cases.iter().any(|listing| !matches!(listing.few, Few::Unasked))
    }
}

/// A case for each placement of the blockers, if they are
/// few and sort after all else. A walk through the whole would place them last, and see little till then.
fn split_by_blockers(case: &Problem, run: &Run) -> Result<Option<Vec<Problem>>> {
    let are_last = |blockers: &Vec<Choice>| {
        blockers.iter().rev().copied().eq(case.open.ones().rev().take(blockers.len()))
    };
    let Some(blockers) = case.blockers().filter(are_last) else { return Ok(None) };
    let mut walk = walk(&case.among(&blockers), run)?;
    let placements = std::iter::from_fn(|| match walk.advance(&mut { Work::MAX }) {
        Walked::Solution(selection) => Some(selection),
        _ => None,
    });
    let placements = placements.take(MOST_CASES + 1).collect_vec();
    let plain = |placed: &Selection| {
        let (chosen, unused): (Vec<_>, Vec<_>) =
            blockers.iter().partition(|blocker| placed.contains(blocker));
        case.restrict(chosen, unused).without_rays(run)
    };
    (placements.len() <= MOST_CASES).then(|| placements.iter().map(plain).collect()).transpose()
}

/// The solutions of one case.
struct CaseListing {
    problem: Problem,
    walk: Box<dyn Walk>,
    /// The next solution, if it has been found.
    head: Option<Selection>,
    /// No solution that is still to come has a word that sorts before this.
    floor: Vec<Choice>,
    few: Few,
    /// What the walk may spend before it looks at the clock again.
    allowance: Work,
}

/// Whether the case has only a few solutions.
enum Few {
    Unasked,
    No,
    /// Those still to come, the last first.
    Yes(Vec<Selection>),
}

impl CaseListing {
    fn new(problem: Problem, run: &Run) -> Result<Self> {
        let walk = walk(&problem, run)?;
        Ok(Self { problem, walk, head: None, few: Few::Unasked, allowance: 0, floor: Vec::new() })
    }

    fn seek(&mut self, selection: &[Choice]) {
        self.walk.seek(selection);
        self.floor = self.problem.word(selection).into();
    }

    fn next_word(&self) -> Option<Cow<'_, [Choice]>> {
        self.head.as_ref().map(|head| self.problem.word(head))
    }

    fn is_past(&self, selection: &[Choice]) -> bool {
        *self.problem.word(selection) < *self.floor
    }

    fn advance(&mut self, run: &Run) -> Result<Option<Selection>> {
        if let Few::Yes(selections) = &mut self.few {
            return Ok(selections.pop());
        }
        let mut left = if run.allows(Engine::Backtrack) { WALK_BEFORE_HELP } else { 0 };
        while left > 0 || run.forced() == Some(Engine::Backtrack) {
            match self.walk.advance(&mut self.allowance) {
                // A solution with other blockers can place the walk only just before its own.
                Walked::Solution(selection) if self.is_past(&selection) => {}
                Walked::Solution(selection) => return Ok(Some(self.pass(selection))),
                Walked::Exhausted => return Ok(None),
                Walked::Paused => {
                    run.check()?;
                    run.working(Engine::Backtrack);
                    (self.allowance, left) = (SLICE, left.saturating_sub(SLICE));
                }
            }
        }
        if let Few::Unasked = self.few {
            let mut selections = plan::find(&self.problem, FEW, run)?.value;
            let are_few = selections.len() < FEW;
            selections.retain(|selection| are_few && !self.is_past(selection));
            selections.sort_by_cached_key(|it| Reverse(self.problem.word(it).into_owned()));
            self.few = if are_few { Few::Yes(selections) } else { Few::No };
            return self.advance(run);
        }
        while let Some(rest) = self.walk.remainder() {
            if let Some(selection) = plan::find_one(&rest, run)? {
                let first = first(rest, selection, run)?;
                self.walk.seek(&first);
                self.walk.advance(&mut { Work::MAX });
                if !self.is_past(&first) {
                    return Ok(Some(self.pass(first)));
                }
                continue;
            }
            self.walk.retreat();
        }
        Ok(None)
    }

    /// Raises the floor to just above a solution.
    fn pass(&mut self, selection: Selection) -> Selection {
        self.floor.clear();
        self.floor.extend_from_slice(&self.problem.word(&selection));
        self.floor.push(0);
        selection
    }
}

/// The first solution of `rest`, given any: for each piece in turn, ask for an earlier square.
fn first(mut rest: Problem, mut selection: Selection, run: &Run) -> Result<Selection> {
    loop {
        let after_taken = rest.first_after(&rest.taken);
        let mut next = selection.iter().copied().find(|&choice| rest.open.contains(choice));
        if next >= Some(after_taken) && rest.is_satisfied() {
            (selection, next) = (rest.selection([]), None);
        }
        let earlier =
            rest.open.ones().take_while(|&c| c < next.unwrap_or(after_taken)).collect_vec();
        match (plan::find_one(&rest.clone().with_clause(earlier.clone()), run)?, next) {
            (Some(better), _) => selection = better,
            (None, Some(choice)) => rest = rest.restrict([choice], earlier),
            (None, None) => return Ok(selection),
        }
    }
}
