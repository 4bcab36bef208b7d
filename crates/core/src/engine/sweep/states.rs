//! The states that a step makes, each key once.
//!
//! Whether a key is new is as good as a toss of a coin, so nothing here branches on it.

use std::hint::select_unpredictable;

use super::key::Key;

#[derive(Clone, Copy)]
pub(super) struct State<const WORDS: usize> {
    pub(super) key: Key<WORDS>,
    /// Where the rest of it is kept.
    pub(super) row: usize,
}

impl<const WORDS: usize> State<WORDS> {
    pub(super) const BLANK: Self = Self { key: [0; WORDS], row: 0 };
}

/// Open addressing.
pub(super) struct States<'a, const WORDS: usize> {
    /// Places in `states`, or 0.
    slots: &'a mut [u32],
    /// The first stands for an empty slot.
    states: &'a mut [State<WORDS>],
    /// The place of the last.
    last: usize,
}

impl<'a, const WORDS: usize> States<'a, WORDS> {
    /// The most bytes that a state takes of the two buffers.
    pub(super) const BYTES: usize = size_of::<State<WORDS>>() + 6 * size_of::<u32>();

    /// Room for `most` states, which must be below 2^32. They are kept in `states` from place 1.
    #[inline(always)]
    pub(super) fn new(
        slots: &'a mut Vec<u32>,
        states: &'a mut Vec<State<WORDS>>,
        most: usize,
    ) -> Self {
        slots.clear();
        slots.resize((3 * most).next_power_of_two(), 0);
        if states.len() < most + 2 {
            states.resize(most + 2, State::BLANK);
        }
        Self { slots, states, last: 0 }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.last
    }

    /// The row of the state with this key, and whether the state is new and so got `row`.
    #[inline(always)]
    pub(super) fn enter(&mut self, key: Key<WORDS>, row: usize) -> (usize, bool) {
        let mask = self.slots.len() - 1;
        let mut slot = (hash(&key) >> 32) as usize & mask;
        self.states[self.last + 1] = State { key, row };
        loop {
            let is_new = self.slots[slot] == 0;
            let place = select_unpredictable(is_new, self.last + 1, self.slots[slot] as usize);
            let state = &self.states[place];
            if (0..WORDS).fold(0, |differ, word| differ | state.key[word] ^ key[word]) == 0 {
                self.slots[slot] = place as u32;
                self.last += usize::from(is_new);
                return (state.row, is_new);
            }
            slot = (slot + 1) & mask;
        }
    }
}

/// All its bits are well mixed.
#[inline(always)]
pub(super) fn hash<const WORDS: usize>(key: &Key<WORDS>) -> u64 {
    key.iter().fold(0x243f_6a88_85a3_08d3, |hash, word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    })
}
