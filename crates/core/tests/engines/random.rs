//! Random puzzles from a seed.

use fastrand::Rng;
use standoff_core::{
    AllowAttacks, Amount, Board, Extent, Fairy, Group, Objective, Puzzle, PuzzleBuilder, Shape,
    Side, Square, SquareSet, Symmetric, Wrap,
};

const MOVES: [&str; 20] = [
    "Q", "Q", "R", "R", "B", "B", "N", "K", "K", "fF", "QN", "NN", "W", "RF", "R2", "fR", "DD",
    "hrN", "frBblB", "lW",
];

const BLOCKED_MOVES: [&str; 22] = [
    "Q", "Q", "Q", "R", "R", "B", "K", "K", "N", "W", "fF", "fR", "R2", "NN", "RDD", "gQ", "pR",
    "nN", "nA", "nD", "gfRW", "pB2",
];

const WRAPS: [Wrap; 6] =
    [Wrap::None, Wrap::None, Wrap::Cylinder, Wrap::Torus, Wrap::Mobius, Wrap::Klein];

/// Whether the puzzle of a seed may have pieces that block, sides, and rules that count attacks.
pub fn is_real_chess(seed: u64) -> bool {
    seed % 2 == 1
}

/// Whether it may have groups, `only`, an objective, or pieces that hang together.
pub fn has_groups(seed: u64) -> bool {
    seed % 5 >= 3
}

/// Whether its board is a box, or has hexagonal cells.
pub fn has_another_shape(seed: u64) -> bool {
    seed % 7 >= 5
}

/// Any pieces under any rules, on at most `area` squares.
pub fn puzzle(seed: u64, area: u32) -> Puzzle {
    let random = &mut Rng::with_seed(seed);
    loop {
        let puzzle =
            attempt(random, area, is_real_chess(seed), seed % 3 == 2, has_another_shape(seed));
        let puzzle = if has_groups(seed) {
            puzzle.and_then(|it| with_groups(&it, area, random))
        } else {
            puzzle
        };
        if let Ok(puzzle) = puzzle {
            return puzzle;
        }
    }
}

/// A puzzle `for_series` may have a twist, ranges of amounts, and the rule `symmetric`.
fn attempt(
    random: &mut Rng,
    area: u32,
    is_real: bool,
    for_series: bool,
    has_another_shape: bool,
) -> standoff_core::Result<Puzzle> {
    let mut seldom = Rng::with_seed(random.u64(..));
    let mut one_in = move |n: u32| seldom.u32(..n) == 0;
    let kinds = [1, 1, 2, 2, 3][random.usize(..5)];
    let open =
        [None, None, Some(Amount::Any), Some(Amount::Max), Some(Amount::Min)][random.usize(..5)];
    let allowed = [AllowAttacks::SameKind, AllowAttacks::OtherKinds, AllowAttacks::All];
    let allowed = if one_in(4) { allowed[random.usize(..3)] } else { AllowAttacks::None };
    // Open amounts of pieces that hardly clash have far more solutions.
    let area = if open.is_some() && (kinds > 1 || allowed != AllowAttacks::None || is_real) {
        area * 5 / 9
    } else if is_real {
        area * 3 / 4
    } else {
        area
    };
    let width = random.u32(1..=area.isqrt() + 1);
    let height =
        if one_in(2) && width * width <= area { width } else { random.u32(1..=area / width) };

    let board =
        if has_another_shape { another_shape(random, area) } else { Board::new(width, height)? };
    let mut spare: Vec<_> = board.all_squares().collect();
    let regions: Vec<_> = match random.u32(..8) {
        0 => spare.iter().map(|&s| (s, random.u32(..width).to_string())).collect(),
        1 => spare
            .iter()
            .map(|&s| (s, format!("{} {}", 2 * s.file() / width, 2 * s.rank() / height)))
            .collect(),
        _ => Vec::new(),
    };
    random.shuffle(&mut spare);
    let mut take = |wanted: bool| spare.pop().filter(|_| wanted);
    let board = board
        .with_wrap(WRAPS[random.usize(..if for_series { 6 } else { 4 })])
        .with_holes(take(one_in(5)))?
        .with_walls(take(one_in(5)))?
        .with_regions(regions.clone())?;

    let mut builder =
        Puzzle::builder(board.clone()).allow_attacks(allowed).see_through(!is_real || one_in(8));
    builder = builder.cover(one_in(5) || open == Some(Amount::Min) && !one_in(8)).equal(one_in(3));
    if is_real {
        builder = with_real_rules(builder, &board, random);
    }
    if for_series && !one_in(3) {
        builder = builder.symmetric(*random.choice(&Symmetric::ALL[1..]).unwrap());
    }
    let mut moves = MOVES[0];
    for name in ["gamma", "alpha", "beta"].into_iter().take(kinds) {
        let fixed = Amount::Exactly(random.u64(0..=u64::from(area.isqrt() + 1) / kinds as u64 + 1));
        let fixed = match for_series && one_in(2) {
            true => random
                .choice(["0..2", "1..2", "1..3", "2..2", "n-2", "(n+1)/2"])
                .unwrap()
                .parse()?,
            false => fixed,
        };
        let amount = open.filter(|_| name == "gamma" || one_in(2)).unwrap_or(fixed);
        moves = match is_real {
            false if for_series && one_in(2) => moves,
            false => MOVES[random.usize(..MOVES.len())],
            true if name == "alpha" && one_in(2) => "blocker",
            true if name != "gamma" && one_in(3) => moves,
            true => BLOCKED_MOVES[random.usize(..BLOCKED_MOVES.len())],
        };
        let side = [Side::White, Side::Black].get(random.usize(..3)).filter(|_| is_real);
        let piece =
            side.copied().into_iter().fold(Fairy::new(name, moves.parse()?), Fairy::with_side);
        builder =
            builder.piece(piece, amount).given(name, take(one_in(5))).given(name, take(one_in(12)));
    }
    if !regions.is_empty() && !one_in(4) {
        builder = builder.per_region(1);
    }
    if one_in(8) {
        builder = builder.per_rank(random.u32(1..=2));
    }
    if one_in(8) {
        builder = builder.per_file(1);
    }
    builder.build()
}

