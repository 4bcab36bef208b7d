//! The flags that say where the answer goes, and in which format.

use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args};
use standoff_text::failure::{Failure, Result};
use standoff_text::wording::either;
use standoff_text::write::Format;

use crate::output::sink::Sink;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// How to write the answer [default: text]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,

    /// Write the answer to this file. Its extension picks the format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Narrows `--format`, and its help, to what one command writes.
pub fn formats(offered: &'static [Format]) -> impl FnOnce(Arg) -> Arg {
    let names = PossibleValuesParser::new(offered.iter().map(<&str>::from));
    |arg| arg.value_parser(names.try_map(|name| name.parse::<Format>()))
}

impl OutputArgs {
    /// The file to write, unless the answer goes to standard output.
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// Checks the destination, for an answer that has one form whatever the extension.
    pub fn sink(&self) -> Result<Sink> {
        self.path().map_or_else(|| Ok(Sink::standard_output()), Sink::file)
    }

    /// Settles the format and checks the destination. Commands do so before any long work. The first
    /// that is offered is the default.
    pub fn open(&self, offered: &[Format]) -> Result<(Format, Sink)> {
        let format = match (self.format, self.path().and_then(Path::extension)) {
            (Some(format), _) => format,
            (None, _) if self.path().is_some_and(is_bfile) => Format::Bfile,
            (None, None) => offered[0],
            (None, Some(extension)) => {
                let extension = extension.to_string_lossy();
                Format::of_extension(&extension).ok_or_else(|| {
                    Failure::input(format!("--output: no format has the extension `.{extension}`"))
                        .help(format!("name one with --format: {}", either(offered)))
                })?
            }
        };
        format.require_among(offered)?;
        let sink = self.sink()?;
        if matches!(format, Format::Png | Format::Pdf) && sink.is_terminal() {
            let name = format.to_string().to_uppercase();
            return Err(Failure::input(format!(
                "a {name} is binary, and is not written to a terminal"
            ))
            .help(format!("name a file with -o picture.{format}, or pipe it to a viewer")));
        }
        Ok((format, sink))
    }
}

/// Whether a file is called as the OEIS calls its b-files: `b000170.txt`.
fn is_bfile(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let number = name.strip_prefix('b').and_then(|name| name.strip_suffix(".txt"));
    number.is_some_and(|digits| digits.len() == 6 && digits.bytes().all(|b| b.is_ascii_digit()))
}
