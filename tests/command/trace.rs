//! `solve --trace`, and `browse` where there is no terminal.

use serde_json::json;

use crate::standoff::{answer, run};

#[test]
fn a_trace_tells_each_step_up_to_the_first_solution() {
    let text = answer("solve -b 4 --trace");
    let start = "    1  place queen a1\n    2    try queen b1: attacked by the queen on a1\n";
    assert!(text.starts_with(start) && text.contains("take back queen a1"), "{text}");
    assert!(text.ends_with(&answer("solve -b 4")), "{text}");
}

#[test]
fn json_steps_carry_the_board_and_honour_all_and_limit() {
    let steps = |flags: &str| run(&format!("solve -b 8 --trace --format json {flags}")).json();
    let refused = json!({"step": 2, "action": "attacked", "piece": "queen", "square": "b1",
        "obstacles": ["a1"], "placement": {"queen": ["a1"]}});
    assert_eq!(steps("")[1], refused);
    assert_eq!(steps("--limit 3").last().unwrap()["index"], "3");
    assert_eq!(steps("--all").iter().filter(|step| step["action"] == "solution").count(), 92);
}

#[test]
fn a_trace_ends_with_the_status_of_solve() {
    assert_eq!(run("solve -b 3 --trace").status, 1);
    assert_eq!(run("solve -b 40 --trace --timeout 0.05").status, 3);
    run("solve -b 8 --trace --format fen").fails(2, &["text, json, svg, png or pdf"]);
    run("solve -b 8 --trace --random").fails(2, &["--trace"]);
}

#[test]
fn browse_needs_a_terminal() {
    run("browse -b 8").fails(2, &["needs a terminal", "solve --all"]);
}

#[test]
fn each_method_says_why() {
    let trace = |method: &str| answer(&format!("solve -b 4 --trace --method {method}"));
    assert!(
        trace("backtrack")
            .contains("take back queen b3: every square left in file c has been tried")
    );
    assert!(
        trace("forward-checking")
            .contains("place queen b3: removes c2 c4 d3, and now file c has no square left")
    );
    assert!(trace("mrv").contains(
        "choose file b: it has 2 squares left, and is the first of those with the fewest"
    ));
    assert!(
        trace("arc-consistency")
            .contains("remove c4: it clashes with all that file b has left (b3 b4)")
    );
    let moves = trace("min-conflicts --seed 1");
    assert!(
        moves.contains("start on random squares: ") && moves.contains("no piece is in conflict"),
        "{moves}"
    );
    assert_eq!(moves, trace("min-conflicts --seed 1"));
}

#[test]
fn a_method_refuses_what_it_cannot_do() {
    let refusal = |flags: &str| run(&format!("solve --trace --method min-conflicts {flags}"));
    refusal("-b 8 --all").fails(2, &["first solution"]);
    refusal("-b 8 --format svg").fails(2, &["no tree"]);
    refusal("-b 4 -p queen=2 --cover").fails(2, &["only counts conflicts"]);
    refusal("-b 4 -p king=any").fails(2, &["how many"]);
    assert_eq!(refusal("-b 3").status, 3);
    run("solve -b 8 --trace --seed 1").fails(2, &["only min-conflicts is random"]);
    run("solve -b 8 --method mrv").fails(2, &["--trace"]);
}

#[test]
fn the_methods_stand_side_by_side() {
    let rows = run("methods -b 8 --seed 1 --format json").json();
    assert_eq!(
        rows[1],
        json!({"board": "8x8", "method": "forward-checking", "placements": "88", "backtracks": "80", "solutions": "1"})
    );
    assert_eq!((rows.len(), run("methods -b 4,5,7 --all --format json").json().len()), (5, 12));
    assert!(answer("methods -b 3 --method min-conflicts").contains("gave up"));
    assert!(answer("methods -b 4..6 --format svg").contains("Placements by size of board"));
    let late = run("methods -b 40 --method backtrack --timeout 0.3 --format json");
    assert_eq!((late.status, &late.json()[0]["placements"]), (3, &json!(null)));
    assert!(run("methods -b 4 -p queen=2 --cover").err.contains("min-conflicts cannot take"));
}

#[test]
fn a_seed_alone_varies_the_solution_of_a_board_that_is_too_large_to_count() {
    let [first, second] =
        [1, 2].map(|seed| run(&format!("solve -b 100 --seed {seed} --format json")));
    assert!(first.out != second.out && first.err.contains("not a uniform sample"));
    assert!(first.json()[0]["index"].is_null());
    for side in [28, 100, 5000] {
        run(&format!("solve -b {side} --random")).fails(3, &["too large", "--seed alone"]);
    }
    run("solve -b 8 --seed 1 --all").fails(2, &["cannot be used with --all"]);
}

#[test]
fn a_removal_names_its_kind_and_a_seed_varies_a_board_that_could_be_full() {
    let steps = answer("solve -b 3 -p rook=1 -p knight=2 --trace --method forward-checking");
    let first = steps.lines().next().unwrap();
    assert!(first.ends_with("for the knight") && !first.contains("b2"), "{first}");
    let line = "solve -b 4 -p bishop=any --allow-attacks all --format squares --seed";
    assert_ne!(answer(&format!("{line} 1")), answer(&format!("{line} 2")));
}
