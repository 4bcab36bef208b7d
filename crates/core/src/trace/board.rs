//! What a search keeps as it goes: the pieces that stand, and the squares that are left.

use std::ops::Range;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;
use standoff_simd::bits::insert;

use super::order::{Order, Scope};
use crate::plan::Settled;
use crate::problem::{Choice, Compiled, PlacedPiece, Propagator, Symmetry};

/// Something that still needs a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Need {
    /// A segment, as a file is for queens, that must get a piece.
    Segment(usize),
    /// A requirement that has too few pieces.
    Requirement(usize),
    /// A square that is not covered, by the number of its clause.
    Cover(usize),
    /// Under the rule `symmetric`, the image of a piece.
    Image(Choice),
}

pub(super) struct Board {
    /// With a choice for each single piece.
    pub(super) compiled: Arc<Compiled>,
    pub(super) order: Order,
    /// The givens, and then the pieces placed.
    pub(super) standing: Vec<Choice>,
    /// The candidates that are neither ruled out by a piece nor tried already.
    pub(super) open: FixedBitSet,
    /// The choices that were taken out of `open`, in that order, so that they can be put back.
    pub(super) trail: Vec<Choice>,
    /// For each of the order's requirements, the standing pieces that it counts.
    held: Vec<u64>,
    /// The map of the rule `symmetric`.
    symmetry: Option<Symmetry>,
    /// For the rules on attacks that a later piece can mend or break.
    propagator: Option<Box<Propagator>>,
    /// Whether the puzzle is known to have no solution before any search.
    pub(super) is_impossible: bool,
}

impl Board {
    /// The board with its givens.
    pub(super) fn new(settled: &Settled) -> Self {
        let compiled = Arc::clone(settled.compiled.unfolded());
        // Amounts that the rules for ranks or regions settle are as good as an optimum.
        let placed = settled.placed.filter(|_| !compiled.puzzle.has_kind_beside_optimum());
        let order = Order::new(&compiled, settled.optimum.or(placed));
        let mut problem = compiled.problem.clone();
        problem.threshold = settled.cases.first().and_then(|case| case.threshold.clone());
        let (cardinalities, words) =
            (problem.cardinalities.iter().collect_vec(), problem.choices().div_ceil(64));
        let mut open = FixedBitSet::with_capacity(problem.choices());
        open.extend(order.candidates.iter().map(|candidate| candidate.choice));
        let mut board = Self {
            propagator: Propagator::new(&problem, &cardinalities, words, |choice| choice)
                .map(Box::new),
            symmetry: compiled.rule_of_symmetry(),
            is_impossible: settled.cases.is_empty() || problem.is_impossible(),
            held: vec![0; order.requirements.len()],
            standing: Vec::new(),
            trail: Vec::new(),
            compiled,
            order,
            open,
        };
        (0..board.held.len()).for_each(|requirement| board.close_if_full(requirement));
        board.order.givens.clone().into_iter().for_each(|given| board.put(given));
        board
    }

    pub(super) fn piece(&self, choice: Choice) -> PlacedPiece {
        self.compiled.problem.pieces(choice)[0]
    }

    /// Places a piece, and removes the choices that clash with it or are in a group that it fills.
    pub(super) fn put(&mut self, choice: Choice) {
        self.standing.push(choice);
        for rival in self.compiled.problem.clashes(choice).ones() {
            remove(&mut self.open, &mut self.trail, rival);
        }
        for at in 0..self.order.counted_by[choice].len() {
            let requirement = self.order.counted_by[choice][at];
            self.held[requirement] += 1;
            self.close_if_full(requirement);
        }
    }

    fn close_if_full(&mut self, requirement: usize) {
        if self.is_full(requirement) {
            let members = &self.order.requirements[requirement].members;
            members.iter().for_each(|&member| remove(&mut self.open, &mut self.trail, member));
        }
    }

