//! Backtracking: take a choice, close all that clashes with it, and go on.
//!
//! It applies to every problem. A node is a bitset of open choices, and is given up when cliques
//! show that a quota is out of reach. Counting branches where the options are fewest, uses the
//! symmetries near the root, and leaves the last pieces to the [`tail`] or, where they are of one
//! kind, to the [`endgame`]. The cost grows with the number of placements of all pieces but the last.

mod endgame;
mod estimate;
mod hunt;
mod layout;
mod reach;
mod search;
mod split;
mod stack;
mod tail;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use estimate::Estimate;
pub(crate) use hunt::Hunt;
pub(crate) use layout::Layout;
pub(crate) use split::Subtrees;
pub(crate) use walk::{Stride, Walk};

use crate::bits::members;

/// The set bits of a bitset, in ascending order.
#[inline(always)]
fn ones(words: &[u64]) -> impl Iterator<Item = usize> {
    let word = |(index, &word): (usize, &u64)| members(word).map(move |bit| index * 64 + bit);
    words.iter().enumerate().flat_map(word)
}

#[inline(always)]
fn first_one(words: &[u64]) -> Option<usize> {
    let index = words.iter().position(|&word| word != 0)?;
    Some(index * 64 + words[index].trailing_zeros() as usize)
}

#[inline(always)]
fn population(words: &[u64]) -> u32 {
    words.iter().map(|word| word.count_ones()).sum()
}

#[inline(always)]
fn contains(words: &[u64], bit: usize) -> bool {
    words[bit / 64] >> (bit % 64) & 1 == 1
}

#[inline(always)]
fn insert(words: &mut [u64], bit: usize) {
    words[bit / 64] |= 1 << (bit % 64);
}

#[inline(always)]
fn remove(words: &mut [u64], bit: usize) {
    words[bit / 64] &= !(1 << (bit % 64));
}
