//! What branching on each column has done to the bound so far, which foretells what it will do.

use itertools::Itertools;

use super::program::State;

/// A value nearer than this to 0 or 1 counts as whole.
const WHOLE: f64 = 0.01;
/// A column's record is trusted after so many branches each way. For knights on 14x14 and 15x15,
/// 2 to 8 were within a fifth of each other.
const RELIABLE: f64 = 6.0;

/// One of the two ways to decide a column.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) column: usize,
    pub(super) is_taken: bool,
    /// The column's value and the bound, before the decision.
    pub(super) value: f64,
    pub(super) bound: f64,
}

/// The rises of the bound, each for a whole step of the column's value.
#[derive(Clone, Copy, Default)]
struct Rises {
    sum: f64,
    count: f64,
}

impl Rises {
    /// The mean. It is high while nothing is known, so that each column gets a trial.
    fn expected(self) -> f64 {
        (self.sum + 0.1) / (self.count + 0.1)
    }
}

/// For each column, the rises from closing it and from taking it.
pub(super) struct PseudoCosts(Vec<[Rises; 2]>);

impl PseudoCosts {
    pub(super) fn new(columns: usize) -> Self {
        Self(vec![Default::default(); columns])
    }

    /// Notes the bound that a branch led to, and gives its rise.
    pub(super) fn learn(&mut self, branch: Branch, bound: f64) -> f64 {
        let rise = (bound - branch.bound).max(0.0);
        let step = if branch.is_taken { 1.0 - branch.value } else { branch.value };
        if step > WHOLE {
            let rises = &mut self.0[branch.column][usize::from(branch.is_taken)];
            *rises = Rises { sum: rises.sum + rise / step, count: rises.count + 1.0 };
        }
        rise
    }

    pub(super) fn is_reliable(&self, column: usize) -> bool {
        self.0[column].iter().all(|rises| rises.count >= RELIABLE)
    }

    /// The open columns that are not whole, each with its expected score, from the best.
    pub(super) fn ranked(&self, values: &[f64], states: &[State]) -> Vec<(usize, f64)> {
        let is_split = |&c: &usize| states[c] == State::Open && !is_whole(values[c]);
        let expected = |column: usize| {
            let ([closed, taken], value) = (self.0[column], values[column]);
            (column, score([closed.expected() * value, taken.expected() * (1.0 - value)]))
        };
        let mut ranked = (0..values.len()).filter(is_split).map(expected).collect_vec();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }
}

pub(super) fn is_whole(value: f64) -> bool {
    !(WHOLE..=1.0 - WHOLE).contains(&value)
}

/// A column is good if both of its branches raise the bound.
pub(super) fn score(rises: [f64; 2]) -> f64 {
    (rises[0] + 0.03) * (rises[1] + 0.03)
}
