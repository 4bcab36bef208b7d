//! What is the same for all the subtrees of a problem. It is frozen with the recipe.

use itertools::Itertools;

use crate::model::Result;
use crate::problem::{Cardinality, Choice, Problem, Symmetry, Turns, cliques};
use crate::runtime::Run;

/// A cardinality constraint, with its members divided into cliques.
pub(crate) struct DividedCardinality {
    pub(crate) cardinality: Cardinality,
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
    pub(crate) cardinalities: Vec<DividedCardinality>,
    /// The group that the cut saves work by, with the identity left out.
    pub(crate) symmetries: Vec<Symmetry>,
}

impl Tree {
    pub(crate) fn new(problem: &Problem, run: &Run) -> Result<Self> {
        let cardinalities =
            problem.cardinalities.iter().sorted_by_key(|cardinality| cardinality.choices().next());
        Ok(Self {
            choices: problem.open.ones().collect(),
            cardinalities: cardinalities
                .map(|cardinality| run.check().map(|()| divide(problem, cardinality)))
                .try_collect()?,
            symmetries: symmetries(problem),
        })
    }

    /// The cardinality constraints, in their order here.
    pub(crate) fn undivided(&self) -> Vec<&Cardinality> {
        self.cardinalities.iter().map(|divided| &divided.cardinality).collect()
    }

    /// Where each bit stands in the fingerprint of the jobs, and the words that a set takes there.
    /// An army of exact amounts has each kind padded to the same number of words.
    pub(super) fn saved_positions(&self, problem: &Problem) -> (Vec<usize>, usize) {
        let (amounts, kinds) = (self.undivided(), self.cardinalities.len());
        let block =
            amounts.iter().map(|amount| amount.members.len().div_ceil(64)).max().unwrap_or(0);
        let is_padded = problem.clauses.is_empty()
            && (1..=16).contains(&kinds)
            && amounts.iter().all(|amount| amount.is_exact() && amount.is_unweighted())
            && amounts.iter().flat_map(|amount| amount.choices()).eq(problem.open.ones())
            && block * kinds <= 2 * problem.choices().div_ceil(64) + kinds;
        if !is_padded {
            let bits = self.choices.len();
            return ((0..bits).collect(), bits.div_ceil(64).max(1));
        }
        let starts = (0..).step_by(64 * block);
        let positions =
            amounts.iter().zip(starts).flat_map(|(one, start)| start..start + one.members.len());
        (positions.collect(), block * kinds)
    }
}

fn divide(problem: &Problem, cardinality: &Cardinality) -> DividedCardinality {
    let members = cardinality.choices().collect_vec();
    let heaviest = cliques::heaviest(cardinality, &members);
    // Cliques can show nothing about a single piece.
    let (cliques, singles): (Vec<_>, Vec<_>) = match cardinality.least {
        0 | 1 => (Vec::new(), vec![members]),
        _ => cliques::cover(problem, &members).into_iter().partition(|clique| clique.len() > 1),
    };
    let weighed = |clique: Vec<Choice>| {
        let weight = cliques::heaviest(cardinality, &clique);
        (clique, weight)
    };
    let cliques = cliques.into_iter().map(weighed).collect();
    DividedCardinality {
        cardinality: cardinality.clone(),
        heaviest,
        cliques,
        singles: singles.concat(),
    }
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
