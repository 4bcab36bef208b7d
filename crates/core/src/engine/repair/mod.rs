//! Local search: put all the pieces down, then keep moving one that is in trouble to the square
//! where it is in least.
//!
//! It applies when no choice counts towards two quotas. A move costs one look at each square, and
//! a puzzle with many solutions takes few moves, however large its board. It can find a solution,
//! and never shows that there is none. [`queens`] does the same without tables.

pub(crate) mod queens;

use fastrand::Rng;
use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::{Finder, Step};
use crate::problem::{Choice, Problem, Word, cliques};
use crate::run::{Run, Work};
use crate::{Engine, Error, Result};

/// The moves for each piece after which the engine gives up.
const PATIENCE: u64 = 20_000;

/// The answer to any question about all the solutions.
pub(crate) fn refusal() -> Error {
    Engine::Repair.unsuited("it finds a solution, and cannot count or list them")
}

/// The largest set of choices without a clash that a matching or a greedy pass finds. It pays no
/// heed to quotas and needs.
pub(crate) fn packed(problem: &Problem) -> Word {
    let open = problem.open.ones().collect_vec();
    let greedy = |order: Vec<Choice>| {
        let mut left = problem.open.clone();
        let mut chosen = Vec::new();
        for choice in order {
            if left.contains(choice) {
                left.difference_with(problem.clashes(choice));
                chosen.push(choice);
            }
        }
        chosen
    };
    let exact = cliques::packing(problem, &open).map(|packing| packing.chosen);
    let best = exact
        .or_else(|| cliques::orders(problem, &open).map(greedy).into_iter().max_by_key(Vec::len));
    problem.word(best.unwrap_or_default())
}

pub(crate) struct Repair<'a> {
    problem: &'a Problem,
    random: Rng,
    /// The quota of each piece that is off the board.
    in_hand: Vec<usize>,
    /// The choice and the quota of each piece that is on it.
    placed: Vec<(Choice, usize)>,
    occupied: FixedBitSet,
    /// For each choice, how many placed pieces clash with it.
    conflicts: Vec<i64>,
    /// For each choice, the needs that it meets, and the urgency of those that are unmet.
    meets: Vec<Vec<usize>>,
    gain: Vec<i64>,
    /// For each need, how many placed pieces meet it, and an urgency that grows while none does.
    met_by: Vec<u32>,
    urgency: Vec<i64>,
    /// For each choice, the move before which it stays as it is.
    frozen_until: Vec<u64>,
    moves: u64,
}

