//! Which reading of the regions holds. That depends on the whole description.

use standoff_core::Amount;

use super::description::{Description, Entry};
use super::inferred::Inferred;
use super::picture::Picture;
use super::regions::{Grid, Regions, ambiguous, region_in_parts};
use crate::failure::{Failure, Result};
use crate::phrase::Phrase;
use crate::source::Text;

impl Description {
    /// The Akari on a board.
    pub(super) fn of_akari(picture: Picture) -> Result<Self> {
        let piece = Text::new("the pieces of Akari", "rook");
        let mut puzzle = Self::default();
        puzzle.pieces.push(Entry { amount: piece.place().holds(Amount::Any), piece });
        puzzle.rules.cover = Some(true);
        puzzle.set_picture(picture).map(|()| puzzle)
    }

    /// The puzzle of a file that holds only a grid: of regions, or else a picture of the board.
    pub(super) fn of_grid(regions: Regions) -> Result<Self> {
        let mut puzzle =
            Self { regions: Some(regions.clone()), is_bare_grid: true, ..Self::default() };
        let Some(grid) = puzzle.reading().transpose()?.filter(|grid| grid.is_picture()) else {
            puzzle.grid()?;
            return Ok(puzzle);
        };
        let picture = picture(&regions, grid)?;
        if let Some(line) = grid.title.as_ref().or(grid.doubt.as_ref()) {
            return Err(line
                .error("this could change the puzzle, and is not read beside a picture of a board")
                .help("take it out, and name the pieces with <key pieces>"));
        }
        let stars = grid.stars;
        puzzle = Self::default();
        puzzle.rules.stars = stars;
        puzzle.set_picture(picture).map(|()| puzzle)
    }

    /// The grid of regions, if there is one. Any text is a grid of some shape, so one that is plainly
    /// not what the puzzle needs is refused, and not proved to have no solution.
    pub fn grid(&self) -> Result<Option<&Grid>> {
        let (Some(regions), Some(grid)) = (&self.regions, self.reading().transpose()?) else {
            return Ok(None);
        };
        // In a puzzle file that states its rules, the labels are as their author wants them.
        let is_mistaken = self.has_stars() && grid.is_picture() && !grid.is_regular();
        if regions.is_key && !self.implies_stars() && !is_mistaken {
            return Ok(Some(grid));
        }
        if grid.is_picture() {
            return Err(regions
                .place()
                .error("this is a picture of a board, not a grid of regions")
                .help("give it as the puzzle itself, or as `layout` under [board]"));
        }
        let rules = &self.rules;
        let is_star_battle = self.has_stars()
            && rules.per_rank.is_none()
            && rules.per_file.is_none()
            && rules.per_region.is_none();
        match grid.oddity().filter(|_| is_star_battle) {
            Some(oddity) => Err(match grid.stray_label() {
                Some(label) => regions.places(grid)(label).error(oddity).help(format!("is `{label}` a slip?")),
                None => regions.place().error(oddity).help("a grid has a label for each square and a row on each line; a puzzle file is TOML, as in board = 8"),
            }),
            None => Ok(Some(grid)),
        }
    }

    /// The pasted reading replaces the plain one where that is not the stated size, where it cannot
    /// have the stars that are meant, and where it is a single row.
    pub(super) fn reading(&self) -> Option<Result<&Grid>> {
        let regions = self.regions.as_ref()?;
        let plain = &*regions.usual;
        let stated = self.size.as_ref().and_then(|size| size.value.first().grid());
        let stated = stated.or(self.drawn_size.as_ref().map(|size| size.value));
        let means_stars = self.rules.stars.is_some() || self.implies_stars();
        Some(match (regions.pasted.as_ref().map(Result::as_deref), stated) {
            (Some(Ok(pasted)), Some(size)) if pasted.size != plain.size => {
                Ok(if pasted.size == size { pasted } else { plain })
            }
            (Some(Ok(pasted)), _)
                if means_stars && (pasted.is_square() || pasted.stars.is_some()) =>
            {
                Ok(pasted)
            }
            (Some(Ok(pasted)), _) if pasted.is_likely() => match plain.size {
                size if size.height == 1 => Ok(pasted),
                size if regions.is_key || size == pasted.size => Ok(plain),
                _ => {
                    Err(ambiguous(regions.place(), plain, pasted).help("or say which, by its size"))
                }
            },
            (Some(Err(failure)), _) if means_stars => Err(Failure::clone(failure)),
            (pasted, None)
                if plain.size.height == 1 && !regions.is_list && !self.implies_stars() =>
            {
                single_row(regions, pasted.and_then(Result::ok))
            }
            _ => Ok(plain),
        })
    }

