//! Covering the board, and armies that may attack.

use crate::standoff::{answer, count, run};

#[test]
fn flags_and_keys_mean_the_same() {
    let file =
        "board = 5\n[pieces]\nqueen = \"MIN\"\n[Rules]\nCover = \"True\"\nallow-attacks = \"All\"";
    assert_eq!(count(file), "186");
    assert_eq!(answer("count -b 5 -p queen=min --cover --allow-attacks all"), "186\n");
    assert_eq!(answer("count configs/five-queens-cover.toml --cover=false"), "1\n");
    assert_eq!(answer("count -b 3 -p king=any -p rook=any --equal"), answer_with_equal_amounts());
}

/// Kings and rooks on 3x3, summed over each amount that both could have.
fn answer_with_equal_amounts() -> String {
    let each = (0..=3).map(|n| answer(&format!("count -b 3 -p king={n} -p rook={n}")));
    format!("{}\n", each.map(|count| count.trim().parse::<u32>().unwrap()).sum::<u32>())
}

#[test]
fn riders_are_blocked_unless_they_see_through() {
    let puzzle = "count -b 4x1 -p rook=1 -p dabbaba=1 --cover --allow-attacks all";
    // The dabbaba hides the squares behind it, and attacks only the second of them.
    assert_eq!(answer(puzzle), "6\n");
    assert_eq!(answer(&format!("{puzzle} --see-through")), "12\n");
    run("count -b 3 --allow-attacks same").fails(2, &["`same-kind`"]);
}

#[test]
fn compare_adds_the_fewest_that_cover() {
    let line = &run("compare queen -b 6 --cover --format json").json()[0];
    assert_eq!(
        (&line["count"], &line["most"], &line["fewest"]),
        (&"4".into(), &6.into(), &4.into())
    );
    assert_eq!(
        run("compare queen -b 6 --cover --allow-attacks all --format json").json()[0]["fewest"],
        3
    );
    assert_eq!(
        answer("compare king -b 3..4 --cover --format csv"),
        "board,king,king fewest\n3x3,8,1\n4x4,79,4\n"
    );
    assert_eq!(run("compare queen -b 4 --format json").json()[0].get("fewest"), None);
}

#[test]
fn check_names_the_squares_that_are_not_covered() {
    let run = run("check -b 3 -p queen=1 --cover --placement a1");
    assert!(run.out.starts_with("invalid\n") && run.out.contains("b3 c2"), "{}", run.out);
    assert!(answer("check -b 3 -p queen=min --cover").starts_with("unique\n"));
}

#[test]
fn an_unproved_optimum_is_no_answer() {
    let run = run("solve -b 24 -p queen=min --cover --allow-attacks all --timeout 2");
    run.fails(3, &["not proved", "time limit", "Q"]);
}
