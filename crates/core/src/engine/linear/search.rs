//! The depth-first search: take a column, or close it together with its mirror images.

use itertools::Itertools;
use standoff_simd::{Cpu, bits};

use super::branching::{Branch, PseudoCosts, is_whole, score};
use super::node::{Node, Verdict};
use super::odd_cycles;
use super::program::{Program, State, objective};
use crate::engine::method::{Finder, Odds, Outcome};
use crate::model::Result;
use crate::problem::{Feature, Problem, Propagator, Selection, cliques};
use crate::runtime::{Lease, Run, Work};

/// So many columns are tried out before a branch, each for so many pivots. For knights on 15x15,
/// 16 columns made a tree 1.7 times as large, and 6 pivots 1.9 times.
const CANDIDATES: usize = 8;
const TRIAL_PIVOTS: usize = 25;
/// A path of tables that takes more than this belongs to a tree that would never be finished.
const MOST_BYTES: usize = 128 << 20;
/// With fewer pieces, backtracking is quick, and its nodes are a hundred times cheaper.
const FEWEST_PIECES: u32 = 10;
/// The widest gap between a cover and its bound, as a share of the cover, at which this engine is
/// expected to win. Knights have up to 0.2, and queens on 19x19 have 0.3.
const WIDEST_GAP: f64 = 0.25;
/// The same gap under rules on attacks, where it earns only an even share of a race. It was not tuned.
const NEAR: f64 = 0.1;
/// Later rounds find few cycles, which move the bound little.
const ROUNDS_OF_CUTS: usize = 8;

/// The search, which can pause between pivots.
pub(super) struct Search<'a> {
    problem: &'a Problem,
    program: Program,
    /// The nodes that are still to be searched. The last is in hand.
    waiting: Vec<Node>,
    /// Nodes that are done with, kept for their memory.
    spare: Vec<Node>,
    /// For the rules that are not linear, with a bit for each column.
    propagator: Option<Propagator>,
    /// How often the root has been cut, until it is done with.
    rounds_of_cuts: Option<usize>,
    pseudo_costs: PseudoCosts,
    found: Vec<Selection>,
    /// The last solution, which a whole line of nodes tends to share.
    last_found: Option<Vec<State>>,
    odds: Odds,
    /// Work that is done, and not yet taken from an allowance.
    work: Work,
    cpu: Cpu,
    lease: Lease,
    table_bytes: usize,
}

impl<'a> Search<'a> {
    pub(super) fn new(problem: &'a Problem, run: &Run) -> Result<Self> {
        let lease = run.memory().lease(0)?;
        let program = Program::new(problem, &lease, run)?;
        let (columns, words) = (&program.choices, program.choices.len().div_ceil(64));
        let column = |choice| columns.partition_point(|&other| other < choice);
        Ok(Self {
            problem,
            propagator: Propagator::new(problem, &[], words, column),
            rounds_of_cuts: Some(0),
            waiting: vec![Node::root(&program)],
            spare: Vec::new(),
            pseudo_costs: PseudoCosts::new(program.costs.len()),
            found: Vec::new(),
            last_found: None,
            odds: first_odds(problem),
            work: 0,
            cpu: Cpu::detect(),
            lease,
            table_bytes: 0,
            program,
        })
    }

    fn solve(&mut self, node: &mut Node, most_pivots: usize) -> Verdict {
        let Self { program, work, .. } = self;
        self.cpu.run(
            #[inline(always)]
            || node.solve(program, most_pivots, work),
        )
    }

    fn child(&mut self, parent: &Node, column: usize, is_taken: bool) -> Node {
        let mut child = self.spare.pop().unwrap_or_default();
        let (value, bound) = (parent.values[column], parent.bound());
        let branch = Branch { column, is_taken, value, bound };
        self.work += child.descend(parent, branch, &self.program);
        child
    }

    /// Notes what the branch to a node did to the bound, and gives the rise.
    fn learn(&mut self, node: &mut Node, verdict: Verdict) -> f64 {
        let bound =
            if verdict == Verdict::Refuted { self.program.limit as f64 } else { node.bound() };
        node.origin.take().map_or(0.0, |branch| self.pseudo_costs.learn(branch, bound))
    }

