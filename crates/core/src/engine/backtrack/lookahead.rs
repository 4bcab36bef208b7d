//! The search for a solution where the pieces fill the lines of two directions, as n queens fill
//! the ranks and the files.
//!
//! A line with one choice left takes it at once. Otherwise the search branches on the line whose
//! choices close most, where a choice that is closed counts for more the shorter its own lines are.
//! On 56x56 with scattered holes that is three times as fast as branching on the shortest line.

use itertools::Itertools;
use standoff_simd::Cpu;
use standoff_simd::bits::{contains, insert, members, ones, population, remove};

use crate::engine::method::{Finder, Odds, Outcome};
use crate::model::{Axis, Result};
use crate::problem::{Choice, Problem, Selection, cliques};
use crate::runtime::{Lease, Run, SLICE, Work};

/// Each node looks at every open choice. With more than these, solutions are so many that a cheap
/// node is worth more than a good one.
const MOST_CHOICES: usize = 1024;
/// The size of a line that has its piece. Closing all its choices leaves it far above any other.
const FILLED: u16 = u16::MAX;
/// In nanoseconds, as measured for 56 queens: a node, and each of its open choices.
const WORK_OF_A_NODE: Work = 500;
const WORK_OF_A_CHOICE: Work = 8;

/// The open choices, numbered from 0, and the cliques that they form along each axis.
pub(super) struct FullLines {
    choices: Vec<Choice>,
    /// The members of each line. Those of the two full directions come first.
    lines: Vec<Vec<usize>>,
    /// How many lines must get a piece.
    full: usize,
    /// The lines of each choice, its two full ones first.
    lines_of: Vec<[u16; 4]>,
    /// For each choice, a set with itself and its rivals.
    closes: Vec<Vec<u64>>,
}

impl FullLines {
    /// `None` unless the problem asks only for as many pieces as it has lines in two directions.
    pub(super) fn of(problem: &Problem) -> Option<Self> {
        let [cardinality] = &problem.cardinalities[..] else { return None };
        let is_plain = problem.clauses.is_empty() && !problem.needs_propagator();
        let is_all = cardinality.is_unweighted() && cardinality.choices().eq(problem.open.ones());
        if !is_plain || !is_all || cardinality.members.len() > MOST_CHOICES {
            return None;
        }
        let (choices, amount) = (cardinality.choices().collect_vec(), cardinality.least as usize);
        let mut families = Axis::ALL.map(|axis| cliques_along(axis, problem, &choices));
        families.sort_by_key(Vec::len);
        let are_full = families[..2].iter().all(|family| family.len() == amount);
        if !are_full || cliques::cover(problem, cardinality.choices()).len() < amount {
            return None;
        }
        let (mut lines, mut lines_of) = (Vec::new(), vec![[0; 4]; choices.len()]);
        for (number, family) in families.into_iter().enumerate() {
            for line in family {
                line.iter().for_each(|&member| lines_of[member][number] = lines.len() as u16);
                lines.push(line);
            }
        }
        let closed_by = |&choice: &Choice| {
            let mut set = vec![0; choices.len().div_ceil(64)];
            for closed in problem.rivals(choice).chain([choice]) {
                insert(&mut set, choices.partition_point(|&other| other < closed));
            }
            set
        };
        let closes = choices.iter().map(closed_by).collect();
        Some(Self { choices, lines, full: 2 * amount, lines_of, closes })
    }
}

/// The runs of choices along an axis that all clash, as places in `choices`.
fn cliques_along(axis: Axis, problem: &Problem, choices: &[Choice]) -> Vec<Vec<usize>> {
    let line = |&member: &usize| axis.line(problem.pieces(choices[member])[0].square);
    let mut cliques: Vec<Vec<usize>> = Vec::new();
    for member in (0..choices.len()).sorted_by_key(line) {
        let clashes = problem.clashes(choices[member]);
        let fits = |last: &&mut Vec<usize>| {
            line(&last[0]) == line(&member) && last.iter().all(|&m| clashes.contains(choices[m]))
        };
        match cliques.last_mut().filter(fits) {
            Some(last) => last.push(member),
            None => cliques.push(vec![member]),
        }
    }
    cliques
}

