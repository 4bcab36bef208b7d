//! Pieces that block: published counts, the checker's words, and pieces of a user's own.

use standoff_core::{
    AllowAttacks, Amount, Board, Engine, Error, Line, Piece, Placement, Puzzle, PuzzleBuilder,
    Side, Solver, Square, Standard, Wrap,
};

fn on(side: u32) -> PuzzleBuilder {
    Puzzle::builder(Board::square(side).unwrap())
}

fn count(puzzle: PuzzleBuilder) -> u64 {
    puzzle.build().unwrap().count().unwrap().to_u64().unwrap()
}

fn among_blockers(side: u32, blockers: u64) -> PuzzleBuilder {
    on(side).piece(Standard::Queen, u64::from(side) + blockers).piece(Standard::Blocker, blockers)
}

/// OEIS A103330, A103331, A129551 and A129553.
#[test]
fn more_queens_fit_among_blockers() {
    assert_eq!(
        [5, 6, 7, 8, 9, 10].map(|n| count(among_blockers(n, 1))),
        [0, 16, 20, 128, 396, 2288]
    );
    assert_eq!([6, 7, 8, 9].map(|n| count(among_blockers(n, 2))), [0, 4, 44, 280]);
    assert_eq!([7, 8].map(|n| count(among_blockers(n, 3))), [0, 8]);
    let nine = Solver::new(&among_blockers(8, 1).build().unwrap());
    assert_eq!(nine.clone().distinct(true).count().unwrap(), 16);
    assert_eq!(nine.engine(Engine::Sat).count().unwrap(), 128);
}

#[test]
fn a_listing_among_blockers_is_in_order_from_any_index() {
    let solver = Solver::new(&among_blockers(7, 2).amount("queen", 8).build().unwrap());
    let key = |solution: &Placement| [0, 1].map(|kind| solution.squares(kind).to_vec());
    let all: Vec<_> = solver.solutions().map(Result::unwrap).collect();
    assert_eq!(solver.count().unwrap(), all.len() as u64);
    assert!(all.len() > 1000 && all.windows(2).all(|pair| key(&pair[0]) < key(&pair[1])));
    let from: Vec<_> = solver.solutions_from(777u32).take(200).map(Result::unwrap).collect();
    assert_eq!(from, all[777..977]);
}

/// OEIS A051754, A051755, A051756 and A260090.
#[test]
fn the_most_pieces_that_each_attack_so_many() {
    let most = |piece: Standard, attacks: std::ops::RangeInclusive<u32>| {
        [3, 4, 5, 6, 7].map(|side| {
            let puzzle = on(side).piece(piece, Amount::Max).attacks(attacks.clone());
            Solver::new(&puzzle.build().unwrap()).optimum().unwrap().unwrap()
        })
    };
    assert_eq!(most(Standard::Queen, 1..=1), [2, 4, 4, 8, 8]);
    assert_eq!(most(Standard::Queen, 2..=2), [4, 6, 8, 10, 12]);
    assert_eq!(most(Standard::Queen, 3..=3), [6, 8, 10, 12, 16]);
    assert_eq!(most(Standard::King, 0..=1), [4, 8, 12, 16, 21]);
}

/// OEIS A190395, A190398 and A303116.
#[test]
fn grasshoppers_and_total_covers() {
    assert_eq!(
        [3, 4, 5, 6].map(|n| count(on(n).piece(Standard::Grasshopper, 3))),
        [76, 516, 2172, 6860]
    );
    let torus = |n| Puzzle::builder(Board::square(n).unwrap().with_wrap(Wrap::Torus));
    assert_eq!([3, 4, 5].map(|n| count(torus(n).piece(Standard::Grasshopper, 3))), [72, 496, 2100]);
    let kings = |n| on(n).piece(Standard::King, Amount::Any).allow_attacks(AllowAttacks::All);
    assert_eq!([2, 3, 6].map(|n| count(kings(n).total_cover(true))), [11, 353, 30158547693]);
}

fn faults(puzzle: PuzzleBuilder, pieces: &[(usize, &str)]) -> Vec<String> {
    let puzzle = puzzle.build().unwrap();
    let attempt =
        Placement::new(&puzzle, pieces.iter().map(|&(kind, at)| (kind, at.parse().unwrap())));
    Solver::new(&puzzle).judge(&attempt.unwrap()).unwrap().iter().map(ToString::to_string).collect()
}

#[test]
fn the_checker_names_the_attacker_the_line_and_the_count() {
    let cannons =
        on(5).piece(Standard::Cannon, 1).piece(Standard::Wazir, 1).piece(Standard::Blocker, 1);
    assert_eq!(
        faults(cannons, &[(0, "a1"), (2, "a3"), (1, "a5")]),
        ["the cannon on a1 attacks the wazir on a5 over a3"]
    );
    let queens = on(5).piece(Standard::Queen, 2).piece(Standard::Blocker, 1);
    assert_eq!(
        faults(queens, &[(0, "a1"), (0, "e5"), (1, "a3")]),
        ["the queen on a1 and the queen on e5 attack each other across b2-d4"]
    );
    let row = [(0, "a1"), (0, "b1"), (0, "c1")];
    assert_eq!(
        faults(on(3).piece(Standard::Rook, 3).attacks(1..=1), &row),
        ["the rook on b1 attacks 2 (a1 c1), but must attack 1"]
    );
    let twice = on(3)
        .piece(Standard::King, 3)
        .allow_attacks(AllowAttacks::All)
        .cover_times(2)
        .targets([Square::new(0, 1), Square::new(0, 2)]);
    assert_eq!(faults(twice, &row), ["attacked by fewer than 2: a3 by 0"]);
}

/// It rides up the board, and may tell so.
struct Lance {
    tells_lines: bool,
}

impl Piece for Lance {
    fn name(&self) -> &str {
        "lance"
    }

    fn attacks(&self, board: &Board, from: Square) -> Vec<Square> {
        board.ride(from, (0, 1)).collect()
    }

    fn lines(&self, board: &Board, from: Square) -> Option<Vec<Line>> {
        self.tells_lines.then(|| vec![Line::ride(board.line(from, (0, 1)))])
    }
}

#[test]
fn a_piece_of_ones_own_is_blocked_if_it_tells_its_lines() {
    let board = Board::new(2, 4).unwrap().with_walls([Square::new(0, 1)]).unwrap();
    let start =
        || Puzzle::builder(board.clone()).piece(Standard::Blocker, 1).piece(Standard::Wazir, 1);
    for side in [Side::White, Side::Black] {
        let own = count(start().piece(side.of(Lance { tells_lines: true }), 2));
        assert_eq!(own, count(start().piece(side.of(Standard::Lance), 2)));
    }
    let refused = start().piece(Lance { tells_lines: false }, 2).build().unwrap_err();
    assert!(
        matches!(refused, Error::NeedsSeeThrough { .. }) && refused.to_string().contains("lines")
    );
    assert_eq!(count(on(3).piece(Lance { tells_lines: false }, 3)), 27);
}

#[test]
fn rules_that_contradict_themselves_are_refused() {
    let through = |piece: Standard| on(4).piece(piece, 2).see_through(true).build();
    for piece in [Standard::Grasshopper, Standard::Cannon, Standard::Mao, Standard::Blocker] {
        assert!(matches!(through(piece), Err(Error::CannotSeeThrough { .. })));
    }
    let holed = Board::square(4).unwrap().with_holes([Square::new(1, 1)]).unwrap();
    assert!(matches!(
        Puzzle::builder(holed).targets([Square::new(1, 1)]).build(),
        Err(Error::BadTarget { .. })
    ));
}
