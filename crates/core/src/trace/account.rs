//! What a search does, as steps that say why.

use itertools::Itertools;

use super::board::{Board, Need};
use super::method::SearchMethod;
use super::min_conflicts::{MinConflicts, Turn};
use super::order::Scope;
use super::search::{DeadEnd, Event, Search};
use super::step::{Action, Step};
use crate::model::{Division, Square};
use crate::problem::Choice;
use crate::problem::attack_rules::permissions;

/// A longer list of squares is cut short.
const MOST_LISTED: usize = 24;
/// On a board with more choices, a step does not tell what is on every square.
const MOST_SHOWN: usize = 1 << 14;

fn counted(number: impl TryInto<u64>, noun: &str) -> String {
    match number.try_into().unwrap_or(u64::MAX) {
        0 => format!("no {noun}"),
        1 => format!("1 {noun}"),
        number => format!("{number} {noun}s"),
    }
}

fn listed(squares: &[Square]) -> String {
    let more = squares.len().checked_sub(MOST_LISTED).filter(|&more| more > 0);
    let more = more.map(|more| format!(" and {more} more")).unwrap_or_default();
    format!("{}{more}", squares.iter().take(MOST_LISTED).format(" "))
}

impl Board {
    fn squares(&self, choices: impl IntoIterator<Item = Choice>) -> Vec<Square> {
        choices.into_iter().map(|choice| self.piece(choice).square).sorted().dedup().collect()
    }

    /// The squares of some choices. Among several kinds, it says whose they are.
    fn list(&self, choices: &[Choice]) -> String {
        let kinds = self.compiled.puzzle.kinds();
        let of_kind = |(kind, own): (usize, Vec<Choice>)| {
            let whose = if kinds.len() > 1 {
                format!(" for the {}", kinds[kind].name())
            } else {
                String::new()
            };
            listed(&self.squares(own)) + &whose
        };
        let by_kind = choices.iter().copied().into_group_map_by(|&it| self.piece(it).kind);
        by_kind.into_iter().sorted().map(of_kind).join(", and ")
    }

    /// Whether all the pieces of a choice's kind stand already.
    fn has_run_out(&self, choice: Choice) -> bool {
        let mut amounts = self.order.counted_by[choice].iter();
        amounts.any(|&it| self.order.requirements[it].scope == Scope::Kinds && self.is_full(it))
    }

    /// `file c`, `region B`, or what else needs a piece.
    fn name(&self, need: Need) -> String {
        let puzzle = &self.compiled.puzzle;
        match need {
            Need::Segment(segment) => {
                let (all, first) =
                    (&self.order.segments, self.piece(self.order.segments[segment][0]));
                let is_beside = |it: &&Vec<Choice>| {
                    (self.piece(it[0]).kind, self.piece(it[0]).square.file())
                        == (first.kind, first.square.file())
                };
                let place = match all.iter().filter(is_beside).count() {
                    1 => Division::File.phrase(puzzle.board(), first.square.file() as usize),
                    _ => format!(
                        "the stretch {}",
                        self.squares(all[segment].iter().copied()).iter().format("-")
                    ),
                };
                if puzzle.kinds().len() > 1 {
                    format!("the {} of {place}", puzzle.kinds()[first.kind].name())
                } else {
                    place
                }
            }
            Need::Requirement(requirement) => match &self.order.requirements[requirement].scope {
                Scope::Group(name, _) => name.clone(),
                Scope::Kinds => "the board".into(),
            },
            Need::Cover(clause) => {
                let covered = self.compiled.puzzle.squares_to_cover();
                let is_whole = covered.len() == self.compiled.problem.clauses.len();
                covered
                    .get(clause)
                    .filter(|_| is_whole)
                    .map_or("the cover of some square".into(), |it| format!("the cover of {it}"))
            }
            Need::Image(image) => format!("the image on {}", self.piece(image).square),
        }
    }

