//! Regions, as people paste and save them.

use serde_json::json;

use crate::folder::Folder;
use crate::standoff::{Run, run, run_on};

/// A puzzle with one star and one solution.
const ROWS: [&str; 8] = [
    "AABBBCCC", "DABBBCCC", "DAABECCC", "DDAAEFCG", "DDDHEFGG", "DDHHFFGG", "DFFFFGGG", "DDFFFGGG",
];

/// The rows, each with its labels joined and put in a frame, and then joined themselves.
fn grid(frame: &str, between_labels: &str, between_rows: &str) -> String {
    let row = |row: &str| Vec::from_iter(row.chars().map(String::from)).join(between_labels);
    ROWS.map(|labels| frame.replace("{}", &row(labels))).join(between_rows)
}

fn plain() -> String {
    grid("{}", "", "\n")
}

fn digits(text: String) -> String {
    text.chars()
        .map(|c| if ('A'..='H').contains(&c) { (c as u8 - 17) as char } else { c })
        .collect()
}

fn solve(text: &str, flags: &str) -> Run {
    run_on(&format!("solve --format squares {flags}"), text)
}

/// Asserts that the text is the puzzle: as regions, as the whole file, and as a key of one.
#[track_caller]
fn assert_is_the_puzzle(text: &str) {
    let wanted = run("solve configs/daily-queens.toml --format squares").answer();
    let file = format!("rules.stars = 1\nboard.regions = '''\n{text}'''");
    for read in [solve(text, "--regions - --stars 1"), solve(text, "-"), solve(&file, "-")] {
        assert!(read.err.contains(" 8 regions, 1 star"), "{text}\n{}", read.err);
        assert_eq!(read.answer(), wanted, "{text}");
    }
}

#[test]
fn a_grid_may_stand_on_one_line() {
    for between_rows in [" ", "/", ",", ", ", ";", "|", ""] {
        assert_is_the_puzzle(&grid("{}", "", between_rows));
    }
    for (between_labels, between_rows) in [(",", ","), (" ", " "), (" ", " / "), (",", ";")] {
        assert_is_the_puzzle(&digits(grid("{}", between_labels, between_rows)));
    }
    assert_is_the_puzzle(&format!("8x1.{}", grid("{}", "", "")));
    assert_is_the_puzzle(&format!("Today\n{}", grid("{}", "", "")));
    assert!(solve("AABB AABB CCDD CCDD", "-").err.starts_with("4x4, 4 regions, 1 star"));
}

#[test]
fn lines_above_a_grid_are_a_heading() {
    for heading in [
        "8 8 1",
        "1\n8",
        "8",
        "8x8",
        "Level 3, Monday",
        "Thursday",
        "2026 12 25",
        "# 417\n",
        "Queens (hard)",
        "Level 2 ⭐",
        "Queens 4 ★★☆",
        "8 8 8",
    ] {
        assert_is_the_puzzle(&format!("{heading}\n{}", plain()));
    }
    assert_is_the_puzzle(&format!("8 8 1\n{}", digits(grid("{}", " ", "\n"))));
    assert_is_the_puzzle(&format!("Level 3\n\n{}", grid("{}", " ", "\n\n")));
    solve(&format!("9 9 1\n{}", plain()), "--regions -").fails(2, &["says 9x9", "8x8"]);
}

#[test]
fn a_text_that_tells_its_stars_brings_them() {
    let flat = grid("{}", "", "");
    let json = json!({"stars": 2, "grid": ROWS}).to_string();
    for text in [
        format!("8x2.{flat}"),
        format!("8 8 2\n{}", plain()),
        format!("2\n8\n{}", plain()),
        format!("Hard, 2 stars\n{}", plain()),
        json,
    ] {
        for flags in ["-", "--regions -"] {
            assert!(solve(&text, flags).err.starts_with("8x8, 8 regions, 2 stars"), "{text}");
        }
        assert_eq!(solve(&text, "--regions - --stars 1").status, 0);
    }
}

