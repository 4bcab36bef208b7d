//! The two engines for n queens. Each runs a kernel of `standoff-queens`, if the problem has that form.

pub(super) mod colour_split;
pub(super) mod half_board;
mod ranks;

use standoff_queens::Stop;

use crate::model::{Error, Result};
use crate::runtime::Run;

/// Runs a kernel, which asks `stop` now and then, and fails once that has said yes.
fn until_stopped<T, E>(run: &Run, kernel: impl FnOnce(Stop) -> Result<T, E>) -> Result<T> {
    kernel(&|| run.check().is_err()).map_err(|_| run.halt(Error::Stopped))
}
