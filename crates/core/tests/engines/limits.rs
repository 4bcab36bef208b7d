//! Limits and refusals: each ends in an error that says so, and never in a wrong answer.

use standoff_core::{Amount, Board, Engine, Error, Puzzle, Solver, Standard};

fn puzzle(side: u32, piece: Standard, amount: impl Into<Amount>) -> Puzzle {
    Puzzle::builder(Board::square(side).unwrap()).piece(piece, amount).build().unwrap()
}

#[test]
fn under_any_limit_of_memory_a_count_is_right_or_refused() {
    for puzzle in [puzzle(12, Standard::Queen, 12), puzzle(7, Standard::King, 7)] {
        let (wanted, mut outcomes) = (puzzle.count().unwrap(), Vec::new());
        for bytes in (10..28).map(|power| 1 << power) {
            match Solver::new(&puzzle).max_memory(bytes).count() {
                Ok(count) => outcomes.push(count == wanted),
                Err(error) => assert!(matches!(error, Error::OutOfMemory { .. }), "{error}"),
            }
        }
        assert!((5..18).contains(&outcomes.len()) && !outcomes.contains(&false), "{outcomes:?}");
    }
}

#[test]
fn a_count_too_large_for_both_memory_and_search_is_refused() {
    let knights = puzzle(30, Standard::Knight, Amount::Any);
    let outcome = Solver::new(&knights).max_memory(20 << 20).count();
    assert!(matches!(outcome, Err(Error::OutOfMemory { .. })), "{outcome:?}");
}

#[test]
fn a_forced_engine_that_does_not_apply_refuses() {
    let kings = puzzle(6, Standard::King, 6);
    for engine in [Engine::Queens, Engine::RookNumbers, Engine::Repair] {
        let outcome = Solver::new(&kings).engine(engine).count();
        assert!(matches!(outcome, Err(Error::Unsuited { .. })), "{engine}: {outcome:?}");
    }
    let too_wide = Solver::new(&puzzle(30, Standard::Queen, 30)).engine(Engine::Queens).count();
    assert!(too_wide.unwrap_err().to_string().ends_with("for n up to 29"));
}
