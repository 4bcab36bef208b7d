//! The shortest recurrence of some terms, by Berlekamp and Massey's algorithm.
//!
//! It runs modulo primes, where no number grows. The remainders are joined until they stop changing,
//! and the result is then checked on the terms themselves. Whole coefficients are enough: by Fatou's
//! lemma, an endless series of whole numbers has no others.

use num_bigint::BigInt;
use num_integer::Integer;

use super::polynomial::Polynomial;
use crate::model::Result;

/// 1 − c₁x − c₂x² − … for the terms, unless they are too few to fix it.
pub(super) fn shortest(
    terms: &[BigInt],
    check: &dyn Fn() -> Result<()>,
) -> Result<Option<Polynomial>> {
    // By Cramer's rule no coefficient has more bits than this.
    let bits = terms.iter().map(BigInt::bits).max().unwrap_or(0) + 16;
    let (mut joined, mut modulus) = (Vec::<BigInt>::new(), BigInt::from(1));
    for prime in primes() {
        let residue = |number: &BigInt| u64::try_from(number.mod_floor(&prime.into())).unwrap_or(0);
        let remainders = modulo(&terms.iter().map(residue).collect::<Vec<_>>(), prime, check)?;
        let length = remainders.len() - 1;
        if 2 * length >= terms.len() || modulus.bits() > bits * length as u64 + 64 {
            break;
        }
        // A prime that divides some determinant gives a recurrence that is too short.
        if remainders.len() < joined.len() {
            continue;
        }
        if remainders.len() > joined.len() {
            (joined, modulus) = (vec![BigInt::ZERO; remainders.len()], 1.into());
        }
        let (inverse, mut is_stable) = (inverse(residue(&modulus), prime), true);
        for (coefficient, remainder) in joined.iter_mut().zip(remainders) {
            let step = (remainder + prime - residue(coefficient)) % prime * inverse % prime;
            is_stable &= step == 0;
            // The value nearest to 0.
            *coefficient +=
                &modulus * (step as i64 - if 2 * step > prime { prime as i64 } else { 0 });
        }
        modulus *= prime;
        let candidate = Polynomial::new(joined.clone());
        let holds = |n| candidate.coefficient_of_product(terms, n) == BigInt::ZERO;
        if is_stable && (length..terms.len()).all(holds) {
            return Ok(Some(candidate));
        }
    }
    Ok(None)
}

/// Products of two numbers below these fit 64 bits.
fn primes() -> impl Iterator<Item = u64> {
    let is_prime = |&n: &u64| (3..=n.isqrt()).step_by(2).all(|divisor| n % divisor != 0);
    (1 << 30..1 << 31).rev().step_by(2).filter(is_prime)
}

fn inverse(number: u64, prime: u64) -> u64 {
    (number as i64).extended_gcd(&(prime as i64)).x.rem_euclid(prime as i64) as u64
}

/// The coefficients modulo a prime, one more than the terms that the recurrence needs to start.
fn modulo(terms: &[u64], prime: u64, check: &dyn Fn() -> Result<()>) -> Result<Vec<u64>> {
    let (mut current, mut length) = (vec![1], 0);
    // The recurrence before the length last grew, the term at which it failed, and by how much.
    let (mut earlier, mut shift, mut failed_by) = (vec![1], 0, 1);
    for n in 0..terms.len() {
        check()?;
        shift += 1;
        let products = current.iter().zip(terms[..=n].iter().rev());
        let error = products.map(|(c, term)| c * term % prime).sum::<u64>() % prime;
        if error == 0 {
            continue;
        }
        let (before, factor) = (current.clone(), prime - error * inverse(failed_by, prime) % prime);
        current.resize(current.len().max(earlier.len() + shift), 0);
        current[shift..].iter_mut().zip(&earlier).for_each(|(c, e)| *c = (*c + factor * e) % prime);
        if 2 * length <= n {
            (length, earlier, shift, failed_by) = (n + 1 - length, before, 0, error);
        }
    }
    current.resize(length + 1, 0);
    Ok(current)
}
