//! What a grid of regions means, and how many stars it has.

use serde_json::json;

use crate::standoff::{answer, run, run_on};

/// The rows of the example with two stars.
fn two_stars() -> String {
    let file = answer("examples star-battle");
    file.split(r#"""""#).nth(1).unwrap().trim().replace(' ', "")
}

/// Each region is a rank, so one star and two both have several solutions.
fn ranks() -> String {
    Vec::from_iter(('A'..='H').map(|label| label.to_string().repeat(8))).join("\n")
}

#[test]
fn regions_alone_mean_stars_however_they_come() {
    let file = format!("board.regions = '''\n{}'''", two_stars());
    for (line, text) in
        [("count -", &two_stars()), ("count --regions -", &two_stars()), ("count -", &file)]
    {
        let counted = run_on(line, text);
        assert!(counted.err.contains("2 stars (the number that gives a unique"), "{counted:?}");
        assert_eq!(counted.answer(), "1\n");
    }
    assert!(run_on("count -", ranks()).err.contains("1 star (assumed, as no number"));
    assert!(run_on("check - --stars 1", two_stars()).out.starts_with("several"));
}

#[test]
fn a_wrong_guess_does_not_change_the_stars() {
    let solution = run_on("solve - --format squares", two_stars()).answer();
    let wrong = ["a1", "a2"].into_iter().find(|square| !solution.contains(square)).unwrap();
    assert_eq!(run_on(&format!("count - --given {wrong}"), two_stars()).answer(), "0\n");
}

#[test]
fn regions_that_no_rule_uses_are_refused() {
    for flags in ["-", "--regions -"] {
        run_on(&format!("count {flags} -p queen"), ranks()).fails(2, &["`stars`", "`per_region`"]);
        let for_looks = run_on(&format!("count {flags} -p queen --per-region any"), ranks());
        assert!(for_looks.err.contains("8 regions with no rule"));
        assert_eq!(for_looks.answer(), "92\n");
    }
    let file = format!("board.regions = '''\n{}'''\nrules.cover = true", ranks());
    run_on("count -", file).fails(2, &["no rule uses them"]);
}

#[test]
fn stated_stars_are_read_wherever_they_stand() {
    let (grid, flat) = (ranks(), ranks().replace('\n', ""));
    let list = Vec::from_iter(flat.bytes().map(|label| (label - b'@').to_string())).join(",");
    for text in [
        format!("Monday\nstars: 2\n{grid}"),
        format!("{grid}\n\n# From my notebook\nstar_rating=2"),
        format!("{grid}\n2 stars"),
        format!("{flat}\nstars=2"),
        format!("2*{list}"),
        format!("grid = [{list}]\nstarsPerRow = 2"),
        format!(r#"{{"rules": {{"star_count": 2}}, "level": {{"grid": [{list}]}}}}"#),
    ] {
        assert_eq!(run_on("count -", &text).answer(), "2\n", "{text}");
    }
}

#[test]
fn a_number_that_may_be_the_stars_is_confirmed_or_refused() {
    for title in ["k=2", "Monday\n2", "Star Battle 2", "1 star\n2 stars"] {
        let doubtful = format!("{title}\n{}", ranks());
        run_on("count -", &doubtful).fails(2, &["not clear", "^"]);
        assert_eq!(run_on("count - --stars 2", &doubtful).answer(), "2\n");
        assert_eq!(run_on("count -", format!("{title}\n{}", two_stars())).answer(), "1\n");
    }
    assert_eq!(run_on("count -", format!("Level 2\n{}", ranks())).answer(), "5242\n");
}

#[test]
fn stars_need_no_regions() {
    // OEIS A002464.
    assert_eq!(answer("count -b 8 --stars 1"), "5242\n");
    assert_eq!(run_on("count -", "4 4 1\n.#..\n....\n....\n....").answer(), "1\n");
    assert!(answer("generate -b 6 --stars 1").contains("regions"));
}

#[test]
fn a_picture_of_a_board_is_a_layout_and_no_regions() {
    let holes = answer("count -b 5 --holes b5 --given a2");
    for picture in [
        ".x...\n.....\n.....\nQ....\n.....",
        "\n. x . . .\n. . . . .\n. . . . .\nQ . . . .\n. . . . .",
    ] {
        assert_eq!(run_on("count -", picture).answer(), holes);
        run_on("count --regions - -p queen", picture).fails(2, &["picture of a board"]);
    }
    assert_ne!(holes, run("count -b 5 --given a2").answer());
}

#[test]
fn stars_beside_a_grid_are_read_or_pointed_at() {
    let wanted = run_on("count - --stars 2", ranks()).answer();
    let rows = Vec::from_iter(ranks().lines().map(String::from));
    let squares = |rank| Vec::from_iter((0..8).map(|file| [rank, file]));
    let regions = Vec::from_iter((0..8).map(|rank| json!({"cells": squares(rank), "stars": 2})));
    let solution = ".*.*....\n.....*.*\n".repeat(4);
    for text in [
        format!("# 2 stars\n{}", ranks()),
        format!("{}\ntwo stars", ranks()),
        format!("{}\n\n{solution}", ranks()),
        format!("// 2 Stars per row\ngrid = {rows:?}"),
        json!({"grid": rows, "rules": ["2 stars per row"]}).to_string(),
        json!({"grid": rows, "options": [{"stars": 2.0}]}).to_string(),
        json!(regions).to_string(),
    ] {
        assert_eq!(run_on("count -", &text).answer(), wanted, "{text}");
    }
    for text in
        [format!("Double star\n{}", ranks()), json!({"grid": rows, "starsEarned": 2}).to_string()]
    {
        run_on("count -", &text).fails(2, &["not clear"]);
        assert_eq!(run_on("count - --stars 2", &text).answer(), wanted);
    }
}

#[test]
fn a_number_for_each_region_leaves_a_grid_its_stars() {
    assert_eq!(run_on("count - --per-region 2", two_stars()).answer(), "1\n");
}
