//! A problem in conjunctive normal form, for the SAT engine and for export.

mod adder;
mod attacks;
mod export;
mod sight;

use batsat::{Callbacks, Lit, Solver, SolverInterface};
use itertools::{Itertools, chain, iproduct};

use crate::model::{Error, Result};
use crate::problem::{Cardinality, Choice, Measure, Problem, Threshold, cliques};
use crate::runtime::{Lease, Run};

pub(crate) use export::export;
pub use export::{Constraints, Sum};

/// Writing so many takes over a second and 800 MB, before any search.
const MOST_CLAUSES: usize = 8_000_000;
/// With its watches, and room for as much again that is learnt.
/// It is an estimate from the solver's layout.
const BYTES_OF_A_CLAUSE: usize = 100;
/// So many choices are quickly seen not to clash.
const SMALL_GROUP: usize = 32;

/// The clauses that the clashes alone take.
pub(crate) fn least_clauses(problem: &Problem) -> usize {
    problem.open.ones().map(|choice| problem.rivals(choice).count()).sum::<usize>() / 2
}

/// Writes the problem into a solver, and gives each open choice with its literal.
pub(crate) fn encode(
    problem: &Problem,
    solver: &mut impl Sink,
    lease: &Lease,
    run: &Run,
) -> Result<Vec<(Choice, Lit)>> {
    let mut encoder = Encoder::new(problem, solver, lease, run);
    encoder.add_clashes(problem)?;
    encoder.add_clauses(problem)?;
    for cardinality in &problem.cardinalities {
        encoder.cardinality(problem, cardinality)?;
    }
    encoder.crowding(problem)?;
    if let Some(rules) = &problem.attack_rules {
        attacks::Circuit::new(problem, rules, &mut encoder)?.bound_by_lines(problem)?;
    }
    if let Some(sight) = &problem.connection {
        let amounts = Cardinality::sum(problem.amounts());
        let is_counted = |choice| amounts.weight(choice) as usize >= problem.pieces(choice).len();
        let most =
            if problem.open.ones().all(is_counted) { amounts.most as usize } else { sight.area };
        attacks::Circuit::new(problem, sight, &mut encoder)?
            .connect(most + problem.size(&problem.taken))?;
    }
    problem.threshold.iter().try_for_each(|threshold| encoder.threshold(problem, threshold))?;
    Ok(problem.open.ones().map(|choice| (choice, encoder.literals[choice])).collect())
}

/// What takes the clauses: a solver, or a list.
pub(crate) trait Sink {
    fn fresh(&mut self) -> Lit;

    /// The clause is left in any state.
    fn add(&mut self, clause: &mut Vec<Lit>);
}

impl<C: Callbacks> Sink for Solver<C> {
    fn fresh(&mut self) -> Lit {
        Lit::new(self.new_var_default(), true)
    }

    fn add(&mut self, clause: &mut Vec<Lit>) {
        self.add_clause_reuse(clause);
    }
}

struct Encoder<'a, S> {
    sink: &'a mut S,
    run: &'a Run,
    lease: &'a Lease,
    literals: Vec<Lit>,
    clauses: usize,
    clause: Vec<Lit>,
}

impl<'a, S: Sink> Encoder<'a, S> {
    /// The first variables are the open choices, in order.
    fn new(problem: &Problem, sink: &'a mut S, lease: &'a Lease, run: &'a Run) -> Self {
        let mut literals = vec![Lit::UNDEF; problem.choices()];
        problem.open.ones().for_each(|choice| literals[choice] = sink.fresh());
        Self { sink, run, lease, literals, clauses: 0, clause: Vec::new() }
    }

    fn add_clashes(&mut self, problem: &Problem) -> Result<()> {
        self.require_room(least_clauses(problem))?;
        for choice in problem.open.ones() {
            for rival in problem.rivals(choice).take_while(|&rival| rival < choice) {
                self.add([!self.literals[choice], !self.literals[rival]])?;
            }
        }
        Ok(())
    }

    fn add_clauses(&mut self, problem: &Problem) -> Result<()> {
        problem.clauses.iter().try_for_each(|clause| self.add(self.literals_of(clause)))
    }

    fn literals_of(&self, choices: &[Choice]) -> Vec<Lit> {
        choices.iter().map(|&choice| self.literals[choice]).collect()
    }

    fn require_room(&self, more: usize) -> Result<()> {
        if self.clauses.saturating_add(more) > MOST_CLAUSES {
            return Err(Error::TooManyClauses { limit: MOST_CLAUSES as u64 });
        }
        self.run.memory().require(more * BYTES_OF_A_CLAUSE)
    }

    fn add(&mut self, literals: impl IntoIterator<Item = Lit>) -> Result<()> {
        self.clauses += 1;
        if self.clauses.is_multiple_of(4096) {
            self.run.check()?;
            self.require_room(0)?;
            self.lease.grow(4096 * BYTES_OF_A_CLAUSE)?;
        }
        self.clause.clear();
        self.clause.extend(literals);
        self.sink.add(&mut self.clause);
        Ok(())
    }

