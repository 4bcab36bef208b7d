//! The flags that bound and steer the work.

use clap::Args;
use standoff_core::Engine;
use standoff_request::{Limits, StatedLimits};
use standoff_text::failure::Result;
use standoff_text::source::Text;

use super::{Offered, TYPED, Typed};
use crate::{machine, watchdog};

#[derive(Clone, Args)]
#[command(next_help_heading = "Work")]
pub struct LimitArgs {
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = TYPED, allow_negative_numbers = true)]
    threads: Option<Text>,

    /// Give up on a board after this long, with status 3
    #[arg(long, value_name = "SECONDS", value_parser = TYPED, allow_negative_numbers = true)]
    timeout: Option<Text>,

    /// The most memory to use, such as 500MB or 2GiB [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = TYPED, allow_negative_numbers = true)]
    max_memory: Option<Text>,

    /// Use this engine, for an independent check [default: the best that applies]
    #[arg(long, value_name = "NAME", value_parser = Typed(Offered::new(Engine::ALL)))]
    engine: Option<Text>,
}

impl LimitArgs {
    /// The limits for questions, and the memory that the user has stated.
    pub fn read(&self) -> Result<(Limits, Option<u64>)> {
        let Self { threads, timeout, max_memory, engine } = self.clone();
        let limits = StatedLimits { threads, timeout, max_memory, engine }.read()?;
        let memory = limits.max_memory.unwrap_or_else(machine::default_memory);
        Ok((Limits { max_memory: Some(memory), ..limits }, limits.max_memory))
    }

    /// Holds reading and writing to the limits too. Commands begin with this.
    pub fn enforce(&self) -> Result<Limits> {
        let (limits, stated_memory) = self.read()?;
        watchdog::enforce(limits.timeout, stated_memory);
        Ok(limits)
    }
}
