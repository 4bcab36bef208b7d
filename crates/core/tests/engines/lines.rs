//! Pieces that ride, on boards too large for the brute force.

use standoff_core::{
    AllowAttacks, Amount, Board, Count, Engine, Fairy, Puzzle, Solver, Square, Standard, Wrap,
};

fn count(puzzle: &Puzzle, engine: Engine, distinct: bool) -> Count {
    Solver::new(puzzle).engine(engine).distinct(distinct).count().unwrap()
}

#[test]
fn rook_numbers_agree_with_the_search_around_holes_and_under_symmetry() {
    let random = &mut fastrand::Rng::with_seed(3);
    for round in 0..24 {
        let holes = (0..round % 4).map(|_| Square::new(random.u32(..7), random.u32(..7)));
        let board = Board::square(7).unwrap().with_holes(holes).unwrap();
        let piece = [Standard::Rook, Standard::Bishop][random.usize(..2)];
        let puzzle = Puzzle::builder(board).piece(piece, random.u64(3..8)).build().unwrap();
        for distinct in [false, true] {
            let wanted = count(&puzzle, Engine::Backtrack, distinct);
            assert_eq!(count(&puzzle, Engine::RookNumbers, distinct), wanted, "{puzzle:?}");
        }
    }
}

#[test]
fn turning_a_wrapped_board_changes_no_count() {
    for (wrap, moves) in itertools::iproduct!([Wrap::Cylinder, Wrap::Torus], ["Q", "RN", "RfrBblB"])
    {
        for (width, height, amount) in [(7, 7, 7), (8, 7, 5), (6, 8, 4)] {
            let board = Board::new(width, height).unwrap().with_wrap(wrap);
            let piece = Fairy::new(moves, moves.parse().unwrap());
            let puzzle = Puzzle::builder(board).piece(piece, amount).build().unwrap();
            let wanted = count(&puzzle, Engine::Sweep, false);
            assert_eq!(count(&puzzle, Engine::Backtrack, false), wanted, "{puzzle:?}");
        }
    }
}

/// It takes a piece on each line of one family, which the bound from lines shows at once.
#[test]
fn n_rooks_or_bishops_are_the_fewest_that_cover() {
    for piece in [Standard::Rook, Standard::Bishop] {
        let builder = Puzzle::builder(Board::square(10).unwrap()).piece(piece, Amount::Min);
        let puzzle = builder.cover(true).allow_attacks(AllowAttacks::All).build().unwrap();
        assert_eq!(puzzle.solve().unwrap().unwrap().len(), 10, "{piece:?}");
    }
}

/// Counts n nightriders twice. On the board turned by 45 degrees they ride as camels do, and the
/// search meets the squares in another order.
fn nightriders_by_two_routes(n: u32) -> Count {
    let straight =
        Puzzle::builder(Board::square(n).unwrap()).piece(Standard::Nightrider, Amount::Side);
    let kept: Vec<_> =
        itertools::iproduct!(0..n, 0..n).map(|(x, y)| Square::new(x + y, x + n - 1 - y)).collect();
    let board = Board::square(2 * n - 1).unwrap();
    let holes: Vec<_> = board.squares().filter(|square| !kept.contains(square)).collect();
    let rider = Fairy::new("camelrider", "CC".parse().unwrap());
    let turned = Puzzle::builder(board.with_holes(holes).unwrap()).piece(rider, u64::from(n));
    let [straight, turned] =
        [straight, turned].map(|puzzle| count(&puzzle.build().unwrap(), Engine::Backtrack, false));
    assert_eq!(straight, turned);
    straight
}

/// OEIS A185085.
#[test]
fn a_board_turned_askew_has_the_same_count() {
    assert_eq!(nightriders_by_two_routes(8), 32_042_312);
}

#[test]
#[ignore = "it takes a quarter of an hour"]
fn nightriders_beyond_the_tables_are_confirmed() {
    assert_eq!(nightriders_by_two_routes(12), 18_386_282_224_173);
}
