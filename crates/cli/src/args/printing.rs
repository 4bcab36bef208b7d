//! The flags that say how puzzles are printed.

use clap::Args;
use standoff_request::Printing;

#[derive(Clone, Args)]
#[command(next_help_heading = "Printing", about = None, long_about = None)]
pub struct PrintArgs {
    /// The paper of a PDF: a3 to a6, letter, legal, or a size such as 6x9in or 170x240mm [default: a4]
    #[arg(long, value_name = "SIZE")]
    paper: Option<String>,

    /// The puzzles on each page of a PDF: 1, 2, 3, 4, 6, 8, 9 or 12 [default: as many as leave room for a pencil]
    #[arg(long, value_name = "K")]
    per_page: Option<usize>,

    /// A line under the title, such as your name
    #[arg(long, value_name = "TEXT")]
    byline: Option<String>,

    /// Your own wording of the rules; an empty text leaves them out
    #[arg(long, value_name = "TEXT")]
    rules_text: Option<String>,

    /// Leave out the letters and numbers round each board
    #[arg(long)]
    no_coordinates: bool,

    /// Leave out the letters of the regions
    #[arg(long)]
    no_labels: bool,

    /// The font of all text: an installed family, or a TrueType or OpenType file
    #[arg(long, value_name = "NAME|FILE")]
    font: Option<String>,
}

impl PrintArgs {
    pub fn options(&self) -> Printing {
        let Self { paper, per_page, byline, rules_text, no_coordinates, no_labels, font } =
            self.clone();
        Printing { paper, per_page, byline, rules_text, no_coordinates, no_labels, font }
    }
}
