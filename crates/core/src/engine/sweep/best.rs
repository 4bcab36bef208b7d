//! A sweep that keeps, for each state, only its best amount and the moves that give it.
//!
//! A state then takes a few words however many pieces there are, and the way back from the last
//! state gives a best solution, and the number of them.

use std::collections::BTreeMap;

use super::pass::{most_states, too_wide};
use super::schedule::{Schedule, Transition, with_key_words};
use super::states::{State, States};
use super::step::Step;
use crate::engine::offer::Limit;
use crate::model::{Count, Engine, Result};
use crate::problem::{Cardinality, Choice, Problem, Selection, order};
use crate::runtime::{Lease, Run, Work};

/// What a state costs in a step, as measured on covers by knights.
const WORK_OF_A_STATE: Work = 25;
const CHECK_EVERY: usize = 1 << 15;

/// The solutions with the best amount of an axis.
pub(super) struct Optimum {
    /// Without what is taken.
    pub(super) amount: u32,
    /// One of them and their number, if the way back was kept.
    pub(super) solutions: Option<(Selection, Count)>,
}

/// How a sweep for the best amount ended.
pub(super) enum Swept {
    /// It expected to pass its limit.
    TooLong,
    NoSolution,
    Best(Optimum),
}

/// What is asked for.
#[derive(Clone, Copy)]
pub(super) struct Objective<'a> {
    /// It may leave out amounts that are too poor, but not those that are too good.
    pub(super) axis: &'a Cardinality,
    pub(super) maximise: bool,
    pub(super) keeps_moves: bool,
}

pub(super) fn optimum(
    problem: &Problem,
    objective: Objective,
    limit: Limit,
    run: &Run,
) -> Result<Swept> {
    if problem.is_impossible() {
        return Ok(Swept::NoSolution);
    }
    let (order, states) = order::narrowest(problem, run)?.ok_or_else(too_wide)?;
    // A connected sweep has a long leash, which riders would only use up.
    if problem.connection.is_some() && limit.is_some_and(|limit| states > 1e6 * limit as f64) {
        return Ok(Swept::TooLong);
    }
    let schedule = Schedule::new(problem, objective.axis, &order).ok_or_else(too_wide)?;
    if schedule.is_refuted {
        return Ok(Swept::NoSolution);
    }
    run.working(Engine::Sweep);
    with_key_words!(schedule, sweep(problem, &schedule, &order, objective, limit, run))
}

fn sweep<const WORDS: usize>(
    problem: &Problem,
    schedule: &Schedule,
    order: &[Choice],
    objective: Objective,
    limit: Limit,
    run: &Run,
) -> Result<Swept> {
    let (mut layer, mut history) =
        (BestLayer::<WORDS>::first(objective.maximise, run)?, Vec::new());
    let (lease, mut spent) = (run.memory().lease(schedule.bytes())?, 0);
    for (number, transition) in schedule.steps.iter().enumerate() {
        if !layer.can_go_on(limit, &mut spent, order.len() - number) {
            return Ok(Swept::TooLong);
        }
        let moves = layer.advance(transition, run)?;
        if objective.keeps_moves {
            lease.grow(size_of_val(moves) + 32)?;
            history.push(moves.to_vec());
        }
    }
    let solutions = || {
        let (chosen, ways) = way_back(&history, order);
        (problem.selection(chosen), ways)
    };
    let optimum =
        |(_, amount)| Optimum { amount, solutions: objective.keeps_moves.then(solutions) };
    Ok(layer.states().next().map(optimum).map_or(Swept::NoSolution, Swept::Best))
}

/// The choices on one way to the only last state, and the number of ways.
fn way_back(history: &[Vec<Move>], order: &[Choice]) -> (Vec<Choice>, Count) {
    let (mut chosen, mut followed) = (Vec::new(), 0);
    let mut ways = BTreeMap::from([(0, Count::from(1u32))]);
    for (moves, &choice) in history.iter().zip(order).rev() {
        let mut earlier = BTreeMap::<_, Count>::new();
        for one in moves {
            if let Some(ways) = ways.get(&one.to()) {
                *earlier.entry(one.from()).or_default() += ways.clone();
            }
        }
        let one = moves.iter().find(|one| one.to() == followed).expect("a state has a move");
        chosen.extend(one.is_taken().then_some(choice));
        (ways, followed) = (earlier, one.from());
    }
    (chosen, ways.into_values().sum())
}