/// Some choices taken, and some closed.
#[derive(Clone)]
struct Node {
    open: Vec<u64>,
    /// The open choices of each full line, or about [`FILLED`].
    sizes: Vec<u16>,
    /// How long the list of what is taken is here.
    taken: usize,
    /// The choice that the next node on the path took.
    branch: usize,
}

/// The search, which can pause at any node.
pub(super) struct Lookahead<'a> {
    problem: &'a Problem,
    form: FullLines,
    /// The first `depth` of these are the path.
    nodes: Vec<Node>,
    depth: usize,
    taken: Vec<usize>,
    /// Lines with at most one choice left, which the node in hand has not yet seen to.
    urgent: Vec<usize>,
    /// For each size of a line, what one of its choices counts for.
    worth: Vec<f32>,
    /// Room for the open choices with their worth, for the worth on each line, and for the expected
    /// size of the tree that branches on each.
    scores: Vec<(usize, f32)>,
    loads: Vec<f32>,
    costs: Vec<f32>,
    _lease: Lease,
}

impl<'a> Lookahead<'a> {
    pub(super) fn new(problem: &'a Problem, form: FullLines, run: &Run) -> Result<Self> {
        let (choices, full) = (form.choices.len(), form.full);
        let _lease = run.memory().lease(choices * (choices / 8 + 300) + full * (full + 200))?;
        let mut open = vec![0; choices.div_ceil(64)];
        (0..choices).for_each(|choice| insert(&mut open, choice));
        let sizes = form.lines[..full].iter().map(|line| line.len() as u16).collect_vec();
        Ok(Self {
            problem,
            urgent: sizes.iter().positions(|&size| size == 1).collect(),
            nodes: vec![Node { open, sizes, taken: 0, branch: 0 }; full / 2 + 2],
            depth: 1,
            taken: Vec::new(),
            worth: (0..=choices).map(|size| 1.0 / (size * size).max(1) as f32).collect(),
            scores: Vec::new(),
            loads: vec![0.0; form.lines.len()],
            costs: vec![0.0; full],
            form,
            _lease,
        })
    }

    /// Searches until `allowance` is used up, the path is empty, or there is a solution.
    #[inline(always)]
    fn advance(&mut self, allowance: &mut Work) -> Option<Selection> {
        while self.depth > 0 && *allowance > 0 {
            *allowance = allowance.saturating_sub(WORK_OF_A_NODE);
            if !self.take_what_is_forced() {
                self.retreat();
            } else if 2 * self.taken.len() == self.form.full {
                let chosen = self.taken.iter().map(|&choice| self.form.choices[choice]);
                let selection = self.problem.selection(chosen);
                self.retreat();
                return Some(selection);
            } else {
                let open = population(&self.nodes[self.depth - 1].open);
                *allowance = allowance.saturating_sub(WORK_OF_A_CHOICE * Work::from(open));
                let branch = self.best_branch();
                self.descend(branch);
            }
        }
        None
    }

    /// Enters the child that takes a choice.
    #[inline(always)]
    fn descend(&mut self, choice: usize) {
        let (path, spare) = self.nodes.split_at_mut(self.depth);
        let (parent, child) = (&mut path[self.depth - 1], &mut spare[0]);
        (parent.taken, parent.branch) = (self.taken.len(), choice);
        child.open.copy_from_slice(&parent.open);
        child.sizes.copy_from_slice(&parent.sizes);
        self.depth += 1;
        self.take(choice);
    }

