//! Why there is no solution, where that is plain from the room that the board has.

use super::compile::division_cardinalities;

use super::{Compiled, PlacedPiece, cliques};
use crate::model::{Square, checker};

impl Compiled {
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
