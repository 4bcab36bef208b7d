//! Recognising two armies that must keep off each other's lines.
//!
//! Pieces of one army never clash. A white and a black piece clash just when they share a line, so a
//! solution gives each line to one army. The axes of the board only suggest where lines may be; the
//! clashes decide. Here the army of the first cardinality constraint is called white, and has the index
//! 0.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Cardinality, Choice, Problem, Selection};
use crate::model::{Axis, Result, Square};
use crate::runtime::{Lease, Run};

/// Lines that between them have each square once.
pub(crate) struct Family {
    /// The squares of each line.
    pub(crate) lines: Vec<Vec<usize>>,
    /// The line of each square.
    pub(crate) line_of: Vec<usize>,
}

impl Family {
    fn new(lines: Vec<Vec<usize>>) -> Self {
        let mut line_of = vec![0; lines.iter().map(Vec::len).sum()];
        for (line, squares) in lines.iter().enumerate() {
            squares.iter().for_each(|&square| line_of[square] = line);
        }
        Self { lines, line_of }
    }

    /// Whether no line has two squares on one line of the other family.
    pub(crate) fn crosses_once(&self, other: &Self) -> bool {
        self.lines.iter().all(|line| line.iter().map(|&square| other.line_of[square]).all_unique())
    }
}

/// Two armies, and the lines along which they clash.
pub(crate) struct Armies {
    /// For each square that either army may use, the choice of each, open or not.
    pub(crate) squares: Vec<[Choice; 2]>,
    /// From two to four, from the one with the fewest lines.
    pub(crate) families: Vec<Family>,
    /// How many pieces each army still lacks.
    pub(crate) amounts: [u32; 2],
    _lease: Lease,
}

impl Armies {
    /// The armies of a problem, if it has that form.
    pub(crate) fn of(problem: &Problem, run: &Run) -> Result<Option<Self>> {
        let Some(kinds) = kinds(problem) else { return Ok(None) };
        let _lease = run.memory().lease(300 * problem.choices())?;
        let mut by_square: BTreeMap<Square, [Option<Choice>; 2]> = BTreeMap::new();
        for choice in 0..problem.choices() {
            let &[piece] = problem.pieces(choice) else { return Ok(None) };
            if let Some(army) = kinds.iter().position(|&kind| kind == piece.kind) {
                by_square.entry(piece.square).or_default()[army] = Some(choice);
            }
        }
        let is_used = |choices: &[Option<Choice>; 2]| {
            choices.iter().flatten().any(|&choice| problem.open.contains(choice))
        };
        let both = |[white, black]: [Option<Choice>; 2]| Some([white?, black?]);
        let squares: Option<Vec<_>> = by_square.into_values().filter(is_used).map(both).collect();
        let Some(squares) = squares else { return Ok(None) };

        let finder = LineFinder { problem, squares: &squares, run };
        let mut families: Vec<Family> =
            Axis::ALL.iter().map(|&axis| finder.segments(axis)).try_collect()?;
        // Where a board wraps, a diagonal is several segments.
        for number in 0..families.len() {
            families[number] = finder.joined(&families, number)?;
        }
        families.sort_by_key(|family| family.lines.len());
        let useful = families.iter().filter(|family| family.lines.len() < squares.len()).count();
        families.truncate(useful.max(2));
        let is_armies = finder.explains_all(&families)?;
        let amounts = [0, 1].map(|army| problem.cardinalities[army].least);
        Ok(is_armies.then_some(Self { squares, families, amounts, _lease }))
    }

    /// Whether lines are the better thing to search. With a few pieces most lines are empty, and
    /// placing the pieces is quicker.
    pub(crate) fn are_large(&self) -> bool {
        3 * self.amounts[0].min(self.amounts[1]) as usize >= self.families[0].lines.len()
    }

    /// The solution that has each army on these squares.
    pub(crate) fn selection(&self, problem: &Problem, squares: [&[usize]; 2]) -> Selection {
        let choices = |army: usize| squares[army].iter().map(move |&at| self.squares[at][army]);
        problem.selection(choices(0).chain(choices(1)))
    }
}

