//! The rules that count: attacks, attackers, and the lines that riders need.

use standoff_simd::bits::{contains, insert};

use super::tables::Tables;
use super::{AttackPropagator, Cell, Outcome, Sight, overlap};
use crate::problem::attack_rules::line_bound::{self, Occupant};
use crate::problem::propagation::Dead;
use crate::runtime::Work;

impl AttackPropagator {
    /// Leaves one sight of each square, each on a ray of its own from `first_ray` on.
    pub(super) fn merge_sights(&mut self, first_ray: usize) {
        self.sights.sort_unstable_by_key(|sight| (sight.target, !sight.is_sure, !sight.is_now));
        self.sights.dedup_by_key(|sight| sight.target);
        (first_ray..).zip(&mut self.sights).for_each(|(ray, sight)| sight.ray = ray);
    }

    /// Applies `attacks` to the piece in hand.
    pub(super) fn count_attacks(
        &mut self,
        tables: &Tables,
        (least, most): (u32, u32),
        open: &mut [u64],
    ) -> Outcome {
        let is_counted = |kind: usize| tables.rules.kinds[kind].is_counted;
        let is_hit = |sight: &Sight| matches!(sight.cell, Cell::Piece(kind) if is_counted(kind));
        let (sights, mut undecided) =
            (std::mem::take(&mut self.sights), std::mem::take(&mut self.undecided));
        let rays = || sights.chunk_by(|a, b| a.ray == b.ray);
        let hits_for_certain =
            |ray: &[Sight]| ray.iter().any(|sight| is_hit(sight) && sight.is_certain);
        let (mut certain, mut now, mut possible) = (0, 0, 0);
        for ray in rays() {
            certain += u32::from(hits_for_certain(ray));
            now += u32::from(ray.iter().any(|sight| is_hit(sight) && sight.is_now));
            possible +=
                u32::from(ray.iter().any(|sight| is_hit(sight) || sight.cell == Cell::Undecided));
        }
        let mut outcome = if certain > most || possible < least { Err(Dead) } else { Ok(()) };
        if certain == most {
            for sight in rays()
                .filter(|ray| !hits_for_certain(ray))
                .flatten()
                .filter(|sight| sight.is_certain)
            {
                self.close(tables, sight.target, open, is_counted);
            }
        }
        if outcome.is_ok() && !(least..=most).contains(&now) {
            for settled in rays().filter(|ray| hits_for_certain(ray)) {
                undecided.retain(|&(_, ray)| ray != settled[0].ray);
            }
            let bits =
                undecided.iter().flat_map(|&(square, _)| &tables.at[square]).map(|&(bit, _)| bit);
            outcome = self.demand(bits, open);
        }
        (self.sights, self.undecided) = (sights, undecided);
        outcome
    }

    /// Applies `attacked_by` and the cover, once every piece has been looked at.
    pub(super) fn count_attackers(&mut self, tables: &Tables, open: &mut [u64]) -> Outcome {
        let rules = &*tables.rules;
        for (kind, own) in rules.kinds.iter().enumerate().filter(|(_, own)| own.is_counted) {
            let Some(wanted) = &own.attacked_by else { continue };
            for square in 0..rules.area {
                let is_too_many = self.attacked[square].0 > *wanted.end();
                match self.cells[square] {
                    Cell::Piece(other) if other != kind => {}
                    Cell::Piece(_) if is_too_many => return Err(Dead),
                    Cell::Piece(_) if !rules.is_mutual => {
                        self.require_attackers(tables, square, *wanted.start(), false, open)?;
                    }
                    Cell::Empty if is_too_many => {
                        self.close(tables, square, open, |other| other == kind)
                    }
                    _ => {}
                }
            }
        }
        let Some(cover) = &rules.cover else { return Ok(()) };
        for &square in &cover.squares {
            if cover.is_total || self.cells[square] == Cell::Empty {
                self.require_attackers(tables, square, cover.times, !cover.is_total, open)?;
            }
        }
        Ok(())
    }

    /// So many pieces must attack a square, unless it is enough that one stands there.
    fn require_attackers(
        &mut self,
        tables: &Tables,
        square: usize,
        wanted: u32,
        may_stand: bool,
        open: &[u64],
    ) -> Outcome {
        let missing = wanted.saturating_sub(self.attacked[square].1);
        if missing == 0 {
            return Ok(());
        }
        self.work += 10;
        let attackers = &tables.attackers[square];
        let to_come = self.to_come.iter().map(|&(_, most)| most).sum::<u64>();
        let options = overlap(attackers, open);
        let can_attack =
            u64::from(options * tables.largest_orbit).min(to_come) >= u64::from(missing);
        let standing = tables.at[square].iter().filter(|_| may_stand).map(|&(bit, _)| bit);
        if !can_attack {
            return self.demand(standing, open);
        }
        let options = options + standing.clone().filter(|&bit| contains(open, bit)).count() as u32;
        if options < self.fewest_options {
            self.fewest_options = options;
            self.options.copy_from_slice(attackers);
            standing.for_each(|bit| insert(&mut self.options, bit));
        }
        Ok(())
    }

    pub(super) fn bound_by_lines(
        &mut self,
        tables: &Tables,
        open: &[u64],
        may_branch: bool,
    ) -> Outcome {
        let rules = &*tables.rules;
        let all_to_come = self.to_come.iter().map(|&(_, most)| most).sum::<u64>();
        for (kind, own) in
            rules.kinds.iter().enumerate().filter(|(_, own)| !own.families.is_empty())
        {
            let choices = |square: usize| {
                tables.at[square]
                    .iter()
                    .filter(move |&&(_, other)| other == kind)
                    .map(|&(bit, _)| bit)
            };
            let on_line = |square: usize| match self.cells[square] {
                Cell::Piece(other) if other == kind => Occupant::Own,
                Cell::Empty if choices(square).any(|bit| contains(open, bit)) => Occupant::Open,
                Cell::Empty => Occupant::Closed,
                _ => Occupant::Other,
            };
            let placed = self.placed.iter().filter(|piece| piece.0 == kind).count() as u64;
            let (least, most) = self.to_come[kind];
            let position = line_bound::Position {
                placed,
                to_come: least..=most,
                others_to_come: all_to_come - most,
            };
            self.work += 3 * (own.families.len() * rules.area) as Work;
            let needed = position.needed_segment(rules, kind, on_line)?;
            if let Some(segment) = needed.filter(|_| may_branch) {
                self.demand(segment.iter().flat_map(|&square| choices(square)), open)?;
            }
        }
        Ok(())
    }
}
