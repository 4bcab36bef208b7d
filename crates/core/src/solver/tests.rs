use super::*;
use crate::model::{Amount, Board, Error, Standard};

/// A solver that insists on an engine, which is made to be wrong.
fn misled(engine: Engine, side: u32, piece: Standard, amount: Amount) -> Solver {
    let puzzle = Puzzle::builder(Board::square(side).unwrap()).piece(piece, amount);
    let mut solver = Solver::new(&puzzle.build().unwrap()).engine(engine);
    solver.settings.faulty = Some(engine);
    solver
}

fn is_caught<T>(engine: Engine, answer: Result<T>) -> bool {
    matches!(answer, Err(Error::Disagreement { first, second }) if first == engine && second != engine)
}

#[test]
fn verifying_catches_a_wrong_count() {
    for (engine, piece, right) in [
        (Engine::Queens, Standard::Queen, 4),
        (Engine::ColourSplit, Standard::Queen, 4),
        (Engine::Backtrack, Standard::Queen, 4),
        (Engine::Sweep, Standard::King, 62266),
        (Engine::RookNumbers, Standard::Rook, 720),
        (Engine::Reference, Standard::Rook, 720),
    ] {
        let solver = misled(engine, 6, piece, Amount::Side);
        assert_eq!(solver.count().unwrap(), right + 1);
        assert!(is_caught(engine, solver.verify(true).count()), "{engine}");
    }
}

#[test]
fn verifying_catches_a_wrong_proof() {
    for engine in [Engine::Sat, Engine::Linear] {
        let solver = misled(engine, 6, Standard::Queen, Amount::Side);
        assert_eq!(solver.verdict(), Ok(Verdict::None));
        assert!(is_caught(engine, solver.clone().verify(true).verdict()));
        assert!(is_caught(engine, solver.verify(true).solve()));

        let solver = misled(engine, 6, Standard::Queen, Amount::Max);
        assert_ne!(solver.optimum(), Ok(Some(6)));
        assert!(is_caught(engine, solver.verify(true).optimum()));
    }
}

#[test]
fn verifying_a_shard_catches_engines_that_differ_on_a_part() {
    let mut solver = misled(Engine::ColourSplit, 12, Standard::Queen, Amount::Side).verify(true);
    solver.settings.faulty = Some(Engine::Backtrack);
    let mut ledger = solver.ledger(crate::Census::Total, crate::Shard::new(1, 2).unwrap()).unwrap();
    let filled = solver.fill(&mut ledger, |_| std::ops::ControlFlow::Continue(()));
    assert!(is_caught(Engine::ColourSplit, filled) && !ledger.is_finished());
}
