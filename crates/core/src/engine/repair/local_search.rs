//! The moves of the local search, on a problem of clashes, amounts and clauses.

use std::sync::Arc;

use fastrand::Rng;
use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::engine::method::{Finder, Outcome};
use crate::model::Result;
use crate::problem::{Choice, Problem, clauses};
use crate::runtime::{Run, Work};

pub(super) struct LocalSearch {
    problem: Arc<Problem>,
    /// The moves for each piece after which it gives up.
    patience: u64,
    random: Rng,
    /// The cardinality constraint of each piece that is off the board.
    unplaced: Vec<usize>,
    /// The choice and the cardinality constraint of each piece that is on it.
    placed: Vec<(Choice, usize)>,
    occupied: FixedBitSet,
    /// For each choice, how many placed pieces clash with it.
    conflicts: Vec<i64>,
    /// For each choice, the clauses that it meets, and the weight of those that are unmet.
    meets: Vec<Vec<usize>>,
    gain: Vec<i64>,
    /// For each clause, how many placed pieces meet it, and a weight that grows while none does.
    met_by: Vec<u32>,
    weight_of: Vec<i64>,
    /// For each choice, the move before which it stays as it is.
    tabu_until: Vec<u64>,
    moves: u64,
}

impl LocalSearch {
    pub(super) fn new(problem: Problem, patience: u64) -> Self {
        let cardinalities = &problem.cardinalities;
        // More pieces cover more, and fewer clash less.
        let pieces = |number: usize| {
            let amount = &cardinalities[number];
            if problem.clauses.is_empty() { amount.least } else { amount.most }
        };
        let meets = clauses::met_by(&problem);
        Self {
            patience,
            random: Rng::with_seed(1),
            unplaced: (0..cardinalities.len())
                .rev()
                .flat_map(|q| std::iter::repeat_n(q, pieces(q) as usize))
                .collect(),
            placed: Vec::new(),
            occupied: FixedBitSet::with_capacity(problem.choices()),
            conflicts: vec![0; problem.choices()],
            gain: meets.iter().map(|clauses| clauses.len() as i64).collect(),
            meets,
            met_by: vec![0; problem.clauses.len()],
            weight_of: vec![1; problem.clauses.len()],
            tabu_until: vec![0; problem.choices()],
            moves: 0,
            problem: Arc::new(problem),
        }
    }

    /// Starts from these choices, as far as the amounts have room for them.
    pub(super) fn starting_from(mut self, choices: &[Choice]) -> Self {
        for &choice in choices {
            let is_own = |&number: &usize| self.problem.cardinalities[number].weight(choice) > 0;
            if let Some(piece) = self.unplaced.iter().position(is_own) {
                self.toggle(choice);
                self.placed.push((choice, self.unplaced.remove(piece)));
            }
        }
        self
    }

    /// Puts a piece on a choice, or takes it off.
    fn toggle(&mut self, choice: Choice) {
        self.occupied.toggle(choice);
        let change = if self.occupied.contains(choice) { 1 } else { -1 };
        self.problem.clashes(choice).ones().for_each(|rival| self.conflicts[rival] += change);
        for &clause in &self.meets[choice] {
            let before = self.met_by[clause];
            self.met_by[clause] = before.wrapping_add_signed(change as i32);
            if before.min(self.met_by[clause]) == 0 {
                self.problem.clauses[clause]
                    .iter()
                    .for_each(|&c| self.gain[c] -= change * self.weight_of[clause]);
            }
        }
    }

    /// One of the candidates with the lowest cost, and not a tabu one if there is another.
    fn cheapest(
        &mut self,
        costs: impl Fn(&Self, usize) -> (Choice, i64),
        candidates: usize,
    ) -> usize {
        let (mut lowest, mut ties, mut best) = ((true, i64::MAX), 0, 0);
        for candidate in 0..candidates {
            let (choice, cost) = costs(self, candidate);
            let cost = (self.tabu_until[choice] > self.moves, cost);
            if cost <= lowest {
                ties = if cost < lowest { 1 } else { ties + 1 };
                lowest = cost;
                best = if self.random.u32(..ties) == 0 { candidate } else { best };
            }
        }
        best
    }

    /// What a clash weighs against unmet clauses.
    fn clash_weight(&self) -> i64 {
        1 + 2 * self.weight_of.iter().sum::<i64>() / self.weight_of.len().max(1) as i64
    }

    fn put_down(&mut self, cardinality: usize) {
        let problem = Arc::clone(&self.problem);
        let (members, weight) = (&problem.cardinalities[cardinality].members, self.clash_weight());
        let cost = |search: &Self, member: usize| {
            let choice = members[member].0;
            let cost = weight * search.conflicts[choice] - search.gain[choice];
            (choice, if search.occupied.contains(choice) { i64::MAX } else { cost })
        };
        let mut choice = members[self.cheapest(cost, members.len())].0;
        if self.occupied.contains(choice) {
            // All the free squares are tabu. A cardinality constraint never has more pieces than
            // squares.
            let free = members.iter().find(|member| !self.occupied.contains(member.0));
            choice = free.map_or(choice, |member| member.0);
        }
        self.toggle(choice);
        self.placed.push((choice, cardinality));
        self.tabu_until[choice] = self.moves + 2;
    }

    /// Lifts a piece that clashes, or else the one that would be missed least.
    fn pick_up(&mut self) {
        let cost = |search: &Self, piece: usize| {
            let choice = search.placed[piece].0;
            let alone = search.meets[choice].iter().filter(|&&clause| search.met_by[clause] == 1);
            let loss = alone.map(|&clause| search.weight_of[clause]).sum();
            (choice, if search.conflicts[choice] > 0 { -1 } else { loss })
        };
        let piece = self.cheapest(cost, self.placed.len());
        let (choice, cardinality) = self.placed.swap_remove(piece);
        self.toggle(choice);
        self.unplaced.push(cardinality);
        self.tabu_until[choice] = self.moves + self.random.u64(2..6);
    }

    /// Makes every unmet clause weigh more, and says whether there is any.
    fn weigh_unmet_clauses(&mut self) -> bool {
        let unmet = self.met_by.iter().positions(|&pieces| pieces == 0).collect_vec();
        for &clause in &unmet {
            self.weight_of[clause] += 1;
            self.problem.clauses[clause].iter().for_each(|&choice| self.gain[choice] += 1);
        }
        !unmet.is_empty()
    }
}

impl Finder for LocalSearch {
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome> {
        let clauses: usize = self.problem.clauses.iter().map(|clause| 4 + clause.len() / 4).sum();
        let work_of_a_move = (100 + 2 * self.problem.choices() + clauses) as Work;
        while *allowance > 0 {
            run.check()?;
            *allowance = allowance.saturating_sub(work_of_a_move);
            if let Some(cardinality) = self.unplaced.pop() {
                self.put_down(cardinality);
                continue;
            }
            self.moves += 1;
            if self.moves > 1 + self.patience * self.placed.len() as u64 {
                return Ok(Outcome::GaveUp);
            }
            let solved = !self.weigh_unmet_clauses()
                && self.placed.iter().all(|&(c, _)| self.conflicts[c] == 0);
            let selection = solved.then(|| self.problem.selection(self.occupied.ones()));
            if !self.placed.is_empty() {
                self.pick_up();
            }
            if let Some(selection) = selection {
                return Ok(Outcome::Found(selection));
            }
        }
        Ok(Outcome::Paused)
    }
}
