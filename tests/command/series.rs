//! From a question to a series: amounts in terms of n, classes, optima and formulas.

use serde_json::json;

use crate::folder::Folder;
use crate::standoff::{answer, count, run};

fn terms(command: &str) -> Vec<String> {
    let lines = answer(&format!("{command} --format bfile"));
    lines.lines().map(|line| line.split_once(' ').unwrap().1.to_owned()).collect()
}

#[test]
fn amounts_follow_the_board_and_round_down() {
    let kings = |amount: &str| answer(&format!("count -b 7x9 -p 'king={amount}'"));
    for (amount, on_seven) in [
        ("n-1", "6"),
        ("N - 1", "6"),
        ("2n-10", "4"),
        ("2*n-9", "5"),
        ("(n+1)/2", "4"),
        ("n/2", "3"),
    ] {
        assert_eq!(kings(amount), kings(on_seven), "{amount}");
    }
    assert_eq!(answer("count -b 4 -p queen=n-5"), "0\n");
    assert_eq!(answer("count -b 4 -p queen=(n-5)/2"), "0\n");
    run("count -b 4 -p queen=n*n").fails(2, &["is not an amount", "2n-2"]);
    run("count -b 4 -p queen=n/0").fails(2, &["is not an amount"]);
}

#[test]
fn a_range_of_amounts_adds_up_its_numbers() {
    assert_eq!(answer("count -b 4 -p knight=2..4"), format!("{}\n", 96 + 276 + 412));
    assert_eq!(count("board = 4\n[pieces]\nknight = \"n-2..n\""), "784");
    run("count -b 4 -p knight=4..2").fails(2, &["empty"]);
}

#[test]
fn the_empty_board_has_one_placement() {
    assert_eq!(answer("count -b 0..4 --format bfile"), "0 1\n1 1\n2 0\n3 0\n4 2\n");
    assert_eq!(terms("count -b 3x0..2 -p king=any"), ["1", "5", "11"]);
    assert_eq!(terms("count -b 0..1 -p king=1"), ["0", "1"]);
    run("count -b 1..").fails(2, &["no end", "`formula`"]);
}

#[test]
fn a_triangle_is_read_by_rows() {
    let kings = "count -b 0..2 -p king=any --by-amount";
    assert_eq!(answer(&format!("{kings} --format bfile")), "0 1\n1 1\n2 1\n3 1\n4 4\n");
    assert!(answer(&format!("{kings} --format csv")).ends_with("2x2,0,1\n2x2,1,4\n"));
}

#[test]
fn a_symmetry_needs_a_board_that_has_it() {
    assert_eq!(answer("count -b 3x2 -p king=2 --symmetric mirror"), "2\n");
    assert_eq!(answer("count -b 4 --symmetric half-turn --holes a2"), "1\n");
    run("count -b 6x5 --symmetric diagonal").fails(2, &["square board"]);
}

