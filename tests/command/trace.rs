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
