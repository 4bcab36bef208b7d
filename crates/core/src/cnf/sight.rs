//! The rules that go by who attacks what, as circuits: connection, and the squares that are covered.

use batsat::Lit;
use itertools::{Itertools, iproduct};

use super::Sink;
use super::attacks::Circuit;
use crate::model::Result;

impl<S: Sink> Circuit<'_, '_, S> {
    /// Each square that may be attacked from another, and whether it is.
    fn attacks(&mut self) -> Result<Vec<([usize; 2], Lit)>> {
        let mut attacks = Vec::new();
        for (from, kind) in iproduct!(0..self.rules.area, 0..self.rules.kinds.len()) {
            let stands = self.pieces[from][kind];
            for (to, is_clear) in self.targets(kind, from)? {
                let is_attacked = self.both(stands, is_clear)?;
                attacks.extend(self.rules.is_usable(to).then_some(([from, to], is_attacked)));
            }
        }
        attacks.retain(|&(_, is_attacked)| is_attacked != !self.truth);
        Ok(attacks)
    }

    fn occupied(&mut self) -> Result<Vec<Lit>> {
        (0..self.rules.area).map(|square| self.holds(square, |_| true)).collect()
    }

    /// For each square that can be, a variable of its own that says whether it is occupied or attacked.
    pub(super) fn covered(&mut self) -> Result<Vec<Lit>> {
        let mut ways = self.occupied()?.into_iter().map(|occupied| vec![occupied]).collect_vec();
        self.attacks()?.into_iter().for_each(|([_, to], is_attacked)| ways[to].push(is_attacked));
        let truth = self.truth;
        ways.retain(|ways| ways != &[!truth]);
        // With two inputs or more, a gate is a new variable.
        ways.into_iter().map(|ways| self.encoder.any([ways, vec![!truth]].concat())).collect()
    }

    /// Says that there is a piece, and that a search from the first reaches all, of which there are at
    /// most so many. Each round of the search is a layer of gates.
    pub(super) fn connect(&mut self, most_pieces: usize) -> Result<()> {
        let occupied = self.occupied()?;
        let mut joins = vec![Vec::new(); occupied.len()];
        for ([from, to], is_attacked) in self.attacks()? {
            // Both ends are asked for anyway.
            let is_joined = if is_attacked == occupied[from] { self.truth } else { is_attacked };
            joins[from].push((to, is_joined));
            joins[to].push((from, is_joined));
        }
        let (mut reached, mut any_before) = (Vec::new(), !self.truth);
        for &here in &occupied {
            reached.push(self.both(here, !any_before)?);
            any_before = self.any([any_before, here])?;
        }
        self.encoder.add([any_before])?;
        let squares = occupied.iter().filter(|&&here| here != !self.truth).count();
        for _ in 1..most_pieces.min(squares) {
            let next = |square: usize| {
                let ways = joins[square]
                    .iter()
                    .map(|&(other, is_joined)| self.both(reached[other], is_joined));
                let ways = ways.chain([Ok(reached[square])]).collect::<Result<Vec<_>>>()?;
                let is_near = self.any(ways)?;
                self.both(occupied[square], is_near)
            };
            reached = (0..occupied.len()).map(next).try_collect()?;
        }
        occupied
            .into_iter()
            .zip(reached)
            .try_for_each(|(here, reached)| self.encoder.add([!here, reached]))
    }
}
