//! A puzzle for other solvers. It says what the rules say and nothing that follows from them, so that
//! another solver's proof rests on no deduction of ours.

use batsat::{Lit, Var};
use itertools::{EitherOrBoth, Itertools, chain};

use super::attacks::Circuit;
use super::{BYTES_OF_A_CLAUSE, Encoder, Sink};
use crate::model::{Puzzle, Result, Square};
use crate::problem::{Choice, Compiled, Measure, PlacedPiece, Problem, clash_cover};
use crate::runtime::Run;

/// A puzzle for another solver, from [`Solver::constraints`](crate::Solver::constraints).
///
/// The variables are 0 or 1, and are numbered from 1. Each solution of the puzzle, with `max` and `min`
/// read as `any` and with no objective, is exactly one model.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Constraints {
    /// What the first variables place: a kind, by its place in the puzzle, on a square.
    pub choices: Vec<(usize, Square)>,
    /// How many variables there are, helpers included.
    pub variables: u32,
    /// In each, a variable is 1, or one with a minus is 0. No variable is in one twice.
    pub clauses: Vec<Vec<i32>>,
    /// None, unless sums were asked for.
    pub sums: Vec<Sum>,
    /// What the puzzle maximises or minimises, as variables with their weights.
    pub objective: Vec<(u32, i64)>,
}

/// A cardinality constraint in [`Constraints`]: bounds on a sum of variables.
#[derive(Clone, Debug)]
pub struct Sum {
    /// The variables. Those with a minus are subtracted.
    pub terms: Vec<i32>,
    /// The lower bound.
    pub least: u64,
    /// The upper bound.
    pub most: u64,
}

fn number(literal: Lit) -> i32 {
    let variable = literal.var().idx() as i32 + 1;
    if literal.sign() { variable } else { -variable }
}

impl Sink for Constraints {
    fn fresh(&mut self) -> Lit {
        self.variables += 1;
        Lit::new(Var::unsafe_from_idx(self.variables - 1), true)
    }

    fn add(&mut self, clause: &mut Vec<Lit>) {
        clause.sort_unstable();
        clause.dedup();
        if clause.iter().tuple_windows().all(|(a, b)| a.var() != b.var()) {
            self.clauses.push(clause.iter().copied().map(number).collect());
        }
    }
}

/// With `sums`, the clashes, the amounts and the rules for ranks, files and regions are sums. Without,
/// they are clauses too.
pub(crate) fn export(puzzle: &Puzzle, sums: bool, run: &Run) -> Result<Constraints> {
    let (compiled, lease) = (Compiled::as_stated(puzzle, run)?, run.memory().lease(0)?);
    let pieces = compiled.problem.open.ones().map(|choice| compiled.problem.pieces(choice)[0]);
    let choices = pieces.map(|piece| (piece.kind, piece.square)).collect();
    let mut constraints = Constraints { choices, ..Constraints::default() };
    let encoder = Encoder::new(&compiled.problem, &mut constraints, &lease, run);
    Exporter { encoder, sums }.write(&compiled)?;
    Ok(constraints)
}

struct Exporter<'a> {
    encoder: Encoder<'a, Constraints>,
    sums: bool,
}

