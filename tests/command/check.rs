//! Regions, and `check`.

use serde_json::json;

use crate::standoff::{answer, count, run, run_on};

const QUARTERS: &str = "AABB\nAABB\nCCDD\nCCDD\n";

#[test]
fn regions_can_be_written_in_many_ways() {
    let grids = [
        QUARTERS,
        "wwWW\nwwWW\nbbBB\nbbBB",
        "  1  1 10 10\n  1  1 10 10\n  7  7 12 12\n  7  7 12 12",
        "sky blue, sky blue, red, red\nsky blue,sky blue,red,red\na,a,b,b,\na,a,b,b\n,,,",
        "🟥🟥👩‍🎨👩‍🎨\n🟥🟥👩‍🎨👩‍🎨\n🟩🟩⬜️⬜\n🟩🟩⬜⬜️",
        "https://puzz.link/p?starbattle/4/4/1/94g1s0",
    ];
    let arrays = [
        "[[0,0,1,1],[0,0,1,1],[2,2,3,3],[2,2,3,3],]",
        r#"["AABB", "A A B B", "CCDD", ["C","C","D","D"]]"#,
    ];
    for value in grids
        .map(|grid| format!("\"\"\"\n{grid}\"\"\""))
        .into_iter()
        .chain(arrays.map(String::from))
    {
        assert_eq!(
            count(format!("[board]\nregions = {value}\n[rules]\nstars = 1")),
            "2",
            "{value}"
        );
    }
    for file in grids.iter().chain(&arrays) {
        assert_eq!(run_on("count --regions - --stars 1", file).answer(), "2\n", "{file}");
    }
}

#[test]
fn an_address_brings_its_stars_and_boards_show_their_labels() {
    let expected = "\
Solution 1
  +A------+B------+
4 | .   S | .   . |
  |       |       |
3 | .   . | .   S |
  +C------+D------+
2 | S   . | .   . |
  |       |       |
1 | .   . | S   . |
  +-------+-------+
    a   b   c   d
S = star
";
    assert_eq!(
        answer("solve --nth 1 --regions https://puzz.link/p?starbattle/4/4/1/94g1s0"),
        expected
    );
    assert_eq!(
        answer("count --stars 2 --regions https://puzz.link/p?starbattle/4/4/1/94g1s0"),
        "0\n"
    );
    assert!(run_on("solve --regions - --stars 1 --color always", QUARTERS).out.contains("╋D━"));
}

#[test]
fn bad_regions_are_refused() {
    run_on("count --regions - --stars 1", "AAB\nAB").fails(2, &["2 squares long"]);
    run_on("count --regions - --stars 1", "A,,B\nA,B,B").fails(2, &["b2 has no label"]);
    run_on("count --regions - --stars 1 -b 5", QUARTERS).fails(2, &["4x4"]);
    run("count --regions https://puzz.link/p?starbattle/4/4/1/94g").fails(2, &["6 characters"]);
    run("count --regions https://puzz.link/p?sudoku/4/4/1").fails(2, &["not for Star Battle"]);
    run_on("count -", "board = 8\nrules.per_region = 1").fails(2, &["--regions"]);
}

#[test]
fn a_hash_is_a_hole_in_no_region() {
    assert_eq!(
        run_on("count --regions - --stars 1", QUARTERS.replacen("AABB", "A#BB", 1)).answer(),
        "1\n"
    );
}

#[test]
fn who_writes_queen_for_the_daily_puzzle_is_told_of_stars() {
    run("solve configs/daily-queens.toml -p queen").fails(1, &["stars = 1"]);
}

#[test]
fn the_verdict_has_the_first_line_and_sets_the_status() {
    for (puzzle, verdict, status) in
        [("-b 3", "none", 1), ("configs/star-battle.toml", "unique", 0), ("-b 4", "several", 1)]
    {
        let text = run(&format!("check {puzzle}"));
        assert_eq!((text.out.lines().next(), text.status), (Some(verdict), status));
        assert_eq!(run(&format!("check {puzzle} --format json")).json()[0]["verdict"], verdict);
    }
}

#[test]
fn two_solutions_are_shown_with_where_they_differ() {
    let puzzle = "check -b 4x1 -p king=2 --given a1";
    let text = run(puzzle).out;
    assert!(
        text.contains("differ at c1 d1\n") && text.contains("K . K *") && text.contains("K . * K"),
        "{text}"
    );
    let line = &run(&format!("{puzzle} --format json")).json()[0];
    assert_eq!(
        (&line["differences"], line["solutions"].as_array().unwrap().len()),
        (&json!(["c1", "d1"]), 2)
    );
}

#[test]
fn what_solve_prints_is_a_valid_placement() {
    let puzzle = "-b 6 -p 'rook + king=2' -p king=1 -p knight=2 --walls c3";
    for format in ["squares", "fen", "ascii"] {
        let placement = answer(&format!("solve {puzzle} --format {format}"));
        assert!(
            answer(&format!("check {puzzle} --placement '{placement}'")).starts_with("valid\n"),
            "{placement}"
        );
    }
    for placement in ["Kc1 Kc3 Ra2", "♚c1, ♚c3, ♜a2", "Kings=C1 C3; R=a2", "2k/r2/2k w - - 0 1"]
    {
        assert!(
            answer(&format!("check -b 3 -p king=2 -p rook=1 --placement '{placement}'"))
                .starts_with("valid\n")
        );
    }
    assert!(answer("check -b 3x1 -p king=2 --placement K1K").starts_with("valid\n"));
}

#[test]
fn each_fault_of_a_placement_is_named() {
    let run =
        run_on("check --regions - --stars 1 --placement 'a1 b2 c4 d3' --format json", QUARTERS);
    let line = &run.json()[0];
    assert_eq!((run.status, &line["verdict"]), (1, &json!("invalid")));
    let faults = line["faults"].to_string();
    for expected in
        [r#"["a1","b2"]"#, r#"["c4","d3"]"#, "region A", "region B", "region C", "region D"]
    {
        assert!(faults.contains(expected), "{expected} is missing from {faults}");
    }
}

#[test]
fn a_placement_that_cannot_be_read_is_bad_input() {
    run("check -b 4 --placement 'a2 e4'").fails(2, &["e4 is off"]);
    run("check -b 4 --placement Q2/3/3").fails(2, &["3x3", "4x4"]);
    run("check -b 4 -p king=1 -p rook=1 --placement 'a1 c2'").fails(2, &["several kinds"]);
}
