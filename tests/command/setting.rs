//! `explain`, `hint` and `generate`.

use serde_json::json;

use crate::folder::Folder;
use crate::standoff::{answer, run, run_on};

const LEVEL: &str = "ABBB\nABCC\nAACD\nAADD\n";

#[test]
fn an_explanation_ends_with_the_verdict_of_check() {
    for (puzzle, status, end) in [
        ("-b 4 --given a2", 0, json!({"verdict": "unique", "grade": "easy", "score": 6})),
        ("-b 4", 1, json!({"verdict": "several", "grade": null, "score": null})),
        ("-b 4 --given a1,b2", 1, json!({"verdict": "none", "grade": null, "score": null})),
    ] {
        let run = run(&format!("explain {puzzle} --format json"));
        assert_eq!((run.status, run.json().pop()), (status, Some(end)));
    }
    assert!(answer("explain -b 4 --given a2").ends_with("\nunique, easy, score 6\n"));
    assert!(run("explain -b 3").out.contains("has no room for a queen."));
    run("explain -b 31").fails(3, &["up to 30x30"]);
}

#[test]
fn a_step_says_what_it_uses_and_finds() {
    let step = run("explain -b 4 --given a2 --format json").json().remove(1);
    assert_eq!(
        (&step["step"], &step["rule"], &step["level"]),
        (&json!(2), &json!("last-squares"), &json!(1))
    );
    assert_eq!((&step["uses"], &step["exclude"]), (&json!(["file b"]), &json!({})));
    assert_eq!(step["place"], json!({"queen": ["b4"]}));
    assert_eq!(step["text"], "The only square left in file b is b4, so a queen goes there.");
}

#[test]
fn a_hint_points_out_a_mistake_first() {
    let hint = |marks: &str| {
        let run = run(&format!("hint -b 4 {marks} --format json"));
        let hint = run.json().remove(0);
        (run.status, hint["hint"].as_str().unwrap().to_owned(), hint["squares"].clone())
    };
    assert_eq!(hint("--placement 'a2 b3'"), (1, "mistake".into(), json!(["a2", "b3"])));
    assert_eq!(hint("--placement a1"), (1, "mistake".into(), json!(["a1"])));
    assert_eq!(hint("--placement a2 --excluded c2,b4"), (1, "mistake".into(), json!(["b4"])));
    assert_eq!(hint("--placement a2"), (0, "step".into(), json!(null)));
    assert_eq!(hint("--placement 'a2 b4 c1 d3'"), (0, "solved".into(), json!([])));
    run("hint -b 4 --excluded e1").fails(2, &["e1 is off the 4x4 board"]);
}

#[test]
fn generated_puzzles_read_back_from_every_form() {
    for puzzle in ["-b 9 --stars 1", "-b 8 --stars 2", "-b 28 --stars 1 --grade easy"] {
        let made = |format| answer(&format!("generate {puzzle} --seed 4 --format {format}"));
        let solution = run_on("check - --format json", made("toml")).json().remove(0);
        assert_eq!(solution["verdict"], "unique");
        for format in ["json", "url"] {
            let again = run_on("check - --format json", made(format));
            assert_eq!((again.json().remove(0), again.err.lines().count()), (solution.clone(), 1));
        }
    }
}

#[test]
fn every_example_is_written_back_as_the_same_puzzle() {
    for example in run("examples --format json").json() {
        let file = answer(&format!("examples {}", example["name"].as_str().unwrap()));
        // Givens for these take minutes.
        let is_slow = example["name"] == "mixed-cover";
        if example["count"] == "0" || file.contains("..1") || is_slow {
            continue;
        }
        let made = run_on("generate - --seed 1 --format json", &file).json().remove(0);
        let text = made["toml"].as_str().unwrap();
        assert_eq!(
            run_on("check - --format json", text).json()[0]["solutions"],
            json!([made["solution"]])
        );
        let rules = |text| {
            let puzzle = standoff_format::read_puzzle(text).unwrap();
            let kinds = puzzle
                .kinds()
                .iter()
                .map(|it| (it.name().to_owned(), it.amount(), it.piece().moves()));
            (puzzle.board().clone(), puzzle.rules().clone(), kinds.collect::<Vec<_>>())
        };
        assert_eq!(rules(text), rules(&file));
    }
}

#[test]
fn a_run_takes_its_grades_in_turn_and_each_seed_gives_its_puzzle_again() {
    let made =
        run("generate -b 6 --stars 1 --grade easy,hard --limit 3 --seed 9 --format json").json();
    assert_eq!(Vec::from_iter(made.iter().map(|it| &it["grade"])), ["easy", "hard", "easy"]);
    let seed = made[1]["seed"].as_str().unwrap();
    let again = run(&format!("generate -b 6 --stars 1 --grade hard --seed {seed} --format json"));
    assert_eq!(again.json(), made[1..2]);
}

