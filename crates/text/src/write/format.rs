//! The names of the formats.

/// A value of `--format`.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    /// For people.
    Text,
    /// One object a line.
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
