//! Keeps the manual's page of flags the same as `--help`.

use std::fmt::Write;
use std::{env, fs};

use clap::{Arg, Command, CommandFactory};
use itertools::Itertools;

use super::Cli;

const PAGE: &str = "../../docs/reference/flags.md";
const INTRODUCTION: &str = "\
# Flags

This page lists every flag, in the words of `--help`. [Commands](commands.md) explains what each command does, and the
[glossary](../glossary.md) defines the terms.

<!-- This page is generated: STANDOFF_UPDATE=1 cargo test -p standoff-cli -->
";

/// The flag as it is typed, and what it does.
fn row(arg: &Arg) -> String {
    let names =
        [arg.get_short().map(|it| format!("-{it}")), arg.get_long().map(|it| format!("--{it}"))];
    let value = arg
        .get_value_names()
        .filter(|_| arg.get_action().takes_values())
        .map(|names| names.join(" "));
    let value = value.map(|name| {
        if arg.is_require_equals_set() { format!("[={name}]") } else { format!(" {name}") }
    });
    let typed = names.into_iter().flatten().join(", ") + &value.unwrap_or_default();
    let mut help = arg.get_help().map(ToString::to_string).unwrap_or_default();
    let words = arg
        .get_possible_values()
        .iter()
        .filter(|it| !it.is_hide_set())
        .map(|it| it.get_name().to_owned())
        .join(", ");
    if !words.is_empty() && arg.get_action().takes_values() && !arg.is_hide_possible_values_set() {
        write!(help, " [one of: {words}]").unwrap();
    }
    let help = help.split(' ').map(|word| match word.trim_end_matches([',', '.']) {
        flag if flag.starts_with("--") && !flag.contains('`') => {
            word.replacen(flag, &format!("`{flag}`"), 1)
        }
        _ => word.to_owned(),
    });
    format!("| `{}` | {} |\n", typed.trim().replace('|', "\\|"), help.collect_vec().join(" "))
}

fn table(rows: impl Iterator<Item = String>) -> String {
    match String::from_iter(rows) {
        none if none.is_empty() => none,
        rows => format!("\n| flag | meaning |\n| --- | --- |\n{rows}"),
    }
}

fn flags(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|arg| arg.get_id() != "help" && !arg.is_hide_set())
}

fn page() -> String {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let (mut page, mut listed) = (INTRODUCTION.to_owned(), Vec::new());
    let shared = [
        ("Puzzle", "solve", "Every command that takes a puzzle takes these flags."),
        (
            "Output",
            "solve",
            "Every command that writes an answer takes these flags. Each has a `--format` of its own.",
        ),
        ("Work", "solve", "These flags limit and steer the work."),
        ("Printing", "draw", "`draw` and `generate` take these flags."),
    ];
    for (heading, command, who) in shared {
        let all = flags(root.find_subcommand(command).unwrap())
            .filter(|arg| arg.get_help_heading() == Some(heading));
        let rows = all
            .filter(|arg| !["format", "verify"].contains(&arg.get_id().as_str()))
            .map(row)
            .collect_vec();
        write!(page, "\n## {heading}\n\n{who}\n{}", table(rows.iter().cloned())).unwrap();
        listed.extend(rows);
    }
    for command in root.get_subcommands() {
        let own = table(flags(command).map(row).filter(|row| !listed.contains(row)));
        write!(page, "\n## {}\n\n{}.\n{own}", command.get_name(), command.get_about().unwrap())
            .unwrap();
    }
    page
}

#[test]
fn the_page_of_flags_is_current() {
    if env::var_os("STANDOFF_UPDATE").is_some() {
        fs::write(PAGE, page()).unwrap();
    }
    assert!(
        fs::read_to_string(PAGE).unwrap() == page(),
        "run `STANDOFF_UPDATE=1 cargo test -p standoff-cli`"
    );
}