/// From a state of one layer to one of the next, by their numbers.
#[derive(Clone, Copy)]
pub(super) struct Move {
    from: u32,
    /// The highest bit says whether the choice is taken.
    to: u32,
}

impl Move {
    const TAKEN: u32 = 1 << 31;

    pub(super) fn from(self) -> usize {
        self.from as usize
    }

    pub(super) fn to(self) -> usize {
        (self.to & !Self::TAKEN) as usize
    }

    fn is_taken(self) -> bool {
        self.to & Self::TAKEN != 0
    }
}

/// States, each with its best amount.
pub(super) struct BestLayer<const WORDS: usize> {
    maximise: bool,
    /// From place 1.
    states: Vec<State<WORDS>>,
    amounts: Vec<u32>,
    next: Vec<State<WORDS>>,
    slots: Vec<u32>,
    moves: Vec<Move>,
    /// The states that the lease covers.
    room: usize,
    lease: Lease,
}

impl<const WORDS: usize> BestLayer<WORDS> {
    pub(super) fn first(maximise: bool, run: &Run) -> Result<Self> {
        let (next, slots, moves, room) = Default::default();
        let (states, lease) = (vec![State::BLANK; 2], run.memory().lease(0)?);
        Ok(Self { maximise, states, amounts: vec![0], next, slots, moves, room, lease })
    }

    pub(super) fn len(&self) -> usize {
        self.amounts.len()
    }

    pub(super) fn states(&self) -> impl Iterator<Item = (&[u64; WORDS], u32)> {
        self.states.iter().skip(1).map(|state| &state.key).zip(self.amounts.iter().copied())
    }

    /// Adds the next step to what is spent, and says whether those `left` look within the limit.
    pub(super) fn can_go_on(&self, limit: Limit, spent: &mut Work, left: usize) -> bool {
        *spent += self.len() as Work * WORK_OF_A_STATE;
        self.len() <= most_states(limit, *spent, WORK_OF_A_STATE, left)
    }

    /// Decides one choice, and gives the moves that lead to each new state with its best amount.
    pub(super) fn advance(&mut self, transition: &Transition, run: &Run) -> Result<&[Move]> {
        let most = 2 * self.len();
        if most > self.room {
            let more = if most < Move::TAKEN as usize { most - self.room } else { usize::MAX };
            self.lease.grow(more.saturating_mul(2 * States::<WORDS>::BYTES))?;
            self.room = most;
        }
        let (step, weight) = (Step::<WORDS>::new(transition), transition.weight as u32);
        let (maximise, mut amounts) = (self.maximise, Vec::with_capacity(most));
        let is_viable = |amount: u32| match maximise {
            true => amount as usize >= transition.least,
            false => amount as usize <= transition.most,
        };
        let mut next = States::new(&mut self.slots, &mut self.next, most);
        self.moves.clear();
        for (from, (state, &amount)) in self.states[1..].iter().zip(&self.amounts).enumerate() {
            if from % CHECK_EVERY == 0 {
                run.check()?;
            }
            for taken in [false, true] {
                let amount = amount + u32::from(taken) * weight;
                if (!taken || step.is_open(&state.key))
                    && is_viable(amount)
                    && let Some(key) = step.after(state.key, taken)
                {
                    let (to, is_new) = next.enter(key, amounts.len());
                    amounts.extend(is_new.then_some(amount));
                    amounts[to] =
                        if maximise { amount.max(amounts[to]) } else { amount.min(amounts[to]) };
                    self.moves.push(Move {
                        from: from as u32,
                        to: to as u32 + u32::from(taken) * Move::TAKEN,
                    });
                }
            }
        }
        self.moves.retain(|one| {
            self.amounts[one.from()] + u32::from(one.is_taken()) * weight == amounts[one.to()]
        });
        std::mem::swap(&mut self.states, &mut self.next);
        self.amounts = amounts;
        Ok(&self.moves)
    }
}
