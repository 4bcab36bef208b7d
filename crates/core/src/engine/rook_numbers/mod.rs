//! Rook numbers: counts for rooks, bishops and their like, on boards of any size.
//!
//! It applies when a choice is the crossing of two lines, and choices clash just when they share
//! one. A solution then pairs up lines. Take the lines one by one: of those that are still unused,
//! all that matters is how many there are in each class that crosses the later lines alike.
//!
//! Lines that nest, a Ferrers board, make one class, and this is the classical recurrence. A few
//! holes add a few classes, and so does folding the board by a symmetry. The cost is a power of
//! the number of lines that grows with the classes, so the engine declines when they are many.

mod component;

use std::collections::HashMap;

use itertools::Itertools;
use num_bigint::BigUint;

use self::component::Component;
use super::method::{Answers, ByAmount, Method, Plan};
use super::offer::{Basis, Bid, Offer};
use crate::model::{Count, Engine, Result};
use crate::problem::rook_graph::{Ends, ends};
use crate::problem::{CARDINALITIES, DisjointSets, Problem};
use crate::runtime::Run;

pub(super) const METHOD: Method = Method {
    engine: Engine::RookNumbers,
    answers: Answers::Counts,
    features: CARDINALITIES,
    refusal: "it takes one kind of piece, and no rule but its amount",
    count: Some(count),
    count_by_amount: Some(count_by_amount),
    ..Method::NO_BIDS
};

fn count<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, Plan> {
    let components = Components::of(problem)?;
    let count = move || Ok(Plan::Known(components.count_by_amount(run)?.into_iter().sum()));
    Ok(Offer::Price(0, Basis::Unrivalled, Box::new(count)))
}

fn count_by_amount<'a>(problem: &'a Problem, run: &'a Run) -> Bid<'a, ByAmount> {
    let components = Components::of(problem)?;
    let count = move || components.count_by_amount(run).map(Some);
    Ok(Offer::Price(0, Basis::Unrivalled, Box::new(count)))
}

/// A problem as independent components, each with its lines in a good order.
struct Components {
    components: Vec<Component>,
    least: usize,
    most: usize,
}

impl Components {
    fn of(problem: &Problem) -> Result<Self> {
        let unsuited = |reason| METHOD.unsuited(reason);
        let pieces =
            || problem.open.ones().map(|choice| (choice, problem.pieces(choice).len() as u32));
        let amounts = &problem.cardinalities;
        if !amounts.iter().all(|amount| pieces().eq(amount.members.iter().copied())) {
            return Err(unsuited(METHOD.refusal));
        }
        let ends = ends(problem).ok_or_else(|| {
            unsuited(
                "the piece must attack along just two families of lines, as rooks and bishops do",
            )
        })?;
        let crossings =
            ends.into_iter().zip(pieces()).map(|(ends, (_, pieces))| (ends, pieces)).collect();
        let components: Option<_> =
            connected(crossings).iter().map(|crossings| Component::new(crossings)).collect();
        Ok(Self {
            components: components.ok_or_else(|| {
                unsuited("holes, walls or givens make too many of the lines differ")
            })?,
            least: amounts.iter().map(|amount| amount.least as usize).max().unwrap_or(0),
            most: amounts.iter().map(|amount| amount.most).min().unwrap_or(u32::MAX - 1) as usize,
        })
    }

    /// For each number of pieces added to those taken, the solutions.
    fn count_by_amount(&self, run: &Run) -> Result<Vec<Count>> {
        run.working(Engine::RookNumbers);
        let mut ways = vec![BigUint::from(1u32)];
        for component in &self.components {
            let own = component.rook_numbers(self.most, run)?;
            let mut both = vec![BigUint::ZERO; (ways.len() + own.len() - 1).min(self.most + 1)];
            for (pieces, own) in own.iter().enumerate() {
                run.check()?;
                both.iter_mut().skip(pieces).zip(&ways).for_each(|(sum, ways)| *sum += own * ways);
            }
            ways = both;
        }
        ways.iter_mut().take(self.least).for_each(|ways| *ways = BigUint::ZERO);
        Ok(ways.into_iter().map(Count).collect())
    }
}

/// Two lines that cross, with the pieces that the choice there places.
type Crossing = (Ends, u32);

/// The crossings in groups that share no line, each with its lines numbered from 0.
fn connected(crossings: Vec<Crossing>) -> Vec<Vec<Crossing>> {
    let lines = crossings.iter().flat_map(|&(ends, _)| ends).max().map_or(0, |last| last + 1);
    let mut sets = DisjointSets::new(lines);
    crossings.iter().for_each(|&(ends, _)| sets.join(ends));
    let groups = crossings.into_iter().into_group_map_by(|&([line, _], _)| sets.leader(line));
    let renumbered = |(_, crossings): (usize, Vec<Crossing>)| {
        let mut numbers = HashMap::new();
        let mut number = |line| {
            let next = numbers.len();
            *numbers.entry(line).or_insert(next)
        };
        crossings.into_iter().map(|(ends, pieces)| (ends.map(&mut number), pieces)).collect()
    };
    groups.into_iter().sorted_by_key(|&(root, _)| root).map(renumbered).collect()
}
