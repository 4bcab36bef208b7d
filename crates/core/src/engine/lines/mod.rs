//! Deciding lines rather than squares. Pieces that ride along ranks, files and diagonals are told
//! apart mostly by the lines that they use, and there are far fewer lines than squares.
//!
//! It applies to two forms: two [`armies`] at peace, and a [`cover`] by a few queens. It tries every
//! way to use the ranks and files, but one of each symmetric family. A flow or a matching over the
//! diagonals then refutes nearly every way at once. On n by n that is at most about 4^n / 8 ways. It
//! visits solutions one by one, so it counts only where there are few. Pieces that must fill the lines
//! of a torus may also be refuted by [`residues`].

mod armies;
mod cover;
mod residues;
mod solutions;
mod symmetry;

use enumset::enum_set;
use itertools::Itertools;

use super::method::{Answers, Finder, Method, Outcome, Profile};
use crate::model::{Engine, Result};
use crate::problem::{Feature, Problem};
use crate::runtime::{Run, Work};

const PROFILE: Profile = Profile {
    engine: Engine::Lines,
    features: enum_set!(Feature::Cardinalities | Feature::Clauses),
    refusal: "it takes two armies of stated or equal sizes that clash along lines, or a cover by queens",
    answers: Answers::AllSolutions,
    is_specialist: false,
    recipes: &[],
};

pub(super) struct Lines;

impl Method for Lines {
    fn profile(&self) -> Profile {
        PROFILE
    }

    fn finder_setup(&self, problem: &Problem) -> Work {
        // Armies are told from other problems at a glance, and their bound should not wait.
        if problem.clauses.is_empty() { 0 } else { cover::setup(problem) }
    }

    fn finder<'a>(&self, problem: &'a Problem, run: &'a Run) -> Result<Box<dyn Finder + 'a>> {
        if residues::refute(problem, run)? {
            Ok(Box::new(Refuted))
        } else if problem.clauses.is_empty() {
            armies::finder(problem, run)
        } else {
            cover::finder(problem, run)
        }
    }
}

/// The search of a problem that is seen to have no solution.
struct Refuted;

impl Finder for Refuted {
    fn resume(&mut self, _: &mut Work, _: &Run) -> Result<Outcome> {
        Ok(Outcome::Exhausted)
    }
}

/// So many lines, each beside its mirror image, so that symmetry cuts early.
fn from_the_ends(lines: usize) -> impl Iterator<Item = usize> {
    (0..lines).interleave((0..lines).rev()).take(lines)
}
