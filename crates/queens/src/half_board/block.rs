//! Tests one signature against up to 512 at once.
//!
//! A block gives each of its signatures one bit of a vector. Signatures are cut into a few chunks,
//! and for every value of every chunk a row tells which of the block's signatures share no bit with
//! it. The AND of one row for each chunk then shows all that fit a probe.

use std::array::from_fn;

use standoff_simd::{Aligned, LANES, Vector};

use super::list::{List, Span};
use super::symmetry::Weights;

/// The signatures that share a lane. They are all plain or all tied.
const DEPTH: usize = 32;

/// The most rows that any width of signature needs.
const ROWS: usize = 512;

/// Room for the rows of a block.
pub(super) struct Block {
    rows: [Aligned; ROWS],
    /// A copy of the tied signatures, with slack on both sides.
    tied: [u32; LANES * (DEPTH + 2)],
}

/// How many blocks a list fills.
pub(super) fn blocks(list: List<1>) -> usize {
    (list.plain.len.div_ceil(DEPTH) + list.tied.len.div_ceil(DEPTH)).div_ceil(LANES)
}

/// Takes a block's worth from the front of a list: that, and the rest.
pub(super) fn first_block(list: List<1>) -> (List<1>, List<1>) {
    let plain = list.plain.len.min(LANES * DEPTH);
    let free_lanes = LANES - plain.div_ceil(DEPTH);
    list.split_at(plain + list.tied.len.min(free_lanes * DEPTH))
}

/// A signature of `WIDTH` bits, cut into `CHUNKS` nearly equal parts.
struct Chunks<const WIDTH: usize, const CHUNKS: usize>;

impl<const WIDTH: usize, const CHUNKS: usize> Chunks<WIDTH, CHUNKS> {
    const fn first_bit(chunk: usize) -> usize {
        chunk * WIDTH / CHUNKS
    }

    const fn bits(chunk: usize) -> usize {
        Self::first_bit(chunk + 1) - Self::first_bit(chunk)
    }

    const FIRST_ROW: [usize; CHUNKS] = {
        let mut first = [0; CHUNKS];
        let mut chunk = 1;
        while chunk < CHUNKS {
            first[chunk] = first[chunk - 1] + (1 << Self::bits(chunk - 1));
            chunk += 1;
        }
        first
    };

    #[inline(always)]
    fn tabulate<V: Vector>(rows: &mut [Aligned; ROWS], slices: &[V; DEPTH], present: V) {
        for chunk in 0..CHUNKS {
            let rows = &mut rows[Self::FIRST_ROW[chunk]..];
            let slices = &slices[Self::first_bit(chunk)..][..Self::bits(chunk)];
            // The rows of the low three bits stay in registers, so that each row costs one store.
            let mut low = [present; 8];
            for value in 1..8usize {
                low[value] =
                    low[value & (value - 1)].without(slices[value.trailing_zeros() as usize]);
            }
            for high in 0..1usize << (Self::bits(chunk) - 3) {
                let fitting = match high {
                    0 => present,
                    _ => V::load(&rows[8 * (high & (high - 1))].0)
                        .without(slices[3 + high.trailing_zeros() as usize]),
                };
                for (row, low) in rows[8 * high..][..8].iter_mut().zip(&low) {
                    row.0 = (fitting & *low).words();
                }
            }
        }
    }

    /// The signatures of the block that share no bit with `probe`.
    #[inline(always)]
    fn fitting<V: Vector>(rows: &[Aligned; ROWS], probe: u32) -> V {
        let mut fitting = V::splat(u32::MAX);
        for chunk in 0..CHUNKS {
            let value = probe as usize >> Self::first_bit(chunk) & ((1 << Self::bits(chunk)) - 1);
            fitting = fitting & V::load(&rows[Self::FIRST_ROW[chunk] + value].0);
        }
        fitting
    }

    /// For each lane, how many pairs of a probe and one of its signatures fit.
    #[inline(always)]
    fn scan<V: Vector>(rows: &[Aligned; ROWS], probes: Span<1>) -> [u32; LANES] {
        // Counting bits is slow on most CPUs, so four probes are first added up bit by bit.
        let [mut singles, mut ones, mut twos, mut fours] = [V::splat(0); 4];
        let (quartets, rest) = probes.columns[0][..probes.len].as_chunks();
        for &[a, b, c, d] in quartets {
            let (first, second, carry);
            (ones, first) = ones.full_add(Self::fitting(rows, a), Self::fitting(rows, b));
            (ones, second) = ones.full_add(Self::fitting(rows, c), Self::fitting(rows, d));
            (twos, carry) = twos.full_add(first, second);
            fours = fours + carry.count_ones();
        }
        for &probe in rest {
            singles = singles + Self::fitting::<V>(rows, probe).count_ones();
        }
        (singles + ones.count_ones() + twos.count_ones().up(1) + fours.up(2)).words()
    }

