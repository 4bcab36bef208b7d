//! Rows in AVX2, whose masked stores are slow. The last vector of a row overlaps the one before.

use std::arch::x86_64::*;

use super::Pair;

/// The words in a vector. No row may have fewer.
pub(super) const WORDS: usize = 4;

#[target_feature(enable = "avx2")]
#[inline]
fn load(words: &[u64; WORDS]) -> __m256i {
    // SAFETY: the array is as long as a vector.
    unsafe { _mm256_loadu_si256(words.as_ptr().cast()) }
}

#[target_feature(enable = "avx2")]
#[inline]
fn store(words: &mut [u64; WORDS], vector: __m256i) {
    // SAFETY: the array is as long as a vector.
    unsafe { _mm256_storeu_si256(words.as_mut_ptr().cast(), vector) }
}

/// Changes each vector of `to` by that of `from`, which is as long.
#[target_feature(enable = "avx2")]
#[inline]
fn each(to: &mut [u64], from: &[u64], change: impl Fn(__m256i, __m256i) -> __m256i) {
    let last = |words: &[u64]| load(words.last_chunk().expect("a whole vector"));
    // It is worked out first, so that the words which it shares are changed only once.
    let end = change(last(to), last(from));
    for (to, from) in to.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0) {
        store(to, change(load(to), load(from)));
    }
    store(to.last_chunk_mut().expect("a whole vector"), end);
}

#[target_feature(enable = "avx2")]
pub(super) fn copy(rows: &mut [u64], pairs: &[Pair], offsets: Pair, words: usize, width: usize) {
    let is_near_the_ends = offsets[0] <= WORDS && width - offsets[0] - words <= WORDS;
    // Hidden from the compiler, which would make a call of each short loop.
    let zero = std::hint::black_box(_mm256_setzero_si256());
    for &[to, from] in pairs {
        let [to, from] = super::two_rows(rows, [to, from + offsets[1]], [width, words]);
        if is_near_the_ends {
            store(to.first_chunk_mut().expect("a whole vector"), zero);
            store(to.last_chunk_mut().expect("a whole vector"), zero);
        } else {
            to.fill(0);
        }
        each(&mut to[offsets[0]..][..words], from, |_, from| _mm256_or_si256(from, zero));
    }
}

#[target_feature(enable = "avx2")]
pub(super) fn add(rows: &mut [u64], pairs: &[Pair], offsets: Pair, words: usize, carries: bool) {
    let signed = |vector| _mm256_xor_si256(vector, _mm256_set1_epi64x(i64::MIN));
    for &[to, from] in pairs {
        let [to, from] = super::two_rows(rows, [to + offsets[0], from + offsets[1]], [words; 2]);
        if carries {
            each(to, from, |to, from| {
                let sum = _mm256_add_epi64(to, from);
                let overflows = _mm256_cmpgt_epi64(signed(from), signed(sum));
                _mm256_sub_epi64(sum, _mm256_slli_si256::<8>(overflows))
            });
        } else {
            each(to, from, |to, from| _mm256_add_epi64(to, from));
        }
    }
}
