//! Pieces that block, sides, and the rules that count attacks.

use crate::folder::Folder;
use crate::standoff::{answer, count, run, run_on};

const ARMIES: &str =
    "-b 4 -p white-rook=1 -p black-pawn=1 -p black-amazon=1 --allow-attacks same-side";

#[test]
fn each_key_means_what_its_flag_does() {
    for (keys, flags) in [
        ("attacks = 1", "--attacks 1"),
        ("Attacked-By = '1..2'", "--attacked-by 1..2"),
        ("cover = 'Total'\nallow_attacks = 'all'", "--cover total --allow-attacks all"),
        ("cover_times = 2\ntargets = ['b2', 'c2']", "--cover-times 2 --targets b2 --targets c2"),
    ] {
        let by_file = count(format!("board = 4\npieces.king = 4\n[rules]\n{keys}"));
        assert_eq!(by_file + "\n", answer(&format!("count -b 4 -p king=4 {flags}")), "{keys}");
        assert_ne!(answer(&format!("count -b 4 -p king=4 {flags}")), "79\n");
    }
    let lifted =
        run_on("count - --cover=false", "board = 4\npieces.king = 4\nrules.targets = 'b2'");
    assert_eq!(lifted.answer(), "79\n");
}

#[test]
fn bad_rules_are_refused_at_their_place() {
    run("count -b 4 --attacks 2..1").fails(2, &["empty", "`1..2`"]);
    run("count -b 4 --attacks one").fails(2, &["0..1"]);
    run("count -b 4 --holes b2 --targets b2").fails(2, &["--targets b2", "hole"]);
    run("count -b 4 -p mao --see-through").fails(2, &["see_through", "mao"]);
    run("count -b 4 -p white-black-rook").fails(2, &["one side"]);
    run("count -b 4 -p white-rook -p 'White Rooks'").fails(2, &["twice"]);
    run("count -b 4 -p black-rok").fails(2, &["did you mean `rook`?"]);
}

#[test]
fn case_and_glyphs_tell_the_sides_apart() {
    let check = |placement: &str| run(&format!("check {ARMIES} --placement '{placement}'"));
    let fen = answer(&format!("solve {ARMIES} --format fen"));
    assert!(fen.contains('R') && fen.contains('p') && fen.contains('a'), "{fen}");
    assert_eq!(check(fen.trim()).status, 0);
    assert_eq!(check(&fen.trim().replace('R', "♖").replace('p', "♟")).status, 0);
    check(&fen.trim().replace('R', "r")).fails(2, &["`r` is not the symbol"]);
    assert!(check("Rb2 pa3 ad4").out.contains("the black-pawn on a3 attacks the white-rook on b2"));
    let coloured = answer(&format!("solve {ARMIES} --color always"));
    assert!(coloured.contains('♖') && coloured.contains('♟'));
}

#[test]
fn a_defined_name_comes_before_a_side() {
    let file = |side: &str| {
        format!(
            "board = '2x2'\npieces = {{ black-pawn = 1, blocker = 0 }}\nrules.targets = 'a1'\nrules.cover = 'total'\n[define.black-pawn]\nmoves = 'pawn'\n{side}"
        )
    };
    assert_eq!([count(file("")), count(file("side = 'Black'"))], ["0", "1"]);
}

#[test]
fn nine_queens_and_a_pawn_get_a_hint() {
    run("solve -b 8 -p queen=9 -p pawn=1").fails(1, &["`blocker`"]);
}

#[test]
fn a_hopper_is_drawn_with_something_to_hop() {
    let drawn = &run("pieces gfR --format json").json()[0];
    assert_eq!(
        (drawn["blockers"].to_string(), drawn["attacks"].to_string()),
        (r#"["e7"]"#.into(), r#"["e8"]"#.into())
    );
}

#[test]
fn compare_takes_a_cover_of_any_sort_for_its_last_column() {
    let line =
        &run("compare knight=2 -b 4 --cover=total --allow-attacks all --format json").json()[0];
    assert_eq!((&line["count"], &line["fewest"]), (&"120".into(), &6.into()));
    let line = &run("compare king=2 -b 3 --targets a1 --format json").json()[0];
    assert_eq!((&line["count"], &line["fewest"]), (&"16".into(), &1.into()));
}

#[test]
fn counts_among_blockers_are_saved_and_shared_out() {
    let (folder, puzzle) = (Folder::new(), "count -b 10 -p queen=11 -p blocker=1");
    let shards = [1, 2, 3].map(|part| answer(&format!("{puzzle} --shard {part}/3")));
    assert!(shards[0].contains("term levels:"));
    assert_eq!(run_on("merge -", shards.concat()).answer(), "2288\n");
    assert_eq!(folder.run(&format!("{puzzle} --checkpoint saved")).answer(), "2288\n");
    for rule in
        ["--attacks 0..1", "--attacked-by 1", "--targets a1", "--cover=total", "--cover-times 2"]
    {
        folder.run(&format!("{puzzle} {rule} --checkpoint saved")).fails(2, &["another puzzle"]);
    }
}

#[test]
fn a_fen_means_the_chess_pieces_whatever_the_order_of_the_kinds() {
    for pieces in ["blocker = 1\nwhite-pawn = 1", "white-pawn = 1\nblocker = 1"] {
        let found =
            run_on("solve - --format json", format!("board.fen = \"2/P1\"\n[pieces]\n{pieces}"))
                .json();
        assert_eq!(found[0]["placement"]["white-pawn"][0], "a1", "{pieces}");
    }
}

#[test]
fn an_attack_that_a_missing_blocker_can_end_leaves_a_placement_partial() {
    let check = |queens| {
        let puzzle = "-b 5 -p queen=5 -p blocker=1 --format json";
        run(&format!("check {puzzle} --placement {queens}")).json().remove(0)
    };
    assert_eq!(check("Qa1,Qa3")["completable"], true);
    assert!(check("Qa1,Qa2").get("partial").is_none());
}

#[test]
fn a_short_hop_is_drawn_with_its_hurdle() {
    for (moves, attacked) in [("gR2", 4), ("pR2", 4), ("gN2", 8)] {
        let drawn = run(&format!("pieces {moves} --format json")).json().remove(0);
        assert_eq!(drawn["attacks"].as_array().unwrap().len(), attacked, "{moves}");
    }
}

#[test]
fn targets_are_named_under_a_board() {
    assert!(answer("solve -b 4 -p king=1 --targets a1,b2").contains("targets: a1 b2"));
}

#[test]
fn slips_with_sides_and_ranges_get_advice() {
    run("count -b 4 -p whte-queen").fails(2, &["`white-queen`"]);
    run("count -b 4 -p W+black-pawn").fails(2, &["at the start"]);
    run_on("count -", "board = 4\n[rules]\nattacks = 0..1").fails(2, &["\"0..1\""]);
    run_on("count -", "board = 4\n[rules]\nattacks = [0, 1]").fails(2, &["\"0..1\""]);
}
