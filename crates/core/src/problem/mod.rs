//! A puzzle as the engines see it: choices, which of them clash, and what must be chosen.
//!
//! A choice is a kind on a square. Choices are numbered in the order of solutions: strong kinds
//! first, then by file, then by rank. A rule becomes clashes, a [`Cardinality`] or a [`Clause`] where
//! it can, and otherwise one that a [`Propagator`] applies, so that an engine knows nothing of names or boards.

pub(crate) mod armies;
pub(crate) mod attack_rules;
mod attacks;
mod cardinality;
mod clash_cover;
pub(crate) mod clauses;
pub(crate) mod cliques;
mod compile;
mod compiled;
mod components;
pub(crate) mod connection;
mod crossings;
mod describe;
mod disjoint_sets;
mod features;
pub(crate) mod greedy;
mod interplay;
mod maps;
mod matching;
mod merit;
mod orbits;
pub(crate) mod order;
mod pattern;
pub(crate) mod propagation;
mod propagator;
mod relation;
pub(crate) mod rook_graph;
mod room;
mod symmetry;
mod symmetry_group;
mod turns;
mod uncovered;

use std::cmp::Ordering;
use std::ops::RangeInclusive;
use std::sync::Arc;

use attack_rules::AttackRules;
use fixedbitset::FixedBitSet;
use relation::{Relation, Row};
use turns::Shift;

use crate::model::{Placement, Square};
use crate::runtime::Lease;

pub(crate) use cardinality::Cardinality;
pub(crate) use clash_cover::clash_cover;
pub(crate) use compiled::Compiled;
pub(crate) use components::Components;
pub(crate) use crossings::most_crossings;
pub(crate) use disjoint_sets::DisjointSets;
pub(crate) use features::{CARDINALITIES, Feature, Features, LINEAR, PROPAGATED};
pub(crate) use interplay::{Interplay, Loose, Threat};
pub(crate) use merit::{Measure, Merit, Threshold};
pub(crate) use pattern::{Pattern, PlainPuzzle, Ray};
pub(crate) use propagator::Propagator;
pub(crate) use symmetry::Symmetry;
pub(crate) use symmetry_group::SymmetryGroup;
pub use symmetry_group::UpTo;
pub(crate) use turns::Turns;

pub(crate) type Choice = usize;

/// A solution as its choices in ascending order. Solutions sort as these do.
pub(crate) type Selection = Vec<Choice>;

/// A kind, by its place in the puzzle, on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlacedPiece {
    pub(crate) kind: usize,
    pub(crate) square: Square,
}

impl PlacedPiece {
    /// The pieces of a placement, kind by kind.
    pub(crate) fn all_of(placement: &Placement) -> impl Iterator<Item = Self> {
        let of_kind =
            |kind| placement.squares(kind).iter().map(move |&square| Self { kind, square });
        (0..placement.puzzle().kinds().len()).flat_map(of_kind)
    }
}

/// What all the restrictions of one problem share.
struct Graph {
    /// What each choice places: one piece, or under a symmetry a whole orbit.
    pieces: Arc<[Vec<PlacedPiece>]>,
    /// Mutual, and no choice clashes with itself.
    clashes: Relation,
    /// For orbits of choices that lie on two lines each: their lines.
    folded_ends: Option<Vec<rook_graph::Ends>>,
    /// Under the rule `symmetric`: for each choice, the places of its pieces in the order of solutions.
    places: Option<Arc<[Vec<Choice>]>>,
    /// The same clashes in short, if they are alike from every square.
    pattern: Option<Pattern>,
    /// Every solution has at least so many pieces, counting those that are taken.
    fewest_pieces: usize,
    _lease: Lease,
}

impl Graph {
    /// Its memory beside the clashes, with that of the symmetries.
    fn bytes(choices: usize) -> usize {
        choices * 150
    }
}

/// Open choices of which at least one must be chosen.
pub(crate) type Clause = Vec<Choice>;

/// Which sets of open choices are free of clashes, and keep every constraint?
#[derive(Clone)]
pub(crate) struct Problem {
    graph: Arc<Graph>,
    /// Chosen already. The cardinality constraints and clauses speak only of what remains.
    pub(crate) taken: Vec<Choice>,
    pub(crate) open: FixedBitSet,
    pub(crate) cardinalities: Vec<Cardinality>,
    pub(crate) clauses: Vec<Clause>,
    /// What they must keep beyond that.
    pub(crate) attack_rules: Option<Arc<AttackRules>>,
    /// If the pieces must hang together by their attacks: what each of them attacks.
    pub(crate) connection: Option<Arc<AttackRules>>,
    /// How good a solution must be.
    pub(crate) threshold: Option<Threshold>,
    /// A group that maps solutions to solutions, with the identity left out.
    pub(crate) symmetries: Vec<Symmetry>,
    /// A step round a wrapped board that does so too.
    shift: Option<Shift>,
}

