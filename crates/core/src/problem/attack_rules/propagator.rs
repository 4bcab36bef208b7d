//! What the rules on attacks make of a part of a solution.
//!
//! A square is occupied, empty for good, or undecided, and so an attack is sure, impossible or
//! neither. Only what is sure ends a search or closes a choice, as one more piece can mend an attack
//! or lose a cover. With no choice open, everything is sure, and the verdict is exact.

use std::sync::Arc;

use itertools::Itertools;

use super::line_bound::{self, Square as OnLine};
use super::{AttackRules, Dead, Ray};
use crate::model::Mode;
use crate::problem::{Choice, Problem, Quota};
use crate::runtime::Work;
use crate::simd::bits::{contains, insert, population, remove};

type Outcome<T = ()> = Result<T, Dead>;

/// Some open choices to branch on, which are in [`Propagator::options`].
#[derive(Clone, Copy)]
pub(crate) enum Demand {
    /// Every solution has one of so many.
    OneOf(u32),
    /// They are the screens, which are best placed first.
    Screens,
}

/// A kind and the number of a square.
type Piece = (usize, usize);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Empty,
    Undecided,
    Wall,
    Piece(usize),
}

/// The rules, in the bits by which a search knows the open choices.
struct Tables {
    rules: Arc<AttackRules>,
    taken: Vec<Piece>,
    pieces_of: Vec<Vec<Piece>>,
    /// For each square, the bits that place a piece there, with its kind.
    at: Vec<Vec<(usize, usize)>>,
    /// For each square, the bits that could attack it; if any rule asks.
    attackers: Vec<Vec<u64>>,
    largest_orbit: u32,
    kinds: Vec<KindTables>,
    /// The bits of the screens, if the problem is plain once those are placed.
    screens: Option<Vec<u64>>,
}

struct KindTables {
    bits: Vec<u64>,
    is_screen: bool,
    /// A quota that only this kind fills, with its least; and one that counts all of it, with its most.
    least: Option<(usize, u64)>,
    most: Option<(usize, u64)>,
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
pub(crate) struct Propagator {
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

impl Propagator {
    /// `None` if the problem has no such rules. A set of bits has so many `words`.
    pub(crate) fn new(
        problem: &Problem,
        quotas: &[&Quota],
        words: usize,
        bit: impl Fn(Choice) -> usize,
    ) -> Option<Self> {
        let tables = Tables::new(problem, problem.attack_rules.clone()?, quotas, words, bit);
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

    /// Closes the choices that cannot join those `chosen`, and says where to branch, if it knows.
    /// `held` is what each quota has so far.
    pub(crate) fn propagate(
        &mut self,
        chosen: impl Iterator<Item = usize>,
        held: &[u64],
        open: &mut [u64],
    ) -> Outcome<Option<Demand>> {
        let tables = Arc::clone(&self.tables);
        for (_, square) in self.placed.drain(..) {
            self.cells[square] = Cell::Empty;
        }
        self.placed
            .extend(tables.taken.iter().chain(chosen.flat_map(|bit| &tables.pieces_of[bit])));
        self.placed.iter().for_each(|&(kind, square)| self.cells[square] = Cell::Piece(kind));
        self.has_closed = true;
        while std::mem::take(&mut self.has_closed) {
            self.fewest_options = u32::MAX;
            self.attacked.fill((0, 0));
            for (to_come, kind) in self.to_come.iter_mut().zip(&tables.kinds) {
                let left = |(quota, wanted): (usize, u64)| wanted.saturating_sub(held[quota]);
                let room = u64::from(overlap(&kind.bits, open) * tables.largest_orbit);
                *to_come = (kind.least.map_or(0, left), kind.most.map_or(room, left).min(room));
            }
            for piece in 0..self.placed.len() {
                self.look(&tables, self.placed[piece], open)?;
            }
            self.count_attackers(&tables, open)?;
        }
        let screens = tables.screens.as_ref().filter(|screens| overlap(screens, open) > 0);
        self.bound_by_lines(&tables, open, screens.is_none())?;
        Ok(match (self.fewest_options, screens) {
            (u32::MAX, None) => None,
            (u32::MAX, Some(screens)) => {
                self.options.copy_from_slice(screens);
                Some(Demand::Screens)
            }
            (options, _) => Some(Demand::OneOf(options)),
        })
    }

    /// Whether those `chosen` keep the rules, if nothing more is placed.
    pub(crate) fn accepts(&mut self, chosen: impl Iterator<Item = usize>, held: &[u64]) -> bool {
        self.propagate(chosen, held, &mut vec![0; self.options.len()]).is_ok()
    }

    /// The choices of the last demand, and perhaps some that are closed.
    pub(crate) fn options(&self) -> &[u64] {
        &self.options
    }

    /// Whether the screens are all placed, and leave a plain problem.
    pub(crate) fn is_plain(&self, open: &[u64]) -> bool {
        self.tables
            .screens
            .as_ref()
            .is_some_and(|screens| overlap(screens, open) == 0 && population(open) > 0)
    }

    /// What the calls since the last one cost.
    pub(crate) fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.work)
    }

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
        match &rules.attacks {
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
        let screens = || tables.kinds.iter().zip(&self.to_come).filter(|(kind, _)| kind.is_screen);
        if mode == Mode::Ride && screens().map(|(_, &(_, most))| most).sum::<u64>() == 1 {
            // The last screen must stand here.
            let mut kept = vec![0; open.len()];
            menders.for_each(|bit| insert(&mut kept, bit));
            let before = population(open);
            for (kind, _) in screens() {
                (0..open.len()).for_each(|word| open[word] &= kept[word] | !kind.bits[word]);
            }
            self.has_closed |= population(open) < before;
        }
        self.undecided = undecided;
        outcome
    }

