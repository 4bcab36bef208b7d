//! `draw`, search trees and bar charts.

use crate::folder::Folder;
use crate::pdf::Pdf;
use crate::pictures::{assert_shows, element};
use crate::standoff::{answer, run, run_on};

#[test]
fn a_puzzle_is_drawn_with_its_rules_and_givens_alone() {
    assert_eq!(
        answer("draw -b 3 -p rook --given b2 --title Rooks"),
        "Rooks\nPlace 3 rooks. No piece may attack another.\n\
         3 . . .\n2 . R .\n1 . . .\n  a b c\ngiven: b2\n"
    );
    let svg = answer("draw configs/daily-queens.toml --format svg");
    assert_shows(&svg, &["A daily Queens puzzle", "A", "H"]);
    assert!(element(&svg, "desc").ends_with("not even at a corner. 8×8 board. Pieces: none."));
}

#[test]
fn the_files_of_hexagons_lean_and_are_named_at_an_end() {
    let text = answer("draw -b 2 --shape hexagon -p rook=2 --given a2 --holes c1 --attacks");
    let board = "     a b\n    / /\n 3 * .\n2 R * *\n 1 * x\n  / /\n b c\n";
    assert!(text.contains(board), "{text}");
    assert_eq!(
        answer("count -b 2 --shape triangle -p rook=1 --by-square"),
        "2  1\n1 1 1\n / /\na b\n"
    );
}

#[test]
fn a_box_is_its_layers_side_by_side() {
    let text = answer("draw -b 2^4 -p rook=2 --given b1.2.1");
    let bands = "  .1.1  .2.1\n2 . .   . .\n1 . .   . R\n  a b   a b\n\n  .1.2  .2.2\n";
    assert!(text.contains(bands), "{text}");
    assert_eq!(answer("solve -b 2x1x2 -p rook=2 --format ascii"), ".1    .2\nR .   . R\n");
    let wrapped = answer("draw -b 8x8x8");
    assert!(wrapped.contains(".8\n") && wrapped.lines().all(|line| line.len() <= 80), "{wrapped}");
}

#[test]
fn clues_show_with_and_without_colour_and_regions() {
    let regions =
        "board = { regions = 'AAB\\nABB', clues.b2 = 2 }\nrules.per_region = 1".replace('\'', "\"");
    for (file, plain) in [(".2.\n..#", "2 . 2 .\n1 . . #\n"), (&regions, "2 | .   2 | . |\n")] {
        let text = run_on("draw -", file).answer();
        assert!(text.contains(plain) && !text.contains("Weights"), "{text}");
        let coloured = run_on("draw - --color always", file).answer();
        assert!(coloured.contains("5;231m") && coloured.contains("2 \x1b[0m"), "{coloured:?}");
    }
}

#[test]
fn weights_follow_the_board_as_a_grid() {
    let file = "board = { weights = '1 -250 3/4 5 6', holes = 'c2', clues.a1 = 1 }\n\
                pieces.rook = 1\nrules.maximize = 'score'";
    let grid = "Weights\n2    1 -250    x\n1    #    5    6\n     a    b    c\n";
    let text = run_on("draw -", file).answer();
    assert!(text.ends_with(&format!("1 1 . .\n  a b c\n{grid}")), "{text}");
}

#[test]
fn faults_are_named_in_every_form_of_a_placement() {
    let fault = "the queen on a2 and the queen on d2 attack each other";
    for placement in ["a2 b4 c1 d2", "1Q2/4/Q2Q/2Q1", "2 4 1 2"] {
        let line = format!("draw -b 4 --placement '{placement}'");
        assert!(answer(&line).contains(fault));
        assert_shows(&answer(&format!("{line} --format svg")), &[fault, "at fault"]);
    }
    let right = answer("draw -b 4 --placement 'a2 b4 c1 d3' --format svg");
    assert_shows(&right, &["No fault: this is a solution."]);
    assert!(!right.contains("at fault"));
}

#[test]
fn pieces_that_are_only_too_few_are_not_at_fault() {
    let svg = answer("draw configs/star-battle.toml --placement a1 --format svg");
    assert_shows(&svg, &["27 faults:", "and 23 more faults"]);
    assert!(!svg.contains("at fault"));
    assert_eq!(element(&svg, "desc").matches("Fault: ").count(), 27);
}

#[test]
fn attacks_stands_alone_even_before_a_file() {
    let text = answer("draw -b 3 -p rook --given a1 --walls a3 --attacks");
    assert!(text.contains("3 # . .\n2 * . .\n1 R * *\n") && text.contains("attacked: a2 b1 c1\n"));
    let svg = answer("draw --attacks configs/daily-queens.toml --placement a1 --format svg");
    assert!(element(&svg, "desc").contains("Attacked: a2 b1 b2."));
    assert!(run("draw -b 4 --attacks").err.contains("no piece stands"));
}