impl<'a> Repair<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Result<Self> {
        let quotas = &problem.quotas;
        if !quotas.iter().all(|quota| quota.is_unweighted())
            || !quotas.iter().flat_map(|q| q.choices()).all_unique()
        {
            return Err(Engine::Repair
                .unsuited("it keeps amounts, but no rule for ranks, files or regions"));
        }
        // More pieces cover more, and fewer clash less.
        let pieces = |quota: usize| {
            if problem.needs.is_empty() { quotas[quota].least } else { quotas[quota].most }
        };
        let mut meets = vec![Vec::new(); problem.choices()];
        for (number, need) in problem.needs.iter().enumerate() {
            need.iter().for_each(|&choice| meets[choice].push(number));
        }
        Ok(Self {
            problem,
            random: Rng::with_seed(1),
            in_hand: (0..quotas.len())
                .rev()
                .flat_map(|q| std::iter::repeat_n(q, pieces(q) as usize))
                .collect(),
            placed: Vec::new(),
            occupied: FixedBitSet::with_capacity(problem.choices()),
            conflicts: vec![0; problem.choices()],
            gain: meets.iter().map(|needs| needs.len() as i64).collect(),
            meets,
            met_by: vec![0; problem.needs.len()],
            urgency: vec![1; problem.needs.len()],
            frozen_until: vec![0; problem.choices()],
            moves: 0,
        })
    }

    /// Puts a piece on a choice, or takes it off.
    fn toggle(&mut self, choice: Choice) {
        self.occupied.toggle(choice);
        let change = if self.occupied.contains(choice) { 1 } else { -1 };
        self.problem.clashes(choice).ones().for_each(|rival| self.conflicts[rival] += change);
        for &need in &self.meets[choice] {
            let before = self.met_by[need];
            self.met_by[need] = before.wrapping_add_signed(change as i32);
            if before.min(self.met_by[need]) == 0 {
                self.problem.needs[need]
                    .iter()
                    .for_each(|&c| self.gain[c] -= change * self.urgency[need]);
            }
        }
    }

    /// One of the candidates with the lowest cost, and not a frozen one if there is another.
    fn cheapest(
        &mut self,
        costs: impl Fn(&Self, usize) -> (Choice, i64),
        candidates: usize,
    ) -> usize {
        let (mut lowest, mut ties, mut best) = ((true, i64::MAX), 0, 0);
        for candidate in 0..candidates {
            let (choice, cost) = costs(self, candidate);
            let cost = (self.frozen_until[choice] > self.moves, cost);
            if cost <= lowest {
                ties = if cost < lowest { 1 } else { ties + 1 };
                lowest = cost;
                best = if self.random.u32(..ties) == 0 { candidate } else { best };
            }
        }
        best
    }

    /// What a clash weighs against unmet needs.
    fn clash_weight(&self) -> i64 {
        1 + 2 * self.urgency.iter().sum::<i64>() / self.urgency.len().max(1) as i64
    }

    fn put_down(&mut self, quota: usize) {
        let (members, weight) = (&self.problem.quotas[quota].members, self.clash_weight());
        let cost = |repair: &Self, member: usize| {
            let choice = members[member].0;
            let cost = weight * repair.conflicts[choice] - repair.gain[choice];
            (choice, if repair.occupied.contains(choice) { i64::MAX } else { cost })
        };
        let mut choice = members[self.cheapest(cost, members.len())].0;
        if self.occupied.contains(choice) {
            // All the free squares are frozen. A quota never has more pieces than squares.
            choice = members
                .iter()
                .map(|member| member.0)
                .find(|&c| !self.occupied.contains(c))
                .unwrap_or(choice);
        }
        self.toggle(choice);
        self.placed.push((choice, quota));
        self.frozen_until[choice] = self.moves + 2;
    }

    /// Lifts a piece that clashes, or else the one that would be missed least.
    fn pick_up(&mut self) {
        let cost = |repair: &Self, piece: usize| {
            let choice = repair.placed[piece].0;
            let alone = repair.meets[choice].iter().filter(|&&need| repair.met_by[need] == 1);
            let loss = alone.map(|&need| repair.urgency[need]).sum();
            (choice, if repair.conflicts[choice] > 0 { -1 } else { loss })
        };
        let piece = self.cheapest(cost, self.placed.len());
        let (choice, quota) = self.placed.swap_remove(piece);
        self.toggle(choice);
        self.in_hand.push(quota);
        self.frozen_until[choice] = self.moves + self.random.u64(2..6);
    }

    /// Makes every unmet need more urgent, and says whether there is any.
    fn press_needs(&mut self) -> bool {
        let unmet = self.met_by.iter().positions(|&pieces| pieces == 0).collect_vec();
        for &need in &unmet {
            self.urgency[need] += 1;
            self.problem.needs[need].iter().for_each(|&choice| self.gain[choice] += 1);
        }
        !unmet.is_empty()
    }
}

impl Finder for Repair<'_> {
    fn resume(&mut self, fuel: &mut Work, run: &Run) -> Result<Step> {
        let needs: usize = self.problem.needs.iter().map(|need| 4 + need.len() / 4).sum();
        let work_of_a_move = (100 + 2 * self.problem.choices() + needs) as Work;
        while *fuel > 0 {
            run.check()?;
            *fuel = fuel.saturating_sub(work_of_a_move);
            if let Some(quota) = self.in_hand.pop() {
                self.put_down(quota);
                continue;
            }
            self.moves += 1;
            if self.moves > 1 + PATIENCE * self.placed.len() as u64 {
                return Ok(Step::Retired);
            }
            let solved =
                !self.press_needs() && self.placed.iter().all(|&(c, _)| self.conflicts[c] == 0);
            let word = solved.then(|| self.problem.word(self.occupied.ones()));
            if !self.placed.is_empty() {
                self.pick_up();
            }
            if let Some(word) = word {
                return Ok(Step::Found(word));
            }
        }
        Ok(Step::OutOfFuel)
    }
}