    /// Leaves one sight of each square, each on a ray of its own from `first_ray` on.
    fn merge_sights(&mut self, first_ray: usize) {
        self.sights.sort_unstable_by_key(|sight| (sight.target, !sight.is_sure, !sight.is_now));
        self.sights.dedup_by_key(|sight| sight.target);
        (first_ray..).zip(&mut self.sights).for_each(|(ray, sight)| sight.ray = ray);
    }

    /// Applies `attacks` to the piece in hand.
    fn count_attacks(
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
    fn count_attackers(&mut self, tables: &Tables, open: &mut [u64]) -> Outcome {
        let rules = &*tables.rules;
        let is_counted = |kind: usize| rules.kinds[kind].is_counted;
        if let Some(wanted) = &rules.attacked_by {
            for square in 0..rules.area {
                let is_too_many = self.attacked[square].0 > *wanted.end();
                match self.cells[square] {
                    Cell::Piece(kind) if is_counted(kind) && is_too_many => return Err(Dead),
                    Cell::Piece(kind) if is_counted(kind) && !rules.is_mutual => {
                        self.require_attackers(tables, square, *wanted.start(), false, open)?;
                    }
                    Cell::Empty if is_too_many => self.close(tables, square, open, is_counted),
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
        let can_attack = u64::from(options * tables.largest_orbit).min(to_come) >= missing.into();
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

    fn bound_by_lines(&mut self, tables: &Tables, open: &[u64], may_branch: bool) -> Outcome {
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
                Cell::Piece(other) if other == kind => OnLine::Own,
                Cell::Empty if choices(square).any(|bit| contains(open, bit)) => OnLine::Open,
                Cell::Empty => OnLine::Closed,
                _ => OnLine::Other,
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

#[inline(always)]
fn overlap(a: &[u64], b: &[u64]) -> u32 {
    a.iter().zip(b).map(|(a, b)| (a & b).count_ones()).sum()
}

impl Tables {
    fn new(
        problem: &Problem,
        rules: Arc<AttackRules>,
        quotas: &[&Quota],
        words: usize,
        bit: impl Fn(Choice) -> usize,
    ) -> Self {
        let pieces = |choice| {
            problem
                .pieces(choice)
                .iter()
                .map(|&piece| (piece.kind, rules.square(piece)))
                .collect_vec()
        };
        let asks = rules.attacked_by.is_some() || rules.cover.is_some();
        let mut attackers = vec![vec![0; words]; if asks { rules.area + 1 } else { 0 }];
        let (mut pieces_of, mut at) =
            (vec![Vec::new(); 64 * words], vec![Vec::new(); rules.area + 1]);
        let mut bits = vec![vec![0; words]; rules.kinds.len()];
        for choice in problem.open.ones() {
            pieces_of[bit(choice)] = pieces(choice);
            for (kind, square) in pieces(choice) {
                at[square].push((bit(choice), kind));
                insert(&mut bits[kind], bit(choice));
                let targets = rules.kinds[kind].reach[square].possible().filter(|_| asks);
                targets.for_each(|target| insert(&mut attackers[target], bit(choice)));
            }
        }
        let kind_tables = |(kind, bits): (usize, Vec<u64>)| {
            let [least, most] = problem.quotas_of_kind(kind, quotas);
            KindTables { bits, is_screen: rules.is_screen(kind), least, most }
        };
        let kinds = bits.into_iter().enumerate().map(kind_tables).collect_vec();
        let screens = problem.screens().map(|screens| {
            let mut bits = vec![0; words];
            screens.into_iter().for_each(|choice| insert(&mut bits, bit(choice)));
            bits
        });
        Self {
            taken: problem.taken.iter().flat_map(|&choice| pieces(choice)).collect(),
            largest_orbit: pieces_of.iter().map(Vec::len).max().unwrap_or(1) as u32,
            pieces_of,
            at,
            attackers,
            kinds,
            screens,
            rules,
        }
    }
}

impl Problem {
    /// Among `quotas`, by their places: the highest least of one that only this kind fills, and the
    /// lowest most of one that counts every piece of it.
    pub(crate) fn quotas_of_kind(
        &self,
        kind: usize,
        quotas: &[&Quota],
    ) -> [Option<(usize, u64)>; 2] {
        let own =
            |choice| self.pieces(choice).iter().filter(|piece| piece.kind == kind).count() as u32;
        let choices = self.open.ones().filter(|&choice| own(choice) > 0).collect_vec();
        let quotas = || quotas.iter().enumerate();
        let only = quotas().filter(|(_, quota)| {
            quota.members.iter().all(|&(choice, weight)| weight <= own(choice))
        });
        let all = quotas()
            .filter(|(_, quota)| choices.iter().all(|&choice| quota.weight(choice) >= own(choice)));
        [
            only.map(|(place, quota)| (place, quota.least.into())).max_by_key(|&(_, least)| least),
            all.map(|(place, quota)| (place, quota.most.into())).min_by_key(|&(_, most)| most),
        ]
    }
}
