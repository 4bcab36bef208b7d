//! What the rules on attacks make of a part of a solution.
//!
//! A square is occupied, empty for good, or undecided, and so an attack is sure, impossible or
//! neither. Only what is sure ends a search or closes a choice, as one more piece can mend an attack
//! or lose a cover. With no choice open, everything is sure, and the verdict is exact.

mod counts;
mod tables;

use std::sync::Arc;

use standoff_simd::bits::{contains, insert, population, remove};

use self::tables::Tables;
use super::{Piece, Ray};
use crate::model::Mode;
use crate::problem::propagation::{Dead, Demand, Propagate};
use crate::problem::{Cardinality, Choice, Problem};
use crate::runtime::Work;

type Outcome<T = ()> = Result<T, Dead>;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Empty,
    Undecided,
    Wall,
    Piece(usize),
}

/// A square that a piece may attack.
#[derive(Clone, Copy)]
struct Sight {
    target: usize,
    cell: Cell,
    /// No two sights of one ray are attacks on a piece. Each direct attack has a number of its own.
    ray: usize,
    /// Whether it is attacked whatever else is placed, and whether it is if nothing else is.
    is_sure: bool,
    is_now: bool,
    /// Whether the ray attacks some counted piece, once one stands here.
    is_certain: bool,
}

#[derive(Clone)]
pub(crate) struct AttackPropagator {
    tables: Arc<Tables>,
    /// For each square; never undecided.
    cells: Vec<Cell>,
    placed: Vec<Piece>,
    /// For each kind, the fewest and the most pieces still to come.
    to_come: Vec<(u64, u64)>,
    /// What the piece in hand sees, and the undecided squares on its rays, each with its ray.
    sights: Vec<Sight>,
    undecided: Vec<(usize, usize)>,
    /// For each square, the fewest and the most of the placed pieces that attack it in the end.
    attacked: Vec<(u32, u32)>,
    options: Vec<u64>,
    fewest_options: u32,
    has_closed: bool,
    work: Work,
}

impl AttackPropagator {
    /// `None` if the problem has no such rules. A set of bits has so many `words`.
    pub(crate) fn new(
        problem: &Problem,
        cardinalities: &[&Cardinality],
        words: usize,
        bit: impl Fn(Choice) -> usize,
    ) -> Option<Self> {
        let tables = Tables::new(problem, problem.attack_rules.clone()?, cardinalities, words, bit);
        let (area, walls) = (tables.rules.area, &tables.rules.walls);
        Some(Self {
            cells: (0..=area)
                .map(|at| if walls.contains(at) { Cell::Wall } else { Cell::Empty })
                .collect(),
            placed: Vec::new(),
            to_come: vec![(0, 0); tables.kinds.len()],
            sights: Vec::new(),
            undecided: Vec::new(),
            attacked: vec![(0, 0); if tables.attackers.is_empty() { 0 } else { area + 1 }],
            options: vec![0; words],
            fewest_options: u32::MAX,
            has_closed: false,
            work: 0,
            tables: Arc::new(tables),
        })
    }
}

impl Propagate for AttackPropagator {
    fn propagate(
        &mut self,
        chosen: &[usize],
        held: &[u64],
        open: &mut [u64],
    ) -> Outcome<Option<Demand>> {
        let tables = Arc::clone(&self.tables);
        for (_, square) in self.placed.drain(..) {
            self.cells[square] = Cell::Empty;
        }
        self.placed.extend(
            tables.taken.iter().chain(chosen.iter().flat_map(|&bit| &tables.pieces_of[bit])),
        );
        self.placed.iter().for_each(|&(kind, square)| self.cells[square] = Cell::Piece(kind));
        self.has_closed = true;
        while std::mem::take(&mut self.has_closed) {
            self.fewest_options = u32::MAX;
            self.attacked.fill((0, 0));
            for (to_come, kind) in self.to_come.iter_mut().zip(&tables.kinds) {
                let left =
                    |(cardinality, wanted): (usize, u64)| wanted.saturating_sub(held[cardinality]);
                let room = u64::from(overlap(&kind.bits, open) * tables.largest_orbit);
                *to_come = (kind.least.map_or(0, left), kind.most.map_or(room, left).min(room));
            }
            for piece in 0..self.placed.len() {
                self.look(&tables, self.placed[piece], open)?;
            }
            self.count_attackers(&tables, open)?;
        }
        let blockers = tables.blockers.as_ref().filter(|blockers| overlap(blockers, open) > 0);
        self.bound_by_lines(&tables, open, blockers.is_none())?;
        Ok(match (self.fewest_options, blockers) {
            (u32::MAX, None) => None,
            (u32::MAX, Some(blockers)) => {
                self.options.copy_from_slice(blockers);
                Some(Demand::Blockers)
            }
            (options, _) => Some(Demand::OneOf(options)),
        })
    }

