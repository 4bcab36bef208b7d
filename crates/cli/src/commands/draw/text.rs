//! What `draw` writes as text: each puzzle under its rules, and then the solutions.

use std::io::{self, Write};

use standoff_core::Verdict;
use standoff_text::failure::Result;
use standoff_text::question::{Context, Draw, Drawn, Question, Report};
use standoff_text::wording::printable;
use standoff_text::write::{caption, position, squares};

use crate::boards::{Boards, Look};
use crate::output::sink::Sink;

/// Several puzzles are numbered under the title. For one, the title replaces its name.
pub fn write(
    sink: &Sink,
    question: &Draw,
    title: Option<&str>,
    are_several: bool,
    context: &Context,
) -> Result<Report> {
    let (mut number, mut key, mut is_undrawn) = (0, Vec::new(), false);
    let mut report = question.ask(context, |drawn| {
        number += 1;
        let numbered = format!("{number}. {}", drawn.name.unwrap_or_default());
        let (headings, label) = match are_several {
            true if number == 1 && title.is_none() => (vec![&*numbered], "Solution 1".into()),
            true => {
                let above = title.filter(|_| number == 1).into_iter();
                (above.chain(["", &numbered]).collect(), format!("Solution {number}"))
            }
            false => (Vec::from_iter(title.or(drawn.name)), "Solution".into()),
        };
        let boards = Boards::text(drawn.pieces.puzzle(), sink.look());
        is_undrawn |= boards.is_undrawn();
        write_key(&mut key, &label, &drawn, sink.look())?;
        sink.write(|out| {
            headings.iter().try_for_each(|line| writeln!(out, "{}", printable(line.trim_end())))?;
            write_puzzle(out, &drawn, boards)
        })
    })?;
    if is_undrawn {
        let hint = "a board is too large to draw here; -o puzzle.svg draws it";
        report.hints.insert(0, hint.into());
    }
    sink.write(|out| out.write_all(&key)).map(|()| report)
}

fn write_puzzle(out: &mut impl Write, drawn: &Drawn, mut boards: Boards) -> io::Result<()> {
    let attacked = if drawn.shows_attacks { position::attacked(&drawn.pieces) } else { Vec::new() };
    let marked =
        [position::at_fault(drawn.faults.as_deref().unwrap_or_default()), attacked.clone()];
    let rules = caption::instructions(drawn.pieces.puzzle());
    boards.write_titled(out, &printable(&rules), &drawn.pieces, &marked.concat())?;
    if !attacked.is_empty() {
        writeln!(out, "attacked: {}", squares::listed(&attacked))?;
    }
    let Some(faults) = &drawn.faults else { return Ok(()) };
    writeln!(out, "{}", position::verdict(faults))?;
    position::gravest_first(faults)
        .try_for_each(|fault| writeln!(out, "  {}", printable(&fault.to_string())))
}

fn write_key(out: &mut impl Write, label: &str, drawn: &Drawn, look: Look) -> io::Result<()> {
    let (title, solution) = match &drawn.key {
        None => return Ok(()),
        Some(Verdict::None) => return writeln!(out, "\n{label}: there is none"),
        Some(Verdict::Unique(only)) => (format!("\n{label}"), only),
        Some(Verdict::Several(one, _)) => (format!("\n{label}: one of several"), one),
    };
    Boards::text(solution.puzzle(), look).write_titled(out, &title, solution, &[])
}
