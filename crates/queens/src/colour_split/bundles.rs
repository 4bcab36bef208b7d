//! Sets of ranks in bundles, which share all but two of their ranks, and so nearly all of their search.
//!
//! Every bundle costs about the same, so the fewer the better. That is Turán's covering problem, and
//! a local search gives a good answer to it.

use std::cmp::Reverse;
use std::collections::VecDeque;

use standoff_simd::LANES;

use super::board::Quarter;
use crate::sets::{all, members, mirror};

/// Up to [`LANES`] sets of ranks.
pub(super) struct Bundle {
    /// The ranks that are in every set: all but two, or none if the sets are smaller than that.
    pub(super) core: u32,
    pub(super) sets: Vec<u32>,
}

impl Bundle {
    /// How many ranks each of its sets has.
    pub(super) fn queens(&self) -> usize {
        self.sets[0].count_ones() as usize
    }
}

/// Each way to take two members of a set, by the higher and then by the lower.
pub(super) fn pairs(set: u32) -> impl Iterator<Item = u32> {
    members(set).flat_map(move |high| members(set & all(high)).map(move |low| 1 << high | 1 << low))
}

/// The most steps of the local search, which otherwise takes two for each set.
const MOST_STEPS: usize = 1500;

/// Bundles for sets of one size. With `up_to_mirror`, a set stands for its mirror image too, and only
/// one of the two is taken.
pub(super) fn bundles(quarter: &Quarter, sets: &[u32], up_to_mirror: bool) -> Vec<Bundle> {
    let lines = quarter.ranks.len();
    let twin = |set: u32| if up_to_mirror { mirror(set, lines) } else { set };
    let sets = Vec::from_iter(sets.iter().copied().filter(|&set| set <= twin(set)));
    if sets.first().is_some_and(|set| set.count_ones() <= 2) {
        return sets.chunks(LANES).map(|sets| Bundle { core: 0, sets: sets.into() }).collect();
    }
    // The cover numbers the ranks from the middle. Mirrored quarters then get mirrored bundles.
    let inwards =
        |set: u32| (0..).zip(&quarter.order).map(|(at, rank)| (set >> rank & 1) << at).sum::<u32>();
    let outwards = |set: u32| members(set).map(|at| 1 << quarter.order[at]).sum::<u32>();
    let mut twins = Vec::from_iter(sets.iter().map(|&set| [set, twin(set)].map(inwards)));
    twins.sort_unstable();
    let cover = Cover::new(lines, twins);
    let bundle = |(core, held): (u32, Vec<usize>)| {
        let with_core = |item: usize| cover.twins[item].into_iter().find(|set| set & core == core);
        Bundle {
            core: outwards(core),
            sets: held.into_iter().filter_map(with_core).map(outwards).collect(),
        }
    };
    let mut bundles = cover.share_out(cover.few_cores());
    bundles.retain(|(_, held)| !held.is_empty());
    bundles.sort_unstable();
    bundles.into_iter().map(bundle).collect()
}

/// The sets that are to be covered, each known by its place in the list.
struct Cover {
    lines: usize,
    twins: Vec<[u32; 2]>,
    /// For every set of ranks, its place, if it is among them.
    places: Vec<Option<u16>>,
}

impl Cover {
    fn new(lines: usize, twins: Vec<[u32; 2]>) -> Self {
        let mut places = vec![None; 1 << lines];
        for (place, set) in
            (0..).zip(&twins).flat_map(|(place, twins)| twins.map(|set| (place, set)))
        {
            places[set as usize] = Some(place);
        }
        Self { lines, twins, places }
    }

    fn cores_of(&self, item: usize) -> impl Iterator<Item = u32> {
        self.twins[item].into_iter().flat_map(|set| pairs(set).map(move |pair| set ^ pair))
    }

    fn items_of(&self, core: u32) -> impl Iterator<Item = usize> {
        let sets = pairs(all(self.lines) ^ core).map(move |pair| core | pair);
        sets.filter_map(|set| self.places[set as usize].map(usize::from))
    }