impl Problem {
    /// The number of choices, open or not.
    pub(crate) fn choices(&self) -> usize {
        self.graph.pieces.len()
    }

    pub(crate) fn pieces(&self, choice: Choice) -> &[PlacedPiece] {
        &self.graph.pieces[choice]
    }

    /// The choices, open or not, that clash with this one.
    pub(crate) fn clashes(&self, choice: Choice) -> Row<'_> {
        self.graph.clashes.row(choice)
    }

    /// The open choices that clash with this one.
    pub(crate) fn rivals(&self, choice: Choice) -> impl Iterator<Item = Choice> {
        self.clashes(choice).ones().filter(|&rival| self.open.contains(rival))
    }

    /// How many pieces the choices place.
    pub(crate) fn size(&self, choices: &[Choice]) -> usize {
        choices.iter().map(|&choice| self.pieces(choice).len()).sum()
    }

    /// About the memory of one copy, without what restrictions share.
    pub(crate) fn bytes(&self) -> usize {
        let Self { cardinalities, clauses, .. } = self;
        let members: usize =
            cardinalities.iter().map(|cardinality| 2 * cardinality.members.capacity()).sum();
        8 * (members + clauses.iter().map(Vec::capacity).sum::<usize>()) + self.choices() / 8
    }

    /// The whole solution that these open choices complete.
    pub(crate) fn selection(&self, chosen: impl IntoIterator<Item = Choice>) -> Selection {
        let mut selection: Selection = self.taken.iter().copied().chain(chosen).collect();
        selection.sort_unstable();
        selection
    }

    /// Whether it is known without search that there is no solution.
    pub(crate) fn is_impossible(&self) -> bool {
        self.clauses.iter().any(Vec::is_empty)
    }

    /// Whether it has a rule that only a [`Propagator`] knows.
    pub(crate) fn needs_propagator(&self) -> bool {
        self.attack_rules.is_some() || self.connection.is_some() || self.threshold.is_some()
    }

    /// Whether what is taken is a solution by itself.
    pub(crate) fn is_satisfied(&self) -> bool {
        let Self {
            cardinalities,
            clauses,
            attack_rules: _,
            connection: _,
            threshold: _,
            graph: _,
            taken: _,
            open: _,
            symmetries: _,
            shift: _,
        } = self;
        let propagator =
            || Propagator::new(self, &[], self.choices().div_ceil(64), |choice| choice);
        clauses.is_empty()
            && cardinalities.iter().all(|cardinality| cardinality.least == 0)
            && propagator().is_none_or(|mut propagator| propagator.accepts([].into_iter(), &[]))
    }

    /// The solutions that have all of `forced` and none of `forbidden`.
    pub(crate) fn restrict(
        &self,
        forced: impl IntoIterator<Item = Choice>,
        forbidden: impl IntoIterator<Item = Choice>,
    ) -> Self {
        let mut rest = self.clone();
        let mut chosen = FixedBitSet::with_capacity(self.choices());
        chosen.extend(self.taken.iter().copied());
        for choice in forbidden {
            if chosen.contains(choice) {
                return rest.impossible();
            }
            rest.open.remove(choice);
        }
        for choice in forced {
            if chosen.put(choice) {
                continue;
            }
            if !rest.open.contains(choice) {
                return rest.impossible();
            }
            rest.open.remove(choice);
            self.clashes(choice).remove_from(&mut rest.open);
            rest.taken.push(choice);
        }
        // No `..`: a new field must come to speak of what remains, too.
        let Self {
            cardinalities,
            clauses,
            open,
            symmetries,
            shift,
            graph: _,
            taken: _,
            attack_rules: _,
            connection: _,
            threshold: _,
        } = &mut rest;
        for cardinality in cardinalities {
            let used = cardinality.members.iter().filter(|&&(choice, _)| chosen.contains(choice));
            let used = used.map(|&(_, weight)| weight).sum();
            let Some(most) = cardinality.most.checked_sub(used) else { return rest.impossible() };
            (cardinality.least, cardinality.most) = (cardinality.least.saturating_sub(used), most);
        }
        clauses.retain(|clause| !clause.iter().any(|&choice| chosen.contains(choice)));
        symmetries.retain(|symmetry| symmetry.keeps(&chosen) && symmetry.keeps(open));
        shift.take_if(|shift| !(shift.step.keeps(&chosen) && shift.step.keeps(open)));
        rest.tidy()
    }

    /// How many pieces a choice places, of the kinds that `counts` picks.
    pub(crate) fn weight(&self, choice: Choice, counts: impl Fn(usize) -> bool) -> u32 {
        self.pieces(choice).iter().filter(|piece| counts(piece.kind)).count() as u32
    }

    /// A cardinality constraint on the pieces of those kinds that open choices place.
    pub(crate) fn cardinality_of_kinds(
        &self,
        counts: impl Fn(usize) -> bool,
        amount: RangeInclusive<u32>,
    ) -> Cardinality {
        let members = self.open.ones().map(|choice| (choice, self.weight(choice, &counts)));
        let (least, most) = amount.into_inner();
        Cardinality { members: members.filter(|&(_, weight)| weight > 0).collect(), least, most }
    }

    /// The solutions with so many pieces of the kinds that `counts` picks, those taken included.
    /// It goes by kind alone, so every symmetry stays one.
    pub(crate) fn with_cardinality(
        self,
        counts: impl Fn(usize) -> bool,
        amount: RangeInclusive<u64>,
    ) -> Self {
        let used = self.taken.iter().map(|&choice| u64::from(self.weight(choice, &counts))).sum();
        let Some(most) = amount.end().checked_sub(used) else { return self.impossible() };
        let narrow = |amount: u64| u32::try_from(amount).unwrap_or(u32::MAX);
        let least = narrow(amount.start().saturating_sub(used));
        let mut rest = self;
        rest.cardinalities.push(rest.cardinality_of_kinds(counts, least..=narrow(most)));
        rest.tidy()
    }

    /// The solutions that have at least one of these open choices.
    pub(crate) fn with_clause(mut self, choices: impl IntoIterator<Item = Choice>) -> Self {
        self.clauses.push(choices.into_iter().collect());
        self.symmetries.clear();
        self.shift = None;
        self.tidy()
    }

    /// The same solutions, with each cardinality constraint that its cliques can only just meet put as
    /// clauses: one choice from each clique, and one of the heaviest.
    pub(crate) fn tightened(&self) -> Self {
        let mut tight = Self { cardinalities: Vec::new(), ..self.clone() };
        for cardinality in &self.cardinalities {
            let cliques = cliques::cover(self, cardinality.choices());
            match cliques::capacity(cardinality, &cliques).cmp(&cardinality.least) {
                Ordering::Less => return tight.impossible(),
                Ordering::Greater => tight.cardinalities.push(cardinality.clone()),
                Ordering::Equal => tight.clauses.extend(cliques.into_iter().map(|mut clique| {
                    let heaviest = cliques::heaviest(cardinality, &clique);
                    clique.retain(|&choice| cardinality.weight(choice) == heaviest);
                    clique
                })),
            }
        }
        tight
    }

    /// Closes the choices that a cardinality constraint has no room for, and drops what no longer
    /// matters.
    fn tidy(mut self) -> Self {
        let Self {
            cardinalities,
            clauses,
            open,
            graph: _,
            taken: _,
            attack_rules: _,
            connection: _,
            threshold: _,
            symmetries: _,
            shift: _,
        } = &mut self;
        for cardinality in cardinalities.iter() {
            let heavy =
                cardinality.members.iter().filter(|&&(_, weight)| weight > cardinality.most);
            heavy.for_each(|&(choice, _)| open.remove(choice));
        }
        for cardinality in cardinalities {
            cardinality.members.retain(|&(choice, _)| open.contains(choice));
            cardinality.most = cardinality.most.min(cardinality.total());
        }
        for clause in clauses {
            clause.retain(|&choice| open.contains(choice));
        }
        if self.is_impossible() || self.cardinalities.iter().any(|one| one.least > one.most) {
            return self.impossible();
        }
        self.cardinalities.retain(|one| one.least > 0 || one.most < one.total());
        self
    }

    fn impossible(mut self) -> Self {
        self.open.clear();
        self.cardinalities.clear();
        self.symmetries.clear();
        (self.shift, self.attack_rules, self.connection, self.threshold) = (None, None, None, None);
        self.clauses = vec![Vec::new()];
        self
    }
}
