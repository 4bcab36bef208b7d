//! A problem as a program in zeros and ones, and all the reasoning on it that is exact.

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use crate::model::Result;
use crate::problem::{Cardinality, Choice, Problem, Symmetry, clash_cover};
use crate::runtime::{Lease, Run};

/// Prices are whole multiples of one part in so many.
const SCALE: i128 = 1 << 20;
/// No useful price comes near this, which keeps every sum far from overflow.
const HIGHEST_PRICE: i64 = 1 << 40;

/// What a node of the search has made of a column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Open,
    Taken,
    Closed,
}

impl State {
    pub(super) fn value(self) -> Option<f64> {
        (self != Self::Open).then_some(f64::from(self == Self::Taken))
    }
}

/// The weights of the columns that are taken add up to at least `least`.
pub(super) struct Constraint {
    pub(super) terms: Vec<(u32, i64)>,
    pub(super) least: i64,
}

impl Constraint {
    /// Whether the open columns can still make it hold.
    fn can_hold(&self, states: &[State]) -> bool {
        let most = |&(column, weight): &(u32, i64)| match states[column as usize] {
            State::Open => weight.max(0),
            State::Taken => weight,
            State::Closed => 0,
        };
        self.terms.iter().map(most).sum::<i64>() >= self.least
    }
}

/// Which sets of columns keep the constraints, and cost from `floor` to `limit`?
pub(super) struct Program {
    /// The open choice of each column.
    pub(super) choices: Vec<Choice>,
    /// The scores, or else the weights of one cardinality constraint; negated if it is hard to reach, rather than hard to
    /// stay within.
    pub(super) costs: Vec<i64>,
    pub(super) limit: i64,
    /// The other end of that cardinality constraint. In the table it would hide how the cost changes.
    floor: Constraint,
    pub(super) constraints: Vec<Constraint>,
    /// How many terms they have in all.
    pub(super) terms: usize,
    /// The problem's symmetries, as maps of the columns.
    pub(super) symmetries: Vec<Vec<usize>>,
    pub(super) rivals: Vec<FixedBitSet>,
}

impl Program {
    pub(super) fn new(problem: &Problem, lease: &Lease, run: &Run) -> Result<Self> {
        let choices = problem.open.ones().collect_vec();
        let clauses: usize = problem.clauses.iter().map(|clause| 8 * clause.len() + 50).sum();
        lease.grow(choices.len() * (choices.len() / 4 + 200) + clauses)?;
        let column = |choice: Choice| choices.partition_point(|&other| other < choice);
        let rivals_of = |&choice: &Choice| {
            let mut rivals = FixedBitSet::with_capacity(choices.len());
            rivals.extend(problem.rivals(choice).map(column));
            rivals
        };
        let rivals = choices.iter().map(rivals_of).collect_vec();
        // That a cardinality constraint has enough, and that it has not too much.
        let ends = |cardinality: &Cardinality| {
            [(1, cardinality.least), (-1, cardinality.most)].map(|(sign, end)| {
                let term =
                    |&(c, weight): &(Choice, u32)| (column(c) as u32, sign * i64::from(weight));
                let terms = cardinality.members.iter().map(term).collect();
                Constraint { terms, least: sign * i64::from(end) }
            })
        };
        let unit = |columns: Vec<usize>, sign: i64| Constraint {
            terms: columns.into_iter().map(|column| (column as u32, sign)).collect(),
            least: sign,
        };

        let nothing = Cardinality::default();
        let score = score(problem, &choices);
        let objective = objective(problem).filter(|_| score.is_none()).unwrap_or(&nothing);
        let others = problem.cardinalities.iter().filter(|other| !std::ptr::eq(*other, objective));
        let [enough, not_too_much] = ends(objective);
        let (goal, floor) = match score {
            Some(score) => (score, enough),
            None if problem.clauses.is_empty() => (enough, not_too_much),
            None => (not_too_much, enough),
        };
        let mut costs = vec![0; choices.len()];
        goal.terms.iter().for_each(|&(column, weight)| costs[column as usize] = -weight);

        let columns_of =
            |clause: &Vec<Choice>| clause.iter().map(|&choice| column(choice)).collect();
        let mut constraints = problem.clauses.iter().map(|n| unit(columns_of(n), 1)).collect_vec();
        constraints.extend(others.flat_map(ends));
        for inequality in problem.inequalities() {
            lease.grow(16 * inequality.terms.len() + 100)?;
            let terms = inequality
                .terms
                .iter()
                .map(|&(choice, weight)| (column(choice) as u32, weight.into()));
            constraints.push(Constraint { terms: terms.collect(), least: inequality.least });
        }
        constraints
            .extend(clash_cover(problem, lease, run)?.iter().map(|c| unit(columns_of(c), -1)));
        let map_of = |map: &Symmetry| choices.iter().map(|&c| column(map.of(c))).collect();
        let symmetries = problem.symmetries.iter().map(map_of).collect();
        let terms = constraints.iter().map(|constraint| constraint.terms.len()).sum();
        Ok(Self {
            choices,
            costs,
            limit: -goal.least,
            floor,
            constraints,
            terms,
            symmetries,
            rivals,
        })
    }

