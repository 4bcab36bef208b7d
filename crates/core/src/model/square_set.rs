//! Sets of squares that have a name, and fit themselves to any board.

use std::fmt;
use std::str::FromStr;

use super::{Board, Error, Result, Square};

/// Some squares of a board, whatever its size. It is read from the same text that it displays as.
///
/// ```
/// use standoff_core::{Board, SquareSet};
///
/// let edges: SquareSet = "not corners".parse()?;
/// assert_eq!(format!("{:?}", edges.on(&Board::new(3, 2)?)?), "[b1, b2]");
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SquareSet {
    /// One square, written `b4`.
    One(Square),
    /// The rectangle with these opposite corners, written `a1:d4`.
    Block(Square, Square),
    /// The squares that have the colour of a1.
    Dark,
    /// The squares of the other colour.
    Light,
    /// The outer ring.
    Border,
    /// The four corners.
    Corners,
    /// The diagonal that starts at a1.
    Diagonal,
    /// The diagonal that starts at the top left corner.
    Antidiagonal,
    /// All the squares but those of another set, written `not corners`.
    Not(Box<Self>),
}

impl SquareSet {
    /// The sets that have a word of their own.
    pub const NAMED: &[Self] =
        &[Self::Dark, Self::Light, Self::Border, Self::Corners, Self::Diagonal, Self::Antidiagonal];

    /// The largest board on which a set is spelled out, in squares.
    const MOST_SQUARES: u64 = 1 << 22;

    /// Its squares on a board in order, holes and walls too. It fails if it names a square off the board.
    pub fn on(&self, board: &Board) -> Result<Vec<Square>> {
        self.require_inside(board)?;
        match *self {
            Self::One(square) => Ok(vec![square]),
            _ if board.area() > Self::MOST_SQUARES => Err(Error::TooLarge {
                what: "the number of squares on a board with sets".into(),
                size: board.area(),
                limit: Self::MOST_SQUARES,
            }),
            _ => Ok(board.all_squares().filter(|&square| self.contains(board, square)).collect()),
        }
    }

    fn require_inside(&self, board: &Board) -> Result<()> {
        match self {
            &Self::One(square) => board.require_inside(square),
            Self::Not(set) => set.require_inside(board),
            _ if !board.is_rectangle() => board.require_rectangle(format!("the set `{self}`")),
            &Self::Block(one, other) => board.require_inside(one).and(board.require_inside(other)),
            _ => Ok(()),
        }
    }

    fn contains(&self, board: &Board, square: Square) -> bool {
        let (file, rank) = (square.file(), square.rank());
        let (right, top) = (board.width() - 1, board.height() - 1);
        let is_between = |at: u32, a: u32, b: u32| (a.min(b)..=a.max(b)).contains(&at);
        match self {
            Self::One(own) => *own == square,
            Self::Block(a, b) => {
                is_between(file, a.file(), b.file()) && is_between(rank, a.rank(), b.rank())
            }
            Self::Dark => (file + rank) % 2 == 0,
            Self::Light => (file + rank) % 2 == 1,
            Self::Border => [0, right].contains(&file) || [0, top].contains(&rank),
            Self::Corners => [0, right].contains(&file) && [0, top].contains(&rank),
            Self::Diagonal => file == rank,
            Self::Antidiagonal => file + rank == top,
            Self::Not(set) => !set.contains(board, square),
        }
    }
}

impl fmt::Display for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One(square) => square.fmt(f),
            Self::Block(one, other) => write!(f, "{one}:{other}"),
            Self::Dark => f.pad("dark"),
            Self::Light => f.pad("light"),
            Self::Border => f.pad("border"),
            Self::Corners => f.pad("corners"),
            Self::Diagonal => f.pad("diagonal"),
            Self::Antidiagonal => f.pad("antidiagonal"),
            Self::Not(set) => write!(f, "not {set}"),
        }
    }
}

impl FromStr for SquareSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let lower = text.to_lowercase();
        let nots = lower.split_whitespace().take_while(|&word| word == "not").count();
        let words: Vec<_> = lower.split_whitespace().skip(nots).collect();
        let word = words.join(" ");
        let named = Self::NAMED.iter().find(|set| set.to_string() == word.replace("anti-", "anti"));
        let set = match (named, word.split_once(':')) {
            (Some(set), _) => Ok(set.clone()),
            (None, Some((one, other))) => {
                one.parse().and_then(|one| Ok(Self::Block(one, other.parse()?)))
            }
            (None, None) => word.parse().map(Self::One),
        };
        let set = set.map_err(|_: Error| Error::BadSquare { text: text.into() })?;
        Ok(if nots % 2 == 1 { Self::Not(Box::new(set)) } else { set })
    }
}
