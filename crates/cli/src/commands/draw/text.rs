//! What `draw` writes as text: each puzzle under its rules, and then the solutions.

use std::io::{self, Write};

use standoff_core::Verdict;
use standoff_request::questions::draw::Drawn;
use standoff_text::wording::printable;
use standoff_text::write::{caption, position, squares};

use crate::boards::{Boards, Look};

/// Several puzzles are numbered under the title. For one, the title replaces its name.
#[derive(Default)]
pub struct Pages<'a> {
    title: Option<&'a str>,
    are_several: bool,
    shows_attacks: bool,
    look: Look,
    number: usize,
    /// The solutions, which follow all the puzzles.
    pub key: Vec<u8>,
    pub is_undrawn: bool,
}

impl<'a> Pages<'a> {
    pub fn new(title: Option<&'a str>, are_several: bool, shows_attacks: bool, look: Look) -> Self {
        Self { title, are_several, shows_attacks, look, ..Self::default() }
    }

    pub fn add(&mut self, out: &mut impl Write, drawn: &Drawn) -> io::Result<()> {
        self.number += 1;
        let (number, name) = (self.number, drawn.name.as_deref());
        let numbered = format!("{number}. {}", name.unwrap_or_default());
        let headings = match (self.are_several, self.title, number) {
            (false, title, _) => Vec::from_iter(title.or(name)),
            (_, None, 1) => vec![&*numbered],
            (_, Some(title), 1) => vec![title, "", &numbered],
            _ => vec!["", &numbered],
        };
        let label = if self.are_several { format!("Solution {number}") } else { "Solution".into() };
        let boards = Boards::text(drawn.pieces.puzzle(), self.look);
        self.is_undrawn |= boards.is_undrawn();
        write_key(&mut self.key, &label, drawn, self.look)?;
        headings.iter().try_for_each(|line| writeln!(out, "{}", printable(line.trim_end())))?;
        write_puzzle(out, drawn, self.shows_attacks, boards)
    }
}

fn write_puzzle(
    out: &mut impl Write,
    drawn: &Drawn,
    shows_attacks: bool,
    mut boards: Boards,
) -> io::Result<()> {
    let attacked = if shows_attacks { position::attacked(&drawn.pieces) } else { Vec::new() };
    let marked =
        [position::at_fault(drawn.faults.as_deref().unwrap_or_default()), attacked.clone()];
    let rules = caption::instructions(drawn.pieces.puzzle());
    boards.write_titled(out, &printable(&rules), &drawn.pieces, &marked.concat())?;
    boards.write_weights(out)?;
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
