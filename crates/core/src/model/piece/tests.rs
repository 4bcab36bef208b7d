use std::collections::BTreeSet;

use super::*;
use crate::model::{Error, Wrap};

/// In the diagram `*` is attacked, `x` a hole, `#` a wall, and a capital the piece.
#[track_caller]
fn assert_attacks(piece: impl Piece, wrap: Wrap, diagram: &str) {
    let rows: Vec<Vec<&str>> =
        diagram.trim().lines().rev().map(|row| row.split_whitespace().collect()).collect();
    let board = Board::new(rows[0].len() as u32, rows.len() as u32).unwrap().with_wrap(wrap);
    let marked = |is: fn(&str) -> bool| -> BTreeSet<Square> {
        board.all_squares().filter(|s| is(rows[s.rank() as usize][s.file() as usize])).collect()
    };
    let from = marked(|cell| cell.contains(char::is_uppercase)).pop_first().unwrap();
    let shaped = board.clone().with_holes(marked(|cell| cell == "x")).unwrap();
    let shaped = shaped.with_walls(marked(|cell| cell == "#")).unwrap();
    assert_eq!(BTreeSet::from_iter(piece.attacks(&shaped, from)), marked(|cell| cell == "*"));
}

#[test]
fn a_knight_leaps_over_walls() {
    let diagram = "
        . * . *
        * # # .
        . # N .
        * . . .";
    assert_attacks(Standard::Knight, Wrap::None, diagram);
}

#[test]
fn a_queen_passes_holes_and_stops_at_walls() {
    let diagram = "
        . * . . .
        . * . # .
        * x * . .
        * Q * # .
        * * * . .";
    assert_attacks(Standard::Queen, Wrap::None, diagram);
}

#[test]
fn a_grasshopper_lands_just_behind_an_obstacle() {
    let diagram = "
        . . . . x
        * . . # .
        # . . . .
        x . . . .
        G . # * .";
    assert_attacks(Standard::Grasshopper, Wrap::None, diagram);
}

#[test]
fn a_cannon_attacks_between_the_first_obstacle_and_the_second() {
    assert_attacks(Standard::Cannon, Wrap::None, ". C . # * x * # .");
}

#[test]
fn lame_leapers_are_stopped_on_their_way() {
    let mao = "
        . . . . .
        * # # . *
        . . M x .
        * . . # *
        . * . * .";
    assert_attacks(Standard::Mao, Wrap::None, mao);
    assert_attacks("nH".parse::<Fairy>().unwrap(), Wrap::None, ". # . H . x *");
}

#[test]
fn black_faces_down_the_board() {
    assert_attacks(Side::Black.of(Standard::Pawn), Wrap::None, ". . .\n. P .\n* . *");
    assert_attacks(Side::White.of(Side::Black.of(Standard::Lance)), Wrap::None, "*\nL\n.");
}

#[test]
fn a_bishop_winds_round_a_cylinder() {
    let diagram = "
        . * . . *
        . . * * .
        . . * * .
        . * . . *
        B . . . .";
    assert_attacks(Standard::Bishop, Wrap::Cylinder, diagram);
}

#[test]
fn a_king_reaches_every_corner_of_a_torus() {
    let diagram = "
        * * . *
        . . . .
        * * . *
        K * . *";
    assert_attacks(Standard::King, Wrap::Torus, diagram);
}

#[test]
fn a_range_limits_a_ride() {
    assert_attacks("R2".parse::<Fairy>().unwrap(), Wrap::None, ". * * R * * . .");
}

