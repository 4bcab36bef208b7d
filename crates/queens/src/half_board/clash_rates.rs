//! Guesses on which bit of their signatures two lists clash most.

use super::list::{List, Span};

/// How many signatures of a list are looked at.
/// Half and double timed the same, on 18 queens.
const SAMPLE: usize = 256;

/// For each bit of a signature, a number that grows with the share of pairs that clash there.
#[derive(Clone, Copy)]
pub(super) struct ClashRates(pub(super) [u16; 64]);

impl ClashRates {
    /// Measures it on samples of two lists.
    #[inline(always)]
    pub(super) fn between<const WORDS: usize>(a: List<WORDS>, b: List<WORDS>, width: u32) -> Self {
        let mut clash_rates = [0; 64];
        for (word, clash_rates) in clash_rates.chunks_mut(32).enumerate().take(WORDS) {
            let (a, b) = (sample(a.plain, word), sample(b.plain, word));
            for (bit, clash_rates) in
                clash_rates.iter_mut().enumerate().take(width as usize - 32 * word)
            {
                let having = |sample: &[u32; SAMPLE]| {
                    sample.iter().map(|signature| signature >> bit & 1).sum::<u32>()
                };
                *clash_rates = (having(&a) * having(&b) / 128) as u16;
            }
        }
        Self(clash_rates)
    }

    /// Fills `busiest` with as many of the first `width` bits, from the busiest. `width` is at most 32.
    #[inline(always)]
    pub(super) fn list_busiest(&self, width: u32, busiest: &mut [u32]) {
        // The bit 32 keeps every key above 0, which marks those that are out.
        let key =
            |bit: usize| if bit < width as usize { self.0[bit] << 6 | 32 | bit as u16 } else { 0 };
        let mut keys: [u16; 32] = std::array::from_fn(key);
        for bit in busiest {
            let most = keys.into_iter().fold(0, u16::max);
            keys = keys.map(|key| if key == most { 0 } else { key });
            *bit = u32::from(most % 32);
        }
    }

    /// The busiest of the first `width` bits, and the clash_rates once that is taken out of the signatures.
    #[inline(always)]
    pub(super) fn take_busiest(&self, width: u32) -> (u32, Self) {
        let key =
            |bit: u16| if bit < width as u16 { self.0[usize::from(bit)] << 6 | bit } else { 0 };
        let busiest = (0..64).map(key).max().unwrap_or(0) % 64;
        let mut rest = *self;
        for bit in 0..63 {
            rest.0[bit] = if (bit as u16) < busiest { self.0[bit] } else { self.0[bit + 1] };
        }
        (busiest.into(), rest)
    }
}

/// One word each of signatures from all over a span; neighbours would be too much alike.
#[inline(always)]
fn sample<const WORDS: usize>(span: Span<WORDS>, word: usize) -> [u32; SAMPLE] {
    std::array::from_fn(|index| span.columns[word][index * span.len / SAMPLE])
}
