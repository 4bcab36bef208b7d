//! Random puzzles from a seed.

use fastrand::Rng;
use itertools::iproduct;
use standoff_core::{AllowAttacks, Amount, Board, Fairy, Puzzle, Square, Wrap};

const MOVES: [&str; 20] = [
    "Q", "Q", "R", "R", "B", "B", "N", "K", "K", "fF", "QN", "NN", "W", "RF", "R2", "fR", "DD",
    "hrN", "frBblB", "lW",
];

/// Any pieces under any rules, on at most `area` squares.
pub fn puzzle(seed: u64, area: u32) -> Puzzle {
    let random = &mut Rng::with_seed(seed);
    loop {
        if let Ok(puzzle) = attempt(random, area) {
            return puzzle;
        }
    }
}

fn attempt(random: &mut Rng, area: u32) -> standoff_core::Result<Puzzle> {
    let mut seldom = Rng::with_seed(random.u64(..));
    let mut one_in = move |n: u32| seldom.u32(..n) == 0;
    let kinds = [1, 1, 2, 2, 3][random.usize(..5)];
    let open =
        [None, None, Some(Amount::Any), Some(Amount::Max), Some(Amount::Min)][random.usize(..5)];
    let allowed = [AllowAttacks::SameKind, AllowAttacks::OtherKinds, AllowAttacks::All];
    let allowed = if one_in(4) { allowed[random.usize(..3)] } else { AllowAttacks::None };
    // Open amounts of pieces that hardly clash have far more solutions.
    let area = if open.is_some() && (kinds > 1 || allowed != AllowAttacks::None) {
        area * 5 / 9
    } else {
        area
    };
    let width = random.u32(1..=area.isqrt() + 1);
    let height =
        if one_in(2) && width * width <= area { width } else { random.u32(1..=area / width) };

    let mut spare: Vec<_> =
        iproduct!(0..width, 0..height).map(|(f, r)| Square::new(f, r)).collect();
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
    let board = Board::new(width, height)?
        .with_wrap([Wrap::None, Wrap::None, Wrap::Cylinder, Wrap::Torus][random.usize(..4)])
        .with_holes(take(one_in(5)))?
        .with_walls(take(one_in(5)))?
        .with_regions(regions.clone())?;

    let mut builder = Puzzle::builder(board).allow_attacks(allowed).see_through(true);
    for name in ["gamma", "alpha", "beta"].into_iter().take(kinds) {
        let fixed = Amount::Exactly(random.u64(0..=u64::from(area.isqrt() + 1) / kinds as u64 + 1));
        let amount = open.filter(|_| name == "gamma" || one_in(2)).unwrap_or(fixed);
        let piece = Fairy::new(name, MOVES[random.usize(..MOVES.len())].parse()?);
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
    builder.cover(one_in(5) || open == Some(Amount::Min) && !one_in(8)).equal(one_in(3)).build()
}
