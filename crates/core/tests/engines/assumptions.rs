//! Questions that are asked of part of a puzzle, or of a copy of it.

use std::ops::ControlFlow;

use itertools::Itertools;
use standoff_core::{
    Action, Amount, Board, Census, Error, FaultKind, Ledger, Placement, Puzzle, Shard, Solver,
    Square, Standard,
};

use crate::brute::Brute;
use crate::{random, seeds};

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

#[test]
fn assumptions_pick_among_the_solutions() {
    let mut narrowed = 0;
    for seed in seeds(400) {
        let (puzzle, mut random) = (random::puzzle(seed, 16), fastrand::Rng::with_seed(seed));
        let all = Brute::new(&puzzle).solutions();
        let Some(model) = random.choice(&all) else { continue };
        let pieces =
            (0..puzzle.kinds().len()).flat_map(|k| model.squares(k).iter().map(move |&s| (k, s)));
        let placed = random.choice(pieces.collect_vec());
        let empty = random.choice(puzzle.board().squares().collect_vec());
        let fits = |solution: &&Placement| {
            placed.is_none_or(|(kind, square)| solution.squares(kind).contains(&square))
                && empty.is_none_or(|square| solution.at(square).is_none())
        };
        let wanted = all.iter().filter(fits).cloned().collect_vec();
        let solver = Solver::new(&puzzle)
            .assuming(&Placement::new(&puzzle, placed).unwrap(), empty)
            .unwrap();

        assert_eq!(solver.count().unwrap(), wanted.len() as u64, "{seed}");
        assert_eq!(solver.solutions().map(Result::unwrap).collect_vec(), wanted, "{seed}");
        assert_eq!(solver.nth(wanted.len() / 2).unwrap().as_ref(), wanted.get(wanted.len() / 2));
        assert_eq!(
            solver.solve().unwrap().map(|found| wanted.contains(&found)),
            wanted.first().map(|_| true)
        );
        let traced = solver.trace().unwrap().filter(|step| step.action() == Action::Solution);
        assert_eq!(traced.map(|step| step.placement().clone()).collect_vec(), wanted, "{seed}");
        let classes = solver.distinct(true);
        assert_eq!(classes.count().unwrap(), classes.solutions().count() as u64, "{seed}");
        narrowed += usize::from((1..all.len()).contains(&wanted.len()));
    }
    assert!(narrowed > 50);
}

#[test]
fn an_assumption_leaves_the_maximum_alone_and_a_given_does_not() {
    let kings = Puzzle::builder(Board::square(3).unwrap()).piece(Standard::King, Amount::Max);
    let kings = kings.build().unwrap();
    let centre = Placement::new(&kings, [(0, square("b2"))]).unwrap();
    let assumed = Solver::new(&kings).assuming(&centre, []).unwrap();
    let given = Solver::new(&kings.to_builder().given("king", [square("b2")]).build().unwrap());
    assert_eq!((assumed.count().unwrap(), assumed.optimum()), (0u32.into(), Ok(Some(4))));
    assert_eq!((given.count().unwrap(), given.optimum()), (1u32.into(), Ok(Some(1))));

    let mut ledger = given.ledger(Census::Total, Shard::WHOLE).unwrap();
    let go_on = |_: &Ledger| ControlFlow::Continue(());
    assert!(matches!(assumed.fill(&mut ledger, go_on), Err(Error::BadLedger { .. })));
}

#[test]
fn a_symmetry_must_keep_what_is_assumed() {
    let queens =
        Puzzle::builder(Board::square(8).unwrap()).piece(Standard::Queen, 8).build().unwrap();
    let corner = Placement::new(&queens, [(0, square("a1"))]).unwrap();
    let classes = |empty: &[Square]| {
        Solver::new(&queens).assuming(&corner, empty.to_vec()).unwrap().distinct(true).count()
    };
    assert_eq!((classes(&[]), classes(&[square("b1")])), (Ok(2u32.into()), Ok(4u32.into())));
}

#[test]
fn the_optimum_counts_the_pieces_that_are_optimised() {
    for seed in seeds(300) {
        let puzzle = random::puzzle(seed, 16);
        let seeks =
            puzzle.kinds().iter().any(|kind| matches!(kind.amount(), Amount::Max | Amount::Min));
        let counts =
            |kind: &usize| matches!(puzzle.kinds()[*kind].amount(), Amount::Max | Amount::Min);
        let size = Brute::new(&puzzle).solutions().first().map(|best| {
            (0..puzzle.kinds().len()).filter(counts).map(|k| best.squares(k).len() as u64).sum()
        });
        assert_eq!(
            Solver::new(&puzzle).optimum(),
            if seeks { Ok(size) } else { Err(Error::NoOptimum) }
        );
    }
}

#[test]
fn a_puzzle_is_rebuilt_whole() {
    for puzzle in seeds(200).map(|seed| random::puzzle(seed, 16)) {
        assert_eq!(format!("{:?}", puzzle.to_builder().build().unwrap()), format!("{puzzle:?}"));
    }
}

#[test]
fn faults_tell_their_kind() {
    let board = Board::square(3).unwrap().with_holes([square("c3")]).unwrap();
    let rooks = Puzzle::builder(board).piece(Standard::Rook, 2).given("rook", [square("a1")]);
    let puzzle = rooks.cover(true).build().unwrap();
    for (squares, wanted) in [
        ("a1", &[FaultKind::TooFew, FaultKind::Uncovered][..]),
        ("a1 b2 c2", &[FaultKind::Attack, FaultKind::TooMany]),
        ("b2 c3", &[FaultKind::Square, FaultKind::MissingGiven, FaultKind::Uncovered]),
    ] {
        let attempt = Placement::new(&puzzle, squares.split(' ').map(|name| (0, square(name))));
        let faults = Solver::new(&puzzle).judge(&attempt.unwrap()).unwrap();
        assert_eq!(faults.iter().map(|fault| fault.kind()).collect_vec(), wanted);
    }
}
