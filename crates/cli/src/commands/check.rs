//! `check`: whether a puzzle has exactly one solution, or whether a placement is right.

use std::io::{self, Write};

use clap::Args;
use standoff_request::questions::check::{self, Finding, Verdict};
use standoff_request::{Ask, Attempt, Input};
use standoff_text::failure::{Result, Status};
use standoff_text::source::Text;
use standoff_text::wording::printable;
use standoff_text::write::squares;

use super::several;
use crate::args::{TYPED, VerifiableArgs, formats};
use crate::asker::Asker;
use crate::boards::Boards;
use crate::output::console;

const EXAMPLES: &str = "\
Examples:
  standoff examples daily-queens | standoff check -
  standoff check --regions level.txt --stars 1
  standoff check -b 4 --placement 'a2 b4 c1 d3'
  standoff check -b 4 --placement 1Q2/3Q/Q3/2Q1

A file of several puzzles gets a verdict for each.
The status is 0 for unique and valid, and 1 for none, several and invalid.";

#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(check::Check::FORMATS)))]
pub struct Check {
    /// Judge this placement, which must include the given pieces. It may be a FEN, a grid, a rank for each file, or squares such as 'a2 b4' or 'king=a1,c1 rook=b3'
    #[arg(long, value_name = "FEN|SQUARES", value_parser = TYPED, allow_hyphen_values = true)]
    placement: Option<Text>,

    #[command(flatten)]
    args: VerifiableArgs,
}

impl Check {
    pub fn run(&self) -> Result<Status> {
        let asker = Asker::open(&self.args.question, check::Check::FORMATS)?;
        let subjects = self.args.question.puzzle.subjects()?;
        let placement = || self.placement.clone().map(Attempt::Text);
        let input =
            || Input { placement: placement(), verify: self.args.verify, ..Input::default() };
        input().allow_placement(subjects.len())?;
        several::each(&subjects, asker, |subject, asker| {
            let input = Input { puzzle: subject.description.clone().into(), ..input() };
            asker.ask(check::Check { suggest: !console::is_quiet() }, input, |out, finding| {
                write_text(out, &finding, Boards::text(&subject.puzzle, asker.sink.look))
            })
        })
    }
}

/// The verdict has the first line to itself, for scripts.
fn write_text(out: &mut impl Write, finding: &Finding, mut boards: Boards) -> io::Result<()> {
    writeln!(out, "{}", finding.verdict)?;
    for fault in finding.faults.iter().flatten() {
        writeln!(out, "  {}", printable(&fault.message))?;
    }
    if let Some(completable) = finding.completable {
        let outlook = match completable {
            Some(true) => "it can be completed",
            Some(false) => "it cannot be completed",
            None => "whether it can be completed was not found within the limits",
        };
        let state = match finding.is_safe {
            true => "it is safe so far, but unfinished",
            false => "it is unfinished: more pieces can end those attacks",
        };
        writeln!(out, "  {state}, and {outlook}")?;
    }
    if let Some(differences) = &finding.differences {
        writeln!(out, "  two of them differ at {}", squares::listed(differences.0))?;
    }
    if let Some(proposal) = &finding.proposal {
        writeln!(out, "  {}", printable(proposal))?;
    }
    let at_fault = finding.faults.iter().flatten().map(|fault| &fault.squares);
    let marked: Vec<_> =
        at_fault.chain(&finding.differences).flat_map(|it| it.0).copied().collect();
    for (number, placement) in (1..).zip(finding.placements) {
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
