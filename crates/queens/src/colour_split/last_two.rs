//! Counts the last two queens of a tail without placing them, for all the sets of a bundle at once.
//!
//! The nodes of a group use the same files. Turned sideways, four of them are a nibble for each
//! diagonal. The AND of two diagonals tells which nodes leave a square free, and the AND of two squares
//! tells which have room for a queen on both. Two files and the two ranks of a set give two such pairs
//! of squares.

use standoff_simd::{Aligned, LANES, Vector};

use super::board::SIDE;
use super::file_sets::{Grandchild, MOST_PAIRS};
use super::groups::{Group, OCTETS, Turn, place_of};
use super::quads::{self, QUAD, Quad, blocks};
use super::tails::Tails;

/// Groups are counted once there are so many, so that they never leave the first cache.
const BATCH: usize = 16;

/// For one set of files, the count of each set of a bundle.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Row(pub(super) [u16; LANES]);

/// Groups that wait to be counted. They all have the same number of octets.
#[repr(C)]
pub(super) struct LastTwo {
    /// For each file so far and each octet, the squares of the sets, with their two ranks swapped.
    lows: [[Aligned; OCTETS]; SIDE],
    /// One more than is used, for the blocks that are read past the end of the last.
    octets: [[Quad; 2]; BATCH * OCTETS + 1],
    turns: [Turn; BATCH],
    len: usize,
}

impl Default for LastTwo {
    fn default() -> Self {
        Self { lows: Default::default(), octets: [[[0; _]; 2]; _], turns: [0; _], len: 0 }
    }
}

/// Writes out a loop over the files of a quarter, so that the loop within it has a fixed length. That
/// makes small groups a tenth faster.
macro_rules! for_each_file {
    ($at:ident, $body:block) => {
        for_each_file!($at, $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15)
    };
    ($at:ident, $body:block, $($value:literal)+) => {{
        $({
            let $at: usize = $value;
            $body
        })+
    }};
}

impl LastTwo {
    /// Takes the nodes out of the first octets of a group, and tells whether it is time to count.
    #[inline(always)]
    pub(super) fn take<V: Vector, const OCTETS: usize>(
        &mut self,
        group: &mut Group,
        turn: Turn,
    ) -> bool {
        let at = self.len % BATCH;
        for (octet, quads) in group[..OCTETS].iter_mut().zip(&mut self.octets[at * OCTETS..]) {
            quads::turn::<V>(&std::mem::take(octet), quads);
        }
        (self.turns[at], self.len) = (turn, at + 1);
        self.len == BATCH
    }

    /// Takes and counts the groups that have these turns.
    pub(super) fn count_all<V: Vector, const OCTETS: usize>(
        &mut self,
        groups: &mut [Group],
        turns: &[Turn],
        tails: &Tails,
        table: &mut [Row],
    ) {
        for turns in turns.chunks(BATCH) {
            let (this, groups) = (&mut *self, &mut *groups);
            V::run(
                #[inline(always)]
                move || {
                    for &turn in turns {
                        this.take::<V, OCTETS>(&mut groups[place_of(turn)], turn);
                    }
                },
            );
            self.count::<V, OCTETS>(tails, table);
        }
    }

    /// Adds to the table the ways to complete all that was taken.
    #[inline(never)]
    pub(super) fn count<V: Vector, const OCTETS: usize>(
        &mut self,
        tails: &Tails,
        table: &mut [Row],
    ) {
        let (turns, lows) = (&self.turns[..std::mem::take(&mut self.len)], &mut self.lows);
        let (bytes, lanes) = (self.octets.as_flattened().as_flattened(), tails.lanes);
        let (all, of_size) = (tails.file_sets.all, &tails.file_sets.of_size[lanes.core.len()]);
        V::run(
            #[inline(always)]
            move || {
                let swapped: V = blocks([1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14]);
                'groups: for (group, &turn) in turns.iter().enumerate() {
                    let bytes = &bytes[2 * QUAD * OCTETS * group..][..2 * QUAD * OCTETS + QUAD];
                    let grandchildren: &[Grandchild; MOST_PAIRS] =
                        of_size.grandchildren(place_of(turn));
                    let mut files = all ^ of_size.sets[place_of(turn)];
                    for_each_file!(high, {
                        let file = &lanes.files[files.trailing_zeros() as usize % SIDE];
                        let (ranks, mut highs) = (V::load(&file.ranks.0), [swapped; OCTETS]);
                        for octet in 0..OCTETS {
                            let block = |quad: usize, at: u8| {
                                bytes[QUAD * (2 * octet + quad)..][usize::from(at) % QUAD..]
                                    .first_chunk()
                                    .unwrap()
                            };
                            let free =
                                V::repeat_blocks(block(0, file.falling), block(1, file.falling))
                                    & V::repeat_blocks(
                                        block(0, file.rising),
                                        block(1, file.rising),
                                    );
                            highs[octet] = free.shuffle_blocks(ranks);
                            lows[high][octet].0 = highs[octet].shuffle_blocks(swapped).words();
                        }
                        for low in 0..high {
                            let mut sums = V::splat(0);
                            for octet in 0..OCTETS {
                                sums = sums
                                    + (highs[octet] & V::load(&lows[low][octet].0))
                                        .count_ones_of_nibbles();
                            }
                            let grandchild = &grandchildren[(high * high - high) / 2 + low];
                            sums.add_folded(
                                &lanes.weights[grandchild.distance()],
                                &mut table[grandchild.place()].0,
                            );
                        }
                        files &= files - 1;
                        if files == 0 {
                            continue 'groups;
                        }
                    });
                }
            },
        );
    }
}
