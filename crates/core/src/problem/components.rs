//! A problem that falls into independent components, which only one sum holds together.
//!
//! A component is made a problem of its own by deciding all the others as some solution does. Every rule
//! then still holds as it stands, so no engine needs to know.

use std::ops::RangeInclusive;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Cardinality, Choice, DisjointSets, Problem};

/// Each costs a copy of the problem, so beyond this many the small ones are put together.
const MOST_COMPONENTS: usize = 64;

/// The solutions of `relaxed` are all the ways to combine one solution of each component.
pub(crate) struct Components {
    /// The problem without the sum.
    pub(crate) relaxed: Problem,
    pub(crate) sum: Cardinality,
    /// The open choices of each. There are two at least.
    members: Vec<FixedBitSet>,
}

impl Components {
    /// With the problem's last cardinality constraint as the sum. That is an amount, if it has one.
    pub(crate) fn of(problem: &Problem) -> Option<Self> {
        let mut relaxed = problem.clone();
        let sum = relaxed.cardinalities.pop().unwrap_or_default();
        Self::with_sum(relaxed, sum)
    }

    pub(crate) fn with_sum(mut relaxed: Problem, sum: Cardinality) -> Option<Self> {
        let members = bundled(&relaxed, &labels(&relaxed));
        // A map of the whole problem may have exchanged the sum with another constraint.
        let keeps_sum = |map: &super::Symmetry| {
            sum.members.iter().all(|&(choice, weight)| sum.weight(map.of(choice)) == weight)
        };
        relaxed.symmetries.retain(keeps_sum);
        relaxed.shift.take_if(|shift| !keeps_sum(&shift.step));
        (members.len() > 1).then_some(Self { relaxed, sum, members })
    }

    pub(crate) fn len(&self) -> usize {
        self.members.len()
    }

    /// What the choices of a solution give to the sum in one component.
    pub(crate) fn share(&self, component: usize, solution: &[Choice]) -> u32 {
        let own = solution.iter().filter(|&&choice| self.members[component].contains(choice));
        own.map(|&choice| self.sum.weight(choice)).sum()
    }

    /// The solutions that differ from one only in a component, and have such a share of the sum there.
    pub(crate) fn varying(
        &self,
        component: usize,
        solution: &[Choice],
        shares: RangeInclusive<u32>,
    ) -> Problem {
        let (forced, forbidden): (Vec<_>, Vec<_>) = (self.relaxed.open)
            .difference(&self.members[component])
            .partition(|choice| solution.binary_search(choice).is_ok());
        let mut problem = self.relaxed.restrict(forced, forbidden);
        let (least, most) = shares.into_inner();
        let is_own = |&(choice, _): &(Choice, u32)| self.members[component].contains(choice);
        let members = self.sum.members.iter().copied().filter(is_own).collect();
        problem.cardinalities.push(Cardinality { members, least, most });
        problem.tidy()
    }
}

/// For each choice, a number that it shares with all on which a rule makes it depend.
pub(super) fn labels(problem: &Problem) -> Vec<usize> {
    // No `..`: a new field does not compile until it joins the choices that it speaks of.
    let Problem {
        cardinalities,
        clauses,
        attack_rules,
        connection,
        threshold,
        open,
        taken,
        graph: _,
        symmetries: _,
        shift: _,
    } = problem;
    // The squares are numbered after the choices.
    let squares = attack_rules.as_ref().map_or(0, |rules| rules.area);
    let mut sets = DisjointSets::new(problem.choices() + squares);
    open.ones().for_each(|choice| sets.join(problem.rivals(choice).chain([choice])));
    sets.join(open.ones().filter(|_| connection.is_some() || threshold.is_some()));
    clauses.iter().for_each(|clause| sets.join(clause.iter().copied()));
    cardinalities.iter().for_each(|cardinality| sets.join(cardinality.choices()));
    for (rules, choice) in
        attack_rules.iter().cartesian_product(open.ones().chain(taken.clone()).collect_vec())
    {
        for &piece in problem.pieces(choice) {
            let seen = rules.reach(piece).seen().chain([rules.square(piece)]);
            let seen = seen.filter(|&square| square < squares && !rules.walls.contains(square));
            sets.join(seen.map(|square| problem.choices() + square).chain([choice]));
        }
    }
    (0..problem.choices()).map(|choice| sets.leader(choice)).collect()
}

/// The open choices of each label, from the fewest. Small components share a set.
fn bundled(problem: &Problem, labels: &[usize]) -> Vec<FixedBitSet> {
    let components = problem.open.ones().into_group_map_by(|&choice| labels[choice]).into_values();
    let enough = problem.open.count_ones(..) / MOST_COMPONENTS;
    let components = components.sorted_by_key(|members| (members.len(), members[0]));
    let bundles = components.coalesce(|a, b| {
        if a.len() + b.len() <= 2 * enough { Ok([a, b].concat()) } else { Err((a, b)) }
    });
    let as_set = |members: Vec<Choice>| {
        let mut set = FixedBitSet::with_capacity(problem.choices());
        set.extend(members);
        set
    };
    bundles.map(as_set).collect()
}
