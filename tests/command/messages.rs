//! Bad input is refused with its place and its cause.

use crate::standoff::{run, run_on};

#[track_caller]
fn refused(file: &str, words: &[&str]) {
    run_on("count -", file).fails(2, words);
}

#[test]
fn a_message_shows_the_line_marks_the_place_and_suggests_a_name() {
    let expected = "\
error: unknown piece `qeen`
 --> standard input:3:1
  |
3 | qeen = 6
  | ^^^^
  |
  = help: did you mean `queen`?
";
    assert_eq!(run_on("count -", "board = 6\n[pieces]\nqeen = 6\n").err, expected);
}

#[test]
fn flags_are_pointed_at_too() {
    run("count -b 8 -p knigt=2").fails(2, &["--piece knigt=2\n  |         ^^^^^\n", "`knight`"]);
    run("count -b 8xq").fails(2, &["--board 8xq\n  |           ^\n"]);
    run("count -b 9..3").fails(2, &["`3..9`"]);
    run("count -b 8 -p king=1,rook=1").fails(2, &["--piece king=2 --piece rook=1"]);
    run("solve -b 1..4").fails(2, &["one board"]);
    run("count").fails(2, &["no board"]);
    run("count missing.toml").fails(2, &["cannot read missing.toml"]);
    run("count -b 6 -p rook --engine queens").fails(2, &["does not apply"]);
    for flags in
        ["--nth 0", "--limit 0", "--threads 0", "--timeout -1", "--timeout NaN", "--format csv"]
    {
        run(&format!("solve -b 8 {flags}")).fails(2, &[flags.split(' ').next().unwrap()]);
    }
}

#[test]
fn no_key_is_ignored() {
    refused("board = 6\n[peices]\nqueen = 6", &["`peices`", "`pieces`"]);
    refused("[board]\nsise = 6", &["`sise`", "`size`"]);
    refused("board = 6\nqueen = 6", &["belongs under [pieces]"]);
    refused("[pieces]\nqueen = 6\nboard = \"6x6\"", &["belongs at the top"]);
    refused("board = 6\nBoard = 7", &["twice"]);
    refused("[board]\nsize = 6\nwidth = 6", &["both"]);
    refused("[board]\nwidth = 6", &["`height`"]);
    refused("board = 6\n[pieces]", &["no piece"]);
    refused("board = 6\npieces = \"queen\"", &["expected a table"]);
}

#[test]
fn values_are_checked() {
    refused("", &["no board"]);
    refused("board = 0", &["at least one"]);
    refused("board = [6, 6, 6]", &["no size", "6x6x6"]);
    refused("board = 1.000", &["side of the board"]);
    refused("board = 6x6", &["write \"6x6\""]);
    refused("board = 6\n[pieces.queen]\namount = 6", &["table"]);
    refused("board = “6x6”", &["straight quotes"]);
    refused("board = 6\n[pieces]\nqueen = -1", &["`-1`"]);
    refused("board = 6\n[pieces]\nqueen = 3\nQueens = 3", &["twice", "4 | Queens"]);
}

#[test]
fn a_message_stays_short_whatever_it_quotes() {
    let run = run_on("count -", format!("board = 6\n[pieces]\nqueen = '{}'", "é".repeat(20_000)));
    run.fails(2, &["is not an amount"]);
    assert!(run.err.len() < 2000);
}

#[test]
fn input_past_a_limit_is_status_3() {
    run_on("count -", format!("board = 4\n#{}", " ".repeat(4 << 20))).fails(3, &["limit", "4 MiB"]);
    run("count -b 100000 -p king=50").fails(3, &["limit"]);
    run("count -b 99999999999999999999999").fails(3, &["limit"]);
    run_on("count -", "[board]\nfen = \"4000000000/4000000000\"").fails(3, &["limit"]);
}

#[test]
fn a_puzzle_that_contradicts_itself_is_an_error() {
    run("count -b 6 --given queen=g1").fails(2, &["g1 is off", "`f1`"]);
    run("count -b 6 --holes a2 --given queen=b4,a2").fails(2, &["a2 is already a hole", "--given"]);
    run("count -b 6 --holes 2a").fails(2, &["did you mean `a2`"]);
    run("count -b 6 -p king=1 --given king=a1,f6").fails(2, &["king is given on 2"]);
    run("count -b 6 --given rook=a1").fails(2, &["`rook` is not among"]);
    run("count -b 6 -p rook=1 -p king=1 --given a1").fails(2, &["several kinds"]);
    run("count -b 6 --wrap tours").fails(2, &["`torus`"]);
    run("count configs/walls.toml -b 7").fails(2, &["drawing", "6x6"]);
}

#[test]
fn pictures_are_checked_square_by_square() {
    let layout = |rows: &str| format!("[board]\nlayout = \"\"\"\n{rows}\n\"\"\"");
    refused(&layout("....\n...\n...."), &["3 squares long", "others are 4", "4 | ..."]);
    refused(&layout(".*\n.."), &["`*` means", "3 | .*\n  |  ^\n"]);
    refused(&layout(".N\n.."), &["`N` is not the symbol", "queen (Q)"]);
    refused(&layout(""), &["no squares"]);
    refused(&(layout(".x\n..") + "\nholes = [\"a1\"]"), &["holes", "as well"]);
    refused("[board]\nfen = \"4/4 4/4\"", &["no field of a FEN"]);
}

#[test]
fn definitions_are_checked_even_when_unused() {
    let defined = |tables: &str| format!("board = 6\n{tables}");
    refused(&defined("[define.odd]\nmoves = \"gN\""), &["gN"]);
    refused(&defined("[define.odd]\nmoves = \"rook + knigt\""), &["`knight`", "^^^^^"]);
    refused(&defined("[define.odd]\nsymbol = \"O\""), &["no `moves`"]);
    refused(
        &defined("[define.a]\nmoves = \"king + b\"\n[define.b]\nmoves = \"a\""),
        &["by itself"],
    );
    refused(&defined("[define.odd]\nmoves = \"W\"\n[define.Odds]\nmoves = \"F\""), &["twice"]);
    refused(&defined("[define.dragon]\nmoves = \"RK\"\n[pieces]\ndragn = 1"), &["`dragon`"]);
    refused(
        &defined("[define.odd]\nmoves = \"W\"\nsymbol = \"X\"\n[pieces]\nodd = 1"),
        &["symbol = \"X\""],
    );
    let same_symbol = "[define]\none = { moves = \"W\", symbol = \"O\" }\ntwo = { moves = \"F\", symbol = \"O\" }";
    refused(
        &defined(&format!("{same_symbol}\n[pieces]\none = 1\ntwo = 1")),
        &["already the symbol of one"],
    );
}

#[test]
fn a_sum_is_one_kind_however_it_is_typed() {
    run("count -b 4 -p 'rook + king=1' -p Rooks+King=1").fails(2, &["Rooks+King is listed twice"]);
    assert_eq!(run("count -b 3 -p 'rook + king=1' --given Rook+King=a1").answer(), "1\n");
}