    /// Goes back to the parent, which goes on without the choice that led here.
    #[inline(always)]
    fn retreat(&mut self) {
        self.depth -= 1;
        self.urgent.clear();
        if let Some(node) = self.nodes[..self.depth].last_mut() {
            self.taken.truncate(node.taken);
            remove(&mut node.open, node.branch);
            shorten(&self.form.lines_of[node.branch], &mut node.sizes, &mut self.urgent);
        }
    }

    #[inline(always)]
    fn take(&mut self, choice: usize) {
        let (node, lines_of) = (&mut self.nodes[self.depth - 1], &self.form.lines_of);
        self.taken.push(choice);
        lines_of[choice][..2].iter().for_each(|&line| node.sizes[usize::from(line)] = FILLED);
        for (index, (open, closes)) in
            node.open.iter_mut().zip(&self.form.closes[choice]).enumerate()
        {
            for bit in members(*open & closes) {
                shorten(&lines_of[64 * index + bit], &mut node.sizes, &mut self.urgent);
            }
            *open &= !closes;
        }
    }

    /// Takes the last choice of each line, and says whether every line can still get its piece.
    #[inline(always)]
    fn take_what_is_forced(&mut self) -> bool {
        while let Some(line) = self.urgent.pop() {
            let node = &self.nodes[self.depth - 1];
            if node.sizes[line] <= 1 {
                match self.form.lines[line].iter().find(|&&choice| contains(&node.open, choice)) {
                    Some(&last) => self.take(last),
                    None => return false,
                }
            }
        }
        true
    }

    /// The choice that closes most, on the line whose choices promise the smallest trees.
    #[inline(always)]
    fn best_branch(&mut self) -> usize {
        let (node, lines_of) = (&self.nodes[self.depth - 1], &self.form.lines_of);
        self.loads.fill(0.0);
        self.costs.fill(0.0);
        self.scores.clear();
        ones(&node.open).for_each(|choice| {
            let lines = lines_of[choice].map(usize::from);
            let worth_on = |line: usize| self.worth[usize::from(node.sizes[line])];
            let worth = worth_on(lines[0]) + worth_on(lines[1]);
            lines.iter().for_each(|&line| self.loads[line] += worth);
            self.scores.push((choice, worth));
        });
        for (choice, score) in &mut self.scores {
            let lines = lines_of[*choice].map(usize::from);
            *score = lines.iter().map(|&line| self.loads[line]).sum::<f32>() - 4.0 * *score;
            let cost = 1.0 / (*score * *score + 1e-6);
            lines[..2].iter().for_each(|&line| self.costs[line] += cost);
        }
        // Positive floats sort as their bits do, and a filled line, which costs 0, goes last.
        let key = |(line, cost): (usize, &f32)| {
            u64::from(cost.to_bits().wrapping_sub(1)) << 32 | line as u64
        };
        let line = self.costs.iter().enumerate().map(key).min().unwrap_or(0) as u16;
        let on_line =
            self.scores.iter().filter(|&&(choice, _)| lines_of[choice][..2].contains(&line));
        on_line.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |&(choice, _)| choice)
    }
}

/// Notes that a choice on these lines is closed.
#[inline(always)]
fn shorten(lines: &[u16; 4], sizes: &mut [u16], urgent: &mut Vec<usize>) {
    for &line in &lines[..2] {
        let line = usize::from(line);
        sizes[line] -= 1;
        if sizes[line] <= 1 {
            urgent.push(line);
        }
    }
}

impl Finder for Lookahead<'_> {
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome> {
        while self.depth > 0 {
            if *allowance == 0 {
                return Ok(Outcome::Paused);
            }
            run.check()?;
            let mut slice = SLICE.min(*allowance);
            *allowance -= slice;
            let found = Cpu::detect().run(
                #[inline(always)]
                || self.advance(&mut slice),
            );
            *allowance += slice;
            if let Some(selection) = found {
                return Ok(Outcome::Found(selection));
            }
        }
        Ok(Outcome::Exhausted)
    }

    fn odds(&self) -> Odds {
        Odds::Good
    }
}
