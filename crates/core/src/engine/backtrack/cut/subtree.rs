//! One subtree, and how it is cut into smaller ones. It is frozen with the recipe.

use itertools::Itertools;
use standoff_simd::bits::{contains, first_one, insert, ones, population, remove};

use super::cover_bound::{CoverBound, CoverTables};
use super::tree::{DividedCardinality, Tree};
use crate::problem::{Choice, Problem};
use crate::runtime::Fingerprint;

/// A board with more maps than a square has can have an orbit with far too many subsets to go through. So many
/// are tried, which are all those of an orbit on a hexagon.
const MOST_SUBSETS: usize = 1 << 12;

/// A node of the search. The one with the most open choices is the greatest, and is cut first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Subtree {
    open_choices: u32,
    taken: Vec<usize>,
    open: Vec<u64>,
    /// How many subtrees it stands for.
    pub(crate) images: u32,
    /// The tree's symmetries that map it onto itself, by their places.
    symmetries: Vec<usize>,
}

impl Subtree {
    pub(super) fn root(tree: &Tree) -> Self {
        let mut open = vec![0; tree.choices.len().div_ceil(64)];
        (0..tree.choices.len()).for_each(|bit| insert(&mut open, bit));
        Self::new(Vec::new(), open, 1, (0..tree.symmetries.len()).collect())
    }

    fn new(taken: Vec<usize>, open: Vec<u64>, images: u32, symmetries: Vec<usize>) -> Self {
        Self { open_choices: population(&open), taken, open, images, symmetries }
    }

    pub(super) fn depth(&self) -> usize {
        self.taken.len()
    }

    pub(crate) fn taken(&self, tree: &Tree) -> impl Iterator<Item = Choice> {
        self.taken.iter().map(|&bit| tree.choices[bit])
    }

    /// The tree's choices that are not open, those taken included.
    pub(crate) fn closed(&self, tree: &Tree) -> impl Iterator<Item = Choice> {
        (0..tree.choices.len())
            .filter(|&bit| !contains(&self.open, bit))
            .map(|bit| tree.choices[bit])
    }

    pub(super) fn describe(&self, positions: &[usize], words: usize, print: &mut Fingerprint) {
        print
            .add_places(self.taken.iter().map(|&bit| positions[bit]).chain([self.images as usize]));
        let mut open = vec![0; words];
        ones(&self.open).for_each(|bit| insert(&mut open, positions[bit]));
        print.add(open);
    }
}

pub(super) enum Branching {
    Dead,
    Solved,
    On(Fork),
}

pub(super) struct Fork {
    /// The choices to try, in ascending order.
    bits: Vec<usize>,
    /// Whether every solution has one of them.
    is_complete: bool,
    /// What the bounds leave open.
    open: Vec<u64>,
}

/// Some choices that are worth branching on.
struct Branch<'a> {
    /// Lower is better: about how many children there will be.
    score: u32,
    choices: &'a [Choice],
    first_only: bool,
    is_complete: bool,
}

pub(super) struct Cutter<'a> {
    problem: &'a Problem,
    tree: &'a Tree,
    bit_of: Vec<usize>,
    /// The members of each cardinality constraint.
    members: Vec<Vec<Choice>>,
    cover: CoverTables,
}

impl<'a> Cutter<'a> {
    pub(super) fn new(problem: &'a Problem, tree: &'a Tree) -> Self {
        let mut bit_of = vec![0; problem.choices()];
        tree.choices.iter().enumerate().for_each(|(bit, &choice)| bit_of[choice] = bit);
        let cardinalities = tree.undivided();
        let cover =
            CoverTables::new(problem, &cardinalities, tree.choices.len(), |choice| bit_of[choice]);
        let members =
            cardinalities.iter().map(|cardinality| cardinality.choices().collect()).collect();
        Self { problem, tree, bit_of, members, cover }
    }

