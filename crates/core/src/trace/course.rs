//! The squares that the textbook search passes, and the numbers that it keeps an eye on.
//!
//! A file falls into stretches whose squares all clash, so that each holds at most one piece of a
//! kind. For queens a stretch is the whole file, which gives the classic one queen a file.

use crate::plan::Settled;
use crate::problem::{Choice, Man};

/// What is the same throughout one search.
pub(super) struct Course {
    /// In ascending order.
    pub(super) givens: Vec<Choice>,
    /// In ascending order of their choices.
    pub(super) stops: Vec<Stop>,
    pub(super) tallies: Vec<Tally>,
    /// For each choice, the tallies that count it.
    pub(super) counted_by: Vec<Vec<usize>>,
}

/// A piece on a square, to be tried.
pub(super) struct Stop {
    pub(super) choice: Choice,
    /// The stop at which the search goes on, once this piece is placed.
    pub(super) next_stretch: usize,
}

/// Some pieces, of which a solution has an exact number.
pub(super) struct Tally {
    pub(super) scope: Scope,
    pub(super) wanted: u64,
    /// For each stretch that can add to it, the end of the stops that do.
    ends: Vec<usize>,
}

/// What a tally counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// The pieces of some kinds, wherever they stand.
    Supply,
    /// The pieces in a rank, file or region, such as `rank 3`.
    Part(String),
}

impl Tally {
    /// The first stop from which fewer than `missing` pieces can be added. `missing` is above 0.
    pub(super) fn end_with_room_for(&self, missing: u64) -> usize {
        (self.ends.len() as u64).checked_sub(missing).map_or(0, |spare| self.ends[spare as usize])
    }
}

impl Course {
    pub(super) fn new(settled: &Settled) -> Self {
        let (puzzle, problem) = (&settled.compiled.puzzle, &settled.compiled.problem);
        let man = |choice| problem.men(choice)[0];
        let is_given = |&choice: &Choice| {
            puzzle.kinds()[man(choice).kind].given().binary_search(&man(choice).square).is_ok()
        };
        let mut course = Self {
            givens: (0..problem.choices()).filter(is_given).collect(),
            stops: Vec::new(),
            tallies: Vec::new(),
            counted_by: vec![Vec::new(); problem.choices()],
        };
        course.add_tallies(settled);
        for stretch in stretches(settled).iter().filter(|stretch| !stretch.iter().any(is_given)) {
            let start = course.stops.len();
            for &choice in stretch {
                course.stops.push(Stop { choice, next_stretch: start + stretch.len() });
                for &tally in &course.counted_by[choice] {
                    let ends = &mut course.tallies[tally].ends;
                    ends.pop_if(|end| *end > start);
                    ends.push(course.stops.len());
                }
            }
        }
        course
    }

    fn add_tallies(&mut self, settled: &Settled) {
        let (puzzle, problem) = (&settled.compiled.puzzle, &settled.compiled.problem);
        let (board, kinds) = (puzzle.board(), puzzle.kinds());
        let mut add = |scopes: Vec<Scope>, wanted, part_of: &dyn Fn(Man) -> Option<usize>| {
            for (choice, tallies) in self.counted_by.iter_mut().enumerate() {
                tallies.extend(part_of(problem.men(choice)[0]).map(|at| self.tallies.len() + at));
            }
            let tally = |scope| Tally { scope, wanted, ends: Vec::new() };
            self.tallies.extend(scopes.into_iter().map(tally));
        };

        // `max` and `min` are settled beforehand, and here they are plain numbers.
        let is_open = |kind: usize| kinds[kind].amount().exact().is_none();
        let open_kinds = (0..kinds.len()).filter(|&kind| is_open(kind)).count() as u64;
        let fixed = kinds.iter().filter_map(|kind| kind.amount().exact());
        let fixed = fixed.fold(0, u64::saturating_add);
        let open = settled.placed.filter(|_| open_kinds > 0).map(|all| all.saturating_sub(fixed));
        if let Some(open) = open {
            add(vec![Scope::Supply], open, &|man| is_open(man.kind).then_some(0));
        }
        let share = open.filter(|_| puzzle.rules().equal()).map(|open| open / open_kinds);
        for (number, kind) in kinds.iter().enumerate() {
            if let Some(amount) = kind.amount().exact().or(share) {
                add(vec![Scope::Supply], amount, &|man| (man.kind == number).then_some(0));
            }
        }
        for (division, each) in puzzle.rules().divisions() {
            let scope = |part| Scope::Part(format!("{division} {}", division.name_of(board, part)));
            let scopes = (0..division.parts(board)).map(scope).collect();
            add(scopes, each.into(), &|man| division.part_of(board, man.square));
        }
    }
}

fn stretches(settled: &Settled) -> Vec<Vec<Choice>> {
    let (board, problem) = (settled.compiled.puzzle.board(), &settled.compiled.problem);
    let line = |choice| problem.men(choice).first().map(|man| (man.kind, man.square.file()));
    let mut stretches: Vec<Vec<Choice>> = Vec::new();
    for choice in (0..problem.choices()).filter(|&c| board.is_usable(problem.men(c)[0].square)) {
        let excludes = |&other: &Choice| {
            line(other) == line(choice) && problem.clashes(choice).contains(other)
        };
        match stretches.last_mut() {
            Some(stretch) if stretch.iter().all(excludes) => stretch.push(choice),
            _ => stretches.push(vec![choice]),
        }
    }
    stretches
}
