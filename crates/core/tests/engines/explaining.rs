//! Explanations and hints against the brute force.

use std::collections::HashSet;

use itertools::Itertools;
use standoff_core::{
    Board, Deduction, Error, Generator, Grade, Hint, Kind, Placement, Puzzle, Solver, Square,
    Standard, Technique, Verdict,
};

use crate::brute::Brute;
use crate::{random, seeds};

fn has(solution: &Placement, (kind, square): (&Kind, Square)) -> bool {
    solution.at(square).is_some_and(|other| other.name() == kind.name())
}

fn holds(step: &Deduction, solution: &Placement) -> bool {
    step.placed().all(|piece| has(solution, piece))
        && !step.excluded().any(|piece| has(solution, piece))
}

#[test]
fn the_steps_are_all_that_the_solutions_share() {
    let mut techniques = HashSet::new();
    for seed in seeds(600) {
        let puzzle = random::puzzle(seed, 16);
        let (all, explanation) =
            (Brute::new(&puzzle).solutions(), Solver::new(&puzzle).explain().unwrap());
        match explanation.verdict() {
            Verdict::None => assert!(all.is_empty(), "{seed}"),
            Verdict::Unique(only) => assert_eq!(all, std::slice::from_ref(only), "{seed}"),
            Verdict::Several(a, b) => {
                assert!(a != b && all.contains(a) && all.contains(b), "{seed}")
            }
        }
        assert!(explanation.conflict().is_none() || all.is_empty(), "{seed}");
        let mut decided = HashSet::new();
        for step in explanation.steps() {
            assert!(all.iter().all(|solution| holds(step, solution)), "{seed}: {step}");
            let mut facts = step.placed().chain(step.excluded()).peekable();
            assert!(facts.peek().is_some(), "{seed}: {step}");
            assert!(facts.all(|(kind, at)| decided.insert((kind.name(), at))), "{seed}: {step}");
            techniques.insert(step.technique());
        }
        for (kind, at) in
            puzzle.kinds().iter().cartesian_product(puzzle.board().squares().collect_vec())
        {
            let is_shared = all.iter().map(|solution| has(solution, (kind, at))).all_equal();
            let is_barred =
                puzzle.rules().only(kind.name()).is_some_and(|only| !only.contains(&at));
            let is_known =
                is_barred || decided.contains(&(kind.name(), at)) || kind.given().contains(&at);
            assert!(all.is_empty() || is_shared == is_known, "{seed}: {at}");
        }
    }
    use Technique::*;
    for technique in [Attack, Symmetry, LastSquares, NoRoom, AttackRules, WhatIf, Search] {
        assert!(techniques.contains(&technique), "{technique}");
    }
}

/// The puzzle's squares that a label such as `region B` names.
fn group(board: &Board, label: &str) -> Vec<Square> {
    let (division, name) = label.split_once(' ').unwrap();
    let is_in = |&at: &Square| match division {
        "rank" => (at.rank() + 1).to_string() == name,
        "file" => Square::file_name(at.file()) == name,
        _ => board.region(at) == Some(name),
    };
    board.squares().filter(is_in).collect()
}

/// Whether stars on open squares can fill the groups in `uses`, with none touching and none too many.
fn can_fill(
    puzzle: &Puzzle,
    stars: &mut Vec<Square>,
    open: &[Square],
    uses: &[Vec<Square>],
) -> bool {
    let (board, each) = (puzzle.board(), puzzle.rules().per_rank().unwrap() as usize);
    let held =
        |group: &[Square], stars: &[Square]| stars.iter().filter(|at| group.contains(at)).count();
    let fits = |at: Square, stars: &[Square]| {
        let is_full = |same: &dyn Fn(Square) -> bool| {
            stars.iter().filter(|&&star| same(star)).count() >= each
        };
        !stars
            .iter()
            .any(|star| star.file().abs_diff(at.file()) < 2 && star.rank().abs_diff(at.rank()) < 2)
            && !is_full(&|star| star.file() == at.file())
            && !is_full(&|star| star.rank() == at.rank())
            && !is_full(&|star| board.region(star) == board.region(at))
    };
    let (last, others) =
        stars.split_last().map_or((None, &[][..]), |(last, others)| (Some(*last), others));
    if last.is_some_and(|last| !fits(last, others)) {
        return false;
    }
    let mut open = open.iter().copied().filter(|&at| fits(at, stars)).collect_vec();
    let short = uses.iter().filter(|group| held(group, stars) < each);
    let Some(group) = short.min_by_key(|group| held(group, &open)) else { return true };
    group.iter().any(|at| {
        let Some(place) = open.iter().position(|other| other == at) else { return false };
        stars.push(open.swap_remove(place));
        let can = can_fill(puzzle, stars, &open, uses);
        stars.pop();
        can
    })
}