    /// Works on the node in hand, and replaces it by its children once it is solved.
    fn advance(&mut self, mut node: Node, run: &Run) -> Result<()> {
        let is_alive = node.pivots > 0 || self.propagate(&mut node.states);
        let verdict = if is_alive { self.solve(&mut node, usize::MAX) } else { Verdict::Refuted };
        if verdict == Verdict::Unfinished || verdict == Verdict::Solved && self.cut_root(&node) {
            self.waiting.push(node);
            return Ok(());
        }
        self.learn(&mut node, verdict);
        if verdict == Verdict::Solved {
            if self.rounds_of_cuts.take().is_some() && self.odds == Odds::Even {
                self.odds = self.odds_at_root(node.bound());
            }
            self.note_solution(&node);
            self.split(&node, run)?;
        }
        self.spare.push(node);
        Ok(())
    }

    /// Closes what the rules that are not linear rule out, and says whether a solution may remain. With nothing
    /// open, that is exact.
    fn propagate(&mut self, states: &mut [State]) -> bool {
        let Some(propagator) = &mut self.propagator else { return true };
        let columns = |wanted| states.iter().positions(move |&state| state == wanted);
        let mut open = vec![0; states.len().div_ceil(64)];
        columns(State::Open).for_each(|column| bits::insert(&mut open, column));
        let is_alive = propagator.propagate(columns(State::Taken), &[], &mut open).is_ok();
        self.work += propagator.take_work();
        for column in
            columns(State::Open).filter(|&column| !bits::contains(&open, column)).collect_vec()
        {
            states[column] = State::Closed;
        }
        is_alive
    }

    /// Adds constraints that the root's optimum breaks, and says whether there were any.
    fn cut_root(&mut self, root: &Node) -> bool {
        let is_packing = self.problem.clauses.is_empty();
        let Some(rounds @ ..ROUNDS_OF_CUTS) = self.rounds_of_cuts.filter(|_| is_packing) else {
            return false;
        };
        self.rounds_of_cuts = Some(rounds + 1);
        let cuts = odd_cycles::broken(&self.program, &root.values, &mut self.work);
        cuts.into_iter().map(|cut| self.program.add_cut(cut)).count() > 0
    }

    /// Keeps the node's optimum, with its mirror images, if that is a solution.
    fn note_solution(&mut self, node: &Node) {
        let rounded = |(&state, &value): (&State, &f64)| match state {
            State::Open if value > 0.5 => is_whole(value).then_some(State::Taken),
            State::Open => is_whole(value).then_some(State::Closed),
            decided => Some(decided),
        };
        let states: Option<Vec<_>> = node.states.iter().zip(&node.values).map(rounded).collect();
        let is_new = states != self.last_found;
        let Some(mut states) = states.filter(|states| is_new && self.program.accepts(states))
        else {
            return;
        };
        if !self.propagate(&mut states) {
            return;
        }
        let taken = states.iter().positions(|&state| state == State::Taken);
        let selection = self.problem.selection(taken.map(|column| self.program.choices[column]));
        self.found.extend(self.problem.symmetries.iter().map(|map| map.image(&selection)));
        self.found.push(selection);
        self.last_found = Some(states);
    }

    fn split(&mut self, node: &Node, run: &Run) -> Result<()> {
        let (mut best, mut highest) = (None, f64::MIN);
        self.work += 20 * node.states.len() as Work;
        let ranked = self.pseudo_costs.ranked(&node.values, &node.states);
        for (column, mut worth) in ranked.into_iter().take(CANDIDATES) {
            if !self.pseudo_costs.is_reliable(column) {
                let mut rises = [0.0; 2];
                for is_taken in [true, false] {
                    let Some(rise) = self.try_out(node, column, is_taken, run)? else {
                        let only = self.child(node, column, !is_taken);
                        self.waiting.push(only);
                        return Ok(());
                    };
                    rises[usize::from(is_taken)] = rise;
                }
                worth = score(rises);
            }
            if worth > highest {
                (best, highest) = (Some(column), worth);
            }
        }
        let open = node.states.iter().positions(|&state| state == State::Open);
        let fullest = || open.max_by(|&a, &b| node.values[a].total_cmp(&node.values[b]));
        let Some(column) = best.or_else(fullest) else { return Ok(()) };

        // A solution with an image of the column is the image of one with the column.
        let (mut without, states) = (self.child(node, column, false), &node.states);
        for map in &self.program.symmetries {
            if map.iter().zip(states).all(|(&image, &state)| states[image] == state) {
                (without.states[map[column]], without.origin) = (State::Closed, None);
            }
        }
        let with = self.child(node, column, true);
        self.waiting.extend([without, with]);
        Ok(())
    }

