//! A puzzle that has been read.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use pyo3::prelude::*;
use pythonize::pythonize;
use standoff_core::{Board, Piece, Shape, Square};
use standoff_request::Subject;
use standoff_text::failure::Result;

use standoff_text::read::description::{Description, Played};
use standoff_text::read::size::BoardSize;
use standoff_text::read::{decode, file, path_of, several};
use standoff_text::source::{Text, VALUE};
use standoff_text::write::keys::Keys;

use crate::board::{Measures, measures};
use crate::error::{exception, from_python, keywords};
use crate::piece::{Courier, PythonPiece, Tabulated};

/// The longest side of a board that is asked about only to see whether a piece has changed.
const MOST_SAMPLED: usize = 16;

const SIZE: [&str; 2] = ["board", "size"];
const SHAPE: [&str; 2] = ["board", "shape"];

/// The pieces and the crosses of a player, each as its file and rank.
type Marks = (Vec<(u32, u32)>, Vec<(u32, u32)>);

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
    /// Of what those pieces do. Of a range, the first board and the last small one stand for all.
    digest: u64,
}

/// What a puzzle is read from.
enum Source {
    /// Its name and its contents.
    File(String, Vec<u8>),
    Keys(Keys),
}

impl Source {
    fn describe(&self) -> Result<Description> {
        match self {
            Self::File(name, bytes) => several::read_one(name, bytes),
            Self::Keys(keys) => file::parse_keys(VALUE, &keys.0),
        }
    }

    /// The keys as they were spelled, without the empty tables.
    fn into_keys(self) -> Keys {
        match self {
            Self::File(name, bytes) => {
                let text = decode::decode(&name, &bytes).ok();
                text.and_then(|text| standoff_text::edit::as_typed(&text)).unwrap_or_default()
            }
            Self::Keys(keys) => Keys(keys.0.into_iter().filter(|key| !key.1.is_object()).collect()),
        }
    }
}

impl Puzzle {
    pub fn subject(&self) -> Result<&Subject> {
        self.0
            .subject
            .as_ref()
            .ok_or_else(|| self.0.description.puzzle().expect_err("a range is no puzzle"))
    }

    /// What one request is about. Its `courier` is asked for each board of a range.
    pub fn description(&self, courier: impl Fn() -> Courier) -> Result<Description> {
        let mut description = self.0.description.clone();
        if self.0.subject.is_none() {
            add_pieces(&mut description, &self.0.own, courier)?;
        }
        Ok(description)
    }

    fn read(
        source: Source,
        own: Vec<Arc<PythonPiece>>,
        marks: Option<Marks>,
        courier: impl Fn() -> Courier,
    ) -> Result<Self> {
        let mut description = source.describe()?;
        if let Some((pieces, crosses)) = marks {
            let squares = |list: Vec<_>| {
                list.into_iter().map(|(file, rank)| Square::new(file, rank)).collect()
            };
            description.played =
                Some(Played { pieces: squares(pieces), crosses: squares(crosses) });
        }
        let mut pieces = add_pieces(&mut description, &own, courier)?;
        let sizes = description.sizes_or_endless()?.value;
        let puzzle = match sizes.is_range() {
            true => description.puzzle_on(sizes.first().at_least_one_square())?,
            false => description.puzzle()?,
        };
        let mut hasher = DefaultHasher::new();
        pieces.sort_by(|one, other| one.name().cmp(other.name()));
        let small =
            sizes.iter().take(MOST_SAMPLED).filter(|size| is_sampled(size.at_least_one_square()));
        let last = small
            .last()
            .filter(|_| sizes.is_range() && !pieces.is_empty())
            .map(|size| description.puzzle_on(size.at_least_one_square()));
        for board in [&puzzle].into_iter().chain(last.iter().flatten()).map(|puzzle| puzzle.board())
        {
            for piece in &pieces {
                (piece.rows(board), piece.name(), piece.side(), piece.rides()).hash(&mut hasher);
            }
        }
        let (keys, subject) = match sizes.is_range() {
            true => (with_shape_apart(source.into_keys()), None),
            false => (
                description.keys(&puzzle),
                Some(Subject { description: description.clone(), puzzle }),
            ),
        };
        Ok(Self(Contents { description, subject, keys, own, digest: hasher.finish() }.into()))
    }
}

/// Whether a board is no larger than a square with the side [`MOST_SAMPLED`].
fn is_sampled(size: BoardSize) -> bool {
    size.sides().iter().all(|&side| side as usize <= MOST_SAMPLED)
        && Board::of(*size).is_ok_and(|board| board.area() as usize <= MOST_SAMPLED.pow(2))
}

/// The shape and the sides of a size that is spelt as `hexagon 6` is.
fn named_shape(keys: &Keys) -> Option<(Shape, String)> {
    let (word, sides) = keys.get(&SIZE)?.as_str()?.trim().split_once(' ')?;
    Some((word.parse().ok()?, sides.trim().into()))
}