impl Exporter<'_> {
    fn write(mut self, compiled: &Compiled) -> Result<()> {
        let (puzzle, problem) = (&compiled.puzzle, &compiled.problem);
        if self.sums {
            for clique in clash_cover(problem, self.encoder.lease, self.encoder.run)? {
                self.between(clique.into_iter(), 0, 1)?;
            }
        } else {
            self.encoder.add_clashes(problem)?;
        }
        self.encoder.add_clauses(problem)?;
        for given in compiled.givens() {
            self.encoder.add([self.encoder.literals[given]])?;
        }
        for cardinality in &problem.cardinalities {
            self.between(cardinality.choices(), cardinality.least.into(), cardinality.most.into())?;
        }
        for (number, kind) in puzzle.kinds().iter().enumerate() {
            let (least, most) = kind.amount().numbers().into_inner();
            self.between(of_kind(problem, number), least, most)?;
        }
        let open = (0..puzzle.kinds().len()).filter(|&kind| puzzle.is_open(kind));
        for (one, other) in open.filter(|_| puzzle.rules().equal()).tuple_windows() {
            self.equate([one, other].map(|kind| of_kind(problem, kind).collect()))?;
        }
        if let Some(map) = compiled.rule_of_symmetry() {
            for choice in problem.open.ones() {
                let image = Some(map.of(choice)).filter(|&image| problem.open.contains(image));
                let image = image.map(|image| self.encoder.literals[image]);
                self.encoder.add(image.into_iter().chain([!self.encoder.literals[choice]]))?;
            }
        }
        if let Some(rules) = &problem.attack_rules {
            Circuit::new(problem, rules, &mut self.encoder)?;
        }
        if let Some(sight) = &problem.connection {
            let most = puzzle
                .kinds()
                .iter()
                .map(|kind| *kind.amount().numbers().end())
                .fold(0, u64::saturating_add);
            Circuit::new(problem, sight, &mut self.encoder)?
                .connect(most.try_into().unwrap_or(usize::MAX))?;
        }
        self.encoder.sink.objective = self.objective(compiled)?;
        Ok(())
    }

    fn objective(&mut self, compiled: &Compiled) -> Result<Vec<(u32, i64)>> {
        let (puzzle, problem) = (&compiled.puzzle, &compiled.problem);
        let variable = |literal: Lit| number(literal).unsigned_abs();
        if let Some(Measure::Covered(sight, _)) =
            compiled.merit.as_ref().map(|merit| &merit.measure)
        {
            let covered = Circuit::new(problem, sight, &mut self.encoder)?.covered()?;
            return Ok(covered.into_iter().map(|literal| (variable(literal), 1)).collect());
        }
        let term = |choice: Choice| {
            let PlacedPiece { kind, square } = problem.pieces(choice)[0];
            let is_sought = puzzle.kinds()[kind].amount().is_optimum();
            let weight = if compiled.merit.is_some() {
                puzzle.score(kind, square)
            } else {
                is_sought.into()
            };
            (weight != 0).then(|| (variable(self.encoder.literals[choice]), weight))
        };
        Ok(problem.open.ones().filter_map(term).collect())
    }

    fn between(
        &mut self,
        choices: impl Iterator<Item = Choice>,
        least: u64,
        most: u64,
    ) -> Result<()> {
        let literals = self.encoder.literals_of(&choices.collect_vec());
        let most = most.min(literals.len() as u64);
        match least {
            _ if least > most => self.encoder.add([]),
            0 if most == literals.len() as u64 => Ok(()),
            _ if self.sums => self.add_sum(literals, least, most),
            _ => self.encoder.between(literals, least as usize, most as usize),
        }
    }

    fn equate(&mut self, choices: [Vec<Choice>; 2]) -> Result<()> {
        let [ours, theirs] = choices.map(|choices| self.encoder.literals_of(&choices));
        if self.sums {
            return self.add_sum(chain!(ours, theirs.into_iter().map(|l| !l)).collect(), 0, 0);
        }
        let (encoder, height) = (&mut self.encoder, ours.len().min(theirs.len()) + 1);
        let [ours, theirs] = [encoder.totalize(&ours, height)?, encoder.totalize(&theirs, height)?];
        for pair in ours.into_iter().zip_longest(theirs) {
            match pair {
                EitherOrBoth::Both(a, b) => {
                    [[!a, b], [a, !b]].into_iter().try_for_each(|it| encoder.add(it))?
                }
                EitherOrBoth::Left(too_many) | EitherOrBoth::Right(too_many) => {
                    encoder.add([!too_many])?
                }
            }
        }
        Ok(())
    }

    fn add_sum(&mut self, terms: Vec<Lit>, least: u64, most: u64) -> Result<()> {
        self.encoder.lease.grow(BYTES_OF_A_CLAUSE + size_of_val(&terms[..]))?;
        let terms = terms.into_iter().map(number).collect();
        self.encoder.sink.sums.push(Sum { terms, least, most });
        Ok(())
    }
}

fn of_kind(problem: &Problem, kind: usize) -> impl Iterator<Item = Choice> {
    problem.open.ones().filter(move |&choice| problem.pieces(choice)[0].kind == kind)
}