    pub(super) fn remove(&mut self, choice: Choice) {
        remove(&mut self.open, &mut self.trail, choice);
    }

    /// Takes the latest piece back, and puts back all that was removed since the trail had this length.
    pub(super) fn take_back(&mut self, trail: usize) -> Option<Choice> {
        let choice = self.standing.pop()?;
        self.order.counted_by[choice].iter().for_each(|&requirement| self.held[requirement] -= 1);
        self.open.extend(self.trail.drain(trail..));
        Some(choice)
    }

    pub(super) fn is_full(&self, requirement: usize) -> bool {
        self.held[requirement] >= *self.order.requirements[requirement].wanted.end()
    }

    /// How many more pieces a requirement must get.
    pub(super) fn missing(&self, requirement: usize) -> u64 {
        self.order.requirements[requirement].wanted.start().saturating_sub(self.held[requirement])
    }

    /// All that the rules still ask for.
    pub(super) fn needs(&self) -> impl Iterator<Item = Need> {
        let short = (0..self.held.len()).filter(|&requirement| self.missing(requirement) > 0);
        let is_covered = |clause: &[Choice]| {
            self.standing.iter().any(|choice| clause.binary_search(choice).is_ok())
        };
        let uncovered =
            self.compiled.problem.clauses.iter().positions(move |clause| !is_covered(clause));
        let images =
            self.symmetry.iter().flat_map(|map| self.standing.iter().flat_map(|&it| map.orbit(it)));
        let unmatched = images.filter(|image| !self.standing.contains(image));
        short
            .map(Need::Requirement)
            .chain(uncovered.map(Need::Cover))
            .chain(unmatched.map(Need::Image))
    }

    /// The choices that could meet a need, whether or not they are open.
    pub(super) fn members<'a>(&'a self, need: &'a Need) -> &'a [Choice] {
        match need {
            &Need::Segment(segment) => &self.order.segments[segment],
            &Need::Requirement(requirement) => &self.order.requirements[requirement].members,
            &Need::Cover(clause) => &self.compiled.problem.clauses[clause],
            Need::Image(image) => std::slice::from_ref(image),
        }
    }

