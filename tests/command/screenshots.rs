//! Images as puzzles. They are the command's own pictures, and a small board in each format.

use std::fs;

use serde_json::json;

use crate::folder::Folder;
use crate::standoff::{answer, run, run_on};

/// A folder with a generated puzzle, and a picture of it in which the first two stars stand.
fn half_played(puzzle: &str) -> (Folder, serde_json::Value) {
    let (folder, made) = (Folder::new(), run(&format!("generate {puzzle} --seed 5 --format json")));
    folder.write("level.json", &made.out);
    let made = made.json().remove(0);
    let [first, second] =
        [0, 1].map(|at| made["solution"]["star"][at].as_str().unwrap().to_owned());
    folder.run(&format!("draw level.json --placement {first},{second} -o shot.png")).answer();
    (folder, made)
}

#[test]
fn a_picture_is_read_with_its_stars_and_its_pieces() {
    for puzzle in ["-b 8 --stars 1", "-b 10 --stars 2"] {
        let (folder, made) = half_played(puzzle);
        let read = folder.run("read shot.png --format json").json().remove(0);
        assert_eq!((&read["regions"], &read["stars"]), (&made["regions"], &made["stars"]));
        assert_eq!(
            read["placement"]["star"].as_array().unwrap()[..],
            made["solution"]["star"].as_array().unwrap()[..2]
        );
        assert_eq!(folder.run("count shot.png").answer(), "1\n");
        assert_eq!(folder.run("count --regions shot.png").answer(), "1\n");
    }
}

#[test]
fn each_format_gives_the_same_game() {
    for extension in ["png", "jpg", "webp"] {
        let read = run(&format!("read tests/data/tiny.{extension} --format json")).json().remove(0);
        let labels = json!({"A": "red", "B": "blue", "C": "green", "D": "yellow"});
        let regions = ["AABB", "CBBB", "CCCB", "CCDD"];
        assert_eq!(
            read,
            json!({"regions": regions, "labels": labels, "stars": 1, "placement": {"star": ["b4"]}, "excluded": ["a1"]})
        );
    }
}

#[test]
fn only_a_hint_starts_from_the_marks() {
    let hint = run("hint tests/data/tiny.png --format json").json().remove(0);
    assert_eq!(hint["text"], "The only square left in column a is a2, so a star goes there.");
    let read = answer("read tests/data/tiny.png --format json");
    assert_eq!(run_on("hint - --format json", read).json(), [hint]);
    let file = answer("read tests/data/tiny.png");
    assert!(file.starts_with("# The player's pieces: b4\n") && !file.contains("given"));
    assert!(
        run("hint tests/data/tiny.png --placement a4")
            .out
            .starts_with("The star on a4 is wrong. Suppose")
    );
    assert!(
        answer("explain tests/data/tiny.png --crowns")
            .contains("he red region's queen must be in row 4")
    );
}

#[test]
fn any_input_is_restated() {
    let read = run_on("read - --format json", "AABB/CBBB/CCCB/CCDD").json().remove(0);
    assert_eq!(
        read,
        json!({"regions": ["AABB", "CBBB", "CCCB", "CCDD"], "stars": 1, "placement": {"star": []}, "excluded": []})
    );
    for format in ["toml", "json"] {
        let restated = answer(&format!("read -b 4 -p rook=2 -p knight=4 --format {format}"));
        assert_eq!(run_on("count -", restated).answer(), "8\n");
    }
}

#[test]
fn an_image_without_a_clear_board_is_refused() {
    let file = fs::read("tests/data/tiny.png").unwrap();
    run_on("solve -", &file[..file.len() / 2]).fails(2, &["damaged image"]);
    run_on("solve -", [file, vec![0; 32 << 20]].concat()).fails(3, &["32 MiB"]);
    let folder = Folder::new();
    folder.run("compare -b 1..6 -o chart.png").answer();
    assert_eq!(folder.run("solve chart.png").status, 2);
    folder.write(
        "five.toml",
        "board.regions = ['AABBB', 'CBBBB', 'CCCBE', 'CCDDE', 'FCDDE']\nrules.per_region = 'any'\npieces.king = 1",
    );
    folder.run("draw five.toml -o five.png").answer();
    folder.run("solve five.png").fails(2, &["5 rows but 6 colours", "is not clear"]);
}

#[test]
fn a_board_that_fills_its_image_may_be_cut_off() {
    let image = |rows: &str| {
        let colours = [[240, 130, 120], [130, 180, 250], [150, 220, 140], [250, 240, 120]];
        let mut image = tiny_skia::Pixmap::new(240, 240).unwrap();
        for (at, pixel) in image.data_mut().chunks_mut(4).enumerate() {
            let (x, y) = (at % 240, at / 240);
            let is_line = [x, y].iter().any(|it| [0, 59].contains(&(it % 60)));
            let region = rows.as_bytes()[y / 60 * 5 + x / 60] - b'A';
            let [red, green, blue] = if is_line { [0; 3] } else { colours[region as usize] };
            pixel.copy_from_slice(&[red, green, blue, 255]);
        }
        image.encode_png().unwrap()
    };
    assert_eq!(run_on("count -", image("AABB/CBBB/CCCB/CCDD")).answer(), "1\n");
    run_on("count -", image("AABB/AABB/CCDD/CCDD")).fails(2, &["cut off", "several solutions"]);
    let none = run_on("count -", image("ABBB/CBBB/CCCB/CCDD"));
    assert!(none.out == "0\n" && none.err.contains("cuts off a part"), "{}", none.err);
}
