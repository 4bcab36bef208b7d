//! Sets of squares, groups, objectives and connected pieces.

use crate::folder::Folder;
use crate::standoff::{answer, count, run, run_on};

fn values(line: &str) -> Vec<i64> {
    let lines = run(&format!("optimum {line} --format json")).json();
    lines.iter().map(|line| line["value"].as_i64().unwrap()).collect()
}

#[test]
fn published_optima_are_reproduced() {
    // OEIS A369692, A358062, and n squared less A001366.
    assert_eq!(
        values("-b 1..9 -p wazir=min --cover --connected"),
        [1, 2, 3, 7, 11, 14, 20, 26, 30]
    );
    assert_eq!(
        values("-b 9..14 -p queen=min --only queen=diagonal --cover --allow-attacks all"),
        [5, 6, 7, 8, 9, 10]
    );
    assert_eq!(
        values("-b 3..8 -p queen --minimise covered --allow-attacks all"),
        [9, 15, 22, 31, 42, 53]
    );
}

#[test]
fn a_score_may_be_below_zero() {
    assert_eq!(values("-p rook=2 --weights -1,-5/-4,-2 --maximize score --verify"), [-3]);
    assert_eq!(values("-p rook=any --weights -1,-5/-4,-2 --minimize score --verify"), [-9]);
}

#[test]
fn a_set_means_its_squares() {
    for (set, squares) in [
        ("corners", "a1,d1,a3,d3"),
        ("'not border'", "b2,c2"),
        ("diagonal", "a1,b2,c3"),
        ("antidiagonal,d3", "a3,b2,c1,d3"),
        ("c3:b2", "b2,b3,c2,c3"),
        ("light", "b1,d1,a2,c2,b3,d3"),
    ] {
        let drawn = |holes| answer(&format!("draw -b 4x3 -p king=2 --holes {holes}"));
        assert_eq!(drawn(set), drawn(squares), "{set}");
    }
}

#[test]
fn a_mirror_that_swaps_the_colours_keeps_bishops_on_opposite_ones() {
    // Of the 64 pairs, 8 are their own images under each of two mirrors, and no turn fixes any.
    let classes = |line| answer(&format!("count -b 4 -p bishop=2 {line} --distinct"));
    assert_eq!(classes("--group dark=1"), "10\n");
    assert_eq!(classes("--group dark=1 --group light=1"), "10\n");
}

#[test]
fn a_rule_that_binds_nothing_takes_no_symmetry_away() {
    for rule in ["", "--group a1=any", "--group a1=0..1", "--per-rank 0..4"] {
        assert_eq!(answer(&format!("count -b 4 -p rook=2 {rule} --distinct")), "13\n", "{rule}");
    }
}

#[test]
fn a_flag_turns_an_objective_round_and_a_caption_names_the_squares() {
    assert_eq!(values("configs/fewest-covered.toml -b 4 -p queen=1 --maximize covered"), [12]);
    let summary = run("count -b 4 -p queen=2 --only queen=diagonal --group queen@a1:b2=0..1").err;
    assert!(
        summary.contains("2 queens only on the diagonal, at most 1 of the kind queen on a1:b2"),
        "{summary}"
    );
}

#[test]
fn an_akari_is_read_from_a_grid_and_from_an_address() {
    let solved = |text: &str| run_on("solve - --format fen", text).answer();
    let wanted = solved(
        "board.layout = \"\"\"\n.2.\n.#.\n..1\"\"\"\npieces.rook = 'any'\nrules.cover = true",
    );
    for text in [
        ".2.\n.#.\n..1",
        ". 2 .\r\n. # .\r\n. . 1\r\n",
        "# Monday's Akari\n3 3\n.,2,.\n.,#,.\n.,.,1\n",
        "R2.\n.#.\n..1",
        "https://puzz.link/p?akari/3/3/g2h.i1",
        "http://pzv.jp/p.html?lightup/3/3/gc.i1",
    ] {
        assert_eq!(solved(text), wanted, "{text}");
    }
    for (text, words) in [
        ("..1\n.X.\n...", "no `X`"),
        ("2 4\n- - 1 -\n- x - -", "no `-`"),
        ("..5\n.#.\n1..", "0 to 4"),
    ] {
        run_on("count -", text).fails(2, &[words]);
    }
    run("count https://puzz.link/p?akari/3/3/g2h.").fails(2, &["leaves out 4"]);
    let board = answer("solve configs/akari.toml --format ascii");
    assert!(
        answer(&format!("check configs/akari.toml --placement '{board}'")).starts_with("valid")
    );
}

