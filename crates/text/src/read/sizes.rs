//! One size of a board or a range of them, as the user writes it.

use std::ops::RangeInclusive;

use itertools::{Either, Itertools};
use standoff_core::{Board, Extent, Series, Shape};

use super::size::{BoardSize, Size, side};
use super::values;
use crate::failure::{Failure, Result};
use crate::source::{Located, Text};

/// The end of a range that has none. It is far past the limit for a side.
const ENDLESS: u32 = u32::MAX;

/// As many as there are sides, from 0 to the longest.
const MOST_BOARDS: u64 = 10_000_001;

/// One size or many: `8`, `6x9`, `3^5`, `hexagon 6`, `1..12`, `3x0..20`, `5,7,11`, or without an end, `1..`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    /// If the text names one.
    shape: Option<Shape>,
    /// Each number of the text. Later ones change faster.
    numbers: Vec<RangeInclusive<u32>>,
    /// Whether they are a side and a number of dimensions. Otherwise each is a side.
    is_power: bool,
    /// `8..8` is still a range, so that a script gets one shape of answer for any bounds.
    is_range: bool,
    /// If the text is a list, the numbers of each item. `numbers` then spans them all.
    items: Vec<Vec<u32>>,
}

impl From<Size> for Sizes {
    fn from(Size { width, height }: Size) -> Self {
        Self {
            shape: None,
            numbers: vec![width..=width, height..=height],
            is_power: false,
            is_range: false,
            items: Vec::new(),
        }
    }
}

impl Sizes {
    /// Reads a size or a range of sizes.
    pub fn parse(whole: &Text) -> Result<Located<Self>> {
        let named =
            whole.trim().split_once(' ').and_then(|(word, rest)| Some((word.parse().ok()?, rest)));
        let (shape, text) =
            named.map_or((None, whole.clone()), |(shape, rest)| (Some(shape), whole.part(rest)));
        // A bare pair, such as `6,9`, is more likely meant as one board.
        let is_pair = text.split(',').count() == 2
            && text.split(',').all(|it| it.trim().parse::<u32>().is_ok());
        if text.contains(',') && !is_pair {
            return whole.place().holds(Self::list(&text, shape)?).checked();
        }
        let power = text.split_once('^').or_else(|| text.split_once("**"));
        let numbers = match power {
            Some((base, exponent)) => {
                vec![sides(&text.part(base))?, dimensions(&text.part(exponent))?]
            }
            None => text
                .split(['x', 'X', '×', '*'])
                .map(|part| sides(&text.part(part)))
                .try_collect()?,
        };
        let sizes = Self {
            shape,
            numbers,
            is_power: power.is_some(),
            is_range: text.contains(".."),
            items: Vec::new(),
        };
        whole.place().holds(sizes).checked()
    }

    fn list(text: &Text, shape: Option<Shape>) -> Result<Self> {
        let item = |item: &str| match item.trim() {
            // As in `10,000`.
            digits if digits.len() == 3 && digits.starts_with('0') => {
                side(text).map(|side| vec![side])
            }
            _ => item.split(['x', 'X', '×']).map(|part| side(&text.part(part))).try_collect(),
        };
        let items: Vec<Vec<u32>> =
            text.trim_end().trim_end_matches(',').split(',').map(item).try_collect()?;
        let Ok(length) = items.iter().map(Vec::len).all_equal_value() else {
            return Err(text
                .error("the boards of a list must all be written alike")
                .help("write 4x4,4x5, not 4,4x5"));
        };
        let span = |at: usize| items.iter().map(|item| item[at]).minmax().into_option();
        let numbers = (0..length).filter_map(span).map(|(least, most)| least..=most).collect();
        Ok(Self { shape, numbers, is_power: false, is_range: true, items })
    }

    /// Whether the boards are listed one by one, so that they may skip some sizes or come in any order.
    fn is_list(&self) -> bool {
        !self.items.is_empty()
    }

    /// Whether the user asked for a series of boards.
    pub fn is_range(&self) -> bool {
        self.is_range
    }

    /// Whether a range has no end.
    pub fn is_endless(&self) -> bool {
        self.is_range && self.numbers.iter().any(|number| *number.end() == ENDLESS)
    }

    /// Whether there is more than one board.
    pub fn vary(&self) -> bool {
        self.numbers.iter().any(|number| number.start() != number.end())
    }

    /// Whether the files vary, and whether the ranks do, if all the boards are rectangles.
    pub fn grows(&self) -> Option<[bool; 2]> {
        let (first, last) = (self.first().grid()?, self.last().grid()?);
        Some([first.width != last.width, first.height != last.height])
    }

    /// Every size, by the first number and then by the next.
    pub fn iter(&self) -> impl Iterator<Item = BoardSize> + use<> {
        let sizes = self.clone();
        let numbers = match self.is_list() {
            true => Either::Left(self.items.clone().into_iter()),
            false => Either::Right(self.numbers.clone().into_iter().multi_cartesian_product()),
        };
        numbers.map_while(move |numbers| sizes.extent(&numbers).ok().map(BoardSize))
    }

    /// The smallest size.
    pub fn first(&self) -> BoardSize {
        BoardSize(self.end(|number| *number.start()).expect("the ends were checked"))
    }

