//! Guesses on which bit of their signatures two lists clash most.

use super::list::{List, Run};

/// How many signatures of a list are looked at.
const SAMPLE: usize = 256;

/// For each bit of a signature, a number that grows with the share of pairs that clash there.
#[derive(Clone, Copy)]
pub(super) struct Traffic(pub(super) [u16; 64]);

impl Traffic {
    /// Measures it on samples of two lists.
    #[inline(always)]
    pub(super) fn between<const WORDS: usize>(a: List<WORDS>, b: List<WORDS>, width: u32) -> Self {
        let mut traffic = [0; 64];
        for (word, traffic) in traffic.chunks_mut(32).enumerate().take(WORDS) {
            let (a, b) = (sample(a.plain, word), sample(b.plain, word));
            for (bit, traffic) in traffic.iter_mut().enumerate().take(width as usize - 32 * word) {
                let having = |sample: &[u32; SAMPLE]| {
                    sample.iter().map(|signature| signature >> bit & 1).sum::<u32>()
                };
                *traffic = (having(&a) * having(&b) / 128) as u16;
            }
        }
        Self(traffic)
    }

    /// The busiest of the first `width` bits, and the traffic once that is taken out of the signatures.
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

/// One word each of signatures from all over a run; neighbours would be too much alike.
#[inline(always)]
fn sample<const WORDS: usize>(run: Run<WORDS>, word: usize) -> [u32; SAMPLE] {
    std::array::from_fn(|index| run.columns[word][index * run.len / SAMPLE])
}
