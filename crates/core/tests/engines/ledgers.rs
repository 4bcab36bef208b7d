//! Shards and checkpoints.

use std::ops::ControlFlow;
use std::time::Duration;

use standoff_core::{
    Amount, Board, Census, Engine, Error, Ledger, Puzzle, Shard, Solver, Standard,
};

use crate::{random, seeds};

fn filled(solver: &Solver, census: Census, number: u32, parts: u32) -> Ledger {
    let mut ledger = solver.ledger(census, Shard::new(number, parts).unwrap()).unwrap();
    solver.fill(&mut ledger, |_| ControlFlow::Continue(())).unwrap();
    ledger.to_string().parse().unwrap()
}

fn n_of(piece: Standard, side: u32) -> Solver {
    Solver::new(
        &Puzzle::builder(Board::square(side).unwrap()).piece(piece, Amount::Side).build().unwrap(),
    )
}

#[test]
fn shards_add_up_to_the_whole() {
    for seed in seeds(150) {
        let mut solver = Solver::new(&random::puzzle(seed, 20));
        if seed % 2 == 0 {
            solver = solver.engine(Engine::Backtrack);
        }
        let parts = 1 + seed as u32 % 5;
        let merged = |solver: &Solver, census| {
            Ledger::merge(
                &(1..=parts)
                    .map(|number| filled(solver, census, number, parts))
                    .collect::<Vec<_>>(),
            )
            .unwrap()
        };
        let by_square = merged(&solver, Census::BySquare);
        assert_eq!(by_square.by_square(), solver.count_by_square().ok(), "{seed}");
        assert_eq!(*by_square.count(), solver.count().unwrap(), "{seed}");
        let solver = solver.distinct(seed % 3 > 0);
        assert_eq!(*merged(&solver, Census::Total).count(), solver.count().unwrap(), "{seed}");
        assert_eq!(
            merged(&solver, Census::ByAmount).by_amount(),
            solver.count_by_amount().ok(),
            "{seed}"
        );
    }
}

#[test]
fn a_count_that_is_stopped_again_and_again_comes_out_exact() {
    // OEIS A002562 and A051224.
    for (solver, wanted) in
        [(n_of(Standard::Queen, 15), 285_053), (n_of(Standard::Amazon, 14), 653)]
    {
        let solver = solver.distinct(true);
        let mut ledger = solver.ledger(Census::Total, Shard::WHOLE).unwrap();
        let mut stops = 0;
        loop {
            let hurried = solver
                .clone()
                .threads(1 + stops % 3)
                .timeout(Duration::from_micros(300 * stops as u64));
            let outcome = hurried.fill(&mut ledger, |_| ControlFlow::Continue(()));
            ledger = ledger.to_string().parse().unwrap();
            if outcome.is_ok() {
                break;
            }
            assert_eq!(outcome, Err(Error::TimedOut));
            assert!(Ledger::merge(std::slice::from_ref(&ledger)).is_err());
            stops += 1;
        }
        assert!(stops > 0);
        assert_eq!(*Ledger::merge(&[ledger]).unwrap().count(), wanted);
    }
}

#[test]
fn no_change_of_a_byte_goes_unnoticed() {
    let ledger = filled(&n_of(Standard::Queen, 8), Census::Total, 2, 3);
    let text = ledger.to_string();
    assert_eq!(text.replace('\n', "\r\n").parse(), Ok(ledger));
    for place in 0..text.len() - 1 {
        let (before, after) = (&text[..place], &text[place + 1..]);
        let flipped = char::from(text.as_bytes()[place] ^ 1);
        for damaged in
            [before.into(), format!("{before}{after}"), format!("{before}{flipped}{after}")]
        {
            assert!(damaged.parse::<Ledger>().is_err(), "{damaged}");
        }
    }
}

#[test]
fn merging_refuses_what_is_not_one_whole_count() {
    let queens = n_of(Standard::Queen, 10);
    let shard = |number, parts| filled(&queens, Census::Total, number, parts);
    let refusal = |ledgers: &[Ledger]| Ledger::merge(ledgers).unwrap_err().to_string();
    assert!(refusal(&[shard(2, 9), shard(6, 9), shard(8, 9)]).ends_with(": 1,3-5,7,9"));
    assert!(refusal(&[shard(1, 2), shard(2, 3)]).contains("overlap"));
    let other = |solver: Solver| refusal(&[shard(1, 2), filled(&solver, Census::Total, 2, 2)]);
    assert!(other(n_of(Standard::Amazon, 10)).contains("another puzzle"));
    assert!(other(queens.clone().distinct(true)).contains("distinct"));
    assert!(other(queens.clone().engine(Engine::Backtrack)).contains("other jobs"));
    assert_eq!(*Ledger::merge(&[shard(2, 2), shard(1, 2), shard(2, 2)]).unwrap().count(), 724);
}
