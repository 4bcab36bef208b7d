//! A rectangle of labels, with what its text said beside them.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;

use standoff_core::Square;

use crate::read::picture::is_glyph_style;
use crate::read::size::Size;
use crate::source::Place;
use crate::wording::counted;

/// The region of each square.
#[derive(Clone, Debug)]
pub struct Grid {
    /// Files by ranks.
    pub size: Size,
    pub(super) labels: Vec<String>,
    /// In reading order: a place in `labels`, or [`HOLE`].
    cells: Vec<u32>,
    /// How many stars go in each region, where the text says.
    pub stars: Option<u32>,
    /// Text beside the grid that may tell the stars, or that gives a second number for them.
    pub doubt: Option<Place>,
    /// The first line beside the grid that does not state the stars.
    pub title: Option<Place>,
    /// The pieces that are drawn below the grid.
    pub given: Vec<Square>,
    /// What the user should know of how the text was taken.
    pub notes: Vec<String>,
}

const HOLE: u32 = u32::MAX;

/// The most stars in each rank that a board has room for: k of them need 4k files and ranks.
pub(in crate::read) fn most_stars(size: Size) -> u32 {
    (size.width.min(size.height) / 4).max(1)
}

impl Grid {
    /// From as many labels as the size has squares, in reading order. `#` is a hole.
    pub(super) fn new<'a>(size: Size, labels: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut numbers, mut distinct) = (HashMap::new(), Vec::new());
        let mut number = |label: &'a str| {
            let label = match label.trim() {
                "#" => return HOLE,
                label if label.contains(is_glyph_style) => label.replace(is_glyph_style, "").into(),
                label => Cow::Borrowed(label),
            };
            *numbers.entry(label).or_insert_with_key(|label| {
                distinct.push(label.to_string());
                distinct.len() as u32 - 1
            })
        };
        let cells = labels.into_iter().map(&mut number).collect();
        Self::of_cells(size, distinct, cells)
    }

    /// From the number of each square's region, counted from 0. They are labelled `A`, `B` and so on.
    pub(super) fn numbered(size: Size, cells: Vec<u32>) -> Self {
        let regions = cells.iter().max().map_or(0, |last| last + 1);
        let labels = (0..regions).map(|region| Square::file_name(region).to_uppercase()).collect();
        Self::of_cells(size, labels, cells)
    }

    fn of_cells(size: Size, labels: Vec<String>, cells: Vec<u32>) -> Self {
        let (given, notes) = (Vec::new(), Vec::new());
        Self { size, labels, cells, stars: None, doubt: None, title: None, given, notes }
    }

    /// From rows that are all as long as the first, if they are.
    pub(super) fn of_rows<'a>(rows: &[impl AsRef<[&'a str]>]) -> Option<Self> {
        let width = rows.first()?.as_ref().len();
        let size = Size { width: width.try_into().ok()?, height: rows.len().try_into().ok()? };
        (width > 0 && rows.iter().all(|row| row.as_ref().len() == width))
            .then(|| Self::new(size, rows.iter().flat_map(|row| row.as_ref()).copied()))
    }

    /// From one run of labels, if their number is a square.
    pub(super) fn of_run(labels: &[&str]) -> Option<Self> {
        let side = labels.len().isqrt();
        let size = Size { width: side as u32, height: side as u32 };
        (side > 1 && side * side == labels.len()).then(|| Self::new(size, labels.iter().copied()))
    }

    /// Takes `@` for a hole, where that leaves as many regions as ranks.
    pub(super) fn with_at_as_hole(mut self) -> Self {
        let at = self.labels.iter().position(|label| label == "@");
        if let Some(at) = at.filter(|_| self.labels.len() == self.size.height as usize + 1) {
            self.labels.remove(at);
            for cell in self.cells.iter_mut().filter(|cell| (at as u32..HOLE).contains(cell)) {
                *cell = if *cell == at as u32 { HOLE } else { *cell - 1 };
            }
        }
        self
    }

    /// The same without the pieces that were drawn below it.
    pub fn without_marks(&self) -> Self {
        Self { given: Vec::new(), ..self.clone() }
    }

    pub(super) fn with_stars(self, stars: Option<u32>) -> Self {
        Self { stars, ..self }
    }

    pub(super) fn with_note(mut self, note: Option<impl Into<String>>) -> Self {
        self.notes.extend(note.map(Into::into));
        self
    }

    /// Each square in reading order, with its label unless it is a hole.
    pub fn squares(&self) -> impl Iterator<Item = (Square, Option<&str>)> {
        let label = |&cell: &u32| self.labels.get(cell as usize).map(String::as_str);
        self.size.squares().zip(self.cells.iter().map(label))
    }

    /// The label of each region.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().map(String::as_str)
    }

    /// Whether it has as many files as ranks.
    pub fn is_square(&self) -> bool {
        self.size.width == self.size.height
    }

    /// Whether it is n by n with n regions, as every puzzle with stars is.
    pub fn is_regular(&self) -> bool {
        self.is_square() && self.labels.len() == self.size.height as usize
    }

    /// Whether it is regular, and too large to be so by chance.
    pub fn is_likely(&self) -> bool {
        self.is_regular() && self.size.width >= 4
    }

    /// How much it looks like a puzzle with stars. None is smaller than 4x4, so `AABB AABB CCDD CCDD`
    /// is not four labels.
    pub(super) fn likelihood(&self) -> (bool, bool, bool) {
        (self.is_square() && self.size.width >= 4, self.is_regular(), self.is_square())
    }

    /// Whether it shows a board, with `.` for an empty square, and no regions.
    pub fn is_picture(&self) -> bool {
        let Some(dot) = self.labels.iter().position(|label| label == ".") else { return false };
        let is_of_chess = |label: &String| {
            label.parse().is_ok_and(|c| ".xXKQRBNPkqrbnp".contains(c) || ('♔'..='♟').contains(&c))
        };
        let dots = self.cells.iter().filter(|&&cell| cell as usize == dot).count();
        let has_symbols = self.labels.iter().all(|label| label.chars().count() == 1);
        self.labels.iter().all(is_of_chess)
            || has_symbols && !self.is_regular() && 2 * dots > self.cells.len()
    }

    /// The label that is most likely a slip, if there are more regions than ranks: the rarest of those
    /// that are least like the others.
    pub fn stray_label(&self) -> Option<&str> {
        let mut squares = vec![0; self.labels.len()];
        for &cell in self.cells.iter().filter(|&&cell| cell != HOLE) {
            squares[cell as usize] += 1;
        }
        let sort = |label: &str| {
            label.chars().next().map(|c| (c.is_uppercase(), c.is_lowercase(), c.is_numeric()))
        };
        let mut alike = HashMap::<_, u32>::new();
        self.labels.iter().for_each(|label| *alike.entry(sort(label)).or_default() += 1);
        let has_extra = self.is_square() && self.labels.len() > self.size.height as usize;
        let labels = self.labels.iter().zip(squares).filter(|_| has_extra);
        Some(labels.min_by_key(|(label, squares)| (alike[&sort(label)], *squares))?.0)
    }

    /// Whether both divide the same board in the same way, whatever their labels.
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        (self.size, self.stars) == (other.size, other.stars) && self.cells == other.cells
    }

    /// Why this cannot be a puzzle with stars, if it cannot.
    pub fn oddity(&self) -> Option<String> {
        if self.is_regular() {
            return None;
        }
        let said = format!(
            "the grid was read as {self}, but a puzzle with stars is n by n with n regions"
        );
        let mut spellings = HashMap::new();
        let twins = self
            .labels
            .iter()
            .find_map(|label| Some((spellings.insert(label.to_lowercase(), label)?, label)));
        Some(match twins.filter(|_| self.labels.len() > self.size.height as usize) {
            Some((one, other)) => {
                format!(
                    "{said}; the labels `{one}` and `{other}` differ only in case, and are two regions"
                )
            }
            None => said,
        })
    }
}

/// `8x8 with 8 regions`.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} with {}", self.size, counted(self.labels.len(), "region"))
    }
}
