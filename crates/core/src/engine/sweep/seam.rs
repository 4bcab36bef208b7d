//! Cutting a torus open.
//!
//! A sweep of a torus must remember its first ranks until it comes round to them again, which
//! squares the number of states. Fixing the pieces on those ranks, the seam, leaves a cylinder.
//! Turning the torus along the seam makes many such placements alike, so only one of each family
//! is swept. They are independent jobs, and each needs little memory.

use itertools::Itertools;
use standoff_simd::bits::members;

use super::pass::{Pass, axis_of_pieces, take_axis};
use crate::engine::offer::Limit;
use crate::model::{Count, Engine, Result};
use crate::problem::{CARDINALITIES, Cardinality, Choice, Problem};
use crate::runtime::jobs::{Jobs, Shuffle, Worker, in_turns};
use crate::runtime::{Fingerprint, Recipe, Run, Work};

/// A job for each family of placements on the seam, in the order in which [`Seams::of`] lists them.
pub(super) const RECIPE: &str = "seams";

/// Listing more placements than this takes seconds, which the engine is unlikely to save. Saved
/// counts need it to be no lower.
const MOST_PLACEMENTS: usize = 1 << 23;
/// The jobs of a seam are much alike, so a few tell what all cost.
const SAMPLES: u64 = 4;
/// An estimate of restricting the problem and drawing up a schedule, for each choice.
const SETUP_OF_A_CHOICE: Work = 2_000;

pub(crate) struct Seams {
    problem: Problem,
    seam: Vec<Choice>,
    /// The other choices, ring by ring.
    order: Vec<Choice>,
    /// A placement on the seam, as bits, and the size of its family.
    families: Vec<(u64, u32)>,
}

impl Seams {
    /// `None` unless the problem is on a torus that can turn, with a seam that is thin enough.
    pub(crate) fn of(problem: &Problem, run: &Run) -> Result<Option<Self>> {
        let turns = problem.turns().filter(|_| problem.features().is_subset(CARDINALITIES));
        let Some(turns) = turns else { return Ok(None) };
        let ring = |choice: Choice| turns.turn.ring(problem.pieces(choice)[0].square);
        let Some(rings) = problem.open.ones().map(|choice| ring(choice) + 1).max() else {
            return Ok(None);
        };
        let gaps = problem
            .open
            .ones()
            .flat_map(|a| problem.rivals(a).map(move |b| ring(a).abs_diff(ring(b))));
        let gaps = gaps.unique().collect_vec();
        let depth = gaps.iter().map(|&gap| gap.min(rings - gap)).max().unwrap_or(0);
        let (seam, rest): (Vec<_>, Vec<_>) =
            problem.open.ones().partition(|&choice| ring(choice) < depth);
        if 3 * depth > rings || gaps.iter().all(|&gap| gap <= depth) || seam.len() > 64 {
            return Ok(None);
        }

        let bit = |choice: Choice| seam.binary_search(&choice).ok().map(|place| 1u64 << place);
        let compatible =
            seam.iter().map(|&c| !problem.rivals(c).filter_map(bit).sum::<u64>()).collect_vec();
        let maps =
            turns.group.iter().filter_map(|map| seam.iter().map(|&c| bit(map.of(c))).collect());
        let maps: Vec<Vec<u64>> = maps.collect();
        let is_amount = |one: &&Cardinality| one.members.len() == seam.len() + rest.len();
        let most = problem.cardinalities.iter().find(is_amount).map_or(64, |amount| amount.most);

        let mut families = Vec::new();
        let mut waiting = vec![(0u64, u64::MAX >> (64 - seam.len().max(1)))];
        for listed in 0.. {
            let Some((placed, open)) = waiting.pop() else { break };
            if listed == MOST_PLACEMENTS || seam.is_empty() {
                return Ok(None);
            }
            if listed % 4096 == 0 {
                run.check()?;
            }
            let images =
                maps.iter().map(|map| members(placed).map(|place| map[place]).sum::<u64>());
            let keeping = images.into_iter().try_fold(1, |keeping, image| {
                (image >= placed).then(|| keeping + usize::from(image == placed))
            });
            families.extend(keeping.map(|keeping| (placed, ((maps.len() + 1) / keeping) as u32)));
            if placed.count_ones() < most {
                waiting
                    .extend(members(open).map(|place| {
                        (placed | 1 << place, open & compatible[place] & !1 << place)
                    }));
            }
        }
        let by_ring = |&choice: &Choice| (ring(choice), problem.pieces(choice)[0].square);
        let order = rest.into_iter().sorted_by_key(by_ring).collect();
        Ok(Some(Self { problem: problem.clone(), seam, order, families }))
    }

