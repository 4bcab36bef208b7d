//! The depth-first search: the outer lines in a fixed order, then the rows and columns that both
//! armies still want.

use itertools::Itertools;
use standoff_simd::Cpu;
use standoff_simd::bits::{members, population};

use super::bounds::{Flow, WIDTH, can_pair, can_share};
use super::grid::Grid;
use crate::engine::line_search::solutions::Solutions;
use crate::engine::line_search::symmetry::{FirstOfFamily, Generator, symmetries};
use crate::engine::method::{Finder, Odds, Outcome};
use crate::model::Result;
use crate::problem::armies::Armies;
use crate::problem::{Choice, Problem};
use crate::runtime::{Lease, Run, SLICE, Work};

/// In nanoseconds for each row, as measured for queens on 12x12: a node, its flow, and the choice
/// of an inner line.
const WORK_OF_A_NODE: Work = 2;
const WORK_OF_A_FLOW: Work = 14;
const WORK_OF_A_CHOICE: Work = 10;

/// What examining a node shows.
enum Node {
    Dead,
    /// No line has squares of both armies, and each has enough.
    Peaceful,
    /// This line is to be given out.
    Fork(usize),
}

/// The search, which can pause at any node.
pub(super) struct Search<'a> {
    problem: &'a Problem,
    armies: Armies,
    grid: Grid,
    /// The squares of each line, in the order of [`Grid::lines`].
    masks: Vec<u64>,
    /// For each node of the path, the squares that white may use, and those that black may.
    sets: Vec<u64>,
    /// The lines that the path gives out, and for each whether black has it. White has it first.
    lines: Vec<usize>,
    owners: Vec<bool>,
    is_exhausted: bool,
    first_of_family: FirstOfFamily,
    flow: Flow,
    solutions: Solutions,
    /// Work that is done, and not yet taken from an allowance.
    work: Work,
    lease: Lease,
}

impl<'a> Search<'a> {
    pub(super) fn new(problem: &'a Problem, armies: Armies, grid: Grid, run: &Run) -> Result<Self> {
        let squares = |(family, line): (usize, usize)| armies.families[family].lines[line].clone();
        let masks = grid.lines().flat_map(|line| grid.set(squares(line))).collect();
        let open = |army: usize| {
            let is_open = |&square: &usize| problem.open.contains(armies.squares[square][army]);
            grid.set((0..armies.squares.len()).filter(is_open))
        };
        let mut sets = [open(0), open(1)].concat();
        sets.resize(2 * grid.rows * (grid.lines().count() + 1), 0);
        let generators = generators(problem, &armies);
        let outer = grid.outer_lines.iter().copied().map(squares).collect_vec();
        let first_of_family = FirstOfFamily::new(&generators, &outer);
        Ok(Self {
            problem,
            masks,
            lease: run.memory().lease(12 * sets.len() + first_of_family.bytes())?,
            sets,
            lines: Vec::new(),
            owners: Vec::new(),
            is_exhausted: false,
            work: 1000 * first_of_family.maps() as Work,
            first_of_family,
            flow: Flow::new(),
            solutions: Solutions::new(generators),
            armies,
            grid,
        })
    }

    /// Searches for a slice, or until it has passed a node that is peaceful.
    #[inline(always)]
    fn advance(&mut self, slice: Work) {
        while self.work < slice && !self.is_exhausted {
            match self.examine() {
                Node::Fork(line) => {
                    self.lines.push(line);
                    self.owners.push(false);
                    if !self.enter() {
                        self.go_on();
                    }
                }
                Node::Dead => self.go_on(),
                Node::Peaceful => {
                    let sets = sets_at(&self.sets, self.lines.len(), self.grid.rows);
                    let squares = sets.map(|set| self.grid.squares(set));
                    self.solutions.pick_from(squares, self.armies.amounts);
                    return self.go_on();
                }
            }
        }
    }

    /// Moves to the next node that is not below this one.
    #[inline(always)]
    fn go_on(&mut self) {
        while let Some(is_black) = self.owners.last_mut() {
            if std::mem::replace(is_black, true) {
                self.owners.pop();
                self.lines.pop();
            } else if self.enter() {
                return;
            }
        }
        self.is_exhausted = true;
    }

    /// Makes the sets of the path's last node, unless an image of the node comes earlier.
    #[inline(always)]
    fn enter(&mut self) -> bool {
        let (depth, rows) = (self.lines.len(), self.grid.rows);
        if depth <= self.grid.outer_lines.len() && !self.first_of_family.admits(&self.owners) {
            return false;
        }
        let (parent, child) =
            self.sets[2 * rows * (depth - 1)..][..4 * rows].split_at_mut(2 * rows);
        child.copy_from_slice(parent);
        let loser = &mut child[if self.owners[depth - 1] { 0 } else { rows }..][..rows];
        let mask = &self.masks[rows * self.lines[depth - 1]..][..rows];
        loser.iter_mut().zip(mask).for_each(|(word, mask)| *word &= !mask);
        true
    }

