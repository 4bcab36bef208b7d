//! `check`: whether a puzzle has exactly one solution, or whether a placement is right.

use std::io::{self, Write};

use clap::Args;
use standoff_core::Fault;
use standoff_text::failure::{Result, Status};
use standoff_text::question::{self, Finding, Question, Verdict};
use standoff_text::source::Text;
use standoff_text::wording::printable;
use standoff_text::write::{Format, json, squares};

use super::several;
use crate::args::{OutputArgs, PuzzleArgs, VerifiableArgs, formats};
use crate::boards::Boards;
use crate::output::console;

const FORMATS: &[Format] = &[Format::Text, Format::Json];

const EXAMPLES: &str = "\
Examples:
  standoff examples daily-queens | standoff check -
  standoff check --regions level.txt --stars 1
  standoff check -b 4 --placement 'a2 b4 c1 d3'
  standoff check -b 4 --placement 1Q2/3Q/Q3/2Q1

A file of several puzzles gets a verdict for each.
The status is 0 for unique and valid, and 1 for none, several and invalid.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
#[command(mut_arg("verify", |arg| arg.conflicts_with("placement")))]
pub struct Check {
    /// Judge this placement, givens included: a FEN, a grid, a rank for each file, or squares such as 'a2 b4' or 'king=a1,c1 rook=b3'
    #[arg(long, value_name = "FEN|SQUARES", allow_hyphen_values = true)]
    placement: Option<String>,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: VerifiableArgs,
}

impl Check {
    pub fn run(&self) -> Result<Status> {
        self.limits.enforce();
        let (context, subjects) = (self.limits.context(), self.puzzle.subjects()?);
        let attempt = self.placement.as_ref().map(|text| Text::flag("--placement", text));
        if let Some(attempt) = attempt.as_ref().filter(|_| subjects.len() > 1) {
            return Err(
                attempt.error(format!("a placement is for one puzzle, not {}", subjects.len()))
            );
        }
        let (format, sink) = self.output.open(FORMATS)?;
        several::each(&subjects, (format, sink), |subject, sink| {
            let mut question = question::Check::new(subject, attempt.as_ref())?;
            question.suggests = !console::is_quiet();
            question.ask(&context, |finding| {
                sink.write(|out| match format {
                    Format::Json => json::write(out, &finding),
                    _ => write_text(out, &finding, Boards::text(&subject.puzzle, sink.look())),
                })
            })
        })
    }
}

/// The verdict has the first line to itself, for scripts.
fn write_text(out: &mut impl Write, finding: &Finding, mut boards: Boards) -> io::Result<()> {
    writeln!(out, "{}", finding.verdict)?;
    for fault in &finding.faults {
        writeln!(out, "  {}", printable(&fault.to_string()))?;
    }
    if let Some(completable) = finding.partial {
        let outlook = match completable {
            Some(true) => "it can be completed",
            Some(false) => "it cannot be completed",
            None => "whether it can be completed was not found within the limits",
        };
        let state = match finding.is_safe() {
            true => "it is safe so far, but unfinished",
            false => "it is unfinished: more pieces can end those attacks",
        };
        writeln!(out, "  {state}, and {outlook}")?;
    }
    if !finding.differences.is_empty() {
        writeln!(out, "  two of them differ at {}", squares::listed(&finding.differences))?;
    }
    if let Some(suggestion) = &finding.suggestion {
        writeln!(out, "  {}", printable(&suggestion.to_string()))?;
    }
    let at_fault = finding.faults.iter().flat_map(Fault::squares);
    let marked: Vec<_> = at_fault.chain(&finding.differences).copied().collect();
    for (number, placement) in (1..).zip(&finding.placements) {
        let title = match (finding.verdict, number) {
            (Verdict::Unique, _) => "The solution",
            (Verdict::Several, 1) => "One solution",
            (Verdict::Several, _) => "Another solution",
            _ => "Placement",
        };
        if number == 1 {
            writeln!(out)?;
        }
        boards.write_titled(out, title, placement, &marked)?;
    }
    Ok(())
}
