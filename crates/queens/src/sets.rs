//! Sets of files, as bits: how to walk through them, and how to number them.

pub(crate) use standoff_simd::bits::members;

/// The files below `n`.
pub(crate) fn all(n: usize) -> u32 {
    ((1u64 << n) - 1) as u32
}

/// A set of files below `n`, seen in a mirror.
pub(crate) fn mirror(set: u32, n: usize) -> u32 {
    set.reverse_bits() >> (32 - n)
}

/// How many ways there are to choose `size` of `n`.
pub(crate) fn choose(n: usize, size: usize) -> usize {
    (0..size).fold(1, |ways, chosen| ways * n.saturating_sub(chosen) as u64 / (chosen as u64 + 1))
        as usize
}

/// The subsets of `files` that have `size` members, in ascending order.
pub(crate) fn subsets(files: u32, size: usize) -> impl Iterator<Item = u32> {
    let lowest: Vec<u32> =
        (0..=size).map(|count| members(files).take(count).map(|file| 1 << file).sum()).collect();
    let first = (size <= files.count_ones() as usize).then(|| lowest[size]);
    std::iter::successors(first, move |&set| {
        // The lowest run of members carries into the next free file, and the rest of it starts anew.
        let carried = (set | !files).checked_add(set & set.wrapping_neg())? & files;
        (set != 0).then(|| carried | lowest[size - carried.count_ones() as usize])
    })
}

/// The sets of one size among a few files or ranks, and their places in ascending order.
pub(crate) struct Numbering {
    sets: Vec<u32>,
    below: Vec<u16>,
}

impl Numbering {
    pub(crate) fn new(n: usize, size: usize) -> Self {
        let mut below = vec![0; (1 << n) + 1];
        for set in 0..1usize << n {
            below[set + 1] = below[set] + u16::from(set.count_ones() as usize == size);
        }
        Self { sets: subsets(all(n), size).collect(), below }
    }

    #[inline(always)]
    pub(crate) fn sets(&self) -> &[u32] {
        &self.sets
    }

    /// How many of the sets are less than `bound`, read as numbers. For one of them, that is its place.
    #[inline(always)]
    pub(crate) fn below(&self, bound: u32) -> usize {
        self.below[bound as usize].into()
    }
}
