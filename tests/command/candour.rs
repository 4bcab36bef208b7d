//! An answer is to the question that was asked, and says what that was.

use serde_json::Value;

use crate::folder::Folder;
use crate::standoff::{answer, run, run_on};

#[test]
fn an_optimum_is_the_quantity_that_was_optimised() {
    let line = "optimum -b 8 -p queen=max -p blocker=1";
    assert_eq!(answer(line), "9\n");
    let json = &run(&format!("{line} --format json")).json()[0];
    assert_eq!((&json["value"], &json["placed"]), (&9.into(), &10.into()));
    assert_eq!(answer("optimum -b 4..4 -p knight=max -p queen=1 --format bfile"), "4 3\n");
}

#[test]
fn what_is_not_proved_says_so_and_replaces_no_file() {
    let search = "-b 24 -p queen=min -p king=1 --cover --allow-attacks all --best -q";
    // The search cannot end. On a busy machine it needs longer to find its first cover.
    let finds_one = |line: &String| run(&format!("solve {line}")).out.contains("not proved");
    let limits = [1, 4, 16].map(|seconds| (seconds, format!("{search} --timeout {seconds}")));
    let (seconds, _) = limits.into_iter().find(|(_, line)| finds_one(line)).unwrap();
    let search = format!("{search} --timeout {}", 3 * seconds);
    let folder = Folder::new();
    folder.write("best.svg", "old");
    assert_eq!(folder.run(&format!("solve {search} -o best.svg")).status, 3);
    assert!(folder.read("best.svg.partial").contains("<title>Best found, not proved"));
    assert_eq!(folder.read("best.svg"), "old");
    for (command, format) in [("optimum", "text"), ("optimum", "markdown")] {
        assert!(run(&format!("{command} {search} --format {format}")).out.contains("not proved"));
    }
    let best = &run(&format!("solve {search} --format json")).json()[0];
    let queens = best["placement"]["queen"].as_array().unwrap().len();
    assert_eq!((&best["index"], &best["value"]), (&Value::Null, &queens.into()));
    assert!(best["bound"].as_u64().unwrap() < queens as u64);
}

#[test]
fn only_a_solution_whose_place_is_known_has_a_number() {
    assert_eq!(run("solve -b 8 --format json").json()[0]["index"], "1");
    for flags in ["-b 30", "-b 8 --engine repair", "-b 200"] {
        assert_eq!(run(&format!("solve {flags} --format json")).json()[0]["index"], Value::Null);
        assert!(answer(&format!("solve {flags}")).starts_with("A solution\n"));
    }
}

#[test]
fn a_flag_that_would_have_no_effect_is_refused() {
    for line in [
        "solve -b 8 --trace --engine repair",
        "export -b 4 --engine sat",
        "draw -b 4 --engine sat",
        "generate --key",
        "generate --title Week --format json",
        "count -b 4 --targets b2 --cover=false",
        "count -b 4 -p king=1 -p rook=2 --equal",
        "count -b 4 --per-region any",
        "count -b 4 --per-rank 1 --per-file 1 --stars 2",
    ] {
        run(line).fails(2, &["no effect"]);
    }
    run("solve -b 8 --best").fails(2, &["neither the most nor the fewest"]);
    run("draw -b 8 --attacks").fails(2, &["no piece stands"]);
    let folder = Folder::new();
    folder.run("count -b 24 --engine backtrack --checkpoint c --timeout 1").fails(3, &[]);
    folder.run("count -b 24 --engine queens --checkpoint c").fails(2, &["begun by the backtrack"]);
}

#[test]
fn the_summary_names_all_that_shapes_the_puzzle() {
    let file = "board = { size = 5, holes = 'a1 e5', walls = 'c3' }\ndefine.queen.moves = 'R2'";
    let said =
        run_on("count - --holes b2 --given e1 --allow-attacks same-kind --see-through", file).err;
    for words in [
        "1 hole (b2)",
        "1 wall (c3)",
        "5 redefined queens",
        "attacks allowed within a kind",
        "no blocking",
        "1 given (e1)",
        "queen moves as R2",
        "--holes replaces the file's 2 holes",
    ] {
        assert!(said.contains(words), "`{words}` is missing from {said}");
    }
}

#[test]
fn a_title_does_not_outlive_its_puzzle() {
    let drawn = |flags| answer(&format!("solve configs/eight-queens.toml {flags} --format svg"));
    assert!(drawn("-b 10 -p rook").contains("<title>10 rooks"));
    assert!(drawn("-b 8 -p queen").contains("<title>Eight queens"));
    assert!(run_on("count - -b 6", "name = 'On any board'").err.starts_with("On any board"));
}

#[test]
fn too_many_swaps_of_kinds_are_called_that() {
    let kinds = (0..400).map(|kind| format!("define.k{kind}.moves = 'W'\npieces.k{kind} = 0\n"));
    let refused = run_on("count - -b 2 --up-to kinds", String::from_iter(kinds));
    refused.fails(3, &["swaps of alike kinds", "fewer kinds"]);
    assert!(!refused.err.contains("18446744073709551615"));
}

/// The file says so, and that a real set therefore cannot do it.
#[test]
fn the_bishops_of_the_mixed_cover_share_a_colour() {
    let colour = |square: &Value| square.as_str().unwrap().bytes().sum::<u8>() % 2;
    let solutions = run("solve configs/mixed-cover.toml --all --format json").json();
    let bishops = solutions.iter().map(|solution| &solution["placement"]["bishop"]);
    assert_eq!(bishops.filter(|pair| colour(&pair[0]) == colour(&pair[1])).count(), 20);
}

#[test]
fn the_pieces_placed_include_those_of_a_range() {
    let json = &run("optimum -b 5 -p queen=max -p blocker=1..1 --format json").json()[0];
    assert_eq!((&json["value"], &json["placed"]), (&5.into(), &6.into()));
}

#[test]
fn a_range_says_what_its_puzzle_is() {
    let counted = run_on("count - --holes b2", "[board]\nsize = '4..5'\nholes = ['a1']");
    assert!(counted.err.contains("1 hole (b2)") && counted.err.contains("replaces"), "{counted:?}");
}

#[test]
fn a_comparison_refuses_a_flag_without_effect() {
    run("compare queen -b 4 --equal").fails(2, &["--equal would have no effect"]);
}
