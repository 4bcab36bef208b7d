//! Checkpoints and shards. The checksum is mended, or no change would get past it.
#![no_main]

use std::ops::ControlFlow;

use sha2::{Digest, Sha256};
use standoff_core::{Board, Ledger, Puzzle, Solver, Standard};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = text.parse::<Ledger>();
    let body: Vec<_> = text.lines().filter(|line| !line.starts_with("checksum")).collect();
    let body = body.join("\n");
    let checksum: String = Sha256::digest(&body)[..16].iter().map(|b| format!("{b:02x}")).collect();
    let Ok(mut ledger) = format!("{body}\nchecksum {checksum}").parse::<Ledger>() else { return };

    let written = ledger.to_string();
    assert_eq!(written.parse::<Ledger>().unwrap().to_string(), written);
    if let Ok(totals) = Ledger::merge(&[ledger.clone(), ledger.clone()]) {
        _ = (totals.by_amount(), totals.by_square());
    }
    let queens = Puzzle::builder(Board::square(5).unwrap()).piece(Standard::Queen, 5);
    _ = Solver::new(&queens.build().unwrap())
        .threads(1)
        .fill(&mut ledger, |_| ControlFlow::Break(()));
});
