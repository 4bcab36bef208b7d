//! Published values, the bundled puzzles, and files of the stored format.

use std::fs;

use serde::Deserialize;

use crate::standoff::{answer, run};

#[derive(Deserialize)]
struct Known {
    series: Vec<Series>,
}

#[derive(Deserialize)]
struct Series {
    source: String,
    command: String,
    first: usize,
    counts: String,
}

#[test]
fn published_series_are_reproduced() {
    let known: Known = toml::from_str(include_str!("../data/known.toml")).unwrap();
    for Series { source, command, first, counts } in known.series {
        let published: Vec<_> = counts.split_whitespace().collect();
        let lines =
            run(&format!("{command} -b {first}..{} --format json", first + published.len() - 1))
                .json();
        let computed: Vec<_> = lines.iter().map(|line| line["count"].as_str().unwrap()).collect();
        assert_eq!(computed, published, "{source}");
    }
}

#[test]
fn every_bundled_puzzle_has_the_answer_that_it_states() {
    let files: Vec<_> =
        fs::read_dir("configs").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 7);
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        let stated = text.lines().find_map(|line| line.strip_prefix("# Answer: ")).unwrap();
        let words: Vec<_> = stated.split_whitespace().collect();
        let line = &run(&format!("count {} --format json", file.display())).json()[0];
        assert_eq!(line["count"], words[0], "{file:?}");
        if let [_, _, "with", placed, ..] = words[..] {
            assert_eq!(line["placed"].to_string(), placed, "{file:?}");
        }
    }
}

#[test]
fn files_of_the_first_format_keep_their_meaning() {
    assert_eq!(answer("count tests/data/format-1.toml"), "3\n");
    assert_eq!(answer("count tests/data/format-1-rules.toml"), "12\n");
    assert_eq!(answer("count tests/data/format-1-blocking.toml"), "1457\n");
    assert_eq!(answer("count tests/data/format-1-series.toml"), "24\n");
    assert_eq!(answer("optimum tests/data/format-1-groups.toml"), "37\n");
}
