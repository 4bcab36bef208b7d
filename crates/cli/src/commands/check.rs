//! `check`: whether a puzzle has exactly one solution, or whether a placement is right.

use std::io::{self, Write};

use clap::Args;
use serde::Serialize;
use standoff_core::{Fault, Placement, Square, Verdict};

use super::notes;
use crate::args::{LimitArgs, OutputArgs, PuzzleArgs, formats};
use crate::failure::{Result, Status};
use crate::formats::{Boards, Format, json, squares};
use crate::input::attempt;
use crate::input::source::Text;
use crate::output::console;
use crate::output::wording::{counted, printable};
use crate::work::Job;

const FORMATS: &[Format] = &[Format::Text, Format::Json];

const EXAMPLES: &str = "\
Examples:
  standoff examples daily-queens | standoff check -
  standoff check --regions level.txt --stars 1
  standoff check -b 4 --placement 'a2 b4 c1 d3'
  standoff check -b 4 --placement 1Q2/3Q/Q3/2Q1

The status is 0 for unique and valid, and 1 for none, several and invalid.";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
pub struct Check {
    /// Judge this placement, givens included: a FEN, or squares such as 'a2 b4' or 'king=a1,c1 rook=b3'
    #[arg(long, value_name = "FEN|SQUARES")]
    placement: Option<String>,

    #[command(flatten)]
    puzzle: PuzzleArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum Word {
    None,
    Unique,
    Several,
    Valid,
    Invalid,
}

/// A verdict and its evidence.
struct Finding {
    word: Word,
    /// The solutions, or the attempt.
    placements: Vec<Placement>,
    /// Where two solutions differ.
    differences: Vec<Square>,
    faults: Vec<Fault>,
}

impl Check {
    pub fn run(&self) -> Result<Status> {
        let description = self.puzzle.describe()?;
        let puzzle = description.puzzle()?;
        let read = |text: &String| {
            attempt::parse(&Text::flag("--placement", text), &puzzle, &description.catalogue()?)
        };
        let attempt = self.placement.as_ref().map(read).transpose()?;
        let (format, sink) = self.output.open(FORMATS)?;
        let job = Job::new(&puzzle, &self.limits, notes::title(&description, &puzzle));
        let finding = match attempt {
            Some(attempt) => Finding::of_attempt(job.solver().judge(&attempt)?, attempt),
            None => Finding::of_puzzle(job.solver().verdict()?),
        };
        let summary = job.tell(&match finding.word {
            Word::None => "no solution, proved".to_owned(),
            Word::Unique => "one solution, proved".to_owned(),
            Word::Several => "two solutions found".to_owned(),
            Word::Valid | Word::Invalid => {
                format!("{} found", counted(finding.faults.len(), "fault"))
            }
        });

        sink.write(|out| match format {
            Format::Json => finding.write_json(out, &puzzle.board().to_string()),
            _ => finding.write_text(out, Boards::text(&puzzle, sink.look())),
        })?;
        sink.finish()?;
        console::summary(&summary);
        if finding.word == Word::None {
            notes::explain_none(&job);
        }
        notes::advise_on_regions(&puzzle, finding.word != Word::None);
        Ok(if matches!(finding.word, Word::Unique | Word::Valid) {
            Status::Answered
        } else {
            Status::Negative
        })
    }
}

impl Finding {
    fn of_puzzle(verdict: Verdict) -> Self {
        let (word, differences, placements) = match verdict {
            Verdict::Unique(only) => (Word::Unique, Vec::new(), vec![only]),
            Verdict::Several(one, other) => {
                (Word::Several, differences(&one, &other), vec![one, other])
            }
            Verdict::None => (Word::None, Vec::new(), Vec::new()),
        };
        Self { word, placements, differences, faults: Vec::new() }
    }

    fn of_attempt(faults: Vec<Fault>, attempt: Placement) -> Self {
        let word = if faults.is_empty() { Word::Valid } else { Word::Invalid };
        Self { word, placements: vec![attempt], differences: Vec::new(), faults }
    }

    fn is_of_attempt(&self) -> bool {
        matches!(self.word, Word::Valid | Word::Invalid)
    }

    /// The verdict has the first line to itself, for scripts.
    fn write_text(&self, out: &mut impl Write, mut boards: Boards) -> io::Result<()> {
        writeln!(out, "{}", self.word)?;
        for fault in &self.faults {
            writeln!(out, "  {}", printable(&fault.to_string()))?;
        }
        if !self.differences.is_empty() {
            writeln!(out, "  two of them differ at {}", squares::listed(&self.differences))?;
        }
        let at_fault = self.faults.iter().flat_map(Fault::squares);
        let marked: Vec<_> = at_fault.chain(&self.differences).copied().collect();
        for (number, placement) in (1..).zip(&self.placements) {
            let title = if self.is_of_attempt() {
                "Placement".to_owned()
            } else {
                format!("Solution {number}")
            };
            if number == 1 {
                writeln!(out)?;
            }
            boards.write_titled(out, &title, placement, &marked)?;
        }
        Ok(())
    }

    fn write_json(&self, out: &mut impl Write, board: &str) -> io::Result<()> {
        #[derive(Serialize)]
        struct Line<'a> {
            verdict: Word,
            board: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            solutions: Option<Vec<json::Pieces<'a>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            differences: Option<json::Squares<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            faults: Option<Vec<Complaint<'a>>>,
        }

        #[derive(Serialize)]
        struct Complaint<'a> {
            message: String,
            squares: json::Squares<'a>,
        }

        let complaints = self.faults.iter().map(|fault| Complaint {
            message: fault.to_string(),
            squares: json::Squares(fault.squares()),
        });
        let line = Line {
            verdict: self.word,
            board,
            solutions: (!self.is_of_attempt())
                .then(|| self.placements.iter().map(json::Pieces).collect()),
            differences: (self.word == Word::Several).then_some(json::Squares(&self.differences)),
            faults: self.is_of_attempt().then(|| complaints.collect()),
        };
        json::write(out, &line)
    }
}

/// The squares that do not hold the same in both.
fn differences(one: &Placement, other: &Placement) -> Vec<Square> {
    let mut squares = Vec::new();
    for kind in 0..one.puzzle().kinds().len() {
        let (ours, theirs) = (one.squares(kind), other.squares(kind));
        for (these, those) in [(ours, theirs), (theirs, ours)] {
            squares.extend(these.iter().filter(|square| those.binary_search(square).is_err()));
        }
    }
    squares.sort_unstable();
    squares.dedup();
    squares
}
