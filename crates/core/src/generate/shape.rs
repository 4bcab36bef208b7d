//! What makes regions look drawn by a person: sizes that vary, within bounds, and few corners.

use std::ops::RangeInclusive;

use super::layout::Layout;
use super::random::Random;
use crate::explain::Grade;

/// The look that one layout is drawn towards. The weights were chosen by eye.
pub(super) struct Shape {
    /// For each region, a size.
    targets: Vec<usize>,
    sizes: RangeInclusive<usize>,
}

impl Shape {
    pub(super) fn new(side: usize, each: usize, grade: Grade, random: &mut Random) -> Self {
        let area = side * side;
        let least = match grade {
            Grade::Easy => 1,
            _ if side < 6 => 2,
            _ => 3,
        };
        // A large board can be solved only if many regions are small, and so a few are large.
        let most = (2 * area / 5).min(area / 4 + 4);
        // From a few squares to twice the mean, with more small ones than large.
        let small = (2 * each + 1).min(side);
        let target = |place| small + 3 * (side - small) * place * (place + side) / (2 * area);
        Self { targets: random.shuffled((0..side).map(target)), sizes: least..=most }
    }

    pub(super) fn allows(&self, layout: &Layout) -> bool {
        layout.sizes.iter().all(|size| self.sizes.contains(size))
    }

    /// How far a layout is from the look.
    pub(super) fn distance(&self, layout: &Layout) -> usize {
        let of_region = |(&size, &target): (&usize, &usize)| {
            let outside = size.abs_diff(size.clamp(*self.sizes.start(), *self.sizes.end()));
            8 * size.abs_diff(target).pow(2) / target + 1000 * outside
        };
        layout.sizes.iter().zip(&self.targets).map(of_region).sum::<usize>() + 2 * layout.corners()
    }
}