    /// Finds out whether the subtree can hold a solution, and where its options are fewest.
    pub(super) fn examine(&self, subtree: &Subtree, bound: &mut CoverBound) -> Branching {
        let (cardinalities, clauses) = (&self.tree.cardinalities, &self.problem.clauses);
        let placed =
            cardinalities.iter().map(|divided| self.placed(divided, &subtree.taken)).collect_vec();
        let mut unmet = vec![0; clauses.len().div_ceil(64)];
        (0..clauses.len()).for_each(|clause| insert(&mut unmet, clause));
        for &bit in &subtree.taken {
            unmet.iter_mut().zip(self.cover.met_by(bit)).for_each(|(unmet, met)| *unmet &= !met);
        }
        let mut open = subtree.open.clone();
        let room = |number: usize| {
            cardinalities[number].cardinality.most.saturating_sub(placed[number]).into()
        };
        if let Some(left) = self.cover.left(room)
            && !bound.suffices(&self.cover, subtree.taken.len(), left, &mut open, &unmet)
        {
            return Branching::Dead;
        }

        let mut branches = Vec::new();
        for (number, (divided, &placed)) in cardinalities.iter().zip(&placed).enumerate() {
            if placed > divided.cardinality.most {
                return Branching::Dead;
            }
            if placed < divided.cardinality.least {
                let missing = divided.cardinality.least - placed;
                branches.push(self.for_cardinality(number, missing, &open));
            }
        }
        branches.extend(ones(&unmet).map(|clause| {
            let (choices, score) = (&clauses[clause][..], self.overlap(&clauses[clause], &open));
            (score > 0).then_some(Branch { score, choices, first_only: false, is_complete: true })
        }));
        let Some(branches): Option<Vec<_>> = branches.into_iter().collect() else {
            return Branching::Dead;
        };
        let (bits, is_complete) = match branches.into_iter().min_by_key(|c| c.score) {
            Some(Branch { choices, first_only, is_complete, .. }) => {
                let bits = choices.iter().map(|&c| self.bit_of[c]).filter(|&b| contains(&open, b));
                (bits.sorted().take(if first_only { 1 } else { usize::MAX }).collect(), is_complete)
            }
            None => match first_one(&open) {
                Some(first) => (vec![first], false),
                None => return Branching::Solved,
            },
        };
        Branching::On(Fork { bits, is_complete, open })
    }

    /// Where to branch for a cardinality constraint that lacks `missing`, or `None` if its cliques
    /// cannot give that.
    fn for_cardinality(&self, number: usize, missing: u32, open: &[u64]) -> Option<Branch<'_>> {
        let DividedCardinality { heaviest, cliques, singles, .. } =
            &self.tree.cardinalities[number];
        let open_singles = self.overlap(singles, open);
        let sized =
            cliques.iter().map(|(clique, weight)| (self.overlap(clique, open), *weight, clique));
        let sized = sized.filter(|&(size, ..)| size > 0).collect_vec();
        let capacity = sized.iter().map(|&(_, weight, _)| weight).sum::<u32>();
        let slack = (capacity + open_singles * heaviest).checked_sub(missing)?;
        let among = open_singles + sized.iter().map(|&(size, ..)| size).sum::<u32>();

