//! What each step of a sweep does to a state's key.
//!
//! A key has a bit for each later choice that a decided one could have closed, a bit for each clause
//! that is under way, and a field for each such cardinality constraint or condition. Bits are allocated
//! for as long as they matter.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use itertools::chain;

use super::automaton::{self, Transitions};
use super::key::{BitAllocator, Field, Key};
use super::partition::{self, Link};
use super::windows;
use crate::problem::{Cardinality, Choice, Problem};
use crate::runtime::Fingerprint;

/// What one step does to the sum of a cardinality constraint.
pub(super) struct Counter {
    pub(super) field: Field,
    pub(super) weight: u64,
    /// The sums, after the step, from which the cardinality constraint can still be kept.
    pub(super) viable: RangeInclusive<u64>,
}

/// What one step does to one word of the key.
#[derive(Clone, Copy, Default)]
pub(super) struct Masks {
    /// The choice cannot be taken if this bit is set.
    pub(super) closed: u64,
    /// What taking it sets: the later choices that it closes, and the clauses that it meets.
    pub(super) sets: u64,
    /// The clauses whose last chance this is.
    pub(super) due: u64,
    /// What no longer matters afterwards.
    pub(super) released: u64,
    /// All that the step reads or writes.
    pub(super) touched: u64,
    /// All that is allocated before the step.
    pub(super) live: u64,
}

/// The decision of one choice.
#[derive(Default)]
pub(super) struct Transition {
    /// For the words that are in use so far.
    masks: Box<[Masks]>,
    pub(super) counters: Vec<Counter>,
    pub(super) automata: Vec<(Field, Transitions)>,
    pub(super) link: Option<Link>,
    /// The choice's weight on the axis.
    pub(super) weight: usize,
    /// The least and the most of the axis, after the step, that can be part of a solution.
    pub(super) least: usize,
    pub(super) most: usize,
    /// Whether the states are looked at after the step, so that a batch must end there.
    pub(super) is_stop: bool,
}

impl Transition {
    /// One of its masks, for a whole key.
    #[inline(always)]
    pub(super) fn mask<const WORDS: usize>(&self, of: impl Fn(&Masks) -> u64) -> Key<WORDS> {
        std::array::from_fn(|word| self.masks.get(word).map_or(0, &of))
    }
}

pub(super) struct Schedule {
    pub(super) steps: Vec<Transition>,
    pub(super) key_words: usize,
    /// Whether a condition fails before anything is decided.
    pub(super) is_refuted: bool,
    /// The amount of the axis after which nothing can be taken, and nothing is asked.
    pub(super) full: Option<usize>,
    /// The bit of each clause, from its first choice to its last.
    pub(super) clause_bits: Vec<Option<Field>>,
}

