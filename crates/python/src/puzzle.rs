//! A puzzle that has been read.

use std::sync::Arc;

use pyo3::prelude::*;
use standoff_core::Piece;
use standoff_format::failure::{Failure, Result};
use standoff_format::question::Subject;
use standoff_format::read::description::Description;
use standoff_format::read::{decode, path_of, several};
use standoff_format::write::keys::Keys;
use standoff_format::write::{caption, json, puzzlink, to_line};

use crate::error::{KEYWORDS, exception};
use crate::piece::PythonPiece;

/// A puzzle on one board, or on a range of them.
#[pyclass(frozen, from_py_object, module = "standoff._native")]
#[derive(Clone)]
pub struct Puzzle(Arc<Contents>);

struct Contents {
    description: Description,
    /// A range has none.
    subject: Option<Subject>,
    keys: Keys,
    own: Vec<Arc<PythonPiece>>,
}

impl Puzzle {
    pub fn description(&self) -> &Description {
        &self.0.description
    }

    pub fn subject(&self) -> Result<&Subject> {
        self.0.subject.as_ref().ok_or_else(|| {
            Failure::input("this takes one board, not a range")
                .help("`series`, `optima`, `formula` and `compare` take ranges")
        })
    }

    /// Whether one of its own pieces has raised an exception, which makes any answer void.
    pub fn has_failed(&self) -> bool {
        self.0.own.iter().any(|piece| piece.has_failed())
    }

    pub fn check(&self, py: Python) -> PyResult<()> {
        self.0.own.iter().try_for_each(|piece| piece.check(py))
    }

    fn read(name: &str, bytes: &[u8], own: Vec<Arc<PythonPiece>>) -> Result<Self> {
        let text = decode::decode(name, bytes)?;
        let mut description = several::parse_one(&text)?;
        let pieces = own.iter().map(|piece| piece.clone() as Arc<dyn Piece>).collect();
        description.catalogue = description.catalogue.with_own(pieces).into();
        let sizes = description.sizes_or_endless()?.value;
        if sizes.is_range() {
            description.puzzle_on(sizes.first().at_least_one_square())?;
            let keys = Keys::as_typed(&text).unwrap_or_default();
            return Ok(Self(Contents { description, subject: None, keys, own }.into()));
        }
        let subject = Subject::new(description.clone())?;
        own.iter().for_each(|piece| piece.prepare(subject.puzzle.board()));
        let keys = description.keys(&subject.puzzle);
        Ok(Self(Contents { description, subject: Some(subject), keys, own }.into()))
    }
}

#[pymethods]
impl Puzzle {
    /// Reads the contents of a file, or without a name what [`Self::text_of`] has made.
    #[new]
    fn new(
        py: Python,
        name: Option<&str>,
        contents: &[u8],
        pieces: Vec<Bound<PyAny>>,
    ) -> PyResult<Self> {
        let own: Vec<_> = pieces
            .iter()
            .map(|piece| PythonPiece::new(piece).map(Arc::new))
            .collect::<PyResult<_>>()?;
        let puzzle = py.detach(|| Self::read(name.unwrap_or(KEYWORDS), contents, own.clone()));
        own.iter().try_for_each(|piece| piece.check(py))?;
        puzzle.map_err(exception)
    }

    /// The puzzle file with these keywords in place of the same keys of `base`. Null removes a key.
    #[staticmethod]
    fn text_of(keywords: &str, base: Option<Self>) -> PyResult<String> {
        let Keys(keywords) = serde_json::from_str(keywords)
            .map_err(|error| exception(Failure::input(error.to_string())))?;
        let (mut keys, mut added) =
            (base.map(|base| base.0.keys.clone()).unwrap_or_default(), Vec::new());
        for (path, value) in keywords {
            let Some((keyword, rest)) = path.split_first() else { continue };
            let keyword = if keyword == "board" && rest.is_empty() { "size" } else { keyword };
            let root = path_of(keyword).map_err(|failure| {
                let (message, help, _) = failure.parts();
                exception(help.iter().fold(Failure::input(message), Failure::help))
            })?;
            keys.0.retain(|(other, _)| !other.starts_with(&root));
            added.extend((!value.is_null()).then(|| ([&root, rest].concat(), value)));
        }
        keys.0.extend(added);
        Ok(keys.to_string())
    }

    /// Its keys in their usual spelling, as JSON.
    fn keys(&self) -> String {
        to_line(|out| json::write(out, &self.0.keys))
    }

    /// The same with each amount as a number, and with no title.
    fn meaning(&self) -> String {
        let mut keys = self.0.keys.clone();
        let plain = self
            .0
            .subject
            .iter()
            .flat_map(|subject| Keys::of(&subject.puzzle).0)
            .collect::<Vec<_>>();
        let is_kept =
            |path: &[String]| if plain.is_empty() { path.len() > 1 } else { path[0] == "define" };
        keys.0.retain(|(path, _)| is_kept(path));
        keys.0.extend(plain);
        keys.0.sort_by(|a, b| a.0.cmp(&b.0));
        keys.to_string()
    }

    fn toml(&self) -> String {
        self.0.keys.to_string()
    }

    fn url(&self) -> Option<String> {
        puzzlink::address(&self.0.subject.as_ref()?.puzzle)
    }

    fn summary(&self) -> Option<String> {
        self.0.subject.as_ref().map(|subject| caption::summary(&subject.puzzle))
    }

    fn notes(&self) -> Vec<String> {
        self.0.subject.iter().flat_map(Subject::hints).collect()
    }
}
