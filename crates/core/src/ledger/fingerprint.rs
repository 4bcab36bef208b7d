//! Digests that are the same on every machine and in every release.

use itertools::Itertools;
use sha2::{Digest, Sha256};

use crate::problem::Compiled;
use crate::run::Run;
use crate::{Amount, Result};

#[derive(Default)]
pub(crate) struct Fingerprint(Sha256);

impl Fingerprint {
    pub(super) fn of_text(text: &str) -> String {
        Self(Sha256::new_with_prefix(text)).finish()
    }

    /// Goes by what the engines see, so a comment, a title or a spelling makes no difference.
    pub(super) fn of_puzzle(compiled: &Compiled, run: &Run) -> Result<String> {
        let (puzzle, problem, mut print) = (&compiled.puzzle, &compiled.problem, Self::default());
        let goal =
            [Amount::Any, Amount::Max, Amount::Min].map(|goal| puzzle.open_amount() == Some(goal));
        print.add(goal.into_iter().chain([puzzle.rules().equal()]).map(u64::from));
        print.add_places(problem.taken.iter().copied());
        for choice in problem.open.ones() {
            run.check()?;
            let is_open = puzzle.kinds()[problem.men(choice)[0].kind].amount().exact().is_none();
            print.add_places([choice, is_open.into()].into_iter().chain(problem.rivals(choice)));
        }
        print.add_places([problem.quotas.len(), problem.needs.len()]);
        for quota in problem.quotas.iter().sorted_by_key(|quota| (&quota.members, quota.least)) {
            print.add([quota.least, quota.most].map(u64::from));
            print.add_places(quota.choices());
        }
        problem.needs.iter().for_each(|need| print.add_places(need.iter().copied()));
        for symmetry in &compiled.symmetries {
            print.add_places((0..problem.choices()).map(|choice| symmetry.of(choice)));
        }
        Ok(print.finish())
    }

    /// Adds a list, and its length, so that lists cannot run into each other.
    pub(crate) fn add(&mut self, numbers: impl IntoIterator<Item = u64>) {
        let length =
            numbers.into_iter().inspect(|number| self.0.update(number.to_le_bytes())).count();
        self.0.update((length as u64).to_le_bytes());
    }

    pub(crate) fn add_places(&mut self, places: impl IntoIterator<Item = usize>) {
        self.add(places.into_iter().map(|place| place as u64));
    }

    pub(super) fn finish(self) -> String {
        self.0.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}
