//! The rules on attacks as a circuit. Each gate equals its inputs' function, so a solution is one model.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use batsat::Lit;
use itertools::{Itertools, chain};

use super::{Encoder, Sink};
use crate::model::{Mode, Result};
use crate::problem::Problem;
use crate::problem::attack_rules::{AttackRules, Ray};

pub(super) struct Circuit<'a, 'b, S> {
    pub(super) encoder: &'a mut Encoder<'b, S>,
    pub(super) rules: &'a AttackRules,
    pub(super) truth: Lit,
    /// The output of each disjunction, so that rays along one line share their gates.
    gates: HashMap<Vec<Lit>, Lit>,
    /// For each square and kind, whether it stands there.
    pub(super) pieces: Vec<Vec<Lit>>,
}

impl<'a, 'b, S: Sink> Circuit<'a, 'b, S> {
    /// Writes the rules.
    pub(super) fn new(
        problem: &Problem,
        rules: &'a AttackRules,
        encoder: &'a mut Encoder<'b, S>,
    ) -> Result<Self> {
        let truth = encoder.sink.fresh();
        encoder.add([truth])?;
        let mut placing = vec![vec![Vec::new(); rules.kinds.len()]; rules.area + 1];
        let open = problem.open.ones().map(|choice| (choice, encoder.literals[choice]));
        for (choice, literal) in open.chain(problem.taken.iter().map(|&choice| (choice, truth))) {
            for &piece in problem.pieces(choice) {
                placing[rules.square(piece)][piece.kind].push(literal);
            }
        }
        let mut circuit = Self { encoder, rules, truth, gates: HashMap::new(), pieces: Vec::new() };
        for kinds in placing {
            let pieces = kinds.into_iter().map(|literals| circuit.any(literals)).try_collect()?;
            circuit.pieces.push(pieces);
        }
        circuit.apply_rules().map(|()| circuit)
    }

    pub(super) fn any(&mut self, inputs: impl IntoIterator<Item = Lit>) -> Result<Lit> {
        let inputs =
            inputs.into_iter().filter(|&input| input != !self.truth).sorted().dedup().collect_vec();
        if inputs.is_empty() || inputs.contains(&self.truth) {
            return Ok(if inputs.is_empty() { !self.truth } else { self.truth });
        }
        if let Some(&output) = self.gates.get(&inputs) {
            return Ok(output);
        }
        let output = self.encoder.any(inputs.clone())?;
        self.gates.insert(inputs, output);
        Ok(output)
    }

    pub(super) fn both(&mut self, a: Lit, b: Lit) -> Result<Lit> {
        Ok(!self.any([!a, !b])?)
    }

    /// Whether a piece of one of these kinds stands on a square.
    pub(super) fn holds(&mut self, square: usize, is_meant: impl Fn(usize) -> bool) -> Result<Lit> {
        let kinds = (0..self.rules.kinds.len()).filter(|&kind| is_meant(kind));
        self.any(kinds.map(|kind| self.pieces[square][kind]).collect_vec())
    }

    fn obstacle(&mut self, square: usize) -> Result<Lit> {
        if self.rules.walls.contains(square) {
            Ok(self.truth)
        } else {
            self.holds(square, |_| true)
        }
    }

    /// Each square of a ray, with whether it is attacked.
    fn along(&mut self, Ray { mode, squares }: &Ray) -> Result<Vec<(usize, Lit)>> {
        // Whether there has been no obstacle, one, and one just now.
        let (mut none, mut one, mut just) = (self.truth, !self.truth, !self.truth);
        let mut attacked = Vec::new();
        for (place, &square) in squares.iter().enumerate() {
            let is_last = place + 1 == squares.len();
            let is_attacked = match mode {
                Mode::Lame if !is_last => !self.truth,
                Mode::Ride | Mode::Lame => none,
                Mode::Hop => just,
                Mode::Cannon => one,
            };
            attacked.push((square, is_attacked));
            if is_last {
                break;
            }
            let obstacle = self.obstacle(square)?;
            if matches!(mode, Mode::Hop | Mode::Cannon) {
                just = self.both(none, obstacle)?;
            }
            if *mode == Mode::Cannon {
                let still = self.both(one, !obstacle)?;
                one = self.any([just, still])?;
            }
            none = self.both(none, !obstacle)?;
        }
        Ok(attacked)
    }

    /// Each square that a kind may attack from a square, with whether it would.
    pub(super) fn targets(&mut self, kind: usize, from: usize) -> Result<Vec<(usize, Lit)>> {
        let reach = &self.rules.kinds[kind].reach[from];
        let mut targets = reach.direct.iter().map(|&target| (target, self.truth)).collect_vec();
        for ray in &reach.rays {
            targets.extend(self.along(ray)?);
        }
        let by_target = targets.into_iter().into_group_map().into_iter().sorted();
        by_target.map(|(target, ways)| Ok((target, self.any(ways)?))).collect()
    }