#[test]
fn a_spreadsheet_may_add_what_it_likes() {
    assert_is_the_puzzle(&format!("sep=;\r\n{}\r\n", grid("{}", ";", "\r\n")));
    assert_is_the_puzzle(&format!("Level 3,,,,,,,,\n,,,,,,,,\n{}", grid(",{},,", ",", "\n")));
    assert_is_the_puzzle(&format!("a,b,c,d,e,f,g,h\n{}", grid("\"{}\"", "\",\"", "\n")));
    assert_is_the_puzzle(&grid("{}", "\t", "\n").replace('A', "sky blue"));
    assert_is_the_puzzle(&grid("| {} |", " | ", "\n"));
    let gap = grid("{}", ",", "\n").replacen("D,A,B", "D,,B", 1);
    solve(&gap, "--regions -").fails(2, &["b7 has no label"]);
}

#[test]
fn program_text_and_json_are_read() {
    assert_is_the_puzzle(&grid("    [{}],", ", ", "\n"));
    assert_is_the_puzzle(
        &format!("board = [\n{}]  # mine", grid("[\"{}\"]", "\", \"", ",\n"))
            .replace("board", "level"),
    );
    assert_is_the_puzzle(&format!(
        "int r[8][8] = {{\n{}\n}};",
        digits(grid("{{}}, // row", ",", "\n"))
    ));
    assert_is_the_puzzle(&format!("[{}]", digits(grid("[{}]", " ", "\n "))));
    assert_is_the_puzzle(&format!("[{}]", digits(grid("{}", ", ", ", "))));
    assert_is_the_puzzle(&grid("\"{}\",", "", "\n"));
    assert_is_the_puzzle(
        &json!({"id": 3, "name": "abcd", "answer": [[0, 1], [1, 3]], "level": {"grid": ROWS}})
            .to_string(),
    );
}

#[test]
fn marks_below_a_grid_are_givens_if_they_are_plain() {
    let marks = |top: &str| format!("{}\n\n{top}{}", plain(), "\n........".repeat(7));
    assert_is_the_puzzle(&marks("........"));
    let wrong = solve(&marks(".......Q"), "-");
    assert!(wrong.status == 1 && wrong.err.contains("taken as givens"), "{wrong:?}");
    assert!(solve(&marks(".......Q"), "- --given a8").err.contains("replaced by the givens"));
    solve(&marks("xx.....Q"), "-").fails(2, &["second grid", "10:1"]);
    // As givens, a whole solution would hide the other.
    let solved = run_on("check -", "AABB\nAABB\nCCDD\nCCDD\n\n.Q..\n...Q\nQ...\n..Q.");
    assert!(solved.out.starts_with("several") && solved.err.contains("left out"), "{solved:?}");
}

#[test]
fn an_at_sign_is_a_hole_only_where_that_makes_the_regions_right() {
    assert_is_the_puzzle(&plain().replacen("DDFFF", "@DFFF", 1));
    assert_is_the_puzzle(&plain().replace('E', "@"));
}

#[test]
fn codes_and_addresses_are_decoded() {
    let wanted = solve("AABB\nAABB\nCCDD\nCCDD", "- --all").answer();
    let file = "pzprv3/starbattle/4/4/1/4/0 0 1 1 /0 0 1 1 /2 2 3 3 /2 2 3 3 /. # . . /. . . . /";
    for text in [
        "https://puzz.link/p?starbattle_play/4/4/1/94g1s0",
        "<http://pzv.jp/p.html?starbattle_edit/4/4/1/94g1s0/>",
        "https://puzz.link/p?type=editor&starbattle/v:/4/4/1/94g1s0&utm_source=chat",
        "https://puzz.link/p?starbattle%2F4%2F4%2F1%2F94g1s0=",
        &format!("https://puzz.link/p?{}", file.replace(' ', "%20")),
        &file.replace('/', "\n"),
        "441WIIII",
        "441eIIII000~h:0",
    ] {
        assert_eq!(solve(text, "- --all").answer(), wanted, "{text}");
    }
    let bare = "solve https://puzz.link/p?starbattle/4/4/1/94g1s0 --all --format squares";
    assert_eq!(run(bare).answer(), wanted);
    // A region for each file, and one for each rank. The two padding bits come first.
    assert!(run_on("solve -", "551WF__y000").answer().contains("+A--+B--+C--+D--+E--+"));
    assert!(run_on("solve -", "551W0003___").answer().contains("+B------------------+"));
    solve("881W5a895", "-").fails(2, &["Star Battle Notation", "take 19"]);
    solve("pzprv3\nnurikabe\n4\n4", "-").fails(2, &["pzprv3 file for `nurikabe`"]);
}

