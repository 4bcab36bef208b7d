//! The lines along which a piece attacks, and how obstacles on them count.

use crate::model::Square;

/// Squares in the order in which a piece passes them, and which of them it attacks. An obstacle is
/// a wall or another piece; a hole is none. [`Board::line`](crate::Board::line) gives such squares.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    pub(crate) mode: Mode,
    pub(crate) squares: Vec<Square>,
}

/// The four sorts of [`Line`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mode {
    Ride,
    Hop,
    Cannon,
    /// The last square is the target, and the others are the way to it.
    Lame,
}

impl Line {
    /// Attacks the squares up to and including the first obstacle. A leap is a ride of one square.
    pub fn ride(squares: impl IntoIterator<Item = Square>) -> Self {
        Self::new(Mode::Ride, squares)
    }

    /// Attacks the one square that follows the first obstacle, as a grasshopper does.
    pub fn hop(squares: impl IntoIterator<Item = Square>) -> Self {
        Self::new(Mode::Hop, squares)
    }

    /// Attacks the squares after the first obstacle, up to and including the second.
    pub fn cannon(squares: impl IntoIterator<Item = Square>) -> Self {
        Self::new(Mode::Cannon, squares)
    }

    /// Attacks `target`, unless an obstacle stands on the `way`.
    pub fn lame(way: impl IntoIterator<Item = Square>, target: Square) -> Self {
        Self::new(Mode::Lame, way.into_iter().chain([target]))
    }

    pub(super) fn new(mode: Mode, squares: impl IntoIterator<Item = Square>) -> Self {
        Self { mode, squares: squares.into_iter().collect() }
    }

    /// The squares that it attacks among these obstacles. Holes and walls may be among them.
    pub fn attacks(&self, is_obstacle: impl Fn(Square) -> bool) -> &[Square] {
        self.mode.attacks(&self.squares, is_obstacle)
    }
}

impl Mode {
    /// The part of a line of this sort that is attacked, however its squares are named.
    pub(crate) fn attacks<T: Copy>(self, squares: &[T], is_obstacle: impl Fn(T) -> bool) -> &[T] {
        let end = squares.len();
        let past_obstacle = |start: usize| {
            let obstacle = squares[start..].iter().position(|&square| is_obstacle(square));
            obstacle.map_or(end, |at| start + at + 1)
        };
        let first = past_obstacle(0);
        match self {
            Self::Ride => &squares[..first],
            Self::Hop => &squares[first..end.min(first + 1)],
            Self::Cannon => &squares[first..past_obstacle(first)],
            Self::Lame if first == end => &squares[end - 1..],
            Self::Lame => &[],
        }
    }
}
