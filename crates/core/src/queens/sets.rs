//! Sets of files, as bits: how to walk through them, and how to number them.

/// The files below `n`.
pub(super) fn all(n: usize) -> u32 {
    ((1u64 << n) - 1) as u32
}

/// The members of a set, from the lowest.
#[inline(always)]
pub(super) fn members(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest: u64 = set.into();
    std::iter::from_fn(move || {
        let lowest = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
        rest &= rest - 1;
        Some(lowest)
    })
}

/// A set of files below `n`, seen in a mirror.
pub(super) fn mirror(set: u32, n: usize) -> u32 {
    set.reverse_bits() >> (32 - n)
}

/// How many ways there are to choose `size` of `n`.
pub(super) fn choose(n: usize, size: usize) -> usize {
    (0..size).fold(1, |ways, chosen| ways * n.saturating_sub(chosen) as u64 / (chosen as u64 + 1))
        as usize
}

/// The subsets of `files` that have `size` members, in ascending order.
pub(super) fn subsets(files: u32, size: usize) -> impl Iterator<Item = u32> {
    let lowest: Vec<u32> =
        (0..=size).map(|count| members(files).take(count).map(|file| 1 << file).sum()).collect();
    let first = (size <= files.count_ones() as usize).then(|| lowest[size]);
    std::iter::successors(first, move |&set| {
        // The lowest run of members carries into the next free file, and the rest of it starts anew.
        let carried = (set | !files).checked_add(set & set.wrapping_neg())? & files;
        (set != 0).then(|| carried | lowest[size - carried.count_ones() as usize])
    })
}

/// Gives each set of one size its place among [`subsets`], by two look-ups in small tables.
pub(super) struct Numbering {
    low_files: usize,
    low: Vec<u32>,
    high: Vec<u32>,
}

impl Numbering {
    /// A set's number is the sum of `choose(file, i)` over its members, where `file` is the i-th.
    pub(super) fn new(n: usize, size: usize) -> Self {
        let low_files = n / 2;
        let mut low = vec![0; 1 << low_files];
        let mut high = vec![0; 1 << (n - low_files)];
        for count in 1..=size {
            for set in subsets(all(low_files), count) {
                let last = set.ilog2() as usize;
                low[set as usize] = low[set as usize ^ 1 << last] + choose(last, count) as u32;
            }
            for set in subsets(all(n - low_files), count) {
                let first = low_files + set.trailing_zeros() as usize;
                high[set as usize] =
                    high[(set & (set - 1)) as usize] + choose(first, size + 1 - count) as u32;
            }
        }
        Self { low_files, low, high }
    }

    #[inline(always)]
    pub(super) fn of(&self, set: u32) -> usize {
        let set = set as usize;
        (self.low[set & (self.low.len() - 1)] + self.high[set >> self.low_files]) as usize
    }
}
