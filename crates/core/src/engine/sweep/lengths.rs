//! One sweep along a thin board, which passes through every shorter one.
//!
//! Where attacks are alike from every square, a shorter board is the first lines of a longer one.
//! Its solutions are the partial placements after those lines that meet the clauses of its squares.

use itertools::Itertools;

use super::METHOD;
use super::key::{KEY_WORDS, Key};
use super::layer::Layer;
use super::pass::{axis_of_pieces, too_wide};
use super::schedule::{Schedule, with_key_words};
use super::table::Fold;
use crate::engine::method::Counts;
use crate::engine::offer::Limit;
use crate::model::{Count, Engine, Result, Square};
use crate::problem::{Cardinality, Problem};
use crate::runtime::Run;

/// What is read off at each length.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    Total,
    ByAmount,
    /// The solutions with so many pieces, of a problem without clauses.
    Exactly(u32),
    Best {
        maximise: bool,
    },
}

/// The counts for 1 line, 2 lines, and so on; `None` if the limit is passed. The problem has no
/// cardinality constraint, and all its choices are open. `clauses` has the square of each clause, which
/// meets it.
pub(super) fn count_each_length(
    problem: &Problem,
    clauses: &[Square],
    line: impl Fn(Square) -> u32,
    reading: Reading,
    limit: Limit,
    run: &Run,
) -> Result<Option<Vec<Counts>>> {
    METHOD.require(problem.features())?;
    run.working(Engine::Sweep);
    let square = |choice: usize| problem.pieces(choice)[0].square;
    let order = problem.open.ones().sorted_by_key(|&c| (line(square(c)), square(c))).collect_vec();
    let axis = match reading {
        Reading::Total => Cardinality::default(),
        Reading::Exactly(most) => Cardinality { most, ..axis_of_pieces(problem) },
        _ => axis_of_pieces(problem),
    };
    let mut schedule = Schedule::new(problem, &axis, &order).ok_or_else(too_wide)?;
    let lines = order.last().map_or(0, |&last| line(square(last)) as usize + 1);
    let in_a_line = (order.len() / lines.max(1)).max(1);
    schedule.steps.iter_mut().rev().step_by(in_a_line).for_each(|s| s.is_stop = true);

    let _lease = run.memory().lease(schedule.bytes() + lines * size_of::<Key<KEY_WORDS>>())?;
    let mut pending = vec![[0; KEY_WORDS]; lines];
    for ((clause, &own), bit) in problem.clauses.iter().zip(clauses).zip(&schedule.clause_bits) {
        let last = clause.iter().map(|&choice| line(square(choice))).max().unwrap_or(0);
        let bit = bit.expect("a clause has a choice");
        pending[line(own) as usize..last as usize]
            .iter_mut()
            .for_each(|bits| bits[bit.word] |= bit.mask);
    }
    let sweep = LongPass { schedule: &schedule, pending: &pending, limit, run };
    with_key_words!(schedule, read_each(sweep, reading))
}

#[derive(Clone, Copy)]
struct LongPass<'a> {
    schedule: &'a Schedule,
    /// For each line, the clauses of the squares so far that a later line could still meet.
    pending: &'a [Key<KEY_WORDS>],
    limit: Limit,
    run: &'a Run,
}

impl LongPass<'_> {
    fn pending<const WORDS: usize>(&self, line: usize) -> Key<WORDS> {
        std::array::from_fn(|word| self.pending[line][word])
    }
}

fn read_each<const WORDS: usize>(sweep: LongPass, reading: Reading) -> Result<Option<Vec<Counts>>> {
    let LongPass { schedule, limit, run, .. } = sweep;
    let fold = if let Reading::Best { maximise } = reading {
        Fold::Best { maximise }
    } else {
        Fold::Counts
    };
    let (mut layer, mut spent, mut all) =
        (Layer::<WORDS>::first(schedule, fold, run)?, 0, Vec::new());
    let lease = run.memory().lease(0)?;
    while !layer.is_last(schedule) {
        let end = layer.steps().end;
        let Some(next) = layer.advance_within(schedule, limit, &mut spent, run)? else {
            return Ok(None);
        };
        layer = next;
        run.advance(end as f64 / schedule.steps.len() as f64);
        if schedule.steps[end - 1].is_stop {
            let pending = &sweep.pending(all.len());
            let (least, counts) = match reading {
                Reading::Best { .. } => layer
                    .best(pending)
                    .map(|(amount, ways)| (amount as usize, vec![ways]))
                    .unwrap_or_default(),
                Reading::Exactly(pieces) => (
                    pieces as usize,
                    layer.counts(pending).into_iter().skip(pieces as usize).collect(),
                ),
                Reading::Total | Reading::ByAmount => (0, layer.counts(pending)),
            };
            lease.grow(counts.len() * (size_of::<Count>() + 8 * layer.shape().limbs))?;
            all.push(Counts { least, counts });
        }
    }
    all.resize(sweep.pending.len(), Counts::default());
    Ok(Some(all))
}