    /// Fails if no rule uses the regions, so that the answer would be that of a board without them.
    pub(super) fn require_rule_for_regions(&self) -> Result<()> {
        match &self.regions {
            Some(regions) if !self.has_stars() && self.rules.per_region.is_none() => Err(regions
                .place()
                .error("the board has regions, but no rule uses them")
                .help("for Queens or Star Battle, name no pieces, and give <key stars>")
                .help("for other pieces, give <key per_region>: a number, or \"any\" if the regions are only for looks")),
            _ => Ok(()),
        }
    }

    /// What the user should know of how the input was taken.
    pub fn remarks(&self) -> Vec<Phrase> {
        let mut remarks = Vec::from_iter(self.notes.iter().cloned().map(Phrase::from));
        let Ok(Some(grid)) = self.grid() else { return remarks };
        remarks.extend(grid.notes.iter().cloned().map(Phrase::from));
        let is_settled = match self.inferred.get() {
            Some(Inferred::NoRoom) => true,
            // A player who brings a screenshot cannot know better than a unique solution.
            Some(Inferred::Unique(_)) => self.played.is_some(),
            _ => false,
        };
        if self.implies_stars() && self.stated_stars().is_none() && !is_settled {
            remarks.push("to choose the number of stars yourself, give <key stars>".into());
        }
        if !grid.given.is_empty() {
            let fate = if self.given.is_empty() {
                "taken as givens"
            } else {
                "replaced by the givens that were named"
            };
            remarks.push(format!("the marks below the grid were {fate}").into());
        }
        if self.has_stars() {
            let in_parts =
                |label| format!("region {label} is in several parts; is that as you meant it?");
            remarks.extend(
                grid.oddity().or_else(|| region_in_parts(grid).map(in_parts)).map(Phrase::from),
            );
        }
        remarks
    }
}

/// The reading of a text of one line, where the board's size is not stated. Few boards have only one rank, so it may
/// well be a whole grid.
fn single_row<'a>(regions: &'a Regions, pasted: Option<&'a Grid>) -> Result<&'a Grid> {
    let plain = &*regions.usual;
    let is_parted = |grid: &Grid| grid.labels().any(|label| label.contains(['/', '|', ';', '[']));
    if let Some(pasted) = pasted.filter(|pasted| is_parted(plain) && !is_parted(pasted)) {
        return Ok(pasted);
    }
    // Each label could be a row: they are as long as they are many, or else long and all different.
    let (length, is_long) = (plain.size.width, |label: &str| label.chars().count() > 2);
    let are_rows = plain.labels().all(is_long)
        && (pasted.is_some_and(|it| it.size.height == length)
            || length > 1 && plain.labels().count() == length as usize);
    if is_parted(plain) || are_rows || pasted.is_some_and(|it| it.size.width >= 4) {
        return Err(regions
            .place()
            .error("this line could be several rows, or a board of one rank")
            .help("put each row on a line of its own, or state the size of the board"));
    }
    Ok(plain)
}

/// The board that a grid shows, whose labels are those of a layout.
fn picture(regions: &Regions, grid: &Grid) -> Result<Picture> {
    let size = regions.place().holds(grid.size);
    let mut picture = Picture::empty(size);
    let place_of = regions.places(grid);
    for (square, label) in grid.squares().filter(|(_, label)| *label != Some(".")) {
        let label = label.unwrap_or("#");
        let place = place_of(label);
        label.chars().try_for_each(|mark| picture.add(square, place.holds(mark)))?;
    }
    Ok(picture)
}
