//! The engines for hard optima and completions: against the plain search on boards too large for the
//! brute force, and against published values.

use fastrand::Rng;
use standoff_core::{
    AllowAttacks, Amount, Board, Engine, Error, Fairy, Puzzle, PuzzleBuilder, Solver, Square,
    Standard, Verdict, Wrap,
};

use crate::seeds;

/// A board of about this side, which may be oblong or wrapped, and have holes and walls.
fn board(side: u32, random: &mut Rng) -> Board {
    let height = if random.u32(..4) == 0 { side - 1 } else { side };
    let wrap = [Wrap::None, Wrap::None, Wrap::None, Wrap::Cylinder, Wrap::Torus][random.usize(..5)];
    let board = Board::new(side, height).unwrap().with_wrap(wrap);
    let squares = |random: &mut Rng| -> Vec<_> {
        (0..random.u32(1..4))
            .map(|_| Square::new(random.u32(..side), random.u32(..height)))
            .collect()
    };
    match random.u32(..6) {
        0 => board.with_holes(squares(random)).unwrap(),
        1 => board.with_walls(squares(random)).unwrap(),
        _ => board,
    }
}

fn armies(board: Board, moves: &str, amounts: [Amount; 2]) -> PuzzleBuilder {
    let army = |name| Fairy::new(name, moves.parse().unwrap());
    let builder = Puzzle::builder(board).allow_attacks(AllowAttacks::SameKind).see_through(true);
    builder.piece(army("white"), amounts[0]).piece(army("black"), amounts[1])
}

fn cover(board: Board, piece: Standard, allowed: AllowAttacks) -> PuzzleBuilder {
    Puzzle::builder(board).piece(piece, Amount::Min).cover(true).allow_attacks(allowed)
}

/// Now and then, a piece of this kind on some square.
fn with_a_given(builder: PuzzleBuilder, kind: &str, board: &Board, random: &mut Rng) -> Puzzle {
    let square = random.choice(board.squares().collect::<Vec<_>>());
    builder.given(kind, square.filter(|_| random.u32(..5) == 0)).build().unwrap()
}

/// Holds an engine to the count of the plain search, where it takes the puzzle. It must take most.
fn require_agreement(engine: Engine, puzzles: impl Iterator<Item = Puzzle>) {
    let (mut asked, mut answered) = (0, 0);
    for puzzle in puzzles {
        let wanted = Solver::new(&puzzle).engine(Engine::Backtrack).count().unwrap();
        if wanted > 20_000u32.into() {
            continue;
        }
        asked += 1;
        match Solver::new(&puzzle).engine(engine).count() {
            Err(Error::Unsuited { .. }) => continue,
            count => assert_eq!(count.unwrap(), wanted, "{puzzle:?}"),
        }
        answered += u32::from(!wanted.is_zero());
    }
    assert!(2 * answered > asked, "{engine} answered only {answered} of {asked}");
}

fn optimum(builder: PuzzleBuilder) -> usize {
    builder.build().unwrap().solve().unwrap().unwrap().len()
}

#[test]
fn deciding_lines_finds_every_pair_of_armies() {
    let puzzle = |seed| {
        let random = &mut Rng::with_seed(seed);
        let moves = ["Q", "Q", "Q", "R", "B"][random.usize(..5)];
        let board = board(if moves == "Q" { random.u32(4..=6) } else { 4 }, random);
        let are_equal = random.bool();
        let black = if are_equal { Amount::Max } else { Amount::Exactly(random.u64(2..5)) };
        let builder = armies(board.clone(), moves, [Amount::Max, black]).equal(are_equal);
        let puzzle = with_a_given(builder, "white", &board, random);
        // The engine takes plain amounts, so the planner settles the open one.
        let best = puzzle.solve().unwrap()?;
        let amount = |kind| best.squares(kind).len() as u64;
        let name = |kind: usize| puzzle.kinds()[kind].name();
        let builder = puzzle.to_builder().amount(name(0), amount(0)).amount(name(1), amount(1));
        builder.equal(false).build().ok()
    };
    require_agreement(Engine::Lines, seeds(80).filter_map(puzzle));
}

#[test]
fn deciding_lines_finds_every_cover_by_queens() {
    let puzzle = |seed| {
        let random = &mut Rng::with_seed(seed);
        let board = board(random.u32(4..=9), random);
        let allowed = [AllowAttacks::None, AllowAttacks::All][random.usize(..2)];
        let mut builder = cover(board.clone(), Standard::Queen, allowed);
        if random.u32(..4) == 0 {
            builder = builder.amount("queen", u64::from(board.width() / 2) + random.u64(..2));
        }
        if random.u32(..5) == 0 {
            let targets = board.squares().filter(|_| random.u32(..4) > 0);
            builder = builder.targets(targets).see_through(true);
        }
        with_a_given(builder, "queen", &board, random)
    };
    require_agreement(Engine::Lines, seeds(150).map(puzzle));
}

