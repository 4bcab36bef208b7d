//! SVG, PNG and PDF.

use std::fs;

use roxmltree::Document;
use tiny_skia::Pixmap;

use crate::standoff::{answer, command, run, run_on};

/// The text of the first element with this tag. Parsing proves that the SVG is well formed.
pub fn element(svg: &str, tag: &str) -> String {
    let document = Document::parse(svg).unwrap();
    let node = document.descendants().find(|node| node.has_tag_name(tag)).unwrap();
    node.text().unwrap().to_owned()
}

/// Asserts that each of `lines` is lettered in the picture.
#[track_caller]
pub fn assert_shows(svg: &str, lines: &[&str]) {
    let document = Document::parse(svg).unwrap();
    let groups = document.descendants().filter(|node| node.has_tag_name("g"));
    let shown: Vec<_> = groups.filter_map(|node| node.attribute("aria-label")).collect();
    for line in lines {
        assert!(shown.contains(line), "`{line}` is missing from {shown:?}");
    }
}

#[test]
fn the_pictures_in_the_manual_are_current() {
    for (name, puzzle) in [
        ("eight-queens", "configs/eight-queens.toml --all --distinct"),
        ("daily-queens", "configs/daily-queens.toml"),
        ("nine-queens", "configs/nine-queens.toml"),
        ("two-sides", "configs/two-sides.toml"),
        ("queens-attacking-two", "configs/queens-attacking-two.toml"),
        ("mixed-cover", "configs/mixed-cover.toml"),
        ("hexagon", "-b 6 --shape hexagon -p queen=max"),
    ] {
        let line = format!("solve {puzzle}");
        let stored = std::fs::read_to_string(format!("docs/images/{name}.svg")).unwrap();
        let is_current = answer(&format!("{line} --format svg")) == stored.replace("\r\n", "\n");
        assert!(is_current, "run `standoff {line} -o docs/images/{name}.svg`");
    }
}

#[test]
fn a_png_has_its_pieces_on_their_squares() {
    let output =
        command("solve -b 6x3 -p queen=2 --given queen=b3,f1 --format png").output().unwrap();
    let pixels = Pixmap::decode_png(&output.stdout).unwrap();
    let find = |colour: [u8; 3]| {
        let all = (0..pixels.height()).flat_map(|y| (0..pixels.width()).map(move |x| (x, y)));
        let matches = |&(x, y): &(u32, u32)| {
            let pixel = pixels.pixel(x, y).unwrap();
            [pixel.red(), pixel.green(), pixel.blue()] == colour
        };
        all.filter(matches).collect::<Vec<_>>()
    };
    let (dark_squares, ivory) = (find([0xc9, 0xa6, 0x7c]), find([0xff, 0xfd, 0xf7]));
    let (left, top) = dark_squares[0];
    let mut occupied: Vec<_> =
        ivory.iter().map(|(x, y)| ((x - left) / 96, (y - top) / 96)).collect();
    occupied.dedup();
    assert_eq!(occupied, [(1, 0), (5, 2)]);
}

#[test]
fn clues_and_weights_are_lettered_and_described() {
    let file = "board = { weights = '7 -1000000 9/15 16 17', clues.a1 = 1 }\n\
                pieces.rook = 1\nrules.maximize = 'score'";
    for line in ["solve -", "draw -", "draw - --key"] {
        let svg = run_on(&format!("{line} --format svg"), file).answer();
        assert_shows(
            &svg,
            &["7", "−1000000", "16", "weight", "wall with so many pieces beside it"],
        );
        let words = "Clues: a1 1. Weights, from the top rank: 7 -1000000 9, 15 16 17.";
        assert!(element(&svg, "desc").contains(words), "{}", element(&svg, "desc"));
        // No piece can stand on the wall.
        assert!(!svg.contains(r#"aria-label="15""#));
    }
    // Beside the counts, weights would only confuse.
    assert!(!run_on("count - --by-square --format svg", file).answer().contains("−1000000"));
}

#[test]
fn the_extension_picks_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF-")] {
        let path = folder.path().join(name);
        assert_eq!(answer(&format!("solve -b 1 -o '{}'", path.display())), "");
        assert!(fs::read(path).unwrap().starts_with(start));
    }
}

