//! Nodes of the search, side by side in the lanes of vectors.
//!
//! The loops over words are plain, because a closure would not be compiled for the vector's CPU.

use standoff_simd::Vector;

use super::WORDS;
use super::numbering::Compatible;

/// A node in each lane.
#[derive(Clone, Copy)]
pub(super) struct Nodes<V> {
    pub(super) open: [V; WORDS],
    /// Minus the pieces that are missing.
    pub(super) minus_missing: V,
}

impl<V: Vector> Nodes<V> {
    #[inline(always)]
    pub(super) fn load<const LEN: usize>(
        columns: &[[u32; LEN]],
        first: usize,
        minus_missing: V,
    ) -> Self {
        let mut open = [minus_missing; WORDS];
        for word in 0..WORDS {
            open[word] = V::load(&columns[word][first..]);
        }
        Self { open, minus_missing }
    }

    /// The nodes that take their first choice, and those that go on without it.
    #[inline(always)]
    pub(super) fn children(self, compatible: &Compatible) -> [Self; 2] {
        let (mut taken, mut passed) = (self, self);
        // Subtracting one finds the first choice: the borrow runs through the words before it.
        let mut borrows = [V::splat(!0); WORDS + 1];
        let mut below = V::splat(0);
        for word in 0..WORDS {
            let less = self.open[word] + borrows[word];
            passed.open[word] = self.open[word] & less;
            borrows[word + 1] = less.without(self.open[word]).signs();
            below = below | less.without(self.open[word]).without(borrows[word + 1]);
        }
        let first = below.count_ones();
        for word in 0..WORDS {
            let mut kept_open = first.look_up(&compatible[0][word]);
            for from in 1..=word {
                kept_open = borrows[from].select(first.look_up(&compatible[from][word]), kept_open);
            }
            taken.open[word] = passed.open[word] & kept_open;
        }
        taken.minus_missing = self.minus_missing + V::splat(1);
        [taken, passed]
    }

    /// How many choices are open.
    #[inline(always)]
    pub(super) fn size(self) -> V {
        let mut size = V::splat(0);
        for word in self.open {
            size = size + word.count_ones();
        }
        size
    }

    /// How many cliques have an open choice. Adding ones to a clique carries into its last bit.
    #[inline(always)]
    pub(super) fn cliques(self, ends: &[u32; WORDS]) -> V {
        let (mut cliques, mut carry) = (V::splat(0), V::splat(0));
        for word in 0..WORDS {
            let (open, inner) = (self.open[word], V::splat(!ends[word] & !0 >> 1));
            let filled = ((open & inner) + inner + carry) | open;
            cliques = cliques + (filled & V::splat(ends[word])).count_ones();
            carry = filled.without(V::splat(ends[word])).down(31);
        }
        cliques
    }
}
