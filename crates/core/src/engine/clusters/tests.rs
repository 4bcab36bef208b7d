//! The expansion against the sweep and the search, on boards where its shortcuts apply.

use itertools::{Itertools, iproduct};
use standoff_simd::bits::members;

use super::choices::Choices;
use super::{Expansion, weight};
use crate::engine::goal;
use crate::model::{AllowAttacks, Board, Count, Engine, Fairy, Puzzle, Wrap};
use crate::problem::{Compiled, PlainPuzzle};
use crate::runtime::{Run, Series, Settings};

fn puzzle(board: Board, army: &[(&str, u64)], allowed: AllowAttacks) -> Puzzle {
    let builder = Puzzle::builder(board).allow_attacks(allowed).see_through(true);
    let add = |builder: crate::PuzzleBuilder, &(moves, amount): &(&str, u64)| {
        builder.piece(Fairy::new(moves, moves.parse().unwrap()), amount)
    };
    army.iter().fold(builder, add).build().unwrap()
}

fn searched(puzzle: &Puzzle) -> Count {
    let run = &Run::new(&Settings::default());
    let problem = Compiled::new(puzzle, run).unwrap().problem;
    Engine::Backtrack.reach(&goal::count(&problem, run)).unwrap().count(run).unwrap()
}

fn by_shapes(puzzle: &Puzzle, run: &Run) -> Option<Count> {
    Some(Expansion::of(&PlainPuzzle::of_puzzle(puzzle)?, run)?.count(run).unwrap())
}

#[test]
fn a_weight_is_the_signed_count_of_connected_sets_of_clashes() {
    let random = &mut fastrand::Rng::with_seed(2);
    for pieces in (2..=6).cycle().take(100) {
        let pairs = (0..pieces).array_combinations().filter(|_| random.u8(..3) > 0).collect_vec();
        let is_connected = |set: u64| {
            let grow = |reached: u32, [a, b]: [usize; 2]| {
                let pair = 1 << a | 1 << b;
                if reached & pair == 0 { reached } else { reached | pair }
            };
            let rounds = (0..pieces).flat_map(|_| members(set).map(|pair| pairs[pair]));
            rounds.fold(1, grow).count_ones() as usize == pieces
        };
        let sets = (0..1u64 << pairs.len()).filter(|&set| is_connected(set));
        let signed: i64 = sets.map(|set| 1 - 2 * i64::from(set.count_ones() % 2)).sum();
        let mut clashes = weight::Clashes::default();
        for &[a, b] in &pairs {
            clashes[a] |= 1 << b;
            clashes[b] |= 1 << a;
        }
        assert_eq!(weight::of(clashes, (1 << pieces) - 1), signed.unsigned_abs(), "{pairs:?}");
    }
}

#[test]
fn shapes_and_choices_count_as_the_search_does() {
    let armies: [&[(&str, u64)]; 7] = [
        &[("K", 4)],
        &[("N", 3)],
        &[("Q", 3)],
        &[("fF", 2), ("hrN", 2)],
        &[("K", 1), ("R2", 1), ("NN", 1)],
        &[("sR", 2), ("W", 0), ("fW", 2)],
        &[("C", 1)],
    ];
    let boards = [(9, 13), (1, 15), (14, 2), (7, 7)];
    let (run, mut plain) = (&Run::new(&Settings::default()), 0);
    let rules = [AllowAttacks::None, AllowAttacks::SameKind, AllowAttacks::OtherKinds];
    for (army, (width, height), &wrap, allowed) in iproduct!(armies, boards, Wrap::ALL, rules) {
        let puzzle = puzzle(Board::new(width, height).unwrap().with_wrap(wrap), army, allowed);
        let (problem, wanted) = (Compiled::new(&puzzle, run).unwrap().problem, searched(&puzzle));
        if let Some(choices) = Choices::of(&problem) {
            assert_eq!(choices.count(run).unwrap(), wanted, "{puzzle:?}");
        }
        if let Some(count) = by_shapes(&puzzle, run) {
            assert_eq!(count, wanted, "{puzzle:?}");
            plain += 1;
        }
    }
    assert!(plain > 100, "{plain}");
}

#[test]
fn a_rule_of_no_attacks_counts_as_clashes_do() {
    let board = || Board::new(7, 9).unwrap();
    let wanted = searched(&puzzle(board(), &[("K", 2), ("N", 1)], AllowAttacks::None));
    let free = || puzzle(board(), &[("K", 2), ("N", 1)], AllowAttacks::All).to_builder();
    for builder in [free().attacks(0..=0), free().attacked_by(0..=0)] {
        let solver = crate::Solver::new(&builder.build().unwrap()).engine(Engine::Clusters);
        assert_eq!(solver.count().unwrap(), wanted);
    }
}

#[test]
fn pieces_that_hop_block_or_count_their_attacks_count_as_the_search_does() {
    let moves = ["gQ", "pR", "nN", "nA", "Q", "R2", "N", "K", "blocker", "gfRW", "pB2", "fR", "NN"];
    let (run, mut answered) = (&Run::new(&Settings::default()), 0);
    for seed in 0..300 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let board = Board::new(random.u32(1..=8), random.u32(3..=7)).unwrap();
        let army =
            random.choose_multiple(moves, 2).into_iter().zip([random.u64(2..=3), random.u64(..=1)]);
        let mut builder = Puzzle::builder(board.with_wrap(Wrap::ALL[random.usize(..5) / 4]));
        for (moves, amount) in army {
            builder = builder.piece(Fairy::new(moves, moves.parse().unwrap()), amount);
        }
        let (least, more) = (random.u32(..=2), random.u32(..=1));
        builder = match random.u32(..5) {
            0 => builder.attacks(least..=least + more),
            1 => builder.attacked_by(least..=least + more),
            2 => builder.allow_attacks(*random.choice(AllowAttacks::ALL).unwrap()),
            _ => builder,
        };
        let Ok(puzzle) = builder.see_through(random.u32(..6) == 0).build() else { continue };
        if let Some(count) = by_shapes(&puzzle, run) {
            assert_eq!(count, searched(&puzzle), "{puzzle:?}");
            answered += 1;
        }
    }
    assert!(answered > 120, "{answered}");
}

#[test]
fn work_that_is_shared_out_adds_up() {
    let run = &Run::new(&Settings::default());
    for (army, side) in [(("K", 7), 11), (("N", 7), 10), (("W", 10), 9), (("Q", 4), 24)] {
        let puzzle = puzzle(Board::square(side).unwrap(), &[army], AllowAttacks::None);
        let problem = Compiled::new(&puzzle, run).unwrap().problem;
        let other = if army.0 == "Q" { Engine::Backtrack } else { Engine::Sweep };
        let wanted = other.reach(&goal::count(&problem, run)).unwrap().count(run);
        assert_eq!(by_shapes(&puzzle, run), Some(wanted.unwrap()), "{army:?}");
    }
}

#[test]
fn a_table_that_a_series_keeps_serves_only_what_it_holds() {
    let series = Some(Series::of_squares(12));
    let run = &Run::new(&Settings { series, ..Settings::default() });
    for (army, side) in iproduct!([("Q", 3), ("Q", 2), ("N", 2), ("N", 4)], 5..=12) {
        let puzzle = puzzle(Board::square(side).unwrap(), &[army], AllowAttacks::None);
        assert_eq!(by_shapes(&puzzle, run).unwrap(), searched(&puzzle));
    }
}