#[test]
fn faults_and_deductions_cite_a_group_by_its_name() {
    let file =
        "board = 3\npieces.king = 2\n[[group]]\nname = 'the keep'\nsquares = 'a1 c1'\namount = 2";
    assert_eq!(count(file), "1");
    let judged = run_on("check - --placement 'a1 c3'", file).out;
    assert!(
        judged.contains("group the keep holds 1, but must hold 2, so it has 1 too few"),
        "{judged}"
    );
    assert!(
        run_on("hint -", file).answer().contains("squares left in group the keep are a1 and c1")
    );
    let parted = run("check -b 3 -p king=2 --connected --placement 'a1 c3'").out;
    assert!(parted.starts_with("invalid") && parted.contains("c3"), "{parted}");
}

#[test]
fn contradictions_and_limits_are_named() {
    for (flags, status, words) in [
        ("-b 4 --holes corner", 2, "did you mean `corners`?"),
        ("-b 4 --per-rank 1,0", 2, "2 amounts, but the board has 4 ranks"),
        ("-b 4 --only queen=diagonal --given queen=a2", 2, "a2"),
        ("-b 4 --weights 1,2/3,4 --maximize score", 2, "for a 2x2 board"),
        ("-b 4 --maximize score --minimize covered", 2, "one objective"),
        ("-b 4 -p queen=max --maximize score", 2, "one objective"),
        ("-b 4 --values queen=9", 2, "--maximize"),
        ("-b 4 --group rook@dark=1", 2, "rook"),
        ("-b 4 --per-line 0..2 --wrap torus", 2, "line"),
        ("-b 4 --clues b2=1,b2=2", 2, "b2 has a clue already"),
        ("-b 4 --attacks queen=1,Q=2", 2, "queen has a number already"),
        ("-b 4 --only queen=", 2, "squares are missing"),
        ("-b 4 --group @dark=1", 2, "pieces are missing"),
        ("-b 33 --per-line 0..2", 3, "1024"),
        ("-b 4 --values queen=1000001 --maximize score", 3, "1000000"),
    ] {
        run(&format!("count {flags}")).fails(status, &[words]);
    }
}

#[test]
fn a_saved_count_refuses_a_puzzle_that_differs_in_one_rule() {
    let rules = [
        "",
        "--only king=dark",
        "--only king=light",
        "--group a1:b2=1",
        "--group a1:b2=0..1",
        "--group king@a1:b2=1",
        "--per-rank 0..1",
        "--per-rank 1,any,any,any",
        "--per-diagonal 0..1",
        "--per-line 0..2",
        "--attacks king=1",
        "--attacks knight=1",
        "--attacked-by king=1",
        "--connected",
        "--maximize covered",
        "--minimize covered",
        "--maximize score --values king=2",
        "--maximize score --values king=3",
        "--maximize score --weights 1,1,1,1/1,1,1,1/1,1,1,1/1,1,1,2",
    ];
    let line = |rule| format!("count -b 4 -p king=2 -p knight=1 --allow-attacks all {rule}");
    for (number, saved) in rules.iter().enumerate() {
        let folder = Folder::new();
        let ask = |rule| folder.run(&format!("{} --checkpoint saved", line(rule)));
        assert_eq!(
            [ask(saved).answer(), ask(saved).answer()],
            [(); 2].map(|()| answer(&line(saved)))
        );
        rules[number + 1..].iter().for_each(|other| ask(other).fails(2, &["another puzzle"]));
    }
}

#[test]
fn a_first_row_of_clues_is_no_heading() {
    for heading in ["", "3 5\n", "5 3\n"] {
        let grid = format!("{heading}010\n...\n...\n...\n.0.\n");
        assert_eq!(run_on("count -", &grid).answer(), "2\n");
    }
}
