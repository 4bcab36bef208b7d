//! Large and long boards, ranges that share their work, and estimates.

use crate::standoff::{answer, run};

#[test]
fn a_few_leapers_are_counted_past_the_tables() {
    // Two kings on n by n: all pairs, less 2n(n − 1) side by side and 2(n − 1)² corner to corner.
    let n = 10_000_000u128;
    let pairs = n * n * (n * n - 1) / 2 - 2 * n * (n - 1) - 2 * (n - 1) * (n - 1);
    assert_eq!(answer("count -b 10000000 -p king=2"), format!("{pairs}\n"));
    let pairs = n * n * (n * n - 9) / 2;
    assert_eq!(answer("count -b 10000000 -p king=2 --wrap torus"), format!("{pairs}\n"));
    for more in ["-p king=13", "-p king=2 --distinct", "-p king=2 --holes a1", "-p rook=2"] {
        run(&format!("count -b 10000000 {more}")).fails(3, &["past the limit"]);
    }
    assert_eq!(
        answer("solve -b 10000000 -p king=2 --format squares").split_whitespace().count(),
        2
    );
    run("solve -b 10000000 -p king=2 --wrap torus").fails(3, &["past the limit"]);
}

#[test]
fn a_hole_takes_away_the_placements_that_use_it() {
    let count =
        |more| answer(&format!("count -b 50 -p knight=4 {more}")).trim().parse::<u64>().unwrap();
    assert_eq!(count("--holes c5") + count("--given knight=c5"), count(""));
}

#[test]
fn a_thin_board_has_one_count_in_every_form() {
    let cover = "count -b 5x60 --cover --allow-attacks all --format json -p wazir";
    let fewest = &run(&format!("{cover}=min")).json()[0];
    assert_eq!((&fewest["count"], &fewest["placed"]), (&"280".into(), &73.into()));
    assert_eq!(run(&format!("{cover}=73")).json()[0]["count"], "280");
    assert_eq!(run(&format!("{cover}=any --by-amount")).json()[0]["by_amount"][73], "280");
}

#[test]
fn a_long_range_ends_with_the_count_of_its_last_board() {
    for pieces in ["king=any", "king=max", "knight=7", "wazir=min --cover"] {
        let range = run(&format!("count -b 4x1..300 -p {pieces} --format json")).json();
        let last = &run(&format!("count -b 4x300 -p {pieces} --format json")).json()[0];
        assert_eq!(range.len(), 300);
        assert_eq!(
            (&range[299]["count"], &range[299]["placed"]),
            (&last["count"], &last["placed"])
        );
    }
}

#[test]
fn the_most_rooks_and_knights_on_a_large_board_are_a_matching() {
    let placed =
        |line: &str| run(&format!("solve {line} --format json")).json()[0]["placed"].clone();
    assert_eq!(placed("-b 190 -p knight=max --holes a1 --holes b1"), 190 * 190 / 2 - 1);
    // The wall splits a rank and a file, which gives each of them a second rook.
    assert_eq!(placed("-b 100 -p rook=max --walls e5"), 101);
}

#[test]
fn an_estimate_is_a_time_and_no_count() {
    let hours = |line: &str| {
        let lines = run(&format!("count {line} --estimate --format json")).json();
        assert!(lines.len() == 1 && lines[0].get("count").is_none(), "{lines:?}");
        lines[0]["core_hours"].as_f64().unwrap()
    };
    for line in ["-b 12", "-b 9 --distinct", "-b 8 -p king=any --by-amount", "-b 999 -p knight=3"] {
        assert!(hours(line) > 0.0, "{line}");
    }
    assert!(answer("count -b 8 --estimate").ends_with(" core-hours\n"));
    run("count -b 8..9 --estimate").fails(2, &["not a range"]);
    run("count -b 8 --estimate --shard 1/2").fails(2, &["--shard"]);
}

#[test]
fn a_range_in_both_directions_has_the_counts_of_its_boards() {
    let counts = |line: &str| {
        let lines = run(&format!("count -p fF+W=any -b {line} --format json")).json();
        lines.iter().map(|line| line["count"].clone()).collect::<Vec<_>>()
    };
    let each: Vec<_> =
        (1..=7).flat_map(|files| counts(&format!("{files}x2..5 --engine backtrack"))).collect();
    assert_eq!(counts("1..7x2..5"), each);
}

#[test]
fn a_large_cover_starts_from_a_good_placement_and_a_bound() {
    // OEIS A075561: the square of a third of the side, rounded up.
    let line = "solve -b 100 -p king=min --cover --allow-attacks all --format json";
    assert_eq!(run(line).json()[0]["placed"], 34 * 34);
}

#[test]
fn the_engine_for_lines_settles_peaceable_armies() {
    let armies = "-p white-queen=max -p black-queen=max --equal --allow-attacks same-side";
    // OEIS A250000.
    assert_eq!(
        run(&format!("solve -b 7 {armies} --engine lines --format json")).json()[0]["placed"],
        14
    );
}

#[test]
fn many_threads_need_no_more_memory_than_one() {
    let line = "count -b 22 -p king=8 --engine sweep --max-memory 12MB --threads";
    assert_eq!(answer(&format!("{line} 32")), answer("count -b 22 -p king=8"));
}
