//! A threshold on the number of squares that are occupied or attacked.

use std::sync::Arc;

use itertools::{Itertools, chain};
use standoff_simd::bits::{insert, ones, population, remove};

use super::{Measure, Threshold, ToCome};
use crate::problem::attack_rules::{AttackRules, Piece};
use crate::problem::propagation::{Bits, Dead, Demand, Propagate};
use crate::runtime::Work;

/// What a propagator reads and never writes. A set of squares is a list of its words that are not 0.
struct Tables {
    threshold: Threshold,
    taken: Vec<Piece>,
    pieces_of: Vec<Vec<Piece>>,
    /// The squares that those taken cover, and those of each bit: all that they ever can if the number is
    /// to be high, and those that they do for sure if it is to be low.
    start: Vec<u64>,
    covers: Vec<Vec<(usize, u64)>>,
    to_come: ToCome,
}

#[derive(Clone)]
pub(super) struct CoveredPropagator {
    tables: Arc<Tables>,
    covered: Vec<u64>,
    /// How many more squares each open bit covers, with that bit.
    gains: Vec<(i64, usize)>,
    work: Work,
}

impl Threshold {
    fn sight(&self) -> &AttackRules {
        let Measure::Covered(sight, _) = &self.merit.measure else {
            unreachable!("it is not a score")
        };
        sight
    }
}

impl CoveredPropagator {
    pub(super) fn new(threshold: &Threshold, bits: &Bits) -> Self {
        let sight = threshold.sight();
        let (taken, pieces_of) = bits.pieces(|piece| sight.square(piece));
        let covered_by = |pieces: &Vec<Piece>| {
            let mut set = vec![0; sight.area.div_ceil(64)];
            for &(kind, from) in pieces {
                let reach = &sight.kinds[kind].reach[from];
                let attacked = if threshold.merit.sign > 0 {
                    reach.possible().collect_vec()
                } else {
                    reach.sure().collect()
                };
                chain!(attacked, [from])
                    .filter(|&at| sight.is_usable(at))
                    .for_each(|at| insert(&mut set, at));
            }
            set
        };
        let in_short =
            |set: Vec<u64>| set.into_iter().enumerate().filter(|&(_, word)| word != 0).collect();
        let (start, covers) =
            (covered_by(&taken), pieces_of.iter().map(covered_by).map(in_short).collect());
        let (threshold, to_come) = (threshold.clone(), ToCome::new(bits));
        let tables = Arc::new(Tables { threshold, taken, pieces_of, start, covers, to_come });
        Self { tables, covered: Vec::new(), gains: Vec::new(), work: 0 }
    }

    /// The squares that the pieces really cover, with each other in the way.
    fn among_obstacles(&self, chosen: &[usize]) -> i64 {
        let Tables { threshold, taken, pieces_of, .. } = &*self.tables;
        let pieces = chain!(taken, chosen.iter().flat_map(|&bit| &pieces_of[bit])).collect_vec();
        let is_occupied = |square: usize| pieces.iter().any(|piece| piece.1 == square);
        let covered =
            |&&piece: &&Piece| threshold.sight().attacked(piece, is_occupied).chain([piece.1]);
        pieces.iter().flat_map(covered).unique().count() as i64
    }
}

impl Propagate for CoveredPropagator {
    fn propagate(
        &mut self,
        chosen: &[usize],
        held: &[u64],
        open: &mut [u64],
    ) -> Result<Option<Demand>, Dead> {
        let tables = &*self.tables;
        let (sign, least) = (tables.threshold.merit.sign, tables.threshold.least);
        if population(open) == 0 && tables.threshold.sight().has_rays() {
            return if sign * self.among_obstacles(chosen) >= least { Ok(None) } else { Err(Dead) };
        }
        self.covered.clone_from(&tables.start);
        chosen
            .iter()
            .flat_map(|&bit| &tables.covers[bit])
            .for_each(|&(at, word)| self.covered[at] |= word);
        let gain = |bit: usize| {
            let new = tables.covers[bit]
                .iter()
                .map(|&(at, word)| (word & !self.covered[at]).count_ones());
            (i64::from(new.sum::<u32>()), bit)
        };
        self.gains.clear();
        self.gains.extend(ones(open).map(gain));
        self.work += 20 + 12 * self.gains.len() as Work;
        let (mut slack, mut displaced) = (sign * i64::from(population(&self.covered)) - least, 0);
        let pieces = *tables.to_come.range(held).end();
        if sign > 0 && pieces > 0 {
            // The pieces to come add no more than the best of them do, each by itself.
            if pieces < self.gains.len() {
                displaced =
                    self.gains.select_nth_unstable_by_key(pieces - 1, |&(gain, _)| -gain).1.0;
            }
            slack += self.gains.iter().take(pieces).map(|&(gain, _)| gain).sum::<i64>();
        }
        let is_too_poor = |&&(gain, _): &&(i64, usize)| displaced - sign * gain > slack;
        self.gains.iter().filter(is_too_poor).for_each(|&(_, bit)| remove(open, bit));
        if slack < 0 { Err(Dead) } else { Ok(None) }
    }

    fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.work)
    }

    fn boxed(&self) -> Box<dyn Propagate> {
        Box::new(self.clone())
    }
}
