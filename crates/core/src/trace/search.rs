//! Backtracking, and the three methods that improve on it. They are one depth-first search:
//!
//! ```text
//! search():
//!     if look_ahead() finds a file with no square left, return      (all but backtracking)
//!     while revise() removes some squares, look ahead again         (arc consistency)
//!     if the pieces are a solution, report it
//!     for each square that is left in the file that choose() picks:
//!         place(square)
//!         search()
//!         take_back()
//! ```
//!
//! So that it can be watched, the search pauses after each event. A `Level` therefore stands in for each recursive
//! call. The methods differ in three places:
//!
//! | method | sees a dead end | fills next | removes more |
//! | --- | --- | --- | --- |
//! | backtracking | when a file has been tried to its end | the next file | no |
//! | forward checking | as soon as any file has no square left | the next file | no |
//! | MRV | the same | the file with the fewest squares left | no |
//! | arc consistency | the same | the next file | yes |

use std::ops::Range;

use itertools::Itertools;

use super::board::{Board, Need};
use super::method::SearchMethod::{self, ArcConsistency, Backtrack, Mrv};
use crate::problem::Choice;

/// One thing that the search does.
#[derive(Clone, Copy)]
pub(super) enum Event {
    /// A piece is placed. The choices that it removes are on the trail from this place on.
    Place(Choice, usize),
    /// Plain backtracking tries a square that is ruled out.
    Refuse(Choice),
    /// MRV settles on what to fill next.
    Choose(Need),
    /// Arc consistency removes choices that would leave nothing for a variable. They are on the trail from here on.
    Revise(Need, usize),
    TakeBack(Choice, DeadEnd),
    Solution,
}

/// Why a piece is taken back.
#[derive(Clone, Copy)]
pub(super) enum DeadEnd {
    /// All the ways to go on from it have been tried. The variable is the one that was being filled.
    Exhausted(Option<Need>),
    /// Too few squares are left for a need, so nothing was tried.
    Unmet(Need),
    /// The rules on attacks cannot be kept, so nothing was tried.
    BrokenRules,
    /// It had completed a solution.
    Solved,
}

pub(super) struct Search {
    method: SearchMethod,
    pub(super) board: Board,
    /// One for the givens alone, and one for each piece placed.
    levels: Vec<Level>,
}

/// The search for one more piece.
struct Level {
    /// The length of the trail before the latest piece was placed.
    trail: usize,
    /// For plain backtracking, the candidates that are still to be tried.
    candidates: Range<usize>,
    /// What is being filled, such as a file.
    variable: Option<Need>,
    has_begun: bool,
    /// Whether the standing pieces are a solution, and whether that is still to be announced.
    is_solution: bool,
    is_news: bool,
    dead_end: Option<DeadEnd>,
}

impl Iterator for Search {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        if let Some(event) = self.prepare() {
            return Some(event);
        }
        let choice = self.peek(self.levels.last()?);
        // A solution sorts after those that add a piece before one of its givens.
        let must_wait = choice.is_some() && choice.as_ref() < self.board.order.givens.last();
        if !must_wait && std::mem::take(&mut self.levels.last_mut()?.is_news) {
            return Some(Event::Solution);
        }
        match choice {
            Some(choice) => self.place(choice),
            None => self.take_back(),
        }
    }
}

impl Search {
    pub(super) fn new(board: Board, method: SearchMethod) -> Self {
        let mut search = Self { method, board, levels: Vec::new() };
        if !search.board.is_impossible {
            search.descend(0, 0);
        }
        search
    }

    /// Whether the latest piece is known to be a dead end already.
    pub(super) fn dead_end(&self) -> Option<DeadEnd> {
        self.levels.last()?.dead_end
    }

    /// What a level does before it tries any square.
    fn prepare(&mut self) -> Option<Event> {
        let level = self.levels.last()?;
        if self.method == Backtrack || level.has_begun || level.dead_end.is_some() {
            return None;
        }
        if self.method == ArcConsistency
            && let Some(revision) = self.revise()
        {
            return Some(revision);
        }
        let (variable, level) = (self.choose(), self.levels.last_mut()?);
        (level.variable, level.has_begun) = (variable, true);
        variable.filter(|_| self.method == Mrv).map(Event::Choose)
    }

