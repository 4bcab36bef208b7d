//! The names of the formats.

use crate::failure::{Failure, Result};
use crate::phrase::Phrase;
use crate::wording::either;

/// The form in which an answer is wanted.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    serde::Deserialize,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    /// For people.
    Text,
    /// One object a line.
    #[default]
    Json,
    /// A board as a `layout`.
    Ascii,
    /// A solution a line.
    Squares,
    /// The first field of a FEN.
    Fen,
    /// A picture made of outlines.
    Svg,
    /// A picture made of pixels.
    Png,
    /// A picture on pages, for print.
    Pdf,
    /// For spreadsheets.
    Csv,
    /// A table for documents.
    Markdown,
    /// The OEIS form, `n value`.
    Bfile,
    /// Clauses for a SAT solver.
    Dimacs,
    /// An integer program, in the form of CPLEX.
    Lp,
    /// A puzzle file.
    Toml,
    /// An address of puzz.link.
    Url,
}

impl Format {
    /// Whether it is drawn, not written.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Pdf)
    }

    /// Fails unless it is one of those that an answer has.
    pub fn require_among(self, offered: &[Self]) -> Result<()> {
        match offered.contains(&self) {
            true => Ok(()),
            false => Err(Failure::input(format!("this answer cannot be written as {self}"))
                .help(Phrase::new("<option format> may be {}", &[&either(offered)]))),
        }
    }

    /// The format that a file's extension stands for.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_lowercase().as_str() {
            "txt" | "out" | "log" => Some(Self::Text),
            "jsonl" | "ndjson" => Some(Self::Json),
            "cnf" => Some(Self::Dimacs),
            "md" => Some(Self::Markdown),
            name => name.parse().ok(),
        }
    }
}
