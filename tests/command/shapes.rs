//! Boxes, and boards of hexagonal cells.

use crate::folder::Folder;
use crate::standoff::{answer, count, run};

fn column(line: &str, key: &str) -> String {
    let lines = run(&format!("{line} --format json")).json();
    Vec::from_iter(lines.iter().map(|line| line[key].to_string().replace('"', ""))).join(" ")
}

#[test]
fn published_series_on_other_boards_are_reproduced() {
    let cover = "--cover --allow-attacks all";
    for (source, line, key, terms) in [
        ("A068940", "optimum -b 1..5^3 -p queen=max", "value", "1 1 4 7 13"),
        ("A115992", "optimum -b 3^1..4 -p queen=max", "value", "1 2 4 6"),
        ("A027624", "count -b 2^1..6 -p rook=any", "count", "3 7 35 743 254475 19768832143"),
        (
            "A110215",
            &format!("count -b 1..4^3 -p knight=min {cover} --distinct"),
            "count",
            "1 1 1 8",
        ),
        (
            "A002047",
            "count -b 1..7 --shape hexagon -p rook=2n-1",
            "count",
            "1 2 6 28 244 2544 35600",
        ),
        ("A066864", "count -b 0..5 --shape rhombus -p wazir=any", "count", "1 2 6 42 524 13322"),
        ("A289709", "count -b 1..7 --shape triangle -p rook=any", "count", "2 4 10 28 84 272 946"),
        (
            "A347510",
            &format!("count -b 1..6 --shape triangle -p knight=any {cover}"),
            "count",
            "1 1 1 125 11895 967077",
        ),
    ] {
        assert_eq!(column(line, key), terms, "{source}");
    }
}

#[test]
fn pieces_reach_as_the_field_defines_them() {
    for (board, from, reach) in [
        ("-b 5x5x5", "c3.3", [6, 12, 24, 26, 12, 24, 52]),
        ("-b 'hexagon 6'", "f6", [6, 6, 12, 12, 30, 12, 42]),
    ] {
        let squares = answer(&format!("count {board} -p king=1")).trim().parse::<u32>().unwrap();
        for (piece, reach) in
            ["wazir", "ferz", "knight", "king", "rook", "bishop", "queen"].iter().zip(reach)
        {
            let pairs = answer(&format!("count {board} -p {piece}=2 --given {from}"));
            assert_eq!(pairs, format!("{}\n", squares - 1 - reach), "{piece} on {board}");
        }
    }
    assert_eq!(answer("count -b 2^3 -p (1,1,1)=4"), "16\n");
    // In the plane these are one piece.
    assert_ne!(answer("count -b 3^3 -p queen=2"), answer("count -b 3^3 -p rook+bishop=2"));
}

#[test]
fn a_range_may_vary_any_number_of_a_size() {
    assert_eq!(column("count -b 2x3x0..2 -p king=0", "board"), "2x3x0 2x3x1 2x3x2");
    assert_eq!(answer("count -b 3^1..3 -p rook=1 --format bfile"), "1 3\n2 9\n3 27\n");
    assert_eq!(
        answer("count -b 1..3 --shape hexagon -p rook=1 --format bfile"),
        "1 1\n2 7\n3 19\n"
    );
    // OEIS A051926.
    assert_eq!(column("formula -b 2x2x1.. -p wazir=any", "recurrence"), "[5,1,-1]");
}

#[test]
fn a_puzzle_is_written_back_with_its_shape() {
    for puzzle in
        ["-b 3x2x2 --wrap torus --holes a1.2", "-b 4x3 --shape rhombus", "-b 3 --shape hexagon"]
    {
        let file = answer(&format!("generate {puzzle} -p wazir=3 --seed 1"));
        assert_eq!(count(&file), "1", "{file}");
    }
}

#[test]
fn shards_know_their_board() {
    let folder = Folder::new();
    for shard in [1, 2] {
        folder
            .run(&format!(
                "count -b 3x2x2 -p wazir=3 --by-square --shard {shard}/2 -o {shard}.shard"
            ))
            .answer();
    }
    let (merged, whole) = (
        folder.run("merge 1.shard 2.shard --format csv"),
        run("count -b 3x2x2 -p wazir=3 --by-square --format csv"),
    );
    assert_eq!(merged.answer(), whole.answer());
    let saved = |board| folder.run(&format!("count -b {board} -p rook=2 --checkpoint saved"));
    saved("'rhombus 3'").answer();
    saved("3").fails(2, &["rhombus 3x3"]);
    assert_eq!(answer("merge tests/data/ledger-3/1.shard tests/data/ledger-3/2.shard"), "244\n");
}

#[test]
fn what_needs_a_rectangle_is_refused_with_the_reason() {
    for (line, status, words) in [
        ("count -b 3^3 -p pawn=2", 2, "some directions"),
        ("count -b 3 --shape hexagon -p mao=2", 2, "lame"),
        ("count -b 4 -p (1,1,1)=2", 2, "3 dimensions"),
        ("count -b 3^3 --holes corners", 2, "only on a rectangle"),
        ("count -b 3^3 --per-rank 1", 2, "only on a rectangle"),
        ("count -b 3 --shape triangle --symmetric mirror", 2, "only on a rectangle"),
        ("count configs/akari.toml --shape rhombus", 2, "only on a rectangle"),
        ("solve -b 3^3 --format fen", 2, "only on a rectangle"),
        ("check -b 3^3 --placement Q2/3/3", 2, "list the squares"),
        ("count -b 3 --shape hexagon --wrap torus", 2, "cannot wrap"),
        ("count -b 3^3 --wrap cylinder", 2, "cannot wrap"),
        ("count -b 3x4 --shape hexagon", 2, "one side"),
        ("count -b 3^3 --given a1", 2, "`a1.1`"),
        ("count -b 3 --shape hexagon --given a1", 2, "off the hexagon 3 board"),
        ("count -b 4 --given a1.1", 2, "off the 4x4 board"),
        ("count -b 9^30", 3, "12 dimensions"),
        ("count -b 9^9", 3, "1048576"),
        ("count -b 2^8 -p rook=2 --distinct", 3, "limit"),
    ] {
        run(line).fails(status, &[words]);
    }
}