    fn options(&self) -> &[u64] {
        &self.options
    }

    fn is_past_blockers(&self, open: &[u64]) -> bool {
        let blockers = self.tables.blockers.as_ref();
        blockers.is_some_and(|blockers| overlap(blockers, open) == 0 && population(open) > 0)
    }

    fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.work)
    }

    fn boxed(&self) -> Box<dyn Propagate> {
        Box::new(self.clone())
    }
}

impl AttackPropagator {
    #[inline(always)]
    fn cell(&self, tables: &Tables, square: usize, open: &[u64]) -> Cell {
        match self.cells[square] {
            Cell::Empty if tables.at[square].iter().any(|&(bit, _)| contains(open, bit)) => {
                Cell::Undecided
            }
            cell => cell,
        }
    }

    #[inline(always)]
    fn close(
        &mut self,
        tables: &Tables,
        square: usize,
        open: &mut [u64],
        is_ruled_out: impl Fn(usize) -> bool,
    ) {
        for &(bit, kind) in &tables.at[square] {
            if is_ruled_out(kind) && contains(open, bit) {
                remove(open, bit);
                self.has_closed = true;
            }
        }
    }

    /// One of these bits must be chosen.
    fn demand(&mut self, bits: impl Iterator<Item = usize> + Clone, open: &[u64]) -> Outcome {
        let options = bits.clone().filter(|&bit| contains(open, bit)).count() as u32;
        if options < self.fewest_options {
            self.fewest_options = options;
            self.options.fill(0);
            bits.for_each(|bit| insert(&mut self.options, bit));
        }
        if options == 0 { Err(Dead) } else { Ok(()) }
    }

    /// Applies the rules that concern the attacks of one piece.
    fn look(&mut self, tables: &Tables, piece: Piece, open: &mut [u64]) -> Outcome {
        let rules = &*tables.rules;
        let reach = &rules.kinds[piece.0].reach[piece.1];
        self.sights.clear();
        self.undecided.clear();
        let blockers_to_come = (rules.kinds.iter().zip(&self.to_come))
            .any(|(kind, &(_, most))| !kind.is_counted && most > 0);
        for (number, ray) in reach.rays.iter().enumerate() {
            let is_certain = ray.mode == Mode::Ride && reach.is_disjoint && !blockers_to_come;
            self.follow(tables, piece.0, (number, ray), is_certain, open)?;
        }
        if !rules.counts() {
            return Ok(());
        }
        for (ray, &target) in (reach.rays.len()..).zip(&reach.direct) {
            let cell = self.cell(tables, target, open);
            self.sights.push(Sight {
                target,
                cell,
                ray,
                is_sure: true,
                is_now: true,
                is_certain: true,
            });
            self.undecided.extend((cell == Cell::Undecided).then_some((target, ray)));
        }
        self.work += 4 * self.sights.len() as Work;
        if !reach.is_disjoint {
            self.merge_sights(reach.rays.len() + reach.direct.len());
        }
        for sight in &self.sights {
            if let Some((least, most)) = self.attacked.get_mut(sight.target) {
                *least += u32::from(sight.is_sure || (sight.is_certain && rules.is_mutual));
                *most += 1;
            }
        }
        match &rules.kinds[piece.0].attacks {
            Some(wanted) if rules.kinds[piece.0].is_counted => {
                self.count_attacks(tables, (*wanted.start(), *wanted.end()), open)
            }
            _ => Ok(()),
        }
    }

