//! Polynomials with whole coefficients, and their text, which PARI/GP and SymPy both read.

use num_bigint::{BigInt, Sign};

/// The coefficients from the constant on. The last is not 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Polynomial(pub(super) Vec<BigInt>);

impl Polynomial {
    pub(super) fn new(mut coefficients: Vec<BigInt>) -> Self {
        while coefficients.pop_if(|last| *last == BigInt::ZERO).is_some() {}
        Self(coefficients)
    }

    pub(super) fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    /// The coefficient of xⁿ in its product with a series.
    pub(super) fn coefficient_of_product(&self, series: &[BigInt], n: usize) -> BigInt {
        self.0.iter().zip(series[..=n].iter().rev()).map(|(c, term)| c * term).sum()
    }

    /// The quotient by a polynomial whose constant is 1, if nothing remains.
    pub(super) fn divided_by(&self, divisor: &Self) -> Option<Self> {
        let (mut rest, length) = (self.0.clone(), self.0.len().checked_sub(divisor.degree())?);
        for power in 0..length {
            let times = rest[power].clone();
            rest[power + 1..].iter_mut().zip(&divisor.0[1..]).for_each(|(c, d)| *c -= d * &times);
        }
        (Self::new(rest.split_off(length)).0.is_empty()).then_some(Self(rest))
    }

    /// Its text with the lowest power first, and each power raised by `shift`.
    pub(super) fn rising_text(&self, variable: &str, shift: u64) -> String {
        sum_text(self.monomials(variable, shift))
    }

    pub(super) fn falling_text(&self, variable: &str) -> String {
        sum_text(self.monomials(variable, 0).rev())
    }

    fn monomials(
        &self,
        variable: &str,
        shift: u64,
    ) -> impl DoubleEndedIterator<Item = (BigInt, String)> {
        self.0.iter().cloned().enumerate().map(move |(power, c)| match power as u64 + shift {
            0 => (c, String::new()),
            1 => (c, variable.into()),
            power => (c, format!("{variable}^{power}")),
        })
    }
}

/// `3*x - x^2`, from each coefficient and what it multiplies, which is empty for a constant.
pub(super) fn sum_text(terms: impl Iterator<Item = (BigInt, String)>) -> String {
    let mut text = String::new();
    for (coefficient, factor) in terms {
        text += match (coefficient.sign(), text.is_empty()) {
            (Sign::NoSign, _) => continue,
            (Sign::Plus, true) => "",
            (Sign::Plus, false) => " + ",
            (Sign::Minus, true) => "-",
            (Sign::Minus, false) => " - ",
        };
        text += &match coefficient.magnitude().to_string() {
            size if factor.is_empty() => size,
            size if size == "1" => factor,
            size => format!("{size}*{factor}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}
