//! The deductions that solve a puzzle.

use serde::{Serialize, Serializer};
use standoff_core::{Deduction, Explanation, Grade, Kind, Square};

use super::{Context, Question, Report, Subject, Verdict, notes};
use crate::failure::Result;
use crate::wording::counted;
use crate::write::json;

/// Asks for the deductions, the verdict and the grade.
pub struct Explain<'a>(pub &'a Subject);

/// A deduction and its number.
pub struct ExplainStep<'a> {
    /// From 1. The steps of a chain have none.
    pub number: Option<usize>,
    /// What follows, and why.
    pub deduction: &'a Deduction,
}

/// The line that ends an explanation.
#[derive(Serialize)]
pub struct ExplainEnd<'a> {
    /// That of `check`.
    pub verdict: Verdict,
    /// For one solution.
    #[serde(serialize_with = "json::displayed")]
    pub grade: Option<Grade>,
    /// What the steps run into, if they show that there is no solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflict: Option<&'a str>,
}

impl<'a> ExplainStep<'a> {
    /// The steps of an explanation.
    pub fn all_of(explanation: &'a Explanation) -> impl Iterator<Item = Self> {
        (1..)
            .zip(explanation.steps())
            .map(|(number, deduction)| Self { number: Some(number), deduction })
    }
}

impl<'a> From<&'a Explanation> for ExplainEnd<'a> {
    fn from(explanation: &'a Explanation) -> Self {
        Self {
            verdict: explanation.verdict().into(),
            grade: explanation.grade(),
            conflict: explanation.conflict(),
        }
    }
}

impl Question for Explain<'_> {
    type Answer<'a> = Explanation;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Explanation) -> Result<()>,
    ) -> Result<Report> {
        let Subject { description, puzzle } = self.0;
        let computation = context.start(puzzle, self.0.title());
        let explanation = computation.solver().explain()?;
        let (verdict, steps) =
            (Verdict::from(explanation.verdict()), counted(explanation.steps().len(), "step"));
        let outcome = match (verdict, explanation.grade()) {
            (_, Some(grade)) => format!("{grade}, solved with {steps}"),
            (Verdict::None, _) => format!("no solution, after {steps}"),
            _ => format!("several solutions, after {steps}"),
        };
        let report = Report::new(&computation, outcome, verdict == Verdict::Unique)
            .hint(computation.reason())
            .hint((verdict == Verdict::Several).then_some("`standoff check` shows two of them"))
            .hint(notes::hints(description, puzzle, verdict != Verdict::None));
        show(explanation).map(|()| report)
    }
}

/// The squares of each kind that has any.
struct ByKind<'a>(Vec<(&'a Kind, Square)>);

impl Serialize for ByKind<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let kinds = self.0.chunk_by(|a, b| a.0.name() == b.0.name());
        let squares =
            |pieces: &[(_, Square)]| Vec::from_iter(pieces.iter().map(|it| json::Named(it.1)));
        serializer.collect_map(kinds.map(|pieces| (pieces[0].0.name(), squares(pieces))))
    }
}

impl Serialize for ExplainStep<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            step: Option<usize>,
            rule: String,
            level: u32,
            uses: &'a [String],
            place: ByKind<'a>,
            exclude: ByKind<'a>,
            text: String,
            focus: json::Squares<'a>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            chain: Vec<ExplainStep<'a>>,
        }

        let deduction = self.deduction;
        let line = Line {
            step: self.number,
            rule: deduction.technique().to_string(),
            level: deduction.grade().level(),
            uses: deduction.uses(),
            place: ByKind(deduction.placed().collect()),
            exclude: ByKind(deduction.excluded().collect()),
            text: deduction.to_string(),
            focus: json::Squares(deduction.focus()),
            chain: deduction
                .chain()
                .iter()
                .map(|deduction| Self { number: None, deduction })
                .collect(),
        };
        line.serialize(serializer)
    }
}