#[test]
fn what_cannot_have_stars_is_told_as_it_was_read() {
    let lower = plain().replacen('A', "a", 1);
    solve(&lower, "--regions - --stars 1").fails(2, &["8x8 with 9 regions", "`a` and `A`", "case"]);
    solve(&lower, "-").fails(2, &["8x8 with 9 regions", "case"]);
    solve(&grid("{}", "", "")[1..], "--regions - --stars 1").fails(2, &["63x1 with 8 regions"]);
    solve(&plain(), "- --stars 2").fails(1, &["region H must hold 2, but has room for at most 1"]);
    solve(&format!("8 8 2\n{lower}"), "-").fails(2, &["8x8 with 9 regions"]);
    assert!(
        solve(&plain().replacen("DDFFF", "BDFFF", 1), "-").err.contains("B is in several parts")
    );
    solve("some words", "-").fails(2, &["2x1", "TOML"]);
}

#[test]
fn a_slip_in_a_row_is_never_taken_for_a_title() {
    for text in [
        plain().replacen("AABBB", "AABB", 1),
        format!("AABBBCC\n{}", plain()),
        plain() + "\nDDFFFGG",
    ] {
        solve(&text, "--regions - --stars 1").fails(2, &["squares long"]);
    }
}

#[test]
fn two_grids_in_one_text_are_refused_with_both() {
    let other = plain().replacen("AABBB", "AAABB", 1);
    let rows = Vec::from_iter(other.lines());
    solve(&format!("{}\n\n{other}", plain()), "-").fails(2, &["second grid"]);
    solve(&format!("{}\n{}", ROWS.join(""), rows.join("")), "-").fails(2, &[]);
    solve(&json!({"one": ROWS, "two": rows}).to_string(), "-")
        .fails(2, &["two readings", "`A A B B", "`A A A B"]);
}

#[test]
fn a_grid_on_one_line_is_square_unless_its_size_says_otherwise() {
    let kings = |flags: &str| {
        run_on(&format!("count --regions - -p king=2 --per-region any {flags}"), grid("{}", "", ""))
    };
    assert_eq!([kings("").answer(), kings("-b 64x1").answer()], ["1806\n", "1953\n"]);
}

#[test]
fn a_first_row_that_could_be_a_title_is_a_row_in_a_puzzle_file() {
    let (files, flags) = ("ABCD\n".repeat(5), "-p rook=4 --per-region 1");
    let file = format!("board.regions = '''\n{files}'''\npieces.rook = 4\nrules.per_region = 1");
    assert_eq!(run_on("count -", file).answer(), "120\n");
    run_on(&format!("count --regions - {flags}"), &files).fails(2, &["two readings", "4x5", "4x4"]);
    assert_eq!(run_on(&format!("count --regions - {flags} -b 4x5"), &files).answer(), "120\n");
}

#[test]
fn the_pieces_of_the_daily_puzzle_may_be_called_queens() {
    let folder = Folder::new();
    folder.write("today.txt", plain());
    let solution = folder.run("solve today.txt --format squares").answer();
    let first = solution.split(' ').next().unwrap();
    assert_eq!(folder.run(&format!("count today.txt --given queen={first}")).answer(), "1\n");
    let named = solution.trim().replace(' ', " Q");
    assert_eq!(folder.run(&format!("check today.txt --placement 'Q{named}'")).status, 0);
}

