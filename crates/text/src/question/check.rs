//! Whether a puzzle has exactly one solution, or whether a placement is right.

use serde::{Serialize, Serializer};
use standoff_core::{Fault, Generator, Placement, Square};

use super::{Context, Question, Report, Subject, Suggestion, attempt_notes, notes};
use crate::failure::Result;
use crate::read::attempt;
use crate::source::Text;
use crate::wording::counted;
use crate::write::json;

/// Asks for a verdict on a puzzle, or on an attempt at it.
pub struct Check<'a> {
    subject: &'a Subject,
    attempt: Option<Placement>,
    /// Whether several solutions are followed by a search for a change that leaves one.
    pub suggests: bool,
}

impl<'a> Check<'a> {
    /// Reads the attempt, if there is one.
    pub fn new(subject: &'a Subject, attempt: Option<&Text>) -> Result<Self> {
        let read = |text| attempt::parse(text, &subject.puzzle, &subject.description.catalogue);
        Ok(Self::of(subject, attempt.map(read).transpose()?))
    }

    /// For an attempt that has been read.
    pub fn of(subject: &'a Subject, attempt: Option<Placement>) -> Self {
        Self { subject, attempt, suggests: true }
    }
}

/// The answer in a word.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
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

impl From<&standoff_core::Verdict> for Verdict {
    fn from(verdict: &standoff_core::Verdict) -> Self {
        match verdict {
            standoff_core::Verdict::None => Self::None,
            standoff_core::Verdict::Unique(_) => Self::Unique,
            standoff_core::Verdict::Several(..) => Self::Several,
        }
    }
}

/// A verdict and its evidence.
pub struct Finding {
    /// The answer in a word.
    pub verdict: Verdict,
    board: String,
    /// The solutions, or the attempt.
    pub placements: Vec<Placement>,
    /// Where two solutions differ.
    pub differences: Vec<Square>,
    /// For several solutions under a rule on regions, what would leave one.
    pub suggestion: Option<Suggestion>,
    /// What is wrong with the attempt.
    pub faults: Vec<Fault>,
    /// Set if the attempt breaks no rule but lacks pieces: whether they can be added, if that is known.
    pub partial: Option<Option<bool>>,
    verified_by: Option<String>,
}

impl Finding {
    /// Whether no piece attacks more than it may.
    pub fn is_safe(&self) -> bool {
        !attempt_notes::has_attacks(&self.faults)
    }

    /// Whether an attempt was judged, and not the puzzle.
    pub fn is_of_attempt(&self) -> bool {
        matches!(self.verdict, Verdict::Valid | Verdict::Invalid)
    }
}

impl Question for Check<'_> {
    type Answer<'a> = Finding;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Finding) -> Result<()>,
    ) -> Result<Report> {
        let puzzle = &self.subject.puzzle;
        let computation = context.start(puzzle, self.subject.title());
        let (mut faults, mut differing, mut partial, mut turned) =
            (Vec::new(), Vec::new(), None, None);
        let (verdict, outcome, placements) = match &self.attempt {
            Some(attempt) => {
                faults = computation.solver().judge(attempt)?;
                let verdict = if faults.is_empty() { Verdict::Valid } else { Verdict::Invalid };
                partial = attempt_notes::partial(attempt, &faults, &computation)?;
                if verdict == Verdict::Invalid {
                    turned = attempt_notes::other_way_up(attempt, &computation);
                }
                let outcome = match partial {
                    Some(_) if attempt_notes::has_attacks(&faults) => "found unfinished".into(),
                    Some(_) => "found safe but unfinished".into(),
                    None => counted(faults.len(), "fault") + " found",
                };
                (verdict, outcome, vec![attempt.clone()])
            }
            None => match computation.solver().verdict()? {
                standoff_core::Verdict::None => {
                    (Verdict::None, "no solution, proved".into(), vec![])
                }
                standoff_core::Verdict::Unique(only) => {
                    (Verdict::Unique, "one solution, proved".into(), vec![only])
                }
                standoff_core::Verdict::Several(one, other) => {
                    differing = differences(&one, &other);
                    (Verdict::Several, "two solutions found".into(), vec![one, other])
                }
            },
        };
        let report =
            Report::new(&computation, outcome, matches!(verdict, Verdict::Unique | Verdict::Valid))
                .hint(computation.reason().filter(|_| verdict == Verdict::None))
                .hint(notes::hints(&self.subject.description, puzzle, verdict != Verdict::None))
                .hint(turned);
        let (board, verified_by) = (puzzle.board().to_string(), computation.verified_by());
        let seeks = self.suggests && verdict == Verdict::Several;
        let suggestion = if seeks { Suggestion::seek(&computation)? } else { None };
        let givens = "`standoff generate` with this puzzle adds givens that leave one";
        let is_small = Generator::givens(puzzle).is_ok();
        let report = report.hint(
            (seeks && is_small && !matches!(suggestion, Some(Suggestion::Found(_))))
                .then_some(givens),
        );
        show(Finding {
            suggestion,
            verdict,
            board,
            placements,
            differences: differing,
            faults,
            partial,
            verified_by,
        })
        .map(|()| report)
    }
}

impl Serialize for Finding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Line<'a> {
            verdict: Verdict,
            board: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            solutions: Option<Vec<json::Pieces<'a>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            differences: Option<json::Squares<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            suggestion: Option<&'a Suggestion>,
            #[serde(skip_serializing_if = "Option::is_none")]
            faults: Option<Vec<Complaint<'a>>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            partial: Option<bool>,
            #[serde(skip_serializing_if = "Option::is_none")]
            completable: Option<Option<bool>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            verified_by: Option<&'a str>,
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
            verdict: self.verdict,
            board: &self.board,
            solutions: (!self.is_of_attempt())
                .then(|| self.placements.iter().map(json::Pieces).collect()),
            differences: (self.verdict == Verdict::Several)
                .then_some(json::Squares(&self.differences)),
            suggestion: self.suggestion.as_ref(),
            faults: self.is_of_attempt().then(|| complaints.collect()),
            partial: self.partial.map(|_| true),
            completable: self.partial,
            verified_by: self.verified_by.as_deref(),
        };
        line.serialize(serializer)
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
