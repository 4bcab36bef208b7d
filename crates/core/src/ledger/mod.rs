//! Counts that outlive a process: what is done so far, and of which share of the whole.

mod fill;
mod identity;
mod merge;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::model::{Board, Count, Error, Extent, Result, Square};
use crate::plan::Census;
use crate::runtime::{Recipe, Texts};

pub use merge::Totals;

/// The recipe of a count that is one job.
const WHOLE: &str = "whole";

/// One of several even parts of a count, the same on every machine. It is written `3/64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: u32,
    parts: u32,
}

impl Shard {
    /// The only part of one.
    pub const WHOLE: Self = Self { number: 1, parts: 1 };

    /// Subcount `number`, from 1, of so many `parts`.
    pub fn new(number: u32, parts: u32) -> Result<Self> {
        if (1..=parts).contains(&number) {
            return Ok(Self { number, parts });
        }
        Err(Error::BadShard { text: format!("{number}/{parts}") })
    }

    /// Which part it is, from 1.
    pub fn number(self) -> u32 {
        self.number
    }

    /// How many parts there are.
    pub fn parts(self) -> u32 {
        self.parts
    }

    /// Its turns in the shuffled order of a list of jobs.
    fn turns(self, jobs: u64) -> Range<u64> {
        let border =
            |part: u32| (u128::from(jobs) * u128::from(part) / u128::from(self.parts)) as u64;
        border(self.number - 1)..border(self.number)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.parts)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers = text
            .split_once('/')
            .and_then(|(a, b)| Some((a.trim().parse().ok()?, b.trim().parse().ok()?)));
        let (number, parts) = numbers.ok_or_else(|| Error::BadShard { text: text.into() })?;
        Self::new(number, parts)
    }
}

/// The finished jobs of one shard of a count. Unfinished, it is a checkpoint.
///
/// [`Solver::ledger`](crate::Solver::ledger) opens one and [`Solver::fill`](crate::Solver::fill)
/// does its work. It is saved as text with a format version and a checksum, by `to_string`, and
/// read by `parse`. Only [`Ledger::merge`] gives an answer, so a part never passes for the whole.
///
/// ```
/// use std::ops::ControlFlow;
/// use standoff_core::{Board, Census, Ledger, Puzzle, Shard, Solver, Standard};
///
/// let solver = Solver::new(&Puzzle::builder(Board::square(8)?).piece(Standard::Queen, 8).build()?);
/// let mut ledgers = Vec::new();
/// for number in 1..=3 {
///     let mut ledger = solver.ledger(Census::Total, Shard::new(number, 3)?)?;
///     solver.fill(&mut ledger, |_| ControlFlow::Continue(()))?;
///     ledgers.push(ledger.to_string().parse()?);
/// }
/// assert_eq!(*Ledger::merge(&ledgers)?.count(), 92);
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ledger {
    question: Question,
    shard: Shard,
    /// The counts of the census that have been begun, in its order.
    terms: Vec<Term>,
    /// For each slot of the census, the sum of the finished jobs.
    sums: Vec<Count>,
    /// How far the work in hand has got. A finished ledger has none.
    notes: Texts,
    /// Set when the last job is done.
    finish: Option<Finish>,
}

/// What all the shards of one count have in common from the start.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Question {
    puzzle: String,
    extent: Extent,
    census: Census,
    distinct: bool,
    /// The slots of a count by square.
    squares: Vec<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Finish {
    divisor: u32,
    placed: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Term {
    split: Split,
    /// So many of the shard's turns are done without a gap, and these further ones.
    done: u64,
    ahead: BTreeSet<u64>,
}

/// How a count was cut into jobs.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Split {
    recipe: Recipe,
    jobs: u64,
    fingerprint: String,
}

impl Ledger {
    /// Which part of the count it is for.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// The numbers of files and of ranks of the board that it counts on.
    pub fn board_size(&self) -> (u32, u32) {
        self.question.size()
    }

    /// The shape and size of that board.
    pub fn extent(&self) -> Extent {
        self.question.extent
    }

    /// Whether all the jobs of its shard are done.
    pub fn is_finished(&self) -> bool {
        self.finish.is_some()
    }

    /// Fails, saying how they differ, unless this ledger can stand in for `wanted`: a saved one
    /// for one that has just been opened.
    pub fn require_same_work(&self, wanted: &Self) -> Result<()> {
        let other_shard = || format!("it is for shard {}, not {}", self.shard, wanted.shard);
        match self
            .question
            .difference(&wanted.question)
            .or((self.shard != wanted.shard).then(other_shard))
        {
            Some(reason) => Err(Error::BadLedger { reason }),
            None => Ok(()),
        }
    }
}

impl Question {
    /// The files and ranks.
    fn size(&self) -> (u32, u32) {
        Board::of(self.extent).map_or((0, 0), |board| (board.width(), board.height()))
    }

    fn difference(&self, wanted: &Self) -> Option<String> {
        let words = |question: &Self| {
            let distinct = if question.distinct { "distinct solutions" } else { "all solutions" };
            format!("{distinct} ({})", question.census)
        };
        if (self.census, self.distinct) != (wanted.census, wanted.distinct) {
            return Some(format!("it counts {}, not {}", words(self), words(wanted)));
        }
        let maps = if self.distinct { ", or counts up to other maps" } else { "" };
        (self != wanted).then(|| format!("it comes from another puzzle, on {}{maps}", self.extent))
    }
}
