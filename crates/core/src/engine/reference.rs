//! The plainest count, for checking the other engines, with which it shares no search.
//!
//! What is left of a problem after some decisions is a smaller problem. It takes each in turn, leaves
//! out its first choice or takes it, and adds up the ways to remainders that are the same.
//!
//! It applies to any problem of clashes, cardinality constraints and clauses. It costs a hash table
//! entry for each remainder, which is tens of times what a search or a sweep pays.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::method::{Answers, Method, Plan};
use super::offer::{Bid, Offer};
use crate::model::{Count, Engine, Result};
use crate::problem::order::narrowest;
use crate::problem::{Choice, LINEAR, Problem};
use crate::runtime::{Run, SLICE, Work};

/// A shorter search is over before this engine has made its tables.
const SHORT_SEARCH: Work = 4 * SLICE;

pub(super) const METHOD: Method = Method {
    engine: Engine::Reference,
    answers: Answers::Counts,
    features: LINEAR,
    refusal: "it knows no rule that counts attacks, and no pieces that block",
    count: Some(count),
    ..Method::NO_BIDS
};

fn count<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Plan> {
    Ok(Offer::trial(move |limit| {
        if limit.is_some_and(|limit| limit < SHORT_SEARCH) {
            return Ok(None);
        }
        run.working(Engine::Reference);
        // Half, as the work is lost if it gives up.
        let budget = limit.map_or(Work::MAX, |limit| limit / 2);
        Ok(add_up(&problem.tightened(), budget, run)?.map(Plan::Known))
    }))
}

/// What is left of the problem. Choices go by their place in the order of deciding.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Remainder {
    open: FixedBitSet,
    /// For each sum, what is still to be added at least, and at most.
    wanted: Vec<(u32, u32)>,
}

/// The members of each cardinality constraint and clause, by weight.
type Sums = Vec<Vec<(u32, FixedBitSet)>>;

fn add_up(problem: &Problem, mut budget: Work, run: &Run) -> Result<Option<Count>> {
    let order = order(problem, run)?;
    let sets = order.len() + problem.cardinalities.len() + problem.clauses.len();
    let _tables = run.memory().lease(sets.saturating_mul(order.len() / 8 + 32))?;
    let set = |has: &dyn Fn(Choice) -> bool| {
        let mut set = FixedBitSet::with_capacity(order.len());
        set.extend(order.iter().copied().positions(has));
        run.check().map(|()| set)
    };
    let (mut sums, mut wanted) = (Sums::new(), Vec::new());
    for cardinality in &problem.cardinalities {
        let weights = cardinality.members.iter().map(|&(_, weight)| weight).unique();
        let members = |weight| Ok((weight, set(&|choice| cardinality.weight(choice) == weight)?));
        sums.push(weights.map(members).collect::<Result<_>>()?);
        wanted.push((cardinality.least, cardinality.most));
    }
    for clause in &problem.clauses {
        sums.push(vec![(1, set(&|choice| clause.contains(&choice))?)]);
        wanted.push((1, u32::MAX));
    }
    let rivals = order.iter().map(|&choice| set(&|other| problem.clashes(choice).contains(other)));
    let rivals: Vec<_> = rivals.try_collect()?;

    let bytes = 250 + order.len() / 8 + 8 * sums.len();
    let work = (400 + sums.len() * (10 + order.len() / 64)) as Work;
    // The remainders by their first open choice, and last those that have none.
    let mut waiting = vec![HashMap::<Remainder, Count>::new(); order.len() + 1];
    let (lease, mut held, mut leased) = (run.memory().lease(0)?, 0, 0);
    let mut enter = |waiting: &mut [HashMap<_, _>], rest: Remainder, ways: &Count, done: usize| {
        let Some(rest) = rest.settled(&sums) else { return Ok(()) };
        let table = &mut waiting[rest.open.minimum().unwrap_or(order.len())];
        let before = table.len();
        *table.entry(rest).or_insert_with(Count::default) += ways.clone();
        held += table.len() - before;
        if held - done > leased {
            leased += 1000;
            lease.grow(1000 * bytes)?;
        }
        Result::Ok(())
    };
    enter(&mut waiting, Remainder { open: set(&|_| true)?, wanted }, &1u32.into(), 0)?;
    let mut done = 0;
    for choice in 0..order.len() {
        let table = std::mem::take(&mut waiting[choice]);
        let Some(left) = budget.checked_sub(table.len() as Work * work) else { return Ok(None) };
        let size = table.len();
        for (number, (mut rest, ways)) in table.into_iter().enumerate() {
            if number % 1024 == 0 {
                run.check()?;
            }
            rest.open.remove(choice);
            if let Some(with) = rest.after(choice, &rivals[choice], &sums) {
                enter(&mut waiting, with, &ways, done)?;
            }
            enter(&mut waiting, rest, &ways, done)?;
        }
        (budget, done) = (left, done + size);
    }
    Ok(Some(waiting.pop().into_iter().flat_map(HashMap::into_values).sum()))
}

/// Every open choice once. The narrowest order only sorts them, so it cannot change the count.
fn order(problem: &Problem, run: &Run) -> Result<Vec<Choice>> {
    let advised = narrowest(problem, run)?.into_iter().flat_map(|(order, _)| order);
    let places: HashMap<Choice, usize> = advised.zip(0..).collect();
    let key = |choice: &Choice| (places.get(choice), problem.pieces(*choice)[0].square);
    Ok(problem.open.ones().sorted_by_key(key).collect())
}

impl Remainder {
    /// What is left once a choice is taken, unless a sum has no room for it.
    fn after(&self, choice: usize, rivals: &FixedBitSet, sums: &Sums) -> Option<Self> {
        let mut rest = self.clone();
        rest.open.difference_with(rivals);
        for ((least, most), members) in rest.wanted.iter_mut().zip(sums) {
            if let Some((weight, _)) = members.iter().find(|(_, set)| set.contains(choice)) {
                (*least, *most) = (least.saturating_sub(*weight), most.checked_sub(*weight)?);
                let heavy = members.iter().filter(|(weight, _)| weight > most);
                heavy.for_each(|(_, set)| rest.open.difference_with(set));
            }
        }
        Some(rest)
    }

    /// The same without room that nothing can fill, unless a sum is out of reach.
    fn settled(mut self, sums: &Sums) -> Option<Self> {
        for ((least, most), members) in self.wanted.iter_mut().zip(sums) {
            let open = |(weight, set): &(u32, FixedBitSet)| {
                weight * set.intersection_count(&self.open) as u32
            };
            *most = members.iter().map(open).sum::<u32>().min(*most);
            if least > most {
                return None;
            }
        }
        Some(self)
    }
}