    /// Puts a piece down and goes one level deeper, unless its square is ruled out.
    fn place(&mut self, choice: Choice) -> Option<Event> {
        let tried = self.levels.last_mut()?.candidates.next();
        if !self.board.open.contains(choice) {
            return Some(Event::Refuse(choice));
        }
        // It stays removed after it is taken back, so that no solution is met twice.
        self.board.remove(choice);
        let trail = self.board.trail.len();
        self.board.put(choice);
        self.descend(tried.map_or(0, |at| self.board.order.candidates[at].next_segment), trail);
        Some(Event::Place(choice, trail))
    }

    /// Leaves a level, and undoes the piece that led to it. With only the givens left, the search is over.
    fn take_back(&mut self) -> Option<Event> {
        let level = self.levels.pop()?;
        self.levels.last()?;
        let otherwise =
            if level.is_solution { DeadEnd::Solved } else { DeadEnd::Exhausted(level.variable) };
        Some(Event::TakeBack(
            self.board.take_back(level.trail)?,
            level.dead_end.unwrap_or(otherwise),
        ))
    }

    /// Opens a level. Plain backtracking goes on at the candidate `start`.
    fn descend(&mut self, start: usize, trail: usize) {
        let (candidates, dead_end) = match self.method {
            Backtrack => (self.board.candidates_from(start), None),
            _ => (0..0, self.look_ahead(trail)),
        };
        let is_solution = self.board.is_solved();
        let level = Level {
            trail,
            variable: self.board.segment_with(&candidates),
            candidates,
            has_begun: false,
            is_solution,
            is_news: is_solution,
            dead_end,
        };
        self.levels.push(level);
    }

    /// Forward checking: has anything that needs a piece run out of squares, by the removals from `trail` on?
    fn look_ahead(&mut self, trail: usize) -> Option<DeadEnd> {
        let board = &mut self.board;
        let Some(need) = board.unmet_need() else {
            return (!board.can_keep_rules(|open, choice| open.contains(choice)))
                .then_some(DeadEnd::BrokenRules);
        };
        Some(DeadEnd::Unmet(board.culprit(need, trail)))
    }

    /// Arc consistency: removes the choices that clash with every option of some variable.
    fn revise(&mut self) -> Option<Event> {
        let (board, trail) = (&self.board, self.board.trail.len());
        let unsupported = |variable: Need| {
            let starves = |&choice: &Choice| {
                board.options(&variable).all(|it| it != choice && board.excludes(choice, it))
            };
            let choices = board.open.ones().filter(starves).collect_vec();
            (!choices.is_empty()).then_some((variable, choices))
        };
        let (variable, choices) = board.variables().into_iter().find_map(unsupported)?;
        choices.into_iter().for_each(|choice| self.board.remove(choice));
        self.levels.last_mut()?.dead_end = self.look_ahead(trail);
        Some(Event::Revise(variable, trail))
    }

    /// What to fill next. Where nothing in particular needs a piece, the search takes the squares in order.
    fn choose(&self) -> Option<Need> {
        let mut variables = self.board.variables().into_iter();
        match self.method {
            Mrv => variables.min_by_key(|variable| self.board.options(variable).count()),
            _ => variables.find(|it| {
                matches!(it, Need::Segment(_))
                    && self.board.options(it).next() == self.board.open.minimum()
            }),
        }
    }

    /// The next choice to try on this level, if there is one.
    fn peek(&self, level: &Level) -> Option<Choice> {
        let board = &self.board;
        match (self.method, &level.variable) {
            (Backtrack, _) => {
                level.candidates.clone().next().map(|at| board.order.candidates[at].choice)
            }
            _ if level.dead_end.is_some() => None,
            (_, Some(variable)) => board.options(variable).next(),
            _ if level.is_news || board.unmet_need().is_none() => board.open.minimum(),
            _ => None,
        }
    }
}
