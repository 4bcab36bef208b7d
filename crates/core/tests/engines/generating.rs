//! Generated puzzles, and changes of regions, against counts.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use standoff_core::{
    Amount, Board, Error, Generator, Grade, Puzzle, Solver, Square, Standard, Verdict,
};

use crate::brute::Brute;
use crate::{random, seeds};

type Labels = BTreeMap<Square, String>;

fn labels(board: &Board) -> Labels {
    board.squares().map(|at| (at, board.region(at).unwrap().to_owned())).collect()
}

fn one_star(side: u32, labels: &Labels) -> Puzzle {
    let board = Board::square(side).unwrap().with_regions(labels.clone()).unwrap();
    let stars = Puzzle::builder(board).piece(Standard::Star, Amount::Any);
    stars.per_rank(1).per_file(1).per_region(1).build().unwrap()
}

/// The size of each connected part of a region.
fn parts(labels: &Labels) -> Vec<usize> {
    let (mut left, mut sizes) = (labels.clone(), Vec::new());
    while let Some((first, label)) = left.pop_first() {
        let mut part = vec![first];
        let touches =
            |a: &Square, b: &Square| a.file().abs_diff(b.file()) + a.rank().abs_diff(b.rank()) == 1;
        while let Some((&next, _)) = left
            .iter()
            .find(|(at, other)| **other == label && part.iter().any(|it| touches(it, at)))
        {
            left.remove(&next);
            part.push(next);
        }
        sizes.push(part.len());
    }
    sizes
}

#[test]
fn regions_are_unique_connected_and_of_their_grade() {
    let (one, several) = (&Grade::ALL[..4], &Grade::ALL[1..3]);
    let kinds =
        iproduct!([(5, 1), (8, 1)], one).chain(iproduct!([(8, 2), (10, 2), (13, 3)], several));
    for (((side, stars), &grade), seed) in iproduct!(kinds, seeds(2).take(50)) {
        let made = Generator::regions(side, stars).unwrap().grade(grade).generate(seed).unwrap();
        let (solver, sizes) = (Solver::new(made.puzzle()), parts(&labels(made.puzzle().board())));
        assert_eq!(solver.verdict().unwrap(), Verdict::Unique(made.solution().clone()));
        assert_eq!((made.grade(), solver.explain().unwrap().grade()), (grade, Some(grade)));
        assert_eq!(
            (sizes.len(), made.puzzle().board().regions().len()),
            (side as usize, side as usize)
        );
        let least = if grade == Grade::Easy { 1 } else { 2 };
        assert!(
            sizes.iter().all(|&size| size >= least && 5 * size as u32 <= 2 * side * side),
            "{sizes:?}"
        );
    }
}

#[test]
fn a_seed_keeps_its_puzzle_on_any_number_of_threads() {
    for threads in [1, 3] {
        let generator = Generator::regions(9, 1).unwrap();
        let limits = Solver::new(generator.puzzle()).threads(threads);
        let made = generator.limits_of(&limits).generate(1).unwrap();
        let board = made.puzzle().board();
        let mut rows = board.rows().map(|row| row.map(|at| board.region(at).unwrap()).join(""));
        assert_eq!(
            rows.join(" "),
            "AAAAAAABB CCCADDBBB CEAADDDBB EEEADDBBB FEFAADDBB FFFAADDBB FFFFAGGGH FFFFGGIIH FFFFFFFIH"
        );
    }
}

#[test]
fn what_cannot_be_made_is_refused() {
    for (side, stars) in [(3, 1), (7, 2), (11, 3)] {
        assert!(matches!(Generator::regions(side, stars), Err(Error::NoSuchPuzzle { .. })));
        let blank =
            Puzzle::builder(Board::square(side).unwrap()).piece(Standard::Star, Amount::Any);
        assert_eq!(blank.per_rank(stars).per_file(stars).build().unwrap().solve().unwrap(), None);
    }
    let easy = Generator::regions(10, 2).unwrap().grade(Grade::Easy);
    assert!(matches!(easy.generate(1), Err(Error::NoSuchPuzzle { .. })));
}

#[test]
fn givens_leave_one_solution_and_none_is_needless() {
    let mut added = 0;
    for seed in seeds(300) {
        let puzzle = random::puzzle(seed, 16);
        let (all, made) =
            (Brute::new(&puzzle).solutions(), Generator::givens(&puzzle).unwrap().generate(seed));
        if all.is_empty() {
            assert!(matches!(made, Err(Error::NoSuchPuzzle { .. })), "{seed}");
            continue;
        }
        let made = made.unwrap();
        assert_eq!(Brute::new(made.puzzle()).solutions(), [made.solution().clone()], "{seed}");
        let kinds = made.puzzle().kinds().iter().zip(puzzle.kinds());
        let new = kinds.flat_map(|(kind, old)| {
            kind.given().iter().filter(|at| !old.given().contains(at)).map(|&at| (kind.name(), at))
        });
        let new = new.collect_vec();
        for others in new.iter().combinations(new.len().max(1) - 1).filter(|_| !new.is_empty()) {
            let fewer =
                others.iter().fold(puzzle.to_builder(), |it, (kind, at)| it.given(kind, [*at]));
            assert!(Brute::new(&fewer.build().unwrap()).solutions().len() > 1, "{seed}");
        }
        added += new.len();
    }
    assert!(added > 100, "{added}");
}

#[test]
fn the_least_change_that_leaves_one_solution_is_found() {
    const SIDE: u32 = 5;
    let changes = |labels: &Labels| {
        let regions = labels.values().unique().cloned().collect_vec();
        let all = iproduct!(labels.keys().copied(), regions).filter(|(at, to)| labels[at] != *to);
        all.map(|change| labels.clone().into_iter().chain([change]).collect::<Labels>())
            .collect_vec()
    };
    let is_whole =
        |labels: &Labels| parts(labels).len() == 5 && labels.values().unique().count() == 5;
    let count = |labels: &Labels| one_star(SIDE, labels).count().unwrap();
    let is_mended = |labels: &Labels| is_whole(labels) && count(labels) == 1;
    let mut sizes = Vec::new();
    // In the last, a region of one square has to move as a whole.
    for seed in seeds(40).chain([799]) {
        let mut random = fastrand::Rng::with_seed(seed);
        let ranks = iproduct!(0..SIDE, 0..SIDE).map(|(x, y)| (Square::new(x, y), y.to_string()));
        let mut labels: Labels = ranks.collect();
        for _ in 0..seed % 20 {
            labels =
                random.choice(changes(&labels).into_iter().filter(is_whole).collect_vec()).unwrap();
        }
        if count(&labels) == 1 {
            continue;
        }
        let singles = changes(&labels);
        let least = match singles.iter().any(is_mended) {
            true => Some(1),
            false => singles.iter().flat_map(changes).any(|it| is_mended(&it)).then_some(2),
        };
        let found = Solver::new(&one_star(SIDE, &labels)).reassignments().unwrap();
        assert_eq!(found.as_ref().map(Vec::len), least, "{seed}");
        labels.extend(found.iter().flatten().map(|it| (it.square(), it.region().to_owned())));
        assert_eq!(is_mended(&labels), least.is_some(), "{seed}");
        sizes.push(least);
    }
    assert_eq!(sizes.iter().unique().count(), 3, "{sizes:?}");
}
