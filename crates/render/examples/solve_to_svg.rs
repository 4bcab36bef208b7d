//! Reads a puzzle file, solves it, and draws the solution.
//!
//! `cargo run --example solve_to_svg -- configs/star-battle.toml solution.svg`

use std::error::Error;
use std::process::ExitCode;
use std::{env, fs};

fn solve_to_svg() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [from, to] = &arguments[..] else { return Err("usage: PUZZLE.toml PICTURE.svg".into()) };

    let puzzle = standoff_format::read_puzzle(fs::read(from)?)?;
    let solution = puzzle.solve()?.ok_or("the puzzle has no solution")?;
    print!("{}", solution.with_coordinates());
    Ok(fs::write(to, standoff_render::svg(&solution)?)?)
}

fn main() -> ExitCode {
    solve_to_svg()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