#[test]
fn a_name_stays_text() {
    let names = [
        ("</svg><script>alert(1)</script>", "</svg><script>alert(1)</script>"),
        (r#"\" onload=\"x &amp; ]]>"#, r#"" onload="x &amp; ]]>"#),
        (r"a\u0000\u001b\n\u202e\uffff", r"a\u{0}\u{1b}\n\u{202e}\u{ffff}"),
        ("Ферзь 🧩", "Ферзь 🧩"),
    ];
    for (typed, shown) in names {
        let file = format!("name = \"{typed}\"");
        let pictures = ["solve - -b 4", "count - -b 4 --by-square", "compare - -b 4..5"]
            .map(|line| run_on(&format!("{line} --format svg"), &file).answer());
        assert_eq!(element(&pictures[0], "title"), shown);
        assert_eq!(element(&pictures[1], "title"), shown);
        assert_shows(&pictures[2], &[shown]);
        for svg in &pictures {
            let document = Document::parse(svg).unwrap();
            for node in document.descendants() {
                assert!(!node.has_tag_name("script") && !node.has_tag_name("text"));
                assert!(!node.has_attribute("onload"));
            }
        }
    }
}

#[test]
fn characters_that_the_font_lacks_are_reported() {
    let hint =
        |name: &str| run_on("solve - --format svg", format!("name = '{name}'\nboard = 4")).err;
    assert!(hint("\u{10fffd}").contains("drawn as boxes"));
    assert!(hint("\u{31350}").contains("no font of this machine has"));
    assert!(!hint("Ферзи, βασίλισσες, Königinnen").contains("drawn as boxes"));
}

#[test]
fn the_legend_names_fairy_pieces_and_special_squares() {
    let svg = answer(
        "solve -b 7x5 -p camel=1 -p chancellor=1 --given camel=a1 --holes b2 --walls c3 \
         --wrap torus --format svg",
    );
    assert_shows(&svg, &["camel", "chancellor", "given", "hole", "wall", "7×5 torus"]);
    assert_shows(&svg, &["edges with like arrows are joined"]);
}

#[test]
fn each_part_of_a_region_is_labelled() {
    let draw = |rows: &str| {
        let file =
            format!("[board]\nregions = {rows}\n[pieces]\nking = 1\n[rules]\nper_region = 'any'");
        run_on("solve - --format svg", file).answer()
    };
    let svg = draw("['PPZP']");
    assert_eq!(["P", "Z"].map(|label| svg.matches(&format!("label=\"{label}\"")).count()), [2, 1]);
    assert_shows(&draw("['🟥🟦🟩']"), &["2", "3"]);
}

#[test]
fn a_sheet_is_whole_or_refused() {
    run("solve -b 10 --all --format svg").fails(3, &["limit of 400", "--limit 400"]);
    assert_shows(&answer("solve -b 10 --limit 400 --format svg"), &["400"]);
    run("solve -b 64 -p rook --limit 17 --format svg").fails(3, &["limit of 16"]);
    run("solve -b 3 --format svg").fails(1, &["no solution"]);
}

#[test]
fn what_cannot_be_drawn_is_refused_before_the_work() {
    run("solve -b 257 --format png").fails(3, &["256 a side"]);
    run("count -b 300x100 --by-square --format png").fails(3, &["256 a side"]);
    run("count -b 30 --format svg").fails(2, &["--by-square"]);
    run("count -b 4..30 --by-square --format svg").fails(2, &["one board"]);
    run("compare --format svg").fails(2, &["range of boards"]);
    run("compare -b 1..30 --cover --format svg").fails(2, &["--cover"]);
    run("compare -b 1..501 --format svg").fails(3, &["500 boards"]);
}

#[test]
fn a_heat_map_shows_the_counts_and_their_scale() {
    let svg = answer("count -b 8 --by-square --format svg");
    assert_shows(&svg, &["8×8 board, 92 solutions", "4", "14", "16", "18"]);
    assert!(element(&svg, "desc").contains("a1 4,"));
    assert_shows(&answer("count -b 3 --by-square --format svg"), &["3×3 board, 0 solutions"]);
}

#[test]
fn a_chart_holds_zeros_gaps_and_counts_past_a_double() {
    assert_shows(&answer("compare queen -b 1..4 --format svg"), &["0", "1", "10", "4×4", "queen"]);
    // 171! is 1.24e309, and 1025x1025 is past the limit of size.
    assert_shows(&answer("compare rook -b 171..171 --timeout 600 --format svg"), &["10³⁵⁰"]);
    for (line, band) in
        [("rook -b 1025..1026", "too large"), ("queen -b 30..30 --timeout 0.01", "timed out")]
    {
        let chart = run(&format!("compare {line} --format svg"));
        assert_eq!(chart.status, 3);
        assert_shows(&chart.out, &[band]);
    }
}

#[test]
fn every_picture_is_drawn_of_every_shape() {
    for (board, labels) in [
        ("3 --shape hexagon", ["a", "e", "5"]),
        ("4 --shape triangle", ["a", "d", "4"]),
        ("4x2 --shape rhombus --wrap torus", ["d", "2", "opposite sides are joined"]),
        ("2^4", ["b", ".1.1", ".2.2"]),
    ] {
        for question in ["solve", "solve --limit 3", "count --by-square", "draw --key", "explain"] {
            let run = run(&format!("{question} -b {board} -p rook=2 --format svg"));
            assert_shows(&run.out, &labels);
        }
        let tree = answer(&format!("solve --trace -b {board} -p rook=2 --format svg"));
        assert_shows(&tree, &["dead end"]);
    }
    let chart = answer("compare rook -b 1..2 --shape hexagon --format svg");
    assert_shows(&chart, &["hexagon 1", "hexagon 2"]);
}

#[test]
fn hexagons_have_three_colours() {
    let output = command("draw -b 2 --shape triangle --format png").output().unwrap();
    let pixels = Pixmap::decode_png(&output.stdout).unwrap();
    // A cell is 96 pixels wide, and loses some to its frame.
    for colour in [[0xf2, 0xe6, 0xce], [0xdf, 0xc4, 0x9c], [0xbf, 0x98, 0x68]] {
        let area = pixels.data().chunks(4).filter(|pixel| pixel[..3] == colour).count();
        assert!((7000..8000).contains(&area), "{area}");
    }
}

#[test]
fn a_box_whose_layers_need_too_much_room_is_refused() {
    let words = ["squares wide", "past the limit of 256 a side for a picture"];
    run("draw -b 3^9 -p wazir=1 --format svg").fails(3, &words);
}
