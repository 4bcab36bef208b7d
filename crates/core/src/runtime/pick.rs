//! Drawing one of several things.

use fastrand::Rng;

/// A random item, if there is any. Unlike [`Rng::choice`], a seed gives the same one on machines of any word size.
pub(crate) fn pick<'a, T>(random: &mut Rng, all: &'a [T]) -> Option<&'a T> {
    (!all.is_empty()).then(|| &all[random.u32(..all.len() as u32) as usize])
}
