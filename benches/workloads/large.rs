//! Large and long boards.

use standoff_core::Standard::{Grasshopper, King, Knight, Queen, Rook};
use standoff_core::{Amount, Board, Count, Engine, Puzzle, Result, Series, Solver, Square};

use crate::optima::settle;
use crate::{line, row, timed};

/// OEIS A172135, A172158, A047659, A061994 and A190395; and for eight pieces, a board that the sweep can check.
pub fn few() -> Result<()> {
    for (piece, amount, n, wanted) in [
        (Knight, 4, 10_000_000, "4166666666664416667266667091249781999991575021299996784"),
        (King, 6, 1000, "1388701649230497346234568397155698"),
        (Queen, 3, 1000, "165006570844330000"),
        (Queen, 4, 60, "4976604053362"),
        (Grasshopper, 3, 40, "681198492"),
    ] {
        let puzzle = Puzzle::builder(Board::square(n)?).piece(piece, amount).build()?;
        let (count, seconds) = timed(|| Solver::new(&puzzle).threads(1).count())?;
        assert_eq!(count.to_string(), wanted);
        line(&format!("{amount} {piece}s on {n}x{n}"), seconds);
    }
    for piece in [King, Knight] {
        let on = |n, engine| {
            let puzzle = Puzzle::builder(Board::square(n)?).piece(piece, 8).build()?;
            timed(|| Solver::new(&puzzle).threads(1).engine(engine).count())
        };
        let (count, small) = on(15, Engine::Clusters)?;
        assert_eq!(count, on(15, Engine::Sweep)?.0);
        row(
            &format!("8 {piece}s on 10000000x10000000"),
            on(10_000_000, Engine::Clusters)?.1,
            "15x15",
            small,
        );
    }
    Ok(())
}

/// A whole range beside its last board alone.
pub fn ranges() -> Result<()> {
    for (name, piece, amount, files) in [
        ("any kings on 8x1..1000", King, Amount::Any, Some(8)),
        ("3 queens on 1..1000", Queen, 3.into(), None),
    ] {
        let solver = |n| -> Result<Solver> {
            let puzzle = Puzzle::builder(Board::new(files.unwrap_or(n), n)?).piece(piece, amount);
            Ok(Solver::new(&puzzle.build()?).threads(1))
        };
        let (last, whole) = timed(|| {
            let series = files.map_or(Series::of_squares(1000), |files| {
                Series::new([files, 1000], [false, true])
            });
            (1..=1000).try_fold(Count::default(), |_, n| solver(n)?.in_series(&series).count())
        })?;
        let (alone, seconds) = timed(|| solver(1000)?.count())?;
        assert_eq!(last, alone);
        row(name, whole, "the last", seconds);
    }
    Ok(())
}

/// Matchings whose size is plain from the board.
pub fn sparse() -> Result<()> {
    let diagonal = || (1..199).step_by(2).map(|place| Square::new(place, place));
    // The holes are all dark, so the light squares hold as many knights as a whole board can.
    let holed = Board::square(200)?.with_holes(diagonal())?;
    settle(
        "most knights on 200x200, holes",
        &Puzzle::builder(holed).piece(Knight, Amount::Max).build()?,
        20_000,
    )?;
    // Each wall splits a rank and a file of its own, and so makes room for one more rook.
    let walled = Board::square(200)?.with_walls(diagonal())?;
    settle(
        "most rooks on 200x200, walls",
        &Puzzle::builder(walled).piece(Rook, Amount::Max).build()?,
        299,
    )
}
