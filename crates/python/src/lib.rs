//! `standoff._native`, which the Python code beside it turns into the package. Keys and requests come
//! as plain values, so that neither side lists the rules or the questions.

// From the bottom.
mod error;

mod board;

mod piece;

mod puzzle;

mod placement;

mod item;

mod stream;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;
    use std::path::PathBuf;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{board::Board, placement::Placement, puzzle::Puzzle, stream::Stream};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Writes a file as the command does.
    #[pyfunction]
    fn write_file(py: Python, path: PathBuf, contents: &[u8]) -> PyResult<()> {
        py.detach(|| standoff_cli::write_file(&path, contents)).map_err(|error| {
            // The error's kind picks the subclass, such as `PermissionError`.
            std::io::Error::new(error.kind(), format!("cannot write {}: {error}", path.display()))
                .into()
        })
    }

    /// The coordinates of the square with this name.
    #[pyfunction]
    fn coordinates(name: &str) -> PyResult<Vec<u32>> {
        let square: standoff_core::Square = name.trim().parse().map_err(crate::error::exception)?;
        Ok(square.coordinates().collect())
    }

    /// Runs the command, which takes over the process.
    #[pyfunction]
    fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
        let status = py.detach(|| standoff_cli::run_with(arguments));
        // Only a `main` in Rust does this by itself. The command has reported any failure to write.
        _ = std::io::stdout().flush();
        status
    }
}