    /// Whether a ray attacks a piece of one of these kinds.
    fn hits(&mut self, ray: &Ray, is_meant: impl Fn(usize) -> bool + Copy) -> Result<Lit> {
        let mut hits = !self.truth;
        if ray.mode == Mode::Ride {
            // From the far end, so that each ride builds on the next one along its line.
            for &square in ray.squares.iter().rev() {
                let (here, obstacle) =
                    (self.holds(square, is_meant)?, self.holds(square, |kind| !is_meant(kind))?);
                let beyond = self.both(!obstacle, hits)?;
                hits = self.any([here, beyond])?;
            }
            return Ok(hits);
        }
        let targets = self.along(ray)?;
        let hits = self.on_pieces(targets, is_meant)?;
        self.any(hits)
    }

    /// For each target, whether it is attacked and holds a piece of one of these kinds.
    fn on_pieces(
        &mut self,
        targets: Vec<(usize, Lit)>,
        is_meant: impl Fn(usize) -> bool + Copy,
    ) -> Result<Vec<Lit>> {
        let hit = |(target, is_attacked)| {
            let holds = self.holds(target, is_meant)?;
            self.both(is_attacked, holds)
        };
        targets.into_iter().map(hit).collect()
    }

    fn apply_rules(&mut self) -> Result<()> {
        let rules = self.rules;
        let is_counted = |kind: usize| rules.kinds[kind].is_counted;
        let counts_attackers = rules.count_attackers() && !rules.is_mutual;
        let mut attackers = vec![Vec::new(); rules.area + 1];
        for (square, (kind, own)) in
            (0..rules.area).cartesian_product(rules.kinds.iter().enumerate())
        {
            let (stands, reach) = (self.pieces[square][kind], &own.reach[square]);
            if stands == !self.truth {
                continue;
            }
            for ray in &reach.rays {
                let is_forbidden = self.hits(ray, |other| !own.may_attack[other])?;
                self.encoder.add([!stands, !is_forbidden])?;
            }
            if let Some(wanted) = own.attacks.as_ref().filter(|_| own.is_counted) {
                let direct = reach.direct.iter().map(|&target| (target, self.truth)).collect();
                let targets = if reach.is_disjoint { direct } else { self.targets(kind, square)? };
                let mut hits = self.on_pieces(targets, is_counted)?;
                for ray in reach.rays.iter().filter(|_| reach.is_disjoint) {
                    hits.push(self.hits(ray, is_counted)?);
                }
                self.count(stands, hits, wanted)?;
            }
            if counts_attackers || rules.cover.is_some() {
                for (target, is_attacked) in self.targets(kind, square)? {
                    attackers[target].push(self.both(stands, is_attacked)?);
                }
            }
        }
        let bound = rules.kinds.iter().filter(|kind| counts_attackers && kind.is_counted);
        let ranges = bound.filter_map(|kind| kind.attacked_by.as_ref()).unique().collect_vec();
        for (wanted, square) in ranges.into_iter().cartesian_product(0..rules.area) {
            let has_range = |kind: usize| {
                is_counted(kind) && rules.kinds[kind].attacked_by.as_ref() == Some(wanted)
            };
            let is_bound = self.holds(square, has_range)?;
            self.count(is_bound, attackers[square].clone(), wanted)?;
        }
        let Some(cover) = &rules.cover else { return Ok(()) };
        cover.squares.iter().try_for_each(|&square| {
            let is_bound = if cover.is_total { self.truth } else { !self.obstacle(square)? };
            self.count(is_bound, attackers[square].clone(), &(cover.times..=u32::MAX))
        })
    }

    /// If `condition` holds, the true inputs are so many.
    fn count(
        &mut self,
        condition: Lit,
        mut inputs: Vec<Lit>,
        wanted: &RangeInclusive<u32>,
    ) -> Result<()> {
        inputs.retain(|&input| input != !self.truth);
        let (least, most) = (*wanted.start() as usize, *wanted.end() as usize);
        if condition == !self.truth {
            return Ok(());
        }
        if least > most.min(inputs.len()) {
            return self.encoder.add([!condition]);
        }
        if least == 1 && most >= inputs.len() {
            return self.encoder.add(inputs.into_iter().chain([!condition]));
        }
        let at_least =
            self.encoder.totalize(&inputs, if most < inputs.len() { most + 1 } else { least })?;
        let enough = least.checked_sub(1).map(|place| at_least[place]);
        let not_too_many = at_least.get(most).map(|&more| !more);
        chain!(enough, not_too_many).try_for_each(|unit| self.encoder.add([!condition, unit]))
    }

    /// Says how many lines each kind must stand on. That follows from the rules, but only by a count
    /// that the solver would not find.
    pub(super) fn bound_by_lines(&mut self, problem: &Problem) -> Result<()> {
        for (kind, own) in self.rules.kinds.iter().enumerate() {
            let Some(least) = problem.fewest_occupied_lines(kind) else { continue };
            let occupied = own.families.iter().flatten().map(|line| {
                self.any(line.iter().map(|&square| self.pieces[square][kind]).collect_vec())
            });
            let occupied = occupied.collect::<Result<Vec<_>>>()?;
            self.encoder.between(occupied, least, usize::MAX)?;
        }
        Ok(())
    }
}
