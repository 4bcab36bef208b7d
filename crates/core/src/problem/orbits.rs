//! The solutions that a map leaves in place. They are made of whole orbits, so they are a smaller
//! problem whose choices are the orbits.

use std::borrow::Cow;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Cardinality, Choice, Graph, Problem, Relation, Symmetry, rook_graph};
use crate::model::Result;
use crate::runtime::Run;

/// Its least choice comes first.
type Orbit = Vec<Choice>;

impl Problem {
    /// The solutions that a symmetry of this problem maps to themselves, for counting and finding.
    pub(crate) fn fixed_by(&self, symmetry: &Symmetry, run: &Run) -> Result<Self> {
        let orbits = self.open.ones().map(|choice| symmetry.orbit(choice));
        let mut orbits =
            orbits.filter(|orbit| is_led(orbit) && self.fits(&orbit[..1], orbit)).collect_vec();
        let folded_ends = rook_graph::folded_ends(self, &orbits);
        let mut open = FixedBitSet::with_capacity(orbits.len() + 1);
        open.insert_range(..orbits.len());
        // What is taken already becomes one last choice.
        let taken = vec![orbits.len()];
        orbits.push(self.taken.clone());
        // Each choice of an orbit has the images of the rivals of the first.
        let (graph, folded) = self.fold(&orbits, open, 1, run)?;
        Ok(Self { graph: Arc::new(Graph { folded_ends, ..graph }), taken, ..folded }.tidy())
    }

    /// The same for any map, symmetry or not, where nothing is taken yet. Every orbit stays a choice,
    /// open or not, and the order of solutions is kept.
    pub(super) fn symmetric_under(&self, map: &Symmetry, run: &Run) -> Result<Self> {
        let orbits =
            (0..self.choices()).map(|choice| map.orbit(choice)).filter(is_led).collect_vec();
        let mut open = FixedBitSet::with_capacity(orbits.len());
        open.extend(orbits.iter().positions(|orbit| self.fits(orbit, orbit)));
        let fitting = open.ones().map(|number| orbits[number].clone()).collect_vec();
        let folded_ends = rook_graph::folded_ends(self, &fitting).map(|ends| {
            let mut all = vec![[0; 2]; orbits.len()];
            open.ones().zip(ends).for_each(|(number, ends)| all[number] = ends);
            all
        });
        let (graph, folded) = self.fold(&orbits, open, usize::MAX, run)?;
        let graph = Arc::new(Graph { folded_ends, places: Some(orbits.into()), ..graph });
        Ok(Self { graph, ..folded }.tidy())
    }

    /// Whether all of an orbit is open, and clashes with none of `some`.
    fn fits(&self, some: &[Choice], orbit: &[Choice]) -> bool {
        let is_clear = |choice| some.iter().all(|&other| !self.clashes(other).contains(choice));
        orbit.iter().all(|&choice| self.open.contains(choice) && is_clear(choice))
    }

    /// The graph of the `open` orbits, from the rivals of so many `telling` choices of each, and the
    /// rest of their problem.
    fn fold(
        &self,
        orbits: &[Orbit],
        open: FixedBitSet,
        telling: usize,
        run: &Run,
    ) -> Result<(Graph, Self)> {
        let mut orbit_of = vec![None; self.choices()];
        for number in open.ones() {
            orbits[number].iter().for_each(|&choice| orbit_of[choice] = Some(number));
        }
        let _lease = run.memory().lease(Graph::bytes(orbits.len()))?;
        let rivals = |number: usize, row: &mut Vec<_>| {
            let members =
                orbits[number].iter().take(if open.contains(number) { telling } else { 0 });
            row.extend(members.flat_map(|&c| self.rivals(c)).filter_map(|rival| orbit_of[rival]));
        };
        let pieces_of =
            |orbit: &Orbit| orbit.iter().flat_map(|&c| self.pieces(c)).copied().collect();
        let graph = Graph {
            pieces: orbits.iter().map(pieces_of).collect(),
            clashes: Relation::new(orbits.len(), rivals, run)?,
            folded_ends: None,
            places: None,
            pattern: None,
            fewest_pieces: self.graph.fewest_pieces,
            _lease,
        };
        let cardinality_of = |cardinality: &Cardinality| {
            let members =
                cardinality.members.iter().filter_map(|&(c, weight)| Some((orbit_of[c]?, weight)));
            let merge = |a: (Choice, u32), b: (Choice, u32)| {
                if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }
            };
            Cardinality { members: members.sorted().coalesce(merge).collect(), ..*cardinality }
        };
        let clause_of = |clause: &Vec<Choice>| {
            clause.iter().filter_map(|&choice| orbit_of[choice]).sorted().dedup().collect_vec()
        };
        let folded = Self {
            graph: Arc::clone(&self.graph),
            taken: Vec::new(),
            open,
            cardinalities: self.cardinalities.iter().map(cardinality_of).collect(),
            clauses: self.clauses.iter().map(clause_of).unique().collect(),
            attack_rules: self.attack_rules.clone(),
            connection: self.connection.clone(),
            threshold: self.threshold.clone(),
            symmetries: Vec::new(),
            shift: None,
        };
        Ok((graph, folded))
    }

    /// What a solution sorts by: the places of its pieces.
    pub(crate) fn word<'a>(&self, selection: &'a [Choice]) -> Cow<'a, [Choice]> {
        match &self.graph.places {
            None => selection.into(),
            Some(places) => selection.iter().flat_map(|&c| &places[c]).copied().sorted().collect(),
        }
    }

    /// The first choice that sorts after every piece of these. A solution sorts after those that add
    /// an earlier choice to it, and before those that add only later ones.
    pub(crate) fn first_after(&self, choices: &[Choice]) -> Choice {
        let Some(places) = &self.graph.places else {
            return choices.iter().max().map_or(0, |last| last + 1);
        };
        let last = choices.iter().flat_map(|&choice| &places[choice]).max();
        places.partition_point(|orbit| Some(&orbit[0]) <= last)
    }

    /// Whether a choice may place a piece that sorts after those of a later one.
    pub(crate) fn has_scattered_choices(&self) -> bool {
        self.graph.places.is_some()
    }
}

fn is_led(orbit: &Orbit) -> bool {
    orbit.iter().all(|&choice| choice >= orbit[0])
}