impl Schedule {
    /// `None` if the key would be too long.
    pub(super) fn new(problem: &Problem, axis: &Cardinality, order: &[Choice]) -> Option<Self> {
        let mut place = vec![0; problem.choices()];
        order.iter().enumerate().for_each(|(step, &choice)| place[choice] = step);
        let mut clauses_at = vec![Vec::new(); order.len()];
        for (number, clause) in problem.clauses.iter().enumerate() {
            let last = clause.iter().map(|&choice| place[choice]).max();
            clause
                .iter()
                .for_each(|&c| clauses_at[place[c]].push((number, Some(place[c]) == last)));
        }
        let mut cardinalities_at = vec![Vec::new(); order.len()];
        for (number, cardinality) in problem.cardinalities.iter().enumerate() {
            let viable = windows::of_cardinality(problem, cardinality, &place);
            let last = viable.len() - 1;
            for (member, (step, viable)) in viable.into_iter().enumerate() {
                cardinalities_at[step].push((number, viable, member == last));
            }
        }
        let (conditions, mut is_refuted) = (problem.conditions(), false);
        let mut automata_at = vec![Vec::new(); order.len()];
        for (number, condition) in conditions.iter().enumerate() {
            let steps = automaton::steps(condition, &place)?;
            is_refuted |= steps.is_empty() && !condition.sums.contains(&condition.start);
            let (bits, last) = (automaton::bits(&steps), steps.last().map(|&(step, _)| step));
            steps.into_iter().for_each(|(step, table)| {
                automata_at[step].push((number, bits, table, Some(step) == last))
            });
        }
        let mut state_field = vec![None; conditions.len()];
        let mut changes = match &problem.connection {
            Some(sight) if !order.is_empty() => {
                partition::changes(problem, sight, &place, order.len())?
            }
            _ => Vec::new(),
        };
        is_refuted |= problem.connection.is_some() && order.is_empty() && !problem.is_satisfied();
        let part_bits =
            changes.iter().map(|change| change.live.len().max(1).ilog2() + 1).max().unwrap_or(0);
        let (mut part_fields, mut finished_bit) = (HashMap::new(), None);
        let mut windows = windows::of_axis(problem, axis, &place).into_iter().peekable();
        let mut window = 0..=0;

        let mut bits_in_use = BitAllocator::default();
        let mut closed_bit = vec![None; problem.choices()];
        let mut clause_bits = vec![None; problem.clauses.len()];
        let mut sum_field = vec![None; problem.cardinalities.len()];
        let mut steps = Vec::with_capacity(order.len());
        for (number, &choice) in order.iter().enumerate() {
            let mut step = Transition::default();
            let mut masks = bits_in_use.used.map(|live| Masks { live, ..Masks::default() });
            if let Some(Field { word, mask }) = closed_bit[choice] {
                masks[word].closed |= mask;
                masks[word].touch(mask, true);
            }
            for rival in problem.rivals(choice).filter(|&rival| place[rival] > number) {
                let Field { word, mask } = bits_in_use.allocate(&mut closed_bit[rival], 1)?;
                masks[word].sets |= mask;
                masks[word].touch(mask, false);
            }
            for &(clause, last) in &clauses_at[number] {
                let Field { word, mask } = bits_in_use.allocate(&mut clause_bits[clause], 1)?;
                masks[word].sets |= mask;
                masks[word].due |= if last { mask } else { 0 };
                masks[word].touch(mask, last);
            }
            for (index, viable, last) in std::mem::take(&mut cardinalities_at[number]) {
                let cardinality = &problem.cardinalities[index];
                let field =
                    bits_in_use.allocate(&mut sum_field[index], cardinality.most.ilog2() + 1)?;
                step.counters.push(Counter {
                    field,
                    weight: cardinality.weight(choice).into(),
                    viable,
                });
                masks[field.word].touch(field.mask, last);
            }
            for (index, bits, table, last) in std::mem::take(&mut automata_at[number]) {
                let field = bits_in_use.allocate(&mut state_field[index], bits)?;
                step.automata.push((field, table));
                masks[field.word].touch(field.mask, last);
            }
            if let Some(change) = changes.get_mut(number).map(std::mem::take) {
                let (finished, is_last) =
                    (bits_in_use.allocate(&mut finished_bit, 1)?, number + 1 == order.len());
                masks[finished.word].touch(finished.mask, is_last);
                masks[finished.word].due |= if is_last { finished.mask } else { 0 };
                let mut fields = Vec::new();
                for (turn, &label) in change.live.iter().enumerate() {
                    let (holder, is_leaving) =
                        (part_fields.entry(label).or_default(), turn < change.leaving);
                    let field = bits_in_use.allocate(holder, part_bits)?;
                    holder.take_if(|_| is_leaving);
                    masks[field.word].touch(field.mask, is_leaving);
                    fields.push(field);
                }
                step.link = Some(Link::new(&change, &fields, part_bits, finished));
            }
            if let Some((_, viable)) = windows.next_if(|&(at, _)| at == number) {
                window = viable;
            }
            step.weight = axis.weight(choice) as usize;
            (step.least, step.most) = (*window.start() as usize, *window.end() as usize);
            bits_in_use.used.iter_mut().zip(&masks).for_each(|(used, m)| *used &= !m.released);
            step.masks = masks[..bits_in_use.words].into();
            steps.push(step);
        }
        let alone = problem.clauses.is_empty()
            && problem.cardinalities.is_empty()
            && conditions.is_empty()
            && problem.connection.is_none()
            && axis.members.len() == order.len();
        let full = (alone && axis.most < axis.total()).then_some(axis.most as usize);
        Some(Self { steps, key_words: bits_in_use.words.max(1), is_refuted, full, clause_bits })
    }

    /// About the memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        self.steps.len() * (size_of::<Transition>() + self.key_words * size_of::<Masks>())
    }

    /// Tells it from any schedule that would make other states, or other rows.
    pub(super) fn fingerprint(&self) -> String {
        let mut print = Fingerprint::default();
        let of_field = |field: &Field| [field.word as u64, field.mask];
        print.add_places(self.full);
        for Transition { masks, counters, automata, link, weight, least, most, is_stop } in
            &self.steps
        {
            print.add(masks.iter().flat_map(|m| [m.closed, m.sets, m.due, m.released]));
            print.add_places([*weight, *least, *most, counters.len(), usize::from(*is_stop)]);
            for Counter { field, weight, viable } in counters {
                print.add(chain!(of_field(field), [*weight, *viable.start(), *viable.end()]));
            }
            link.iter().for_each(|link| print.add(link.describe()));
            let states = |table: &Transitions| table.concat().into_iter().map(u64::from);
            print.add(automata.iter().flat_map(|(f, table)| chain!(of_field(f), states(table))));
        }
        print.finish()
    }
}

impl Masks {
    fn touch(&mut self, bits: u64, is_last_time: bool) {
        self.touched |= bits;
        self.released |= if is_last_time { bits } else { 0 };
    }
}

/// Calls a function that is generic over the words of a key, with as few as a schedule needs.
macro_rules! with_key_words {
    ($schedule:expr, $function:ident $arguments:tt) => {
        match $schedule.key_words {
            1 => $function::<1> $arguments,
            2 => $function::<2> $arguments,
            3..=4 => $function::<4> $arguments,
            5..=8 => $function::<8> $arguments,
            _ => $function::<{ $crate::engine::sweep::key::KEY_WORDS }> $arguments,
        }
    };
}
pub(super) use with_key_words;
