//! A condition as an automaton that reads its choices in the order of the sweep. Its state is the sum
//! so far, until the outcome is certain; states that differ only in a settled sum then merge.

use itertools::Itertools;

use crate::problem::attack_rules::Condition;

/// The most states: two, and fourteen sums that are not yet settled.
pub(super) const STATES: usize = 16;

/// The condition holds whatever comes.
const KEPT: u8 = 1;
/// The sum is wrong whatever comes, so `when` must not be chosen.
const BROKEN: u8 = 2;
/// There is no solution.
pub(super) const DEAD: u8 = u8::MAX;

/// The next state for each state, without the choice and with it.
pub(super) type Transitions = [[u8; STATES]; 2];

/// The steps at which a condition changes, with how; `None` if it takes too many states.
/// `place` gives the step of each choice. The first state is 0.
pub(super) fn steps(condition: &Condition, place: &[usize]) -> Option<Vec<(usize, Transitions)>> {
    let weighed =
        condition.members.iter().map(|&(choice, weight)| (place[choice], Some(u64::from(weight))));
    let steps =
        weighed.chain(condition.when.map(|when| (place[when], None))).sorted().collect_vec();
    let (least, most) = (u64::from(*condition.sums.start()), u64::from(*condition.sums.end()));
    let mut left: u64 = steps.iter().filter_map(|&(_, weight)| weight).sum();
    let mut is_binding = condition.when.is_none();
    // The sum that each state stands for, beside the two that are settled.
    let mut sums = vec![Some(u64::from(condition.start)), None, None];
    let mut tables = Vec::new();
    for (step, weight) in steps {
        left -= weight.unwrap_or(0);
        is_binding |= weight.is_none();
        let (mut table, mut next) = ([[DEAD; STATES]; 2], vec![None; 3]);
        for (state, taken) in (0..sums.len()).cartesian_product([0, 1]) {
            let sum = sums[state].map(|sum| sum + taken as u64 * weight.unwrap_or(0));
            table[taken][state] = match sum {
                _ if state == KEPT.into() || (weight.is_none() && taken == 0) => KEPT,
                Some(sum) if sum >= least && sum + left <= most => KEPT,
                Some(sum) if sum <= most && sum + left >= least && least <= most => {
                    state_of(sum, &mut next)?
                }
                _ if is_binding => DEAD,
                _ => BROKEN,
            };
        }
        tables.push((step, table));
        sums = next;
    }
    Some(tables)
}

fn state_of(sum: u64, sums: &mut Vec<Option<u64>>) -> Option<u8> {
    let is_free = |state: usize| sums[state].is_none() && state == 0;
    let state = (0..sums.len())
        .find(|&state| sums[state] == Some(sum) || is_free(state))
        .unwrap_or(sums.len());
    sums.resize(sums.len().max(state + 1), None);
    sums[state] = Some(sum);
    (state < STATES).then_some(state as u8)
}

/// The bits that the states take.
pub(super) fn bits(steps: &[(usize, Transitions)]) -> u32 {
    let states =
        steps.iter().flat_map(|(_, table)| table.as_flattened()).filter(|&&state| state != DEAD);
    states.max().map_or(1, |&state| state.max(1).ilog2() + 1)
}
