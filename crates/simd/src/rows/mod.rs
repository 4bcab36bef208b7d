//! Copying and adding many short rows of long numbers, all within one buffer.
//!
//! A row is a few vectors long, so a loop's last, partial round would cost as much as the rest.
//! AVX-512 masks it, and AVX2 lets it overlap. Both carry between the two words of a number without leaving the vector.

#[cfg(target_arch = "x86_64")]
mod masked;
#[cfg(target_arch = "x86_64")]
mod overlapping;

use super::Cpu;

/// Where a row that is written starts, and where one that is read does.
type Pair = [usize; 2];

impl Cpu {
    /// For each pair, clears `width` words of the first row, and copies `words` to it from the
    /// second. `offsets` say where in the two rows those start.
    #[inline(always)]
    pub fn copy_rows(
        self,
        rows: &mut [u64],
        pairs: &[Pair],
        offsets: Pair,
        words: usize,
        width: usize,
    ) {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx512() {
            // SAFETY: such a `Cpu` is proof that the machine has these instructions.
            return unsafe { masked::copy(rows, pairs, offsets, words, width) };
        } else if self.has_vectors() && words >= overlapping::WORDS {
            // SAFETY: on x86-64, a `Cpu` with vectors is proof that the machine has AVX2.
            return unsafe { overlapping::copy(rows, pairs, offsets, words, width) };
        }
        for &[to, from] in pairs {
            let [to, from] = two_rows(rows, [to, from + offsets[1]], [width, words]);
            to.fill(0);
            to[offsets[0]..][..words].copy_from_slice(from);
        }
    }

    /// For each pair in turn, adds `words` of the second row to the first. They are numbers of
    /// `limbs` words each, the lowest first, and no sum may overflow.
    #[inline(always)]
    pub fn add_rows(
        self,
        rows: &mut [u64],
        pairs: &[Pair],
        offsets: Pair,
        words: usize,
        limbs: usize,
    ) {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx512() && limbs <= 2 && words > 2 {
            // SAFETY: such a `Cpu` is proof that the machine has these instructions.
            return unsafe { masked::add(rows, pairs, offsets, words, limbs == 2) };
        } else if self.has_vectors() && limbs <= 2 && words >= overlapping::WORDS {
            // SAFETY: on x86-64, a `Cpu` with vectors is proof that the machine has AVX2.
            return unsafe { overlapping::add(rows, pairs, offsets, words, limbs == 2) };
        }
        for &[to, from] in pairs {
            let [to, from] = two_rows(rows, [to + offsets[0], from + offsets[1]], [words; 2]);
            match limbs {
                1 => to.iter_mut().zip(from).for_each(|(to, from)| *to += *from),
                2 => {
                    for (to, from) in
                        to.as_chunks_mut::<2>().0.iter_mut().zip(from.as_chunks::<2>().0)
                    {
                        let (low, carry) = to[0].overflowing_add(from[0]);
                        *to = [low, to[1] + from[1] + u64::from(carry)];
                    }
                }
                _ => {
                    let mut carry = false;
                    to.iter_mut()
                        .zip(from)
                        .for_each(|(to, from)| (*to, carry) = to.carrying_add(*from, carry));
                    debug_assert!(!carry);
                }
            }
        }
    }
}

#[inline(always)]
fn two_rows(rows: &mut [u64], [a, b]: Pair, words: Pair) -> [&mut [u64]; 2] {
    rows.get_disjoint_mut([a..a + words[0], b..b + words[1]]).expect("two rows")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_copies_and_carries_alike() {
        let random = &mut fastrand::Rng::with_seed(3);
        for (limbs, cells) in itertools::iproduct!(1..=3, 1..=19) {
            let (width, words) = ((cells + 2) * limbs, cells * limbs);
            let word =
                |place: usize| random.u64(..) >> if place % limbs == limbs - 1 { 2 } else { 0 };
            let before: Vec<u64> = (0..3 * width).map(word).collect();
            let number = |words: &[u64]| {
                words
                    .iter()
                    .rev()
                    .fold(num_bigint::BigUint::ZERO, |high, &word| (high << 64) + word)
            };
            for cpu in Cpu::all() {
                let mut rows = before.clone();
                cpu.copy_rows(&mut rows, &[[width, 0]], [limbs, 0], words, width);
                cpu.add_rows(&mut rows, &[[width, 2 * width]], [limbs, 0], words, limbs);
                let sum = number(&before[..words]) + number(&before[2 * width..][..words]);
                assert_eq!(number(&rows[width..2 * width]), sum << (64 * limbs));
                assert_eq!(
                    (&rows[..width], &rows[2 * width..]),
                    (&before[..width], &before[2 * width..])
                );
            }
        }
    }
}