    fn count<V: Vector>(
        Block { rows, tied }: &mut Block,
        block: List<1>,
        probes: List<1>,
        weights: Weights,
    ) -> u64 {
        V::run(
            #[inline(always)]
            || {
                let (mut slices, present) = deal::<V>(block, tied);
                transpose(&mut slices);
                Self::tabulate(rows, &slices, present);
                let plain_lanes = block.plain.len.div_ceil(DEPTH);
                let mut total = 0;
                for (probes, weight) in [(probes.plain, weights.plain), (probes.tied, weights.tied)]
                {
                    for (lane, pairs) in Self::scan::<V>(rows, probes).into_iter().enumerate() {
                        total += u64::from(pairs)
                            * if lane < plain_lanes { weight } else { weights.tied };
                    }
                }
                total
            },
        )
    }
}

/// Deals the plain signatures to the first lanes and the tied ones to the next, a vector at a time.
/// Also tells, for each lane, which of the vectors gave it a signature.
#[inline(always)]
fn deal<V: Vector>(block: List<1>, tied: &mut [u32; LANES * (DEPTH + 2)]) -> ([V; DEPTH], V) {
    let plain_lanes = block.plain.len.div_ceil(DEPTH);
    let tied_lanes = block.tied.len.div_ceil(DEPTH);
    let mut vectors = [V::splat(0); DEPTH];
    for (turn, vector) in vectors.iter_mut().enumerate() {
        *vector = V::load(&block.plain.columns[0][block.plain.len.min(turn * plain_lanes)..]);
    }
    if tied_lanes > 0 {
        tied[plain_lanes..][..block.tied.len]
            .copy_from_slice(&block.tied.columns[0][..block.tied.len]);
        let is_plain =
            V::load(&from_fn::<_, LANES, _>(|lane| if lane < plain_lanes { u32::MAX } else { 0 }));
        for (turn, vector) in vectors.iter_mut().enumerate() {
            *vector = is_plain.select(*vector, V::load(&tied[turn * tied_lanes..]));
        }
    }
    let mut present = [0; LANES];
    let (for_plain, rest) = present.split_at_mut(plain_lanes);
    for (len, lanes) in [(block.plain.len, for_plain), (block.tied.len, &mut rest[..tied_lanes])] {
        let (turns, extra) = (len / lanes.len().max(1), len % lanes.len().max(1));
        for (lane, present) in lanes.iter_mut().enumerate() {
            *present = ((1u64 << (turns + usize::from(lane < extra))) - 1) as u32;
        }
    }
    (vectors, V::load(&present))
}

/// In each lane, swaps bit `i` of vector `j` with bit `j` of vector `i`.
#[inline(always)]
fn transpose<V: Vector>(vectors: &mut [V; DEPTH]) {
    swap_squares::<V, 16>(vectors);
    swap_squares::<V, 8>(vectors);
    swap_squares::<V, 4>(vectors);
    swap_squares::<V, 2>(vectors);
    swap_squares::<V, 1>(vectors);
}

/// Swaps the squares of `SIDE` bits that lie off the diagonal of each square twice as large.
#[inline(always)]
fn swap_squares<V: Vector, const SIDE: usize>(vectors: &mut [V; DEPTH]) {
    let low_bits = V::splat(u32::MAX / ((1 << SIDE) + 1));
    for pair in 0..DEPTH / 2 {
        let at = pair / SIDE * 2 * SIDE + pair % SIDE;
        let (first, second) = (vectors[at], vectors[at + SIDE]);
        vectors[at] = low_bits.select(first, second.up(SIDE as u32));
        vectors[at + SIDE] = low_bits.select(first.down(SIDE as u32), second);
    }
}

impl Block {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self { rows: [Aligned::default(); ROWS], tied: [0; _] })
    }

    /// The weight of the pairs that share no bit, among signatures of `width` bits.
    pub(super) fn count<V: Vector>(
        &mut self,
        block: List<1>,
        probes: List<1>,
        width: u32,
        weights: Weights,
    ) -> u64 {
        let count = match width {
            ..=18 => Chunks::<18, 3>::count::<V>,
            19..=22 => Chunks::<22, 4>::count::<V>,
            23 => Chunks::<23, 4>::count::<V>,
            24 => Chunks::<24, 4>::count::<V>,
            25 => Chunks::<25, 4>::count::<V>,
            26 => Chunks::<26, 4>::count::<V>,
            27..=28 => Chunks::<28, 5>::count::<V>,
            29..=30 => Chunks::<30, 5>::count::<V>,
            _ => Chunks::<32, 5>::count::<V>,
        };
        count(self, block, probes, weights)
    }
}
