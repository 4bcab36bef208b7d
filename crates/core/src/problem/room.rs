//! What is plain from the room that the board has: a bound on covers, and why there is no solution.

use itertools::Itertools;

use super::compile::division_cardinalities;
use super::rook_graph::RookGraph;
use super::{Compiled, PlacedPiece, cliques};
use crate::model::{Amount, Puzzle, Result, Square, checker};
use crate::runtime::Run;

impl Compiled {
    /// A number of pieces below which the board cannot be covered, where lines show one.
    pub(crate) fn fewest_to_cover(&self, run: &Run) -> Result<u64> {
        let is_whole =
            self.puzzle.squares_to_cover().len() == self.puzzle.board().squares().count();
        let ([kind], true) = (self.puzzle.kinds(), is_whole && !self.puzzle.blocks()) else {
            return Ok(0);
        };
        let nonattacking =
            Puzzle::builder(self.puzzle.board().clone()).piece(kind.piece.clone(), Amount::Any);
        let bare = Self::new(&nonattacking.build()?, run)?.bare;
        Ok(RookGraph::of(&bare, &bare.open.ones().collect_vec())
            .map_or(0, |lines| lines.fewest_to_cover() as u64))
    }

    /// Why there is no solution, where that is plain.
    pub(crate) fn obstacle(&self) -> Option<String> {
        if let Some(unfolded) = &self.unfolded {
            return unfolded.obstacle();
        }
        let kinds = self.puzzle.kinds();
        let too_many = |name: &str, amount: u64, counts: &dyn Fn(usize) -> bool| {
            let members = self.bare.open.ones().filter(|&c| counts(self.bare.pieces(c)[0].kind));
            let room = cliques::cover(&self.bare, members).len() as u64;
            (amount > room).then(|| format!("{name}: {amount} wanted, but at most {room} fit"))
        };
        let bounded = kinds.iter().enumerate().filter(|(_, kind)| !kind.amount().is_unbounded());
        let mut one_kind = bounded.filter_map(|(number, kind)| {
            too_many(kind.name(), *kind.amount().numbers().start(), &|other| other == number)
        });
        // Another piece may yet mend an attack that is no clash.
        let is_clash = |squares: &[Square]| {
            let given = |&square: &Square| {
                let kind = kinds.iter().position(|kind| kind.given().contains(&square))?;
                Some(PlacedPiece { kind, square })
            };
            let choices = self.choices_of(squares.iter().filter_map(given));
            self.bare.clashes(choices[0]).contains(choices[1])
        };
        checker::among_givens(&self.puzzle, is_clash)
            .or_else(|| self.puzzle.contradiction())
            .or_else(|| one_kind.next())
            .or_else(|| self.group_without_room())
            .or_else(|| too_many("pieces", self.puzzle.stated_size()?, &|_| true))
    }

    /// The first rank, file or region that is too small for its number, in words.
    fn group_without_room(&self) -> Option<String> {
        let board = self.puzzle.board();
        let groups = self.puzzle.rules().divisions().flat_map(|(division, _)| {
            (0..division.groups(board)).map(move |group| (division, group))
        });
        let mut groups = groups.zip(division_cardinalities(&self.puzzle, &self.bare));
        groups.find_map(|((division, group), cardinality)| {
            let room = cliques::cover(&self.bare, cardinality.choices()).len();
            let (name, wanted) = (division.name_of(board, group), cardinality.least);
            (room < wanted as usize).then(|| {
                format!("{division} {name} must hold {wanted}, but has room for at most {room}")
            })
        })
    }
}
