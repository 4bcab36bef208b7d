//! `compare`.

use serde_json::Value;

use crate::standoff::{answer, run, run_on};

fn column(lines: &[Value], key: &str) -> String {
    let cells: Vec<_> = lines.iter().map(|line| line[key].to_string().replace('"', "")).collect();
    cells.join(" ")
}

#[test]
fn with_none_named_the_chess_pieces_meet_on_a_chessboard() {
    let lines = run("compare --format json").json();
    assert_eq!(column(&lines, "name"), "queen rook bishop knight king");
    assert_eq!(column(&lines, "board"), "8x8 8x8 8x8 8x8 8x8");
    assert_eq!(column(&lines, "count"), "92 40320 22522960 379978716 119138166");
    assert_eq!(column(&lines[..2], "distinct"), "12 5282");
    assert_eq!(column(&lines, "most"), "8 8 14 32 16");
    assert_eq!(column(&lines, "most_count"), "92 40320 256 2 281571");
    assert_eq!(lines[0]["most"], 8);
}

#[test]
fn files_and_pieces_stand_in_one_aligned_table() {
    let table = answer("compare configs/eight-queens.toml Rooks king=2 -b 5");
    let lines: Vec<_> = table.lines().collect();
    assert!(lines.iter().all(|line| line.len() == lines[0].len()), "{table}");
    let starts: Vec<_> = lines.iter().map(|line| &line[..30]).collect();
    assert_eq!(
        starts,
        [
            "name               board  ways",
            "eight-queens.toml    5x5     0",
            "rook                 5x5   120",
            "king=2               5x5   228"
        ]
    );
}

#[test]
fn a_range_gives_a_table_of_piece_by_size() {
    assert_eq!(
        answer("compare queen rook -b 4..5 --format csv"),
        "board,queen,rook\n4x4,2,24\n5x5,10,120\n"
    );
    assert_eq!(
        column(&run("compare queen rook -b 4..5 --format json").json(), "count"),
        "2 10 24 120"
    );
}

#[test]
fn a_slow_cell_times_out_alone() {
    let run = run("compare queen king=1 -b 30..30 --timeout 1 --format csv");
    assert_eq!((run.status, run.out.as_str()), (3, "board,queen,king=1\n30x30,,900\n"));
}

#[test]
fn a_missing_cell_is_null_in_json() {
    let run = run("compare king -b 1000 --timeout 0.1 --format json");
    assert_eq!((run.status, column(&run.json(), "count")), (3, "null".to_owned()));
}

#[test]
fn a_mistake_stops_it_before_any_work() {
    run("compare queen rok -b 30").fails(2, &["did you mean `rook`"]);
    run("compare queen nothing.toml -b 30").fails(2, &["cannot read nothing.toml"]);
}

#[test]
fn a_name_stays_text() {
    let file = "name = \"=1+1, <b>|\\u001b[2J\"\nboard = 4";
    assert!(
        run_on("compare - --format csv", file).out.contains("\n\"'=1+1, <b>|\\u{1b}[2J\",4x4,2,")
    );
    assert!(
        run_on("compare - --format markdown", file)
            .out
            .contains(r"| =1+1, \<b\>\|\\u{1b}\[2J | 4x4 |")
    );
    for command in ["compare -", "count -", "solve -"] {
        let run = run_on(command, file);
        assert!(!(run.out + &run.err).contains('\x1b'));
    }
}
