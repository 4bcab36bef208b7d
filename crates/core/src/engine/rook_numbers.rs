//! Rook numbers: counts for rooks, bishops and their like, on boards of any size.
//!
//! It applies when choices clash just along two families of lines, and the lines of each connected
//! part nest: each crosses all that a shorter one crosses. That is a Ferrers board. Taking its
//! lines shortest first, k pieces so far rule out exactly k squares of the next line, wherever
//! they stand. The cost is the square of the number of lines.

use std::collections::HashSet;

use itertools::Itertools;
use num_bigint::BigUint;

use crate::problem::Problem;
use crate::problem::lines::Lines;
use crate::{Count, Engine, Result};

/// For each number of pieces added to those taken, the solutions.
pub(crate) fn tally(problem: &Problem) -> Result<Vec<Count>> {
    let unsuited = |reason| Engine::RookNumbers.unsuited(reason);
    let open = problem.open.ones().collect_vec();
    let simple = problem.needs.is_empty()
        && problem.size(&open) == open.len()
        && problem
            .quotas
            .iter()
            .all(|quota| quota.members.len() == open.len() && quota.is_unweighted());
    if !simple {
        return Err(unsuited("it takes one kind of piece, and no rule but its amount"));
    }
    let Lines { crossings, colours } = Lines::of(problem, &open).ok_or_else(|| {
        unsuited("the piece must attack along just two families of lines, as rooks and bishops do")
    })?;

    let family = (0..colours.len()).filter(|&line| colours[line].side == 0);
    let by_part = family.sorted_by_key(|&line| (colours[line].part, crossings[line].len()));
    let mut ways = vec![BigUint::from(1u32)];
    for (_, part) in &by_part.chunk_by(|&line| colours[line].part) {
        let (mut crossed, mut lengths) = (HashSet::new(), Vec::new());
        for line in part {
            crossed.extend(crossings[line].iter().map(|&(_, other)| other));
            if crossed.len() > crossings[line].len() {
                return Err(unsuited("holes, walls or givens keep the lines from nesting"));
            }
            lengths.push(crossed.len());
        }
        let most = problem.quotas.iter().map(|quota| quota.most as usize).min();
        ways = product(&ways, &rook_numbers(&lengths), most.unwrap_or(open.len()));
    }
    let allowed = |pieces: usize| problem.quotas.iter().all(|quota| pieces >= quota.least as usize);
    let kept = |(pieces, ways)| if allowed(pieces) { Count(ways) } else { Count::default() };
    Ok(ways.into_iter().enumerate().map(kept).collect())
}

/// The ways to put 0, 1, 2… rooks on nested lines of these lengths, which ascend.
fn rook_numbers(lengths: &[usize]) -> Vec<BigUint> {
    let mut ways = vec![BigUint::from(1u32)];
    for &length in lengths {
        if ways.len() <= length {
            ways.push(BigUint::ZERO);
        }
        for placed in (0..ways.len() - 1).rev() {
            let with_one_more = &ways[placed] * (length - placed);
            ways[placed + 1] += with_one_more;
        }
    }
    ways
}

/// The ways on two independent parts together, for up to `most` pieces.
fn product(a: &[BigUint], b: &[BigUint], most: usize) -> Vec<BigUint> {
    let mut both = vec![BigUint::ZERO; (a.len() + b.len() - 1).min(most + 1)];
    for (pieces, a) in a.iter().enumerate() {
        both.iter_mut().skip(pieces).zip(b).for_each(|(sum, b)| *sum += a * b);
    }
    both
}
