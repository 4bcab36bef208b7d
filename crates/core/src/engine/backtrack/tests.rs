//! The fast ends of the search against the plain one.

use std::sync::Arc;

use fastrand::Rng;
use standoff_simd::Cpu;

use super::search::Scratch;
use super::stack::Stack;
use super::{Layout, search};
use crate::model::{Amount, Board, Count, Fairy, Puzzle, Square, Wrap};
use crate::problem::Compiled;
use crate::runtime::{Run, Settings};

fn count(puzzle: &Puzzle, change: impl FnOnce(&mut Layout)) -> Count {
    let run = Run::new(&Settings::default());
    let mut layout = Layout::new(&Compiled::new(puzzle, &run).unwrap().problem, &run).unwrap();
    change(&mut layout);
    search::count(&mut Stack::new(&Arc::new(layout)), &mut Scratch::new(), &run).unwrap().into()
}

fn plain_count(puzzle: &Puzzle) -> Count {
    count(puzzle, |layout| (layout.narrow_compatible, layout.block) = (None, None))
}

fn board(random: &mut Rng, width: u32, height: u32) -> Board {
    let holes =
        (0..random.u32(..20)).map(|_| Square::new(random.u32(..width), random.u32(..height)));
    let board = Board::new(width, height).unwrap().with_holes(holes).unwrap();
    board.with_wrap([Wrap::None, Wrap::Cylinder, Wrap::Torus][random.usize(..3)])
}

fn piece(moves: &str) -> Fairy {
    Fairy::new(moves, moves.parse().unwrap())
}

#[test]
fn the_endgame_agrees_with_the_plain_search_on_every_cpu() {
    // Few pieces on a wide board, one to a line, any number, and cliques longer than a word.
    let puzzles: [(&str, u32, u32, Amount); 10] = [
        ("NN", 12, 12, 3.into()),
        ("K", 7, 8, 5.into()),
        ("Q", 13, 12, 4.into()),
        ("Q", 11, 11, 11.into()),
        ("QN", 13, 13, 12.into()),
        ("QNN", 12, 12, Amount::Any),
        ("fFW", 5, 5, Amount::Any),
        ("R", 3, 70, 3.into()),
        ("RN", 40, 4, 4.into()),
        ("K", 8, 8, 15.into()),
    ];
    let random = &mut Rng::with_seed(1);
    for (moves, width, height, amount) in [puzzles, puzzles].concat() {
        let builder = Puzzle::builder(board(random, width, height));
        let puzzle = builder.piece(piece(moves), amount).build().unwrap();
        let wanted = plain_count(&puzzle);
        for cpu in Cpu::all() {
            assert_eq!(count(&puzzle, |layout| layout.cpu = cpu), wanted, "{cpu:?} {puzzle:?}");
        }
    }
}

#[test]
fn the_tail_agrees_with_the_plain_search_at_every_width_and_on_every_cpu() {
    let random = &mut Rng::with_seed(2);
    let threes = [6, 10, 13, 15, 18].map(|side| [(side, [1, 2, 0]), (side, [2, 1, 0])]);
    // Four pieces fill the room for nodes many times over.
    let longer = [(6, [2, 1, 2]), (7, [1, 0, 4]), (8, [1, 2, 1]), (9, [3, 1, 0]), (10, [2, 0, 2])];
    for (side, amounts) in threes.into_iter().flatten().chain(longer) {
        let mut builder = Puzzle::builder(board(random, side, side));
        for (moves, amount) in ["Q", "K", "N"].into_iter().zip(amounts).filter(|kind| kind.1 > 0) {
            builder = builder.piece(piece(moves), amount);
        }
        let puzzle = builder.build().unwrap();
        let wanted = plain_count(&puzzle);
        for cpu in Cpu::all() {
            assert_eq!(count(&puzzle, |layout| layout.cpu = cpu), wanted, "{cpu:?} {puzzle:?}");
        }
    }
}
