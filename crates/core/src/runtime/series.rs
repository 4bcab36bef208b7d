//! What the counts of one range of boards share.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

type Tables = HashMap<TypeId, Arc<dyn Any + Send + Sync>>;

/// Boards that are counted one after another, from small to large. An engine may work ahead for
/// the later ones, and leave a table here. The table must tell for which puzzles it holds.
#[doc(hidden)]
#[derive(Clone)]
pub struct Series {
    /// The most files and ranks.
    pub(crate) largest: [u32; 2],
    /// Whether the next board has more files, and whether it has more ranks.
    pub(crate) grows: [bool; 2],
    tables: Arc<Mutex<Tables>>,
}

impl Series {
    /// A series that has no table yet.
    pub fn new(largest: [u32; 2], grows: [bool; 2]) -> Self {
        Self { largest, grows, tables: Arc::default() }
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

    /// The latest table of a type.
    pub(crate) fn table<T: Any + Send + Sync>(&self) -> Option<Arc<T>> {
        Arc::clone(self.tables().get(&TypeId::of::<T>())?).downcast().ok()
    }

    pub(crate) fn keep<T: Any + Send + Sync>(&self, table: &Arc<T>) {
        self.tables().insert(TypeId::of::<T>(), table.clone());
    }

    fn tables(&self) -> MutexGuard<'_, Tables> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
