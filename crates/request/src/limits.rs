//! What the work may use. The host grants that beside a request, so no page can raise it.

use std::time::Duration;

use bytesize::ByteSize;
use serde::Deserialize;
use standoff_core::Engine;
use standoff_text::failure::Result;
use standoff_text::read::values::keyword;
use standoff_text::source::Text;

/// Thirty years: as good as for ever, and still safe to add to a clock.
const LONGEST_SECONDS: f64 = 1e9;

/// Where a limit is absent, the library's default holds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    /// The most threads.
    pub threads: Option<usize>,
    /// The time for each board.
    pub timeout: Option<Duration>,
    /// In bytes.
    pub max_memory: Option<u64>,
    /// The engine that the user insists on.
    pub engine: Option<Engine>,
}

/// The limits as the user typed them.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct StatedLimits {
    /// A number.
    pub threads: Option<Text>,
    /// In seconds.
    pub timeout: Option<Text>,
    /// Bytes, or a size such as `500MB`.
    pub max_memory: Option<Text>,
    /// A name.
    pub engine: Option<Text>,
}

impl StatedLimits {
    /// Fails on the first that is out of bounds.
    pub fn read(&self) -> Result<Limits> {
        let threads = |text: &Text| match text.trim().parse() {
            Ok(threads @ 1..=4096) => Ok(threads),
            _ => Err(text.error("<option threads> is a number from 1 to 4096")),
        };
        let timeout =
            |text: &Text| match text.trim().trim_end_matches('s').parse::<f64>() {
                Ok(seconds) if seconds > 0.0 => {
                    Ok(Duration::from_secs_f64(seconds.min(LONGEST_SECONDS)))
                }
                _ => Err(text
                    .error("<option timeout> is a number of seconds above 0, such as 30 or 0.5")),
            };
        let memory = |text: &Text| match text.trim().parse() {
            Ok(ByteSize(bytes @ 1..)) => Ok(bytes),
            _ => Err(text.error("<option max_memory> is a size above 0, such as 500MB or 2GiB")),
        };
        Ok(Limits {
            threads: self.threads.as_ref().map(threads).transpose()?,
            timeout: self.timeout.as_ref().map(timeout).transpose()?,
            max_memory: self.max_memory.as_ref().map(memory).transpose()?,
            engine: self.engine.as_ref().map(keyword(Engine::ALL)).transpose()?,
        })
    }
}
