//! A ledger as text. Every later release must read what this one writes.
//!
//! ```text
//! standoff ledger 1
//! puzzle <fingerprint> <files> <ranks>                                  (or: <shape> <side>...)
//! question <total|by-amount|by-square> <all|distinct> <square>...
//! shard <number>/<parts>
//! term <recipe> <jobs> <fingerprint> <turns done> <further turn>...     (one for each begun)
//! note <topic> <text>                                                   (any number)
//! sums <count>...
//! finished <divisor> <pieces|->                                         (or: unfinished)
//! checksum <of the lines above>
//! ```
//!
//! A ledger of a board that is no rectangle has format 3, and names its shape. Otherwise one with a note has
//! format 2, and one without keeps format 1, which every release reads.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt;
use std::str::{FromStr, SplitAsciiWhitespace};
use std::sync::Arc;

use itertools::Itertools;

use super::{Finish, Ledger, Question, Shard, Split, Term, WHOLE};
use crate::model::{Board, Count, Engine, Error, Extent, MOST_CHOICES, Result, Square};
use crate::plan::Census;
use crate::runtime::Fingerprint;

const MAGIC: &str = "standoff ledger ";
const VERSIONS: [&str; 3] = ["1", "2", "3"];

impl fmt::Display for Ledger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Question { puzzle, extent, census, distinct, squares } = &self.question;
        let shape = extent.as_rectangle().map_or(format!("{} ", extent.shape()), |_| String::new());
        let classes = if *distinct { "distinct" } else { "all" };
        let mut lines = vec![
            format!("{MAGIC}{}", self.version()),
            format!("puzzle {puzzle} {shape}{}", extent.sides().iter().join(" ")),
            format!("question {census} {classes} {}", squares.iter().join(" ")),
            format!("shard {}", self.shard),
        ];
        for Term { split: Split { recipe, jobs, fingerprint }, done, ahead } in &self.terms {
            lines.push(format!(
                "term {recipe} {jobs} {fingerprint} {done} {}",
                ahead.iter().join(" ")
            ));
        }
        // A note may be very long, and is not copied.
        let mut parts: Vec<Cow<str>> =
            vec![lines.iter().map(|line| line.trim_end()).join("\n").into()];
        for (topic, text) in &self.notes {
            parts.extend([format!("\nnote {topic} ").into(), text.as_str().into()]);
        }
        let finish = match self.finish {
            Some(Finish { divisor, placed: Some(placed) }) => {
                format!("finished {divisor} {placed}")
            }
            Some(Finish { divisor, placed: None }) => format!("finished {divisor} -"),
            None => "unfinished".into(),
        };
        parts.push(format!("\nsums {}\n{finish}", self.sums.iter().join(" ")).into());
        let checksum = Fingerprint::of_text(parts.iter().map(Cow::as_ref));
        writeln!(f, "{}\nchecksum {checksum}", parts.iter().format(""))
    }
}

impl FromStr for Ledger {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refuse = |reason: &str| Error::BadLedger { reason: reason.into() };
        // A copy through another system may gain a byte order mark and other line ends.
        let lines = text.trim_start_matches('\u{feff}').trim_end().lines().collect_vec();
        let version = lines.first().and_then(|line| line.strip_prefix(MAGIC));
        let version = version.ok_or_else(|| refuse("it is no checkpoint or shard of standoff"))?;
        if version.parse::<u32>().is_ok() && !VERSIONS.contains(&version) {
            return Err(refuse(&format!(
                "it has format {version}, and this release reads formats 1 to {}",
                VERSIONS.len()
            )));
        }
        let (body, last) = lines.split_at(lines.len() - 1);
        if last[0].strip_prefix("checksum ")
            != Some(&Fingerprint::of_text(Itertools::intersperse(body.iter().copied(), "\n")))
        {
            return Err(refuse("it is damaged or cut short: its checksum does not match"));
        }
        let ledger =
            read(body).filter(|ledger| version == ledger.version() && ledger.is_coherent());
        ledger.ok_or_else(|| refuse("it is damaged: its lines do not agree"))
    }
}

