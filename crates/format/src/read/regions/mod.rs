//! Reads a grid of region labels, in the forms that setters, sites and programs write.
//!
//! A text has a plain reading, with a row on each line, unless that fails. Where it fails or cannot be
//! a puzzle with stars, each of the other readers offers the grids that it can see in the text. The
//! likeliest is the pasted reading; two that are equally likely are an error.

mod borders;
mod grid;
mod heading;
mod lines;
mod marks;
mod notation;
mod one_line;
pub(super) mod plain;
mod program;
mod puzzlink;
mod row;

use std::sync::Arc;

use crate::failure::{Failure, Result};
use crate::source::{Place, Text};

pub use borders::region_in_parts;
pub use grid::Grid;
pub use puzzlink::is_address;

/// The readings of one text. Which of them holds depends on the rest of the puzzle.
#[derive(Clone, Debug)]
pub struct Regions {
    /// Where the text stands.
    pub place: Place,
    /// The plain reading, or the pasted one if there is no other.
    pub usual: Arc<Grid>,
    /// The pasted reading, if there is a plain one too.
    pub pasted: Option<Result<Arc<Grid>>>,
}

impl Regions {
    /// Reads a grid in any of its forms.
    pub fn parse(text: &Text) -> Result<Self> {
        match puzzlink::read(&text.trimmed()) {
            Some(grid) => Ok(Self {
                place: text.trimmed().place().clone(),
                usual: grid?.into(),
                pasted: None,
            }),
            None => Self::with_plain_reading(text, plain::read(text)),
        }
    }

    pub(super) fn with_plain_reading(text: &Text, plain: Result<Grid>) -> Result<Self> {
        let place = text.trimmed().place().clone();
        let is_settled = plain.as_ref().is_ok_and(Grid::is_regular);
        let pasted = if is_settled { None } else { pasted(text, &place) };
        Ok(match (plain, pasted) {
            (Ok(plain), pasted) => {
                let is_new = |other: &Result<Grid>| {
                    !other.as_ref().is_ok_and(|other| other.is_same_as(&plain))
                };
                let pasted = pasted.filter(is_new).map(|other| other.map(Arc::new));
                Self { place, usual: plain.into(), pasted }
            }
            (Err(_), Some(pasted)) => Self { place, usual: pasted?.into(), pasted: None },
            (Err(failure), None) => return Err(failure),
        })
    }
}

/// The likeliest grid in the text; or else why the one that it seems to have cannot be read.
fn pasted(text: &Text, place: &Place) -> Option<Result<Grid>> {
    let mut readings: Vec<_> = program::read(text).into_iter().map(Ok).collect();
    // Brackets in a title make no grid, and those of a program are no labels.
    if !readings.iter().flatten().any(|grid| grid.size.width.min(grid.size.height) > 2) {
        readings.extend(lines::read(text));
    }
    let (mut grids, mut failures) = (Vec::new(), Vec::new());
    for reading in readings {
        match reading {
            Ok(grid) => grids.push(grid.with_at_as_hole()),
            Err(failure) => failures.push(failure),
        }
    }
    // No puzzle with stars is smaller than 4x4, so `AABB AABB CCDD CCDD` is not four labels.
    let likelihood = |grid: &Grid| {
        (grid.is_square() && grid.size.width >= 4, grid.is_regular(), grid.is_square())
    };
    let best = grids.iter().map(likelihood).max();
    if best.is_none_or(|(is_large, is_regular, _)| !(is_large && is_regular))
        && !failures.is_empty()
    {
        return Some(Err(failures.swap_remove(0)));
    }
    let mut likeliest = grids.into_iter().filter(|grid| Some(likelihood(grid)) == best);
    let grid = likeliest.next()?;
    Some(match likeliest.find(|other| !other.is_same_as(&grid)) {
        Some(other) => Err(ambiguous(place, &grid, &other)),
        None => Ok(grid),
    })
}

fn ambiguous(place: &Place, one: &Grid, other: &Grid) -> Failure {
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
