//! The diagonals that cross from one half to the other, and how a job packs them into signatures.
//!
//! Each half numbers its ranks from its own edge of the board, so the bottom one is upside down: a
//! diagonal that runs to the right in one half runs to the left in the other.

use std::ops::BitOr;

use super::sets::members;

/// Diagonals as one half sees them.
#[derive(Clone, Copy, Default)]
pub(super) struct Diagonals {
    /// Those that run to the right, by their file on the rank after the half.
    pub(super) right: u64,
    /// Those that run to the left, by their file on the half's first rank.
    pub(super) left: u64,
}

impl Diagonals {
    /// The two through a square, in a half of `height` ranks.
    pub(super) fn through(rank: usize, file: usize, height: usize) -> Self {
        Self { right: 1 << (file + height - rank), left: 1 << (file + rank) }
    }

    pub(super) fn meets(self, other: Self) -> bool {
        self.right & other.right | self.left & other.left != 0
    }
}

impl BitOr for Diagonals {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { right: self.right | other.right, left: self.left | other.left }
    }
}

/// Moves a run of diagonals to its place in a signature.
#[derive(Clone, Copy)]
pub(super) struct Field {
    /// The bits of the signature that it fills.
    pub(super) bits: u64,
    /// How far up the diagonals move; down, if negative.
    pub(super) shift: i32,
}

/// `bits` moved up by `shift`, or down if that is negative.
pub(super) fn shifted(bits: u64, shift: i32) -> u64 {
    bits.unbounded_shl(shift.max(0) as u32).unbounded_shr((-shift).max(0) as u32)
}

/// How one half makes its signatures.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub(super) right: Field,
    pub(super) left: Field,
}

impl Packing {
    pub(super) fn signature(self, diagonals: Diagonals) -> u64 {
        shifted(diagonals.right, self.right.shift) & self.right.bits
            | shifted(diagonals.left, self.left.shift) & self.left.bits
    }
}

/// The files where a diagonal has an open square, on each side of the cut.
#[derive(Clone, Copy, Default)]
struct Crossing {
    top: u32,
    /// An odd board's middle rank, which goes with the bottom half.
    middle: u32,
    bottom: u32,
}

/// The line below the top half. Diagonals are numbered by their file on the rank below it.
pub(super) struct Cut {
    n: usize,
    /// Those that run down to the right.
    right: [Crossing; 32],
    /// Those that run down to the left.
    left: [Crossing; 32],
}

/// The signatures of one job. They leave out the outer diagonals that its files cannot contest.
pub(super) struct Layout {
    pub(super) top: Packing,
    pub(super) bottom: Packing,
    /// How many bits a signature has.
    pub(super) width: usize,
    crossings: [Crossing; 64],
}

impl Cut {
    pub(super) fn new(open: &[u32]) -> Self {
        let n = open.len();
        let (mut right, mut left) = ([Crossing::default(); 32], [Crossing::default(); 32]);
        for (rank, &files) in open.iter().enumerate() {
            for file in members(files) {
                let on_right =
                    (file + n / 2).checked_sub(rank).and_then(|at| right[..n].get_mut(at));
                let on_left = (file + rank).checked_sub(n / 2).and_then(|at| left[..n].get_mut(at));
                for crossing in on_right.into_iter().chain(on_left) {
                    match (2 * rank + 1).cmp(&n) {
                        std::cmp::Ordering::Less => crossing.top |= 1 << file,
                        std::cmp::Ordering::Equal => crossing.middle |= 1 << file,
                        std::cmp::Ordering::Greater => crossing.bottom |= 1 << file,
                    }
                }
            }
        }
        Self { n, right, left }
    }

    /// The layout for a top half on the files `top`.
    pub(super) fn layout(&self, top: u32) -> Layout {
        let mut crossings = [Crossing::default(); 64];
        let mut width = 0;
        let [right, left] = [&self.right, &self.left].map(|family| {
            let family = &family[..self.n];
            let contested = |crossing: &Crossing| {
                crossing.top & top != 0 && (crossing.middle | crossing.bottom) & !top != 0
            };
            let first = family.iter().position(contested).unwrap_or(0);
            let run = &family[first..family.iter().rposition(contested).map_or(0, |last| last + 1)];
            crossings[width..][..run.len()].copy_from_slice(run);
            let field =
                Field { bits: ((1 << run.len()) - 1) << width, shift: width as i32 - first as i32 };
            width += run.len();
            field
        });
        let moved = |field: Field, by: i32| Field { shift: field.shift + by, ..field };
        let (top_height, bottom_height) = ((self.n / 2) as i32, self.n.div_ceil(2) as i32);
        Layout {
            top: Packing { right, left: moved(left, -top_height) },
            bottom: Packing { right: moved(left, -1), left: moved(right, 1 - bottom_height) },
            width,
            crossings,
        }
    }
}

impl Layout {
    /// For each bit, a guess at how often halves on these files clash there; 0 only if never.
    #[inline(always)]
    pub(super) fn traffic(&self, top: u32, bottom: u32) -> [u8; 64] {
        let mut traffic = [0; 64];
        for (traffic, crossing) in traffic.iter_mut().zip(&self.crossings[..self.width]) {
            *traffic =
                ((crossing.top & top).count_ones() * (crossing.bottom & bottom).count_ones()) as u8;
        }
        traffic
    }
}
