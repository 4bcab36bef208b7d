//! How much of a job to do: all of it for a count, or a random part for an estimate of its time.

/// How much of a job, or of the listing of a half, is wanted.
#[derive(Clone, Copy)]
pub(super) enum Extent {
    Whole,
    /// Lists that fill their buffers once, from the place that this seed picks.
    Part(u64),
}

impl Extent {
    /// Which of `options` to start with, and the extent for what lies under each of them.
    #[inline(always)]
    pub(super) fn pick(self, options: usize) -> (usize, Self) {
        let Self::Part(seed) = self else { return (0, self) };
        let mut random = fastrand::Rng::with_seed(seed);
        (random.usize(..options.max(1)), Self::Part(random.u64(..)))
    }

    /// The same extent, with picks of its own.
    pub(super) fn reseeded(self) -> Self {
        let Self::Part(seed) = self else { return self };
        Self::Part(!seed)
    }
}