    fn threshold(&mut self, problem: &Problem, threshold: &Threshold) -> Result<()> {
        let Measure::Covered(sight, _) = &threshold.merit.measure else {
            let term =
                |choice| Some((self.literals[choice], threshold.merit.of_choice(problem, choice)?));
            let terms = problem.open.ones().filter_map(term).collect_vec();
            return self.at_least(terms.into_iter(), threshold.lacking(problem).unwrap_or(0));
        };
        let covered = attacks::Circuit::new(problem, sight, self)?.covered()?;
        match usize::try_from(threshold.merit.sign * threshold.least) {
            squares if threshold.merit.sign > 0 => {
                self.between(covered, squares.unwrap_or(0), usize::MAX)
            }
            Ok(squares) => self.between(covered, 0, squares),
            Err(_) => self.add([]),
        }
    }

    /// Counts cliques rather than choices. That spares the solver the pigeonhole argument, which
    /// is exponential for it.
    fn cardinality(&mut self, problem: &Problem, cardinality: &Cardinality) -> Result<()> {
        let members = cardinality.choices().collect_vec();
        // Looking for cliques takes a pass over the board, and a puzzle may have thousands of small groups.
        let are_apart =
            || members.iter().array_combinations().all(|[&a, &b]| !problem.clashes(a).contains(b));
        if cardinality.is_unweighted() && members.len() <= SMALL_GROUP && are_apart() {
            return self.between(
                self.literals_of(&members),
                cardinality.least as usize,
                cardinality.most as usize,
            );
        }
        let covers = cliques::covers(problem, &members).collect_vec();
        // Where the cliques only just suffice, each has a piece: n queens fill ranks and files alike.
        let tight = covers
            .iter()
            .filter(|cover| cliques::capacity(cardinality, cover) == cardinality.least);
        for clique in tight.flatten().unique() {
            self.add(self.literals_of(clique))?;
        }
        let mut inputs = Vec::new();
        for clique in covers.into_iter().min_by_key(Vec::len).unwrap_or_default() {
            // The weight that a clique gives, in unary.
            for weight in 1..=cliques::heaviest(cardinality, &clique) {
                let heavy =
                    clique.iter().copied().filter(|&choice| cardinality.weight(choice) >= weight);
                inputs.push(self.any(self.literals_of(&heavy.collect_vec()))?);
            }
        }
        self.between(inputs, cardinality.least as usize, cardinality.most as usize)
    }

    /// Where several kinds between them nearly fill the board, says how little is spare. That follows from
    /// their amounts, but only by a count that the solver would not find.
    fn crowding(&mut self, problem: &Problem) -> Result<()> {
        let (amounts, kind) = (problem.amounts(), |choice| problem.pieces(choice)[0].kind);
        let all = Cardinality { most: u32::MAX, ..Cardinality::sum(amounts.iter().copied()) };
        if amounts.len() < 2 || all.choices().map(kind).all_equal() {
            return Ok(());
        }
        let room = cliques::capacity(&all, &cliques::cover(problem, all.choices()));
        if 4 * all.least >= 3 * room { self.cardinality(problem, &all) } else { Ok(()) }
    }

    /// A literal that is true just when one of these is.
    fn any(&mut self, literals: Vec<Lit>) -> Result<Lit> {
        if let [only] = literals[..] {
            return Ok(only);
        }
        let any = self.sink.fresh();
        literals.iter().try_for_each(|&literal| self.add([!literal, any]))?;
        self.add(literals.into_iter().chain([!any]))?;
        Ok(any)
    }

    /// Makes from `least` to `most` of the inputs true.
    fn between(&mut self, inputs: Vec<Lit>, least: usize, most: usize) -> Result<()> {
        let (all, most) = (inputs.len(), most.min(inputs.len()));
        if least > most {
            return self.add([]);
        }
        let height = |least: usize, most: usize| if most < all { most + 1 } else { least };
        if height(all - most, all - least) < height(least, most) {
            let negated = inputs.into_iter().map(|input| !input).collect();
            return self.between(negated, all - most, all - least);
        }
        self.require_room(all.saturating_mul(height(least, most)))?;
        let at_least = self.totalize(&inputs, height(least, most))?;
        let enough = least.checked_sub(1).map(|place| at_least[place]);
        let not_too_many = at_least.get(most).map(|&more| !more);
        enough.into_iter().chain(not_too_many).try_for_each(|unit| self.add([unit]))
    }

    /// Bailleux and Boufkhad's totalizer: output `i` is true just when over `i` inputs are.
    fn totalize(&mut self, inputs: &[Lit], height: usize) -> Result<Vec<Lit>> {
        if inputs.len() <= 1 || height == 0 {
            return Ok(inputs.iter().copied().take(height).collect());
        }
        let (left, right) = inputs.split_at(inputs.len() / 2);
        let (left, right) = (self.totalize(left, height)?, self.totalize(right, height)?);
        let sum = (0..inputs.len().min(height)).map(|_| self.sink.fresh()).collect_vec();
        let fewer_than =
            |side: &[Lit], count: usize| count.checked_sub(1).map(|place| !side[place]);
        for (a, b) in iproduct!(0..=left.len(), 0..=right.len()) {
            if let Some(&reached) = (a + b).checked_sub(1).and_then(|place| sum.get(place)) {
                self.add(chain!(fewer_than(&left, a), fewer_than(&right, b), [reached]))?;
            }
            if let Some(&passed) = sum.get(a + b) {
                self.add(chain!(left.get(a), right.get(b)).copied().chain([!passed]))?;
            }
        }
        Ok(sum)
    }
}
