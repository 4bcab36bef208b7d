//! `man`: one manual page for all the commands, made from their help.

use std::io::{self, Write};

use clap::builder::Resettable::Reset;
use clap::{Arg, Args, Command, CommandFactory};
use clap_mangen::roff::{Roff, bold, roman};
use standoff_text::failure::{Result, Status};

use super::Cli;
use crate::output::sink::Sink;

const EXAMPLES: &str = "\
Examples:
  standoff man > standoff.1    then read it with `man ./standoff.1`";

/// The headings of the flags that several commands share. The page lists them once.
const SHARED: [&str; 3] = ["Puzzle", "Output", "Work"];

const STATUSES: [(Status, &str); 6] = [
    (Status::Answered, "Answered; a count of 0 is an answer."),
    (
        Status::Negative,
        "The answer is no: for example, solve found no solution, or check said anything but unique or valid.",
    ),
    (Status::BadInput, "A bad file or flag, missing shards, or the answer could not be written."),
    (Status::Limit, "Stopped by a limit of time, memory or size. No partial count is printed."),
    (Status::Disagreement, "Under --verify, two engines gave different answers."),
    (Status::Interrupted, "Interrupted."),
];

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Man {}

impl Man {
    pub fn run(&self) -> Result<Status> {
        let mut page = Vec::new();
        write_page(&mut page)?;
        Sink::print(&page)
    }
}

fn write_page(out: &mut impl Write) -> io::Result<()> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let man = clap_mangen::Man::new(root.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    Roff::new().control("SH", ["SYNOPSIS"]).to_writer(out)?;
    write_usage(out, &root)?;
    write_examples(out, &root)?;

    for command in root.get_subcommands() {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        let title = format!("STANDOFF {}", command.get_name().to_uppercase());
        Roff::new().control("SH", [&*title]).text([roman(about + ".")]).to_writer(out)?;
        write_usage(out, command)?;
        write_args(out, command.get_arguments().filter(|arg| heading(arg).is_none()))?;
        write_examples(out, command)?;
    }
    for shared in SHARED {
        Roff::new().control("SH", [&*format!("{} FLAGS", shared.to_uppercase())]).to_writer(out)?;
        let solve = root.get_subcommands().take(1).flat_map(Command::get_arguments);
        write_args(out, solve.filter(|arg| heading(arg) == Some(shared)))?;
    }
    let mut statuses = Roff::new();
    statuses.control("SH", ["EXIT STATUS"]);
    for (status, meaning) in STATUSES {
        statuses.control("TP", []).text([bold((status as u8).to_string())]).text([roman(meaning)]);
    }
    statuses.to_writer(out)
}

/// The heading of a shared flag. `--format` is not one, since each command has its own formats.
fn heading(arg: &Arg) -> Option<&str> {
    arg.get_help_heading().filter(|heading| SHARED.contains(heading) && arg.get_id() != "format")
}

fn write_usage(out: &mut impl Write, command: &Command) -> io::Result<()> {
    let usage = command.clone().render_usage().to_string();
    Roff::new().control("PP", []).text([bold(usage.trim_start_matches("Usage: "))]).to_writer(out)
}

fn write_args<'a>(out: &mut impl Write, args: impl Iterator<Item = &'a Arg>) -> io::Result<()> {
    // The flags that these conflict with, or require, may be in another section.
    let alone = |arg: &Arg| arg.clone().help_heading(None).conflicts_with(Reset).requires(Reset);
    let args = args.filter(|arg| arg.get_id() != "help").map(alone);
    let mut section = Vec::new();
    clap_mangen::Man::new(Command::new("standoff").disable_help_flag(true).args(args))
        .render_options_section(&mut section)?;
    let section = String::from_utf8_lossy(&section);
    section.lines().filter(|line| !line.starts_with(".SH")).try_for_each(|l| writeln!(out, "{l}"))
}

fn write_examples(out: &mut impl Write, command: &Command) -> io::Result<()> {
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut roff = Roff::new();
    roff.control("PP", []).control("nf", []).text([roman(examples)]).control("fi", []);
    roff.to_writer(out)
}
