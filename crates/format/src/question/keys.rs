//! A described puzzle as the keys of a file, in their usual spelling.

use standoff_core::Puzzle;

use crate::read::description::Description;
use crate::write::keys::{Keys, amount};

impl Description {
    /// The keys of a puzzle that was built from this, with its texts, its own pieces, and its amounts
    /// in terms of n.
    pub fn keys(&self, puzzle: &Puzzle) -> Keys {
        let mut keys = Keys::of(puzzle);
        keys.set(&["name"], self.name.clone());
        keys.set(&["description"], self.description.clone());
        for piece in &self.catalogue.definitions {
            keys.set(&["define", &piece.name, "moves"], Some(&*piece.moves));
            keys.set(
                &["define", &piece.name, "symbol"],
                piece.symbol.as_ref().map(|it| it.value.to_string()),
            );
            keys.set(&["define", &piece.name, "side"], piece.side.map(|side| side.to_string()));
        }
        for (entry, kind) in self.entries().iter().zip(puzzle.kinds()) {
            let typed = entry.amount.value;
            keys.set(&["pieces", kind.name()], typed.depends_on_n().then(|| amount(typed)));
        }
        keys
    }
}
