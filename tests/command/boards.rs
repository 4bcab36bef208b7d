//! Pieces of the user's own, and boards with holes, walls and givens.

use crate::standoff::{answer, count, run, run_on};

#[test]
fn moves_serve_wherever_a_name_does() {
    for piece in ["'rook + king'", "RK", "RF", "'Dragon Kings'", "crowned_rook"] {
        assert_eq!(answer(&format!("count -b 5 -p {piece}")), "14\n", "{piece}");
        assert_eq!(run(&format!("compare {piece} -b 5 --format json")).json()[0]["count"], "14");
    }
}

#[test]
fn case_matters_in_moves_but_not_in_names() {
    let attacks =
        |piece: &str| run(&format!("pieces {piece} --format json")).json()[0]["attacks"].clone();
    assert_eq!(attacks("fF"), serde_json::json!(["c5", "e5"]));
    assert_eq!(attacks("FF"), attacks("BISHOP"));
    assert_eq!(attacks("Superqueens"), attacks("QN"));
}

#[test]
fn a_diagram_shows_the_whole_reach_of_a_piece() {
    assert_eq!(answer("pieces R4").matches('*').count(), 16);
    assert_eq!(answer("pieces nightrider").matches('*').count(), 16);
    assert_eq!(answer("pieces (7,2)").matches('*').count(), 8);
    assert!(run("pieces (500,1)").err.contains("past the edge"));
}

#[test]
fn definitions_build_on_each_other_and_hide_built_in_names() {
    let file = "board = 5\n[pieces]\nKnights = 5\n[define.knight]\nmoves = \"tower + king\"\n[define.tower]\nmoves = \"R\"";
    assert_eq!(count(file), "14");
}

#[test]
fn a_kind_is_called_by_its_main_name_or_its_moves() {
    let line = &run("solve -b 6 -p Superqueens=1 -p 'rook + knight=1' --format json").json()[0];
    let names: Vec<_> = line["placement"].as_object().unwrap().keys().collect();
    assert_eq!(names, ["amazon", "rook + knight"]);
}

#[test]
fn a_symbol_goes_to_the_piece_with_the_best_claim() {
    let file = "board = 4\n[pieces]\nRN = 0\nwazir = 0\nrook = 0\nodd = 0\n[define.odd]\nmoves = \"A\"\nsymbol = \"W\"";
    assert!(run_on("solve -", file).answer().ends_with("N = RN, A = wazir, W = odd\n"));
}

#[test]
fn ascii_and_fen_read_back_in() {
    let pieces = "-p queen=2 -p amazon=1 -p 'fR + W=2'";
    for (format, key) in [("ascii", "layout"), ("fen", "fen")] {
        let drawn = answer(&format!(
            "solve -b 12x5 --holes a1,l5 --walls 'c3 d3' {pieces} --nth 700 --format {format}"
        ));
        let file = format!("[board]\n{key} = \"\"\"\n{drawn}\"\"\"");
        assert_eq!(
            run_on(&format!("solve - {pieces} --all --format {format}"), file).answer(),
            drawn
        );
    }
}

#[test]
fn holes_let_attacks_pass_and_walls_do_not() {
    assert_eq!(answer("count -b 3x1 -p rook=2 --holes b1"), "0\n");
    assert_eq!(answer("count -b 3x1 -p rook=2 --walls b1"), "1\n");
    assert_eq!(answer("count -b 3x1 -p rook=2 --walls b1 --wrap cylinder"), "0\n");
    assert_eq!(
        answer("solve -b 4x1 -p rook=2 --walls b1 --holes c1 --given a1"),
        "Solution 1\n1 R # x R\n  a b c d\ngiven: a1\n"
    );
}

#[test]
fn a_flag_replaces_what_a_picture_shows() {
    let file = "[board]\nlayout = \"Q...\\n....\\n....\\n....\"";
    assert_eq!(count(file), "0");
    assert_eq!(run_on("count - --given queen=a2", file).answer(), "1\n");
}

#[test]
fn givens_that_clash_are_no_error_and_the_reason_is_told() {
    let run = run("count -b 8 --given queen=a1 --given queen=h8");
    assert!(run.err.contains("a1") && run.err.contains("h8"), "{}", run.err);
    assert_eq!(run.answer(), "0\n");
}