    /// Adds a constraint that every solution keeps.
    pub(super) fn add_cut(&mut self, cut: Constraint) {
        self.terms += cut.terms.len();
        self.constraints.push(cut);
    }

    /// Takes an open column, and closes its rivals.
    pub(super) fn take(&self, column: usize, states: &mut [State]) {
        states[column] = State::Taken;
        self.rivals[column].ones().for_each(|rival| states[rival] = State::Closed);
    }

    /// Whether states with nothing open are a solution.
    pub(super) fn accepts(&self, states: &[State]) -> bool {
        let taken = states.iter().zip(&self.costs).filter(|&(&state, _)| state == State::Taken);
        taken.map(|(_, &cost)| cost).sum::<i64>() <= self.limit
            && self.constraints.iter().chain([&self.floor]).all(|each| each.can_hold(states))
    }

    /// The Lagrangian bound, which is true for any prices. It says whether a solution may remain,
    /// and decides the open columns that could otherwise not stay within the limit.
    pub(super) fn bound(&self, prices: &[(u32, f64)], states: &mut [State]) -> bool {
        let mut reduced = self.costs.iter().map(|&cost| i128::from(cost) * SCALE).collect_vec();
        let mut slack = i128::from(self.limit) * SCALE;
        for &(number, price) in prices {
            let price = i128::from(((price * SCALE as f64) as i64).clamp(0, HIGHEST_PRICE));
            let Constraint { terms, least } = &self.constraints[number as usize];
            slack -= price * i128::from(*least);
            for &(column, weight) in terms {
                reduced[column as usize] -= price * i128::from(weight);
            }
        }
        for (state, &cost) in states.iter().zip(&reduced) {
            slack -= match state {
                State::Open => cost.min(0),
                State::Taken => cost,
                State::Closed => 0,
            };
        }
        if slack < 0 {
            return false;
        }
        let open = states.iter().positions(|&state| state == State::Open);
        for column in open.filter(|&column| reduced[column].abs() > slack).collect_vec() {
            match states[column] {
                _ if reduced[column] > 0 => states[column] = State::Closed,
                State::Open => self.take(column, states),
                // It is needed, and so is a rival.
                _ => return false,
            }
        }
        self.floor.can_hold(states)
    }
}

/// The cardinality constraint that asks for most, and of several the last.
pub(super) fn objective(problem: &Problem) -> Option<&Cardinality> {
    let size = |one: &&Cardinality| if problem.clauses.is_empty() { one.least } else { one.most };
    problem.cardinalities.iter().max_by_key(size)
}

/// The threshold of a problem whose objective is a score.
fn score(problem: &Problem, choices: &[Choice]) -> Option<Constraint> {
    let threshold = problem.threshold.as_ref()?;
    let term = |(column, &choice)| Some((column, threshold.merit.of_choice(problem, choice)?));
    Some(Constraint {
        least: threshold.lacking(problem)?,
        terms: (0..).zip(choices).map(term).collect::<Option<_>>()?,
    })
}
