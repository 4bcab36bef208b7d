//! What the counts of one range of boards share.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::lock;

/// Each is known by its type, and by a size: that of the boards that it serves, or 0 where any will do.
/// A table must itself tell for which puzzles it holds.
type Tables = HashMap<(TypeId, [u32; 2]), Arc<dyn Any + Send + Sync>>;

/// Boards that are counted one after another, from small to large.
///
/// Give the same series to each board's solver, through [`Solver::in_series`](crate::Solver::in_series).
/// An engine may then work ahead for the later boards. That changes the time, and never a count.
#[derive(Clone)]
pub struct Series {
    /// The most files and ranks.
    largest: [u32; 2],
    /// Whether later boards have more files, and whether they have more ranks.
    grows: [bool; 2],
    /// Whether files and ranks grow only together.
    is_square: bool,
    tables: Arc<Mutex<Tables>>,
}

impl Series {
    /// Boards up to the `largest` numbers of files and of ranks. `grows` says which of the two change.
    pub fn new(largest: [u32; 2], grows: [bool; 2]) -> Self {
        Self { largest, grows, is_square: false, tables: Arc::default() }
    }

    /// Square boards, up to the `largest` side.
    pub fn of_squares(largest: u32) -> Self {
        Self { is_square: true, ..Self::new([largest; 2], [true; 2]) }
    }

    /// Whether later boards are longer on this side, and the same on the other.
    pub(crate) fn grows_alone(&self, side: usize) -> bool {
        self.grows[side] && !self.is_square
    }

    /// The sides of a board that lies ahead of this one by a share of its size. Tables that grow so
    /// cost little more than the last alone, and hold up no board for long.
    pub(crate) fn ahead_of(&self, sides: [u32; 2], share: f64) -> [u32; 2] {
        [0, 1].map(|side| {
            let ahead = (f64::from(sides[side]) * (1.0 + share)).ceil() as u32;
            if self.grows[side] {
                ahead.min(self.largest[side]).max(sides[side])
            } else {
                sides[side]
            }
        })
    }

    /// The latest table of a type and size.
    pub(crate) fn table<T: Any + Send + Sync>(&self, size: [u32; 2]) -> Option<Arc<T>> {
        Arc::clone(lock(&self.tables).get(&(TypeId::of::<T>(), size))?).downcast().ok()
    }

    pub(crate) fn keep<T: Any + Send + Sync>(&self, size: [u32; 2], table: &Arc<T>) {
        lock(&self.tables).insert((TypeId::of::<T>(), size), table.clone());
    }
}
