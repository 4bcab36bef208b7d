//! A state as bits, and the fields in it.

/// Wider frontiers have more states than any memory holds, unless the pieces are very few.
pub(super) const KEY_WORDS: usize = crate::problem::order::WIDEST / 64;

/// A state. A sweep uses as few words as it can.
pub(super) type Key<const WORDS: usize> = [u64; WORDS];

pub(super) fn has_all<const WORDS: usize>(key: &Key<WORDS>, bits: &Key<WORDS>) -> bool {
    key.iter().zip(bits).all(|(key, bits)| bits & !key == 0)
}

/// Some bits within one word of the key.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub(super) word: usize,
    pub(super) mask: u64,
}

/// Hands out the bits of the key.
#[derive(Default)]
pub(super) struct BitAllocator {
    pub(super) used: Key<KEY_WORDS>,
    pub(super) words: usize,
}

impl BitAllocator {
    /// The holder's field, which is the lowest free run of bits if it has none yet.
    pub(super) fn allocate(&mut self, holder: &mut Option<Field>, bits: u32) -> Option<Field> {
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
