//! What a propagator reads and never writes.

use std::sync::Arc;

use itertools::Itertools;
use standoff_simd::bits::insert;

use crate::problem::attack_rules::{AttackRules, Piece};
use crate::problem::{Cardinality, Choice, Problem};

/// The rules, in the bits by which a search knows the open choices.
pub(super) struct Tables {
    pub(super) rules: Arc<AttackRules>,
    pub(super) taken: Vec<Piece>,
    pub(super) pieces_of: Vec<Vec<Piece>>,
    /// For each square, the bits that place a piece there, with its kind.
    pub(super) at: Vec<Vec<(usize, usize)>>,
    /// For each square, the bits that could attack it; if any rule asks.
    pub(super) attackers: Vec<Vec<u64>>,
    pub(super) largest_orbit: u32,
    pub(super) kinds: Vec<KindTables>,
    /// The bits of the blockers, if the problem is plain once those are placed.
    pub(super) blockers: Option<Vec<u64>>,
}

pub(super) struct KindTables {
    pub(super) bits: Vec<u64>,
    pub(super) is_blocker: bool,
    /// A cardinality constraint that only this kind fills, with its least; and one that counts all of
    /// it, with its most.
    pub(super) least: Option<(usize, u64)>,
    pub(super) most: Option<(usize, u64)>,
}

impl Tables {
    pub(super) fn new(
        problem: &Problem,
        rules: Arc<AttackRules>,
        cardinalities: &[&Cardinality],
        words: usize,
        bit: impl Fn(Choice) -> usize,
    ) -> Self {
        let pieces =
            |choice| problem.pieces(choice).iter().map(|&piece| (piece.kind, rules.square(piece)));
        let asks = rules.count_attackers() || rules.cover.is_some();
        let mut attackers = vec![vec![0; words]; if asks { rules.area + 1 } else { 0 }];
        let (mut pieces_of, mut at) =
            (vec![Vec::new(); 64 * words], vec![Vec::new(); rules.area + 1]);
        let mut bits = vec![vec![0; words]; rules.kinds.len()];
        for choice in problem.open.ones() {
            pieces_of[bit(choice)] = pieces(choice).collect();
            for (kind, square) in pieces(choice) {
                at[square].push((bit(choice), kind));
                insert(&mut bits[kind], bit(choice));
                let targets = rules.kinds[kind].reach[square].possible().filter(|_| asks);
                targets.for_each(|target| insert(&mut attackers[target], bit(choice)));
            }
        }
        let kind_tables = |(kind, bits): (usize, Vec<u64>)| {
            let [least, most] = problem.cardinalities_of_kind(kind, cardinalities);
            KindTables { bits, is_blocker: rules.is_blocker(kind), least, most }
        };
        let kinds = bits.into_iter().enumerate().map(kind_tables).collect_vec();
        let blockers = problem.blockers().map(|blockers| {
            let mut bits = vec![0; words];
            blockers.into_iter().for_each(|choice| insert(&mut bits, bit(choice)));
            bits
        });
        Self {
            taken: problem.taken.iter().flat_map(|&choice| pieces(choice)).collect(),
            largest_orbit: pieces_of.iter().map(Vec::len).max().unwrap_or(1) as u32,
            pieces_of,
            at,
            attackers,
            kinds,
            blockers,
            rules,
        }
    }
}

impl Problem {
    /// Among `cardinalities`, by their places: the highest least of one that only this kind fills, and
    /// the lowest most of one that counts every piece of it.
    pub(crate) fn cardinalities_of_kind(
        &self,
        kind: usize,
        cardinalities: &[&Cardinality],
    ) -> [Option<(usize, u64)>; 2] {
        let own = |choice| self.weight(choice, |other| other == kind);
        let choices = self.open.ones().filter(|&choice| own(choice) > 0).collect_vec();
        let cardinalities = || cardinalities.iter().enumerate();
        let only = cardinalities().filter(|(_, cardinality)| {
            cardinality.members.iter().all(|&(choice, weight)| weight <= own(choice))
        });
        let all = cardinalities().filter(|(_, cardinality)| {
            choices.iter().all(|&choice| cardinality.weight(choice) >= own(choice))
        });
        [
            only.map(|(place, cardinality)| (place, cardinality.least.into()))
                .max_by_key(|&(_, least)| least),
            all.map(|(place, cardinality)| (place, cardinality.most.into()))
                .min_by_key(|&(_, most)| most),
        ]
    }
}