#[test]
fn the_rule_on_attacks_takes_an_equals_sign() {
    assert!(answer("draw -b 4 --attacks=2").starts_with("Place 4 queens, each attacking 2."));
    run("draw -b 4 --attacks 2").fails(2, &["--attacks=2"]);
}

#[test]
fn a_key_tells_of_none_and_of_several() {
    let folder = Folder::new();
    (1..=4).for_each(|side| folder.write(&format!("side{side}.toml"), format!("board = {side}")));
    let line = "draw side1.toml side3.toml side4.toml --key --title Week";
    let drawn = folder.run(&format!("{line} --format svg"));
    assert!(drawn.err.contains("puzzle 2 (side3): the puzzle has no solution"));
    let svg = drawn.answer();
    assert_shows(
        &svg,
        &["Week", "1. side1", "3. side4", "Solutions", "no solution", "one of several"],
    );
    assert!(element(&svg, "desc").contains("Solution 1: a1."));
    let text = folder.run(line).answer();
    let order =
        ["Week", "3. side4", "Solution 1\n", "Solution 2: there is none", "Solution 3: one of"];
    assert!(order.map(|words| text.find(words).unwrap()).is_sorted());
}

#[test]
fn larger_boards_take_more_pages() {
    let folder = Folder::new();
    folder.write("a.toml", "[pieces]\nking = 1");
    let twelve = "a.toml ".repeat(12);
    for (side, pages) in [(6, 2), (7, 3), (12, 3), (13, 6), (15, 6), (16, 12), (64, 12)] {
        assert_eq!(Pdf::of(&folder, &format!("draw {twelve} -b {side}")).pages(), pages, "{side}");
    }
    assert_eq!(Pdf::of(&folder, &format!("draw {twelve} -b 9 --key")).pages(), 4);
}

#[test]
fn a_title_stays_text() {
    let svg = answer("draw -b 4 --key --title '</svg><script>&' --format svg");
    assert_eq!(element(&svg, "title"), "</svg><script>&");
    assert!(answer("draw -b 4 --title '\x1b[31m'").starts_with("\\u{1b}[31m\n"));
}

#[test]
fn what_cannot_be_drawn_leaves_no_file() {
    let folder = Folder::new();
    folder.write("a.toml", "board = 4");
    let refuses = |line: &str, status, words| {
        folder.run(&format!("{line} -o out.pdf")).fails(status, &[words])
    };
    refuses(&format!("draw {}", "a.toml ".repeat(501)), 3, "limit of 500");
    refuses("draw -b 65 --key", 3, "64 a side");
    refuses("draw -b 257", 3, "256 a side");
    refuses("draw a.toml a.toml --placement a1", 2, "for one puzzle");
    refuses("draw a.toml b.toml", 2, "cannot read b.toml");
    refuses("draw a.toml --placement e5", 2, "e5");
    refuses("solve -b 9 --trace --all", 3, "2500 nodes");
    refuses("count -b 4..5 --by-amount", 2, "one board");
    assert_eq!(folder.names(), ["a.toml"]);
}

#[test]
fn a_tree_has_a_node_for_each_placed_piece() {
    let tree = |flags: &str| run(&format!("solve --trace --format svg {flags}"));
    assert!(element(&tree("-b 4").answer(), "desc").ends_with(
        "1 a1, 2 b3 (dead end), 2 b4, 3 c2 (dead end), 1 a2, 2 b4, 3 c1, 4 d3 (solution)."
    ));
    let whole = tree("-b 8 --all").answer();
    assert_shows(
        &whole,
        &["8×8 board, backtrack, 2056 pieces placed, 644 dead ends, 92 solutions"],
    );
    let unsolved = tree("-b 3");
    assert_eq!(unsolved.status, 1);
    assert!(element(&unsolved.out, "desc").contains("3 dead ends, 0 solutions"));
}

#[test]
fn bars_hold_counts_of_any_size() {
    let bars = |flags: &str| answer(&format!("count --by-amount --format svg {flags}"));
    let svg = bars("-b 3 -p rook=any");
    assert!(element(&svg, "desc").ends_with("0: 1, 1: 9, 2: 18, 3: 6."));
    assert_shows(&svg, &["3×3 board, 34 solutions", "18"]);
    assert_shows(&bars("-b 3"), &["3×3 board, 0 solutions"]);
    assert_shows(&bars("-b 8 --distinct"), &["8×8 board, 12 distinct solutions"]);
    // 171! is 1.24e309.
    assert_shows(&bars("-b 171 -p rook"), &["1.24×10³⁰⁹"]);
}
