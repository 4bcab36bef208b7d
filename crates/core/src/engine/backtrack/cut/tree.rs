//! What is the same for all the subtrees of a problem. It is frozen with the recipe.

use itertools::Itertools;

use crate::model::Result;
use crate::problem::{Choice, Problem, Quota, Symmetry, Turns, cliques};
use crate::runtime::Run;

/// A quota, with its members divided into cliques.
pub(crate) struct DividedQuota {
    pub(crate) quota: Quota,
    pub(crate) heaviest: u32,
    /// The cliques of two or more, each with its greatest weight.
    pub(crate) cliques: Vec<(Vec<Choice>, u32)>,
    /// The members that are in none of them.
    pub(crate) singles: Vec<Choice>,
}

pub(crate) struct Tree {
    /// The open choices. A subtree knows them by their places here, as bits.
    pub(super) choices: Vec<Choice>,
    /// In the order of their first members.
    pub(crate) quotas: Vec<DividedQuota>,
    /// The group that the cut saves work by, with the identity left out.
    pub(crate) symmetries: Vec<Symmetry>,
}

impl Tree {
    pub(crate) fn new(problem: &Problem, run: &Run) -> Result<Self> {
        let quotas = problem.quotas.iter().sorted_by_key(|quota| quota.choices().next());
        Ok(Self {
            choices: problem.open.ones().collect(),
            quotas: quotas
                .map(|quota| run.check().map(|()| divide(problem, quota)))
                .try_collect()?,
            symmetries: symmetries(problem),
        })
    }

    /// Where each bit stands in the fingerprint of the jobs, and the words that a set takes there.
    /// An army of exact amounts has each kind padded to the same number of words.
    pub(super) fn saved_positions(&self, problem: &Problem) -> (Vec<usize>, usize) {
        let quotas = || self.quotas.iter().map(|divided| &divided.quota);
        let kinds = self.quotas.len();
        let block = quotas().map(|quota| quota.members.len().div_ceil(64)).max().unwrap_or(0);
        let is_padded = problem.needs.is_empty()
            && (1..=16).contains(&kinds)
            && quotas().all(|quota| quota.least == quota.most && quota.is_unweighted())
            && quotas().flat_map(Quota::choices).eq(problem.open.ones())
            && block * kinds <= 2 * problem.choices().div_ceil(64) + kinds;
        if !is_padded {
            let bits = self.choices.len();
            return ((0..bits).collect(), bits.div_ceil(64).max(1));
        }
        let starts = (0..).step_by(64 * block);
        let positions = quotas().zip(starts).flat_map(|(q, start)| start..start + q.members.len());
        (positions.collect(), block * kinds)
    }
}

fn divide(problem: &Problem, quota: &Quota) -> DividedQuota {
    let members = quota.choices().collect_vec();
    let heaviest = cliques::heaviest(quota, &members);
    // Cliques can show nothing about a single piece.
    let (cliques, singles): (Vec<_>, Vec<_>) = match quota.least {
        0 | 1 => (Vec::new(), vec![members]),
        _ => cliques::cover(problem, &members).into_iter().partition(|clique| clique.len() > 1),
    };
    let weighed = |clique: Vec<Choice>| {
        let weight = cliques::heaviest(quota, &clique);
        (clique, weight)
    };
    let cliques = cliques.into_iter().map(weighed).collect();
    DividedQuota { quota: quota.clone(), heaviest, cliques, singles: singles.concat() }
}

/// The turns of a wrapped board are more than its rotations and reflections. But the cut goes
/// through the placements on a whole ring to use them, so those must be few, as for riders.
fn symmetries(problem: &Problem) -> Vec<Symmetry> {
    let is_better = |turns: &Turns| {
        let rings = problem.open.ones().into_group_map_by(|&choice| {
            let piece = problem.pieces(choice)[0];
            (piece.kind, turns.turn.ring(piece.square))
        });
        let holds_one =
            |ring: &Vec<Choice>| ring[1..].iter().all(|&c| problem.clashes(ring[0]).contains(c));
        turns.group.len() > problem.symmetries.len() && rings.values().all(holds_one)
    };
    let better = problem.turns().filter(is_better);
    better.map_or_else(|| problem.symmetries.clone(), |turns| turns.group)
}