/// The two kinds, if the problem asks for just so many of each, and for nothing else.
fn kinds(problem: &Problem) -> Option<[usize; 2]> {
    let [white, black] = &problem.cardinalities[..] else { return None };
    let [white_kind, black_kind] = [white, black].map(|cardinality| {
        let kind_of = |choice| problem.pieces(choice).iter().exactly_one().ok().map(|p| p.kind);
        let kind = cardinality.choices().map(kind_of).all_equal_value().ok()?;
        kind.filter(|_| cardinality.is_exact() && cardinality.is_unweighted())
    });
    let is_all = white.members.len() + black.members.len() == problem.open.count_ones(..);
    let is_plain = is_all && problem.clauses.is_empty() && !problem.needs_propagator();
    // Most puzzles of two kinds fail here, before any line is looked for.
    let is_at_peace = |cardinality: &Cardinality| {
        let middle = cardinality.members.get(cardinality.members.len() / 2);
        middle
            .is_some_and(|&(choice, _)| problem.rivals(choice).all(|c| cardinality.weight(c) == 0))
    };
    (is_plain && white_kind != black_kind && is_at_peace(white) && is_at_peace(black))
        .then_some([white_kind?, black_kind?])
}

struct LineFinder<'a> {
    problem: &'a Problem,
    squares: &'a [[Choice; 2]],
    run: &'a Run,
}

impl LineFinder<'_> {
    /// Whether two squares cannot hold different armies, either way round.
    fn clash(&self, a: usize, b: usize) -> bool {
        let clash = |white: usize, black: usize| {
            self.problem.clashes(self.squares[white][0]).contains(self.squares[black][1])
        };
        clash(a, b) && clash(b, a)
    }

    /// The runs of squares along an axis that all clash. A wall ends one.
    fn segments(&self, axis: Axis) -> Result<Family> {
        let line =
            |&square: &usize| axis.line(self.problem.pieces(self.squares[square][0])[0].square);
        let mut lines: Vec<Vec<usize>> = Vec::new();
        for square in (0..self.squares.len()).sorted_by_key(line) {
            let fits = |last: &&mut Vec<usize>| {
                line(&last[0]) == line(&square) && last.iter().all(|&s| self.clash(s, square))
            };
            match lines.last_mut().filter(fits) {
                Some(last) => last.push(square),
                None => lines.push(vec![square]),
            }
            if square.is_multiple_of(256) {
                self.run.check()?;
            }
        }
        Ok(Family::new(lines))
    }

    /// A family with those of its segments joined that all clash, where no family says why.
    fn joined(&self, families: &[Family], number: usize) -> Result<Family> {
        let mut lines: Vec<Vec<usize>> = Vec::new();
        let segments = &families[number].lines;
        // Squares that lie on no line of this family at all are not worth pairing.
        if segments.len() == self.squares.len() {
            return Ok(Family::new(segments.clone()));
        }
        for segment in segments.iter().sorted_by_key(|segment| std::cmp::Reverse(segment.len())) {
            self.run.check()?;
            let fits = |line: &&mut Vec<usize>| {
                let pairs = || line.iter().cartesian_product(segment);
                pairs().all(|(&a, &b)| self.clash(a, b))
                    && pairs().any(|(&a, &b)| !share_a_line(families, a, b))
            };
            match lines.iter_mut().find(fits) {
                Some(line) => line.extend(segment),
                None => lines.push(segment.clone()),
            }
        }
        lines.sort_unstable();
        Ok(Family::new(lines))
    }

    /// Whether each clash is between the armies, and on a line.
    fn explains_all(&self, families: &[Family]) -> Result<bool> {
        let mut places = vec![None; self.problem.choices()];
        for (square, choices) in self.squares.iter().enumerate() {
            (0..2).for_each(|army| places[choices[army]] = Some((army, square)));
        }
        for choice in self.problem.open.ones() {
            self.run.check()?;
            let is_explained = |rival: Choice| {
                places[choice].zip(places[rival]).is_some_and(|((army, a), (other, b))| {
                    army != other && share_a_line(families, a, b)
                })
            };
            if !self.problem.rivals(choice).all(is_explained) {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn share_a_line(families: &[Family], a: usize, b: usize) -> bool {
    families.iter().any(|family| family.line_of[a] == family.line_of[b])
}
