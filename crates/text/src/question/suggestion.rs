//! What would leave a puzzle with several solutions just one.

use std::fmt;
use std::time::Duration;

use serde::{Serialize, Serializer};
use standoff_core::{Error, Reassignment};

use super::Computation;
use crate::failure::Result;
use crate::wording::listed;
use crate::write::json;

/// Unless the user gives a time limit. The verdict is known already, and should not wait for long.
const TIME_TO_SUGGEST: Duration = Duration::from_secs(2);

/// What came of the search for a small change of regions.
pub enum Suggestion {
    /// These squares go to other regions.
    Found(Vec<Reassignment>),
    /// No change of one or two squares will do.
    None,
    /// A limit came first.
    Unknown,
}

impl Suggestion {
    /// For a puzzle with several solutions, if it has a rule on regions.
    pub(super) fn seek(computation: &Computation) -> Result<Option<Self>> {
        if computation.puzzle.rules().per_region().is_none() {
            return Ok(None);
        }
        Ok(Some(match computation.solver_within(TIME_TO_SUGGEST).reassignments() {
            Ok(found) => found.map_or(Self::None, Self::Found),
            Err(Error::Stopped) => return Err(Error::Stopped.into()),
            Err(_) => Self::Unknown,
        }))
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Found(moves) => write!(f, "to leave one, move {}", listed(moves, "and")),
            Self::None => f.write_str("no change of one or two squares leaves just one"),
            Self::Unknown => f.write_str(
                "no change of one or two squares that leaves one was found within the limits",
            ),
        }
    }
}

/// The new region of each square; an empty list if there is no such change, and null if that is unknown.
impl Serialize for Suggestion {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Move<'a> {
            square: json::Named,
            region: &'a str,
        }

        let moves = match self {
            Self::Found(moves) => &moves[..],
            Self::None => &[],
            Self::Unknown => return serializer.serialize_none(),
        };
        serializer.collect_seq(
            moves.iter().map(|it| Move { square: json::Named(it.square()), region: it.region() }),
        )
    }
}
