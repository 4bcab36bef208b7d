//! The size of a board, and ranges of sizes.

use std::fmt;
use std::ops::RangeInclusive;

use standoff_core::{Board, Series, Square};

use super::values;
use crate::failure::{Failure, Result, Status};
use crate::source::{Located, Text};

/// The end of a range that has none. It is far past the limit for a side.
const ENDLESS: u32 = u32::MAX;

/// As many as there are sides, from 0 to the longest.
const MOST_BOARDS: u64 = 10_000_001;

/// Files by ranks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Size {
    /// The number of files.
    pub width: u32,
    /// The number of ranks.
    pub height: u32,
}

impl Size {
    /// Whether it has no square, as the first board of a series may.
    pub fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// The nearest size that has a square, on which the puzzle of an empty board can be built.
    pub fn at_least_one_square(self) -> Self {
        Self { width: self.width.max(1), height: self.height.max(1) }
    }

    /// The squares in reading order, from the top left.
    pub fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.height)
            .rev()
            .flat_map(move |rank| (0..self.width).map(move |file| Square::new(file, rank)))
    }
}

impl From<&Board> for Size {
    fn from(board: &Board) -> Self {
        Self { width: board.width(), height: board.height() }
    }
}

impl serde::Serialize for Size {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// One size or many: `8`, `6x9`, `1..12`, `3x0..20`, or without an end, `1..`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    widths: RangeInclusive<u32>,
    /// Absent for square boards.
    heights: Option<RangeInclusive<u32>>,
    /// `8..8` is still a range, so that a script gets one shape of answer for any bounds.
    is_range: bool,
}

impl From<Size> for Sizes {
    fn from(Size { width, height }: Size) -> Self {
        Self { widths: width..=width, heights: Some(height..=height), is_range: false }
    }
}

impl Sizes {
    /// Reads a size or a range of sizes.
    pub fn parse(text: &Text) -> Result<Located<Self>> {
        let (widths, heights) = match text.split_once(['x', 'X', '×', '*']) {
            Some((widths, heights)) => {
                (sides(&text.part(widths))?, Some(sides(&text.part(heights))?))
            }
            None => (sides(text)?, None),
        };
        Ok(text.place().holds(Self { widths, heights, is_range: text.contains("..") }))
    }

    /// Whether the user asked for a series of boards.
    pub fn is_range(&self) -> bool {
        self.is_range
    }

    /// Whether a range has no end.
    pub fn is_endless(&self) -> bool {
        self.is_range && self.last().width.max(self.last().height) == ENDLESS
    }

    /// Whether the files vary, and whether the ranks do.
    pub fn grows(&self) -> [bool; 2] {
        let (first, last) = (self.first(), self.last());
        [first.width != last.width, first.height != last.height]
    }

    /// Every size, by width and then by height.
    pub fn iter(&self) -> impl Iterator<Item = Size> + use<> {
        let heights = self.heights.clone();
        self.widths.clone().flat_map(move |width| {
            heights.clone().unwrap_or(width..=width).map(move |height| Size { width, height })
        })
    }

    /// The smallest size.
    pub fn first(&self) -> Size {
        Size { width: *self.widths.start(), height: *self.heights().start() }
    }

    /// The largest size.
    pub fn last(&self) -> Size {
        Size { width: *self.widths.end(), height: *self.heights().end() }
    }

    fn heights(&self) -> &RangeInclusive<u32> {
        self.heights.as_ref().unwrap_or(&self.widths)
    }

    /// What the counts of these boards can share.
    pub fn series(&self) -> Series {
        let last = self.last();
        match self.heights {
            None => Series::of_squares(last.width),
            Some(_) => Series::new([last.width, last.height], self.grows()),
        }
    }

    /// Whether no later size is smaller than `size` in either direction.
    pub fn only_grow_after(&self, size: Size) -> bool {
        self.heights.is_none()
            || size.height == self.first().height
            || size.width == self.last().width
    }

    /// The n of `size` in a sequence over these sizes: the side that varies, if only one does.
    pub fn term(&self, size: Size) -> Option<u32> {
        match self.grows() {
            [true, false] => Some(size.width),
            [false, true] => Some(size.height),
            [true, true] => self.heights.is_none().then_some(size.width),
            [false, false] => (size.width == size.height).then_some(size.width),
        }
    }
}

impl Located<Sizes> {
    /// The n of the first board, if the sizes suit a b-file.
    pub fn first_term(&self) -> Result<u32> {
        self.value.term(self.value.first()).ok_or_else(|| self.no_sequence())
    }

    /// Fails if a range that has an end goes past the longest side, or has more boards than a range of
    /// all square boards.
    pub(super) fn require_within_limits(&self) -> Result<()> {
        let (Sizes { widths, heights, .. }, last) = (&self.value, self.value.last());
        if !self.value.is_range || self.value.is_endless() {
            return Ok(());
        }
        let last = last.at_least_one_square();
        Board::new(last.width, last.height)
            .map_err(|error| Failure::limit(error.to_string()).at(&self.place))?;
        let length = |sides: &RangeInclusive<u32>| u64::from(sides.end() - sides.start()) + 1;
        let boards = length(widths) * heights.as_ref().map_or(1, length);
        if boards > MOST_BOARDS {
            let message =
                format!("this range has {boards} boards, past the limit of {MOST_BOARDS}");
            return Err(Failure::limit(message).at(&self.place));
        }
        Ok(())
    }

    /// Why a b-file is refused.
    pub fn no_sequence(&self) -> Failure {
        self.place
            .error("a b-file holds a sequence in one variable, which these numbers are not")
            .help("use a range such as 1..12 or 3x1..20, or <option format=csv>")
    }
}

fn sides(text: &Text) -> Result<RangeInclusive<u32>> {
    let Some((low, high)) = text.split_once("..") else {
        return side(text).map(|side| side..=side);
    };
    let end = |end: &str| match values::number(&text.part(end)) {
        Ok(0) => Ok(0),
        _ => side(&text.part(end)),
    };
    let low = end(low)?;
    let high = match high.trim() {
        "" => ENDLESS,
        _ => end(high.strip_prefix('=').unwrap_or(high))?.min(ENDLESS - 1),
    };
    if low > high {
        return Err(text
            .error("this range of boards is empty")
            .help(format!("did you mean `{high}..{low}`?")));
    }
    Ok(low..=high)
}

/// Reads the length of one side of a board.
pub fn side(text: &Text) -> Result<u32> {
    let text = text.trimmed();
    match values::number(&text) {
        Ok(0) => Err(text.error("a board needs at least one file and one rank")),
        Ok(side) => Ok(side),
        Err(failure) if failure.status() == Status::Limit => Err(failure),
        Err(_) => Err(not_a_side(&text)),
    }
}

fn not_a_side(text: &Text) -> Failure {
    let message = match text.is_empty() {
        true => "a side of the board is missing".to_owned(),
        false => format!("{} is not a length for a side of the board", text.quoted()),
    };
    text.error(message).help("a size is like 8 or 6x9, and a range like 1..12 or 3x1..20")
}
