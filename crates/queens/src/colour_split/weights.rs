//! Which terms of a job are counted, and how many times.

use super::board::{EVEN_FILES, EVEN_RANKS, ODD_FILES, ODD_RANKS, Sets};
use super::bundles::Bundle;
use super::plan::{Job, Plan};
use super::spread::{Moments, least_spread};
use crate::sets::all;

/// A set of ranks in a bundle.
pub(super) struct Ranks {
    /// The dark queens' share of the odd ranks, or of the even ones.
    set: u32,
    rival: u32,
    /// For the even ranks of an odd board, the weight of all their terms.
    weight: u32,
    /// Of each colour's share.
    moments: [Moments; 2],
}

/// The terms that have one set of a dark bundle and one of a light bundle.
pub(super) struct Pair {
    /// The places of those sets in their bundles.
    pub(super) lanes: [usize; 2],
    sets: Sets,
    /// The weight where the odd files do not tie with the pivot, and where they do, unless it varies.
    pub(super) weights: [Option<u32>; 2],
}

pub(super) struct Weigher<'a> {
    plan: &'a Plan,
    even_files: u32,
    odd_files: &'a [(u32, [Moments; 2])],
    /// For each colour, the least spread of its ranks.
    least: [u32; 2],
    /// For the dark sets of odd files that do not outrank the pivot, the places of each colour's share.
    pub(super) rows: [Vec<usize>; 2],
    /// How many of those come first, as they do not tie with it either.
    pub(super) untied: usize,
}

impl<'a> Weigher<'a> {
    /// `odd_files` are the dark queens' sets, with the moments of each colour's share.
    pub(super) fn new(plan: &'a Plan, job: &Job, odd_files: &'a [(u32, [Moments; 2])]) -> Self {
        let (even_files, pivot) = (job.even_files, plan.keys[job.even_files as usize]);
        let rival = |row: usize| plan.symmetry.rival(ODD_FILES, odd_files[row].0, &plan.keys);
        let (mut rows, tied): (Vec<_>, Vec<_>) = (0..odd_files.len())
            .filter(|&row| rival(row) <= pivot)
            .partition(|&row| rival(row) < pivot);
        let untied = rows.len();
        rows.extend(tied);
        let heads = [even_files, even_files ^ all(plan.colours[0].head.files)];
        let least = [0, 1].map(|colour| {
            let head = Moments::of(heads[colour], 0);
            let queens = heads[colour].count_ones() as usize + job.section.tails[colour];
            let spreads = rows.iter().map(|&row| (head + odd_files[row].1[colour]).spread());
            least_spread(queens).saturating_sub(spreads.max().unwrap_or(0))
        });
        let complements = rows.iter().map(|row| odd_files.len() - 1 - row).collect();
        let rows = [rows, complements];
        Self { plan, even_files, odd_files, least, rows, untied }
    }

    /// The sets of a bundle for this colour's tail.
    pub(super) fn ranks(&self, colour: usize, bundle: &Bundle) -> Vec<Ranks> {
        let Plan { symmetry, keys, colours, .. } = self.plan;
        let (place, all) = ([ODD_RANKS, EVEN_RANKS][colour], colours[colour].tail.all_ranks());
        let ranks = |&tail: &u32| {
            let set = if colour == 0 { tail } else { tail ^ all };
            let is_decisive = symmetry.is_odd && place == EVEN_RANKS;
            Ranks {
                set,
                rival: symmetry.rival(place, set, keys),
                weight: if is_decisive {
                    symmetry.weight([self.even_files, 0, set, 0], keys)
                } else {
                    0
                },
                moments: [set, set ^ all].map(|set| Moments::of(set, place % 2)),
            }
        };
        bundle.sets.iter().map(ranks).collect()
    }

    /// The pairs that have a term to count, of the sets of a dark bundle and those of a light one.
    pub(super) fn pairs(&self, [darks, lights]: [&[Ranks]; 2]) -> Vec<Pair> {
        let Plan { symmetry, keys, .. } = self.plan;
        let own_rival = symmetry.rival(EVEN_FILES, self.even_files, keys);
        let mut pairs = Vec::with_capacity(darks.len() * lights.len());
        for (dark, odd) in darks.iter().enumerate() {
            for (light, even) in lights.iter().enumerate() {
                let sets = [self.even_files, 0, even.set, odd.set];
                let (pivot, rivals) =
                    (keys[sets[symmetry.pivot()] as usize], [own_rival, even.rival, odd.rival]);
                let has_room = |colour: usize| {
                    (odd.moments[colour] + even.moments[colour]).spread() >= self.least[colour]
                };
                let ties = rivals.iter().filter(|&&rival| rival == pivot).count() as u32;
                let weights = match symmetry.is_odd {
                    true => [Some(even.weight); 2],
                    false => [ties, ties + 1].map(|ties| symmetry.share(ties)),
                };
                if rivals.iter().all(|&rival| rival <= pivot)
                    && weights[0] != Some(0)
                    && has_room(0)
                    && has_room(1)
                {
                    pairs.push(Pair { lanes: [dark, light], sets, weights });
                }
            }
        }
        pairs
    }

    /// The term of a pair in one of the `rows`.
    pub(super) fn sets(&self, pair: &Pair, row: usize) -> Sets {
        let mut sets = pair.sets;
        sets[ODD_FILES] = self.odd_files[self.rows[0][row]].0;
        sets
    }

    /// Its weight, where that varies.
    pub(super) fn weight(&self, pair: &Pair, row: usize) -> u32 {
        self.plan.symmetry.weight(self.sets(pair, row), &self.plan.keys)
    }
}
