//! Squares that are left uncovered, as one more kind of piece.
//!
//! A marker clashes with every piece that stands on its square or attacks it. So few squares are covered
//! just if there is room for many markers. That is a plain problem of two armies, which every engine takes.

use std::sync::Arc;

use itertools::{Itertools, chain};

use super::attack_rules::AttackRules;
use super::{Compiled, Graph, PlacedPiece, Problem, Relation, Symmetry};
use crate::model::Result;
use crate::runtime::Run;

impl Compiled {
    /// A case of this puzzle with a marker for each square. They are the last choices, and the last kind.
    /// `None` where attacks depend on a third piece, or the problem has rules that would see the markers.
    pub(crate) fn with_markers(
        &self,
        case: &Problem,
        sight: &AttackRules,
        run: &Run,
    ) -> Result<Option<Problem>> {
        if case.needs_propagator()
            || case.is_impossible()
            || case.has_scattered_choices()
            || sight.has_rays()
        {
            return Ok(None);
        }
        let (board, first, kind) = (self.puzzle.board(), case.choices(), self.puzzle.kinds().len());
        let all = first + sight.area;
        let _lease = run.memory().lease(Graph::bytes(all))?;
        let covered = |choice: usize| {
            let piece = case.pieces(choice)[0];
            chain!(sight.reach(piece).possible(), [sight.square(piece)])
                .map(|square| first + square)
        };
        let covering =
            (0..first).flat_map(|choice| covered(choice).map(move |marker| (marker, choice)));
        let covering = covering.into_group_map();
        let rivals = |choice: usize, row: &mut Vec<_>| match choice < first {
            true => row.extend(chain!(case.clashes(choice).ones(), covered(choice))),
            false => row.extend(covering.get(&choice).into_iter().flatten()),
        };
        let markers = board.all_squares().map(|square| vec![PlacedPiece { kind, square }]);
        let graph = Graph {
            pieces: case.graph.pieces.iter().cloned().chain(markers).collect(),
            clashes: Relation::new(all, rivals, run)?,
            folded_ends: None,
            places: None,
            pattern: None,
            fewest_pieces: 0,
            _lease,
        };
        let mut open = case.open.clone();
        open.grow(all);
        open.extend(board.squares().map(|square| first + board.index(square)));
        case.taken
            .iter()
            .flat_map(|&choice| covered(choice))
            .for_each(|marker| open.remove(marker));
        // The first choices are one kind on each square, and no map here swaps kinds.
        let extended = |map: &Symmetry| {
            Symmetry(
                map.0
                    .iter()
                    .copied()
                    .chain((0..sight.area).map(|square| first + map.of(square)))
                    .collect(),
            )
        };
        let symmetries = case.symmetries.iter().map(extended).collect();
        Ok(Some(Problem { graph: Arc::new(graph), open, symmetries, shift: None, ..case.clone() }))
    }
}
