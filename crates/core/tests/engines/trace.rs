//! The textbook search against the listing, and against the textbooks.

use std::collections::HashSet;

use itertools::Itertools;
use standoff_core::{
    Action, Amount, Board, Error, Placement, Puzzle, SearchMethod, Solver, Square, Standard, Step,
};

use crate::{random, seeds};

fn queens(side: u32) -> Puzzle {
    let builder = Puzzle::builder(Board::square(side).unwrap());
    builder.piece(Standard::Queen, u64::from(side)).build().unwrap()
}

/// One queen a file, as every textbook has it.
fn classic(side: u32, queens: &mut Vec<Square>, lines: &mut Vec<String>) {
    let file = queens.len() as u32;
    if file == side {
        return lines.push("solution".into());
    }
    for rank in 0..side {
        let square = Square::new(file, rank);
        let attacks = |q: &&Square| [0, file - q.file()].contains(&q.rank().abs_diff(rank));
        if let Some(queen) = queens.iter().find(attacks) {
            lines.push(format!("try queen {square}: attacked by the queen on {queen}"));
            continue;
        }
        lines.push(format!("place queen {square}"));
        queens.push(square);
        classic(side, queens, lines);
        queens.pop();
        lines.push(format!("take back queen {square}"));
    }
}

#[test]
fn queens_are_searched_one_to_a_file() {
    for side in 1..=8 {
        let mut expected = Vec::new();
        classic(side, &mut Vec::new(), &mut expected);
        let lines: Vec<_> = queens(side).trace().unwrap().map(|step| step.to_string()).collect();
        let without_reason = |line: &String| {
            if line.starts_with("take") {
                line.split(':').next().unwrap().into()
            } else {
                line.clone()
            }
        };
        assert_eq!(Vec::from_iter(lines.iter().map(without_reason)), expected);
    }
}

/// Holds what a step says against the pieces' own attacks.
fn assert_truthful(step: &Step) {
    let Some((kind, square)) = step.piece() else { return };
    let (placement, board) = (step.placement(), step.placement().puzzle().board());
    assert_eq!(placement.at(square).is_some(), step.action() == Action::Place);
    match (step.action(), step.obstacles()) {
        (Action::Attacked, &[by]) => {
            assert!(placement.at(by).unwrap().piece().attacks(board, by).contains(&square));
        }
        (Action::Attacks, &[target]) => {
            assert!(placement.at(target).is_some());
            assert!(kind.piece().attacks(board, square).contains(&target));
        }
        (Action::Full, inside) => assert!(inside.iter().all(|&at| placement.at(at).is_some())),
        (Action::Place | Action::Backtrack, []) => {}
        _ => panic!("{step:?}"),
    }
}

#[test]
fn the_trace_meets_the_listed_solutions_in_their_order() {
    for seed in seeds(1500) {
        let puzzle = random::puzzle(seed, 14);
        let steps = puzzle.trace().unwrap().inspect(assert_truthful);
        let solved = steps.filter(|step| step.action() == Action::Solution);
        let met: Vec<Placement> = solved.map(|step| step.placement().clone()).collect();
        let listed: Vec<_> = puzzle.solutions().map(Result::unwrap).collect();
        assert_eq!(met, listed, "seed {seed}: {puzzle:?}");
    }
}

#[test]
fn the_complete_methods_meet_the_same_solutions_and_count_their_own_steps() {
    for seed in seeds(700) {
        let puzzle = random::puzzle(seed, 14);
        let (solver, listed) =
            (Solver::new(&puzzle), puzzle.solutions().map(Result::unwrap).collect_vec());
        for &method in SearchMethod::ALL.iter().filter(|method| method.is_complete()) {
            let steps = solver.trace_by(method, 0).unwrap().collect_vec();
            let of = |action| steps.iter().filter(move |step| step.action() == action);
            let met = of(Action::Solution).map(|step| step.placement().clone()).collect_vec();
            if method == SearchMethod::Mrv {
                assert!(
                    met.len() == listed.len() && listed.iter().all(|it| met.contains(it)),
                    "{seed}: {puzzle:?}"
                );
            } else {
                assert_eq!(met, listed, "{seed}, {method}: {puzzle:?}");
            }
            let effort = solver.effort(method, 0, u64::MAX).unwrap();
            let told = [Action::Place, Action::Backtrack, Action::Solution]
                .map(|it| of(it).count() as u64);
            assert_eq!(
                [effort.placements, effort.backtracks, effort.solutions],
                told,
                "{seed}, {method}"
            );
        }
    }
}