#[test]
fn the_linear_program_finds_every_best_cover_and_packing() {
    let puzzle = |seed| {
        let random = &mut Rng::with_seed(seed);
        let board = board(random.u32(5..=7), random);
        let allowed = [AllowAttacks::None, AllowAttacks::All][random.usize(..2)];
        let piece = [Standard::Knight, Standard::Wazir, Standard::Nightrider][random.usize(..3)];
        let builder = match piece {
            Standard::Nightrider => Puzzle::builder(board.clone()).piece(piece, Amount::Max),
            _ => cover(board.clone(), piece, allowed),
        };
        let name = builder.clone().build().unwrap().kinds()[0].name().to_owned();
        with_a_given(builder, &name, &board, random)
    };
    require_agreement(Engine::Linear, seeds(40).map(puzzle));
}

#[test]
fn odd_cycles_cut_off_no_packing() {
    let puzzle = |seed| {
        let random = &mut Rng::with_seed(seed);
        let board = Board::new(random.u32(4..=7), random.u32(3..=5)).unwrap();
        let board = board.with_wrap(*random.choice(&Wrap::ALL[1..]).unwrap());
        let piece = [Standard::Knight, Standard::Wazir, Standard::Ferz][random.usize(..3)];
        Puzzle::builder(board).piece(piece, Amount::Max).build().unwrap()
    };
    require_agreement(Engine::Linear, seeds(100).map(puzzle));
}

#[test]
fn looking_ahead_tells_how_many_completions_there_are() {
    let mut seen = [0; 3];
    for seed in seeds(300) {
        let random = &mut Rng::with_seed(seed);
        let board = Board::square(random.u32(6..=12)).unwrap();
        let holes: Vec<_> = board.squares().filter(|_| random.u32(..board.width()) >= 5).collect();
        let builder = Puzzle::builder(board.with_holes(holes).unwrap());
        let puzzle = builder.piece(Standard::Queen, Amount::Side).build().unwrap();
        let solver = Solver::new(&puzzle).engine(Engine::Backtrack);
        let shown = match solver.verdict().unwrap() {
            Verdict::None => 0,
            Verdict::Unique(_) => 1,
            _ => 2,
        };
        assert_eq!(shown, solver.count().unwrap().to_u64().unwrap().min(2), "{puzzle:?}");
        seen[shown as usize] += 1;
    }
    assert!(seen.iter().all(|&puzzles| puzzles > 10), "{seen:?}");
}

/// OEIS A250000, and A279405 on the torus.
#[test]
fn peaceable_queens_are_as_many_as_published() {
    let flat = (Wrap::None, [1, 2, 4, 5, 7, 9, 12, 14]);
    let torus = (Wrap::Torus, [0, 2, 2, 4, 4, 8, 7, 12]);
    for (wrap, published) in [flat, torus] {
        for (side, each) in (3..).zip(published) {
            let board = Board::square(side).unwrap().with_wrap(wrap);
            assert_eq!(optimum(armies(board, "Q", [Amount::Max; 2]).equal(true)), 2 * each);
        }
    }
}

/// OEIS A250000 has 32 for 15x15.
#[test]
fn annealing_finds_the_largest_armies() {
    let armies = armies(Board::square(15).unwrap(), "Q", [Amount::Exactly(32); 2]);
    let found = Solver::new(&armies.build().unwrap()).engine(Engine::Repair).solve().unwrap();
    assert_eq!(found.unwrap().len(), 64);
}

/// OEIS A006075 and A342576 for knights, and A075458 and A075324 for queens.
#[test]
fn covers_are_as_small_as_published() {
    for (piece, allowed, published) in [
        (Standard::Knight, AllowAttacks::All, [16, 21, 24, 28]),
        (Standard::Knight, AllowAttacks::None, [16, 22, 24, 29]),
        (Standard::Queen, AllowAttacks::All, [5, 5, 6, 7]),
        (Standard::Queen, AllowAttacks::None, [5, 5, 7, 7]),
    ] {
        for (side, fewest) in (10..).zip(published) {
            assert_eq!(optimum(cover(Board::square(side).unwrap(), piece, allowed)), fewest);
        }
    }
}

/// OEIS A002564 and A002568.
#[test]
fn deciding_lines_counts_the_published_covers_of_12x12() {
    for (allowed, published) in [(AllowAttacks::All, 8), (AllowAttacks::None, 840)] {
        let puzzle = cover(Board::square(12).unwrap(), Standard::Queen, allowed).build().unwrap();
        assert_eq!(Solver::new(&puzzle).engine(Engine::Lines).count().unwrap(), published);
    }
}

#[test]
fn queens_on_fewer_than_half_the_ranks_cover_no_large_board() {
    let builder = cover(Board::square(41).unwrap(), Standard::Queen, AllowAttacks::All);
    let puzzle = builder.amount("queen", 19).build().unwrap();
    assert_eq!(Solver::new(&puzzle).engine(Engine::Lines).solve().unwrap(), None);
}