    /// Goes along a ray, notes what it may attack, and keeps it from what it may not.
    #[inline(always)]
    fn follow(
        &mut self,
        tables: &Tables,
        kind: usize,
        (number, ray): (usize, &Ray),
        is_certain: bool,
        open: &mut [u64],
    ) -> Outcome {
        let (may_attack, counts) = (&tables.rules.kinds[kind].may_attack, tables.rules.counts());
        let (first_undecided, mut obstacles, mut before) = (self.undecided.len(), 0, Cell::Empty);
        for (place, &target) in ray.squares.iter().enumerate() {
            self.work += 4;
            let undecided = self.undecided.len() - first_undecided;
            let (is_possible, is_now) = match ray.mode {
                Mode::Ride => (true, true),
                Mode::Hop => (before != Cell::Empty, obstacles == 1),
                Mode::Cannon => (obstacles + undecided > 0, obstacles == 1),
                Mode::Lame => (place + 1 == ray.squares.len(), true),
            };
            let is_sure = is_now && undecided == 0;
            if is_possible && is_sure {
                self.close(tables, target, open, |other| !may_attack[other]);
            }
            let cell = self.cell(tables, target, open);
            if is_possible && matches!(cell, Cell::Piece(other) if !may_attack[other]) {
                self.prevent(tables, kind, ray.mode, is_now, first_undecided, open)?;
            }
            if is_possible && counts {
                let is_certain = is_certain || is_sure;
                self.sights.push(Sight { target, cell, ray: number, is_sure, is_now, is_certain });
            }
            if cell == Cell::Undecided {
                self.undecided.push((target, number));
            }
            let has_hopped = ray.mode == Mode::Hop && obstacles == 1;
            obstacles += usize::from(matches!(cell, Cell::Wall | Cell::Piece(_)));
            if has_hopped || obstacles > usize::from(matches!(ray.mode, Mode::Hop | Mode::Cannon)) {
                break;
            }
            before = cell;
        }
        Ok(())
    }

    /// Keeps a forbidden attack from happening, by the undecided squares on its way, from `first` on.
    fn prevent(
        &mut self,
        tables: &Tables,
        kind: usize,
        mode: Mode,
        is_now: bool,
        first: usize,
        open: &mut [u64],
    ) -> Outcome {
        if !is_now {
            if let [(hurdle, _)] = self.undecided[first..] {
                self.close(tables, hurdle, open, |_| true);
            }
            return Ok(());
        }
        // The first piece on a ride must be one that it may attack.
        let may_attack = &tables.rules.kinds[kind].may_attack;
        let undecided = std::mem::take(&mut self.undecided);
        let choices = undecided[first..].iter().flat_map(|&(square, _)| &tables.at[square]);
        let menders = choices
            .filter(|&&(_, other)| mode != Mode::Ride || may_attack[other])
            .map(|&(bit, _)| bit);
        let outcome = self.demand(menders.clone(), open);
        let blockers =
            || tables.kinds.iter().zip(&self.to_come).filter(|(kind, _)| kind.is_blocker);
        if mode == Mode::Ride && blockers().map(|(_, &(_, most))| most).sum::<u64>() == 1 {
            // The last blocker must stand here.
            let mut kept = vec![0; open.len()];
            menders.for_each(|bit| insert(&mut kept, bit));
            let before = population(open);
            for (kind, _) in blockers() {
                (0..open.len()).for_each(|word| open[word] &= kept[word] | !kind.bits[word]);
            }
            self.has_closed |= population(open) < before;
        }
        self.undecided = undecided;
        outcome
    }
}

#[inline(always)]
fn overlap(a: &[u64], b: &[u64]) -> u32 {
    a.iter().zip(b).map(|(a, b)| (a & b).count_ones()).sum()
}
