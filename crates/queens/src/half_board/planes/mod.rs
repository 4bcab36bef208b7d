//! Tests 64 signatures against 8 at once, on a CPU that can look up bytes in a register.
//!
//! Signatures are cut into chunks of six bits. A plane holds one chunk of 64 probes, a byte each.
//! For eight signatures of the other list, a table tells which of them share no bit with each value
//! of a chunk. The AND of one look-up for each chunk then shows all the pairs that fit.
//!
//! Both lists are [sorted](sorter) first. Then most groups of probes all have a bit that a
//! whole group of the others has too, and are passed over.

mod chunks;
mod probes;
mod sorter;
mod tabled;

use standoff_simd::bits::members;
use standoff_simd::{LANES, Vector};

use self::probes::{Probes, shared_bits};
use self::sorter::{SORTED, Sorter};
use self::tabled::Tabled;
use super::clash_rates::ClashRates;
use super::list::{List, Span};
use super::symmetry::Weights;

/// The longest list. The plain and the tied probes each end in a vector of their own.
pub(super) const LONGEST: usize = SORTED - LANES;

/// Lists are sorted into runs of about this many probes. Half and double were up to a twentieth
/// slower, on 16 to 20 queens.
const RUN: usize = 128;

/// From this length of the shorter list, two vectors of it are tried together.
/// Half and double timed the same, on 18 queens.
const PAIRED: usize = 1000;

/// How many vectors of signatures are prepared at a time.
const BATCH: usize = 16;

/// The weight of the pairs of a probe and one of `span`. `TIED` is 1 if those are tied. So many
/// `VECTORS` of them are tried together.
#[inline(always)]
fn scan<V: Vector, const CHUNKS: usize, const TIED: usize, const VECTORS: usize>(
    span: Span<1>,
    probes: &Probes,
    batch: &mut [Tabled; BATCH],
) -> u32 {
    let mut total = V::splat(0);
    for start in (0..span.len).step_by(BATCH * LANES) {
        let (mut wanted, mut len) = ([0; BATCH], 0);
        for at in (start..span.len.min(start + BATCH * LANES)).step_by(VECTORS * LANES) {
            let mut all = V::splat(u32::MAX);
            for vector in 0..VECTORS {
                let at = span.len.min(at + vector * LANES);
                let (signatures, present) =
                    (V::load(&span.columns[0][at..]), V::first(span.len - at));
                batch[(len * VECTORS + vector) % BATCH].set::<V, CHUNKS>(signatures, present);
                all = all & present.select(signatures, V::splat(u32::MAX));
            }
            wanted[len % BATCH] = probes.lacking::<V>(shared_bits(all));
            len += 1;
        }
        for (tabled, &groups) in batch.as_chunks::<VECTORS>().0.iter().zip(&wanted[..len]) {
            let mut tables = [[[V::splat(0); CHUNKS]; 2]; VECTORS];
            for (tables, tabled) in tables.iter_mut().zip(tabled) {
                for (eight, tables) in tables.iter_mut().enumerate() {
                    for (chunk, table) in tables.iter_mut().enumerate() {
                        *table = tabled.table(eight, chunk);
                    }
                }
            }
            for group in members(groups) {
                let mut pairs = V::splat(0);
                for tables in tables.as_flattened() {
                    let mut fit = V::splat(u32::MAX);
                    for (plane, &table) in probes.planes.iter().zip(tables) {
                        fit = fit & V::load(&plane[group].0).look_up_bytes(table);
                    }
                    pairs = pairs + fit.count_ones_of_bytes();
                }
                total = total.add_weighted_bytes(pairs, V::load(&probes.weights[TIED][group].0));
            }
        }
    }
    // Twice the square of the longest list fits a word.
    total.words().into_iter().sum()
}

/// Room for the prepared signatures.
pub(super) struct Planes {
    sorter: Sorter,
    probes: Probes,
    batch: [Tabled; BATCH],
}

impl Planes {
    pub(super) fn new() -> Box<Self> {
        Box::new(Self {
            sorter: Sorter::new(),
            probes: Probes::new(),
            batch: [Tabled::default(); _],
        })
    }

    /// The weight of the pairs that share no bit, among signatures of `width` bits. The lists have
    /// at most [`LONGEST`] each.
    pub(super) fn count<V: Vector>(
        &mut self,
        long: List<1>,
        short: List<1>,
        width: u32,
        clash_rates: &ClashRates,
        weights: Weights,
    ) -> u64 {
        // A group of the short list is a quarter of one of probes.
        let runs = long.len().min(4 * short.len()) / RUN;
        let busiest =
            &mut [0; (LONGEST / RUN).ilog2() as usize][..runs.max(1).ilog2().min(width) as usize];
        V::run(
            #[inline(always)]
            || clash_rates.list_busiest(width, busiest),
        );
        let count = match (width, short.len() >= PAIRED) {
            (..=24, false) => Self::count_in_chunks::<V, 4, 1>,
            (..=24, true) => Self::count_in_chunks::<V, 4, 2>,
            (25..=30, false) => Self::count_in_chunks::<V, 5, 1>,
            (25..=30, true) => Self::count_in_chunks::<V, 5, 2>,
            _ => Self::count_in_chunks::<V, 6, 1>,
        };
        let plain_weight = (weights.plain / weights.tied) as u32;
        u64::from(count(self, long, short, busiest, plain_weight)) * weights.tied
    }

    /// The same in units of a tied pair, of which a plain one is 1 or 2.
    fn count_in_chunks<V: Vector, const CHUNKS: usize, const VECTORS: usize>(
        &mut self,
        long: List<1>,
        short: List<1>,
        busiest: &[u32],
        plain_weight: u32,
    ) -> u32 {
        let Self { sorter, probes, batch } = self;
        let plain = sorter.sort::<V>(long.plain, busiest);
        V::run(
            #[inline(always)]
            || probes.fill::<V, CHUNKS>(List { plain, ..long }, plain_weight),
        );
        let plain = sorter.sort::<V>(short.plain, busiest);
        V::run(
            #[inline(always)]
            || {
                scan::<V, CHUNKS, 0, VECTORS>(plain, probes, batch)
                    + scan::<V, CHUNKS, 1, 1>(short.tied, probes, batch)
            },
        )
    }
}
