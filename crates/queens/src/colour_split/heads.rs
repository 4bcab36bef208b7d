//! Lists the heads on some ranks, and keeps the list for the other bundles of the job.

use std::collections::BTreeMap;

use standoff_simd::Vector;

use super::board::{Node, Quarter};
use super::level::Level;
use super::search::{Levels, Search};
use crate::sets::all;
use crate::stop_check::{StopCheck, Stopped};

/// About the most heads that are handed over at a time.
pub(super) const MOST_LISTED: usize = 1 << 16;

/// A list is kept if it is no longer than this. A longer one costs little beside its tally.
pub(super) const MOST_KEPT: usize = 1 << 10;

/// The heads of one colour. This is of no more use once a listing has been stopped.
#[derive(Default)]
pub(super) struct Heads {
    levels: Box<Levels>,
    /// The files that they use.
    files: u32,
    kept: BTreeMap<u32, Vec<Node>>,
}

impl Heads {
    /// Begins a job, whose heads use these files.
    pub(super) fn begin(&mut self, files: u32) {
        self.files = files;
        self.kept.clear();
    }

    /// Hands over the placements on exactly these ranks, in at least one part.
    pub(super) fn list<V: Vector>(
        &mut self,
        quarter: &Quarter,
        ranks: u32,
        stop_check: &StopCheck,
        mut take: impl FnMut(&[Node]) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        if let Some(heads) = self.kept.get(&ranks) {
            return take(heads);
        }
        let (mut heads, mut is_whole) = (Vec::new(), true);
        let sink = &mut |level: &mut Level| {
            if heads.len() >= MOST_LISTED {
                take(&heads)?;
                heads.clear();
                is_whole = false;
            }
            heads.extend(level.nodes());
            Ok(())
        };
        let in_order = &Vec::from_iter(quarter.in_order(ranks));
        let mut search = Search { levels: &mut self.levels, ranks: in_order, stop_check, sink };
        search.feed::<V>(&[!0], 0, all(quarter.files) ^ self.files)?;
        search.finish::<V>()?;
        take(&heads)?;
        if is_whole && heads.len() <= MOST_KEPT {
            self.kept.insert(ranks, heads);
        }
        Ok(())
    }
}
