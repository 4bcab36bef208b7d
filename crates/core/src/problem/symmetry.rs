//! Maps of the choices that take solutions to solutions.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Choice, Selection};

/// A map of the board, as the image of each choice.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Symmetry(pub(super) Arc<[Choice]>);

impl Symmetry {
    pub(crate) fn of(&self, choice: Choice) -> Choice {
        self.0[choice]
    }

    pub(crate) fn image(&self, selection: &[Choice]) -> Selection {
        selection.iter().map(|&choice| self.of(choice)).sorted_unstable().collect()
    }

    pub(super) fn moves_nothing(&self) -> bool {
        self.0.iter().copied().eq(0..self.0.len())
    }

    /// This map and then another.
    pub(super) fn then(&self, next: &Self) -> Self {
        Self(self.0.iter().map(|&choice| next.of(choice)).collect())
    }

    pub(super) fn keeps(&self, set: &FixedBitSet) -> bool {
        set.ones().all(|choice| set.contains(self.of(choice)))
    }

    pub(crate) fn orbit(&self, start: Choice) -> Vec<Choice> {
        let next = |&choice: &Choice| Some(self.of(choice)).filter(|&next| next != start);
        std::iter::successors(Some(start), next).collect()
    }
}
