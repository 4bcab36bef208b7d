//! What comes with the program: examples, the schema, completions and the manual page.

use std::collections::BTreeSet;
use std::fs;

use crate::folder::Folder;
use crate::standoff::{answer, count, run};

/// The commands that `--help` lists.
pub fn commands() -> Vec<String> {
    let help = answer("--help");
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = lines.map_while(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|&name| name != "help").map(String::from).collect();
    assert!(names.len() >= 11, "{help}");
    names
}

#[test]
fn every_file_of_configs_is_built_in() {
    let listed = run("examples --format json").json();
    let names: BTreeSet<_> = listed.iter().map(|line| line["name"].as_str().unwrap()).collect();
    assert_eq!(names.len(), fs::read_dir("configs").unwrap().count());
    for name in names {
        let file = fs::read_to_string(format!("configs/{name}.toml")).unwrap();
        assert_eq!(answer(&format!("examples {name}")), file);
    }
    assert_eq!(listed[0]["answer"], "92 solutions (OEIS A000170)");
    assert_eq!(listed[0]["count"], "92");
}

#[test]
fn an_example_is_a_puzzle_file_anywhere() {
    assert_eq!(count(answer("examples 'Eight Queens'")), "92");
    let folder = Folder::new();
    folder.run("examples amazons -o mine.toml").answer();
    assert_eq!(folder.run("count mine.toml").answer(), "4\n");
    folder.run("solve configs/amazons.toml").fails(2, &["`standoff examples amazons`"]);
    run("examples eigth-queens").fails(2, &["did you mean `eight-queens`?"]);
}

#[test]
fn the_schema_is_json() {
    let schema: serde_json::Value = serde_json::from_str(&answer("schema")).unwrap();
    assert_eq!(schema["properties"]["rules"]["$ref"], "#/definitions/rules");
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "PowerShell"] {
        let script = answer(&format!("completions {shell}"));
        assert!(script.contains("compare") && script.contains("by-amount"), "{shell}");
    }
    for words in ["none cylinder torus", "same-kind other-kinds", "daily-queens star-battle"] {
        assert!(answer("completions bash").contains(words), "{words}");
    }
    run("completions csh").fails(2, &["bash"]);
}

#[test]
fn the_manual_page_has_every_command_and_flag() {
    let page = answer("man").replace("\\-", "-");
    assert!(page.contains(".TH standoff 1"));
    for command in commands() {
        assert!(page.contains(&format!("STANDOFF {}", command.to_uppercase())), "{command}");
        let help = answer(&format!("{command} -h"));
        let words = help.split(|c: char| !c.is_ascii_alphabetic() && c != '-');
        for flag in words.filter(|word| word.starts_with("--") && *word != "--help") {
            assert!(page.contains(flag), "{command} {flag}");
        }
    }
}