        let first_only = open_singles > 0;
        let (size, weight, choices) = match first_only {
            true => (1, *heaviest, singles),
            false => sized.into_iter().min_by_key(|&(size, ..)| size)?,
        };
        Some(if slack < weight {
            Branch { score: size, choices, first_only, is_complete: true }
        } else if missing == 1 {
            let choices = &self.members[number];
            Branch { score: among, choices, first_only: false, is_complete: true }
        } else {
            let score = (among + 1).saturating_sub(missing).max(2);
            Branch { score, choices, first_only, is_complete: false }
        })
    }

    pub(super) fn children(&self, subtree: &Subtree, fork: Fork) -> Vec<Subtree> {
        let Fork { bits, is_complete, mut open } = fork;
        if !subtree.symmetries.is_empty() {
            let smallest = || ones(&subtree.open).min_by_key(|&bit| self.orbit(subtree, bit).len());
            let children = |bit| self.children_up_to_symmetry(subtree, bit);
            if let Some(children) = children(bits[0]).or_else(|| children(smallest()?)) {
                return children;
            }
        }
        let mut children = Vec::new();
        for bit in bits {
            let (mut taken, mut rest) = (subtree.taken.clone(), open.clone());
            self.take(bit, &mut taken, &mut rest);
            children.push(Subtree::new(taken, rest, subtree.images, Vec::new()));
            remove(&mut open, bit);
        }
        if !is_complete {
            children.push(Subtree::new(subtree.taken.clone(), open, subtree.images, Vec::new()));
        }
        children
    }

    fn image(&self, symmetry: usize, bit: usize) -> usize {
        self.bit_of[self.tree.symmetries[symmetry].of(self.tree.choices[bit])]
    }

    fn orbit(&self, subtree: &Subtree, bit: usize) -> Vec<usize> {
        let images = subtree.symmetries.iter().map(|&symmetry| self.image(symmetry, bit));
        images.chain([bit]).sorted().dedup().collect()
    }

    /// Cuts by which choices of one orbit are taken, and keeps the first of equivalent subsets, unless
    /// those are too many.
    fn children_up_to_symmetry(&self, subtree: &Subtree, bit: usize) -> Option<Vec<Subtree>> {
        let (symmetries, orbit) = (&subtree.symmetries, self.orbit(subtree, bit));
        let mut left = if self.problem.symmetries.len() < 8 { usize::MAX } else { MOST_SUBSETS };
        let mut children = Vec::new();
        let mut subsets = vec![Vec::new()];
        while let Some(subset) = subsets.pop() {
            left = left.checked_sub(1)?;
            let (mut taken, mut open) = (subtree.taken.clone(), subtree.open.clone());
            subset.iter().for_each(|&bit| self.take(bit, &mut taken, &mut open));
            let later =
                orbit.iter().filter(|&bit| subset.last() < Some(bit) && contains(&open, *bit));
            subsets.extend(later.map(|&bit| [&subset[..], &[bit]].concat()));

            let moved =
                |&s: &usize| subset.iter().map(|&bit| self.image(s, bit)).sorted().collect_vec();
            if symmetries.iter().all(|symmetry| moved(symmetry) >= subset) {
                let keeping =
                    symmetries.iter().copied().filter(|s| moved(s) == subset).collect_vec();
                let images = (symmetries.len() + 1) / (keeping.len() + 1);
                orbit.iter().for_each(|&bit| remove(&mut open, bit));
                children.push(Subtree::new(taken, open, subtree.images * images as u32, keeping));
            }
        }
        Some(children)
    }

    /// Takes a bit, and closes it, its rivals, and the members of each cardinality constraint that it
    /// fills.
    fn take(&self, bit: usize, taken: &mut Vec<usize>, open: &mut [u64]) {
        taken.push(bit);
        let choice = self.tree.choices[bit];
        let mut close = |choice: Choice| remove(open, self.bit_of[choice]);
        self.problem.rivals(choice).chain([choice]).for_each(&mut close);
        for divided in
            self.tree.cardinalities.iter().filter(|divided| divided.cardinality.weight(choice) > 0)
        {
            if self.placed(divided, taken) >= divided.cardinality.most {
                divided.cardinality.choices().for_each(&mut close);
            }
        }
    }

    fn placed(&self, divided: &DividedCardinality, taken: &[usize]) -> u32 {
        taken.iter().map(|&bit| divided.cardinality.weight(self.tree.choices[bit])).sum()
    }

    fn overlap(&self, choices: &[Choice], open: &[u64]) -> u32 {
        choices.iter().map(|&choice| u32::from(contains(open, self.bit_of[choice]))).sum()
    }
}
