//! Union and find.

/// Numbers from 0, in sets that only ever merge.
pub(crate) struct DisjointSets(Vec<usize>);

impl DisjointSets {
    /// Each of so many numbers by itself.
    pub(crate) fn new(size: usize) -> Self {
        Self((0..size).collect())
    }

    /// The least number in the same set.
    pub(crate) fn leader(&mut self, mut number: usize) -> usize {
        while self.0[number] != number {
            self.0[number] = self.0[self.0[number]];
            number = self.0[number];
        }
        number
    }

    /// Merges the sets of all these numbers.
    pub(crate) fn join(&mut self, numbers: impl IntoIterator<Item = usize>) {
        numbers.into_iter().reduce(|a, b| {
            let (a, b) = (self.leader(a), self.leader(b));
            self.0[a.max(b)] = a.min(b);
            a.min(b)
        });
    }
}
