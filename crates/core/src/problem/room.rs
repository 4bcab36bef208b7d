//! Why there is no solution, where that is plain from the room that the board has.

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

    /// The first group that is too small for its number, in words.
    fn group_without_room(&self) -> Option<String> {
        self.groups().find_map(|(group, cardinality)| {
            let wanted = Some(cardinality.least as usize).filter(|&wanted| wanted > 0)?;
            let room = cliques::cover(&self.bare, cardinality.choices()).len();
            let least = if cardinality.is_exact() { "" } else { "at least " };
            (room < wanted).then(|| {
                format!("{group} must hold {least}{wanted}, but has room for at most {room}")
            })
        })
    }
}
