//! The parts of an answer, on their way from the work's thread to Python's.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use standoff_request::{Answer, Part};
use standoff_text::failure::Result;
use standoff_text::write::{json, to_line};

use crate::placement::Placement;

/// One part of an answer.
pub enum Item {
    /// A row as the command's JSON has it.
    Row(String),
    /// With its number and the size of its class.
    Solution(Placement, Option<String>, Option<u32>),
    File(Vec<u8>),
}

impl Item {
    pub fn new(part: Part<Answer>) -> Result<Self> {
        Ok(match part {
            Part::Answer(Answer::Solve(found)) => Self::Solution(
                Placement(found.placement.0.clone()),
                found.index.map(Into::into),
                found.class_size,
            ),
            Part::Answer(answer) => Self::Row(to_line(|out| json::write(out, &answer))),
            Part::File(write) => {
                let mut bytes = Vec::new();
                write(&mut bytes)?;
                Self::File(bytes)
            }
        })
    }

    /// A row as a string, a solution as a tuple, and a file as bytes.
    pub fn into_python(self, py: Python) -> PyResult<Py<PyAny>> {
        match self {
            Self::Row(text) => text.into_py_any(py),
            Self::Solution(placement, number, class_size) => {
                (placement, number, class_size).into_py_any(py)
            }
            Self::File(bytes) => PyBytes::new(py, &bytes).into_py_any(py),
        }
    }
}
