//! Times standoff beside a textbook baseline, in one run, and asserts every answer.
//!
//! `cargo bench` runs all the groups; `cargo bench -- armies huge` runs those named.

mod generating;
mod huge;
mod large;
mod optima;
mod planner;
mod textbook;

use std::time::Instant;

use standoff_core::Standard::{Archbishop, Bishop, King, Knight, Nightrider, Queen, Rook};
use standoff_core::{Amount, Board, Count, Puzzle, Result, Solver, Square, Standard};

/// OEIS A000170.
const QUEENS: [(u32, u128); 3] = [(16, 14_772_512), (17, 95_815_104), (18, 666_090_624)];

type Group = fn() -> Result<()>;

const GROUPS: [(&str, Group); 14] = [
    ("queens", queens),
    ("threads", threads),
    ("given", given),
    ("armies", armies),
    ("riders", riders),
    ("leapers", leapers),
    ("few", large::few),
    ("ranges", large::ranges),
    ("sparse", large::sparse),
    ("covers", optima::covers),
    ("peaceable", optima::peaceable),
    ("generate", generating::table),
    ("planner", planner::table),
    ("huge", huge::table),
];

fn main() -> Result<()> {
    if let Some(side) = huge::asked_side() {
        return huge::measure(side);
    }
    let named: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, group) in GROUPS {
        if named.is_empty() || named.iter().any(|word| word == name) {
            println!("\n{name}");
            group()?;
        }
    }
    Ok(())
}

/// The answer, and the best time of up to three turns. Long work gets one.
fn timed<T>(work: impl Fn() -> Result<T>) -> Result<(T, f64)> {
    let (mut best, mut turns) = (f64::MAX, 0);
    loop {
        let started = Instant::now();
        let answer = work()?;
        (best, turns) = (best.min(started.elapsed().as_secs_f64()), turns + 1);
        if turns == 3 || best > 3.0 {
            return Ok((answer, best));
        }
    }
}

fn time_to_count(puzzle: &Puzzle, threads: usize, wanted: u128) -> Result<f64> {
    let (count, seconds) = timed(|| Solver::new(puzzle).threads(threads).count())?;
    assert_eq!(count, Count::from(wanted));
    Ok(seconds)
}

fn line(name: &str, seconds: f64) {
    println!("  {name:<34}{seconds:>8.3} s");
}

fn row(name: &str, ours: f64, other_name: &str, other: f64) {
    println!(
        "  {name:<34}{ours:>8.3} s   {other_name} {other:>8.3} s {:>8.2} times as fast",
        other / ours
    );
}

/// Counts on one thread beside the baseline, whose answer is the one to match. Gives that answer.
fn race(name: &str, puzzle: &Puzzle, baseline: impl Fn() -> u128) -> Result<u128> {
    let (count, theirs) = timed(|| Ok(baseline()))?;
    row(name, time_to_count(puzzle, 1, count)?, "textbook", theirs);
    Ok(count)
}

fn n_of(piece: Standard, side: u32) -> Result<Puzzle> {
    Puzzle::builder(Board::square(side)?).piece(piece, Amount::Side).build()
}

fn queens() -> Result<()> {
    for (n, published) in QUEENS {
        assert_eq!(
            race(&format!("{n} queens"), &n_of(Queen, n)?, || textbook::queens(n))?,
            published
        );
    }
    Ok(())
}

fn threads() -> Result<()> {
    let (n, count) = QUEENS[2];
    let puzzle = n_of(Queen, n)?;
    row(
        "18 queens, two threads",
        time_to_count(&puzzle, 2, count)?,
        "one",
        time_to_count(&puzzle, 1, count)?,
    );
    let knights = n_of(Knight, 14)?;
    let on = |threads| timed(|| Solver::new(&knights).threads(threads).count());
    let ((shared, two), (alone, one)) = (on(2)?, on(1)?);
    assert_eq!(shared, alone);
    row("14 knights, two threads", two, "one", one);
    Ok(())
}

/// A queen on each square of half the first file: twice their counts are all the solutions.
fn given() -> Result<()> {
    let (n, all) = QUEENS[2];
    let (mut half, mut slowest) = (0, 0f64);
    for rank in 0..n / 2 {
        let builder = Puzzle::builder(Board::square(n)?).piece(Queen, Amount::Side);
        let puzzle = builder.given("queen", [Square::new(0, rank)]).build()?;
        let (count, seconds) = timed(|| Solver::new(&puzzle).threads(1).count())?;
        half += count.to_u64().map_or(0, u128::from);
        slowest = slowest.max(seconds);
    }
    assert_eq!(2 * half, all);
    row(
        "18 queens, one given, at worst",
        slowest,
        "none given",
        time_to_count(&n_of(Queen, n)?, 1, all)?,
    );
    Ok(())
}

fn armies() -> Result<()> {
    let race_army = |name: &str, board: Board, army: &[(Standard, u64)]| {
        let builder = Puzzle::builder(board.clone());
        let puzzle = army
            .iter()
            .fold(builder, |builder, &(piece, amount)| builder.piece(piece, amount))
            .build()?;
        race(name, &puzzle, || textbook::army(&board, army))
    };
    let challenge = race_army(
        "QQBBKKN on 7x7",
        Board::square(7)?,
        &[(Queen, 2), (Bishop, 2), (King, 2), (Knight, 1)],
    )?;
    assert_eq!(challenge, 3_063_828);
    race_army(
        "QRRBBKNN on 8x8",
        Board::square(8)?,
        &[(Queen, 1), (Rook, 2), (Bishop, 2), (King, 1), (Knight, 2)],
    )?;
    race_army(
        "QQBBKKNN on 7x9",
        Board::new(7, 9)?,
        &[(Queen, 2), (Bishop, 2), (King, 2), (Knight, 2)],
    )?;
    Ok(())
}

fn riders() -> Result<()> {
    for (piece, amount, n) in [(Nightrider, 8, 8), (Nightrider, 12, 8), (Archbishop, 8, 8)] {
        let puzzle = Puzzle::builder(Board::square(n)?).piece(piece, amount).build()?;
        race(&format!("{amount} {piece}s on {n}x{n}"), &puzzle, || {
            textbook::army(puzzle.board(), &[(piece, amount)])
        })?;
    }
    Ok(())
}

fn leapers() -> Result<()> {
    for (piece, n) in [(King, 16), (King, 22), (Knight, 13)] {
        let puzzle = n_of(piece, n)?;
        race(&format!("{n} {piece}s on {n}x{n}"), &puzzle, || {
            textbook::transfer_matrix(piece, puzzle.board())
        })?;
    }
    Ok(())
}
