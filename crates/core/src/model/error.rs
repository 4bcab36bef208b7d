//! What can go wrong.

use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use itertools::Itertools;

use crate::model::{Engine, Square};

/// The result of a step that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a puzzle was refused, or a question left unanswered. The messages are fit to show.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A side of the board is 0.
    #[error("a board needs at least one file and one rank")]
    EmptyBoard,
    /// Text that names no square.
    #[error("`{text}` is not a square: write a file and a rank, such as `b4`, or `b4.1` in a box")]
    #[non_exhaustive]
    BadSquare {
        /// The text as given.
        text: String,
    },
    /// Text that is no amount.
    #[error(
        "`{text}` is not an amount: write a whole number, `n`, `any`, `max` or `min`; or one like `2n-2`, `(n+1)/2` or `2..4`"
    )]
    #[non_exhaustive]
    BadAmount {
        /// The text as given.
        text: String,
    },
    /// Text that names no variant of an enum, such as [`Wrap`](crate::Wrap) or [`Engine`].
    #[error("unknown word `{text}`")]
    #[non_exhaustive]
    BadWord {
        /// The text as given.
        text: String,
    },
    /// Text that is no count.
    #[error("`{text}` is not a whole number")]
    #[non_exhaustive]
    BadCount {
        /// The text as given.
        text: String,
    },
    /// Moves that cannot be read, or that no puzzle can use.
    #[error("the moves `{text}` are refused: {reason}")]
    #[non_exhaustive]
    BadMoves {
        /// The part at fault.
        text: String,
        /// Where it stands in the whole text, in bytes.
        span: Range<usize>,
        /// What is wrong with it.
        reason: String,
    },
    /// A word that is neither a known name nor Betza notation.
    #[error("unknown piece `{name}`")]
    #[non_exhaustive]
    UnknownPiece {
        /// The word.
        name: String,
        /// Where it stands in the whole text, in bytes.
        span: Range<usize>,
    },
    /// A square outside the board.
    #[error("{square} is off the {board} board")]
    #[non_exhaustive]
    OffBoard {
        /// The square.
        square: Square,
        /// The board's files.
        width: u32,
        /// The board's ranks.
        height: u32,
        /// Its shape and size, in words.
        board: String,
    },
    /// A square that is put to two uses.
    #[error("{square} is already {taken_by}")]
    #[non_exhaustive]
    Occupied {
        /// The square.
        square: Square,
        /// Its first use, in words.
        taken_by: String,
    },
    /// One kind is listed twice.
    #[error("{name} is listed twice")]
    #[non_exhaustive]
    DuplicateKind {
        /// The kind.
        name: String,
    },
    /// A kind that the puzzle does not have.
    #[error("{name} is not among the puzzle's pieces")]
    #[non_exhaustive]
    UnknownKind {
        /// The kind.
        name: String,
    },
    /// More pieces are given than the amount.
    #[error("{name} is given on {given} squares, but its amount is {amount}")]
    #[non_exhaustive]
    TooManyGiven {
        /// The kind.
        name: String,
        /// How many are given.
        given: u64,
        /// How many the puzzle has.
        amount: u64,
    },
    /// A symbol that means something else in a picture of the board.
    #[error("{name} cannot have the symbol {symbol:?}, which means something else on a board")]
    #[non_exhaustive]
    BadSymbol {
        /// The kind.
        name: String,
        /// Its symbol.
        symbol: char,
    },
    /// More than one of `any`, `max` and `min` in one puzzle.
    #[error("a puzzle can use only one of the amounts `any`, `max` and `min`")]
    MixedAmounts,
    /// A piece could stand in the way of one that does not tell its [lines](crate::Piece::lines).
    #[error(
        "a piece could stand in the way of a {name}, which does not say what lines it attacks along"
    )]
    #[non_exhaustive]
    NeedsSeeThrough {
        /// A kind that rides.
        name: String,
    },
    /// A rule about regions on a board without any.
    #[error("a rule about regions needs a board with regions")]
    NoRegions,
    /// The engine that was asked for cannot answer the question.
    #[error("the {engine} engine does not apply: {reason}")]
    #[non_exhaustive]
    Unsuited {
        /// The engine.
        engine: Engine,
        /// What it needs.
        reason: String,
    },
    /// Text or numbers that are no shard.
    #[error("`{text}` is not a shard: write I/N with I from 1 to N, such as 3/64")]
    #[non_exhaustive]
    BadShard {
        /// The shard as given.
        text: String,
    },
    /// A ledger that is damaged, or belongs to other work.
    #[error("{reason}")]
    #[non_exhaustive]
    BadLedger {
        /// What is wrong with it.
        reason: String,
    },
    /// Two ledgers that cannot be part of one sum.
    #[error("{reason}")]
    #[non_exhaustive]
    ShardConflict {
        /// The place of one of them among those given.
        first: usize,
        /// The place of the other.
        second: usize,
        /// How the second differs from the first.
        reason: String,
        /// If they were cut in different ways, the engine that cut all of the first, if one did.
        engine: Option<Engine>,
        /// And the numbers of all the shards that must be made to go with the first.
        remake: Vec<RangeInclusive<u32>>,
    },
    /// Shards that are absent or unfinished. The message lists them as `sbatch --array` takes them.
    #[error("of {parts} shards, these are missing or unfinished: {}", array(missing))]
    #[non_exhaustive]
    MissingShards {
        /// Their numbers.
        missing: Vec<RangeInclusive<u32>>,
        /// How many shards the count has.
        parts: u32,
        /// The engine that cut all of the others, if one did.
        engine: Option<Engine>,
        /// The place of a finished shard among those given, for [`Ledger::cut_like`](crate::Ledger::cut_like).
        model: Option<usize>,
    },
    /// An engine found a placement that the independent checker rejects. This is a bug.
    #[error("an engine's answer failed its check, which is a bug in standoff: {fault}")]
    #[non_exhaustive]
    FailedCheck {
        /// The first fault.
        fault: String,
    },
    /// The puzzle is past a stated limit of size.
    #[error("{what} is {size}, past the limit of {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// What is measured.
        what: String,
        /// The puzzle's measure.
        size: u64,
        /// The most that is allowed.
        limit: u64,
    },
    /// No engine can answer within the memory that is allowed.
    #[error("the work does not fit in the memory limit of {limit} bytes")]
    #[non_exhaustive]
    OutOfMemory {
        /// The limit, in bytes.
        limit: u64,
    },
    /// Min-conflicts cannot take the puzzle.
    #[error("min-conflicts cannot take this puzzle: {reason}")]
    #[non_exhaustive]
    UnsuitedMethod {
        /// Why not.
        reason: &'static str,
    },
    /// An engine that can only find solutions found none. There may still be one.
    #[error("local search reached its limit; it finds solutions, and cannot prove there is none")]
    GaveUp,
    /// The time ran out.
    #[error("the time limit was reached")]
    TimedOut,
    /// The observer stopped the work.
    #[error("the work was stopped")]
    Stopped,
    /// The optimum was asked of a puzzle that neither maximises nor minimises.
    #[error(
        "the puzzle has no objective, and asks for neither the most nor the fewest of any piece"
    )]
    NoOptimum,
    /// `see_through` in a puzzle that has a hopper, a lame leaper or a blocker.
    #[error(
        "the puzzle lets attacks pass through pieces, but a {name} has no meaning without obstacles"
    )]
    #[non_exhaustive]
    CannotSeeThrough {
        /// The kind.
        name: String,
    },
    /// A target on a hole or a wall.
    #[error("{square} cannot be a target, as nothing attacks a hole or a wall")]
    #[non_exhaustive]
    BadTarget {
        /// The square.
        square: Square,
    },
    /// A range of numbers that ends before it begins.
    #[error("the range {least}..{most} is empty")]
    #[non_exhaustive]
    EmptyRange {
        /// Its first number.
        least: u64,
        /// Its last.
        most: u64,
    },
    /// A [`Symmetric`](crate::Symmetric) rule that swaps files and ranks, on a board that is not square.
    #[error("{rule} symmetry needs a square board, and this is {width}x{height}")]
    #[non_exhaustive]
    NotSquare {
        /// The rule, as it is written.
        rule: String,
        /// The board's files.
        width: u32,
        /// The board's ranks.
        height: u32,
    },
    /// There is an answer, but no second method could confirm it.
    #[error("the answer of the {engine} engine is not verified: no other method can give one")]
    #[non_exhaustive]
    Unverified {
        /// The engine that answered.
        engine: Engine,
    },
    /// Two methods gave different answers. This is a bug.
    #[error("the {first} and {second} engines give different answers, which is a bug in standoff")]
    Disagreement {
        /// The engine that answered.
        first: Engine,
        /// The engine that was to confirm it.
        second: Engine,
    },
    /// The board is too large to explain, or to generate a puzzle on.
    #[error(
        "the board is too large: explaining and generating take boards of up to {limit}x{limit}"
    )]
    #[non_exhaustive]
    TooLargeToExplain {
        /// The board's longer side, or that of a square board with as many squares.
        side: u32,
        /// The most that is allowed.
        limit: u32,
    },
    /// No puzzle is as the generator was asked for.
    #[error("there is no such puzzle: {reason}")]
    #[non_exhaustive]
    NoSuchPuzzle {
        /// Why not.
        reason: String,
    },
    /// The generator gave up. There may still be such a puzzle.
    #[error("no such puzzle turned up in {tries} tries")]
    #[non_exhaustive]
    NotGenerated {
        /// How many times it began anew.
        tries: u64,
    },
    /// [`UpTo`](crate::UpTo) asks for more maps than are tried.
    #[error("the maps of the board, times any swaps of alike kinds, are past the limit of {limit}")]
    #[non_exhaustive]
    TooManyMaps {
        /// The most maps.
        limit: u64,
    },
    /// An export is past its limit of size.
    #[error("the puzzle is past the limit of {limit} clauses for an export")]
    #[non_exhaustive]
    TooManyClauses {
        /// The most clauses.
        limit: u64,
    },
    /// A given piece stands where `only` does not let its kind.
    #[error("the given {name} on {square} is outside the squares that `only` allows it")]
    #[non_exhaustive]
    GivenOutside {
        /// The kind.
        name: String,
        /// Its square.
        square: Square,
    },
    /// A list of amounts is not as long as the board has ranks, or files.
    #[error("the list has {listed} amounts, but the number of {line}s is {lines}")]
    #[non_exhaustive]
    WrongLength {
        /// `rank` or `file`.
        line: String,
        /// The length of the list.
        listed: usize,
        /// How many the board has.
        lines: usize,
    },
    /// `max` or `min` as the amount of a group, a line or a region.
    #[error("a group, line or region holds a number or a range, and not `max` or `min`")]
    OptimumOfGroup,
    /// A rule for every straight line, on a board that wraps.
    #[error("a rule for every straight line needs a flat board")]
    LinesOnWrappedBoard,
    /// More than one of `maximize`, `minimize` and an amount of `max` or `min`.
    #[error("a puzzle has one objective: `maximize`, `minimize`, or an amount of `max` or `min`")]
    TwoObjectives,
    /// Values or weights in a puzzle whose objective is not the score.
    #[error("the puzzle has values or weights, but does not maximize or minimize the score")]
    NoScore,
    /// A shape with a number of sides that it cannot have.
    #[error("the size of a {shape} cannot have {sides} numbers")]
    #[non_exhaustive]
    WrongSides {
        /// The shape.
        shape: String,
        /// How many sides were given.
        sides: usize,
    },
    /// Something that has a meaning only on a rectangle.
    #[error("{what} has a meaning only on a rectangle, and this board is {board}")]
    #[non_exhaustive]
    NeedsRectangle {
        /// The rule, set or format.
        what: String,
        /// The board's shape and size.
        board: String,
    },
    /// A way to join edges that the board's shape does not have.
    #[error(
        "the {board} board cannot wrap as a {wrap}: besides rectangles, only a box or a rhombus wraps, and only as a torus"
    )]
    #[non_exhaustive]
    CannotWrap {
        /// The wrap.
        wrap: String,
        /// The board's shape and size.
        board: String,
    },
    /// A piece that does not [support](crate::Piece::supports) the board.
    #[error("{name} cannot stand on the {board} board: {reason}")]
    #[non_exhaustive]
    UnsupportedBoard {
        /// The kind.
        name: String,
        /// The board's shape and size.
        board: String,
        /// Why not.
        reason: String,
    },
}

