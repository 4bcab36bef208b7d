//! The diagonals that cross from one half to the other, and which of them a signature holds.

use super::clash_rates::ClashRates;
use super::packing::{Field, Packing};
use crate::sets::members;

/// The files where a diagonal has an open square, in each half.
#[derive(Clone, Copy, Default)]
struct Crossing {
    top: u32,
    bottom: u32,
}

/// The line below the top half. Diagonals are numbered by their file on the rank below it, which on
/// an odd board is the middle rank and belongs to neither half.
pub(super) struct Cut {
    n: usize,
    /// The diagonals that run down to the right, and those that run down to the left.
    families: [[Crossing; 32]; 2],
}

/// The signatures for one division of the files. They leave out the diagonals of the middle rank's
/// queen, and the outer ones that only one half can reach.
pub(super) struct Layout {
    pub(super) top: Packing,
    pub(super) bottom: Packing,
    /// How many bits a signature has.
    pub(super) width: u32,
    /// A first guess: the product of how many squares each half has on each diagonal.
    pub(super) clash_rates: ClashRates,
}

impl Cut {
    pub(super) fn new(open: &[u32]) -> Self {
        let n = open.len();
        let mut families = [[Crossing::default(); 32]; 2];
        for rank in (0..n / 2).chain(n.div_ceil(2)..n) {
            for file in members(open[rank]) {
                let diagonals =
                    [(file + n / 2).checked_sub(rank), (file + rank).checked_sub(n / 2)];
                for (family, diagonal) in families.iter_mut().zip(diagonals) {
                    if let Some(crossing) = diagonal.and_then(|at| family[..n].get_mut(at)) {
                        *(if rank < n / 2 { &mut crossing.top } else { &mut crossing.bottom }) |=
                            1 << file;
                    }
                }
            }
        }
        Self { n, families }
    }

    /// The layout for halves on these files, with a queen on the file `middle` between them.
    #[inline(always)]
    pub(super) fn layout(&self, top: u32, middle: Option<usize>, bottom: u32) -> Layout {
        let mut clash_rates = [0; 96];
        let mut width = 0;
        let mut fields = [[Field::default(); 2]; 2];
        for (family, fields) in self.families.iter().zip(&mut fields) {
            let mut clashes = [0; 64];
            let mut contested = 0u32;
            for (at, crossing) in family.iter().enumerate() {
                clashes[at] = ((crossing.top & top).count_ones()
                    * (crossing.bottom & bottom).count_ones()) as u16;
                contested |= u32::from(clashes[at] != 0) << at;
            }
            let below_middle = middle.map_or(u32::MAX, |file| (1 << file) - 1);
            for (field, run) in
                fields.iter_mut().zip([contested & below_middle, contested & !below_middle << 1])
            {
                if run != 0 {
                    let (first, len) = (
                        run.trailing_zeros() as usize,
                        (run >> run.trailing_zeros()).ilog2() as usize + 1,
                    );
                    *field = Field {
                        bits: ((1 << len) - 1) << width,
                        shift: width as i32 - first as i32,
                    };
                    clash_rates[width..][..32].copy_from_slice(&clashes[first..][..32]);
                    width += len;
                }
            }
        }
        let [right, left] = fields;
        // Seen from below, the two families change places, and an even board's cut is one rank nearer.
        let (side, even) = ((self.n / 2) as i32, i32::from(self.n.is_multiple_of(2)));
        let moved = |fields: [Field; 2], by: i32| {
            fields.map(|field| Field { shift: field.shift + by, ..field })
        };
        Layout {
            top: Packing { right: moved(right, 1), left: moved(left, -side) },
            bottom: Packing { right: moved(left, 1 - even), left: moved(right, even - side) },
            width: width as u32,
            clash_rates: ClashRates(std::array::from_fn(|bit| clash_rates[bit])),
        }
    }
}
