//! Sets of small numbers, as the bits of a word or of several.

/// The members of a set, from the lowest.
#[inline(always)]
pub fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest: u64 = set.into();
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
        rest &= rest - 1;
        Some(lowest)
    })
}

/// The set bits of a bitset, in ascending order.
#[inline(always)]
pub fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    let word = |(index, &word): (usize, &u64)| members(word).map(move |bit| index * 64 + bit);
    words.iter().enumerate().flat_map(word)
}

/// The lowest member.
#[inline(always)]
pub fn first_one(words: &[u64]) -> Option<usize> {
    let index = words.iter().position(|&word| word != 0)?;
    Some(index * 64 + words[index].trailing_zeros() as usize)
}

/// How many members there are.
#[inline(always)]
pub fn population(words: &[u64]) -> u32 {
    words.iter().map(|word| word.count_ones()).sum()
}

/// Whether a number is a member.
#[inline(always)]
pub fn contains(words: &[u64], bit: usize) -> bool {
    words[bit / 64] >> (bit % 64) & 1 == 1
}

/// Adds a member.
#[inline(always)]
pub fn insert(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

/// Takes a member out.
#[inline(always)]
pub fn remove(words: &mut [u64], bit: usize) {
    words[bit / 64] &= !(1 << (bit % 64));
}
