//! What a board shows while someone plays on it.

use serde::{Deserialize, Serialize};
use standoff_core::{Error, Fault, FaultKind};
use standoff_text::failure::Result;
use standoff_text::write::json::Squares;
use standoff_text::write::{position, squares, to_line};
use ts_rs::TS;

use crate::context::{Ask, Context};
use crate::report::Report;

const MOST_FAULTS_NAMED: usize = 20;

/// Asks what a player's pieces attack, and then for their faults.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Position {
    /// Whether the squares that the pieces rule out are wanted too.
    pub crosses: bool,
}

/// The attacks come at once. The faults may have to wait for an optimum.
#[derive(Serialize, TS)]
#[serde(untagged)]
#[expect(missing_docs, reason = "the fields are documented with their variants")]
pub enum Judgement<'a> {
    /// The squares that are attacked, the pieces as the command reads them, and their value if the puzzle has an
    /// objective. On a rectangle the pieces are a FEN, and on other boards a list of squares. The squares
    /// that are ruled out are none, unless they were asked for and the board is small enough to explain.
    Attacks { attacked: Squares<'a>, ruled_out: Squares<'a>, placement: String, value: Option<i64> },
    /// The rules that are broken, those that only want more pieces, and the squares that break a rule.
    Faults { broken: Vec<String>, lacking: Vec<String>, at_fault: Squares<'a> },
}

impl Ask for Position {
    type Answer<'a> = Judgement<'a>;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Judgement) -> Result<()>,
    ) -> Result<Report> {
        let subject = context.input.subject()?;
        standoff_render::check_size(&subject.puzzle)?;
        let (placed, _) = context.input.position(&subject)?;
        let attacked = position::attacked(&placed);
        let placement = match subject.puzzle.board().is_rectangle() {
            true => standoff_format::to_fen(&placed),
            false => to_line(|out| squares::write(out, &placed)),
        };
        let value = subject.puzzle.rules().objective().map(|_| placed.value());
        let computation = context.start(&subject.puzzle, subject.title());
        let ruled_out = match self.crosses.then(|| computation.solver().ruled_out(&placed)) {
            None | Some(Err(Error::TooLargeToExplain { .. })) => Vec::new(),
            Some(squares) => squares?,
        };
        show(Judgement::Attacks {
            attacked: Squares(&attacked),
            ruled_out: Squares(&ruled_out),
            placement,
            value,
        })?;
        let faults = computation.solver().judge(&placed)?;
        let (broken, lacking): (Vec<_>, Vec<_>) = faults.into_iter().partition(|fault| {
            use FaultKind::{Attack, Square, TooMany, TooManyAttacks};
            matches!(fault.kind(), Attack | Square | TooMany | TooManyAttacks)
        });
        let named = |faults: &[Fault]| {
            faults.iter().take(MOST_FAULTS_NAMED).map(Fault::to_string).collect()
        };
        let at_fault = Squares(&position::at_fault(&broken));
        show(Judgement::Faults { broken: named(&broken), lacking: named(&lacking), at_fault })
            .map(Report::silent)
    }
}
