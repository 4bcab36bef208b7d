//! The maps of a board onto itself: rotations, reflections and shifts.

use itertools::{Itertools, iproduct};

use super::frame::point;
use super::lattice::Lattice;
use super::{Axis, Board, Wrap};
use crate::model::Square;
use crate::model::square::MOST_DIMENSIONS;

/// Engines copy the choices for each map. Past so many copies, a box gives them only some of its maps.
const MOST_IMAGES: u64 = 1 << 20;
/// Those move at most so many axes, which makes 384 maps.
const MOST_AXES: usize = 4;

/// A map of a board onto itself: it mirrors some axes, then shifts, then permutes the axes.
///
/// Hexagonal cells have a third axis, on which a cell has the highest sum less its file and rank. The three
/// coordinates then always add up to the same, so the axes can be permuted, or all mirrored at once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Transform {
    /// A bit for each axis.
    mirrors: u16,
    /// Where the first square goes by the shift alone. A planar one shifts no further axis.
    shift: Square,
    /// The axis that each becomes.
    order: [u8; MOST_DIMENSIONS],
}

impl Default for Transform {
    fn default() -> Self {
        Self { mirrors: 0, shift: Square::new(0, 0), order: std::array::from_fn(|axis| axis as u8) }
    }
}

impl Transform {
    /// One of a rectangle, by whether the order of the files is reversed, and that of the ranks.
    pub(crate) fn new([files, ranks]: [bool; 2], transposes: bool) -> Self {
        let mut transform =
            Self { mirrors: u16::from(files) | u16::from(ranks) << 1, ..Self::default() };
        transform.order.swap(0, transposes.into());
        transform
    }

    /// Whether files become something else.
    pub(crate) fn transposes(self) -> bool {
        self.order[0] != 0
    }

    /// No shift at all has one form, whatever the dimensions.
    fn with_shift(self, steps: &[u32]) -> Self {
        let shift = Square::at(steps).filter(|_| steps.iter().any(|&step| step > 0));
        Self { shift: shift.unwrap_or(Square::new(0, 0)), ..self }
    }

    fn mirrors(self, axis: usize) -> bool {
        self.mirrors >> axis & 1 == 1
    }
}

/// The way in which a wrapped board can be turned.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    /// The lines along which squares move.
    along: Axis,
    /// The steps that bring them back.
    pub(crate) length: u32,
}

impl Turn {
    pub(crate) fn one_step(self) -> Transform {
        let shift = if self.along == Axis::File { Square::new(0, 1) } else { Square::new(1, 0) };
        Transform { shift, ..Transform::default() }
    }

    /// The number of the ring of squares that a square moves in, from 0.
    pub(crate) fn ring(self, square: Square) -> u32 {
        self.along.line(square) as u32
    }
}

impl Board {
    /// The length of an axis.
    fn length(&self, axis: usize) -> u32 {
        let sums = &self.frame.sums;
        self.frame.bounds.get(axis).copied().unwrap_or(sums.end() + 1 - sums.start())
    }

    /// The axes that maps move. A box leaves out those of length 1, where nothing could move.
    fn axes(&self) -> Vec<usize> {
        match self.frame.lattice {
            Lattice::Hexagonal => vec![0, 1, 2],
            Lattice::Cubic => (0..self.dimensions())
                .filter(|&axis| self.is_rectangle() || self.length(axis) > 1)
                .collect(),
        }
    }

    /// The group of the rotations and reflections that move only some axes, from the identity on.
    fn moving(&self, axes: Vec<usize>) -> impl Iterator<Item = Transform> {
        let mirrors = match self.frame.lattice {
            Lattice::Hexagonal => {
                [0, 0b111].into_iter().take(1 + usize::from(self.has_opposites())).collect()
            }
            Lattice::Cubic => axes.iter().rev().fold(vec![0], |later, axis| {
                iproduct!([0, 1 << axis], later).map(|(own, later)| own | later).collect_vec()
            }),
        };
        let alike =
            axes.into_iter().into_group_map_by(|&axis| self.length(axis)).into_values().sorted();
        let orders = alike.fold(vec![Transform::default().order], |orders, alike| {
            let permuted = |(mut order, images): ([u8; MOST_DIMENSIONS], Vec<&usize>)| {
                alike.iter().zip(images).for_each(|(&axis, &image)| order[axis] = image as u8);
                order
            };
            iproduct!(orders, alike.iter().permutations(alike.len())).map(permuted).collect()
        });
        iproduct!(mirrors, orders).map(|(mirrors, order)| Transform {
            mirrors,
            order,
            ..Transform::default()
        })
    }

    /// How many [`Self::transforms`] there are at most.
    pub(crate) fn most_transforms(&self, shifts: bool) -> u64 {
        let alike = self.axes().into_iter().counts_by(|axis| self.length(axis)).into_values();
        let plain: u64 = alike.flat_map(|axes| 1..=axes as u64).map(|factor| 2 * factor).product();
        let shifts = self.shifts(shifts).into_iter().map(u64::from);
        shifts.fold(plain, u64::saturating_mul)
    }

