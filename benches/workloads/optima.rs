//! Optima, with their proofs.

use standoff_core::Standard::{Knight, Queen};
use standoff_core::{AllowAttacks, Amount, Board, Puzzle, Result, Side, Solver};

use crate::{line, timed};

pub fn settle(name: &str, puzzle: &Puzzle, wanted: u64) -> Result<()> {
    let (best, seconds) = timed(|| Solver::new(puzzle).threads(1).optimum())?;
    assert_eq!(best, Some(wanted), "{name}");
    line(name, seconds);
    Ok(())
}

/// OEIS A075458 and A006075.
pub fn covers() -> Result<()> {
    let knights = [(10, 16), (12, 24), (14, 32), (15, 36)].map(|(n, fewest)| (Knight, n, fewest));
    for (piece, n, fewest) in [(Queen, 11, 5)].into_iter().chain(knights) {
        let builder = Puzzle::builder(Board::square(n)?).piece(piece, Amount::Min);
        let puzzle = builder.cover(true).allow_attacks(AllowAttacks::All).build()?;
        settle(&format!("fewest {piece}s that cover {n}x{n}"), &puzzle, fewest)?;
    }
    Ok(())
}

/// OEIS A250000.
pub fn peaceable() -> Result<()> {
    for (n, each) in [(9, 12), (11, 17), (12, 21)] {
        let armies = Puzzle::builder(Board::square(n)?)
            .piece(Side::White.of(Queen), Amount::Max)
            .piece(Side::Black.of(Queen), Amount::Max);
        let puzzle = armies.allow_attacks(AllowAttacks::SameSide).equal(true).build()?;
        settle(&format!("peaceable queens on {n}x{n}"), &puzzle, 2 * each)?;
    }
    Ok(())
}