    /// Cores of which every set has one. Each step drops the core that is missed least, and takes the
    /// best for some bare set. A set weighs the more, the longer it has been bare.
    fn few_cores(&self) -> Vec<u32> {
        let items = self.twins.len();
        let (mut covers, mut weights) = (vec![0u32; items], vec![1u32; items]);
        let (mut chosen, mut best) = (Vec::<(u32, Vec<usize>)>::new(), None);
        for step in 0.. {
            let bare = Vec::from_iter((0..items).filter(|&item| covers[item] == 0));
            bare.iter().for_each(|&item| weights[item] += 1);
            if bare.is_empty() {
                best = Some(Vec::from_iter(chosen.iter().map(|(core, _)| *core)));
            }
            let is_enough = |best: &Vec<u32>| {
                step >= MOST_STEPS.min(2 * items) || best.len() * LANES <= items + LANES
            };
            if let Some(best) = best.take_if(|best| is_enough(best)) {
                return best;
            }
            let mut dropped = None;
            if best.is_some() {
                let loss = |&at: &usize| {
                    worth(
                        chosen[at].0,
                        chosen[at]
                            .1
                            .iter()
                            .map(|&item| u32::from(covers[item] == 1) * weights[item])
                            .sum(),
                    )
                };
                // The newest is spared.
                let (core, held) = chosen
                    .remove((0..chosen.len().saturating_sub(1)).min_by_key(loss).unwrap_or(0));
                held.into_iter().for_each(|item| covers[item] -= 1);
                dropped = Some(core);
            }
            // A prime stands in for chance.
            if let Some(&item) = bare.get(step * 7919 % bare.len().max(1)) {
                let gain = |core: u32| {
                    self.items_of(core)
                        .map(|item| u32::from(covers[item] == 0) * weights[item])
                        .sum::<u32>()
                };
                let cores = self.cores_of(item).filter(|&core| Some(core) != dropped);
                let core = cores
                    .max_by_key(|&core| (worth(core, gain(core)), Reverse(core)))
                    .expect("a set has three cores");
                chosen
                    .push((core, self.items_of(core).inspect(|&item| covers[item] += 1).collect()));
            }
        }
        unreachable!("the steps have no end")
    }

    /// Gives each set to a core, by moving others aside where that makes room, and else to a new core.
    /// Central cores are filled first, as their searches have the fewest nodes.
    fn share_out(&self, mut cores: Vec<u32>) -> Vec<(u32, Vec<usize>)> {
        cores.sort_by_key(|&core| (members(core).sum::<usize>(), core));
        let mut bundles = Vec::from_iter(cores.iter().map(|&core| (core, Vec::new())));
        let mut homes = vec![Vec::new(); self.twins.len()];
        for (at, &core) in cores.iter().enumerate() {
            self.items_of(core).for_each(|item| homes[item].push(at));
        }
        for item in 0..homes.len() {
            if !settle(item, &homes, &mut bundles) {
                let core = self.cores_of(item).min().expect("a set has cores");
                self.items_of(core).for_each(|item| homes[item].push(bundles.len()));
                bundles.push((core, vec![item]));
            }
        }
        bundles
    }
}

/// Seeks, breadth first, a chain of moves that ends in a bundle with room, and makes them.
fn settle(item: usize, homes: &[Vec<usize>], bundles: &mut [(u32, Vec<usize>)]) -> bool {
    // For each bundle that has been reached, the set that would move in, and where that is now.
    let mut arrivals = vec![None; bundles.len()];
    let mut queue = VecDeque::from([(item, None::<(usize, usize)>)]);
    while let Some((mut item, mut from)) = queue.pop_front() {
        for &home in &homes[item] {
            if bundles[home].1.len() < LANES {
                bundles[home].1.push(item);
                while let Some((bundle, lane)) = from {
                    (item, from) = arrivals[bundle].expect("it was reached");
                    bundles[bundle].1[lane] = item;
                }
                return true;
            }
            if arrivals[home].is_none() {
                arrivals[home] = Some((item, from));
                queue.extend(
                    (0..).zip(&bundles[home].1).map(|(lane, &held)| (held, Some((home, lane)))),
                );
            }
        }
    }
    false
}

/// What covering sets of this weight is worth, for the time that a core takes. A search has more nodes
/// if its ranks are far from the middle.
fn worth(core: u32, weight: u32) -> u64 {
    (u64::from(weight) << 16) / (30 + members(core).sum::<usize>() as u64)
}