    /// The largest size.
    pub fn last(&self) -> BoardSize {
        BoardSize(self.end(|number| *number.end()).expect("the ends were checked"))
    }

    fn end(&self, end: impl Fn(&RangeInclusive<u32>) -> u32) -> standoff_core::Result<Extent> {
        let mut numbers = self.numbers.iter().map(end).collect_vec();
        if self.is_power && numbers[1] == ENDLESS {
            numbers[1] = Extent::MOST_DIMENSIONS as u32;
        }
        self.extent(&numbers)
    }

    fn extent(&self, numbers: &[u32]) -> standoff_core::Result<Extent> {
        let shape = self.shape.unwrap_or_default();
        match *numbers {
            [side, 1] if self.is_power => Extent::new(shape, &[side, 1]),
            [side, dimensions] if self.is_power => {
                Extent::new(shape, &vec![side; dimensions as usize])
            }
            _ => Extent::new(shape, numbers),
        }
    }

    /// The numbers that give one of its sizes.
    fn numbers_of(&self, size: BoardSize) -> Vec<u32> {
        let (exponents, sides) =
            (self.numbers.get(1).cloned().filter(|_| self.is_power), size.sides());
        let is_line =
            |exponents: &RangeInclusive<u32>| sides == [sides[0], 1] && exponents.contains(&1);
        match exponents {
            Some(exponents) => {
                vec![sides[0], if is_line(&exponents) { 1 } else { sides.len() as u32 }]
            }
            None => sides.iter().copied().take(self.numbers.len()).collect(),
        }
    }

    /// What the counts of these boards can share.
    pub fn series(&self) -> Series {
        match (self.last().as_rectangle(), self.grows()) {
            _ if self.is_list() => Series::new([0; 2], [false; 2]),
            (Some([side, _]), _) if self.numbers.len() == 1 => Series::of_squares(side),
            (Some(largest), Some(grows)) if !self.is_power => Series::new(largest, grows),
            _ => Series::new([0; 2], [false; 2]),
        }
    }

    /// Whether no later size is smaller than `size` in any direction.
    pub fn only_grow_after(&self, size: BoardSize) -> bool {
        let numbers = self.numbers_of(size).into_iter().zip(&self.numbers);
        let mut later = numbers.skip_while(|(number, range)| number == range.end()).skip(1);
        let is_sorted = self.numbers.len() == 1 && self.items.is_sorted();
        later.all(|(number, range)| number == *range.start()) && (is_sorted || !self.is_list())
    }

    /// The n of `size` in a sequence over these sizes: the number that varies, if only one does. A list is no
    /// sequence.
    pub fn term(&self, size: BoardSize) -> Option<u32> {
        let numbers = self.numbers_of(size).into_iter().zip(&self.numbers);
        let varying =
            numbers.filter(|(_, range)| range.start() != range.end()).at_most_one().ok()?;
        varying.map(|(number, _)| number).or(size.side()).filter(|_| !self.is_list())
    }
}

impl Located<Sizes> {
    /// The same with a shape, which the text may name too.
    pub(super) fn shaped(mut self, shape: Option<Shape>) -> Result<Self> {
        if let Some((named, other)) =
            self.value.shape.zip(shape).filter(|(named, other)| named != other)
        {
            return Err(self.place.error(format!("this is a {named}, but the shape is `{other}`")));
        }
        self.value.shape = self.value.shape.or(shape);
        self.checked()
    }

    /// Fails unless the shape can have so many sides.
    fn checked(self) -> Result<Self> {
        let ends =
            self.value.end(|number| *number.start()).and(self.value.end(|number| *number.end()));
        let Err(error) = ends else { return Ok(self) };
        let advice = match self.value.shape.unwrap_or_default() {
            Shape::Rectangle => None,
            shape if shape.has_one_side() => Some("give the length of one side, such as 6"),
            _ => Some("give one or two sides, such as 5 or 5x4"),
        };
        Err(advice.into_iter().fold(Failure::from(error).at(&self.place), Failure::help))
    }

    /// The n of the first board, if the sizes suit a b-file.
    pub fn first_term(&self) -> Result<u32> {
        self.value.term(self.value.first()).ok_or_else(|| self.no_sequence())
    }

    /// Fails if a range that has an end goes past the largest board, or has more boards than a range of
    /// all square boards.
    pub(super) fn require_within_limits(&self) -> Result<()> {
        if !self.value.is_range || self.value.is_endless() {
            return Ok(());
        }
        Board::of(*self.value.last().at_least_one_square())
            .map_err(|error| Failure::limit(error.to_string()).at(&self.place))?;
        let length = |sides: &RangeInclusive<u32>| u64::from(sides.end() - sides.start()) + 1;
        let boards = self.value.numbers.iter().map(length).fold(1, u64::saturating_mul);
        if boards > MOST_BOARDS && !self.value.is_list() {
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

fn dimensions(text: &Text) -> Result<RangeInclusive<u32>> {
    let (range, limit) = (sides(text)?, Extent::MOST_DIMENSIONS as u32);
    match [*range.start(), *range.end()].into_iter().filter(|&end| end != ENDLESS).max() {
        _ if range.contains(&0) => Err(text.error("a board needs at least one dimension")),
        Some(most) if most <= limit => Ok(range),
        _ => Err(Failure::limit(format!("this is past the limit of {limit} dimensions"))
            .at(text.place())),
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