    /// Whether a sample of the jobs says that all of them take less than `work`.
    pub(crate) fn cheaper_than(&self, work: Work, run: &Run) -> Result<bool> {
        let each = (work / self.len()).checked_sub(SETUP_OF_A_CHOICE * self.order.len() as Work);
        let Some(mut left) = each.map(|each| each.saturating_mul(SAMPLES)) else {
            return Ok(false);
        };
        for turn in 1..=SAMPLES {
            match self.sweep(Shuffle::new(self.len()).job(turn), take_axis, Some(left), run)? {
                Some((_, spent)) => left = left.saturating_sub(spent),
                None => return Ok(false),
            }
        }
        Ok(true)
    }

    /// For each number of pieces added to those taken, the solutions.
    pub(crate) fn count_by_amount(&self, run: &Run) -> Result<Vec<Count>> {
        let mut sums = vec![Count::default(); self.problem.open.count_ones(..) + 1];
        let worker = || |job| self.sweep(job, |rest| axis_of_pieces(rest), None, run);
        in_turns(self.len(), self.most_workers(), run, worker, |job, swept| {
            let on_seam = self.families[job as usize].0.count_ones() as usize;
            let counts = swept.expect("a sweep without a budget ends").0;
            sums[on_seam..].iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
            Ok(job as f64 / self.len() as f64)
        })?;
        Ok(sums)
    }

    /// The solutions of one family, for each amount of an axis of what the seam leaves.
    fn sweep(
        &self,
        job: u64,
        axis: fn(&mut Problem) -> Cardinality,
        budget: Limit,
        run: &Run,
    ) -> Result<Option<(Vec<Count>, Work)>> {
        let (placed, family) = self.families[job as usize];
        let on_seam = |bits: u64| members(bits).filter_map(|place| self.seam.get(place).copied());
        let mut rest = self.problem.restrict(on_seam(placed), on_seam(!placed));
        let axis = axis(&mut rest);
        let order =
            self.order.iter().copied().filter(|&choice| rest.open.contains(choice)).collect_vec();
        let mut swept = Pass::in_order(&rest, &axis, &order)?.into_job().run(budget, run)?;
        swept.iter_mut().flat_map(|(counts, _)| counts).for_each(|count| count.0 *= family);
        Ok(swept)
    }
}

impl Jobs for Seams {
    fn engine(&self) -> Engine {
        Engine::Sweep
    }

    fn recipe(&self) -> Recipe {
        Recipe::named(RECIPE)
    }

    fn describe(&self, print: &mut Fingerprint) {
        print.add_places(self.seam.iter().copied());
        print.add(self.families.iter().flat_map(|&(placed, family)| [placed, family.into()]));
    }

    fn len(&self) -> u64 {
        self.families.len() as u64
    }

    fn most_workers(&self) -> usize {
        usize::MAX
    }

    fn worker<'a>(&'a self, run: &'a Run) -> Worker<'a> {
        Box::new(move |job| {
            let swept = self.sweep(job, take_axis, None, run)?;
            Ok(swept.expect("a sweep without a budget ends").0.into_iter().sum())
        })
    }
}
