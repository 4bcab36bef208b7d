//! Counts too large to list, and what is built on them.

use serde_json::json;

use crate::standoff::{answer, run};

#[test]
fn sixteen_kings_on_16x16_are_counted_by_the_sweep() {
    let run = run("count -b 16 -p king");
    assert!(run.err.contains("engine: sweep"), "{}", run.err);
    assert_eq!(run.answer(), "217094567491104327256049\n");
}

#[test]
fn counts_split_by_amount() {
    let line = &run("count -b 2 -p king=any --by-amount --format json").json()[0];
    assert_eq!(
        (&line["count"], &line["by_amount"], line.get("placed")),
        (&json!("5"), &json!(["1", "4"]), None)
    );
    assert_eq!(
        answer("count -b 3 -p knight=any --by-amount"),
        "0   1\n1   9\n2  28\n3  36\n4  18\n5   2\n"
    );
    assert_eq!(
        answer("count -b 2 -p king=any --by-amount --format csv"),
        "board,pieces,count\n2x2,0,1\n2x2,1,4\n"
    );
    assert_eq!(answer("count -b 3 --by-amount"), "0  0\n");
    assert_eq!(answer("count -b 2 -p king=any --by-amount --format bfile"), "0 1\n1 4\n");
}

#[test]
fn counts_split_by_square() {
    assert_eq!(
        answer("count -b 4 --holes a1 --by-square"),
        "4  0  1  1  0\n3  1  0  0  1\n2  1  0  0  1\n1  x  1  1  0\n   a  b  c  d\n"
    );
    let line = &run("count -b 8 --by-square --format json").json()[0];
    assert_eq!(
        (&line["count"], &line["by_square"]["a1"], &line["by_square"]["d1"]),
        (&json!("92"), &json!("4"), &json!("18"))
    );
}

#[test]
fn sequences_have_their_own_formats() {
    assert_eq!(answer("count -b 3x3..5 --format bfile"), "3 0\n4 4\n5 14\n");
    assert_eq!(
        answer("count -b 4..5 --format markdown"),
        "| board | count |\n| ---: | ---: |\n| 4x4 | 2 |\n| 5x5 | 10 |\n"
    );
    run("count -b 1..2x1..2 --format bfile").fails(2, &["one variable"]);
}

#[test]
fn distinct_solutions_are_the_first_of_their_class() {
    let all = answer("solve -b 8 --all --format squares");
    let distinct = answer("solve -b 8 --all --distinct --format squares");
    assert_eq!((distinct.lines().count(), distinct.lines().next()), (12, all.lines().next()));
    assert_eq!(
        answer("solve -b 8 --distinct --nth 12 --format squares").lines().next(),
        distinct.lines().last()
    );
}

#[test]
fn nth_jumps_to_an_index_of_any_size() {
    let far = "2432902008176640000000000";
    assert_eq!(
        run(&format!("solve -b 25 -p rook --nth {far} --format json")).json()[0]["index"],
        far
    );
    assert_eq!(
        answer("solve -b 10 -p rook --nth 3628800 --format squares"),
        "a10 b9 c8 d7 e6 f5 g4 h3 i2 j1\n"
    );
}

#[test]
fn a_random_solution_carries_its_index_and_its_seed_repeats_it() {
    let first = run("solve -b 8 --random --limit 5 --format json");
    let seed = first.err.split("--seed ").nth(1).unwrap().split(' ').next().unwrap();
    assert_eq!(
        answer(&format!("solve -b 8 --random --limit 5 --seed {seed} --format json")),
        first.out
    );
    let all = run("solve -b 8 --all --format json").json();
    assert_eq!(first.json().iter().filter(|line| all.contains(line)).count(), 5);
    run("solve -b 3 --random").fails(1, &["no solution"]);
    assert!(run("solve -b 8 --seed 1").err.contains("not a uniform sample"));
}

#[test]
fn too_little_memory_is_status_3_with_a_hint() {
    run("count -b 24 -p knight --engine sweep --max-memory 1MiB")
        .fails(3, &["memory", "--max-memory"]);
    run("count -b 8 --max-memory lots").fails(2, &["2GiB"]);
}

#[test]
fn open_amounts_do_not_mix() {
    run("count -b 4 -p king=any -p rook=max").fails(2, &["only one of", "rook=max"]);
}
