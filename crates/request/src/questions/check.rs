//! Whether a puzzle has exactly one solution, or whether a placement is right.

use serde::{Deserialize, Serialize};
use standoff_core::{self as core, Fault, Generator, Placement, Square};
use standoff_text::failure::Result;
use standoff_text::read::size::BoardSize;
use standoff_text::wording::counted;
use standoff_text::write::json::{Pieces, Squares};
use ts_rs::TS;

use super::attempt_notes;
use super::suggestion::{self, Move};
use crate::context::{Ask, Context};
use crate::input::Input;
use crate::notes;
use crate::options::exclusive;
use crate::report::Report;

/// Asks for a verdict on the puzzle, or on the placement if the request has one.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Check {
    /// Whether several solutions are followed by a search for a change that leaves one.
    pub suggest: bool,
}

/// The answer in a word.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, TS, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// The puzzle has no solution.
    None,
    /// It has one.
    Unique,
    /// It has two or more.
    Several,
    /// The attempt is a solution.
    Valid,
    /// It is not.
    Invalid,
}

impl From<&core::Verdict> for Verdict {
    fn from(verdict: &core::Verdict) -> Self {
        match verdict {
            core::Verdict::None => Self::None,
            core::Verdict::Unique(_) => Self::Unique,
            core::Verdict::Several(..) => Self::Several,
        }
    }
}

/// A verdict and its evidence.
#[derive(Serialize, TS)]
#[ts(optional_fields = nullable)]
pub struct Finding<'a> {
    /// The answer in a word.
    pub verdict: Verdict,
    board: BoardSize,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<Pieces<'a>>>,
    /// Where two solutions differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub differences: Option<Squares<'a>>,
    /// For several solutions under a rule on regions, the changes that would leave one. The list is empty
    /// if there are none, and null if that is unknown.
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestion: Option<Option<Vec<Move>>>,
    /// The same in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposal: Option<String>,
    /// What is wrong with the attempt.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faults: Option<Vec<NamedFault<'a>>>,
    /// Whether the attempt breaks no rule, and only lacks pieces.
    #[serde(skip_serializing_if = "Option::is_none")]
    partial: Option<bool>,
    /// If so, whether they can be added, where that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completable: Option<Option<bool>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified_by: Option<String>,
    /// The solutions, or the attempt.
    #[serde(skip)]
    pub placements: &'a [Placement],
    /// Whether no piece attacks more than it may.
    #[serde(skip)]
    pub is_safe: bool,
}

/// One fault of an attempt.
#[derive(Serialize, TS)]
pub struct NamedFault<'a> {
    /// What is wrong.
    pub message: String,
    /// Where.
    pub squares: Squares<'a>,
}

impl<'a> From<&'a Fault> for NamedFault<'a> {
    fn from(fault: &'a Fault) -> Self {
        Self { message: fault.to_string(), squares: Squares(fault.squares()) }
    }
}

impl Ask for Check {
    type Answer<'a> = Finding<'a>;

    fn allow_verify(&self, input: &Input) -> Result<()> {
        exclusive(("<option verify>", true), &[("<option placement>", input.placement.is_some())])
    }

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Finding) -> Result<()>,
    ) -> Result<Report> {
        let subject = context.input.subject()?;
        let (puzzle, attempt) = (&subject.puzzle, context.input.attempt(&subject)?);
        let computation = context.start(puzzle, subject.title());
        let is_of_attempt = attempt.is_some();
        let (mut faults, mut completable, mut turned) = (Vec::new(), None, None);
        let (verdict, outcome, placements) = match attempt {
            Some(attempt) => {
                faults = computation.solver().judge(&attempt)?;
                let verdict = if faults.is_empty() { Verdict::Valid } else { Verdict::Invalid };
                completable = attempt_notes::partial(&attempt, &faults, &computation)?;
                if verdict == Verdict::Invalid {
                    turned = attempt_notes::other_way_up(&attempt, &computation);
                }
                let outcome = match completable {
                    Some(_) if attempt_notes::has_attacks(&faults) => "found unfinished".into(),
                    Some(_) => "found safe but unfinished".into(),
                    None => counted(faults.len(), "fault") + " found",
                };
                (verdict, outcome, vec![attempt])
            }
            None => match computation.solver().verdict()? {
                core::Verdict::None => (Verdict::None, "no solution, proved".into(), vec![]),
                core::Verdict::Unique(only) => {
                    (Verdict::Unique, "one solution, proved".into(), vec![only])
                }
                core::Verdict::Several(one, other) => {
                    (Verdict::Several, "two solutions found".into(), vec![one, other])
                }
            },
        };
        let report =
            Report::new(&computation, outcome, matches!(verdict, Verdict::Unique | Verdict::Valid))
                .hint(computation.reason().filter(|_| verdict == Verdict::None))
                .hint(notes::hints(&subject.description, puzzle, verdict != Verdict::None))
                .hint(turned);
        let verified_by = computation.verified_by();
        let seeks = self.suggest && verdict == Verdict::Several;
        let (suggestion, proposal) =
            if seeks { suggestion::seek(&computation)? } else { None }.unzip();
        let has_change = suggestion.iter().flatten().any(|moves| !moves.is_empty());
        let givens = (seeks && !has_change && Generator::givens(puzzle).is_ok())
            .then_some("<ask generate> with this puzzle adds givens that leave one");
        let differences = placements.first_chunk().map(|[one, other]| differences(one, other));
        show(Finding {
            verdict,
            board: puzzle.board().into(),
            solutions: (!is_of_attempt).then(|| placements.iter().map(Pieces).collect()),
            differences: differences.as_deref().map(Squares),
            suggestion,
            proposal: proposal.and_then(|words| context.for_people(|| words)),
            faults: is_of_attempt.then(|| faults.iter().map(NamedFault::from).collect()),
            partial: completable.map(|_| true),
            completable,
            verified_by,
            placements: &placements,
            is_safe: !attempt_notes::has_attacks(&faults),
        })?;
        Ok(report.hint(givens))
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
