//! What the fuzz targets ask of any input: a message that can be shown, or a puzzle that is answered.

use std::time::Duration;

use standoff_core::{Error, Puzzle, Solver};
use standoff_text::failure::Result;
use standoff_text::read::{decode, file};

/// Larger puzzles would spend the fuzzer's time in the engines.
const MOST_CHOICES: u64 = 40;

/// The value, or else `None` once its failure has been laid out as a message.
pub fn explained<T>(outcome: Result<T>) -> Option<T> {
    outcome.inspect_err(|failure| assert!(failure.to_string().contains("error"))).ok()
}

/// Reads a puzzle file, and solves it if it is small.
pub fn try_file(bytes: &[u8]) {
    let read = decode::decode("file", bytes).and_then(|text| file::parse(&text)?.puzzle());
    if let Some(puzzle) = explained(read).filter(is_small) {
        let solver = Solver::new(&puzzle).threads(1).timeout(Duration::from_millis(20));
        match (solver.count(), solver.solve()) {
            (Ok(count), Ok(solution)) => assert_eq!(count.is_zero(), solution.is_none()),
            (Err(Error::TimedOut), _) | (_, Err(Error::TimedOut)) => {}
            outcomes => panic!("{outcomes:?}"),
        }
    }
}

/// Reads a puzzle file whose last key has this text as its value.
pub fn try_value(file_up_to_key: &str, value: &str) {
    try_file(format!("{file_up_to_key} = '''{value}'''").as_bytes());
}

fn is_small(puzzle: &Puzzle) -> bool {
    let area = u64::from(puzzle.board().width()) * u64::from(puzzle.board().height());
    area * puzzle.kinds().len() as u64 <= MOST_CHOICES
}
