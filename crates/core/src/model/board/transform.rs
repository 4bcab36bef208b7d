//! The maps of a board onto itself: rotations, reflections and shifts.

use itertools::iproduct;

use super::{Axis, Board, Wrap};
use crate::model::Square;

/// A map of a board onto itself: it mirrors, then shifts, then swaps files and ranks.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Transform {
    /// Whether the order of the files is reversed, and that of the ranks.
    mirrors: [bool; 2],
    shift: (u32, u32),
    pub(crate) transposes: bool,
}

impl Transform {
    pub(crate) fn new(mirrors: [bool; 2], transposes: bool) -> Self {
        Self { mirrors, shift: (0, 0), transposes }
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
        let shift = if self.along == Axis::File { (0, 1) } else { (1, 0) };
        Transform { mirrors: [false; 2], shift, transposes: false }
    }

    /// The number of the ring of squares that a square moves in, from 0.
    pub(crate) fn ring(self, square: Square) -> u32 {
        self.along.line(square) as u32
    }
}

impl Board {
    /// The rotations and reflections of the rectangle, but for the identity. On a board one square
    /// wide some of them move nothing. Their order is part of the fingerprint in saved counts.
    pub(crate) fn rotations_and_reflections(&self) -> impl Iterator<Item = Transform> {
        let both = [false, true];
        let all = iproduct!(both, both, both)
            .skip(1)
            .map(|(files, ranks, transposes)| Transform::new([files, ranks], transposes));
        all.filter(|transform| !transform.transposes || self.width == self.height)
    }

    /// The rotations and reflections with the identity, each with every shift if `shifts` are wanted.
    /// They are a group, so on a cylinder none swaps files and ranks.
    pub(crate) fn transforms(&self, shifts: bool) -> impl Iterator<Item = Transform> {
        let (files, ranks) = match self.wrap {
            Wrap::Cylinder if shifts => (self.width, 1),
            Wrap::Torus if shifts => (self.width, self.height),
            _ => (1, 1),
        };
        let may_transpose = !shifts || self.wrap != Wrap::Cylinder;
        let plain = [Transform::default()].into_iter().chain(self.rotations_and_reflections());
        plain.filter(move |plain| may_transpose || !plain.transposes).flat_map(move |plain| {
            iproduct!(0..files, 0..ranks).map(move |shift| Transform { shift, ..plain })
        })
    }

    /// One transform and then another.
    pub(crate) fn composed(&self, first: Transform, next: Transform) -> Transform {
        // `next` meets the files of the start as ranks, if `first` has swapped them.
        let side = |side: usize, lines: u32| {
            let theirs = side ^ usize::from(first.transposes);
            let (ours, more) =
                ([first.shift.0, first.shift.1][side], [next.shift.0, next.shift.1][theirs]);
            let shift = (if next.mirrors[theirs] { lines - ours } else { ours } + more) % lines;
            (first.mirrors[side] != next.mirrors[theirs], shift)
        };
        let (files, ranks) = (side(0, self.width), side(1, self.height));
        Transform {
            mirrors: [files.0, ranks.0],
            shift: (files.1, ranks.1),
            transposes: first.transposes != next.transposes,
        }
    }

    /// The way round a cylinder or torus; on a torus, the shorter one.
    pub(crate) fn turn(&self) -> Option<Turn> {
        let (along, length) = match self.wrap {
            Wrap::None | Wrap::Mobius | Wrap::Klein => return None,
            Wrap::Torus if self.height < self.width => (Axis::File, self.height),
            Wrap::Cylinder | Wrap::Torus => (Axis::Rank, self.width),
        };
        Some(Turn { along, length })
    }

    /// Where a transform takes a square.
    pub(crate) fn image(&self, transform: Transform, square: Square) -> Square {
        let Transform { mirrors, shift, transposes } = transform;
        let moved = |line: u32, lines: u32, mirrors: bool, shift: u32| {
            let line = if mirrors { lines - 1 - line } else { line } + shift;
            line.checked_sub(lines).unwrap_or(line)
        };
        let file = moved(square.file(), self.width, mirrors[0], shift.0);
        let rank = moved(square.rank(), self.height, mirrors[1], shift.1);
        if transposes { Square::new(rank, file) } else { Square::new(file, rank) }
    }

    /// Whether a transform takes holes to holes, walls to walls and regions to regions.
    pub(crate) fn is_kept_by(&self, transform: Transform) -> bool {
        // Whether it suits the wrap shows in the attacks, which the caller compares.
        let Self { width: _, height: _, wrap: _, holes, walls, labels, regions } = self;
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