    fn why_dead(&self, dead_end: DeadEnd) -> String {
        match dead_end {
            DeadEnd::Unmet(need @ Need::Requirement(_)) => {
                format!("{} has too little room left for its pieces", self.name(need))
            }
            DeadEnd::Unmet(need) => format!("{} has no square left", self.name(need)),
            DeadEnd::BrokenRules => "the rules can no longer be kept".into(),
            DeadEnd::Solved => "the search goes on to the next solution".into(),
            DeadEnd::Exhausted(Some(need)) => {
                format!("every square left in {} has been tried", self.name(need))
            }
            DeadEnd::Exhausted(None) => "no square is left to try for the next piece".into(),
        }
    }

    fn step(
        &self,
        action: Action,
        choice: Option<Choice>,
        standing: impl IntoIterator<Item = Choice>,
    ) -> Step {
        Step::new(
            action,
            choice.map(|choice| self.piece(choice)),
            self.compiled.placement(&Vec::from_iter(standing)),
        )
    }

    /// Nobody tries a piece that has run out, or a square that is taken, so those make no step.
    fn refusal(&self, choice: Choice) -> Option<Step> {
        let (piece, standing) = (self.piece(choice), || self.standing.iter().copied());
        let full = || self.order.counted_by[choice].iter().copied().filter(|&it| self.is_full(it));
        if self.has_run_out(choice) || standing().any(|it| self.piece(it).square == piece.square) {
            return None;
        }
        let Some(rival) =
            standing().find(|&other| self.compiled.problem.clashes(choice).contains(other))
        else {
            let group = full().next()?;
            let inside = standing().filter(|&it| self.order.counted_by[it].contains(&group));
            let why = format!("{} is full", self.name(Need::Requirement(group)));
            let obstacles = inside.map(|other| self.piece(other).square).collect();
            return Some(Step {
                obstacles,
                why,
                ..self.step(Action::Full, Some(choice), standing())
            });
        };
        let (attacked, other) = (
            self.compiled.placement(&[rival, choice]).attacks(self.piece(rival).square),
            self.piece(rival),
        );
        let is_attacked = attacked.contains(&piece.square)
            && !permissions(&self.compiled.puzzle)[other.kind][piece.kind];
        let (action, clash) = if is_attacked {
            (Action::Attacked, "attacked by")
        } else {
            (Action::Attacks, "would attack")
        };
        let why = format!(
            "{clash} the {} on {}",
            self.compiled.puzzle.kinds()[other.kind].name(),
            other.square
        );
        Some(Step {
            obstacles: vec![other.square],
            why,
            ..self.step(action, Some(choice), standing())
        })
    }
}