fn array(ranges: &[RangeInclusive<u32>]) -> String {
    ranges.iter().map(|range| [range.start(), range.end()].iter().dedup().join("-")).join(",")
}

impl Error {
    /// Whether a limit of time, memory or size ended the work, so that the puzzle is not at fault.
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::TooLarge { .. }
                | Self::OutOfMemory { .. }
                | Self::GaveUp
                | Self::TimedOut
                | Self::Unverified { .. }
                | Self::TooLargeToExplain { .. }
                | Self::NotGenerated { .. }
                | Self::TooManyMaps { .. }
                | Self::TooManyClauses { .. }
        )
    }
}

/// Lets an enum of `keywords!` be read from its words, in any letter case, and as Americans spell them.
macro_rules! read_keywords {
    ($name:ty) => {
        impl std::str::FromStr for $name {
            type Err = $crate::model::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                let mut all = Self::ALL.iter().copied();
                let spelt = text.to_ascii_lowercase().replace("color", "colour");
                all.find(|word| word.to_string() == spelt)
                    .ok_or_else(|| $crate::model::Error::BadWord { text: text.into() })
            }
        }

        impl TryFrom<&str> for $name {
            type Error = $crate::model::Error;

            fn try_from(text: &str) -> Result<Self, $crate::model::Error> {
                text.parse()
            }
        }
    };
}
pub(crate) use read_keywords;

// Errors hold engines and squares, so the ways in which those can fail are kept here.
read_keywords!(Engine);

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::named(text.trim()).ok_or_else(|| Error::BadSquare { text: text.into() })
    }
}
