//! The choices that a setter has in printing puzzles.

use itertools::Itertools;
use standoff_core::Puzzle;
use standoff_text::failure::{Failure, Result};
use standoff_text::wording::either;
use standoff_text::write::caption;

use super::font::Line;
use super::paper::Paper;

/// The columns and rows in which puzzles can be set on a page.
const GRIDS: [(usize, usize); 8] = [(1, 1), (1, 2), (1, 3), (2, 2), (2, 3), (2, 4), (3, 3), (3, 4)];
/// The most characters in the rules, and in a byline. More would leave no room for a board.
const LONGEST_RULES: usize = 600;
const LONGEST_BYLINE: usize = 200;

/// How a [`Position`](crate::Position) or a [`Booklet`](crate::Booklet) is printed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Print {
    /// The paper of a PDF.
    pub paper: Paper,
    /// The puzzles on each page of a booklet: 1, 2, 3, 4, 6, 8, 9 or 12. By default, as many as leave room for a pencil.
    pub per_page: Option<usize>,
    /// A line under the title, such as the setter's name.
    pub byline: Option<String>,
    /// What is printed in place of the usual rules. It may be empty.
    pub rules: Option<String>,
    /// Whether the files and ranks go unnamed.
    pub hides_coordinates: bool,
    /// Whether the regions go without their labels.
    pub hides_labels: bool,
}

impl Print {
    /// Fails unless all of it can be printed as it is, under this title.
    pub fn check(&self, title: Option<&str>) -> Result<()> {
        if let (Some(number), None) = (self.per_page, self.grid()) {
            let numbers = either(GRIDS.map(|(columns, rows)| columns * rows));
            return Err(Failure::input(format!("a page holds {numbers} puzzles, not {number}")));
        }
        let texts = [
            ("byline", &self.byline, LONGEST_BYLINE),
            ("text of the rules", &self.rules, LONGEST_RULES),
        ];
        for (what, text, most) in texts {
            if text.as_ref().is_some_and(|text| text.chars().count() > most) {
                return Err(Failure::limit(format!(
                    "the {what} is past the limit of {most} characters"
                )));
            }
        }
        let title = title.unwrap_or_default().chars().take(LONGEST_RULES).collect();
        let texts = [Some(&title), self.byline.as_ref(), self.rules.as_ref()].into_iter().flatten();
        refuse_missing(texts.flat_map(|text| Line::new(text).missing().collect_vec()))
    }

    /// The columns and rows of a page, if their number was chosen.
    pub(crate) fn grid(&self) -> Option<(usize, usize)> {
        GRIDS.into_iter().find(|(columns, rows)| Some(columns * rows) == self.per_page)
    }

    pub(crate) fn rules_of(&self, puzzle: &Puzzle) -> String {
        self.rules.clone().unwrap_or_else(|| caption::instructions(puzzle))
    }

    /// The byline and then some text, each on lines of its own.
    pub(crate) fn signed(&self, text: &str) -> String {
        self.byline
            .as_deref()
            .into_iter()
            .chain([text])
            .filter(|it| !it.trim().is_empty())
            .join("\n")
    }
}

/// Fails if a letter is among the characters that would be drawn as boxes.
pub(crate) fn refuse_missing(characters: impl Iterator<Item = char>) -> Result<()> {
    const MOST_NAMED: usize = 8;
    match String::from_iter(characters.filter(|it| it.is_alphabetic()).unique().take(MOST_NAMED)) {
        none if none.is_empty() => Ok(()),
        some if cfg!(target_family = "wasm") => {
            Err(Failure::input(format!("this page's font cannot set `{some}`"))
                .help("the standoff command can use any font of your machine"))
        }
        some => Err(Failure::input(format!("no font of this machine has `{some}`"))
            .help("install one that does, such as a Noto font")
            .help("or name a font's file with <option font>, which <ask draw> takes")),
    }
}
