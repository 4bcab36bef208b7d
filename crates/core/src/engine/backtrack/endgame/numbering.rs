//! Numbering the open choices anew, so that they fit a few words.

use standoff_simd::bits::{members, ones};
use standoff_simd::{LANES, TABLE, Vector};

use super::{CHOICES, WORDS};
use crate::engine::backtrack::layout::{Layout, MaskWord};

/// The open choices in their new order.
pub(super) struct Numbering {
    /// The layout's bit for each.
    bits: [u32; CHOICES],
    pub(super) len: usize,
    /// The last choice of each clique.
    pub(super) ends: [u32; WORDS],
    pub(super) cliques: usize,
}

impl Numbering {
    /// Small cliques come first, so that the search branches least where that counts most.
    #[inline(always)]
    pub(super) fn new(layout: &Layout, open: &[u64]) -> Self {
        let mut new = Self { bits: [0; CHOICES], len: 0, ends: [0; WORDS], cliques: 0 };
        let Some(cardinality) = layout.cardinalities.first() else {
            ones(open).for_each(|bit| new.push(bit, true));
            return new;
        };
        let open_in = |word: &MaskWord| {
            let (index, bits) = (word.index as usize, open[word.index as usize] & word.bits);
            members(bits).map(move |bit| 64 * index + bit)
        };
        cardinality.singles.iter().flat_map(open_in).for_each(|bit| new.push(bit, true));

        let (mut sized, mut cliques) = ([0u32; CHOICES], 0);
        let (mut start, mut size) = (0, 0);
        for (index, word) in (0..).zip(&cardinality.cliques) {
            size += (open[word.index as usize] & word.bits).count_ones();
            if word.weight != 0 {
                if size > 0 {
                    sized[cliques] = size << 16 | start;
                    cliques += 1;
                }
                (start, size) = (index + 1, 0);
            }
        }
        sized[..cliques].sort_unstable();
        for clique in &sized[..cliques] {
            let end = new.len + (clique >> 16) as usize;
            for word in &cardinality.cliques[*clique as u16 as usize..] {
                open_in(word).for_each(|bit| new.push(bit, new.len + 1 == end));
                if word.weight != 0 {
                    break;
                }
            }
        }
        new
    }

    #[inline(always)]
    fn push(&mut self, bit: usize, ends_clique: bool) {
        self.bits[self.len] = bit as u32;
        self.ends[self.len / 32] |= u32::from(ends_clique) << (self.len % 32);
        self.cliques += usize::from(ends_clique);
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn compatible<V: Vector>(&self, layout: &Layout) -> Compatible {
        let table = layout.narrow_compatible.as_deref().unwrap_or_default();
        let mut compatible = [[[0; TABLE]; WORDS]; WORDS];
        for word in 0..self.len.div_ceil(32) {
            let bits = &self.bits[32 * word..];
            let (low, high) = (V::load(bits), V::load(&bits[LANES..]));
            let (low_bits, high_bits) = (low.look_up(&SINGLE_BITS), high.look_up(&SINGLE_BITS));
            let len = (self.len - 32 * word).min(32);
            for choice in 0..32 * word + len {
                let row = &table[self.bits[choice] as usize * 2 * layout.words..];
                let row = row.first_chunk().expect("the table is padded");
                let closed = u32::from(low.down(5).look_up(row).disjoint(low_bits))
                    | u32::from(high.down(5).look_up(row).disjoint(high_bits)) << LANES;
                let later = !0 << choice.saturating_sub(32 * word) & !0 >> (32 - len);
                compatible[choice / 32][word][choice % 32] = !closed & later;
            }
        }
        compatible
    }
}

/// `[from][word][choice]`: that word of the later choices that go with a choice of word `from`.
pub(super) type Compatible = [[[u32; TABLE]; WORDS]; WORDS];

const SINGLE_BITS: [u32; TABLE] = {
    let (mut bits, mut bit) = ([0; TABLE], 0);
    while bit < TABLE {
        bits[bit] = 1 << bit;
        bit += 1;
    }
    bits
};