impl Search {
    /// The step for the event that has just come, unless that is not worth one.
    pub(super) fn account(&self, event: Event, method: SearchMethod) -> Option<Step> {
        let board = &self.board;
        let step = |action, choice| board.step(action, choice, board.standing.iter().copied());
        let members = |need: Need| board.squares(board.members(&need).iter().copied());
        let blamed = |dead_end: Option<DeadEnd>| match dead_end {
            Some(DeadEnd::Unmet(need) | DeadEnd::Exhausted(Some(need))) => members(need),
            _ => Vec::new(),
        };
        let result = || {
            self.dead_end()
                .map(|it| format!(", and now {}", board.why_dead(it)))
                .unwrap_or_default()
        };
        let step = match event {
            Event::Refuse(choice) => board.refusal(choice)?,
            Event::Solution => step(Action::Solution, None),
            Event::TakeBack(choice, dead_end) => Step {
                why: board.why_dead(dead_end),
                focus: blamed(Some(dead_end)),
                ..step(Action::Backtrack, Some(choice))
            },
            Event::Place(choice, _) if method == SearchMethod::Backtrack => {
                step(Action::Place, Some(choice))
            }
            Event::Place(choice, trail) => {
                // The rest of its own file goes without saying, and so does a kind of which none is left to place.
                let is_news = |&it: &Choice| {
                    board.order.segment_of[it] != board.order.segment_of[choice]
                        && !board.has_run_out(it)
                };
                let gone = board.trail[trail..].iter().copied().filter(is_news).collect_vec();
                let what = if gone.is_empty() { "nothing".into() } else { board.list(&gone) };
                let (why, removed) = (format!("removes {what}{}", result()), board.squares(gone));
                Step {
                    why,
                    removed,
                    focus: blamed(self.dead_end()),
                    ..step(Action::Place, Some(choice))
                }
            }
            Event::Choose(variable) => {
                let left = |it: &Need| board.options(it).count();
                let is_tied =
                    board.variables().iter().filter(|&it| left(it) == left(&variable)).count() > 1;
                let fewest = if is_tied {
                    "and is the first of those with the fewest"
                } else {
                    "and no other has so few"
                };
                let (subject, why) = (
                    board.name(variable),
                    format!("it has {} left, {fewest}", counted(left(&variable), "square")),
                );
                Step { subject, why, focus: members(variable), ..step(Action::Choose, None) }
            }
            Event::Revise(variable, trail) => {
                let (removed, obstacles) = (
                    board.squares(board.trail[trail..].iter().copied()),
                    board.squares(board.options(&variable)),
                );
                let which = if removed.len() == 1 { "it" } else { "each" };
                let why = format!(
                    "{which} clashes with all that {} has left ({}){}",
                    board.name(variable),
                    listed(&obstacles),
                    result()
                );
                Step {
                    subject: board.list(&board.trail[trail..]),
                    why,
                    removed,
                    obstacles,
                    focus: members(variable),
                    ..step(Action::Remove, None)
                }
            }
        };
        let is_shown = method != SearchMethod::Backtrack && board.open.len() <= MOST_SHOWN;
        Some(Step { remaining: is_shown.then(|| board.squares(board.open.ones())), ..step })
    }
}

impl MinConflicts {
    /// The step for the turn that has just been taken.
    pub(super) fn account(&self, turn: Turn) -> Step {
        let board = &self.board;
        let step = |action, choice| board.step(action, choice, self.standing());
        let left = match self.in_conflict().len() {
            0 => "no piece is in conflict".into(),
            1 => "1 piece is in conflict".into(),
            number => format!("{number} pieces are in conflict"),
        };
        let step = match turn {
            Turn::Solution => step(Action::Solution, None),
            Turn::Start { is_first: true } => {
                Step { subject: "on random squares".into(), why: left, ..step(Action::Start, None) }
            }
            Turn::Start { .. } => Step {
                subject: "again".into(),
                why: format!("the last moves gained nothing; now {left}"),
                ..step(Action::Start, None)
            },
            Turn::Move { from, to, conflicts: [before, after] } => {
                let why = match from == to {
                    true => format!(
                        "it has {}, but would have more on any other square",
                        counted(before, "conflict")
                    ),
                    false => format!(
                        "it had {} and now has {}, the fewest that it can",
                        counted(before, "conflict"),
                        if after == 0 { "none".into() } else { after.to_string() }
                    ),
                };
                Step {
                    why: format!("{why}; {left}"),
                    origin: Some(board.piece(from).square),
                    ..step(Action::Move, Some(to))
                }
            }
        };
        let everywhere =
            self.conflicts_everywhere().map(|(choice, number)| (board.piece(choice), number));
        // Of several kinds, a square shows the one that stands on it, or else the one that has the fewest conflicts there.
        let conflicts = everywhere.filter(|(piece, _)| {
            step.placement.kind_at(piece.square).is_none_or(|kind| kind == piece.kind)
        });
        let conflicts = (board.open.len() <= MOST_SHOWN).then(|| {
            conflicts
                .map(|(piece, number)| (piece.square, number))
                .sorted()
                .dedup_by(|a, b| a.0 == b.0)
                .collect()
        });
        Step { conflicts, ..step }
    }
}
