//! Reads a grid of region labels, in the forms that setters, sites and programs write.
//!
//! A text has a plain reading, with a row on each line, unless that fails. Where it fails or cannot be
//! a puzzle with stars, each of the other readers offers the grids that it can see in the text. The
//! likeliest is the pasted reading; two that are equally likely are an error.

mod borders;
mod grid;
mod heading;
mod json;
mod json_keys;
mod lines;
mod margin;
mod marks;
mod notation;
mod one_line;
pub(super) mod plain;
mod program;
mod puzzlink;
mod row;
mod words;

use std::collections::HashMap;
use std::sync::Arc;

use super::foreign;
use crate::failure::{Failure, Result};
use crate::source::{Place, Text};

pub use borders::region_in_parts;
pub use grid::Grid;
pub(super) use grid::most_stars;
pub(super) use puzzlink::akari;
pub use puzzlink::is_address;

/// The readings of one text. Which of them holds depends on the rest of the puzzle.
#[derive(Clone, Debug)]
pub struct Regions {
    /// The text that was read.
    pub text: Text,
    /// Whether it is the value of a key in a puzzle file, and no file or argument of its own.
    pub is_key: bool,
    /// Whether it is a list, whose items tell where the rows end.
    pub(super) is_list: bool,
    /// The plain reading, or the pasted one if there is no other.
    pub usual: Arc<Grid>,
    /// The pasted reading, if there is a plain one too.
    pub pasted: Option<Result<Arc<Grid>>>,
}

impl Regions {
    /// Reads a grid in any of its forms.
    pub fn parse(text: &Text) -> Result<Self> {
        foreign::refuse_text(text)?;
        match puzzlink::read(&text.trimmed()) {
            Some(grid) => Ok(Self::new(text, grid?, None)),
            None => Self::with_plain_reading(text, plain::read(text)),
        }
    }

    pub(super) fn with_plain_reading(text: &Text, plain: Result<Grid>) -> Result<Self> {
        let is_settled = plain.as_ref().is_ok_and(Grid::is_regular);
        let pasted = if is_settled { None } else { pasted(text) };
        match (plain, pasted) {
            (Ok(plain), pasted) => {
                let is_new = |other: &Result<Grid>| {
                    !other.as_ref().is_ok_and(|other| other.is_same_as(&plain))
                };
                let pasted = pasted.filter(is_new);
                Ok(Self::new(text, plain, pasted))
            }
            (Err(_), Some(pasted)) => Ok(Self::new(text, pasted?, None)),
            (Err(failure), None) => Err(failure),
        }
    }

    fn new(text: &Text, usual: Grid, pasted: Option<Result<Grid>>) -> Self {
        let pasted = pasted.map(|other| other.map(Arc::new));
        Self { text: text.trimmed(), is_key: false, is_list: false, usual: usual.into(), pasted }
    }

    /// Where the text stands.
    pub fn place(&self) -> &Place {
        self.text.place()
    }

    /// Where each label first stands in a row, if that can be told.
    pub(super) fn places<'a>(&'a self, grid: &Grid) -> impl Fn(&str) -> Place + use<'a> {
        let rows = self.text.lines().rev().map(row::labels);
        let rows = rows.filter(|row| row.len() >= grid.size.width as usize);
        let first: HashMap<_, _> =
            rows.flat_map(|row| row.into_iter().rev()).map(|label| (label, label)).collect();
        move |label| {
            first
                .get(label)
                .map_or(self.place().clone(), |found| self.text.part(found).place().clone())
        }
    }
}

/// The likeliest grid in the text; or else why the one that it seems to have cannot be read.
fn pasted(text: &Text) -> Option<Result<Grid>> {
    let place = text.trimmed().place().clone();
    let readings = match json::read(text) {
        Some(grids) if grids.is_empty() => {
            return Some(Err(place
                .error("this is JSON, but no grid of regions was found in it")
                .help("it may hold a list of rows, or a list of squares for each region")));
        }
        Some(grids) => grids,
        None => {
            let mut grids = program::read(text);
            // Brackets in a title make no grid, and those of a program are no labels.
            let is_small = |grid: &Grid| grid.size.width.min(grid.size.height) <= 2;
            if grids.iter().all(|grid| grid.as_ref().is_ok_and(is_small)) {
                grids.extend(lines::read(text));
            }
            grids
        }
    };
    let (mut grids, mut failures) = (Vec::new(), Vec::new());
    for reading in readings {
        match reading {
            Ok(grid) => grids.push(grid.with_at_as_hole()),
            Err(failure) => failures.push(failure),
        }
    }

    let best = grids.iter().map(Grid::likelihood).max();
    if best.is_none_or(|(is_large, is_regular, _)| !(is_large && is_regular))
        && !failures.is_empty()
    {
        return Some(Err(failures.swap_remove(0)));
    }
    let mut likeliest = grids.into_iter().filter(|grid| Some(grid.likelihood()) == best);
    let grid = likeliest.next()?;
    Some(match likeliest.find(|other| !other.is_same_as(&grid)) {
        Some(other) => Err(ambiguous(&place, &grid, &other)),
        None => Ok(grid),
    })
}

pub(super) fn ambiguous(place: &Place, one: &Grid, other: &Grid) -> Failure {
    let start = |grid: &Grid| {
        let row = grid.squares().take(grid.size.width.min(8) as usize);
        row.map(|(_, label)| label.unwrap_or("#")).collect::<Vec<_>>().join(" ")
    };
    let message = format!(
        "this text has two readings: a grid of {one} that begins `{}`, and one of {other} that begins `{}`",
        start(one),
        start(other)
    );
    place.error(message).help("keep one grid, with a row on each line")
}

fn second_grid(place: &Place) -> Failure {
    place
        .error("this is a second grid, which could be another puzzle, holes or a player's marks")
        .help(
            "keep one grid; a line `---` parts several puzzles, and <key holes> and <key given> add to one",
        )
}
