//! A second engine agrees with the first, and is another.

use std::sync::{Arc, Mutex};

use standoff_core::{Board, Error, Observer, Puzzle, Solver, Standard, Summary, Verdict};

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
    let mut optima = 0;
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
        assert_eq!(solver().best_value(), plain.best_value(), "{seed}");
        // Where nothing better can be stated, the checker alone has passed the optimum.
        if plain.best_value().is_ok() && latest.0.lock().unwrap().verified_by().is_some() {
            optima += 1;
            names_two();
        }
        if !matches!(solver().verdict().unwrap(), Verdict::Several(..)) {
            names_two();
        }
    }
    assert!(optima > 80, "{optima}");
}

#[test]
fn a_count_that_no_other_engine_can_make_is_not_given() {
    let kings = Puzzle::builder(Board::square(5000).unwrap()).piece(Standard::King, 2);
    let solver = Solver::new(&kings.build().unwrap());
    assert!(solver.count().is_ok());
    assert!(matches!(solver.verify(true).count(), Err(Error::Unverified { .. })));
}
