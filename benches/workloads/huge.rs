//! One solution on a huge board. Each size runs in a process of its own, so that the peak of its
//! memory is its own.

use std::process::Command;
use std::time::Instant;

use standoff_core::{Amount, Board, Puzzle, Result, Square, Standard};

const VARIABLE: &str = "STANDOFF_BENCH_SIDE";

pub fn table() -> Result<()> {
    for side in [100_000, 1_000_000, 10_000_000] {
        let this = std::env::current_exe().expect("the benchmark has a path");
        let status = Command::new(this).env(VARIABLE, side.to_string()).status();
        assert!(status.is_ok_and(|status| status.success()));
    }
    Ok(())
}

pub fn asked_side() -> Option<u32> {
    std::env::var(VARIABLE).ok()?.parse().ok()
}

/// The library's checker passes each solution before it is returned.
pub fn measure(side: u32) -> Result<()> {
    let few = [Square::new(0, 0), Square::new(1, 2), Square::new(25, 99)];
    for given in [&few[..0], &few[..]] {
        let started = Instant::now();
        let builder = Puzzle::builder(Board::square(side)?).piece(Standard::Queen, Amount::Side);
        let solution = builder.given("queen", given.iter().copied()).build()?.solve()?;
        assert_eq!(solution.map(|solution| solution.len()), Some(side as usize));
        let (seconds, queens) = (started.elapsed().as_secs_f64(), f64::from(side));
        let memory = peak_bytes().map_or(String::new(), |peak| {
            format!("   peak {:>6.1} MB {:>5.1} bytes a queen", peak / 1e6, peak / queens)
        });
        let name = format!("{side} queens, {} given", given.len());
        println!("  {name:<34}{seconds:>8.3} s {:>5.0} ns a queen{memory}", seconds * 1e9 / queens);
    }
    Ok(())
}

/// The most that the process has had in memory, where the system tells.
fn peak_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix("kB")?.trim().parse::<f64>().ok()? * 1024.0)
}
