//! What each step of a sweep does to a state's key.
//!
//! A key has a bit for each later choice that a decided one could have closed, a bit for each need
//! that is under way, and a field for each such quota or condition. Bits are allocated for as long as they matter.

use std::ops::RangeInclusive;

use super::automaton::{self, Transitions};
use crate::problem::{Choice, Problem, Quota, cliques};

/// Wider frontiers have more states than any memory holds, unless the pieces are very few.
pub(super) const KEY_WORDS: usize = 16;

/// Bits of a key. A sweep uses as few of the words as it can.
pub(super) type Bits = [u64; KEY_WORDS];

/// Some bits within one word of the key.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) word: usize,
    pub(super) mask: u64,
}

/// What one step does to the sum of a quota.
pub(super) struct Counter {
    pub(super) field: Field,
    pub(super) weight: u64,
    /// The sums, after the step, from which the quota can still be kept.
    pub(super) viable: RangeInclusive<u64>,
}

/// The decision of one choice.
#[derive(Default)]
pub(super) struct Transition {
    /// The choice cannot be taken if this bit is set.
    pub(super) closed: Bits,
    /// What taking it sets: the later choices that it closes, and the needs that it meets.
    pub(super) sets: Bits,
    /// The needs whose last chance this is.
    pub(super) due: Bits,
    /// What no longer matters afterwards.
    pub(super) released: Bits,
    /// All that the step reads or writes.
    pub(super) touched: Bits,
    /// All that is allocated before the step.
    pub(super) live: Bits,
    pub(super) counters: Vec<Counter>,
    pub(super) automata: Vec<(Field, Transitions)>,
    /// The choice's weight on the axis.
    pub(super) weight: usize,
    /// The least and the most of the axis, after the step, that can be part of a solution.
    pub(super) least: usize,
    pub(super) most: usize,
}

pub(super) struct Schedule {
    pub(super) steps: Vec<Transition>,
    pub(super) key_words: usize,
    /// Whether a condition fails before anything is decided.
    pub(super) is_refuted: bool,
    /// The amount of the axis after which nothing can be taken, and nothing is asked.
    pub(super) full: Option<usize>,
}

