//! Classes under shifts and swaps of kinds, against a brute force.

use std::ops::ControlFlow;

use standoff_core::{Census, Ledger, Shard, Solver, UpTo};

use crate::brute::Brute;
use crate::{by_amount, random, seeds};

#[test]
fn classes_and_their_sizes_agree_with_brute_force() {
    let mut merged = [0; 3];
    for seed in seeds(1500) {
        let puzzle = random::puzzle(seed, 12);
        let brute = Brute::new(&puzzle);
        let all = brute.solutions();
        let Some(distinct) = brute.distinct(&all) else { continue };
        for (up_to, merged) in
            [&[UpTo::Shifts], &[UpTo::Kinds], UpTo::ALL].into_iter().zip(&mut merged)
        {
            let Some(classes) = brute.classes(&all, up_to) else { continue };
            let (solver, context) =
                (Solver::new(&puzzle).up_to(up_to.to_vec()), (seed, up_to, &puzzle));
            let listed: Vec<_> = solver.solutions().map(Result::unwrap).collect();
            let sized =
                listed.iter().map(|first| (first.clone(), solver.class_size(first).unwrap()));
            assert_eq!(sized.collect::<Vec<_>>(), classes, "{context:?}");
            assert_eq!(solver.count_by_amount().unwrap(), by_amount(&listed), "{context:?}");

            let shard = |number| {
                let mut ledger =
                    solver.ledger(Census::Total, Shard::new(number, 2).unwrap()).unwrap();
                solver.fill(&mut ledger, |_| ControlFlow::Continue(())).map(|()| ledger).unwrap()
            };
            if classes.len() < distinct.len() {
                *merged += 1;
                let totals = Ledger::merge(&[shard(1), shard(2)]).unwrap();
                assert_eq!(*totals.count(), classes.len() as u64, "{context:?}");
                let plain = Solver::new(&puzzle)
                    .distinct(true)
                    .ledger(Census::Total, Shard::new(1, 2).unwrap());
                assert!(shard(1).require_same_work(&plain.unwrap()).is_err());
            }
        }
    }
    assert!(merged.iter().all(|&puzzles| puzzles >= 5), "{merged:?}");
}
