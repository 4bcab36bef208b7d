//! Here a blocker is any kind that a rider may attack, and so the only sort of piece that can stop its
//! attack on another. Once the blockers stand they are as good as walls, and the rest is a plain problem.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::AttackRules;
use crate::model::{Mode, Result};
use crate::problem::{Cardinality, Choice, Graph, Problem};
use crate::runtime::Run;

impl AttackRules {
    pub(super) fn is_blocker(&self, kind: usize) -> bool {
        self.kinds.iter().any(|rider| rider.may_attack[kind] && rider.has_rays())
    }

    fn only_forbid_rides(&self) -> bool {
        let mut rays = self.kinds.iter().flat_map(|kind| &kind.reach).flat_map(|reach| &reach.rays);
        !self.counts() && rays.all(|ray| ray.mode == Mode::Ride)
    }
}

impl Problem {
    /// The open choices of blockers, if there are others too, which are a plain problem without these.
    pub(crate) fn blockers(&self) -> Option<Vec<Choice>> {
        let rules = self.attack_rules.as_deref().filter(|rules| rules.only_forbid_rides())?;
        let is_blocker = (0..rules.kinds.len()).map(|kind| rules.is_blocker(kind)).collect_vec();
        let blockers = self
            .open
            .ones()
            .filter(|&choice| self.pieces(choice).iter().any(|piece| is_blocker[piece.kind]));
        Some(blockers.collect_vec()).filter(|blockers| blockers.len() < self.open.count_ones(..))
    }

    /// The ways to place these choices, as far as their own clashes and cardinality constraints tell.
    pub(crate) fn among(&self, choices: &[Choice]) -> Self {
        let mut open = FixedBitSet::with_capacity(self.choices());
        open.extend(choices.iter().copied());
        let is_within = |one: &&Cardinality| one.choices().all(|choice| open.contains(choice));
        Self {
            cardinalities: self.cardinalities.iter().filter(is_within).cloned().collect(),
            open,
            clauses: Vec::new(),
            attack_rules: None,
            connection: None,
            threshold: None,
            ..self.clone()
        }
    }

    /// The same solutions, with clashes in place of the rays. [`Self::blockers`] must be empty.
    pub(crate) fn without_rays(&self, run: &Run) -> Result<Self> {
        let Some(rules) = self.attack_rules.as_deref() else { return Ok(self.clone()) };
        let _lease = run.memory().lease(0)?;
        let (mut standing, mut at) = (vec![None; rules.area], vec![Vec::new(); rules.area]);
        for piece in self.taken.iter().flat_map(|&choice| self.pieces(choice)) {
            standing[rules.square(*piece)] = Some(piece.kind);
        }
        for choice in self.open.ones() {
            self.pieces(choice).iter().for_each(|&piece| at[rules.square(piece)].push(choice));
        }
        let (mut clashes, mut forbidden) = (Vec::new(), Vec::new());
        for choice in self.open.ones().chain(self.taken.iter().copied()) {
            for (piece, ray) in self
                .pieces(choice)
                .iter()
                .flat_map(|&piece| rules.reach(piece).rays.iter().map(move |ray| (piece, ray)))
            {
                let clear =
                    ray.squares.iter().take_while(|&&square| standing[square].is_none()).count();
                let hit = ray.squares.get(clear).and_then(|&square| standing[square]);
                forbidden.extend(
                    hit.filter(|&other| !rules.kinds[piece.kind].may_attack[other]).map(|_| choice),
                );
                for &rival in ray.squares[..clear].iter().flat_map(|&square| &at[square]) {
                    if rival == choice || !self.open.contains(choice) {
                        forbidden.push(rival);
                    } else {
                        clashes.push((choice, rival));
                    }
                }
            }
        }
        let graph = Arc::new(Graph {
            pieces: Arc::clone(&self.graph.pieces),
            clashes: self.graph.clashes.with_mutual(&clashes, run)?,
            folded_ends: None,
            places: self.graph.places.clone(),
            pattern: None,
            fewest_pieces: self.graph.fewest_pieces,
            _lease,
        });
        Ok(Self { graph, attack_rules: None, ..self.clone() }.restrict([], forbidden))
    }
}
