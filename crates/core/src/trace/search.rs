//! Backtracking, and the three methods that improve on it. They are one depth-first search, which differs in three
//! places:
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
    /// For the other methods, what is being filled.
    variable: Option<Need>,
    has_begun: bool,
    /// Whether the standing pieces are a solution, and whether that is still to be announced.
    is_solution: bool,
    is_news: bool,
    dead_end: Option<DeadEnd>,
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

    /// Opens a level. Plain backtracking goes on at the candidate `start`.
    fn descend(&mut self, start: usize, trail: usize) {
        let (candidates, dead_end) = match self.method {
            Backtrack => (self.candidates_from(start), None),
            _ => (0..0, self.look_ahead(trail)),
        };
        let is_solution = self.board.is_solved();
        let level = Level {
            trail,
            candidates,
            variable: None,
            has_begun: false,
            is_solution,
            is_news: is_solution,
            dead_end,
        };
        self.levels.push(level);
    }

    /// Plain backtracking counts the files that are ahead, but does not look at what is attacked on them.
    fn candidates_from(&mut self, start: usize) -> Range<usize> {
        let first = self.board.order.candidates.get(start).map_or(Choice::MAX, |it| it.choice);
        if !self.board.can_keep_rules(|_, choice| choice >= first) {
            return start..start;
        }
        let (board, all) = (&self.board, &self.board.order.candidates);
        let end = |need: Need| match need {
            Need::Requirement(it) => {
                board.order.requirements[it].end_with_room_for(board.missing(it))
            }
            _ => all.partition_point(|candidate| {
                Some(&candidate.choice) <= board.members(&need).last()
            }),
        };
        start..board.needs().map(end).min().unwrap_or(all.len())
    }

    /// Forward checking: has anything that needs a piece run out of squares, by the removals from `trail` on?
    fn look_ahead(&mut self, trail: usize) -> Option<DeadEnd> {
        let board = &mut self.board;
        let Some(need) = board.unmet_need() else {
            return (!board.can_keep_rules(|open, choice| open.contains(choice)))
                .then_some(DeadEnd::BrokenRules);
        };
        // It is plainer to name the file that has run out than to say that the queens lack room.
        let emptied = board.trail[trail..].iter().map(|&choice| board.order.segment_of[choice]);
        let own = board.standing.last().map(|&choice| board.order.segment_of[choice]);
        let is_to_blame = |&segment: &usize| {
            let (file, first) = (Need::Segment(segment), board.order.segments[segment][0]);
            matches!(need, Need::Requirement(it) if board.order.fills_every_segment(it) && board.order.counted_by[first].contains(&it))
                && (Some(segment) != own && board.options(&file).next().is_none())
        };
        Some(DeadEnd::Unmet(emptied.filter(is_to_blame).min().map_or(need, Need::Segment)))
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

impl Iterator for Search {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let level = self.levels.last()?;
        if self.method != Backtrack && !level.has_begun && level.dead_end.is_none() {
            if let Some(revision) = (self.method == ArcConsistency).then(|| self.revise()).flatten()
            {
                return Some(revision);
            }
            let variable = self.choose();
            let level = self.levels.last_mut()?;
            (level.variable, level.has_begun) = (variable, true);
            if let Some(variable) = variable.filter(|_| self.method == Mrv) {
                return Some(Event::Choose(variable));
            }
        }
        let choice = self.peek(self.levels.last()?);
        let level = self.levels.last_mut()?;
        // A solution sorts after those that add a piece before one of its givens.
        let is_early = choice.is_some() && choice.as_ref() < self.board.order.givens.last();
        if !is_early && std::mem::take(&mut level.is_news) {
            return Some(Event::Solution);
        }
        let Some(choice) = choice else {
            let level = self.levels.pop()?;
            let otherwise = if level.is_solution {
                DeadEnd::Solved
            } else {
                DeadEnd::Exhausted(level.variable)
            };
            // The givens are never taken back.
            self.levels.last()?;
            return Some(Event::TakeBack(
                self.board.take_back(level.trail)?,
                level.dead_end.unwrap_or(otherwise),
            ));
        };
        let next_segment =
            level.candidates.next().map_or(0, |at| self.board.order.candidates[at].next_segment);
        if !self.board.open.contains(choice) {
            return Some(Event::Refuse(choice));
        }
        // It stays removed after it is taken back, so that no solution is met twice.
        self.board.remove(choice);
        let trail = self.board.trail.len();
        self.board.put(choice);
        self.descend(next_segment, trail);
        Some(Event::Place(choice, trail))
    }
}
