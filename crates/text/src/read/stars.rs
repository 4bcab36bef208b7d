//! How many stars a puzzle has, also where its grid does not say.

use std::time::Duration;

use standoff_core::{Amount, Solver, Verdict};
use web_time::Instant;

use super::description::Description;
use super::inferred::Inferred;
use super::regions::{Grid, most_stars};
use super::rules::Rules;
use crate::failure::Result;

/// For all the numbers together.
const TIME_TO_INFER: Duration = Duration::from_secs(2);

impl Description {
    /// The pieces in each rank, file and region, unless a rule of its own says otherwise.
    pub fn stars(&self) -> Result<Option<u32>> {
        Ok(self.stated_stars().or(self.inferred_stars()?.map(Inferred::stars)))
    }

    /// Whether there is such a number. That takes no search.
    pub fn has_stars(&self) -> bool {
        self.stated_stars().is_some() || self.implies_stars()
    }

    /// Whether nothing but stars can be meant by the regions.
    pub(super) fn implies_stars(&self) -> bool {
        let is_for_looks = self.rules.per_region == Some(Amount::Any);
        (self.regions.is_some() && self.pieces.is_empty())
            && (self.is_bare_grid && !is_for_looks || self.rules.are_absent())
    }

    /// Those of `rules.stars` or of the text of the regions, whichever goes first.
    pub(super) fn stated_stars(&self) -> Option<u32> {
        let told = self.reading().and_then(Result::ok).and_then(|grid| grid.stars);
        told.filter(|_| self.prefers_stars_of_regions).or(self.rules.stars).or(told)
    }

    /// The stars, if they are meant but not stated. Fails if the text may state them, and no unique
    /// solution settles the matter.
    pub fn inferred_stars(&self) -> Result<Option<Inferred>> {
        let is_open = self.implies_stars() && self.stated_stars().is_none();
        let Some(grid) = self.grid()?.filter(|_| is_open) else { return Ok(None) };
        match (*self.inferred.get_or_init(|| self.infer(grid)), &grid.doubt) {
            (inferred @ Inferred::Unique(_), _) | (inferred, None) => Ok(Some(inferred)),
            (_, Some(doubt)) => Err(doubt
                .error("it is not clear whether this states the number of stars")
                .help("state it once, as in `stars: 2`, or give <key stars>")),
        }
    }

    /// The regions alone go first, so that a wrong guess among the givens changes nothing.
    fn infer(&self, grid: &Grid) -> Inferred {
        if most_stars(grid.size) == 1 && grid.doubt.is_none() {
            return Inferred::NoRoom;
        }
        let started = Instant::now();
        let mut alone = Self { regions: self.regions.clone(), ..Self::default() };
        if let Some(regions) = &mut alone.regions {
            (regions.usual, regions.pasted) = (grid.without_marks().into(), None);
        }
        let is_whole =
            self.givens(Some(grid)).is_empty() && self.holes.is_empty() && self.walls.is_empty();
        match alone.infer_by(most_stars(grid.size), started) {
            Inferred::NoneUnique if !is_whole => self.infer_by(most_stars(grid.size), started),
            inferred => inferred,
        }
    }

    fn infer_by(&self, most: u32, started: Instant) -> Inferred {
        let mut inferred = Inferred::NoneUnique;
        for stars in 1..=most {
            let rules = Rules { stars: Some(stars), ..self.rules.clone() };
            // Whatever is wrong with the puzzle is reported when it is built in earnest.
            let Ok(puzzle) = (Self { rules, ..self.clone() }).puzzle() else { break };
            let left = TIME_TO_INFER.saturating_sub(started.elapsed());
            inferred = match (Solver::new(&puzzle).threads(1).timeout(left).verdict(), inferred) {
                (Ok(Verdict::Unique(_)), Inferred::Unique(_)) => return Inferred::SeveralUnique,
                (Ok(Verdict::Unique(_)), _) => Inferred::Unique(stars),
                (Ok(_), _) => inferred,
                (Err(_), Inferred::Unique(_)) => break,
                (Err(_), _) => return Inferred::Unsettled,
            };
        }
        inferred
    }
}
