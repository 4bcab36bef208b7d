//! Local search for two armies at peace. It hands whole lines from one army to the other, since
//! moving one piece at a time cannot shift a block of them.

use fastrand::Rng;
use itertools::Itertools;

use crate::engine::method::{Finder, Odds, Outcome};
use crate::model::Result;
use crate::problem::armies::Armies;
use crate::problem::{Problem, Selection};
use crate::runtime::{Run, Work};

/// A run offers each line to the other army so many times, while the temperature falls between
/// these shares of the board's side. For queens from 12x12 to 50x50, many short, cool runs beat long
/// or hot ones: on 20x20 one in four reaches the best known, against one in 500 from a heat of 0.1.
const SWEEPS: u32 = 30;
const HOTTEST: f64 = 0.025;
const COLDEST: f64 = 0.004;
/// A lead of d squares costs d² over this share of the squares. With a tenth of it the search sticks,
/// and with three times as much one army takes the board.
const BALANCE: f64 = 0.3;
/// The runs after which it gives up. That is about two seconds on 30x30.
const MOST_RUNS: u32 = 10_000;

/// Many short runs, each from lines given out at random.
pub(super) struct Annealing<'a> {
    problem: &'a Problem,
    armies: Armies,
    random: Rng,
    /// For each family, the army that has each line.
    owners: Vec<Vec<usize>>,
    /// For each square and army, the reasons why the army may not stand there.
    obstacles: Vec<[u8; 2]>,
    /// For each army, the squares without an obstacle.
    sizes: [i32; 2],
    /// What a square is worth to each army: more to the one that wants fewer.
    worth: [f64; 2],
    sweeps: u32,
}

impl<'a> Annealing<'a> {
    pub(super) fn new(problem: &'a Problem, armies: Armies) -> Self {
        let [white, black] = armies.amounts.map(f64::from);
        Self {
            problem,
            random: Rng::with_seed(armies.amounts[0].into()),
            owners: Vec::new(),
            obstacles: Vec::new(),
            sizes: [0; 2],
            worth: [white, black].map(|amount| ((white + black) / (2.0 * amount)).sqrt()),
            sweeps: 0,
            armies,
        }
    }

    /// Gives each line to an army at random.
    fn restart(&mut self) {
        let Armies { families, squares, .. } = &self.armies;
        let mut drawn = |lines: usize| (0..lines).map(|_| self.random.usize(..2)).collect();
        self.owners = families.iter().map(|family| drawn(family.lines.len())).collect();
        let closed = |choice| u8::from(!self.problem.open.contains(choice));
        self.obstacles = squares.iter().map(|choices| choices.map(closed)).collect();
        for (family, owners) in families.iter().zip(&self.owners) {
            for (obstacles, &line) in self.obstacles.iter_mut().zip(&family.line_of) {
                obstacles[1 - owners[line]] += 1;
            }
        }
        self.sizes = [0, 1].map(|army| self.squares_of(army).len() as i32);
    }

    fn squares_of(&self, army: usize) -> Vec<usize> {
        self.obstacles.iter().positions(|obstacles| obstacles[army] == 0).collect()
    }

    /// Lower is better: large armies, that are equally far from their amounts.
    fn energy(&self, sizes: [i32; 2]) -> f64 {
        let surplus = |army: usize| f64::from(sizes[army]) - f64::from(self.armies.amounts[army]);
        let [white, black] = [0, 1].map(|army| self.worth[army] * surplus(army));
        (white - black) * (white - black) / (BALANCE * self.obstacles.len() as f64) - white - black
    }

    /// Hands a line to the other army, if the temperature allows it.
    fn offer(&mut self, family: usize, line: usize, temperature: f64) {
        let (squares, owner) =
            (&self.armies.families[family].lines[line], self.owners[family][line]);
        let (taker, mut sizes) = (1 - owner, self.sizes);
        let (mut lost, mut gained) = (0, 0);
        for &square in squares {
            lost += i32::from(self.obstacles[square][owner] == 0);
            gained += i32::from(self.obstacles[square][taker] == 1);
        }
        (sizes[owner], sizes[taker]) = (sizes[owner] - lost, sizes[taker] + gained);
        // About exponential, without a logarithm, whose last digit differs between machines.
        let draw = self.random.u64(..);
        let allowed = f64::from(draw.leading_zeros()) + f64::from(draw as u8) / 256.0;
        if self.energy(sizes) - self.energy(self.sizes) <= temperature * allowed {
            for &square in squares {
                self.obstacles[square][owner] += 1;
                self.obstacles[square][taker] -= 1;
            }
            (self.owners[family][line], self.sizes) = (taker, sizes);
        }
    }

    /// Offers each line in turn, and stops at a solution.
    fn sweep(&mut self) -> Option<Selection> {
        let cooled = f64::from(self.sweeps % SWEEPS) / f64::from(SWEEPS);
        let temperature =
            (HOTTEST + cooled * (COLDEST - HOTTEST)) * (self.obstacles.len() as f64).sqrt();
        for family in 0..self.owners.len() {
            for line in 0..self.owners[family].len() {
                self.offer(family, line, temperature);
                if (0..2).all(|army| self.sizes[army] as u32 >= self.armies.amounts[army]) {
                    let [white, black] = [0, 1].map(|army| {
                        let amount = self.armies.amounts[army] as usize;
                        let mut squares = self.squares_of(army);
                        self.random.shuffle(&mut squares);
                        squares.truncate(amount);
                        squares
                    });
                    return Some(self.armies.selection(self.problem, [&white, &black]));
                }
            }
        }
        None
    }
}

impl Finder for Annealing<'_> {
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome> {
        let lines: usize = self.armies.families.iter().map(|family| family.lines.len()).sum();
        let work_of_a_sweep = (15 * lines + 6 * self.armies.squares.len()) as Work;
        while *allowance > 0 {
            run.check()?;
            *allowance = allowance.saturating_sub(work_of_a_sweep);
            if self.sweeps == SWEEPS * MOST_RUNS {
                return Ok(Outcome::GaveUp);
            }
            if self.sweeps.is_multiple_of(SWEEPS) {
                self.restart();
            }
            let solution = self.sweep();
            self.sweeps += 1;
            if let Some(selection) = solution {
                return Ok(Outcome::Found(selection));
            }
        }
        Ok(Outcome::Paused)
    }

    fn odds(&self) -> Odds {
        Odds::Good
    }
}