    /// The rise of the bound after a few pivots on a branch, or `None` if they refute it.
    fn try_out(
        &mut self,
        node: &Node,
        column: usize,
        is_taken: bool,
        run: &Run,
    ) -> Result<Option<f64>> {
        let (mut trial, mut verdict) = (self.child(node, column, is_taken), Verdict::Unfinished);
        while verdict == Verdict::Unfinished && trial.pivots < TRIAL_PIVOTS {
            run.check()?;
            verdict = self.solve(&mut trial, TRIAL_PIVOTS);
        }
        let rise = self.learn(&mut trial, verdict);
        self.spare.push(trial);
        Ok((verdict != Verdict::Refuted).then_some(rise))
    }

    /// A cover needs a bound that is near. A packing needs one that plain cliques do not give.
    fn odds_at_root(&self, bound: f64) -> Odds {
        let limit = self.program.limit as f64;
        if is_scored(self.problem)
            && self.problem.attack_rules.is_none()
            && self.problem.connection.is_none()
        {
            return Odds::Good;
        }
        // The program leaves out some of what a propagator applies, so a near bound promises less.
        if self.problem.needs_propagator() {
            return if limit - bound <= 1.0 + NEAR * limit.abs() { Odds::Even } else { Odds::Poor };
        }
        let is_strong = if self.problem.clauses.is_empty() {
            -bound < f64::from(capacity(self.problem)) - 0.5
        } else {
            limit - bound <= WIDEST_GAP * limit
        };
        if is_strong { Odds::Good } else { Odds::Poor }
    }

    /// Leases what the tables take, with room for the three that a split makes. False if that is
    /// more than they are worth.
    fn lease_tables(&mut self) -> Result<bool> {
        let tables = self.waiting.iter().chain(&self.spare).map(Node::bytes);
        let bytes = tables.clone().sum::<usize>() + 3 * tables.max().unwrap_or(0);
        self.lease.grow(bytes.saturating_sub(self.table_bytes))?;
        self.table_bytes = self.table_bytes.max(bytes);
        Ok(bytes <= MOST_BYTES)
    }
}

impl Finder for Search<'_> {
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome> {
        loop {
            let paid = self.work.min(*allowance);
            (self.work, *allowance) = (self.work - paid, *allowance - paid);
            if let Some(selection) = self.found.pop() {
                return Ok(Outcome::Found(selection));
            }
            if *allowance == 0 && !self.waiting.is_empty() {
                return Ok(Outcome::Paused);
            }
            run.check()?;
            if !self.lease_tables()? {
                return Ok(Outcome::GaveUp);
            }
            match self.waiting.pop() {
                Some(node) => self.advance(node, run)?,
                None => return Ok(Outcome::Exhausted),
            }
        }
    }

    fn odds(&self) -> Odds {
        self.odds
    }
}

/// What can be told before any bound is known.
fn first_odds(problem: &Problem) -> Odds {
    let is_hopeful = match objective(problem) {
        _ if problem.threshold.is_some() => is_scored(problem),
        _ if problem.features().contains(Feature::OverlappingCardinalities) => false,
        Some(amount) if problem.clauses.is_empty() => {
            amount.least >= FEWEST_PIECES && amount.least < capacity(problem)
        }
        amount => amount.is_some_and(|amount| amount.most >= FEWEST_PIECES),
    };
    if is_hopeful { Odds::Even } else { Odds::Poor }
}

/// The most that plain cliques allow the objective.
fn capacity(problem: &Problem) -> u32 {
    objective(problem).map_or(0, |it| cliques::capacity(it, &cliques::cover(problem, it.choices())))
}

fn is_scored(problem: &Problem) -> bool {
    problem.threshold.as_ref().is_some_and(|threshold| threshold.lacking(problem).is_some())
}
