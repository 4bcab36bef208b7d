//! The text around a grid: titles, comments, and the other keys of a program's data.
//!
//! A number of stars is read. Any other mention of stars, and any number that they could be, is kept
//! as a doubt. A rule of another sort is refused.

use super::Grid;
use super::words::Words;
use crate::failure::Result;
use crate::source::{Place, Text};

/// A grid whose margin is being read.
pub(super) struct Margin {
    grid: Grid,
    is_contradicted: bool,
}

/// The grid with what these lines say of it.
pub(super) fn read(grid: Grid, lines: impl IntoIterator<Item = Text>) -> Result<Grid> {
    let mut margin = Margin::new(grid);
    lines.into_iter().try_for_each(|line| margin.read(&line, true, || line.place().clone()))?;
    Ok(margin.finish())
}

impl Margin {
    pub(super) fn new(grid: Grid) -> Self {
        Self { grid, is_contradicted: false }
    }

    /// Takes in a line. One that is not `about_the_whole` is about a row, say, and may tell its number.
    pub(super) fn read(
        &mut self,
        line: &str,
        about_the_whole: bool,
        place: impl Fn() -> Place,
    ) -> Result<()> {
        let grid = &mut self.grid;
        let words = Words::new(line, grid.size);
        if let Some(word) = words.rule() {
            return Err(place()
                .error(format!("`{word}` could change the puzzle, and is not read beside a grid"))
                .help("take it out, and state it by a key such as <key given>"));
        }
        for stars in words.stars() {
            if *grid.stars.get_or_insert(stars) != stars && !self.is_contradicted {
                (self.is_contradicted, grid.doubt) = (true, Some(place()));
            }
        }
        if words.stars().next().is_none() && !line.is_empty() {
            grid.title.get_or_insert_with(&place);
            if words.has_star() || about_the_whole && words.has_fitting_number() {
                grid.doubt.get_or_insert_with(place);
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Grid {
        self.grid.stars.take_if(|_| self.is_contradicted);
        self.grid
    }
}
