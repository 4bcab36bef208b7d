//! How a count was cut into jobs, in few enough words to save, and to cut it the same way again.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use super::{Plan, count};
use crate::engine::backtrack::{Layout, Subtrees};
use crate::engine::queens::Ranks;
use crate::engine::sweep::Seams;
use crate::problem::Problem;
use crate::run::Run;
use crate::{Engine, Result};

/// Saved ledgers name these, so each must give the same jobs in every release. A better way to cut
/// is a new recipe beside the old one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Recipe {
    /// One job.
    Whole,
    /// The jobs of the queens kernel.
    Queens,
    /// The search, cut until there are so many subtrees.
    Subtrees(usize),
    /// A sweep for each placement on the seam of a torus.
    Seams,
}

impl Recipe {
    pub(crate) fn engine(self) -> Option<Engine> {
        match self {
            Self::Whole => None,
            Self::Seams => Some(Engine::Sweep),
            Self::Queens => Some(Engine::Queens),
            Self::Subtrees(_) => Some(Engine::Backtrack),
        }
    }

    pub(crate) fn follow(self, problem: &Problem, run: &Run) -> Result<Plan> {
        Ok(match self {
            Self::Whole => Plan::Known(count(problem, run)?),
            Self::Seams => Plan::Jobs(Box::new(
                Seams::of(problem, run)?.ok_or(Engine::Sweep.unsuited("the board has no seam"))?,
            )),
            Self::Queens => Plan::Jobs(Box::new(Ranks::of(problem)?.into_jobs(run)?)),
            Self::Subtrees(wanted) => Plan::Jobs(Box::new(Subtrees::new(
                &Arc::new(Layout::new(problem, run)?),
                wanted,
                run,
            )?)),
        })
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole => write!(f, "whole"),
            Self::Seams => write!(f, "seams"),
            Self::Queens => write!(f, "queens"),
            Self::Subtrees(wanted) => write!(f, "subtrees:{wanted}"),
        }
    }
}

impl FromStr for Recipe {
    type Err = ();

    fn from_str(word: &str) -> Result<Self, ()> {
        match (word, word.strip_prefix("subtrees:")) {
            ("whole", _) => Ok(Self::Whole),
            ("seams", _) => Ok(Self::Seams),
            ("queens", _) => Ok(Self::Queens),
            (_, wanted) => {
                wanted.and_then(|wanted| wanted.parse().ok()).map(Self::Subtrees).ok_or(())
            }
        }
    }
}