/// Spells the shape of a range as that of one board is, so that `replace` treats the two alike.
fn with_shape_apart(mut keys: Keys) -> Keys {
    if let Some((shape, sides)) = named_shape(&keys) {
        keys.set(&SIZE, Some(sides));
        keys.set(&SHAPE, Some(shape.to_string()));
    }
    keys.0.retain(|(path, value)| *path != SHAPE || *value != Shape::default().to_string());
    keys
}

fn add_pieces(
    description: &mut Description,
    own: &[Arc<PythonPiece>],
    courier: impl Fn() -> Courier,
) -> Result<Vec<Arc<Tabulated>>> {
    let pieces =
        Vec::from_iter(own.iter().map(|piece| Arc::new(Tabulated::new(piece.clone(), courier()))));
    let known = pieces.iter().map(|piece| piece.clone() as Arc<dyn Piece>).collect();
    description.catalogue = description.catalogue.with_own(known)?.into();
    Ok(pieces)
}

#[pymethods]
impl Puzzle {
    /// Reads the bytes of a file, or keys such as [`Self::keys_of`] gives. Messages point into a file
    /// only if it has a name.
    #[new]
    fn new(
        py: Python,
        name: Option<&str>,
        contents: &Bound<PyAny>,
        pieces: Vec<Bound<PyAny>>,
        marks: Option<Marks>,
    ) -> PyResult<Self> {
        let source = match (name, contents.extract::<&[u8]>()) {
            (None, Err(_)) => Source::Keys(from_python(contents)?),
            (name, bytes) => Source::File(name.unwrap_or(VALUE).into(), bytes?.into()),
        };
        let own: Vec<_> = pieces
            .iter()
            .map(|piece| PythonPiece::new(piece).map(Arc::new))
            .collect::<PyResult<_>>()?;
        // A puzzle on one board has its tables after this, so these ask only on the caller's thread.
        let raised = Arc::new(OnceLock::new());
        let courier = || -> Courier {
            let raised = raised.clone();
            Box::new(move |errand| {
                if raised.get().is_none() {
                    _ = Python::attach(errand).map_err(|error| raised.set(error));
                }
            })
        };
        let puzzle = py.detach(|| Self::read(source, own, marks, courier));
        raised.get().map_or_else(|| puzzle.map_err(exception), |error| Err(error.clone_ref(py)))
    }

    /// The keys of each of the puzzles in a file.
    #[staticmethod]
    fn keys_in<'py>(py: Python<'py>, name: &str, contents: &[u8]) -> PyResult<Bound<'py, PyAny>> {
        let all = || -> Result<Vec<Keys>> {
            let descriptions = several::read_all(name, contents)?;
            descriptions.iter().map(|it| Ok(it.keys(&it.puzzle()?))).collect()
        };
        Ok(pythonize(py, &all().map_err(exception)?)?)
    }

    /// The keys of `base`, with these keywords in place of the same ones. None removes a key.
    #[staticmethod]
    fn keys_of<'py>(
        keywords: &Bound<'py, PyAny>,
        base: Option<Self>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (mut keys, mut added) =
            (base.map(|base| base.0.keys.clone()).unwrap_or_default(), Keys::default());
        for (path, value) in from_python::<Keys>(keywords)?.0 {
            let Some((keyword, rest)) = path.split_first() else { continue };
            let keyword = if keyword == "board" && rest.is_empty() { "size" } else { keyword };
            let root = path_of(&Text::new(VALUE, keyword)).map_err(exception)?;
            keys.0.retain(|(other, _)| !other.starts_with(&root));
            added.0.extend((!value.is_null()).then(|| ([&root, rest].concat(), value)));
        }
        if named_shape(&added).is_some() {
            keys.0.retain(|(path, _)| *path != SHAPE);
        }
        keys.0.extend(added.0);
        Ok(pythonize(keywords.py(), &keys)?)
    }

    /// Its keys in their usual spelling.
    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0.keys)?)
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
        format!("{keys}{}", self.0.digest)
    }

    /// Of what its own pieces do.
    fn digest(&self) -> u64 {
        self.0.digest
    }

    fn marks(&self) -> Option<Marks> {
        let Played { pieces, crosses } = self.0.description.played.as_ref()?;
        let pairs = |list: &[Square]| list.iter().map(|at| (at.file(), at.rank())).collect();
        Some((pairs(pieces), pairs(crosses)))
    }

    fn has_inferred_stars(&self) -> bool {
        matches!(self.0.description.inferred_stars(), Ok(Some(_)))
    }

    fn measures(&self) -> PyResult<Measures> {
        Ok(measures(self.subject().map_err(exception)?.puzzle.board()))
    }

    fn toml(&self) -> String {
        self.0.keys.to_string()
    }

    fn url(&self) -> Option<String> {
        standoff_format::to_url(&self.0.subject.as_ref()?.puzzle)
    }

    fn summary(&self) -> Option<String> {
        self.0.subject.as_ref().map(Subject::summary)
    }

    pub fn notes(&self) -> Vec<String> {
        self.0.subject.iter().flat_map(|subject| subject.hints(keywords)).collect()
    }
}
