//! Pipes and signals.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};

use crate::standoff::command;

fn first_line(child: &mut Child) -> String {
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    line
}

pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = command("solve -b 16 -p king=8 --all").spawn().unwrap();
    assert_eq!(first_line(&mut child), "Solution 1\n");
    child.stdout.take();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_range_shows_each_line_when_ready_and_a_signal_ends_it() {
    for name in ["INT", "TERM"] {
        let mut child = command("count -b 1..40").spawn().unwrap();
        assert_eq!(first_line(&mut child), "  1x1  1\n");
        signal(&child, name);
        assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    }
}

#[test]
fn a_signal_ends_a_listing_that_waits_for_its_reader() {
    let mut child = command("solve -b 16 -p king=8 --all").spawn().unwrap();
    first_line(&mut child);
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn a_closed_pipe_or_a_signal_ends_a_trace() {
    for (is_closed, status) in [(true, 0), (false, 130)] {
        let mut child = command("solve -b 40 --trace").spawn().unwrap();
        assert_eq!(first_line(&mut child), "    1  place queen a1\n");
        if is_closed {
            drop(child.stdout.take())
        } else {
            signal(&child, "INT")
        }
        assert_eq!(child.wait().unwrap().code(), Some(status));
    }
}
