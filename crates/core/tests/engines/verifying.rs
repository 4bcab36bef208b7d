//! A second engine agrees with the first, and is another.

use std::sync::{Arc, Mutex};

use standoff_core::{Amount, Board, Error, Observer, Puzzle, Solver, Standard, Summary, Verdict};

use crate::{random, seeds};

#[derive(Default)]
struct Latest(Mutex<Summary>);

impl Observer for Latest {
    fn finished(&self, summary: &Summary) {
        *self.0.lock().unwrap() = summary.clone();
    }
}

#[test]
fn verified_answers_are_the_same_and_name_two_engines() {
    for seed in seeds(400) {
        let (puzzle, latest) = (random::puzzle(seed, 12), Arc::<Latest>::default());
        let (plain, solver) =
            (Solver::new(&puzzle), || Solver::new(&puzzle).verify(true).observe(latest.clone()));
        let names_two = || {
            let summary = latest.0.lock().unwrap();
            let (first, second) = (summary.engine(), summary.verified_by());
            assert!(first.is_some() && second.is_some() && first != second, "{seed} {summary:?}");
        };
        assert_eq!(solver().count(), plain.count(), "{seed}");
        names_two();
        assert_eq!(
            solver().distinct(true).count_by_amount(),
            plain.clone().distinct(true).count_by_amount()
        );
        names_two();
        assert_eq!(solver().optimum(), plain.optimum(), "{seed}");
        if plain.optimum().is_ok() {
            names_two();
        }
        if !matches!(solver().verdict().unwrap(), Verdict::Several(..)) {
            names_two();
        }
    }
}

#[test]
fn a_count_that_no_other_engine_can_make_is_not_given() {
    let on = |side, amount| {
        let kings = Puzzle::builder(Board::square(side).unwrap()).piece(Standard::King, amount);
        Solver::new(&kings.build().unwrap()).max_memory(2_000_000)
    };
    for solver in [on(5000, Amount::Exactly(2)), on(18, Amount::Any)] {
        assert!(solver.count().is_ok());
        assert!(matches!(solver.verify(true).count(), Err(Error::Unverified { .. })));
    }
}
