//! One sweep against another that shares none of its states.

use itertools::{Itertools, iproduct};

use super::Seams;
use super::layer::Layer;
use super::pass::{self, Pass};
use super::schedule::Schedule;
use super::snapshot::Snapshots;
use crate::engine::{Aim, goal};
use crate::model::{AllowAttacks, Amount, Board, Count, Engine, Fairy, Puzzle, Wrap, checker};
use crate::plan::census::trimmed;
use crate::problem::{Choice, Compiled, Problem, order};
use crate::runtime::{Memory, Notes, Run, Settings, jobs};

type Army<'a> = &'a [(&'a str, Amount)];

const ARMIES: [Army; 7] = [
    &[("N", Amount::Any)],
    &[("K", Amount::Any)],
    &[("K", Amount::Exactly(6))],
    &[("fF", Amount::Any)],
    &[("hrN", Amount::Exactly(4))],
    &[("K", Amount::Exactly(2)), ("W", Amount::Exactly(3))],
    &[("K", Amount::Exactly(1)), ("F", Amount::Any)],
];

fn run() -> Run {
    Run::new(&Settings { memory: Memory::new(16 << 30), ..Settings::default() })
}

fn problem(width: u32, height: u32, wrap: Wrap, army: Army) -> Problem {
    let board = Board::new(width, height).unwrap().with_wrap(wrap);
    let builder = army.iter().fold(Puzzle::builder(board), |builder, &(moves, amount)| {
        builder.piece(Fairy::new(moves, moves.parse().unwrap()), amount)
    });
    Compiled::new(&builder.build().unwrap(), &run()).unwrap().problem
}

fn count_in_order(problem: &Problem, order: &[Choice]) -> Count {
    let mut problem = problem.clone();
    let axis = pass::take_axis(&mut problem);
    let sweep = Pass::in_order(&problem, &axis, order).unwrap();
    sweep.run(None, &run()).unwrap().unwrap().0.into_iter().sum()
}

fn count_whole(problem: &Problem) -> Count {
    pass::count(problem, None, &run()).unwrap().unwrap()
}

fn count_cut_open(problem: &Problem) -> Count {
    jobs::total(&Seams::of(problem, &run()).unwrap().unwrap(), &run()).unwrap()
}

#[test]
fn the_order_changes_no_count() {
    let random = &mut fastrand::Rng::with_seed(4);
    for (army, wrap) in iproduct!(ARMIES, [Wrap::None, Wrap::Cylinder]) {
        let problem = problem(5, 4, wrap, army);
        let mut shuffled = problem.open.ones().collect_vec();
        random.shuffle(&mut shuffled);
        for order in order::candidates(&problem) {
            assert_eq!(count_in_order(&problem, &order), count_in_order(&problem, &shuffled));
        }
    }
}

#[test]
fn a_torus_cut_open_has_the_count_of_the_whole() {
    for (army, (width, height)) in iproduct!(ARMIES, [(6, 6), (7, 4), (3, 8)]) {
        let problem = problem(width, height, Wrap::Torus, army);
        assert_eq!(count_cut_open(&problem), count_whole(&problem), "{army:?} {width}x{height}");
        let cut_open =
            Seams::of(&problem, &run()).unwrap().unwrap().count_by_amount(&run()).unwrap();
        let whole = pass::count_by_amount(&problem, None, &run()).unwrap().unwrap();
        assert_eq!(trimmed(cut_open), trimmed(whole), "{army:?} {width}x{height}");
    }
}

#[test]
fn the_best_amount_and_its_ways_end_the_count_by_amount() {
    let rules =
        [(AllowAttacks::None, false), (AllowAttacks::None, true), (AllowAttacks::All, true)];
    for (moves, (allowed, cover), maximise) in
        iproduct!(["K", "N", "W", "fF"], rules, [false, true])
    {
        let piece = Fairy::new(moves, moves.parse().unwrap());
        let builder = Puzzle::builder(Board::new(4, 11).unwrap()).piece(piece, Amount::Any);
        let puzzle = builder.allow_attacks(allowed).cover(cover).build().unwrap();
        let compiled = Compiled::new(&puzzle, &run()).unwrap();
        let counts = pass::count_by_amount(&compiled.problem, None, &run()).unwrap().unwrap();
        let mut counts = counts.into_iter().enumerate().filter(|(_, count)| !count.is_zero());
        let wanted = if maximise { counts.next_back() } else { counts.next() }.unwrap();
        let best = Engine::Sweep.reach(&goal::optimum(
            &compiled.problem,
            Aim { sum: &pass::axis_of_pieces(&compiled.problem), maximise },
            &run(),
        ));
        let (selection, ways) = best.unwrap().unwrap();
        assert_eq!(checker::faults(&compiled.placement(&selection)), []);
        assert_eq!((selection.len(), ways), wanted, "{puzzle:?}");
        // With the amount as a number, the clauses narrow the rows.
        let pieces = wanted.0 as u64;
        assert_eq!(
            count_whole(&compiled.problem.clone().with_cardinality(|_| true, pieces..=pieces)),
            wanted.1
        );
    }
}

#[test]
fn a_sweep_goes_on_from_the_note_of_any_layer() {
    let mut problem = problem(6, 30, Wrap::None, &[("K", Amount::Exactly(24))]);
    let (wanted, axis) = (count_whole(&problem), pass::take_axis(&mut problem));
    let order =
        problem.open.ones().sorted_by_key(|&c| problem.pieces(c)[0].square.rank()).collect_vec();
    let schedule = Schedule::new(&problem, &axis, &order).unwrap();
    let (pass, plain) = (Pass::in_order(&problem, &axis, &order).unwrap(), &run());
    let mut layer = Layer::<1>::first(&schedule, super::table::Fold::Counts, plain).unwrap();
    while !layer.is_last(&schedule) {
        layer = layer.advance(&schedule, 1, usize::MAX, plain).unwrap().unwrap();
        let run = &run().for_ledger(Notes::new(Default::default()).0, false);
        let notes = run.notes().unwrap();
        Snapshots::new(notes, &schedule).save(&layer, 1 << 40, run).unwrap();
        let (counts, spent) = pass.run(None, run).unwrap().unwrap();
        assert_eq!(counts.into_iter().sum::<Count>(), wanted);
        assert!(
            spent > 1 << 39 && notes.texts().is_empty(),
            "the note is taken up, and then removed"
        );
    }
}

/// The second route to each term that the manual lists as beyond the tables.
#[test]
#[ignore = "it takes minutes and gigabytes"]
fn terms_beyond_the_tables_are_confirmed() {
    for (side, moves, amount) in [(11, "Z", Amount::Side), (18, "F", Amount::Side)] {
        let problem = problem(side, side, Wrap::None, &[(moves, amount)]);
        let by_file = problem.open.ones().collect_vec();
        let (chosen, _) = order::narrowest(&problem, &run()).unwrap().unwrap();
        assert_ne!(chosen, by_file);
        let count = count_whole(&problem);
        assert_eq!(count_in_order(&problem, &by_file), count);
        println!("{amount} {moves} on {side}x{side}: {count}");
    }
    for (side, moves) in [(10, "N"), (17, "K")] {
        let problem = problem(side, side, Wrap::Torus, &[(moves, Amount::Any)]);
        let count = count_cut_open(&problem);
        assert_eq!(count_whole(&problem), count);
        println!("any {moves} on a torus of {side}x{side}: {count}");
    }
}
