//! Finds the piece that a user means.

use std::sync::Arc;

use standoff_core::{Piece, Standard};

use super::source::Text;
use super::suggest;
use crate::failure::Result;

/// The pieces that a puzzle can name.
#[derive(Default)]
pub struct Catalogue {}

impl Catalogue {
    /// The piece that `text` names.
    pub fn piece(&self, text: &Text) -> Result<Arc<dyn Piece>> {
        if let Some(piece) =
            Standard::named(text.trim()).filter(|piece| Standard::CHESS.contains(piece))
        {
            return Ok(Arc::new(piece));
        }
        let pieces = Standard::CHESS;
        let names: Vec<_> = pieces.iter().map(Piece::name).collect();
        Err(text
            .error(format!("unknown piece {}", text.quoted()))
            .help(suggest::advice(text, &names)))
    }
}
