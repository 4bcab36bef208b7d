//! Adds a queen on each of some ranks in every way, a vector of nodes at a time.

use standoff_simd::Vector;

use super::board::{Node, Rank, SIDE};
use super::level::{Level, STEP};
use crate::stop_check::{StopCheck, Stopped};

/// The nodes with each number of new queens.
pub(super) type Levels = [Level; SIDE + 1];

/// A search under way. Its levels are empty before it, and after it has finished.
pub(super) struct Search<'a> {
    pub(super) levels: &'a mut Levels,
    pub(super) ranks: &'a [Rank],
    pub(super) stop_check: &'a StopCheck<'a>,
    /// Gets the nodes that have all the queens, fewer than two steps at a time.
    pub(super) sink: &'a mut dyn FnMut(&mut Level) -> Result<(), Stopped>,
}

impl Search<'_> {
    /// Goes on from nodes that have the first so many queens, and may not use these files.
    pub(super) fn feed<V: Vector>(
        &mut self,
        nodes: &[Node],
        queens: usize,
        files: u32,
    ) -> Result<(), Stopped> {
        for nodes in nodes.chunks(STEP) {
            self.levels[queens].extend(nodes, self.ranks.get(queens).copied(), files);
            self.descend::<V>(queens, STEP)?;
        }
        Ok(())
    }

    /// Works off the nodes that were too few for a step.
    pub(super) fn finish<V: Vector>(mut self) -> Result<(), Stopped> {
        (0..=self.ranks.len()).try_for_each(|queens| self.descend::<V>(queens, 1))
    }

    /// Works on a level for as long as it has so many nodes.
    fn descend<V: Vector>(&mut self, queens: usize, least: usize) -> Result<(), Stopped> {
        while self.levels[queens].len >= least {
            self.stop_check.spend(self.levels[queens].len)?;
            let Some(&rank) = self.ranks.get(queens) else {
                (self.sink)(&mut self.levels[queens])?;
                self.levels[queens].len = 0;
                break;
            };
            let [level, children] =
                self.levels.get_disjoint_mut([queens, queens + 1]).expect("two levels");
            match self.ranks.get(queens + 1) {
                Some(&next) => V::run(
                    #[inline(always)]
                    move || level.step::<V>(rank, Some(next), children),
                ),
                None => V::run(
                    #[inline(always)]
                    move || level.step::<V>(rank, None, children),
                ),
            }
            self.descend::<V>(queens + 1, STEP)?;
        }
        Ok(())
    }
}