#[test]
fn eight_queens_take_the_placements_that_a_plain_program_counts() {
    let solver = Solver::new(&queens(8));
    let placements = |most| {
        SearchMethod::ALL[..4]
            .iter()
            .map(|&it| solver.effort(it, 0, most).unwrap().placements)
            .collect_vec()
    };
    assert_eq!(placements(1), [113, 88, 75, 20]);
    assert_eq!(placements(u64::MAX), [2056, 1724, 1360, 768]);
}

#[test]
fn min_conflicts_finds_only_solutions_or_says_why_it_cannot() {
    let mut solved = 0;
    for seed in seeds(700) {
        let puzzle = random::puzzle(seed, 14);
        match Solver::new(&puzzle).trace_by(SearchMethod::MinConflicts, seed) {
            Err(error) => assert!(matches!(error, Error::UnsuitedMethod { .. }), "{seed}"),
            Ok(steps) => {
                for step in steps.take(300).filter(|step| step.action() == Action::Solution) {
                    assert!(
                        puzzle.solutions().any(|it| it.unwrap() == *step.placement()),
                        "{seed}: {puzzle:?}"
                    );
                    solved += 1;
                }
            }
        }
    }
    assert!(solved > 20, "{solved}");
    assert_eq!(
        Solver::new(&queens(3)).effort(SearchMethod::MinConflicts, 1, 1),
        Err(Error::GaveUp)
    );
}

#[test]
fn min_conflicts_shows_the_true_conflicts_and_moves_to_the_fewest() {
    for step in Solver::new(&queens(8)).trace_by(SearchMethod::MinConflicts, 3).unwrap() {
        let conflicts = step.conflicts().unwrap();
        for &(at, number) in conflicts {
            let attacks = |queen: &&Square| {
                queen.file() != at.file()
                    && [0, queen.file().abs_diff(at.file())]
                        .contains(&queen.rank().abs_diff(at.rank()))
            };
            assert_eq!(step.placement().squares(0).iter().filter(attacks).count(), number as usize);
        }
        if let Some((_, to)) = step.piece() {
            let own = conflicts.iter().find(|it| it.0 == to).unwrap().1;
            assert!(conflicts.iter().all(|&(at, number)| at.file() != to.file() || number >= own));
        }
    }
}

#[test]
fn a_seed_gives_a_solution_of_its_own() {
    for seed in seeds(200) {
        let puzzle = random::puzzle(seed, 14);
        let (found, all) = (
            Solver::new(&puzzle).solve_with_seed(seed).unwrap(),
            puzzle.solutions().map(Result::unwrap).collect_vec(),
        );
        assert!(found.map_or(all.is_empty(), |found| all.contains(&found)), "{seed}");
    }
    let others = [
        (300, Standard::Knight, Amount::from(50)),
        (10_000_000, Standard::Knight, Amount::from(4)),
        (400, Standard::King, Amount::from(36_000)),
        (300, Standard::Rook, Amount::Max),
        (300, Standard::Bishop, Amount::Max),
    ];
    let others = others.map(|(side, piece, amount)| {
        Puzzle::builder(Board::square(side).unwrap()).piece(piece, amount).build().unwrap()
    });
    for puzzle in [12, 40, 120, 3000].map(queens).into_iter().chain(others) {
        let solve =
            |seed| Solver::new(&puzzle).solve_with_seed(seed).unwrap().unwrap().squares(0).to_vec();
        assert_eq!(HashSet::<_>::from_iter([0, 1, 2, 3, 3].map(solve)).len(), 4);
    }
}
