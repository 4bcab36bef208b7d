//! The linear recurrence of a series of counts, and the formulas that follow from it. All arithmetic
//! is exact. No count is ever taken from here.

mod bound;
mod fit;
mod polynomial;
mod quasi_polynomial;
#[cfg(test)]
mod tests;

use num_bigint::BigInt;
use polynomial::Polynomial;

use crate::model::{Count, Result};

pub use bound::OrderBound;

/// A fit that fewer terms confirm may well be chance.
const LEAST_SPARE: usize = 5;
/// Dropping each number of first terms costs the cube of their number, and helps only short series.
const MOST_TO_DROP_FROM: usize = 200;

/// A linear recurrence a(n) = c₁·a(n−1) + c₂·a(n−2) + … that all the known terms of a series keep,
/// from some n on. It is a conjecture, unless an [`OrderBound`] proves it.
#[derive(Clone, Debug)]
pub struct Recurrence {
    /// 1 − c₁x − c₂x² − …
    denominator: Polynomial,
    terms: Vec<BigInt>,
    /// The n of the first term.
    first: u64,
    /// How many terms come before the first that it gives.
    start: usize,
}

impl Recurrence {
    /// The shortest for the terms from n = `first` on, if enough of them confirm it, or the `bound`
    /// proves it. `check` may stop the work.
    pub fn fit(
        first: u64,
        terms: &[Count],
        bound: Option<&OrderBound>,
        check: &dyn Fn() -> Result<()>,
    ) -> Result<Option<Self>> {
        let terms: Vec<BigInt> = terms.iter().map(|term| term.0.clone().into()).collect();
        // The first terms often follow no rule, and a fit needs two terms for each such.
        let most_dropped = if terms.len() <= MOST_TO_DROP_FROM { terms.len() } else { 1 };
        for dropped in 0..most_dropped {
            let Some(denominator) = fit::shortest(&terms[dropped..], check)? else { continue };
            let order = denominator.degree();
            let is_off = |&n: &usize| denominator.coefficient_of_product(&terms, n) != BigInt::ZERO;
            let start = (order..terms.len()).rfind(is_off).map_or(order, |n| n + 1);
            let recurrence = Self { denominator, terms: terms.clone(), first, start };
            if recurrence.spare() >= LEAST_SPARE
                || bound.is_some_and(|b| recurrence.is_proved_by(b))
            {
                return Ok(Some(recurrence));
            }
        }
        Ok(None)
    }

    /// How many terms each is made from.
    pub fn order(&self) -> usize {
        self.denominator.degree()
    }

    /// c₁, c₂ and so on, in decimal.
    pub fn coefficients(&self) -> Vec<String> {
        self.denominator.0[1..].iter().map(|c| (-c).to_string()).collect()
    }

    /// The first n for which it holds.
    pub fn holds_from(&self) -> u64 {
        self.first + self.start as u64
    }

    /// How many terms confirm it, beyond those that start it and fix its coefficients.
    pub fn spare(&self) -> usize {
        self.terms.len().saturating_sub(self.start + self.order())
    }

    /// The n up to which it must hold to be proved. What it fails by keeps the recurrence of the
    /// bound, and so is 0 for ever once it has been 0 for as many terms as that has.
    pub fn last_to_prove(&self, bound: &OrderBound) -> u64 {
        self.holds_from()
            .max(bound.from.saturating_add(self.order() as u64))
            .saturating_add(bound.order)
            - 1
    }

    /// Whether the known terms prove it, given a bound on the order of the true one.
    pub fn is_proved_by(&self, bound: &OrderBound) -> bool {
        self.last_to_prove(bound) < self.first + self.terms.len() as u64
    }

    /// Its right side: `2*a(n-1) - a(n-2)`.
    pub fn to_text(&self) -> String {
        let terms = self.denominator.0.iter().enumerate().skip(1);
        polynomial::sum_text(terms.map(|(back, c)| (-c, format!("a(n-{back})"))))
    }

    /// The sum of a(n)·xⁿ from the first n on, as a quotient in lowest terms.
    pub fn generating_function(&self) -> String {
        let numerator =
            (0..self.start).map(|n| self.denominator.coefficient_of_product(&self.terms, n));
        let numerator = Polynomial::new(numerator.collect()).rising_text("x", self.first);
        let factor = |(factor, times): &(Polynomial, usize)| match times {
            1 => format!("({})", factor.rising_text("x", 0)),
            _ => format!("({})^{times}", factor.rising_text("x", 0)),
        };
        let factors = match quasi_polynomial::cyclotomic_factors(&self.denominator) {
            Some(factors) => {
                factors.into_iter().map(|(_, factor, times)| (factor, times)).collect()
            }
            None => vec![(self.denominator.clone(), 1)],
        };
        match &factors.iter().map(factor).collect::<Vec<_>>()[..] {
            [] => numerator,
            [only] => format!("({numerator})/{only}"),
            several => format!("({numerator})/({})", several.join("*")),
        }
    }

    /// If a(n) is a polynomial in n for each remainder of n by some period: the first n for which it
    /// is, and the polynomials, from remainder 0 on.
    pub fn polynomials(&self) -> Option<(u64, Vec<String>)> {
        let regular = self.start - self.order();
        let first = self.first + regular as u64;
        Some((first, quasi_polynomial::of(&self.denominator, &self.terms[regular..], first)?))
    }
}