impl Schedule {
    /// `None` if the key would be too long.
    pub(super) fn new(problem: &Problem, axis: &Quota, order: &[Choice]) -> Option<Self> {
        let mut place = vec![0; problem.choices()];
        order.iter().enumerate().for_each(|(step, &choice)| place[choice] = step);
        let mut needs_at = vec![Vec::new(); order.len()];
        for (number, need) in problem.needs.iter().enumerate() {
            let last = need.iter().map(|&choice| place[choice]).max();
            need.iter().for_each(|&c| needs_at[place[c]].push((number, Some(place[c]) == last)));
        }
        let mut quotas_at = vec![Vec::new(); order.len()];
        for (number, quota) in problem.quotas.iter().enumerate() {
            let viable = viable_sums(problem, quota, &place);
            let last = viable.len() - 1;
            for (member, (step, viable)) in viable.into_iter().enumerate() {
                quotas_at[step].push((number, viable, member == last));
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
        let mut windows = viable_sums(problem, axis, &place).into_iter().peekable();
        let mut window = 0..=0;

        let mut bits_in_use = BitAllocator::default();
        let mut closed_bit = vec![None; problem.choices()];
        let mut need_bit = vec![None; problem.needs.len()];
        let mut sum_field = vec![None; problem.quotas.len()];
        let mut steps = Vec::new();
        for (number, &choice) in order.iter().enumerate() {
            let mut step = Transition { live: bits_in_use.used, ..Transition::default() };
            if let Some(bit) = closed_bit[choice] {
                mark([&mut step.closed, &mut step.released, &mut step.touched], bit);
            }
            for rival in problem.rivals(choice).filter(|&rival| place[rival] > number) {
                mark(
                    [&mut step.sets, &mut step.touched],
                    bits_in_use.allocate(&mut closed_bit[rival], 1)?,
                );
            }
            for &(need, last) in &needs_at[number] {
                let bit = bits_in_use.allocate(&mut need_bit[need], 1)?;
                mark([&mut step.sets, &mut step.touched], bit);
                if last {
                    mark([&mut step.due, &mut step.released], bit);
                }
            }
            for (index, viable, last) in std::mem::take(&mut quotas_at[number]) {
                let quota = &problem.quotas[index];
                let field = bits_in_use.allocate(&mut sum_field[index], quota.most.ilog2() + 1)?;
                step.counters.push(Counter { field, weight: quota.weight(choice).into(), viable });
                mark([&mut step.touched], field);
                if last {
                    mark([&mut step.released], field);
                }
            }
            for (index, bits, table, last) in std::mem::take(&mut automata_at[number]) {
                let field = bits_in_use.allocate(&mut state_field[index], bits)?;
                step.automata.push((field, table));
                mark([&mut step.touched], field);
                if last {
                    mark([&mut step.released], field);
                }
            }
            if let Some((_, viable)) = windows.next_if(|&(at, _)| at == number) {
                window = viable;
            }
            step.weight = axis.weight(choice) as usize;
            (step.least, step.most) = (*window.start() as usize, *window.end() as usize);
            bits_in_use
                .used
                .iter_mut()
                .zip(step.released)
                .for_each(|(used, released)| *used &= !released);
            steps.push(step);
        }
        let alone = problem.needs.is_empty()
            && problem.quotas.is_empty()
            && conditions.is_empty()
            && axis.members.len() == order.len();
        let full = (alone && axis.most < axis.total()).then_some(axis.most as usize);
        Some(Self { steps, key_words: bits_in_use.words.max(1), is_refuted, full })
    }
}

fn mark<const N: usize>(sets: [&mut Bits; N], field: Field) {
    sets.into_iter().for_each(|bits| bits[field.word] |= field.mask);
}

/// For each member of a quota in the sweep's order: its step, and the sums after that step that
/// the cliques behind can have reached and the cliques ahead can still complete.
fn viable_sums(
    problem: &Problem,
    quota: &Quota,
    place: &[usize],
) -> Vec<(usize, RangeInclusive<u64>)> {
    let cliques = cliques::cover(problem, &quota.choices().collect::<Vec<_>>());
    let mut members = Vec::new();
    for (number, clique) in cliques.iter().enumerate() {
        members.extend(clique.iter().map(|&c| (place[c], number, u64::from(quota.weight(c)))));
    }
    members.sort_unstable();
    // Adds members one by one, and gives the capacity before each and after all.
    let capacities = |members: &mut dyn Iterator<Item = &(usize, usize, u64)>| {
        let (mut heaviest, mut capacities) = (vec![0; cliques.len()], vec![0]);
        for &(_, clique, weight) in members {
            let gain = weight.saturating_sub(heaviest[clique]);
            heaviest[clique] += gain;
            capacities.push(capacities[capacities.len() - 1] + gain);
        }
        capacities
    };
    let (behind, ahead) = (capacities(&mut members.iter()), capacities(&mut members.iter().rev()));
    let viable = |(member, &(step, _, _)): (usize, &(usize, usize, u64))| {
        let least = u64::from(quota.least).saturating_sub(ahead[members.len() - member - 1]);
        (step, least..=behind[member + 1].min(quota.most.into()))
    };
    members.iter().enumerate().map(viable).collect()
}

/// Hands out the bits of the key.
#[derive(Default)]
struct BitAllocator {
    used: Bits,
    words: usize,
}

impl BitAllocator {
    /// The holder's field, which is the lowest free run of bits if it has none yet.
    fn allocate(&mut self, holder: &mut Option<Field>, bits: u32) -> Option<Field> {
        if holder.is_none() {
            let ones = (1u64 << bits) - 1;
            let mut fields =
                (0..KEY_WORDS).filter(|&word| self.used[word] != !0).flat_map(|word| {
                    (0..=64 - bits).map(move |shift| Field { word, mask: ones << shift })
                });
            let field = fields.find(|field| self.used[field.word] & field.mask == 0)?;
            self.used[field.word] |= field.mask;
            self.words = self.words.max(field.word + 1);
            *holder = Some(field);
        }
        *holder
    }
}
