//! Squares and their algebraic names.

use std::fmt;
use std::hash::{Hash, Hasher};

/// The most coordinates that a square can have.
pub(crate) const MOST_DIMENSIONS: usize = 12;
/// The bits that the coordinates after the rank share.
const FURTHER_BITS: u32 = 28;

/// A square, counted from 0 at the bottom left. In a box it has further coordinates, which its name gives
/// from 1, after dots. Squares sort by file, then by rank, then by those.
///
/// ```
/// use standoff_core::Square;
///
/// assert_eq!(Square::new(26, 0).to_string(), "aa1");
/// assert_eq!("B4".parse(), Ok(Square::new(1, 3)));
/// assert_eq!("b3.2".parse().ok(), Square::at(&[1, 2, 1]));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    file: u32,
    rank: u32,
    /// The number of further coordinates, above [`FURTHER_BITS`] that they share evenly.
    further: u32,
}

impl Square {
    /// The square on a file and a rank; `a1` is `new(0, 0)`.
    pub const fn new(file: u32, rank: u32) -> Self {
        Self { file, rank, further: 0 }
    }

    /// The square with these coordinates: the file, the rank, and any further ones, each from 0. It is `None`
    /// for fewer than two, and for more or larger ones than any board has.
    pub fn at(coordinates: &[u32]) -> Option<Self> {
        let &[file, rank, ref rest @ ..] = coordinates else { return None };
        let bits = Self::bits_of_further(rest.len());
        if coordinates.len() > MOST_DIMENSIONS || rest.iter().any(|&it| it >> bits != 0) {
            return None;
        }
        let packed = rest.iter().fold(0, |packed, &coordinate| packed << bits | coordinate);
        Some(Self { file, rank, further: (rest.len() as u32) << FURTHER_BITS | packed })
    }

    /// The bits for each of so many further coordinates.
    pub(crate) fn bits_of_further(further: usize) -> u32 {
        FURTHER_BITS / further.max(1) as u32
    }

    /// Its file, its rank, and in a box its further coordinates, each from 0.
    pub fn coordinates(self) -> impl Iterator<Item = u32> + Clone {
        [self.file, self.rank].into_iter().chain(self.further())
    }

    /// The coordinates after the rank.
    pub(crate) fn further(
        self,
    ) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone {
        let number = self.further >> FURTHER_BITS;
        (0..number).rev().map(move |place| {
            let bits = FURTHER_BITS / number;
            self.further >> (place * bits) & ((1 << bits) - 1)
        })
    }

    /// Whether it has only a file and a rank.
    pub(crate) const fn is_planar(self) -> bool {
        self.further == 0
    }

    /// The column, from 0 at the left.
    pub const fn file(self) -> u32 {
        self.file
    }

    /// The row, from 0 at the bottom.
    pub const fn rank(self) -> u32 {
        self.rank
    }

    /// Whether it is dark on a chessboard, as `a1` is.
    pub const fn is_dark(self) -> bool {
        self.file % 2 == self.rank % 2
    }

    /// The letters of a file: `a` to `z`, then `aa`, `ab` and so on.
    pub fn file_name(file: u32) -> String {
        let mut name = Name::EMPTY;
        name.prepend_file(file);
        AsRef::<str>::as_ref(&name).to_owned()
    }

    /// Its name, such as `b4`, as text or bytes. This allocates nothing, and is several times as fast as
    /// `to_string`, which would be most of the cost of a long listing.
    #[inline]
    pub fn name(self) -> impl AsRef<str> + AsRef<[u8]> {
        let mut name = Name::EMPTY;
        for coordinate in self.further().rev() {
            name.prepend_number(coordinate);
            name.prepend(b'.');
        }
        name.prepend_number(self.rank);
        name.prepend_file(self.file);
        name
    }

    pub(super) fn named(text: &str) -> Option<Self> {
        let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let file = letters.chars().try_fold(0u32, |file, letter| {
            let value = letter.to_digit(36)? - 9;
            file.checked_mul(26)?.checked_add(value)
        })?;
        let number = |digits: &str| digits.parse::<u32>().ok().filter(|_| !digits.starts_with('+'));
        let numbers = [Some(file)].into_iter().chain(digits.split('.').map(number));
        Self::at(&numbers.map(|number| number?.checked_sub(1)).collect::<Option<Vec<_>>>()?)
    }
}

/// Python's pickles hold a hash of the squares that a piece attacks, so that of a planar square must not change.
impl Hash for Square {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.coordinates().for_each(|coordinate| coordinate.hash(state));
    }
}

struct Name {
    /// Filled from the end. Seven letters and ten digits hold any file and rank, and 21 bytes the rest.
    bytes: [u8; 40],
    start: usize,
}

impl Name {
    const EMPTY: Self = Self { bytes: [0; 40], start: 40 };

    #[inline]
    fn prepend(&mut self, byte: u8) {
        self.start -= 1;
        self.bytes[self.start] = byte;
    }

    /// A coordinate, counted from 1.
    #[inline]
    fn prepend_number(&mut self, coordinate: u32) {
        let mut rest = u64::from(coordinate) + 1;
        while rest > 0 {
            self.prepend(b'0' + (rest % 10) as u8);
            rest /= 10;
        }
    }

    #[inline]
    fn prepend_file(&mut self, file: u32) {
        let mut rest = u64::from(file) + 1;
        while rest > 0 {
            self.prepend(b'a' + ((rest - 1) % 26) as u8);
            rest = (rest - 1) / 26;
        }
    }
}

impl AsRef<[u8]> for Name {
    #[inline]
    fn as_ref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl AsRef<str> for Name {
    #[inline]
    fn as_ref(&self) -> &str {
        str::from_utf8(self.as_ref()).expect("letters and digits are UTF-8")
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name();
        if f.width().is_some() { f.pad(name.as_ref()) } else { f.write_str(name.as_ref()) }
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_read_back() {
        for (file, name) in [(0, "a"), (25, "z"), (26, "aa"), (701, "zz"), (702, "aaa")] {
            assert_eq!(Square::file_name(file), name);
        }
        let far = Square::new(9_999_999, 9_999_999);
        assert_eq!(far.to_string().parse(), Ok(far));
        assert_eq!(format!("{:>4}", Square::new(1, 3)), "  b4");
        for further in 1..=MOST_DIMENSIONS - 2 {
            let most = (1 << Square::bits_of_further(further)) - 1;
            let coordinates = [vec![u32::MAX - 1; 2], vec![most; further]].concat();
            let far = Square::at(&coordinates).unwrap();
            assert_eq!(
                (far.to_string().parse(), Vec::from_iter(far.coordinates())),
                (Ok(far), coordinates)
            );
        }
    }

    #[test]
    fn what_is_no_square_is_refused() {
        for text in [
            "",
            "a",
            "4",
            "a0",
            "4a",
            "a-1",
            "a+1",
            "é1",
            "a1b",
            "a1.",
            "a1.0",
            "a1.+1",
            "zzzzzzzzz1",
        ] {
            assert!(text.parse::<Square>().is_err(), "{text}");
        }
    }
}
