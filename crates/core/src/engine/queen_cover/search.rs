//! The depth-first search: for each rank and then each file, whether it has a piece.

use itertools::{Itertools, iproduct};
use standoff_simd::Cpu;
use standoff_simd::bits::members;

use super::crossings::Crossings;
use super::matching::Matching;
use super::pieces::{Pieces, Step};
use super::{METHOD, TOO_LARGE};
use crate::engine::line_search::solutions::Solutions;
use crate::engine::line_search::symmetry::{FirstOfFamily, Generator, symmetries};
use crate::engine::method::{Finder, Odds, Outcome};
use crate::model::Result;
use crate::problem::{Problem, Symmetry};
use crate::runtime::{Lease, Run, SLICE, Work};

/// In nanoseconds, as measured for queens on 15x15 and 16x16: deciding a line, completing a
/// matching, starting to place the pieces, and trying one.
const WORK_OF_A_LINE: Work = 25;
const WORK_OF_A_MATCHING: Work = 200;
const WORK_OF_A_START: Work = 600;
const WORK_OF_A_PIECE: Work = 70;

/// The search, which can pause at any node.
pub(super) struct Search<'a> {
    problem: &'a Problem,
    board: Crossings,
    /// For each line that is decided, whether it has a piece. It is first tried without.
    is_used: Vec<bool>,
    /// The same, as a set of ranks and a set of files.
    used: [u32; 2],
    /// For each file, the ranks on which it has a target.
    targets: Vec<u32>,
    /// For each number of empty files on the path, their targets on the empty ranks.
    matchings: Vec<Matching>,
    has_begun: bool,
    /// Whether the board allows as many pieces as the problem does. If not, it proves nothing.
    is_complete: bool,
    first_of_family: FirstOfFamily,
    pieces: Box<Pieces>,
    solutions: Solutions,
    /// Work that is done, and not yet taken from an allowance.
    work: Work,
    lease: Lease,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        problem: &'a Problem,
        board: Crossings,
        is_complete: bool,
        run: &Run,
    ) -> Result<Self> {
        let (lines, choices) = (board.lines(), &board.choices);
        let clash =
            |(&a, &b): (&usize, &usize)| a == b || problem.clashes(choices[a]).contains(choices[b]);
        let are_cliques = lines.iter().flatten().all(|line| iproduct!(line, line).all(clash));
        let generator = |map: Symmetry| {
            let image = |&choice| choices.binary_search(&map.of(choice)).ok();
            let squares = choices.iter().map(image).collect::<Option<_>>()?;
            Some(Generator { squares, swaps: false })
        };
        let generators = symmetries(problem).filter_map(generator).collect_vec();
        let first_of_family = FirstOfFamily::new(&generators, &lines[..2].concat());
        let targets_on = |file: usize| {
            (0..board.ranks).map(|rank| u32::from(board.at(rank, file).is_target) << rank).sum()
        };
        Ok(Self {
            problem,
            is_used: Vec::new(),
            used: [0; 2],
            targets: (0..board.files).map(targets_on).collect(),
            matchings: vec![Matching::EMPTY; board.files + 1],
            has_begun: false,
            is_complete,
            work: 1000 * first_of_family.maps() as Work,
            lease: run.memory().lease(40_000 + first_of_family.bytes())?,
            first_of_family,
            pieces: Box::new(Pieces::new(board.most, are_cliques)),
            solutions: Solutions::new(generators),
            board,
        })
    }

    fn is_exhausted(&self) -> bool {
        self.has_begun && self.is_used.is_empty()
    }

    /// Searches for a slice, or until it has a solution.
    #[inline(always)]
    fn advance(&mut self, slice: Work) {
        let lines = self.board.ranks + self.board.files;
        while self.work < slice && !self.is_exhausted() {
            if self.is_used.len() < lines {
                self.has_begun = true;
                self.is_used.push(false);
                if !self.enter() {
                    self.go_on();
                }
                continue;
            }
            self.work += WORK_OF_A_PIECE;
            match self.pieces.step() {
                Step::Exhausted => self.go_on(),
                Step::Covered if self.offer() => return,
                _ => {}
            }
        }
    }

    /// Moves to the next node that is not below this one.
    #[inline(always)]
    fn go_on(&mut self) {
        while let Some(is_used) = self.is_used.last_mut() {
            if std::mem::replace(is_used, true) {
                self.is_used.pop();
            } else if self.enter() {
                return;
            }
        }
    }

    /// Takes in the decision on the last line, and says whether a solution may follow.
    #[inline(always)]
    fn enter(&mut self) -> bool {
        let (place, ranks) = (self.is_used.len() - 1, self.board.ranks);
        let (family, line) = if place < ranks { (0, place) } else { (1, place - ranks) };
        let is_used = self.is_used[place];
        self.work += WORK_OF_A_LINE + self.first_of_family.work(place);
        self.used[family] = self.used[family] & ((1 << line) - 1) | u32::from(is_used) << line;
        let is_alive = self.used[family].count_ones() <= self.board.most
            && self.first_of_family.admits(&self.is_used)
            && (is_used || family == 0 || self.diagonals_suffice_without(line));
        if is_alive && place + 1 == ranks + self.board.files {
            self.work += WORK_OF_A_START;
            let empty_files = self.board.files - self.used[1].count_ones() as usize;
            self.pieces.start(&self.board, self.used, &self.matchings[empty_files]);
        }
        is_alive
    }

    /// Whether the diagonals of the pieces may cover all that is left to them, with one more file
    /// empty.
    #[inline(always)]
    fn diagonals_suffice_without(&mut self, file: usize) -> bool {
        let (board, diagonals, used) = (&self.board, 2 * self.board.most, self.used);
        let ranks = self.targets[file] & !used[0];
        let targets = || members(ranks).map(|rank| board.at(rank, file).diagonals);
        let empty_before = file - used[1].count_ones() as usize;
        let (before, after) = self.matchings.split_at_mut(empty_before + 1);
        let (before, matching) = (&before[empty_before], &mut after[0]);
        if before.len_with(targets()) > diagonals {
            return false;
        }
        self.work += WORK_OF_A_MATCHING;
        matching.clone_from(before);
        matching.extend(targets());
        matching.enlarge(diagonals);
        matching.len() <= diagonals
    }

    /// Keeps the pieces that are placed, if they are a solution of the problem itself.
    fn offer(&mut self) -> bool {
        let places = self.pieces.choices().sorted().collect_vec();
        let chosen = places.iter().map(|&place| self.board.choices[place]).collect_vec();
        self.work += 10 * (self.problem.clauses.len() * chosen.len()) as Work;
        let is_met =
            |clause: &Vec<_>| chosen.iter().any(|choice| clause.binary_search(choice).is_ok());
        let is_solution = chosen.len() >= self.board.least as usize
            && iproduct!(&chosen, &chosen).all(|(&a, &b)| !self.problem.clashes(a).contains(b))
            && self.problem.clauses.iter().all(is_met);
        if is_solution {
            self.solutions.add([places, Vec::new()]);
        }
        is_solution
    }
}

impl Finder for Search<'_> {
    fn resume(&mut self, allowance: &mut Work, run: &Run) -> Result<Outcome> {
        loop {
            *allowance = allowance.saturating_sub(std::mem::take(&mut self.work));
            if *allowance == 0 {
                return Ok(Outcome::Paused);
            }
            run.check()?;
            if let Some(solution) = self.solutions.next() {
                self.work += 500;
                if self.solutions.note(&solution, &self.lease)? {
                    let chosen = solution[0].iter().map(|&place| self.board.choices[place]);
                    return Ok(Outcome::Found(self.problem.selection(chosen)));
                }
            } else if self.is_exhausted() {
                return self
                    .is_complete
                    .then_some(Outcome::Exhausted)
                    .ok_or_else(|| METHOD.unsuited(TOO_LARGE));
            } else {
                Cpu::detect().run(
                    #[inline(always)]
                    || self.advance(SLICE.min(*allowance)),
                );
            }
        }
    }

    /// With pieces on most lines, few crossings are left to refute anything.
    fn odds(&self) -> Odds {
        let is_sparse = 3 * self.board.most as usize <= 2 * self.board.ranks.min(self.board.files);
        if is_sparse && self.is_complete { Odds::Good } else { Odds::Poor }
    }
}
