//! What can be asked, and within which limits.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use bytesize::ByteSize;
use serde::Deserialize;
use standoff_core::{Engine, UpTo};
use standoff_text::failure::{Failure, Result};
use standoff_text::question::{self, Classes};
use standoff_text::read::values::keyword;
use standoff_text::source::Text;
use standoff_text::write::keys::Keys;

use crate::error::KEYWORDS;

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub enum Request {
    /// Each board of the puzzle; or with a `shard`, the text of that.
    Count {
        census: String,
        classes: Maps,
        shard: Option<(u32, u32)>,
    },
    Estimate {
        classes: Maps,
    },
    Merge {
        shards: Vec<String>,
    },
    Optimum,
    Formula {
        classes: Maps,
    },
    Solve {
        classes: Maps,
        all: bool,
        nth: Option<String>,
        seed: Option<u64>,
    },
    /// The placement if there is one, and else the puzzle.
    Check,
    Explain,
    Hint {
        excluded: Vec<String>,
    },
    Trace,
    Export {
        is_linear: bool,
    },
    Generate {
        keys: Option<Keys>,
        grade: Option<String>,
        seed: u64,
    },
    /// Each puzzle is a row of that name.
    Compare {
        names: Vec<String>,
        cover: bool,
    },
    Draw {
        what: Subject,
        format: Format,
    },
}

impl Request {
    /// As for the command's `--verify`.
    pub fn can_be_verified(&self) -> bool {
        matches!(
            self,
            Self::Count { .. }
                | Self::Optimum
                | Self::Formula { .. }
                | Self::Check
                | Self::Solve { all: false, nth: None, seed: None, .. }
        )
    }
}

/// One of a few words, with a message that lists them.
pub fn word<T: FromStr + Display>(all: &[T], text: &str) -> Result<T> {
    keyword(all)(&Text::new(KEYWORDS, text))
}

/// What a picture shows.
#[derive(Deserialize)]
#[serde(tag = "sort", rename_all = "lowercase")]
pub enum Subject {
    /// The placement if there is one, and else the givens.
    Position {
        title: Option<String>,
    },
    Heat {
        total: String,
        counts: BTreeMap<String, String>,
        classes: Maps,
    },
    Explanation,
    Booklet {
        title: Option<String>,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Svg,
    Png,
    Pdf,
}

/// Which solutions count as one.
#[derive(Deserialize)]
pub struct Maps {
    distinct: bool,
    up_to: Vec<String>,
}

impl Maps {
    pub fn read(&self) -> Result<Classes> {
        let up_to = self.up_to.iter().map(|maps| word(UpTo::ALL, maps)).collect::<Result<_>>()?;
        Ok(Classes { distinct: self.distinct, up_to })
    }
}

#[derive(Deserialize)]
pub struct Limits {
    timeout: Option<f64>,
    threads: Option<i64>,
    max_memory: Option<String>,
    engine: Option<String>,
    verify: bool,
}

impl Limits {
    pub fn read(&self) -> Result<question::Limits> {
        /// Thirty years: as good as for ever, and still safe to add to a clock.
        const LONGEST: f64 = 1e9;
        let timeout = |seconds: f64| match seconds > 0.0 {
            true => Ok(Duration::from_secs_f64(seconds.min(LONGEST))),
            false => Err(Failure::input("`timeout` is a number of seconds above 0")),
        };
        let threads = |threads| match threads {
            1..=4096 => Ok(threads as usize),
            _ => Err(Failure::input("`threads` is a number from 1 to 4096")),
        };
        let memory = match self.max_memory.as_deref().map(|text| text.trim().parse()) {
            None => standoff_cli::default_memory(),
            Some(Ok(ByteSize(bytes @ 1..))) => bytes,
            _ => {
                return Err(Failure::input(
                    "`max_memory` is a number of bytes above 0, or a size such as \"500MB\"",
                ));
            }
        };
        Ok(question::Limits {
            threads: self.threads.map(threads).transpose()?,
            timeout: self.timeout.map(timeout).transpose()?,
            max_memory: Some(memory),
            engine: self.engine.as_deref().map(|name| word(Engine::ALL, name)).transpose()?,
            verify: self.verify,
        })
    }
}
