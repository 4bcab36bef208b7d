//! Series that are a polynomial for each remainder of n. They are those whose recurrence has only
//! roots of unity.

use num_bigint::BigInt;
use num_integer::Integer;

use super::polynomial::Polynomial;

/// Nobody reads more polynomials than these, and the recurrence says the same.
const LONGEST_PERIOD: usize = 360;

/// Each cyclotomic factor: the order of its roots, itself, and its power. `None` if there are others.
pub(super) fn cyclotomic_factors(product: &Polynomial) -> Option<Vec<(usize, Polynomial, usize)>> {
    let sizes = || product.0.iter().map(BigInt::magnitude);
    if !sizes().eq(sizes().rev()) {
        return None;
    }
    let (mut rest, mut known, mut factors) =
        (product.clone(), Vec::<Polynomial>::new(), Vec::new());
    for order in 1..=LONGEST_PERIOD {
        if rest.degree() == 0 {
            break;
        }
        let mut whole = vec![BigInt::ZERO; order + 1];
        (whole[0], whole[order]) = (1.into(), (-1).into());
        let mut lower = (1..order).zip(&known).filter(|(lower, _)| order.is_multiple_of(*lower));
        let factor =
            lower.try_fold(Polynomial(whole), |rest, (_, lower)| rest.divided_by(lower))?;
        let mut power = 0;
        while let Some(quotient) = rest.divided_by(&factor) {
            (rest, power) = (quotient, power + 1);
        }
        factors.extend((power > 0).then(|| (order, factor.clone(), power)));
        known.push(factor);
    }
    (rest.degree() == 0).then_some(factors)
}

/// The polynomials for remainder 0, 1 and so on. The terms keep the recurrence from n = `first` on.
pub(super) fn of(denominator: &Polynomial, terms: &[BigInt], first: u64) -> Option<Vec<String>> {
    let factors = cyclotomic_factors(denominator)?;
    let longer = |period: usize, &(order, ..): &(usize, _, _)| {
        Some(period.lcm(&order)).filter(|&period| period <= LONGEST_PERIOD)
    };
    let period = factors.iter().try_fold(1, longer)?;
    let points = factors.iter().map(|&(.., power)| power).max()?;
    let mut terms = terms.to_vec();
    for n in terms.len()..period * points {
        terms.push(BigInt::ZERO);
        terms[n] = -denominator.coefficient_of_product(&terms, n);
    }
    let mut polynomials = vec![String::new(); period];
    for (skipped, n) in (first..).take(period).enumerate() {
        let values = terms.iter().skip(skipped).step_by(period).take(points).cloned().collect();
        polynomials[(n % period as u64) as usize] = through(values, n, period as u64);
    }
    Some(polynomials)
}

/// The polynomial that has these values at `first`, `first + step` and so on, by Newton's differences.
fn through(mut values: Vec<BigInt>, first: u64, step: u64) -> String {
    for level in 1..values.len() {
        (level..values.len()).rev().for_each(|at| values[at] = &values[at] - &values[at - 1]);
    }
    // From the inside out: p ← difference + p·(n − point) / (step·(level + 1)).
    let (mut numerator, mut denominator) = (Vec::<BigInt>::new(), BigInt::from(1));
    for (level, difference) in values.iter().enumerate().rev() {
        let point = first + step * level as u64;
        denominator *= step * (level as u64 + 1);
        numerator.insert(0, difference * &denominator);
        for power in 1..numerator.len() {
            let higher = &numerator[power] * point;
            numerator[power - 1] -= higher;
        }
    }
    let common = numerator.iter().fold(denominator.clone(), |common, c| common.gcd(c));
    let text = Polynomial::new(numerator.iter().map(|c| c / &common).collect()).falling_text("n");
    match (denominator / common).to_string() {
        denominator if denominator == "1" => text,
        denominator => format!("({text})/{denominator}"),
    }
}