    /// A group of rotations and reflections for engines to use, but for the identity. Only a box has more. On
    /// a board one square wide some move nothing. Their order is part of the fingerprint in saved counts.
    pub(crate) fn rotations_and_reflections(&self) -> impl Iterator<Item = Transform> {
        let mut axes = self.axes();
        let images =
            |axes: usize| (1..=axes as u64).fold(self.area(), |all, factor| all * 2 * factor);
        let affordable = (3..=MOST_AXES).rfind(|&axes| images(axes) <= MOST_IMAGES).unwrap_or(2);
        axes.truncate(if self.dimensions() > 2 { affordable } else { 3 });
        self.moving(axes).skip(1)
    }

    /// By how many steps each axis can be shifted, with none as one of them.
    fn shifts(&self, are_wanted: bool) -> Vec<u32> {
        let wrapped = match self.wrap {
            Wrap::Cylinder if are_wanted => 1,
            Wrap::Torus if are_wanted => self.dimensions(),
            _ => 0,
        };
        (0..self.dimensions())
            .map(|axis| if axis < wrapped { self.length(axis) } else { 1 })
            .collect()
    }

    /// All the rotations and reflections with the identity, each with every shift if `shifts` are wanted.
    /// They are a group, so on a cylinder none swaps files and ranks.
    pub(crate) fn transforms(&self, shifts: bool) -> impl Iterator<Item = Transform> {
        let steps = self.shifts(shifts);
        let fits = move |plain: &Transform| match self.wrap {
            Wrap::Cylinder if shifts => !plain.transposes(),
            Wrap::Torus if shifts && self.frame.lattice == Lattice::Hexagonal => {
                plain.order[2] == 2
            }
            _ => true,
        };
        self.moving(self.axes()).filter(fits).flat_map(move |plain| {
            let shifts = steps.iter().map(|&steps| 0..steps).multi_cartesian_product();
            shifts.map(move |shift| plain.with_shift(&shift))
        })
    }

    /// One transform and then another.
    pub(crate) fn composed(&self, first: Transform, next: Transform) -> Transform {
        let (mut both, mut shift, more) =
            (Transform::default(), point(first.shift), point(next.shift));
        for (axis, ours) in shift.iter_mut().enumerate().take(self.dimensions().max(3)) {
            // That is the axis as `next` meets it.
            let (theirs, length) = (usize::from(first.order[axis]), self.length(axis));
            *ours =
                (if next.mirrors(theirs) { length - *ours } else { *ours } + more[theirs]) % length;
            both.mirrors |= u16::from(first.mirrors(axis) != next.mirrors(theirs)) << axis;
            both.order[axis] = next.order[theirs];
        }
        both.with_shift(&shift[..self.dimensions()])
    }

    /// The way round a cylinder or torus; on a torus, the shorter one.
    pub(crate) fn turn(&self) -> Option<Turn> {
        let (along, length) = match self.wrap {
            _ if self.dimensions() > 2 => return None,
            Wrap::None | Wrap::Mobius | Wrap::Klein => return None,
            Wrap::Torus if self.height() < self.width() => (Axis::File, self.height()),
            Wrap::Cylinder | Wrap::Torus => (Axis::Rank, self.width()),
        };
        Some(Turn { along, length })
    }

    /// Where a transform takes a square.
    pub(crate) fn image(&self, transform: Transform, square: Square) -> Square {
        let (mut from, shift, mut to) =
            (point(square), point(transform.shift), [0; MOST_DIMENSIONS]);
        let mut axes = self.dimensions();
        if self.frame.lattice == Lattice::Hexagonal {
            (axes, from[2]) = (3, self.frame.sums.end() - from[0] - from[1]);
        }
        for axis in 0..axes {
            let length = self.length(axis);
            let moved = if transform.mirrors(axis) { length - 1 - from[axis] } else { from[axis] }
                + shift[axis];
            to[usize::from(transform.order[axis])] = moved.checked_sub(length).unwrap_or(moved);
        }
        self.frame.square(&to)
    }

    /// Whether a transform takes holes to holes, walls to walls and regions to regions.
    pub(crate) fn is_kept_by(&self, transform: Transform) -> bool {
        // Whether it suits the wrap shows in the attacks, which the caller compares.
        let Self { frame: _, wrap: _, holes, walls, labels, regions } = self;
        let to = |square| self.image(transform, square);
        // Labels may change, but squares that share a region must go on sharing one.
        let mut images = vec![None; labels.len()];
        let keeps_region = |&(square, region): &(Square, u32)| {
            let image = self.region_number(to(square));
            image.is_some() && *images[region as usize].get_or_insert(image) == image
        };
        [holes, walls].iter().all(|set| set.iter().all(|&square| set.contains(&to(square))))
            && regions.iter().all(keeps_region)
    }
}
