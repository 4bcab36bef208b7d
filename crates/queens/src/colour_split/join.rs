//! Does a job: tallies both colours, and sets their tables side by side.

use standoff_simd::{Aligned, LANES, Vector, Vectorised};

use super::Kernel;
use super::board::{Colour, Node};
use super::bundles::Bundle;
use super::groups::Group;
use super::heads::{Heads, MOST_KEPT, MOST_LISTED};
use super::lanes::Lanes;
use super::last_two::Row;
use super::plan::Job;
use super::tails::Tails;
use super::tally::Tally;
use super::terms::{Tables, Terms};
use super::weights::{Ranks, Weigher};
use crate::sets::{all, members};
use crate::stop_check::{StopCheck, Stopped};

/// Memory for one thread.
pub struct Scratch {
    tally: Tally,
    heads: [Heads; 2],
    tables: [Tables; 2],
}

/// A bundle, with what all its joins need.
struct Prepared<'a> {
    bundle: &'a Bundle,
    lanes: Lanes,
    ranks: Vec<Ranks>,
}

/// What becomes of the terms.
pub(super) enum Purpose<'a> {
    Sum,
    /// Only this lane of the job is done, which takes about a sixteenth of its time.
    Time(usize),
    Look(&'a mut dyn FnMut(&Terms)),
}

/// A job, about to be done. It gives the sum of its terms.
pub(super) struct Join<'a, 'p> {
    pub(super) kernel: &'a Kernel,
    pub(super) job: &'a Job<'a>,
    pub(super) purpose: Purpose<'p>,
    pub(super) scratch: &'a mut Scratch,
    pub(super) stop_check: &'a StopCheck<'a>,
}

impl Scratch {
    /// About the most that it comes to hold, for tables of up to so many rows. A job has few bundles
    /// where the lists of heads are long.
    pub(super) fn bytes(rows: usize) -> usize {
        let for_a_row =
            size_of::<Group>() + size_of::<Row>() + 2 * LANES * size_of::<Aligned>() + 64;
        let heads = (8 * MOST_LISTED + 1024 * MOST_KEPT).min((32 * rows).saturating_mul(rows));
        (1 << 18) + rows * for_a_row + heads * size_of::<Node>()
    }
    /// For tables of up to so many rows.
    pub(super) fn new(rows: usize) -> Self {
        Self {
            tally: Tally::new(rows),
            heads: Default::default(),
            tables: [rows; 2].map(Tables::new),
        }
    }
}

impl Vectorised for Join<'_, '_> {
    type Output = Result<u128, Stopped>;

    fn with<V: Vector>(mut self) -> Self::Output {
        let (Kernel { plan, odd_files, .. }, job) = (self.kernel, self.job);
        let weigher = Weigher::new(plan, job, &odd_files[job.section.tails[0]]);
        let [darks, lights] = [0, 1].map(|colour| {
            let Colour { head, tail } = &plan.colours[colour];
            self.scratch.heads[colour].begin(job.even_files ^ [0, all(head.files)][colour]);
            let prepared = |bundle| Prepared {
                bundle,
                lanes: Lanes::new(tail, bundle),
                ranks: weigher.ranks(colour, bundle),
            };
            Vec::from_iter(job.bundles[colour].iter().map(prepared))
        });
        let pairs = darks.iter().flat_map(|dark| lights.iter().map(move |light| [dark, light]));
        pairs.map(|bundles| self.join::<V>(&weigher, bundles)).sum()
    }
}

impl Join<'_, '_> {
    /// The terms of a dark bundle and a light one.
    fn join<V: Vector>(
        &mut self,
        weigher: &Weigher,
        bundles: [&Prepared; 2],
    ) -> Result<u128, Stopped> {
        let (Kernel { plan, file_sets, .. }, stop_check) = (self.kernel, self.stop_check);
        let Scratch { tally, heads, tables } = self.scratch;
        let mut pairs = weigher.pairs(bundles.map(|it| &it.ranks[..]));
        let done = if let Purpose::Time(lane) = self.purpose { 1 << lane } else { !0u32 };
        for (colour, Prepared { bundle, lanes, .. }) in bundles.into_iter().enumerate() {
            let Colour { head, tail } = &plan.colours[colour];
            let tails = &Tails { quarter: tail, bundle, lanes, file_sets, stop_check };
            let needed = pairs.iter().fold(0, |needed, pair| needed | 1 << pair.lanes[1 - colour]);
            for set in members(needed & done) {
                let (tables, rows, mut parts) = (&mut tables[colour], &weigher.rows[colour], 0);
                let take = &mut |table: &[Row]| {
                    V::run(
                        #[inline(always)]
                        || tables.add(set, table, rows, parts),
                    );
                    parts += 1;
                };
                // The head of a colour has the ranks that the tail of the other leaves.
                let ranks = bundles[1 - colour].bundle.sets[set] ^ head.all_ranks();
                heads[colour].list::<V>(head, ranks, stop_check, |heads| {
                    tally.add::<V>(heads, tails, take)
                })?;
            }
        }
        pairs.retain(|pair| done >> pair.lanes[0] & 1 == 1);
        let terms = Terms { weigher, pairs: &pairs, tables };
        if let Purpose::Look(look) = &mut self.purpose {
            look(&terms);
        }
        Ok(terms.sum())
    }
}
