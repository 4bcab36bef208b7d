//! The textbook search against the listing, and against the textbooks.

use standoff_core::{Action, Board, Placement, Puzzle, Square, Standard, Step};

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
        assert_eq!(lines, expected);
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
