//! Sheets of paper, in CSS pixels. A page is laid out once, for A4 and US Letter, and scaled to any other size.

use std::str::FromStr;

use standoff_text::Failure;

use super::drawing::Point;

/// What is printed on a page, with the page number.
pub const WIDTH: f32 = 680.0;
pub const HEIGHT: f32 = 976.0;
/// The least paper that has room for that. The margins are those of A4 beside it, and of Letter above and below.
const LEAST: Point = (793.7, 1056.0);
const TOP: f32 = 56.0;

/// How far a small picture is enlarged.
const LARGEST_SCALE: f32 = 1.5;

const INCH: f32 = 96.0;
const MILLIMETRE: f32 = INCH / 25.4;

/// A size of paper: `a3`, `a4`, `a5`, `a6`, `letter`, `legal`, or a width and a height such as `6x9in` or `170x240mm`.
/// The default is A4, with margins that also let it be printed on Letter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paper(Point);

impl Default for Paper {
    fn default() -> Self {
        Self((793.7, 1122.5))
    }
}

impl FromStr for Paper {
    type Err = Failure;

    fn from_str(text: &str) -> Result<Self, Failure> {
        let word = text.to_lowercase().replace(' ', "");
        let measured = match &*word {
            "a3" => "297x420mm",
            "a4" => return Ok(Self::default()),
            "a5" => "148x210mm",
            "a6" => "105x148mm",
            "letter" => "8.5x11in",
            "legal" => "8.5x14in",
            other => other,
        };
        let size = [("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("in", INCH)]
            .into_iter()
            .find_map(|(name, unit)| {
                let (width, height) = measured.strip_suffix(name)?.split_once(['x', '×'])?;
                let length = |number: &str| {
                    Some(number.parse::<f32>().ok()? * unit)
                        .filter(|it| (2.0 * INCH..=50.0 * INCH).contains(it))
                };
                length(width).zip(length(height))
            });
        size.map(Self).ok_or_else(|| {
            Failure::input(format!("`{text}` is no size of paper"))
                .help("give a3, a4, a5, a6, letter or legal, or two sides from 2 to 50 inches, as in 6x9in or 170x240mm")
        })
    }
}

/// Where a drawing goes on a sheet.
pub struct Fit {
    pub paper: Point,
    pub corner: Point,
    pub scale: f32,
}

impl Paper {
    /// For a page that is laid out within [`WIDTH`] and [`HEIGHT`].
    pub(crate) fn page(self) -> Fit {
        let Self(paper @ (width, height)) = self;
        let scale = (width / LEAST.0).min(height / LEAST.1);
        let top = TOP.min((height / scale - HEIGHT) / 2.0) * scale;
        Fit { paper, corner: ((width - WIDTH * scale) / 2.0, top), scale }
    }

    /// For a drawing of this size on a sheet of its own, which is turned if that suits it better.
    pub(crate) fn fit(self, (width, height): Point) -> Fit {
        let page = self.page();
        let scale = |across: f32, down: f32| {
            (across / width).min(down / height).min(LARGEST_SCALE) * page.scale
        };
        let (upright, turned) = (scale(WIDTH, HEIGHT), scale(HEIGHT - 20.0, WIDTH));
        let (paper, scale) = if turned > upright * 1.15 {
            ((self.0.1, self.0.0), turned)
        } else {
            (self.0, upright)
        };
        Fit { paper, corner: ((paper.0 - width * scale) / 2.0, page.corner.1), scale }
    }
}
