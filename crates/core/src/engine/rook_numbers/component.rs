//! The recurrence on one connected set of lines.

use std::cmp::Reverse;
use std::collections::HashMap;

use itertools::Itertools;
use num_bigint::BigUint;

use super::Crossing;
use crate::model::Result;
use crate::runtime::Run;

/// Ordering the lines takes their square in memory: here 4 MB.
const MOST_LINES: usize = 1024;
/// So that the classes of a state fill two words.
const MOST_CLASSES: usize = 8;
/// The most ways in which the classes may be filled. With a count for each number of pieces, a
/// layer is then tens of megabytes. It was chosen for that, and not timed.
const MOST_STATES: usize = 1 << 18;

/// The unused lines of each class, and the pieces placed.
type State = ([u16; MOST_CLASSES], usize);

/// What taking the next line does.
struct LineUse {
    /// The ways to use the line: with an unused one of a class, or with itself; and the pieces.
    uses: Vec<(Option<usize>, usize)>,
    /// The class that each class joins afterwards, unless it crosses no later line.
    regroup: Vec<Option<usize>>,
    /// The same for the line, if it stays unused.
    joins: Option<usize>,
}

pub(super) struct Component(Vec<LineUse>);

impl Component {
    /// `None` if the lines fall into too many classes.
    pub(super) fn new(crossings: &[Crossing]) -> Option<Self> {
        let grid = Grid::new(crossings)?;
        let order = grid.order()?;
        // A line of each class, and how many it has.
        let mut classes: Vec<(usize, usize)> = Vec::new();
        let mut line_uses = Vec::new();
        for (place, &line) in order.iter().enumerate() {
            let partners =
                classes.iter().enumerate().map(|(class, &(other, _))| (Some(class), other));
            let uses = partners.chain([(None, line)]).flat_map(|(class, other)| {
                grid.sorts[grid.sort(line, other)]
                    .iter()
                    .map(move |&pieces| (class, pieces as usize))
            });
            let uses = uses.collect();
            let (grid, later) = (&grid, &order[place + 1..]);
            let future = |line: usize| later.iter().map(move |&other| grid.sort(line, other));
            let mut next: Vec<(usize, usize)> = Vec::new();
            let mut join = |(line, size): (usize, usize)| {
                future(line).find(|&sort| sort != 0)?;
                let known = next.iter().position(|&(other, _)| future(other).eq(future(line)));
                let class = known.unwrap_or(next.len());
                next.resize(next.len().max(class + 1), (line, 0));
                next[class].1 += size;
                Some(class)
            };
            line_uses.push(LineUse {
                uses,
                regroup: classes.into_iter().map(&mut join).collect(),
                joins: join((line, 1)),
            });
            classes = next;
            let states =
                classes.iter().fold(1usize, |states, &(_, size)| states.saturating_mul(size + 1));
            if classes.len() > MOST_CLASSES || states > MOST_STATES {
                return None;
            }
        }
        Some(Self(line_uses))
    }

    /// The ways to place 0, 1, 2… pieces, up to `most`.
    pub(super) fn rook_numbers(&self, most: usize, run: &Run) -> Result<Vec<BigUint>> {
        let mut layer: HashMap<State, BigUint> = HashMap::from([(State::default(), 1u32.into())]);
        for line_use in &self.0 {
            // Two layers, with room for their tables to double, and a number that is no longer
            // than a word for each line.
            run.memory().require(
                layer.len().saturating_mul(4 * size_of::<(State, BigUint)>() + 4 * self.0.len()),
            )?;
            let mut next: HashMap<State, BigUint> = HashMap::with_capacity(layer.len());
            for (number, ((unused, placed), ways)) in layer.into_iter().enumerate() {
                if number % 4096 == 0 {
                    run.check()?;
                }
                let mut regrouped = [0; MOST_CLASSES];
                for (class, lines) in line_use.regroup.iter().zip(unused) {
                    class.iter().for_each(|&class| regrouped[class] += lines);
                }
                for &(class, pieces) in &line_use.uses {
                    let partners = class.map_or(1, |class| unused[class]);
                    if partners > 0 && placed + pieces <= most {
                        let mut left = regrouped;
                        class
                            .and_then(|class| line_use.regroup[class])
                            .iter()
                            .for_each(|&class| left[class] -= 1);
                        *next.entry((left, placed + pieces)).or_default() += &ways * partners;
                    }
                }
                line_use.joins.iter().for_each(|&class| regrouped[class] += 1);
                *next.entry((regrouped, placed)).or_default() += ways;
            }
            layer = next;
        }
        let mut numbers =
            vec![BigUint::ZERO; layer.keys().map(|&(_, placed)| placed + 1).max().unwrap_or(1)];
        layer.into_iter().for_each(|((_, placed), ways)| numbers[placed] += ways);
        Ok(numbers)
    }
}

