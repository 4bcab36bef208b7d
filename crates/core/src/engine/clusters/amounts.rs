//! The amounts that a cluster can have, and the way from their sums to a count.

use std::ops::RangeInclusive;

use itertools::Itertools;
use num_bigint::BigInt;

use crate::model::{Count, MOST_FEW_PIECES};
use crate::runtime::Work;

/// As many as twelve kinds of one piece each have.
const MOST_PARTS: usize = 1 << MOST_FEW_PIECES;
/// What a cluster costs, for each that trees foretell: 13 for knights, 40 for kings, 20 to 60 for queens.
const WORK_OF_A_CLUSTER: f64 = 25.0;

/// A part is a sum for each cardinality constraint, from 0 to its most. Part 0 is nothing.
pub(super) struct Amounts {
    ranges: Vec<RangeInclusive<u32>>,
    sums: Vec<Vec<u32>>,
    /// For each part, what it becomes with a piece of each class, if there is room.
    next: Vec<Vec<Option<usize>>>,
    /// For each part, its sums added up, and whether there is room for no piece.
    pub(super) degree: Vec<u64>,
    pub(super) is_full: Vec<bool>,
    /// The most pieces in a cluster.
    pub(super) most_pieces: usize,
}

impl Amounts {
    /// A class of pieces has a weight in each cardinality constraint. `None` unless the cardinality
    /// constraints keep the pieces few.
    pub(super) fn new(ranges: Vec<RangeInclusive<u32>>, classes: &[Vec<u32>]) -> Option<Self> {
        let values = |range: &RangeInclusive<u32>| (*range.end() as usize).saturating_add(1);
        let parts = ranges.iter().map(values).fold(1, usize::saturating_mul);
        if parts > MOST_PARTS || classes.iter().any(|class| class.iter().all(|&w| w == 0)) {
            return None;
        }
        // Parts are numbered so that adding their sums adds their numbers.
        let sums_of = |mut part: usize| {
            let digit = |range| {
                let digit = part % values(range);
                part /= values(range);
                digit as u32
            };
            ranges.iter().map(digit).collect_vec()
        };
        let sums = (0..parts).map(sums_of).collect_vec();
        let with = |sums: &[u32], class: &[u32]| {
            (0..ranges.len()).rev().try_fold(0, |part, range| {
                let sum = (sums[range] + class[range]) as usize;
                (sum < values(&ranges[range])).then(|| part * values(&ranges[range]) + sum)
            })
        };
        let next_of = |sums: &Vec<u32>| classes.iter().map(|class| with(sums, class)).collect_vec();
        let next = sums.iter().map(next_of).collect_vec();
        let mut room = vec![0; parts];
        for part in (0..parts).rev() {
            room[part] = next[part].iter().flatten().map(|&next| room[next] + 1).max().unwrap_or(0);
        }
        (room[0] <= MOST_FEW_PIECES).then(|| Self {
            degree: sums.iter().map(|sums| sums.iter().map(|&sum| u64::from(sum)).sum()).collect(),
            is_full: room.iter().map(|&room| room == 0).collect(),
            most_pieces: room[0],
            ranges,
            sums,
            next,
        })
    }

    pub(super) fn parts(&self) -> usize {
        self.sums.len()
    }

    #[inline(always)]
    pub(super) fn next(&self, part: usize, class: usize) -> Option<usize> {
        self.next[part][class]
    }

    /// About what it costs to list the clusters, by counting trees: `roots` choices, with so many
    /// `rivals` each, of which each class has its share. `None` if the clusters far outnumber all
    /// the sets of so many `choices`, so that any search is better.
    pub(super) fn price(
        &self,
        roots: f64,
        rivals: f64,
        shares: &[f64],
        choices: f64,
    ) -> Option<Work> {
        let mut chances = vec![0.0; self.parts()];
        chances[0] = 1.0;
        let (mut clusters, mut sets, mut orders) = (0.0, 0.0, 1.0);
        for pieces in 1..=self.most_pieces as i32 {
            let mut later = vec![0.0; self.parts()];
            for (chance, next) in chances.iter().zip(&self.next) {
                for (share, part) in shares.iter().zip(next) {
                    part.iter().for_each(|&part| later[part] += chance * share);
                }
            }
            chances = later;
            orders *= f64::from(pieces);
            let fitting = chances.iter().sum::<f64>() / orders;
            let power = |base: f64, times: i32| (0..times).fold(1.0, |power, _| power * base);
            clusters +=
                fitting * roots * power(pieces.into(), pieces - 2) * power(rivals, pieces - 1);
            sets += fitting * power(choices, pieces);
        }
        let work = clusters * WORK_OF_A_CLUSTER;
        (clusters <= sets.max(1e4))
            .then_some((work as Work).saturating_add(self.parts().pow(2) as Work))
    }

    /// The solutions, given for each part its degree times its coefficient in the logarithm.
    pub(super) fn count(&self, logarithm: &[BigInt]) -> Count {
        // Z = exp(L), so Z' = L'Z, where the derivative multiplies each part by its degree.
        let mut counts = vec![BigInt::from(1)];
        for (part, sums) in self.sums.iter().enumerate().skip(1) {
            let fits = |&inner: &usize| self.sums[inner].iter().zip(sums).all(|(a, b)| a <= b);
            let terms =
                (1..=part).filter(fits).map(|inner| &logarithm[inner] * &counts[part - inner]);
            counts.push(terms.sum::<BigInt>() / self.degree[part]);
        }
        let is_wanted = |sums: &[u32]| self.ranges.iter().zip(sums).all(|(q, sum)| q.contains(sum));
        let wanted = counts.into_iter().zip(&self.sums).filter(|(_, sums)| is_wanted(sums));
        wanted.map(|(count, _)| Count(count.try_into().expect("a count is not negative"))).sum()
    }
}
