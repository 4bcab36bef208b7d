//! A puzzle with its problem, and the way between pieces and choices.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::maps::Map;
use super::{Choice, Merit, PlacedPiece, Problem, Selection, Symmetry};
use crate::model::{Placement, Puzzle, Result, Square};
use crate::runtime::{Lease, Run};

/// A puzzle with its problem, in which the open amounts are still free.
pub(crate) struct Compiled {
    pub(crate) puzzle: Puzzle,
    pub(crate) problem: Problem,
    /// A group of rotations and reflections that map the puzzle onto itself, but for the identity. It is all
    /// of them, except in a box.
    pub(crate) maps: Vec<Map>,
    /// What its objective measures, if it has one.
    pub(crate) merit: Option<Arc<Merit>>,
    /// The problem before any given, amount or rule.
    pub(super) bare: Problem,
    /// For each kind and square, the choice that places it.
    choices: Arc<[Choice]>,
    /// Under the rule `symmetric`, the puzzle without it, whose choices are single pieces.
    pub(super) unfolded: Option<Arc<Self>>,
    assumed: Option<Assumed>,
    pub(super) scratch: Lease,
}

/// Choices that are forced and forbidden, in order, and the puzzle without that.
struct Assumed {
    forced: Vec<Choice>,
    forbidden: Vec<Choice>,
    whole: Arc<Compiled>,
}

impl Compiled {
    /// Gives a problem the symmetries of these maps.
    pub(super) fn of(puzzle: &Puzzle, problem: Problem, maps: Vec<Map>, run: &Run) -> Result<Self> {
        let mut choices = vec![0; puzzle.choices() as usize];
        for choice in 0..problem.choices() {
            problem.pieces(choice).iter().for_each(|&piece| choices[place(puzzle, piece)] = choice);
        }
        let bare = Problem { cardinalities: Vec::new(), clauses: Vec::new(), ..problem.clone() };
        let mut compiled = Self {
            puzzle: puzzle.clone(),
            problem,
            maps,
            merit: None,
            bare,
            choices: choices.into(),
            unfolded: None,
            assumed: None,
            scratch: run.memory().lease(0)?,
        };
        compiled.problem.symmetries =
            compiled.maps.iter().map(|map| compiled.symmetry(map)).collect();
        Ok(compiled)
    }

    fn choice_of(&self, piece: PlacedPiece) -> Choice {
        self.choices[place(&self.puzzle, piece)]
    }

    /// The choices that place these pieces, in order.
    pub(crate) fn choices_of(&self, pieces: impl IntoIterator<Item = PlacedPiece>) -> Selection {
        pieces.into_iter().map(|piece| self.choice_of(piece)).sorted_unstable().dedup().collect()
    }

    pub(crate) fn givens(&self) -> Selection {
        let kinds = self.puzzle.kinds().iter().enumerate();
        self.choices_of(kinds.flat_map(|(kind, own)| {
            own.given().iter().map(move |&square| PlacedPiece { kind, square })
        }))
    }

    pub(crate) fn placement(&self, selection: &[Choice]) -> Placement {
        let mut squares = vec![Vec::new(); self.puzzle.kinds().len()];
        for piece in selection.iter().flat_map(|&choice| self.problem.pieces(choice)) {
            squares[piece.kind].push(piece.square);
        }
        Placement::from_kinds(&self.puzzle, squares)
    }

    fn image_of(&self, map: &Map, choice: Choice) -> Choice {
        self.choice_of(map.image(self.puzzle.board(), self.problem.pieces(choice)[0]))
    }

    pub(super) fn image(&self, map: &Map, choices: &[Choice]) -> Selection {
        choices.iter().map(|&choice| self.image_of(map, choice)).sorted_unstable().collect()
    }

    pub(crate) fn symmetry(&self, map: &Map) -> Symmetry {
        Symmetry((0..self.problem.choices()).map(|choice| self.image_of(map, choice)).collect())
    }

    /// The map of the rule `symmetric`, if there is one.
    pub(crate) fn rule_of_symmetry(&self) -> Option<Symmetry> {
        let transform = self.puzzle.rules().symmetric().transform()?;
        Some(self.symmetry(&Map::of_board(transform, &self.puzzle)))
    }

    /// The puzzle with a choice for each single piece, and so without the rule `symmetric`.
    pub(crate) fn unfolded(self: &Arc<Self>) -> &Arc<Self> {
        self.unfolded.as_ref().unwrap_or(self)
    }

    /// The puzzle with some pieces placed and some squares empty, and the maps that keep both.
    pub(crate) fn assuming(
        self: &Arc<Self>,
        placed: &[PlacedPiece],
        empty: &[Square],
        run: &Run,
    ) -> Result<Self> {
        let absent = iproduct!(0..self.puzzle.kinds().len(), empty.iter().copied());
        let forbidden = self.choices_of(absent.map(|(kind, square)| PlacedPiece { kind, square }));
        let assumed = Assumed {
            forced: self.choices_of(placed.iter().copied()),
            forbidden,
            whole: Arc::clone(self),
        };
        let problem = assumed.restrict(&self.problem);
        let unfolded = self.unfolded.as_ref().map(|unfolded| unfolded.assuming(placed, empty, run));
        Ok(Self {
            puzzle: self.puzzle.clone(),
            maps: self.maps.iter().filter(|map| assumed.is_kept_by(map)).cloned().collect(),
            scratch: run.memory().lease(problem.bytes().saturating_mul(2))?,
            problem,
            merit: self.merit.clone(),
            bare: self.bare.clone(),
            choices: Arc::clone(&self.choices),
            unfolded: unfolded.transpose()?.map(Arc::new),
            assumed: Some(assumed),
        })
    }

    /// A case of the whole puzzle, under the assumptions.
    pub(crate) fn restrict(&self, case: &Problem) -> Problem {
        self.assumed.as_ref().map_or_else(|| case.clone(), |assumed| assumed.restrict(case))
    }

    pub(super) fn keeps_assumptions(&self, map: &Map) -> bool {
        self.assumed.as_ref().is_none_or(|assumed| assumed.is_kept_by(map))
    }

    pub(crate) fn unassumed(&self) -> Option<&Self> {
        self.assumed.as_ref().map(|assumed| &*assumed.whole)
    }

    /// Whether neither the board nor an assumption rules a choice out.
    pub(crate) fn is_allowed(&self, choice: Choice) -> bool {
        let is_free = |assumed: &Assumed| assumed.forbidden.binary_search(&choice).is_err();
        self.bare.open.contains(choice) && self.assumed.as_ref().is_none_or(is_free)
    }
}

impl Assumed {
    fn restrict(&self, problem: &Problem) -> Problem {
        problem.restrict(self.forced.iter().copied(), self.forbidden.iter().copied())
    }

    fn is_kept_by(&self, map: &Map) -> bool {
        [&self.forced, &self.forbidden].iter().all(|&set| self.whole.image(map, set) == *set)
    }
}

fn place(puzzle: &Puzzle, piece: PlacedPiece) -> usize {
    piece.kind * puzzle.board().area() as usize + puzzle.board().index(piece.square)
}