    /// The open choices that could meet a need, in order.
    pub(super) fn options<'a>(&'a self, need: &'a Need) -> impl Iterator<Item = Choice> + Clone {
        self.members(need).iter().copied().filter(|&choice| self.open.contains(choice))
    }

    /// The segments in which a need could be met. Each holds one piece at most.
    fn places<'a>(&'a self, need: &'a Need) -> impl Iterator<Item = usize> {
        self.options(need).map(|choice| self.order.segment_of[choice]).dedup()
    }

    /// A need for which too few squares are left.
    pub(super) fn unmet_need(&self) -> Option<Need> {
        self.needs().find(|need| {
            let pieces = if let &Need::Requirement(requirement) = need {
                self.missing(requirement)
            } else {
                1
            };
            self.places(need).nth(pieces as usize - 1).is_none()
        })
    }

    /// The groups of squares that must each get a piece. A course calls them the variables. An amount of pieces
    /// counts only if it needs all the segments that it has left, as queens need all the files.
    pub(super) fn variables(&self) -> Vec<Need> {
        let of_need = |need: Need| match need {
            Need::Requirement(requirement)
                if self.order.requirements[requirement].scope == Scope::Kinds =>
            {
                let segments = self.places(&need).map(Need::Segment).collect_vec();
                if segments.len() as u64 == self.missing(requirement) {
                    segments
                } else {
                    Vec::new()
                }
            }
            _ => vec![need],
        };
        self.needs().flat_map(of_need).collect()
    }

    /// The candidates from `start` on that plain backtracking tries for the next piece. It counts the files that are ahead, but does not look at what is attacked on them.
    pub(super) fn candidates_from(&mut self, start: usize) -> Range<usize> {
        let first = self.order.candidates.get(start).map_or(Choice::MAX, |it| it.choice);
        if !self.can_keep_rules(|_, choice| choice >= first) {
            return start..start;
        }
        let (board, all) = (&*self, &self.order.candidates);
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

    /// The segment that holds all of these candidates, if there is one.
    pub(super) fn segment_with(&self, candidates: &Range<usize>) -> Option<Need> {
        let segment = |at: usize| self.order.segment_of[self.order.candidates[at].choice];
        let (first, last) = (candidates.clone().next()?, candidates.end - 1);
        (segment(first) == segment(last)).then(|| Need::Segment(segment(first)))
    }

    /// What to blame for a need that the removals from `trail` on have left unmet. It is plainer to name the file that
    /// has run out than to say that the queens lack room.
    pub(super) fn culprit(&self, need: Need, trail: usize) -> Need {
        let emptied = self.trail[trail..].iter().map(|&choice| self.order.segment_of[choice]);
        let own = self.standing.last().map(|&choice| self.order.segment_of[choice]);
        let is_to_blame = |&segment: &usize| {
            let (file, first) = (Need::Segment(segment), self.order.segments[segment][0]);
            matches!(need, Need::Requirement(it) if self.order.fills_every_segment(it) && self.order.counted_by[first].contains(&it))
                && (Some(segment) != own && self.options(&file).next().is_none())
        };
        emptied.filter(is_to_blame).min().map_or(need, Need::Segment)
    }

    /// Whether two different choices cannot both be added.
    pub(super) fn excludes(&self, one: Choice, other: Choice) -> bool {
        let has_room_for_one =
            |&it: &usize| *self.order.requirements[it].wanted.end() == self.held[it] + 1;
        let mut filled = self.order.counted_by[one].iter().copied().filter(has_room_for_one);
        self.compiled.problem.clashes(one).contains(other)
            || filled.any(|it| self.order.counted_by[other].contains(&it))
    }

    /// Whether the rules on attacks can still be kept, if only choices that pass `is_ahead` are added.
    pub(super) fn can_keep_rules(
        &mut self,
        is_ahead: impl Fn(&FixedBitSet, Choice) -> bool,
    ) -> bool {
        let Some(propagator) = &mut self.propagator else { return true };
        let problem = &self.compiled.problem;
        let placed = &self.standing[self.order.givens.len()..];
        if !placed.iter().all(|&choice| problem.open.contains(choice)) {
            return false;
        }
        let held = problem.cardinalities.iter().map(|cardinality| {
            placed.iter().map(|&choice| u64::from(cardinality.weight(choice))).sum()
        });
        let is_open = |&choice: &Choice| {
            (problem.open.contains(choice) && is_ahead(&self.open, choice))
                && placed.iter().all(|&other| !problem.clashes(other).contains(choice))
        };
        let mut open = vec![0; problem.choices().div_ceil(64)];
        let candidates = self.order.candidates.iter().map(|candidate| candidate.choice);
        candidates.filter(is_open).for_each(|choice| insert(&mut open, choice));
        propagator.propagate(placed.iter().copied(), &held.collect_vec(), &mut open).is_ok()
    }

    /// Whether the standing pieces are a solution as they are.
    pub(super) fn is_solved(&mut self) -> bool {
        let puzzle = &self.compiled.puzzle;
        let open = (0..puzzle.kinds().len()).filter(|&kind| puzzle.is_open(kind));
        let amount = |kind| self.standing.iter().filter(|&&it| self.piece(it).kind == kind).count();
        let is_balanced = !puzzle.rules().equal() || open.map(amount).all_equal();
        is_balanced && self.needs().next().is_none() && self.can_keep_rules(|_, _| false)
    }
}

fn remove(open: &mut FixedBitSet, trail: &mut Vec<Choice>, choice: Choice) {
    if open.contains(choice) {
        open.remove(choice);
        trail.push(choice);
    }
}
