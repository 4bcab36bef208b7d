//! The puzzle in pixels that a browser has decoded. A person then checks the reading, so a doubt is no failure.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use standoff_text::failure::{Failure, Result};
use standoff_text::read::screenshot::{self, Image};
use standoff_text::write::json::Squares;
use ts_rs::TS;

use crate::context::{Ask, Context};
use crate::report::Report;

/// Asks what an image shows. It has three bytes for each pixel, row by row, in base 64.
#[derive(Deserialize, TS)]
pub struct Screenshot {
    width: usize,
    pixels: String,
}

/// The likeliest reading of an image.
#[derive(Serialize, TS)]
pub struct Sighting<'a> {
    /// The puzzle as a file.
    text: String,
    pieces: Squares<'a>,
    crosses: Squares<'a>,
    /// A sentence for each thing that is not clear, and the squares that those are about.
    doubts: &'a [String],
    doubtful: Squares<'a>,
    /// Where the board is in the image: its left, top, width and height.
    frame: [f32; 4],
}

impl Ask for Screenshot {
    type Answer<'a> = Sighting<'a>;

    fn ask(&self, _: &Context, mut show: impl FnMut(Sighting) -> Result<()>) -> Result<Report> {
        let image = BASE64_STANDARD
            .decode(&self.pixels)
            .ok()
            .and_then(|bytes| Image::new(self.width, &bytes));
        let image = image.ok_or_else(|| Failure::input("the pixels make no image"))?;
        let screenshot::Screenshot { description, doubts, doubtful, frame } =
            screenshot::Screenshot::read("the image", &image)?;
        let (text, played) = (
            description.keys(&description.puzzle()?).to_string(),
            description.played.unwrap_or_default(),
        );
        let [pieces, crosses, doubtful] =
            [&played.pieces, &played.crosses, &doubtful].map(|it| Squares(it));
        show(Sighting { text, pieces, crosses, doubts: &doubts, doubtful, frame })
            .map(Report::silent)
    }
}