/// How each line crosses each.
struct Grid {
    lines: usize,
    cells: Vec<u32>,
    /// The sorts of crossing, as the pieces of each choice there. Sort 0 is no crossing.
    sorts: Vec<Vec<u32>>,
}

impl Grid {
    fn new(crossings: &[Crossing]) -> Option<Self> {
        let lines = crossings.iter().flat_map(|&(ends, _)| ends).max()? + 1;
        if lines > MOST_LINES {
            return None;
        }
        let mut grid = Self { lines, cells: vec![0; lines * lines], sorts: vec![Vec::new()] };
        let sorted = crossings
            .iter()
            .map(|&([a, b], pieces)| ([a.min(b), a.max(b)], pieces))
            .sorted_unstable();
        for ([a, b], choices) in &sorted.chunk_by(|&(ends, _)| ends) {
            let pieces = choices.map(|(_, pieces)| pieces).collect_vec();
            let sort =
                grid.sorts.iter().position(|sort| *sort == pieces).unwrap_or(grid.sorts.len());
            grid.sorts.resize(grid.sorts.len().max(sort + 1), pieces);
            (grid.cells[a * lines + b], grid.cells[b * lines + a]) = (sort as u32, sort as u32);
        }
        Some(grid)
    }

    fn sort(&self, a: usize, b: usize) -> usize {
        self.cells[a * self.lines + b] as usize
    }

    /// Takes next whichever line leaves the fewest classes. Of those, one that tells classes apart
    /// goes first, since they may merge after it; and then a long one.
    fn order(&self) -> Option<Vec<usize>> {
        // A sum of random marks stands for how a line crosses those that wait.
        let mut random = fastrand::Rng::with_seed(1);
        let marks = (0..self.lines).map(|_| random.u64(1..1 << 32)).collect_vec();
        let mark = |line: usize, other: usize| {
            if line == other { 0 } else { marks[other] * self.sort(line, other) as u64 }
        };
        let mut future =
            (0..self.lines).map(|a| (0..self.lines).map(|b| mark(a, b)).sum::<u64>()).collect_vec();
        let length = (0..self.lines)
            .map(|a| (0..self.lines).filter(|&b| self.sort(a, b) != 0).count())
            .collect_vec();

        let (mut waiting, mut order, mut classes) =
            ((0..self.lines).collect_vec(), Vec::new(), Vec::new());
        let mut futures = Vec::new();
        while let Some(next) = waiting.iter().copied().position_min_by_key(|line| {
            futures.clear();
            let after = |&old: &usize| future[old] - mark(old, line);
            futures.extend(classes.iter().chain([&line]).map(after).filter(|&f| f != 0));
            futures.sort_unstable();
            futures.dedup();
            let is_even = classes.iter().map(|&old| self.sort(old, line)).all_equal();
            (futures.len(), is_even, Reverse(length[line]))
        }) {
            let line = waiting.remove(next);
            (0..self.lines).for_each(|other| future[other] -= mark(other, line));
            let live = classes.into_iter().chain([line]).filter(|&l| future[l] != 0);
            classes = live.unique_by(|&l| future[l]).collect();
            if classes.len() > MOST_CLASSES {
                return None;
            }
            order.push(line);
        }
        Some(order)
    }
}
