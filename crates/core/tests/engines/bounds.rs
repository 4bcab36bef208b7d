//! Each bound against the brute force, on puzzles that lie near it. One that is too strong would prove a
//! false "none".

use fastrand::Rng;
use standoff_core::{
    AllowAttacks, Amount, Board, Engine, Error, Fairy, Puzzle, PuzzleBuilder, Solver, Square,
    Standard, Symmetric, Wrap,
};

use crate::brute::Brute;
use crate::seeds;

/// A board of up to so many files and ranks, which may wrap, and have a hole or a wall.
fn board(longest: u32, random: &mut Rng) -> Board {
    let (width, height) = (random.u32(2..=longest), random.u32(2..=longest));
    let wrap = if random.u32(..3) == 0 { *random.choice(Wrap::ALL).unwrap() } else { Wrap::None };
    let board = Board::new(width, height).unwrap().with_wrap(wrap);
    let square = [Square::new(random.u32(..width), random.u32(..height))];
    match random.u32(..8) {
        0 => board.with_holes(square).unwrap(),
        1 => board.with_walls(square).unwrap(),
        _ => board,
    }
}

fn one_of(name: &str, moves: &[&str], random: &mut Rng) -> Fairy {
    Fairy::new(name, random.choice(moves).unwrap().parse().unwrap())
}

/// Holds the engine to the brute force wherever it answers. It must refute a twentieth of the puzzles.
fn require_truth(make: impl Fn(&mut Rng) -> PuzzleBuilder) {
    let (mut asked, mut refuted) = (0, 0);
    for seed in seeds(2000) {
        let random = &mut Rng::with_seed(seed);
        let given = Some(Square::new(random.u32(..2), random.u32(..2))).filter(|_| seed % 5 == 0);
        let Ok(puzzle) = make(random).given("first", given).build() else { continue };
        asked += 1;
        match Solver::new(&puzzle).engine(Engine::Bounds).solve() {
            Err(Error::Unsuited { .. }) => {}
            Ok(None) => {
                assert_eq!(Brute::new(&puzzle).solutions(), [], "{puzzle:?}");
                refuted += 1;
            }
            found => assert!(found.unwrap().is_some()),
        }
    }
    assert!(20 * refuted > asked, "only {refuted} of {asked} were refuted");
}

#[test]
fn an_army_leaves_only_its_spare_lines() {
    require_truth(|random| {
        let board = board(4, random);
        let army = u64::from(board.width().min(board.height())) - random.u64(..=2);
        let others = ["N", "K", "B", "Q", "fF", "W", "R"];
        let builder = Puzzle::builder(board)
            .piece(one_of("first", &["R", "R", "Q", "RN", "B"], random), army);
        let builder = builder.piece(one_of("second", &others, random), random.u64(1..=3));
        builder.piece(one_of("third", &others, random), random.u64(..=3) / 3)
    });
}

#[test]
fn a_matching_beside_a_few_pieces_is_exact() {
    require_truth(|random| {
        let board = board(4, random);
        let army = board.area() / 2 - random.u64(..=2);
        let builder =
            Puzzle::builder(board).piece(one_of("first", &["N", "W", "F", "B"], random), army);
        builder.piece(one_of("second", &["Q", "R", "K", "fF"], random), random.u64(1..=2))
    });
}

#[test]
fn a_cover_needs_a_piece_for_each_line() {
    require_truth(|random| {
        let lines = ["R", "R", "B", "DD", "pR", "R2", "K", "sR"];
        let builder = Puzzle::builder(board(4, random))
            .piece(one_of("first", &lines, random), random.u64(1..=3));
        let builder =
            builder.piece(one_of("second", &["blocker", "R", "W"], random), random.u64(..=2) / 2);
        let allowed = [AllowAttacks::None, AllowAttacks::All][random.usize(..2)];
        builder.cover(true).total_cover(random.u32(..3) == 0).allow_attacks(allowed)
    });
}

#[test]
fn pieces_that_pair_off_are_even() {
    require_truth(|random| {
        let pieces = ["N", "W", "K", "Q", "R", "F", "fF", "nN", "pR"];
        let builder = Puzzle::builder(board(4, random))
            .piece(one_of("first", &pieces, random), random.u64(2..=4));
        let builder =
            builder.piece(one_of("second", &["blocker", "N", "K"], random), random.u64(..=2) / 2);
        let (least, more) = (random.u32(1..=3), random.u32(..=4) / 4);
        if random.bool() {
            builder.attacks(least..=least + more)
        } else {
            builder.attacked_by(least..=least)
        }
    });
}

#[test]
fn orbits_add_up_to_only_some_amounts() {
    require_truth(|random| {
        let board = Board::square(random.u32(2..=4)).unwrap();
        let (least, more) = (random.u64(1..=5), random.u64(..=2) / 2);
        let builder = Puzzle::builder(board)
            .piece(one_of("first", &["W", "N", "R"], random), least..=least + more);
        builder.symmetric(*random.choice(Symmetric::ALL).unwrap())
    });
}

#[test]
fn what_a_person_sees_at_once_is_refuted_on_large_boards() {
    let on = |side| Puzzle::builder(Board::square(side).unwrap());
    let all = AllowAttacks::All;
    for builder in [
        on(30).piece(Standard::Rook, 27).piece(Standard::Knight, 10),
        on(20).piece(Standard::Queen, 20).piece(Standard::Knight, 1),
        on(20).piece(Standard::Rook, 19).cover(true).allow_attacks(all),
        on(12).piece(Standard::King, 15).attacks(1..=1),
        on(12).piece(Standard::Knight, 9).attacks(2..=2),
        on(50).piece(Standard::Rook, 50).symmetric(Symmetric::QuarterTurn),
    ] {
        assert_eq!(
            Solver::new(&builder.build().unwrap()).engine(Engine::Bounds).count().unwrap(),
            0
        );
    }
    let knights = on(12).piece(Standard::Rook, 10).piece(Standard::Knight, Amount::Max);
    assert_eq!(Solver::new(&knights.build().unwrap()).optimum().unwrap(), Some(4));
}

#[test]
fn a_solution_without_a_table_is_that_of_the_table() {
    for seed in seeds(12) {
        let random = &mut Rng::with_seed(seed);
        let board = Board::new(random.u32(66..72), random.u32(66..72)).unwrap();
        let holes: Vec<_> = board.squares().filter(|at| at.rank() < 9 && random.bool()).collect();
        let rider = one_of("first", &["R", "B", "DD", "sRfrBblB"], random);
        let builder = Puzzle::builder(board.with_holes(holes).unwrap()).piece(rider, Amount::Max);
        let most = Solver::new(&builder.clone().build().unwrap());
        let wanted = most.clone().engine(Engine::Bounds).optimum().unwrap();
        assert_eq!(most.optimum().unwrap(), wanted, "{seed}");
        let varied = most.solve_with_seed(seed).unwrap().unwrap();
        assert_eq!(varied.len(), most.solve().unwrap().unwrap().len(), "{seed}");
        let few = builder.amount("first", 9).build().unwrap();
        assert_eq!(few.solve().unwrap(), few.solutions().next().transpose().unwrap(), "{seed}");
    }
}
