//! A described puzzle as the keys of a file, in their usual spelling.

use standoff_core::Puzzle;

use crate::read::description::Description;
use crate::read::rules::shapes::per_line;
use crate::read::sets;
use crate::read::values::of_amount;
use crate::write::keys::Keys;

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
            keys.set(&["pieces", kind.name()], typed.depends_on_n().then(|| of_amount(typed)));
        }
        self.restate_what_adapts(puzzle, &mut keys);
        keys
    }

    /// Puts back the sets, and the amounts of groups in terms of n, so that the keys hold on other boards.
    fn restate_what_adapts(&self, puzzle: &Puzzle, keys: &mut Keys) {
        let rules = &self.rules;
        keys.set(&["board", "holes"], sets::spelled(&self.holes));
        keys.set(&["board", "walls"], sets::spelled(&self.walls));
        keys.set(
            &["rules", "targets"],
            rules.targets.as_ref().filter(|_| rules.covers()).and_then(sets::spelled),
        );
        for (number, kind) in puzzle.kinds().iter().enumerate() {
            let own = self
                .only
                .iter()
                .filter(|only| self.catalogue.kind(&only.who, puzzle).is_ok_and(|it| it == number));
            keys.set(
                &["only", kind.name()],
                sets::spelled(&own.flat_map(|only| only.value.clone()).collect()),
            );
        }
        for (key, amounts) in [
            ("per_rank", rules.per_rank.as_ref().map_or(&[][..], |lines| &lines.amounts)),
            ("per_file", rules.per_file.as_ref().map_or(&[], |lines| &lines.amounts)),
            ("per_region", rules.per_region.as_slice()),
            ("per_diagonal", rules.per_diagonal.as_slice()),
            ("per_line", rules.per_line.as_slice()),
        ] {
            keys.set(
                &["rules", key],
                per_line(amounts).filter(|_| amounts.iter().any(|it| it.depends_on_n())),
            );
        }
        for (number, entry) in (1..).zip(&self.groups) {
            let number = u32::to_string(&number);
            keys.set(&["group", &number, "squares"], sets::spelled(&entry.squares));
            keys.set(&["group", &number, "amount"], Some(of_amount(entry.amount.value)));
            keys.0.retain(|(path, _)| entry.name.is_some() || *path != ["group", &number, "name"]);
        }
    }
}
