//! From the shards of a count to its answer.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use itertools::Itertools;
use num_integer::Integer;

use super::{Ledger, Question, Split, Term};
use crate::model::{Count, Engine, Error, Extent, Result, Square};
use crate::plan::Census;
use crate::plan::census::trimmed;

/// The answer that a full set of ledgers gives.
#[derive(Clone, Debug)]
pub struct Totals {
    question: Question,
    count: Count,
    slots: Vec<Count>,
    placed: Option<u64>,
}

impl Totals {
    /// How many solutions there are.
    pub fn count(&self) -> &Count {
        &self.count
    }

    /// As [`Solver::count_by_amount`](crate::Solver::count_by_amount), if that was asked.
    pub fn by_amount(&self) -> Option<Vec<Count>> {
        (self.question.census == Census::ByAmount).then(|| trimmed(self.slots.clone()))
    }

    /// As [`Solver::count_by_square`](crate::Solver::count_by_square), if that was asked.
    pub fn by_square(&self) -> Option<BTreeMap<Square, Count>> {
        let counts = self.question.squares.iter().copied().zip(self.slots.iter().cloned());
        (self.question.census == Census::BySquare).then(|| counts.collect())
    }

    /// Whether classes of solutions were counted.
    pub fn is_distinct(&self) -> bool {
        self.question.distinct
    }

    /// The number of pieces on the board, when the puzzle makes it the same in all solutions.
    pub fn placed(&self) -> Option<u64> {
        self.placed
    }

    /// The board's files.
    pub fn width(&self) -> u32 {
        self.question.size().0
    }

    /// The board's ranks.
    pub fn height(&self) -> u32 {
        self.question.size().1
    }

    /// The board's shape and size.
    pub fn extent(&self) -> Extent {
        self.question.extent
    }
}

impl Ledger {
    /// Adds up all the shards of one count. The same shard twice, with the same result, counts
    /// once. One that is unfinished counts as missing.
    pub fn merge(ledgers: &[Self]) -> Result<Totals> {
        let first = ledgers
            .first()
            .ok_or_else(|| Error::BadLedger { reason: "there is none to merge".into() })?;
        let parts = first.shard.parts;
        // Where shards were cut in several ways, the fewest are to be made again.
        let cuts = ledgers.iter().enumerate().filter(|(_, it)| it.is_finished()).into_group_map_by(
            |(_, it)| it.splits().map(|split| (split.jobs, &split.fingerprint)).collect_vec(),
        );
        let model = cuts
            .values()
            .min_by_key(|alike| (Reverse(alike.len()), alike[0].0))
            .map_or(0, |alike| alike[0].0);
        let engine = ledgers[model].engine();
        let good = ledgers.iter().filter(|it| it.is_finished() && it.is_cut_as(&ledgers[model]));
        let missing =
            gaps(good.map(|it| it.shard.number).filter(|&number| number <= parts).sorted(), parts);
        let conflict = |first, second, reason: String| {
            Err(Error::ShardConflict { first, second, reason, engine: None, remake: Vec::new() })
        };
        let mut finished: BTreeMap<u32, usize> = BTreeMap::new();
        for (place, ledger) in ledgers.iter().enumerate() {
            if let Some(reason) = ledger.question.difference(&first.question) {
                return conflict(0, place, reason);
            }
            if ledger.shard.parts != parts {
                let (ours, theirs) = (ledger.shard, first.shard);
                let reason = format!("shards {ours} and {theirs} come from cuts that overlap");
                return conflict(0, place, reason);
            }
            if !ledger.is_finished() {
                continue;
            }
            if !ledger.is_cut_as(&ledgers[model]) {
                let reason = "its count was cut into other jobs, as another engine, limit of memory or release may do".into();
                return Err(Error::ShardConflict {
                    first: model,
                    second: place,
                    reason,
                    engine,
                    remake: missing,
                });
            }
            let twin = *finished.entry(ledger.shard.number).or_insert(place);
            if ledgers[twin].sums != ledger.sums {
                let reason = format!("both are shard {}, and they disagree", ledger.shard);
                return conflict(twin, place, reason);
            }
        }
        if !missing.is_empty() {
            let model = finished.into_values().next();
            return Err(Error::MissingShards { missing, parts, engine, model });
        }

        let shards = finished.values().map(|&place| &ledgers[place]).collect_vec();
        let finish = shards[0].finish.expect("only finished ledgers are kept");
        let slot = |slot: usize| {
            let sum: Count = shards.iter().map(|shard| shard.sums[slot].clone()).sum();
            let uneven =
                || Error::BadLedger { reason: "the sums do not divide into whole classes".into() };
            let (classes, rest) = sum.0.div_rem(&finish.divisor.into());
            (rest.bits() == 0).then_some(Count(classes)).ok_or_else(uneven)
        };
        let slots: Vec<Count> = (0..shards[0].sums.len()).map(slot).try_collect()?;
        let count = match first.question.census {
            Census::BySquare => slots[slots.len() - 1].clone(),
            _ => slots.iter().cloned().sum(),
        };
        Ok(Totals { question: first.question.clone(), count, slots, placed: finish.placed })
    }

    /// The engine that cut all of its counts, if one did. Only then does forcing it give the same cut.
    fn engine(&self) -> Option<Engine> {
        self.splits().map(|split| Engine::of_recipe(&split.recipe)).all_equal_value().ok()?
    }

    fn splits(&self) -> impl Iterator<Item = &Split> {
        self.terms.iter().map(|term| &term.split)
    }

    /// Has this new ledger cut its count into the same jobs as a finished shard of that count, whatever
    /// engine, machine or release made that.
    pub fn cut_like(&mut self, model: &Self) -> Result<()> {
        let unfinished = || (!model.is_finished()).then(|| "it is not finished".into());
        let other_parts = || {
            (model.shard.parts != self.shard.parts)
                .then(|| format!("it is shard {}, of another number of parts", model.shard))
        };
        if let Some(reason) =
            model.question.difference(&self.question).or_else(unfinished).or_else(other_parts)
        {
            return Err(Error::BadLedger { reason });
        }
        if self.terms.is_empty() {
            let begun =
                |term: &Term| Term { split: term.split.clone(), done: 0, ahead: BTreeSet::new() };
            self.terms = model.terms.iter().map(begun).collect();
        }
        Ok(())
    }

    fn is_cut_as(&self, other: &Self) -> bool {
        (self.finish, self.sums.len()) == (other.finish, other.sums.len())
            && self.splits().eq(other.splits())
    }
}

/// The numbers from 1 to `parts` that are not among these, which are in order.
fn gaps(numbers: impl Iterator<Item = u32>, parts: u32) -> Vec<RangeInclusive<u32>> {
    let borders = [0].into_iter().chain(numbers.map(u64::from)).chain([u64::from(parts) + 1]);
    let gaps = borders.tuple_windows().filter(|(a, b)| a + 1 < *b);
    gaps.map(|(a, b)| a as u32 + 1..=(b - 1) as u32).collect()
}
