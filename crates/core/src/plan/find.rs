//! Finding a few solutions, or proving that there are no more.

use std::collections::BTreeSet;

use crate::engine::backtrack::Hunt;
use crate::engine::{Finder, Step};
use crate::problem::{Problem, Word};
use crate::run::{Run, Work};
use crate::{Engine, Result};

/// `most` solutions in order, or all of them if there are fewer.
pub(crate) fn find(problem: &Problem, most: usize, run: &Run) -> Result<Vec<Word>> {
    let (mut hunt, mut found) = (Hunt::new(problem, run)?, BTreeSet::new());
    while found.len() < most {
        match hunt.resume(&mut { Work::MAX }, run)? {
            Step::Found(word) => drop(found.insert(word)),
            _ => break,
        }
    }
    run.credit(Engine::Backtrack);
    Ok(found.into_iter().collect())
}

pub(crate) fn find_one(problem: &Problem, run: &Run) -> Result<Option<Word>> {
    Ok(find(problem, 1, run)?.pop())
}