#[test]
fn directions_keep_the_leaps_that_other_programs_keep() {
    let cases: &[(&str, &[(i32, i32)])] = &[
        ("fW", &[(0, 1)]),
        ("frW", &[(0, 1), (1, 0)]),
        ("fsW", &[(0, 1), (1, 0), (-1, 0)]),
        ("frlW", &[(0, 1), (1, 0), (-1, 0)]),
        ("vW", &[(0, 1), (0, -1)]),
        ("fF", &[(1, 1), (-1, 1)]),
        ("lF", &[(-1, 1), (-1, -1)]),
        ("frF", &[(1, 1)]),
        ("rfF", &[(1, 1)]),
        ("sF", &[(1, 1), (-1, 1), (1, -1), (-1, -1)]),
        ("fN", &[(1, 2), (-1, 2)]),
        ("ffN", &[(1, 2), (-1, 2)]),
        ("rN", &[(2, 1), (2, -1)]),
        ("fsN", &[(2, 1), (-2, 1)]),
        ("fhN", &[(1, 2), (-1, 2), (2, 1), (-2, 1)]),
        ("rhN", &[(1, 2), (1, -2), (2, 1), (2, -1)]),
        ("vN", &[(1, 2), (-1, 2), (1, -2), (-1, -2)]),
        ("fbN", &[(1, 2), (-1, 2), (1, -2), (-1, -2)]),
        ("sN", &[(2, 1), (-2, 1), (2, -1), (-2, -1)]),
        ("frN", &[(2, 1)]),
        ("rfN", &[(1, 2)]),
        ("rvN", &[(1, 2), (1, -2)]),
        ("ffbsN", &[(1, 2), (-1, 2), (2, -1), (-2, -1)]),
        ("hrN", &[(1, 2), (-2, 1), (2, -1), (-1, -2)]),
        ("hlN", &[(-1, 2), (2, 1), (-2, -1), (1, -2)]),
        ("mfWcfF", &[(1, 1), (-1, 1)]),
        ("f(1,4)", &[(1, 4), (-1, 4)]),
    ];
    for (text, leaps) in cases {
        let mut wanted = Moves::none();
        leaps.iter().for_each(|&leap| wanted.add(leap, Mode::Ride, 1));
        assert_eq!(text.parse(), Ok(wanted), "{text}");
    }
}

#[test]
fn spellings_of_one_piece_agree() {
    let same = [
        ("Superqueens", "RBN"),
        ("N0", "NN"),
        ("(1,2)(1,2)", "nightrider"),
        ("Q1", "K"),
        ("R2 + rook", "WW"),
        ("L J", "CZ"),
        ("♜ + Ferzes", "dragon king"),
    ];
    for (a, b) in same {
        assert_eq!(a.parse::<Moves>().unwrap(), b.parse().unwrap(), "{a}");
    }
    for &piece in Standard::ALL {
        assert_eq!(piece.name().parse(), Ok(piece));
        assert_eq!(piece.betza().parse().ok(), piece.moves().filter(|moves| !moves.are_none()));
    }
}

#[test]
fn refusals_name_the_term_and_the_cause() {
    let cases = [
        ("rook + WgN", "gN", "only a ride"),
        ("nR", "nR", "can be lame"),
        ("nC", "nC", "can be lame"),
        ("gpR", "gpR", "only one of"),
        ("fK", "fK", "fWfF"),
        ("fsF", "fsF", "disagree"),
        ("hW", "hW", "oblique"),
        ("mW", "mW", "attacks nothing"),
        ("iW", "iW", "first move"),
        ("zW", "zW", "not a modifier"),
        ("fhNrlbK", "rlbK", "`bsWbF`, or `brWbFfrF` as Fairy-Stockfish reads it"),
        ("cfQ3", "cfQ3", "as in `cfR3cfB3`"),
        ("rK", "rK", "as in `rWrF`"),
        ("fsK", "fsK", "`sWfF` as Fairy-Stockfish"),
        ("RY", "Y", "not an atom"),
        ("(0,0)", "(0,0)", "(4,1)"),
        ("rook +", "", "missing"),
    ];
    for (text, term, cause) in cases {
        let Err(Error::BadMoves { span, reason, .. }) = text.parse::<Moves>() else {
            panic!("{text} is not refused as moves");
        };
        assert_eq!(&text[span], term);
        assert!(reason.contains(cause), "{text}: {reason}");
    }
    for name in ["qeen", "Qeen", "QEEN", "dame2", "ферзь"] {
        assert!(matches!(name.parse::<Moves>(), Err(Error::UnknownPiece { .. })), "{name}");
    }
}

#[test]
fn letters_that_change_no_attack_are_passed_over() {
    for (text, same) in
        [("fmWfceF", "fF"), ("KifmnD", "K"), ("NN2", "N2"), ("mpRcW", "W"), ("WW0", "R")]
    {
        assert_eq!(text.parse::<Moves>(), same.parse(), "{text}");
    }
}
