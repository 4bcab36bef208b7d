//! A described puzzle as the keys of a file, in their usual spelling.

use standoff_core::Puzzle;

use crate::read::description::Description;
use crate::write::keys::{Keys, amount};

impl Description {
    /// Drops the name and the description, unless the puzzle is still the `original` that they were
    /// written for. One that leaves its board open holds on any.
    pub fn drop_stale_title(&mut self, mut original: Self) {
        if self.name.is_none() && self.description.is_none() {
            return;
        }
        if !original.sizes().is_ok_and(|sizes| !sizes.value.is_range()) {
            original.size.clone_from(&self.size);
        }
        let keys = |it: &Self| {
            let size = it.sizes_or_endless().ok()?.value;
            Some((Keys::of(&it.puzzle_on(size.first().at_least_one_square()).ok()?), size.last()))
        };
        if keys(self).is_none_or(|ours| Some(ours) != keys(&original)) {
            (self.name, self.description) = (None, None);
        }
    }

    /// The keys of a puzzle that was built from this, with its texts, its own pieces, and its amounts
    /// in terms of n.
    pub fn keys(&self, puzzle: &Puzzle) -> Keys {
        let mut keys = Keys::of(puzzle);
        keys.set(&["name"], self.name.clone());
        keys.set(&["description"], self.description.clone());
        for piece in &self.catalogue.definitions {
            let mut set =
                |key, value: Option<String>| keys.set(&["define", &piece.name, key], value);
            set("moves", Some(piece.moves.to_string()));
            set("symbol", piece.symbol.as_ref().map(|it| it.value.to_string()));
            set("side", piece.side.map(|side| side.to_string()));
        }
        for (entry, kind) in self.entries().iter().zip(puzzle.kinds()) {
            let typed = entry.amount.value;
            keys.set(&["pieces", kind.name()], typed.depends_on_n().then(|| amount(typed)));
        }
        keys
    }
}