    #[inline(always)]
    fn examine(&mut self) -> Node {
        let (depth, rows) = (self.lines.len(), self.grid.rows);
        let ([white, black], [whites, blacks]) =
            (sets_at(&self.sets, depth, rows), self.armies.amounts);
        self.work += WORK_OF_A_NODE * (rows as Work + 4);
        let (Some(spare_white), Some(spare_black)) =
            (population(white).checked_sub(whites), population(black).checked_sub(blacks))
        else {
            return Node::Dead;
        };
        // Each pair takes a square from one of the armies, and there are no more than either has.
        if spare_white < blacks && spare_black < whites {
            self.work += WORK_OF_A_FLOW * rows as Work;
            if can_pair(white, black, spare_white + spare_black + 1, &mut self.flow) {
                return Node::Dead;
            }
        }
        if depth < self.grid.outer_lines.len() {
            return Node::Fork(depth);
        }
        self.work += WORK_OF_A_CHOICE * rows as Work;
        match inner_fork([white, black], self.grid.columns, [spare_white, spare_black]) {
            Node::Fork(line) => Node::Fork(self.grid.outer_lines.len() + line),
            verdict => verdict,
        }
    }
}

/// The symmetries of the board, and the swap of armies that are alike.
fn generators(problem: &Problem, armies: &Armies) -> Vec<Generator> {
    let mut square_of: Vec<Option<usize>> = vec![None; problem.choices()];
    armies.squares.iter().enumerate().for_each(|(at, choices)| square_of[choices[0]] = Some(at));
    let maps = symmetries(problem).filter_map(|map| {
        let image = |choices: &[Choice; 2]| {
            let [white, black] = choices.map(|choice| map.of(choice));
            square_of[white].filter(|&image| armies.squares[image][1] == black)
        };
        let squares = armies.squares.iter().map(image).collect::<Option<_>>()?;
        Some(Generator { squares, swaps: false })
    });
    let are_alike = armies.amounts[0] == armies.amounts[1]
        && armies.squares.iter().flatten().all(|&choice| problem.open.contains(choice));
    let swap = Generator { squares: (0..armies.squares.len()).collect(), swaps: true };
    maps.chain(are_alike.then_some(swap)).collect()
}

/// The squares that each army may use, at a node of the path.
#[inline(always)]
fn sets_at(sets: &[u64], depth: usize, rows: usize) -> [&[u64]; 2] {
    sets[2 * rows * depth..][..2 * rows].split_at(rows).into()
}

/// The row or column that an army cannot do without, or else the one that both want most.
#[inline(always)]
fn inner_fork([white, black]: [&[u64]; 2], columns: usize, spare: [u32; 2]) -> Node {
    let (rows, mut lines) = (white.len(), [[0; 2]; 2 * WIDTH]);
    for row in 0..rows {
        lines[row] = [white[row].count_ones(), black[row].count_ones()];
    }
    if !can_share(&lines[..rows], spare) {
        return Node::Dead;
    }
    for (army, set) in [white, black].into_iter().enumerate() {
        for &word in set {
            members(word).for_each(|column| lines[rows + column][army] += 1);
        }
    }
    if !can_share(&lines[rows..rows + columns], spare) {
        return Node::Dead;
    }
    let contested = lines[..rows + columns].iter().enumerate().filter(|(_, [w, b])| w * b > 0);
    let best = contested.max_by_key(|&(_, &[w, b])| (w > spare[0] || b > spare[1], w * b));
    best.map_or(Node::Peaceful, |(line, _)| Node::Fork(line))
}

impl Finder for Search<'_> {
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome> {
        let cpu = Cpu::detect();
        loop {
            *allowance = allowance.saturating_sub(std::mem::take(&mut self.work));
            if *allowance == 0 {
                return Ok(Outcome::Paused);
            }
            run.check()?;
            if let Some(solution) = self.solutions.next() {
                self.work += 300 + 20 * Work::from(self.armies.amounts.iter().sum::<u32>());
                if self.solutions.note(&solution, &self.lease)? {
                    let squares = solution.each_ref().map(Vec::as_slice);
                    return Ok(Outcome::Found(self.armies.selection(self.problem, squares)));
                }
            } else if self.is_exhausted {
                return Ok(Outcome::Exhausted);
            } else {
                cpu.run(
                    #[inline(always)]
                    || self.advance(SLICE.min(*allowance)),
                );
            }
        }
    }

    fn odds(&self) -> Odds {
        if self.armies.are_large() { Odds::Good } else { Odds::Even }
    }
}
