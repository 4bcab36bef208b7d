//! Counts in each format, and output files.

use std::fs;

use crate::standoff::{answer, run};

#[test]
fn standard_output_holds_the_answer_alone() {
    let loud = run("count -b 8");
    assert_eq!(loud.out, "92\n");
    assert!(loud.err.contains("92 solutions") && loud.err.contains("engine: "), "{}", loud.err);
    assert_eq!(run("count -b 8 -q").err, "");
}

#[test]
fn a_count_of_zero_is_an_answer() {
    assert_eq!(answer("count -b 20 -p queen=21"), "0\n");
}

#[test]
fn a_range_has_a_line_for_each_board() {
    assert_eq!(answer("count -b 8..10"), "  8x8  92\n  9x9  352\n10x10  724\n");
    assert_eq!(answer("count -b 3x3..5 --format csv"), "board,count\n3x3,0\n3x4,4\n3x5,14\n");
}

#[test]
fn json_counts_are_strings() {
    let line = &run("count -b 8 --engine backtrack --format json").json()[0];
    assert_eq!((&line["board"], &line["count"]), (&"8x8".into(), &"92".into()));
    assert_eq!((&line["placed"], &line["engine"]), (&8.into(), &"backtrack".into()));
    assert!(line["seconds"].is_f64());
}

#[test]
fn the_extension_picks_the_format_unless_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("counts.CSV");
    assert_eq!(answer(&format!("count -b 6 -o '{}'", file.display())), "");
    assert_eq!(fs::read_to_string(&file).unwrap(), "board,count\n6x6,4\n");
    answer(&format!("count -b 6 --format text -o '{}'", file.display()));
    assert_eq!(fs::read_to_string(&file).unwrap(), "4\n");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_bad_destination_is_found_before_the_work() {
    run("count -b 30 -o no/such/folder/count.txt").fails(2, &["cannot write", "no/such/folder"]);
    run("count -b 30 -o configs").fails(2, &["cannot write"]);
    run("count -b 30 -o count.xyz").fails(2, &[".xyz", "--format"]);
    run("solve -b 30 --all -o boards.csv").fails(2, &["csv", "squares"]);
}

#[test]
fn unfinished_work_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("old.txt");
    fs::write(&file, "old").unwrap();
    for command in ["count -b 30", "solve -b 16 -p king=8 --all"] {
        run(&format!("{command} --timeout 0.1 -o '{}'", file.display())).fails(3, &["time limit"]);
        assert_eq!(fs::read_to_string(&file).unwrap(), "old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn a_board_that_times_out_is_left_out_of_its_range() {
    let run = run("count -b 30..31 --timeout 0.05");
    run.fails(3, &["30x30: the time limit", "31x31: the time limit"]);
}

#[test]
fn a_range_ends_at_the_limit_of_size() {
    run("count -b 1..100000000").fails(3, &["a side of the board is 100000000"]);
    run("optimum -b 1..5000x1..5000 -p king=max").fails(3, &["25000000 boards"]);
    assert_eq!(run("count -b 1025..9000000").err.matches("past the limit").count(), 1);
    assert_eq!(run("compare queen king -b 1025..9000000").out.lines().count(), 2);
}