/// A board of at most `area` squares, and of more than a third of that where it can be.
fn another_shape(random: &mut Rng, area: u32) -> Board {
    loop {
        let shape = *random.choice(Shape::ALL).unwrap();
        let sides = match shape {
            Shape::Rectangle => Vec::from_iter((0..random.u32(3..=4)).map(|_| random.u32(1..=3))),
            Shape::Rhombus => vec![random.u32(1..=5), random.u32(1..=5)],
            _ => vec![random.u32(1..=7)],
        };
        let board = Board::of(Extent::new(shape, &sides).unwrap()).unwrap();
        if (area / 3..=area).contains(&(board.area() as u32)) {
            return board;
        }
    }
}

fn with_real_rules(mut builder: PuzzleBuilder, board: &Board, random: &mut Rng) -> PuzzleBuilder {
    let ranges = [0..=0, 1..=1, 1..=1, 2..=2, 3..=3, 0..=1, 1..=2, 1..=u32::MAX];
    let rule = random.u32(..8);
    if matches!(rule, 0..=2) {
        builder = builder.attacks(random.choice(ranges.clone()).unwrap());
    }
    if matches!(rule, 2..=3) {
        builder = builder.attacked_by(random.choice(ranges).unwrap());
    }
    builder = match rule {
        0..=3 if random.u32(..4) > 0 => builder.allow_attacks(AllowAttacks::All),
        4 => builder.allow_attacks(AllowAttacks::SameSide),
        5 => builder.allow_attacks(AllowAttacks::All).cover(true),
        _ => builder,
    };
    if random.bool() {
        builder = builder.targets(board.squares().filter(|_| random.u32(..3) == 0));
    }
    builder.total_cover(random.u32(..3) == 0).cover_times(1 + random.u32(..4) / 3)
}

/// The puzzle with one to three more rules.
fn with_groups(puzzle: &Puzzle, area: u32, random: &mut Rng) -> standoff_core::Result<Puzzle> {
    let (board, mut builder) = (puzzle.board(), puzzle.to_builder());
    let names = Vec::from_iter(puzzle.kinds().iter().map(|kind| kind.name()));
    let amount = |random: &mut Rng| -> Amount {
        random
            .choice([
                "0..1", "0..1", "0..2", "0..2", "1", "1", "1..2", "2", "0", "1..", "n-2", "any",
            ])
            .unwrap()
            .parse()
            .unwrap()
    };
    let squares = |random: &mut Rng| match random.u32(..3) {
        0 => Ok(board.squares().filter(|_| random.bool()).collect()),
        1 => SquareSet::Not(Box::new(random.choice(SquareSet::NAMED).unwrap().clone())).on(board),
        _ => random.choice(SquareSet::NAMED).unwrap().on(board),
    };
    // Pieces that may attack each other have far more placements.
    let is_small = board.area() <= u64::from(area * 5 / 9)
        || !puzzle.kinds().iter().any(|kind| kind.amount().is_unbounded());
    for _ in 0..random.u32(1..=3) {
        let name = *random.choice(&names).unwrap();
        let objective = *random.choice(Objective::ALL).unwrap();
        builder = match random.u32(..16) {
            0 | 1 => builder.only(name, squares(random)?),
            2 => builder.group(Group::new(squares(random)?, amount(random))),
            3 => builder.group(Group::new(squares(random)?, amount(random)).of([name])),
            4 => builder
                .per_rank_amounts(Vec::from_iter((0..board.height()).map(|_| amount(random)))),
            5 => builder.per_file_amounts([amount(random)]),
            6 => builder.per_diagonal(amount(random)),
            7 => builder.per_line(amount(random)),
            8 => builder.clue(
                Square::new(random.u32(..board.width()), random.u32(..board.height())),
                random.u32(..3),
            ),
            9 if is_small => builder
                .allow_attacks(AllowAttacks::All)
                .attacks_of(name, random.u32(..2)..=random.u32(1..3)),
            10 if is_small => {
                builder.allow_attacks(AllowAttacks::All).attacked_by_of(name, random.u32(..2)..=1)
            }
            11 | 12 if is_small => builder.allow_attacks(AllowAttacks::All).connected(true),
            _ => {
                builder = if random.bool() {
                    builder.maximize(objective)
                } else {
                    builder.minimize(objective)
                };
                let lowest = if random.bool() { 0 } else { -3 };
                let weights =
                    board.squares().map(|at| (at, random.i32(lowest..5))).collect::<Vec<_>>();
                match (objective, random.u32(..3)) {
                    (Objective::Score, 0) => builder.value(name, random.i32(-2..10)),
                    (Objective::Score, 1) => builder.weights(weights),
                    (Objective::Score, _) => {
                        builder.weights(weights).value(name, random.i32(-2..4))
                    }
                    _ => builder,
                }
            }
        };
    }
    builder.build()
}
