//! A setter's choices in printing puzzles.

use crate::folder::Folder;
use crate::standoff::{answer, run, run_on};

const WEEK: &str = "generate -b 6..7 --stars 1 --limit 4 --seed 1";

fn pdf(flags: &str) -> String {
    let folder = Folder::new();
    folder.run(&format!("{WEEK} {flags} -o week.pdf")).answer();
    String::from_utf8_lossy(&std::fs::read(folder.path("week.pdf")).unwrap()).into()
}

#[test]
fn the_paper_and_the_puzzles_on_a_page_are_chosen() {
    let pages = |flags, size: &str| pdf(flags).matches(&format!("/MediaBox [0 0 {size}")).count();
    assert_eq!(pages("", "595.2"), 2);
    assert_eq!(pages("--paper Letter --per-page 1", "612 792"), 5);
    assert_eq!(pages("--paper 6x9in --per-page 2 --no-key", "432 648"), 2);
    run(&format!("{WEEK} --per-page 5 --format pdf")).fails(2, &["not 5"]);
    run(&format!("{WEEK} --paper b7 --format pdf")).fails(2, &["no size of paper"]);
    run(&format!("{WEEK} --paper a5 --format svg")).fails(2, &["--paper has no effect"]);
    run(&format!("{WEEK} --byline Ann")).fails(2, &["--byline has no effect"]);
}

#[test]
fn a_booklet_takes_its_sizes_in_turn() {
    let made = run("generate -b 8,5,6 --stars 1 --seed 1 --format json").json();
    assert_eq!(
        Vec::from_iter(made.iter().map(|it| it["regions"].as_array().unwrap().len())),
        [8, 5, 6]
    );
}

#[test]
fn words_are_replaced_or_left_out() {
    let has = |flags: &str, words: &str| {
        answer(&format!("{WEEK} {flags} --format svg")).contains(&format!("label=\"{words}"))
    };
    for (flags, words) in
        [("--no-coordinates", "a\""), ("--no-labels", "A\""), ("--rules-text ''", "Place 1 star")]
    {
        assert!(has("", words) && !has(flags, words), "{flags}");
    }
    assert!(has("--crowns", "Place 1 queen in each row, column and region."));
    assert!(
        has("--byline 'by <Ann>' --rules-text 'One each.'", "by &lt;Ann&gt;")
            && has("--rules-text 'One each.'", "One each.")
    );
}

#[test]
fn grades_are_printed_without_the_solutions() {
    let picture =
        run_on("draw - --grades --format svg", answer(&format!("{WEEK} --grade hard"))).answer();
    assert!(picture.matches("label=\"hard\"").count() == 4 && !picture.contains("Solution"));
}

#[test]
fn a_title_is_shaped_or_refused() {
    let glyphs = |title: &str| {
        let picture = answer(&format!("draw -b 4 --title '{title}' --format svg"));
        let line = picture
            .lines()
            .find(|line| line.starts_with(&format!("<g aria-label=\"{title}")))
            .unwrap();
        Vec::from_iter(
            line.split("href=").skip(1).map(|glyph| glyph.split(' ').next().unwrap().to_owned()),
        )
    };
    // Hebrew runs from the right. An Arabic letter changes its form as it joins, and lam and alef become one.
    assert_eq!(glyphs("אב"), [glyphs("ב"), glyphs("א")].concat());
    assert!(!glyphs("بب").contains(&glyphs("ب")[0]));
    assert_eq!(glyphs("لا").len(), 1);
    run("draw -b 4 --title 'a \u{31350}' --format svg")
        .fails(2, &["no font of this machine", "--font"]);
    run("draw -b 4 --font README.md --format svg").fails(2, &["is no TrueType"]);
    run("draw -b 4 --font 'No Such Sans' --format svg").fails(2, &["neither a file nor a font"]);
}
