//! Squares and their algebraic names.

use std::fmt;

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
        let (mut name, mut rank) = (Name::EMPTY, u64::from(self.rank) + 1);
        while rank > 0 {
            name.prepend(b'0' + (rank % 10) as u8);
            rank /= 10;
        }
        name.prepend_file(self.file);
        name
    }

    pub(super) fn named(text: &str) -> Option<Self> {
        let (letters, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        let file = letters.chars().try_fold(0u32, |file, letter| {
            let value = letter.to_digit(36)? - 9;
            file.checked_mul(26)?.checked_add(value)
        })?;
        let rank: u32 = digits.parse().ok()?;
        Some(Self::new(file.checked_sub(1)?, rank.checked_sub(1)?))
    }
}

struct Name {
    /// Filled from the end. Seven letters and ten digits hold any square.
    bytes: [u8; 17],
    start: usize,
}

impl Name {
    const EMPTY: Self = Self { bytes: [0; 17], start: 17 };

    #[inline]
    fn prepend(&mut self, byte: u8) {
        self.start -= 1;
        self.bytes[self.start] = byte;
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
    }

    #[test]
    fn what_is_no_square_is_refused() {
        for text in ["", "a", "4", "a0", "4a", "a-1", "a+1", "é1", "a1b", "zzzzzzzzz1"] {
            assert!(text.parse::<Square>().is_err(), "{text}");
        }
    }
}
