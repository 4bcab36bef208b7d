//! Looking among the symmetric solutions. They are a problem of half or a quarter the size, and the
//! best placements are often among them. Finding none there proves nothing.

use itertools::Itertools;

use super::race::{Finish, Race};
use crate::engine::declined;
use crate::model::Result;
use crate::problem::{Compiled, Problem, Symmetry};
use crate::runtime::{Run, Work};

/// One of each set of symmetries whose solutions are images of each other, as those of the two
/// diagonal mirrors are.
pub(super) fn unlike_symmetries(problem: &Problem) -> Vec<Symmetry> {
    let mut unlike: Vec<Symmetry> = Vec::new();
    for map in &problem.symmetries {
        let is_alike = |(other, by): (&Symmetry, &Symmetry)| {
            (0..problem.choices()).all(|choice| by.of(map.of(choice)) == other.of(by.of(choice)))
        };
        if !unlike.iter().cartesian_product(&problem.symmetries).any(is_alike) {
            unlike.push(map.clone());
        }
    }
    unlike
}

/// A race for each symmetry, on the solutions that it leaves in place.
pub(super) struct SymmetricRaces<'a> {
    races: Vec<(&'a Symmetry, &'a Problem, Race<'a>)>,
}

impl<'a> SymmetricRaces<'a> {
    /// The smaller problems, as far as they fit in memory.
    pub(super) fn problems(
        problem: &Problem,
        symmetries: &[Symmetry],
        run: &Run,
    ) -> Result<Vec<(Symmetry, Problem)>> {
        let fixed = |map: &Symmetry| {
            run.check()?;
            Ok(declined(problem.fixed_by(map, run))?.map(|fixed| (map.clone(), fixed)))
        };
        symmetries.iter().map(fixed).flatten_ok().collect()
    }

    pub(super) fn new(problems: &'a [(Symmetry, Problem)], run: &'a Run) -> Self {
        let races = problems.iter().map(|(map, fixed)| (map, fixed, Race::new(fixed, 1, run)));
        Self { races: races.collect() }
    }

    /// Goes on until the races that are left have spent `budget` between them, or one has a solution.
    pub(super) fn run_until(
        &mut self,
        budget: Work,
        compiled: &Compiled,
    ) -> Result<Option<Finish>> {
        let (each, mut place) = (budget / self.races.len().max(1) as Work, 0);
        while let Some((_, fixed, race)) = self.races.get_mut(place) {
            match declined(race.run_until(each))? {
                Some(None) => place += 1,
                Some(Some(found)) if !found.value.is_empty() => {
                    let pieces = found.value[0].iter().flat_map(|&orbit| fixed.pieces(orbit));
                    // Markers of squares are of no kind.
                    let pieces = pieces.filter(|piece| piece.kind < compiled.puzzle.kinds().len());
                    return Ok(Some(found.with(vec![compiled.choices_of(pieces.copied())])));
                }
                _ => _ = self.races.remove(place),
            }
        }
        Ok(None)
    }

    /// The symmetries that may still have a solution.
    pub(super) fn hopeful(&self) -> Vec<Symmetry> {
        self.races.iter().map(|&(map, ..)| map.clone()).collect()
    }
}
