//! Clusters among the choices of any problem. Each is listed where it stands.

use itertools::Itertools;
use num_bigint::BigInt;

use super::amounts::Amounts;
use super::walk::{self, Ground};
use crate::model::{Count, MOST_FEW_PIECES, Result};
use crate::problem::{Choice, Problem};
use crate::runtime::{Run, Work};

/// So many choices tell how many rivals one has.
const SAMPLES: usize = 61;

pub(super) struct Choices<'a> {
    problem: &'a Problem,
    amounts: Amounts,
    class: Vec<usize>,
    pub(super) price: Work,
}

impl<'a> Choices<'a> {
    /// `None` unless the pieces are few, and have room.
    pub(super) fn of(problem: &'a Problem) -> Option<Self> {
        let (cardinalities, open) = (&problem.cardinalities, problem.open.count_ones(..));
        // A symmetry can put all the pieces of eight kinds of twelve in one choice.
        if cardinalities.len() > MOST_FEW_PIECES
            || cardinalities.iter().any(|one| one.most as usize > 8 * MOST_FEW_PIECES)
        {
            return None;
        }
        let (mut classes, mut shares) = (Vec::<Vec<u32>>::new(), Vec::new());
        let mut class = vec![0; problem.choices()];
        for choice in problem.open.ones() {
            let weights = || cardinalities.iter().map(|cardinality| cardinality.weight(choice));
            let known = classes.iter().position(|class| class.iter().copied().eq(weights()));
            class[choice] = known.unwrap_or(classes.len());
            classes.extend(known.is_none().then(|| weights().collect()));
            shares.resize(classes.len(), 0.0);
            shares[class[choice]] += 1.0 / open as f64;
        }
        let amounts =
            Amounts::new(cardinalities.iter().map(|q| q.least..=q.most).collect(), &classes)?;
        let sample = problem.open.ones().step_by(open / SAMPLES + 1);
        let rivals = sample.map(|choice| problem.rivals(choice).count()).collect_vec();
        let rivals = rivals.iter().sum::<usize>() as f64 / rivals.len().max(1) as f64;
        let price = amounts.price(open as f64, rivals, &shares, open as f64)?;
        Some(Self { problem, amounts, class, price })
    }

    pub(super) fn count(&self, run: &Run) -> Result<Count> {
        let (mut rivals, lease) = (Vec::new(), run.memory().lease(0)?);
        for choice in 0..self.problem.choices() {
            let row: Vec<u32> = self.problem.rivals(choice).map(|rival| rival as u32).collect();
            lease.grow(size_of_val(&row) + size_of_val(&row[..]))?;
            rivals.push(row);
            if choice % 256 == 0 {
                run.check()?;
            }
        }
        let (sums, _) =
            walk::sum_up(&Graph { choices: self, rivals }, &self.amounts, self.price, run)?;
        Ok(self.amounts.count(&sums.into_iter().map(BigInt::from).collect_vec()))
    }
}

struct Graph<'a> {
    choices: &'a Choices<'a>,
    rivals: Vec<Vec<u32>>,
}

impl Ground for Graph<'_> {
    type Site = Choice;
    type Extent = ();

    fn sites(&self) -> usize {
        self.rivals.len()
    }

    fn index(&self, choice: Choice) -> usize {
        choice
    }

    fn class(&self, choice: Choice) -> usize {
        self.choices.class[choice]
    }

    fn roots(&self) -> Vec<(Choice, ())> {
        self.choices.problem.open.ones().map(|choice| (choice, ())).collect()
    }

    fn rivals(&self, choice: Choice, (): (), show: impl FnMut(Choice)) {
        self.rivals[choice].iter().map(|&rival| rival as Choice).for_each(show);
    }

    fn extend(&self, (): (), _: Choice) -> Option<()> {
        Some(())
    }

    fn cells(&self) -> usize {
        1
    }

    fn cell(&self, (): ()) -> usize {
        0
    }
}