/// The words of a line after its keyword.
struct Fields<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Fields<'a> {
    fn after(keyword: &str, line: &'a str) -> Option<Self> {
        let mut words = line.split_ascii_whitespace();
        (words.next()? == keyword).then_some(Self(words))
    }

    fn next<T: FromStr>(&mut self) -> Option<T> {
        self.0.next()?.parse().ok()
    }

    fn rest<T: FromStr, C: FromIterator<T>>(self) -> Option<C> {
        self.0.map(|word| word.parse().ok()).collect()
    }
}

fn extent(mut words: Fields) -> Option<Extent> {
    let shape = words.0.clone().next()?.parse().ok().inspect(|_| _ = words.0.next());
    Extent::new(shape.unwrap_or_default(), &words.rest::<u32, Vec<_>>()?).ok()
}

fn read(lines: &[&str]) -> Option<Ledger> {
    let [_, puzzle, question, shard, terms @ .., sums, finish] = lines else { return None };
    let (mut puzzle, mut question) =
        (Fields::after("puzzle", puzzle)?, Fields::after("question", question)?);
    let question = Question {
        puzzle: puzzle.next()?,
        extent: extent(puzzle)?,
        census: question.next()?,
        distinct: question.0.next()? == "distinct",
        squares: question.rest::<Square, _>()?,
    };
    let term = |line: &&str| {
        let mut words = Fields::after("term", line)?;
        let split =
            Split { recipe: words.next()?, jobs: words.next()?, fingerprint: words.next()? };
        Some(Term { split, done: words.next()?, ahead: words.rest::<u64, BTreeSet<_>>()? })
    };
    let (terms, notes) = terms.split_at(terms.partition_point(|line| line.starts_with("term ")));
    let note = |line: &&str| {
        let (topic, text) = line.strip_prefix("note ")?.split_once(' ')?;
        Some((topic.into(), Arc::new(text.into())))
    };
    let finish = match Fields::after("finished", finish) {
        Some(mut words) => Some(Finish { divisor: words.next()?, placed: words.next() }),
        None => Fields::after("unfinished", finish).map(|_| None)?,
    };
    Some(Ledger {
        question,
        shard: Fields::after("shard", shard)?.next::<Shard>()?,
        terms: terms.iter().map(term).collect::<Option<_>>()?,
        notes: notes.iter().map(note).collect::<Option<_>>()?,
        sums: Fields::after("sums", sums)?.rest::<Count, _>()?,
        finish,
    })
}

impl Ledger {
    fn version(&self) -> &'static str {
        VERSIONS
            [self.question.extent.as_rectangle().map_or(2, |_| usize::from(!self.notes.is_empty()))]
    }

    /// Whether it could have been written by [`Ledger::fill`]. A checksum shows only that it is
    /// as it was written.
    fn is_coherent(&self) -> bool {
        let Question { extent, census, ref squares, .. } = self.question;
        let in_bounds = |term: &Term| {
            let turns = self.shard.turns(term.split.jobs);
            let turns = turns.end - turns.start;
            let recipe = &term.split.recipe;
            (recipe.name == WHOLE || Engine::of_recipe(recipe).is_some())
                && term.done <= turns
                && term.ahead.iter().all(|&turn| term.done < turn && turn < turns)
        };
        let slots = match census {
            Census::Total => self.sums.len() == 1,
            Census::ByAmount => !self.sums.is_empty(),
            Census::BySquare => self.sums.len() == squares.len() + 1,
        };
        slots
            && Board::of(extent).is_ok_and(|board| {
                board.area() <= MOST_CHOICES && squares.iter().all(|&at| board.contains(at))
            })
            && self.terms.iter().all(in_bounds)
            && self.finish.is_none_or(|finish| {
                finish.divisor > 0 && self.terms.iter().all(|term| term.left(self.shard) == 0)
            })
    }
}
