//! The flags that bound and steer the work.

use std::time::Duration;

use bytesize::ByteSize;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use standoff_core::Engine;
use standoff_text::question::{Context, Limits};

use crate::{machine, output, watchdog};

#[derive(Clone, Debug, Args)]
#[command(next_help_heading = "Work")]
pub struct LimitArgs {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=4096))]
    pub threads: Option<u16>,

    /// Give up on a board after this long, with status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,

    /// The most memory to use, such as 500MB or 2GiB [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = bytes, allow_negative_numbers = true)]
    pub max_memory: Option<u64>,

    /// Use this engine, for an independent check [default: the best that applies]
    #[arg(long, value_name = "NAME", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(Engine::ALL.iter().map(spellings)).try_map(|name| name.parse::<Engine>()))]
    pub engine: Option<Engine>,
}

impl LimitArgs {
    /// Holds reading and writing to the limits too. Commands begin with this.
    pub fn enforce(&self) {
        watchdog::enforce(self.timeout, self.max_memory);
    }

    /// What a question is lent, once the puzzle is read.
    pub fn context(&self) -> Context {
        output::context(
            Limits {
                threads: self.threads.map(usize::from),
                timeout: self.timeout,
                max_memory: Some(self.memory()),
                engine: self.engine,
                verify: false,
            },
            watchdog::elapsed(),
        )
    }

    pub fn memory(&self) -> u64 {
        self.max_memory.unwrap_or_else(machine::default_memory)
    }
}

/// The same for a question that a second method can answer.
#[derive(Debug, Args)]
#[command(about = None, long_about = None)]
pub struct VerifiableArgs {
    #[command(flatten)]
    pub limits: LimitArgs,

    /// Answer again by a method that shares no search with the first; status 4 if they differ
    #[arg(long, help_heading = "Work")]
    pub verify: bool,
}

impl VerifiableArgs {
    pub fn enforce(&self) {
        self.limits.enforce();
    }

    pub fn context(&self) -> Context {
        let mut context = self.limits.context();
        context.limits.verify = self.verify;
        context
    }
}

fn spellings(engine: &Engine) -> PossibleValue {
    PossibleValue::new(engine.to_string()).alias(engine.to_string().replace("colour", "color"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    /// Thirty years: as good as for ever, and still safe to add to a clock.
    const LONGEST: f64 = 1e9;
    match text.trim().trim_end_matches('s').parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => Ok(Duration::from_secs_f64(seconds.min(LONGEST))),
        _ => Err("expected a number of seconds above 0, such as 30 or 0.5"),
    }
}

fn bytes(text: &str) -> Result<u64, &'static str> {
    match text.trim().parse::<ByteSize>() {
        Ok(size) if size.as_u64() > 0 => Ok(size.as_u64()),
        _ => Err("expected a size above 0, such as 500MB or 2GiB"),
    }
}
