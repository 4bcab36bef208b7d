//! Decides who keeps a symbol that several kinds want. The library goes by their order, but the
//! `R` that a user draws means the piece given that symbol, or else the rook.

use std::collections::HashSet;
use std::sync::Arc;

use standoff_core::{Fairy, Piece, Side, Standard};

use super::description::{Description, Entry};
use crate::failure::Result;
use crate::sides;

/// An entry of `[pieces]` with the piece that it names.
pub(super) type Resolved = (Entry, Arc<dyn Piece>);

impl Description {
    /// Gives another letter to each piece whose own is wanted by one with a better claim.
    pub(super) fn settle_symbols(&self, mut pieces: Vec<Resolved>) -> Result<Vec<Resolved>> {
        let mut wanted: HashSet<char> = pieces.iter().map(|(_, piece)| piece.symbol()).collect();
        let mut by_claim: Vec<_> = pieces.iter_mut().map(|(_, piece)| piece).collect();
        by_claim.sort_by_cached_key(|piece| {
            let built_in = Standard::named(sides::bare_name(&***piece));
            // In a FEN, `P` is a white pawn whatever else is on the board.
            let is_chess = sides::chess_piece(&***piece).is_some() && built_in.is_some();
            (self.catalogue.stated_symbol(piece.name()).is_none(), !is_chess, built_in.is_none())
        });
        let mut holders: Vec<Arc<dyn Piece>> = Vec::new();
        for piece in by_claim {
            let is_rival = |holder: &&Arc<dyn Piece>| {
                holder.symbol() == piece.symbol() && holder.name() != piece.name()
            };
            let Some(rival) = holders.iter().find(is_rival) else {
                holders.push(piece.clone());
                continue;
            };
            if let Some(symbol) = self.catalogue.stated_symbol(piece.name()) {
                let message =
                    format!("`{}` is already the symbol of {}", symbol.value, rival.name());
                return Err(symbol.place.error(message));
            }
            let name = sides::bare_name(&**piece).to_ascii_uppercase();
            let letters =
                name.chars().chain('A'..='Z').filter(|&c| c.is_ascii_uppercase() && c != 'X');
            let is_black = piece.side() == Some(Side::Black);
            let mut cased = letters.map(|c| if is_black { c.to_ascii_lowercase() } else { c });
            let spare = cased.find(|&letter| wanted.insert(letter));
            // With the alphabet used up, the library finds a letter elsewhere.
            if let (Some(spare), Some(moves)) = (spare, Side::White.of(piece.clone()).moves()) {
                let same = Fairy::new(piece.name(), moves);
                let same = piece.side().into_iter().fold(same, Fairy::with_side);
                *piece = Arc::new(same.with_symbol(spare));
            }
        }
        Ok(pieces)
    }
}
