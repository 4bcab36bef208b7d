//! What one step makes of one key.

use super::automaton::{DEAD, STATES};
use super::key::Key;
use super::partition::Link;
use super::schedule::Transition;

/// A transition with its masks at hand.
#[derive(Clone, Copy)]
pub(super) struct Step<'a, const WORDS: usize> {
    transition: &'a Transition,
    closed: Key<WORDS>,
    sets: Key<WORDS>,
    due: Key<WORDS>,
    released: Key<WORDS>,
    has_rules: bool,
}

impl<'a, const WORDS: usize> Step<'a, WORDS> {
    #[inline(always)]
    pub(super) fn new(transition: &'a Transition) -> Self {
        let Transition { counters, automata, link, .. } = transition;
        let due = transition.mask(|masks| masks.due);
        Self {
            transition,
            closed: transition.mask(|masks| masks.closed),
            sets: transition.mask(|masks| masks.sets),
            due,
            released: transition.mask(|masks| masks.released),
            has_rules: due != [0; WORDS]
                || !counters.is_empty()
                || !automata.is_empty()
                || link.is_some(),
        }
    }

    /// Whether the choice can be taken.
    #[inline(always)]
    pub(super) fn is_open(&self, key: &Key<WORDS>) -> bool {
        (0..WORDS).fold(0, |closed, word| closed | key[word] & self.closed[word]) == 0
    }

    /// The key after the step, unless a clause, a sum or a condition fails.
    #[inline(always)]
    pub(super) fn after(&self, mut key: Key<WORDS>, taken: bool) -> Option<Key<WORDS>> {
        if taken {
            key = std::array::from_fn(|word| key[word] | self.sets[word]);
        }
        let viable = !self.has_rules || self.keeps_rules(&mut key, taken);
        viable.then(|| std::array::from_fn(|word| key[word] & !self.released[word]))
    }

    /// Brings the sums and automata up to date, and says whether they and the clauses are in order.
    #[inline(always)]
    fn keeps_rules(&self, key: &mut Key<WORDS>, taken: bool) -> bool {
        let is_due = |key: &Key<WORDS>, but: Option<&Link>| {
            let spared = |word| {
                but.filter(|link| link.finished.word == word).map_or(0, |link| link.finished.mask)
            };
            (0..WORDS).any(|word| self.due[word] & !key[word] & !spared(word) != 0)
        };
        let link = self.transition.link.as_ref();
        // The clauses go first, as they are the cheaper test.
        !is_due(key, link)
            && link.is_none_or(|link| link.apply(key, taken) && !is_due(key, None))
            && self.transition.counters.iter().all(|counter| {
                let (word, mask) = (&mut key[counter.field.word], counter.field.mask);
                let sum = ((*word & mask) >> mask.trailing_zeros())
                    + if taken { counter.weight } else { 0 };
                *word = *word & !mask | sum << mask.trailing_zeros();
                counter.viable.contains(&sum)
            })
            && self.transition.automata.iter().all(|(field, transitions)| {
                let (word, shift) = (&mut key[field.word], field.mask.trailing_zeros());
                let state = transitions[usize::from(taken)]
                    [((*word & field.mask) >> shift) as usize % STATES];
                *word = *word & !field.mask | u64::from(state) << shift;
                state != DEAD
            })
    }
}