#[test]
fn a_step_follows_from_the_groups_that_it_cites() {
    let mut techniques = HashSet::new();
    for seed in seeds(8) {
        let (side, each) = [(7, 1), (9, 2)][seed as usize % 2];
        let made =
            Generator::regions(side, each).unwrap().grade(Grade::Expert).generate(seed).unwrap();
        let (puzzle, mut stars) = (made.puzzle(), Vec::new());
        let mut open = puzzle.board().squares().collect_vec();
        for step in Solver::new(puzzle).explain().unwrap().steps() {
            assert!(step.grade() > Grade::Medium || step.uses().len() <= 1, "{seed}: {step}");
            let uses = step.uses().iter().map(|label| group(puzzle.board(), label)).collect_vec();
            for (_, at) in step.placed() {
                let others = open.iter().copied().filter(|&other| other != at).collect_vec();
                assert!(!can_fill(puzzle, &mut stars, &others, &uses), "{seed}: {step}");
            }
            for (_, at) in step.excluded() {
                assert!(
                    !can_fill(puzzle, &mut [&stars[..], &[at]].concat(), &open, &uses),
                    "{seed}: {step}"
                );
            }
            stars.extend(step.placed().map(|(_, at)| at));
            open.retain(|at| !stars.contains(at) && !step.empty().contains(at));
            techniques.insert(step.technique());
            assert_eq!(
                step.chain().last().map(Deduction::technique),
                (step.grade() == Grade::Expert).then_some(Technique::Conflict)
            );
        }
        assert!(open.is_empty());
    }
    use Technique::*;
    for technique in [Confined, Forced, NoRoom, ConfinedSet, Blocks, Count, WhatIf] {
        assert!(techniques.contains(&technique), "{technique}");
    }
}

#[test]
fn a_hint_is_a_mistake_just_when_no_solution_agrees() {
    let (mut mistakes, mut steps) = (0, 0);
    for seed in seeds(600) {
        let (puzzle, mut random) = (random::puzzle(seed, 16), fastrand::Rng::with_seed(seed));
        let (all, kinds) = (Brute::new(&puzzle).solutions(), puzzle.kinds());
        let mut squares = puzzle.board().squares().collect_vec();
        random.shuffle(&mut squares);
        let pieces = squares
            .iter()
            .take(random.usize(..3))
            .map(|&at| (random.usize(..kinds.len()), at))
            .collect_vec();
        let crosses = squares.iter().rev().take(random.usize(..3)).copied().collect_vec();
        let agrees = |solution: &&Placement| {
            pieces.iter().all(|&(kind, at)| has(solution, (&kinds[kind], at)))
                && crosses.iter().all(|&at| solution.at(at).is_none())
        };
        let left = all.iter().filter(agrees).collect_vec();
        let placed = Placement::new(&puzzle, pieces.clone()).unwrap();
        match Solver::new(&puzzle).hint(&placed, crosses.clone()).unwrap() {
            Hint::Mistake(mistake) => {
                assert!(left.is_empty() && !mistake.squares().is_empty(), "{seed}: {mistake}");
                mistakes += 1;
            }
            Hint::Step(step) => {
                let ruled_out = Solver::new(&puzzle).ruled_out(&placed).unwrap();
                assert!(
                    left.iter().all(|it| ruled_out.iter().all(|&at| it.at(at).is_none())),
                    "{seed}"
                );
                assert!(step.excluded().all(|(_, at)| !ruled_out.contains(&at)), "{seed}: {step}");
                assert!(
                    !left.is_empty() && left.iter().all(|it| holds(&step, it)),
                    "{seed}: {step}"
                );
                steps += 1;
            }
            Hint::Solved => {
                let is_marked =
                    |(kind, at): (&Kind, _)| kind.given().contains(&at) || placed.at(at).is_some();
                assert!(left.iter().any(|solution| solution.pieces().all(is_marked)), "{seed}");
            }
            Hint::Unsolvable => assert!(all.is_empty(), "{seed}"),
            _ => assert!(left.len() > 1, "{seed}"),
        }
    }
    assert!(mistakes > 30 && steps > 30, "{mistakes} {steps}");
}

#[test]
fn a_board_past_the_limit_is_refused() {
    let puzzle =
        Puzzle::builder(Board::new(31, 2).unwrap()).piece(Standard::King, 1).build().unwrap();
    assert!(matches!(Solver::new(&puzzle).explain(), Err(Error::TooLargeToExplain { .. })));
}
