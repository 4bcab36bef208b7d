//! Rows in AVX-512, with a mask on the last, partial vector of each.

use std::arch::x86_64::*;

use super::Pair;

/// The words in a vector.
const WORDS: usize = 8;

/// The first words of a slice, up to a vector of them.
#[target_feature(enable = "avx512f")]
#[inline]
fn load(words: &[u64]) -> __m512i {
    // SAFETY: the mask leaves out all that lies past the slice.
    unsafe { _mm512_maskz_loadu_epi64(lanes(words), words.as_ptr().cast()) }
}

#[target_feature(enable = "avx512f")]
#[inline]
fn store(words: &mut [u64], vector: __m512i) {
    // SAFETY: the mask leaves out all that lies past the slice.
    unsafe { _mm512_mask_storeu_epi64(words.as_mut_ptr().cast(), lanes(words), vector) }
}

#[inline(always)]
fn lanes(words: &[u64]) -> __mmask8 {
    ((1u32 << words.len().min(WORDS)) - 1) as __mmask8
}

/// Changes each vector of `to` by that of `from`, which is as long.
#[target_feature(enable = "avx512f")]
#[inline]
fn each(to: &mut [u64], from: &[u64], change: impl Fn(&[u64], &[u64]) -> __m512i) {
    let ((to, to_rest), (from, from_rest)) =
        (to.as_chunks_mut::<WORDS>(), from.as_chunks::<WORDS>());
    for (to, from) in to.iter_mut().zip(from) {
        let changed = change(to, from);
        store(to, changed);
    }
    if !to_rest.is_empty() {
        let changed = change(to_rest, from_rest);
        store(to_rest, changed);
    }
}

#[target_feature(enable = "avx512f,bmi2")]
pub(super) fn copy(rows: &mut [u64], pairs: &[Pair], offsets: Pair, words: usize, width: usize) {
    let clear = |words: &mut [u64]| {
        words.chunks_mut(WORDS).for_each(|words| store(words, _mm512_setzero_si512()));
    };
    for &[to, from] in pairs {
        let [to, from] = super::two_rows(rows, [to, from + offsets[1]], [width, words]);
        let (before, to) = to.split_at_mut(offsets[0]);
        let (to, after) = to.split_at_mut(words);
        clear(before);
        each(to, from, |_, from| load(from));
        clear(after);
    }
}

#[target_feature(enable = "avx512f,bmi2")]
pub(super) fn add(rows: &mut [u64], pairs: &[Pair], offsets: Pair, words: usize, carries: bool) {
    let low_words: __mmask8 = if carries { 0b0101_0101 } else { 0 };
    for &[to, from] in pairs {
        let [to, from] = super::two_rows(rows, [to + offsets[0], from + offsets[1]], [words; 2]);
        each(to, from, |to, from| {
            let (to, from) = (load(to), load(from));
            let sum = _mm512_add_epi64(to, from);
            let overflows = _mm512_mask_cmplt_epu64_mask(low_words, sum, from);
            let carries = _mm512_maskz_set1_epi64(overflows, 1);
            _mm512_add_epi64(sum, _mm512_unpacklo_epi64(_mm512_setzero_si512(), carries))
        });
    }
}
