//! Jumping to a solution by counting: for each piece in turn, bisect on where it stands.

use itertools::Itertools;

use super::cursor::Cursor;
use crate::model::{Count, Engine, Result};
use crate::plan::{self, Settled};
use crate::problem::{Choice, Problem, Selection};
use crate::runtime::Run;

/// So few solutions are passed faster than counted: a bisection takes tens of counts, each of which
/// costs as much to set up as tens of solutions do to pass.
const WORTH_LISTING: u64 = 500;

/// The solution with this index, from 0.
pub(super) fn nth(settled: &Settled, mut index: Count, run: &Run) -> Result<Option<Selection>> {
    run.span(None);
    let may_list = !run.forced().is_some_and(Engine::only_counts);
    // The solutions that begin as the wanted one does, and how many they are.
    let mut cases = settled.cases.clone();
    let mut known_total = None;
    loop {
        if let Some(skip) = index.to_u64().filter(|&skip| may_list && skip < WORTH_LISTING) {
            let mut cursor = Cursor::new(&cases, run)?;
            for _ in 0..skip {
                cursor.next(run)?;
            }
            return cursor.next(run);
        }
        let total = known_total.take().map_or_else(|| count_without(&cases, &[], run), Ok)?;
        if index >= total {
            return Ok(None);
        }
        let open = cases.iter().map(|case| case.open.ones()).kmerge().dedup().collect_vec();
        // What is placed so far sorts after those solutions that add a choice before its last piece.
        let after_taken = cases.iter().map(|case| case.first_after(&case.taken)).max();
        let early = open.partition_point(|&choice| Some(choice) < after_taken);
        let mut skipped = Count::default();
        if let Some(whole) = cases.iter().find(|case| early == 0 && case.is_satisfied()) {
            if index.is_zero() {
                return Ok(Some(whole.selection([])));
            }
            skipped = 1u32.into();
        }
        let next = if early > 0 { &open[..early] } else { &open[..] };

        // `rest` solutions have none of the first `passed` choices. The wanted one is among them,
        // and is not among the `beyond` that have none of the first `end`.
        let (mut passed, mut rest) = (0, total.clone());
        let (mut end, mut beyond) = (next.len() + 1, Count::default());
        let mut gallop = 1;
        while passed + 1 < end {
            let probe = (passed + gallop).min((passed + end) / 2);
            let left = count_without(&cases, &next[..probe], run)?;
            if &total.0 - &left.0 + &skipped.0 <= index.0 {
                (passed, rest, gallop) = (probe, left, gallop * 2);
            } else {
                (end, beyond) = (probe, left);
            }
        }
        index.0 -= total.0 - &rest.0 + skipped.0;
        known_total = Some(Count(rest.0 - beyond.0));
        let restricted = |case: &Problem| {
            case.restrict(next.get(passed).copied(), next[..passed].iter().copied())
        };
        cases = cases.iter().map(restricted).filter(|case| !case.is_impossible()).collect();
    }
}

fn count_without(cases: &[Problem], forbidden: &[Choice], run: &Run) -> Result<Count> {
    let without = |case: &Problem| case.restrict([], forbidden.iter().copied());
    cases.iter().map(|case| Ok(plan::count(&without(case), run)?.value)).sum()
}

/// A number below `limit`, each as likely as any other.
pub(super) fn draw(limit: &Count, random: &mut fastrand::Rng) -> Count {
    let bits = limit.0.bits();
    loop {
        let digits = (0..bits.div_ceil(32)).map(|_| random.u32(..)).collect();
        let drawn = Count(num_bigint::BigUint::new(digits) >> (bits.next_multiple_of(32) - bits));
        if drawn < *limit {
            return drawn;
        }
    }
}
