//! `solve`, and the formats of a board.

use serde_json::json;

use crate::standoff::{answer, run, run_on};

#[test]
fn solutions_are_numbered_boards_with_coordinates() {
    let run = run("solve -b 4 --all");
    let expected = "\
Solution 1
4 . Q . .
3 . . . Q
2 Q . . .
1 . . Q .
  a b c d

Solution 2
4 . . Q .
3 Q . . .
2 . . . Q
1 . Q . .
  a b c d
";
    assert_eq!(run.out, expected);
    assert!(run.err.starts_with("4x4, 4 queens: 2 solutions in "), "{}", run.err);
}

#[test]
fn eight_queens_begin_as_in_the_textbook() {
    assert_eq!(
        answer("solve configs/eight-queens.toml --format squares"),
        "a1 b5 c8 d6 e3 f7 g2 h4\n"
    );
}

#[test]
fn nth_and_limit_pick_from_the_one_listing() {
    let puzzle = "solve -b 4 -p rook=2 -p knight=4 --format json";
    let all = answer(&format!("{puzzle} --all"));
    let all: Vec<_> = all.split_inclusive('\n').collect();
    assert_eq!(all.len(), 8);
    assert_eq!(answer(&format!("{puzzle} --limit 3")), all[..3].concat());
    assert_eq!(answer(&format!("{puzzle} --nth 8")), all[7]);
    assert_eq!(answer(&format!("{puzzle} --nth 3 --limit 2")), all[2..4].concat());
    assert_eq!(answer(&format!("{puzzle} --all --threads 1")), all.concat());
}

#[test]
fn json_has_the_agreed_keys() {
    let expected = json!({"index": "1", "board": "4x4", "placed": 4, "placement": {"queen": ["a2", "b4", "c1", "d3"]}});
    assert_eq!(run("solve -b 4 --format json").json(), [expected]);
}

#[test]
fn several_kinds_are_named_in_a_list_of_squares() {
    assert_eq!(
        answer("solve -b 3 -p king=2 -p rook=1 --nth 1 --format squares"),
        "king=a1,a3 rook=c2\n"
    );
    assert_eq!(
        answer("solve -b 3 -p king=2 -p rook=1 --nth 1 --format ascii"),
        "K . .\n. . R\nK . .\n"
    );
}

#[test]
fn no_solution_is_status_1_and_no_output() {
    run("solve -b 3").fails(1, &["no solution"]);
    run("solve -b 3 --all --format json").fails(1, &["no solution"]);
    run("solve -b 8 --nth 93").fails(1, &["number 93"]);
    run("solve -b 8 --nth 99999999999999999999999999999999999999999999").fails(1, &["no solution"]);
}

#[test]
fn files_go_on_past_z() {
    assert!(answer("solve -b 28x1 -p king=1").ends_with("y  z  aa ab\n"));
}

#[test]
fn a_board_too_large_to_draw_is_listed() {
    assert_eq!(answer("solve -b 200x1 -p king=2 --nth 1"), "Solution 1\na1 c1\n");
}

#[test]
fn flags_replace_whole_keys_of_a_file() {
    let file = "board = 8\n[pieces]\nqueen = 8\nking = 1\n";
    assert_eq!(run_on("count - -b 3 -p rook", file).answer(), "6\n");
}

#[test]
fn colour_brings_glyphs_and_only_when_asked() {
    let coloured = answer("solve -b 4 --color always");
    assert!(coloured.contains('♛') && coloured.contains("\x1b["));
    assert!(answer("solve -b 4").is_ascii());
    assert!(!answer("solve -b 4 --color always --format ascii").contains('\x1b'));
}

#[test]
fn a_piece_is_drawn_with_its_attacks() {
    let expected = "\
knight: N
7 . . . . . . .
6 . . * . * . .
5 . * . . . * .
4 . . . N . . .
3 . * . . . * .
2 . . * . * . .
1 . . . . . . .
  a b c d e f g
";
    assert_eq!(answer("pieces Knights"), expected);
    assert_eq!(run("pieces --format json").json()[0]["name"], "queen");
}

#[test]
fn a_hundred_thousand_queens_are_listed_and_keep_apart() {
    let listed = answer("solve -b 100000 --format squares");
    let queens: Vec<standoff_core::Square> =
        listed.split_whitespace().map(|name| name.parse().unwrap()).collect();
    for (across, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
        let lines = queens
            .iter()
            .map(|queen| across * i64::from(queen.file()) + up * i64::from(queen.rank()));
        assert_eq!(lines.collect::<std::collections::HashSet<_>>().len(), 100_000);
    }
    run("solve -b 100000 --format ascii").fails(3, &["limit", "squares"]);
    run("solve -b 10000001").fails(3, &["limit"]);
}
