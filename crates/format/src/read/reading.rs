//! Which reading of the regions holds, and with how many stars. That depends on the whole description.

use std::sync::Arc;

use super::description::Description;

use super::regions::{Grid, Regions, region_in_parts};
use crate::failure::{Failure, Result};

impl Description {
    /// The grid of regions, if there is one.
    pub fn grid(&self) -> Result<Option<&Grid>> {
        let Some(regions) = &self.regions else { return Ok(None) };
        let grid = self.reading(regions).map_err(Failure::clone)?;
        // Any text is a grid of some shape, and would be proved to have no solution.
        match self.is_bare_grid.then(|| grid.oddity()).flatten() {
            Some(oddity) => Err(regions.place.error(oddity).help(
                "if that is what you mean, give it to --regions; a puzzle file is TOML, as in board = 8",
            )),
            None => Ok(Some(grid)),
        }
    }

    /// The pasted reading replaces the usual one only where nobody can have meant that: it is not
    /// the stated size, or it cannot have stars, and stars are meant or nothing is said.
    fn reading<'a>(&self, regions: &'a Regions) -> Result<&'a Grid, &'a Failure> {
        let Regions { usual, pasted, place: _ } = regions;
        let stated = self.size.as_ref().map(|size| size.value.first());
        let stated = stated.or(self.drawn_size.as_ref().map(|size| size.value));
        let has_stars = self.rules.stars.is_some() || self.is_bare_grid;
        let says_nothing = self.pieces.is_empty() && self.rules.are_absent();
        let replaces = |pasted: &&Result<Arc<Grid>>| match (pasted, stated) {
            (Ok(pasted), Some(size)) if pasted.size != usual.size => pasted.size == size,
            (Ok(pasted), _) => {
                has_stars && pasted.is_square()
                    || (has_stars || says_nothing)
                        && (pasted.is_regular() || pasted.stars.is_some())
            }
            (Err(_), _) => has_stars || says_nothing,
        };
        pasted.as_ref().filter(replaces).map_or(Ok(usual), Result::as_deref)
    }

    /// The pieces in each rank, file and region, unless a rule of its own says otherwise.
    pub fn stars(&self) -> Option<u32> {
        self.stars_of_regions().or(self.rules.stars).or(self.is_bare_grid.then_some(1))
    }

    /// The stars that the text of the regions tells, unless others go first.
    fn stars_of_regions(&self) -> Option<u32> {
        let told = self.reading(self.regions.as_ref()?).ok()?.stars;
        told.filter(|_| self.prefers_stars_of_regions || self.rules.stars.is_none())
    }

    /// What the user should know of how the regions were taken.
    pub fn remarks(&self) -> Vec<String> {
        let (Ok(Some(grid)), Some(regions)) = (self.grid(), &self.regions) else {
            return Vec::new();
        };
        let mut remarks = grid.notes.clone();
        // Text that was passed over may have told the stars in words that we do not know.
        if !remarks.is_empty() && self.rules.stars.is_none() {
            remarks.extend(self.stars().map(|stars| match self.stars_of_regions() {
                Some(_) => format!(
                    "the text seems to say {stars} for the stars; --stars gives another number"
                ),
                None => "one star was assumed; --stars gives another number".into(),
            }));
        }
        if !grid.given.is_empty() {
            let fate = if self.given.is_empty() {
                "taken as givens"
            } else {
                "replaced by the givens that were named"
            };
            remarks.push(format!("the marks below the grid were {fate}"));
        }
        if self.stars().is_some() {
            let in_parts =
                |label| format!("region {label} is in several parts; is that as you meant it?");
            remarks.extend(grid.oddity().or_else(|| region_in_parts(grid).map(in_parts)));
        }
        let passed_over =
            regions.pasted.iter().flatten().find(|other| other.is_regular() && !grid.is_regular());
        remarks.extend(passed_over.map(|other| {
            format!("the grid was read as {grid}; with --stars it would be read as {other}")
        }));
        remarks
    }
}