#[test]
fn a_listing_of_classes_tells_their_sizes() {
    let sizes = |command: &str| {
        let lines = run(&format!("solve {command} --all --format json")).json();
        lines.iter().map(|line| line["class_size"].as_u64().unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(sizes("-b 5 --distinct"), [8, 2]);
    assert_eq!(sizes("-b 5 --wrap torus --up-to shifts"), [10]);
    assert_eq!(sizes("-b 13 --wrap torus --up-to shifts").iter().sum::<u64>(), 4524);
    assert_eq!(sizes("-b 3x1 -p white-king=1 -p black-king=1 --up-to kinds"), [2]);
    assert!(answer("solve -b 6 --distinct --all").starts_with("Solution 1 (class of 4)\n"));
    assert_eq!(run("solve -b 4 --format json").json()[0].get("class_size"), None);
}

#[test]
fn a_rider_with_no_room_to_ride_swaps_with_a_leaper() {
    assert_eq!(answer("count -b 2 -p queen=any -p king=any --attacks 3 --up-to kinds"), "5\n");
}

#[test]
fn optima_are_a_number_a_table_or_a_bfile() {
    assert_eq!(answer("optimum -b 8 -p bishop=max"), "14\n");
    assert_eq!(
        answer("optimum -b 2..3 -p king=max --format csv"),
        "board,value,placed\n2x2,1,1\n3x3,4,4\n"
    );
    // OEIS A075458.
    let queens = "optimum -b 1..8 -p queen=min --cover --allow-attacks all";
    assert_eq!(terms(queens), ["1", "1", "1", "2", "3", "3", "4", "5"]);
    let line = &run("optimum -b 4 -p knight=max --format json").json()[0];
    assert_eq!((&line["placed"], &line["proved"]), (&json!(8), &json!(true)));
    run("optimum -b 8").fails(2, &["`max` or `min`"]);
}

#[test]
fn a_board_without_a_solution_has_no_optimum() {
    let total = "-p king=min --cover total --allow-attacks all";
    let none = run(&format!("optimum -b 1 {total}"));
    assert_eq!((none.status, none.out.as_str()), (1, "none\n"));
    assert_eq!(answer(&format!("optimum -b 1..3 {total} --format bfile")), "2 2\n3 2\n");
    run("optimum -b 1..3 -p queen=min --cover total --format bfile").fails(1, &["No board"]);
}

#[test]
fn the_best_so_far_is_kept_and_marked() {
    let (folder, search) =
        (Folder::new(), "-b 24 -p queen=min --cover --allow-attacks all --timeout 1 --best");
    for command in ["optimum", "solve"] {
        assert_eq!(folder.run(&format!("{command} {search} -o best.json")).status, 3);
        let line: serde_json::Value = serde_json::from_str(&folder.read("best.json")).unwrap();
        assert_eq!(line["proved"], false);
        assert!(line["bound"].as_u64().unwrap() < line["placed"].as_u64().unwrap());
        assert_eq!(line["placed"], line["placement"]["queen"].as_array().unwrap().len());
    }
    run(&format!("optimum {search} --format bfile")).fails(2, &["not proved"]);
}

#[test]
fn three_queens_follow_the_formula_of_landau() {
    // OEIS A047659.
    let line = &run("formula -b 1.. -p queen=3 --format json").json()[0];
    assert_eq!(line["recurrence"], json!(["5", "-8", "0", "14", "-14", "0", "8", "-5", "1"]));
    assert_eq!(line["proved"], false);
    assert!(line["spare"].as_u64().unwrap() >= 5);
    assert_eq!(line["polynomials"][0], "(2*n^6 - 20*n^5 + 79*n^4 - 150*n^3 + 132*n^2 - 40*n)/12");
}

#[test]
fn a_formula_is_proved_only_by_enough_terms() {
    let is_proved =
        |puzzle: &str| run(&format!("formula {puzzle} --format json")).json()[0]["proved"] == true;
    assert!(is_proved("-b 3x1.. -p king=any"));
    assert!(is_proved("-b 1.. -p knight=3"));
    assert!(is_proved("-b 6x1.. -p king=any"));
    assert!(!is_proved("-b 6x1..27 -p king=any"));
    assert!(!is_proved("-b 1.. -p rook=2"));
}

#[test]
fn a_fit_to_zeros_is_doubted() {
    let zeros = run("formula -b 1..8 -p queen=30");
    assert!(zeros.out.contains("no proof") && zeros.err.contains("need larger boards"));
}

#[test]
fn counts_without_a_recurrence_give_no_formula() {
    run("formula -b 1..12").fails(1, &["No linear recurrence"]);
    run("formula -b 1.. --timeout 0.2").fails(3, &["No linear recurrence", "time limit"]);
    run("formula -b 8").fails(2, &["range"]);
}

#[test]
fn a_list_of_boards_is_counted_in_its_order_but_is_no_sequence() {
    let counts = run("count -b 7,5,11 --wrap torus --format json").json();
    assert_eq!(Vec::from_iter(counts.iter().map(|row| &row["count"])), ["28", "10", "88"]);
    assert_eq!(run("formula -b 1,2,4,8 -p king=2").status, 2);
    assert_eq!(run("count -b 1,2,4 --format bfile").status, 2);
    assert_eq!(run("count -b 6,9").status, 2);
}

#[test]
fn many_polynomials_are_listed_only_on_request() {
    let lines =
        |flags: &str| answer(&format!("formula -b 1.. -p nightrider=3 {flags}")).lines().count();
    assert_eq!([lines(""), lines("--full")], [8, 125]);
}