#[test]
fn the_names_of_ranks_and_files_are_no_labels() {
    let ranked = |text: String, names: [u32; 8], gap: &str| {
        Vec::from_iter(
            names.iter().zip(text.lines()).map(|(name, row)| format!("{name}{gap}{row}")),
        )
        .join("\n")
    };
    let table = ranked(grid("{}", ",", "\n"), [0, 1, 2, 3, 4, 5, 6, 7], ",");
    assert_is_the_puzzle(&format!(",0,1,2,3,4,5,6,7\n{table}"));
    let board = ranked(grid("{}", " ", "\n"), [8, 7, 6, 5, 4, 3, 2, 1], " ");
    assert_is_the_puzzle(&format!("{board}\n  a b c d e f g h"));
}

#[test]
fn json_may_hold_its_grid_in_any_shape() {
    let rows = ROWS.map(|row| json!({"height": 40, "colours": Vec::from_iter(row.bytes())}));
    assert_is_the_puzzle(&json!({"data": [{"id": 7, "game": {"rows": rows}}]}).to_string());
    let squares = |label: u8| {
        (0..64)
            .filter(move |at| ROWS[at / 8].as_bytes()[at % 8] == label)
            .map(|at| (at / 8, at % 8))
    };
    let forms: [fn((usize, usize)) -> serde_json::Value; 4] = [
        |(row, column)| json!([row, column]),
        |(row, column)| json!([row + 1, column + 1]),
        |(row, column)| json!({"x": column, "y": row}),
        |(row, column)| json!(format!("{}{}", (b'a' + column as u8) as char, 8 - row)),
    ];
    for form in forms {
        let regions = (b'A'..=b'H').map(|label| Vec::from_iter(squares(label).map(form)));
        assert_is_the_puzzle(&json!(Vec::from_iter(regions.clone())).to_string());
        let named = regions.map(|cells| json!({"name": "region", "cells": cells}));
        assert_is_the_puzzle(&json!({"regions": Vec::from_iter(named)}).to_string());
    }
    solve(r#"{"size": 8}"#, "-").fails(2, &["JSON", "no grid"]);
}

#[test]
fn a_rule_beside_a_grid_is_refused_at_its_place() {
    solve(&format!("{}\n\ngivens: b1", plain()), "-").fails(2, &["`givens` could change", "10:1"]);
    solve(&format!("On a torus\n{}", plain()), "-").fails(2, &["`torus`"]);
    solve(&json!({"grid": ROWS, "prefilled": [[0, 0]]}).to_string(), "-")
        .fails(2, &["`prefilled`"]);
    assert_is_the_puzzle(&json!({"grid": ROWS, "prefilled": [], "wrap": false}).to_string());
    solve("https://puzz.link/p?starbattle/v:knight/4/4/1/94g1s0", "-").fails(2, &["variant"]);
}

#[test]
fn a_slip_is_pointed_at() {
    for (old, new, place) in [
        ("DDAAEF", "DDAA?EF", ":4:5"),
        ("DDAAEF", "DDA4EF", ":4:4"),
        ("DDAAEF", "DDAaEF", ":4:4"),
        ("AABBB", "AAB=BB", ":1:4"),
        ("DDHHFF", "DDH:FF", ":6:4"),
        ("AABBB", "AABB", ":1:1"),
    ] {
        solve(&plain().replacen(old, new, 1), "-").fails(2, &[place]);
    }
}

#[test]
fn what_holds_no_puzzle_is_named() {
    for (input, name) in [
        (&b"<div class=\"board\"></div>"[..], "HTML"),
        (b"<?xml version=\"1.0\"?><board/>", "XML"),
        (b"https://swaroopg92.github.io/penpa-edit/#m=edit&p=nZJL", "penpa+"),
        (b"https://example.org/games/queens/", "web page"),
        (b"GIF89a\0", "GIF image"),
        (b"\0\0\0\x18ftypheic", "HEIC"),
    ] {
        for line in ["check -", "check --regions -"] {
            run_on(line, input).fails(2, &[name, "a letter for each square"]);
        }
    }
}

#[test]
fn the_argument_may_be_the_grid_and_its_labels_may_look_like_comments() {
    assert_eq!(run(&format!("count {}", ROWS.join("/"))).answer(), "1\n");
    assert_eq!(run(&format!("count --stars 1 --regions {}", ROWS.join(""))).answer(), "1\n");
    assert_is_the_puzzle(&grid("#ff000{}", ",#ff000", "\n"));
    assert_is_the_puzzle(&format!("vec![{}]", digits(grid("vec![{}]", ", ", ",\n"))));
}

#[test]
fn squares_in_json_may_be_objects_or_indices() {
    let labels = Vec::from_iter(ROWS.concat().chars());
    let cell = |at: usize| json!({"row": at / 8, "col": at % 8, "region": labels[at]});
    let row = |row: &str| Vec::from_iter(row.chars().map(|label| json!({"colour": label})));
    let region = |label| Vec::from_iter((0..64).filter(|&at| labels[at] == label));
    for value in [
        json!({"cells": Vec::from_iter((0..64).rev().map(cell))}),
        json!(ROWS.map(row)),
        json!(ROWS.map(|row| json!({"row": row}))),
        json!({"regions": Vec::from_iter(('A'..='H').map(region))}),
    ] {
        assert_is_the_puzzle(&value.to_string());
    }
}

#[test]
fn neither_a_second_grid_in_json_nor_the_title_of_a_picture_is_passed_over() {
    let mut board = ["........"; 8];
    assert_is_the_puzzle(&json!({"grid": ROWS, "board": board}).to_string());
    board[0] = "..Q.....";
    solve(&json!({"grid": ROWS, "board": board}).to_string(), "-").fails(2, &["second grid"]);
    solve(&format!("Eight towers\n{}", board.join("\n")), "-").fails(2, &["picture", "1:1"]);
}

#[test]
fn a_grid_on_one_line_is_not_taken_for_a_board_of_one_rank() {
    let count = |board: &str| {
        run_on("count -", format!("pieces.king = 2\nrules.per_region = '0..1'\n[board]\n{board}"))
    };
    let whole = count("regions = ['AABB', 'CBBB', 'CCCB', 'ECDD']").answer();
    for line in ["AABB/CBBB/CCCB/ECDD", "AABB|CBBB|CCCB|ECDD"] {
        assert_eq!(count(&format!("regions = '{line}'")).answer(), whole, "{line}");
    }
    let doubtful = [
        "AABB/CBB/CCCB/ECDD",
        "AAB/CBB",
        "AABBCBBBCCCBECDD",
        "4x1.AABBCBBBCCCBECDD",
        "AAB AAB CCB",
        "AABB CBB CCCB ECDD",
        "AAB;CBB",
        "n/a n/a red",
    ];
    for line in doubtful {
        count(&format!("regions = '{line}'")).fails(2, &["several rows"]);
    }
    for line in ["AABB CBBB CCCB ECDD", "AABB;CBBB;CCCB;ECDD"] {
        count(&format!("regions = '{line}'")).fails(2, &["several rows"]);
        assert_eq!(count(&format!("regions = '{line}'\nsize = 4")).answer(), whole, "{line}");
        assert_eq!(count(&format!("regions = '{line}'\nsize = '4x1'")).answer(), "3\n", "{line}");
    }
    assert_eq!(
        count("regions = '[[0,0,1],[0,1,1],[2,2,1]]'").answer(),
        count("regions = ['AAB', 'ABB', 'CCB']").answer()
    );
}

#[test]
fn a_board_of_one_rank_is_read_and_written_back() {
    for (board, solutions) in [
        ("regions = 'AABBC'", "6\n"),
        ("regions = '1 1 10 10'", "3\n"),
        ("regions = 'sky blue, sky blue, red, red'", "3\n"),
        ("regions = [['n/a', 'n/a', 'red']]", "1\n"),
        ("regions = 'blue blue pink pink'\nsize = '4x1'", "3\n"),
    ] {
        let file = format!("pieces.king = 2\nrules.per_region = '0..1'\n[board]\n{board}");
        for text in [run_on("read -", &file).answer(), file] {
            assert_eq!(run_on("count -", text).answer(), solutions, "{board}");
        }
    }
}
