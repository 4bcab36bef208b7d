//! The squares that the textbook search tries, in order, and the numbers of pieces that it must reach.
//!
//! A file falls into segments whose squares all clash, so that each holds at most one piece of a
//! kind. For queens a segment is the whole file, which gives the classic one queen a file.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::model::{Division, GroupOrigin};
use crate::problem::{Choice, Compiled};

/// What is the same throughout one search.
pub(super) struct Order {
    /// In ascending order.
    pub(super) givens: Vec<Choice>,
    /// In ascending order of their choices.
    pub(super) candidates: Vec<Candidate>,
    /// The choices of each segment that has no given, and the segment of each of those choices.
    pub(super) segments: Vec<Vec<Choice>>,
    pub(super) segment_of: Vec<usize>,
    pub(super) requirements: Vec<Requirement>,
    /// For each choice, the requirements that count it.
    pub(super) counted_by: Vec<Vec<usize>>,
}

/// A piece on a square, to be tried.
pub(super) struct Candidate {
    pub(super) choice: Choice,
    /// The candidate at which the search goes on, once this piece is placed.
    pub(super) next_segment: usize,
}

/// Some pieces, of which a solution has a number within a range.
pub(super) struct Requirement {
    pub(super) scope: Scope,
    pub(super) wanted: RangeInclusive<u64>,
    /// The choices of the candidates that it counts, in order.
    pub(super) members: Vec<Choice>,
    /// For each segment that can add to it, the end of the candidates that do.
    ends: Vec<usize>,
}

/// What a requirement counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// The pieces of some kinds, wherever they stand.
    Kinds,
    /// The pieces in a group, such as `rank 3`. A rank, a file or a region also has its division.
    Group(String, Option<Division>),
}

impl Requirement {
    /// The first candidate from which fewer than `missing` pieces can be added. `missing` is above 0.
    pub(super) fn end_with_room_for(&self, missing: u64) -> usize {
        (self.ends.len() as u64).checked_sub(missing).map_or(0, |spare| self.ends[spare as usize])
    }
}

impl Order {
    /// `optimum` is what `max` or `min` comes to.
    pub(super) fn new(compiled: &Compiled, optimum: Option<u64>) -> Self {
        let problem = &compiled.problem;
        let givens: Vec<Choice> = problem.taken.iter().copied().sorted().collect();
        let is_given = |choice: &Choice| givens.binary_search(choice).is_ok();
        let mut order = Self {
            givens: givens.clone(),
            candidates: Vec::new(),
            segments: segments(compiled)
                .into_iter()
                .filter(|segment| !segment.iter().any(is_given))
                .collect(),
            segment_of: vec![usize::MAX; problem.choices()],
            requirements: Vec::new(),
            counted_by: vec![Vec::new(); problem.choices()],
        };
        order.add_requirements(compiled, optimum);
        for (number, segment) in order.segments.iter().enumerate() {
            let start = order.candidates.len();
            for &choice in segment {
                order.candidates.push(Candidate { choice, next_segment: start + segment.len() });
                order.segment_of[choice] = number;
                for &requirement in &order.counted_by[choice] {
                    order.requirements[requirement].members.push(choice);
                    let ends = &mut order.requirements[requirement].ends;
                    ends.pop_if(|end| *end > start);
                    ends.push(order.candidates.len());
                }
            }
        }
        order
    }

    /// Whether a requirement needs a piece in each of its segments, as n queens need one in each file.
    pub(super) fn fills_every_segment(&self, requirement: usize) -> bool {
        let givens = self
            .givens
            .iter()
            .filter(|&&given| self.counted_by[given].contains(&requirement))
            .count();
        let requirement = &self.requirements[requirement];
        requirement.scope == Scope::Kinds
            && *requirement.wanted.start() == (givens + requirement.ends.len()) as u64
    }

    fn add_requirements(&mut self, compiled: &Compiled, optimum: Option<u64>) {
        let (puzzle, problem) = (&compiled.puzzle, &compiled.problem);
        let kinds = puzzle.kinds();
        let mut add = |wanted: RangeInclusive<u64>, counts: &dyn Fn(usize) -> bool| {
            for (choice, requirements) in self.counted_by.iter_mut().enumerate() {
                requirements.extend(
                    counts(problem.pieces(choice)[0].kind).then_some(self.requirements.len()),
                );
            }
            self.requirements.push(Requirement {
                scope: Scope::Kinds,
                wanted,
                members: Vec::new(),
                ends: Vec::new(),
            });
        };

        // `max` and `min` are settled beforehand, and here they are plain numbers.
        let is_open = |kind: usize| puzzle.is_open(kind);
        let open_kinds = (0..kinds.len()).filter(|&kind| is_open(kind)).count() as u64;
        let fixed = kinds.iter().filter_map(|kind| kind.amount().exact());
        let fixed = fixed.fold(0, u64::saturating_add);
        let open = optimum.filter(|_| open_kinds > 0).map(|all| all.saturating_sub(fixed));
        if let Some(open) = open {
            add(open..=open, &is_open);
        }
        let share = open.filter(|_| puzzle.rules().equal()).map(|open| open / open_kinds);
        for (number, kind) in kinds.iter().enumerate() {
            let own = (!kind.amount().is_unbounded()).then(|| kind.amount().numbers());
            let share = share.filter(|_| is_open(number)).map(|share| share..=share);
            for amount in share.into_iter().chain(own) {
                add(amount, &|kind| kind == number);
            }
        }
        for (group, cardinality) in compiled.groups() {
            cardinality
                .choices()
                .for_each(|choice| self.counted_by[choice].push(self.requirements.len()));
            let scope = match group.origin {
                GroupOrigin::Part(division, number) => {
                    Scope::Group(division.phrase(puzzle.board(), number), Some(division))
                }
                _ => Scope::Group(group.to_string(), None),
            };
            let wanted = group.numbers();
            self.requirements.push(Requirement {
                scope,
                wanted,
                members: Vec::new(),
                ends: Vec::new(),
            });
        }
    }
}

fn segments(compiled: &Compiled) -> Vec<Vec<Choice>> {
    let problem = &compiled.problem;
    let line =
        |choice| problem.pieces(choice).first().map(|piece| (piece.kind, piece.square.file()));
    let mut segments: Vec<Vec<Choice>> = Vec::new();
    for choice in (0..problem.choices()).filter(|&c| compiled.is_allowed(c)) {
        let excludes = |&other: &Choice| {
            line(other) == line(choice) && problem.clashes(choice).contains(other)
        };
        match segments.last_mut() {
            Some(segment) if segment.iter().all(excludes) => segment.push(choice),
            _ => segments.push(vec![choice]),
        }
    }
    segments
}
