//! A region puzzle from a screenshot, with the player's marks.

use std::time::Duration;

use itertools::Itertools;
use standoff_core::{Solver, Square, Verdict};
pub use standoff_vision::Image;
use standoff_vision::{Doubt, Mark, Reading, Unreadable};

use super::description::{Description, Played};
use super::file;
use crate::failure::{Failure, Result};
use crate::source::Text;
use crate::wording::{counted, listed};

/// A message names at most so many squares.
const MOST_NAMED: usize = 12;
const TIME_TO_CHECK: Duration = Duration::from_secs(2);
const WHOLE_BOARD: &str = "take a screenshot of the whole board, with nothing over it and no move marked as an error; a photograph cannot be read";

/// What a screenshot shows, as far as that can be told.
pub struct Screenshot {
    /// The puzzle, with the player's marks. It is a guess if there are doubts.
    pub description: Description,
    /// A sentence for each thing that is not clear.
    pub doubts: Vec<String>,
    /// The squares that those are about, in order.
    pub doubtful: Vec<Square>,
    /// Where the board is in the image: its left, top, width and height.
    pub frame: [f32; 4],
}

impl Screenshot {
    /// Reads the image that messages call `name`.
    pub fn read(name: &str, image: &Image) -> Result<Self> {
        let reading = standoff_vision::read(image).map_err(|why| unreadable(name, why))?;
        let Reading { side, regions, colours, marks, doubts, frame, is_tight } = &reading;
        let square = |at: usize| Square::new((at % side) as u32, (side - 1 - at / side) as u32);
        let marked =
            |mark: Mark| marks.iter().positions(|&it| it == mark).map(square).sorted().collect();
        let label = |&region: &usize| match colours {
            Some(names) => names[region].clone(),
            None => Square::file_name(region as u32).to_uppercase(),
        };
        let rows = regions.chunks(*side).map(|row| row.iter().map(label).join(" ")).join("\n");
        let mut description = Description::of_grid(file::parse_regions(&Text::new(name, rows))?)?;
        description.played =
            Some(Played { pieces: marked(Mark::Piece), crosses: marked(Mark::Cross) });

        let (mut sentences, mut doubtful) = (Vec::new(), Vec::new());
        for doubt in doubts {
            let (Doubt::Colours(_, squares) | Doubt::Region(squares) | Doubt::Mark(squares)) =
                doubt;
            let squares = squares.iter().copied().map(square).sorted().collect_vec();
            let (named, rows) = (named(&squares), counted(side, "row"));
            sentences.push(match doubt {
                Doubt::Colours(colours, _) => format!(
                    "the board has {rows} but {}, and the region of {named} is not clear",
                    counted(colours, "colour")
                ),
                Doubt::Region(_) => format!("the region of {named} is not clear"),
                Doubt::Mark(_) => format!("it is not clear what is on {named}"),
            });
            doubtful.extend(squares);
        }
        // Published puzzles have one solution. Hints for a part of one would call right moves wrong.
        if *is_tight && sentences.is_empty() && has_several_solutions(&description) {
            sentences.push("the board may be cut off, as it reaches the edge of the image and has several solutions".into());
        }
        let doubtful = doubtful.into_iter().sorted().dedup().collect();
        Ok(Self { description, doubts: sentences, doubtful, frame: *frame })
    }
}

fn has_several_solutions(description: &Description) -> bool {
    description.puzzle().is_ok_and(|puzzle| {
        matches!(
            Solver::new(&puzzle).threads(1).timeout(TIME_TO_CHECK).verdict(),
            Ok(Verdict::Several(..))
        )
    })
}

/// The puzzle in the contents of a file, if they are an image. A doubt is a failure.
#[cfg(not(target_family = "wasm"))]
pub fn describe(name: &str, bytes: &[u8]) -> Option<Result<Description>> {
    use standoff_vision::DecodeError::{Damaged, TooManyBytes, TooManyPixels};
    let read = || {
        let image = standoff_vision::decode(bytes).map_err(|error| match error {
            TooManyBytes => {
                Failure::limit(format!("{name} is larger than the limit of 32 MiB for an image"))
            }
            TooManyPixels => {
                Failure::limit(format!("{name} has more than the limit of 50 million pixels"))
            }
            Damaged(why) => Failure::input(format!("{name} is a damaged image: {why}")),
        })?;
        let Screenshot { description, doubts, .. } = Screenshot::read(name, &image)?;
        match doubts.is_empty() {
            true => Ok(description),
            false => Err(Failure::input(format!(
                "{name} cannot be read for certain: {}",
                doubts.join("; ")
            ))
            .help(WHOLE_BOARD)
            .help(
                "or open the image in the page of <ask web>, where each square can be corrected",
            )),
        }
    };
    standoff_vision::is_image(bytes).then(read)
}

/// A browser decodes images itself.
#[cfg(target_family = "wasm")]
pub fn describe(_: &str, _: &[u8]) -> Option<Result<Description>> {
    None
}

fn unreadable(name: &str, why: Unreadable) -> Failure {
    let message = match why {
        Unreadable::NoBoard => format!("no board was found in {name}"),
        Unreadable::CutOff => format!("a part of the board in {name} is cut off"),
        Unreadable::SeveralBoards => {
            return Failure::input(format!("{name} shows more than one board"))
                .help("crop it to one of them");
        }
        Unreadable::Size(columns, rows) => format!(
            "the grid in {name} has {columns} columns and {rows} rows, but a puzzle is square, from 4x4 to 30x30"
        ),
    };
    Failure::input(message).help(WHOLE_BOARD)
}

fn named(squares: &[Square]) -> String {
    let more = squares.len().checked_sub(MOST_NAMED).filter(|&more| more > 1);
    let named = squares[..squares.len() - more.unwrap_or(0)].iter().map(Square::to_string);
    listed(named.chain(more.map(|more| format!("{more} more squares"))), "and")
}
