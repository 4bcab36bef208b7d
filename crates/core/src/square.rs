//! Squares and their algebraic names.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// A square, counted from 0 at the bottom left. Squares sort by file, then by rank.
///
/// ```
/// use standoff_core::Square;
///
/// assert_eq!(Square::new(26, 0).to_string(), "aa1");
/// assert_eq!("B4".parse(), Ok(Square::new(1, 3)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    file: u32,
    rank: u32,
}

impl Square {
    /// The square on a file and a rank; `a1` is `new(0, 0)`.
    pub const fn new(file: u32, rank: u32) -> Self {
        Self { file, rank }
    }

    /// The column, from 0 at the left.
    pub const fn file(self) -> u32 {
        self.file
    }

    /// The row, from 0 at the bottom.
    pub const fn rank(self) -> u32 {
        self.rank
    }

    /// The letters of a file: `a` to `z`, then `aa`, `ab` and so on.
    pub fn file_name(file: u32) -> String {
        file_letters(file).collect()
    }
}

fn file_letters(file: u32) -> impl Iterator<Item = char> {
    let mut letters = [0; 7];
    let mut length = 0;
    let mut rest = u64::from(file) + 1;
    while rest > 0 {
        letters[length] = b'a' + ((rest - 1) % 26) as u8;
        length += 1;
        rest = (rest - 1) / 26;
    }
    letters.into_iter().take(length).rev().map(char::from)
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rank = u64::from(self.rank) + 1;
        if f.width().is_some() {
            return f.pad(&format!("{}{rank}", Self::file_name(self.file)));
        }
        file_letters(self.file).try_for_each(|letter| fmt::Write::write_char(f, letter))?;
        write!(f, "{rank}")
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text.trim()).ok_or_else(|| Error::BadSquare { text: text.into() })
    }
}

fn parse(text: &str) -> Option<Square> {
    let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
    let file = letters.chars().try_fold(0u32, |file, letter| {
        let value = letter.to_digit(36)? - 9;
        file.checked_mul(26)?.checked_add(value)
    })?;
    let rank: u32 = digits.parse().ok()?;
    Some(Square::new(file.checked_sub(1)?, rank.checked_sub(1)?))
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
    }

    #[test]
    fn what_is_no_square_is_refused() {
        for text in ["", "a", "4", "a0", "4a", "a-1", "a+1", "é1", "a1b", "zzzzzzzzz1"] {
            assert!(text.parse::<Square>().is_err(), "{text}");
        }
    }
}