#[test]
fn a_file_of_several_puzzles_is_drawn_checked_and_explained_whole() {
    for format in ["toml", "json", "url"] {
        let week = answer(&format!("generate -b 6 --stars 1 --limit 3 --seed 1 --format {format}"));
        let booklet = run_on("draw - --key --format svg", &week).answer();
        assert!(booklet.contains("medium") || booklet.contains("hard"));
        assert_eq!(run_on("draw -", &week).answer().matches("Place 1 star").count(), 3);
        for command in ["check", "explain"] {
            let verdicts = run_on(&format!("{command} - --format json"), &week).answer();
            assert_eq!(verdicts.matches(r#""verdict":"unique""#).count(), 3);
        }
        run_on("count -", &week).fails(2, &["holds 3 puzzles"]);
    }
}

#[test]
fn requests_that_cannot_be_met_are_refused_with_the_reason() {
    run("generate -b 6 --stars 2").fails(2, &["would touch", "8x8"]);
    run("generate -b 10 --stars 2 --grade easy").fails(2, &["medium"]);
    run("generate -b 8x9 --stars 1").fails(2, &["must be square"]);
    run("generate -b 8 --stars 1 --holes a1").fails(2, &["size and `stars` alone"]);
    run("generate -b 8 --format url").fails(2, &["no givens"]);
    run("generate -b 3").fails(2, &["no solution"]);
    run("generate -b 31 --stars 1").fails(3, &["up to 30x30"]);
    run("generate --limit 501 --format pdf").fails(3, &["limit of 500"]);
    let folder = Folder::new();
    let path = folder.path("few.toml");
    run(&format!("generate -b 1 --limit 2 -o {}", path.display())).fails(3, &["only 1 different"]);
    assert_eq!(folder.run("count few.toml").answer(), "1\n");
}

#[test]
fn check_suggests_a_change_that_leaves_one_solution() {
    let stripes = "AAAA\nBBBB\nCCCC\nDDDD\n";
    let suggestion = run_on("check - --format json", stripes).json()[0]["suggestion"].clone();
    let mut rows: Vec<Vec<u8>> = stripes.lines().map(Into::into).collect();
    for change in suggestion.as_array().unwrap() {
        let [square, region] =
            ["square", "region"].map(|key| change[key].as_str().unwrap().as_bytes());
        rows[usize::from(b'4' - square[1])][usize::from(square[0] - b'a')] = region[0];
    }
    assert_eq!(run_on("count -", rows.join(&b'\n')).answer(), "1\n");
    assert!(run_on("check -", stripes).out.contains("to leave only one solution, move "));
}

#[test]
fn a_picture_of_the_steps_has_every_sentence() {
    let (text, picture) =
        (run_on("explain -", LEVEL).out, run_on("explain - --format svg", LEVEL).out);
    let steps = Vec::from_iter(
        text.lines().filter(|line| line.get(3..5) == Some(". ")).map(|line| &line[12..]),
    );
    assert!(steps.len() > 1 && steps.iter().all(|text| picture.contains(text)), "{steps:?}");
}

#[test]
fn routine_steps_are_folded_in_text_alone() {
    let level = answer("generate -b 9 --stars 1 --grade expert --seed 3");
    let (text, steps) =
        (run_on("explain -", &level).answer(), run_on("explain - --format json", &level).json());
    let told = Vec::from_iter(text.lines().filter(|line| line.get(3..5) == Some(". ")));
    assert_eq!((steps.len() - 1, told.len()), (31, 16));
    assert!(told[2].ends_with("so a star goes there. It rules out the squares that it touches, and the rest of row 1 and column g."));
    assert!(told[8].contains("Suppose that there is a star on c7. That rules out "));
    assert!(told[15].contains("The rest is forced") && told[15].ends_with("then d8 (region B)."));
    assert!(!text.contains("rank") && !text.contains("file"));
}

#[test]
fn a_hint_takes_the_crosses_of_the_pieces_for_granted() {
    let hint = run("hint -b 4 --placement a2 --excluded a1 --format json").json().remove(0);
    assert_eq!(
        (&hint["rule"], &hint["place"]),
        (&json!("last-squares"), &json!({"queen": ["b4"]}))
    );
    assert_eq!(hint["assumed"], json!(["a3", "a4", "b1", "b2", "b3", "c2", "c4", "d2"]));
    assert!(answer("hint -b 4 --placement a2 --format svg").contains("so a queen goes there."));
}

#[test]
fn a_mistake_comes_with_its_reason_or_says_that_none_is_short() {
    assert!(
        run("hint -b 4 --placement a2 --excluded b4")
            .out
            .contains("Then file b has no room for a queen. So a queen must go there.")
    );
    assert!(run("hint -b 8 --placement a1,b3").out.contains("There is no short reason"));
}

#[test]
fn the_score_grows_with_the_grade() {
    let total = |grade: &str| -> u64 {
        let levels = answer(&format!("generate -b 8 --stars 1 --grade {grade} --limit 5 --seed 1"));
        run_on("explain - --format json", levels)
            .json()
            .iter()
            .filter_map(|line| line["score"].as_u64())
            .sum()
    };
    assert!(["easy", "medium", "hard", "expert"].map(total).is_sorted());
}

#[test]
fn an_optimum_beside_a_fixed_amount_is_explained_as_it_is_checked() {
    for puzzle in ["-b 5 -p rook=1 -p knight=max", "-b 4 -p rook=3 -p pawn=min --given rook=a4"] {
        assert!(run(&format!("explain {puzzle}")).out.ends_with("\nseveral\n"));
    }
}

#[test]
fn givens_read_back_from_json_and_a_comment_hides_no_address() {
    assert!(
        run_on("check -", answer("generate -b 8 --seed 1 --format json"))
            .answer()
            .starts_with("unique")
    );
    let addresses = answer("generate -b 6 --stars 1 --limit 2 --seed 1 --format url");
    run_on("count -", format!("# This week\n{addresses}")).fails(2, &["holds 2 puzzles"]);
}

#[test]
fn a_cross_in_a_grid_is_a_cross() {
    assert!(run("hint -b 4 --placement 2x1/Q3/4/4").out.starts_with("The cross on c4"));
}
