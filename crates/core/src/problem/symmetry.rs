//! Maps of the choices that take solutions to solutions, and the solutions that one leaves in place.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Choice, Graph, Problem, Quota, Relation, Selection, lines};
use crate::model::Result;
use crate::runtime::Run;

/// A rotation or reflection, as the image of each choice.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Symmetry(pub(super) Arc<[Choice]>);

impl Symmetry {
    pub(crate) fn of(&self, choice: Choice) -> Choice {
        self.0[choice]
    }

    pub(crate) fn image(&self, selection: &[Choice]) -> Selection {
        selection.iter().map(|&choice| self.of(choice)).sorted_unstable().collect()
    }

    /// This map and then another.
    pub(super) fn then(&self, next: &Self) -> Self {
        Self(self.0.iter().map(|&choice| next.of(choice)).collect())
    }

    pub(super) fn keeps(&self, set: &FixedBitSet) -> bool {
        set.ones().all(|choice| set.contains(self.of(choice)))
    }

    fn orbit(&self, start: Choice) -> Vec<Choice> {
        let next = |&choice: &Choice| Some(self.of(choice)).filter(|&next| next != start);
        std::iter::successors(Some(start), next).collect()
    }
}

impl Problem {
    /// The solutions that a symmetry of this problem maps to themselves. They are made of whole
    /// orbits, so they are a smaller problem whose choices are the orbits.
    pub(crate) fn fixed_by(&self, symmetry: &Symmetry, run: &Run) -> Result<Self> {
        let fits = |orbit: &Vec<Choice>| {
            let first = orbit[0];
            let fits = |&c: &Choice| {
                c >= first && self.open.contains(c) && !self.clashes(first).contains(c)
            };
            orbit.iter().all(fits)
        };
        let mut orbits =
            self.open.ones().map(|choice| symmetry.orbit(choice)).filter(fits).collect_vec();
        let mut orbit_of = vec![None; self.choices()];
        for (number, orbit) in orbits.iter().enumerate() {
            orbit.iter().for_each(|&choice| orbit_of[choice] = Some(number));
        }
        // What is taken already becomes one last choice.
        let taken = orbits.len();
        let mut open = FixedBitSet::with_capacity(taken + 1);
        open.insert_range(..taken);
        let _lease = run.memory().lease(Graph::bytes(taken))?;
        let folded_ends = lines::folded_ends(self, &orbits);
        let rivals = |number: usize, row: &mut Vec<_>| {
            let rivals = orbits.get(number).into_iter().flat_map(|orbit| self.rivals(orbit[0]));
            row.extend(rivals.filter_map(|rival| orbit_of[rival]));
        };
        let clashes = Relation::new(taken + 1, rivals, run)?;
        orbits.push(self.taken.clone());
        let pieces_of =
            |orbit: &Vec<Choice>| orbit.iter().flat_map(|&c| self.pieces(c)).copied().collect();

        let quota_of = |quota: &Quota| {
            let members =
                quota.members.iter().filter_map(|&(c, weight)| Some((orbit_of[c]?, weight)));
            let merge = |a: (Choice, u32), b: (Choice, u32)| {
                if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }
            };
            Quota { members: members.sorted().coalesce(merge).collect(), ..*quota }
        };
        let need_of = |need: &Vec<Choice>| {
            need.iter().filter_map(|&choice| orbit_of[choice]).sorted().dedup().collect_vec()
        };
        let fixed = Self {
            graph: Arc::new(Graph {
                pieces: orbits.iter().map(pieces_of).collect(),
                clashes,
                folded_ends,
                pattern: None,
                _lease,
            }),
            taken: vec![taken],
            open,
            quotas: self.quotas.iter().map(quota_of).collect(),
            needs: self.needs.iter().map(need_of).unique().collect(),
            attack_rules: self.attack_rules.clone(),
            symmetries: Vec::new(),
            shift: None,
        };
        Ok(fixed.tidy())
    }
}
