//! The deductions that solve a puzzle.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize, Serializer};
use standoff_core::{self as core, Kind, Passage, Square};
use standoff_text::failure::{Failure, Result};
use standoff_text::wording::counted;
use standoff_text::write::Format;
use standoff_text::write::json::{Named, Pieces, Squares};
use ts_rs::TS;

use super::check::Verdict;
use crate::context::{Ask, Context};
use crate::notes;
use crate::report::Report;

/// Asks for the deductions, the verdict and the grade.
#[derive(Deserialize, TS)]
pub struct Explain {}

/// One part of an explanation.
#[derive(Serialize, TS)]
#[serde(untagged)]
pub enum Explained<'a> {
    /// A step. In text, routine steps are folded together, and each such passage comes as its first step.
    Step(Deduction<'a>),
    /// What follows the last step.
    End {
        /// That of `check`.
        verdict: Verdict,
        /// For one solution.
        grade: Option<String>,
        /// For one solution, a number that grows with the work that a person needs.
        score: Option<u32>,
        /// What the steps run into, if they show that there is no solution.
        #[serde(skip_serializing_if = "Option::is_none")]
        conflict: Option<&'a str>,
        /// The last step, if there was one.
        #[serde(skip)]
        last: Option<&'a core::Deduction>,
    },
}

/// What follows, and why.
#[derive(Serialize, TS)]
pub struct Deduction<'a> {
    /// Its number, from 1. The steps of a chain have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub step: Option<usize>,
    rule: String,
    level: u32,
    uses: &'a [String],
    #[ts(as = "Pieces")]
    place: ByKind<'a>,
    #[ts(as = "Pieces")]
    exclude: ByKind<'a>,
    /// The sentence.
    pub text: String,
    focus: Squares<'a>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    chain: Vec<Deduction<'a>>,
    /// How hard it is to see.
    #[serde(skip)]
    pub grade: core::Grade,
}

impl<'a> Deduction<'a> {
    pub(super) fn new(step: Option<usize>, deduction: &'a core::Deduction) -> Self {
        Self {
            step,
            rule: deduction.technique().to_string(),
            level: deduction.grade().level(),
            uses: deduction.uses(),
            place: ByKind(deduction.placed().collect()),
            exclude: ByKind(deduction.excluded().collect()),
            text: deduction.to_string(),
            focus: Squares(deduction.focus()),
            chain: deduction.chain().iter().map(|link| Self::new(None, link)).collect(),
            grade: deduction.grade(),
        }
    }
}

impl Ask for Explain {
    type Answer<'a> = Explained<'a>;

    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Svg, Format::Png, Format::Pdf];

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Explained) -> Result<()>,
    ) -> Result<Report> {
        let subject = context.input.subject()?;
        let (description, puzzle) = (&subject.description, &subject.puzzle);
        let computation = context.start(puzzle, subject.title());
        let (mut steps, mut shown, mut written) = (Vec::new(), 0, Ok(()));
        let mut tell = |steps: &[core::Deduction], is_solved: bool| {
            let told: Vec<_> = match context.format() {
                Format::Json => {
                    steps.iter().skip(shown).map(|step| (step, step.to_string())).collect()
                }
                _ => Passage::fold(steps, is_solved)
                    .iter()
                    .skip(shown)
                    .map(|it| (&it.steps()[0], it.to_string()))
                    .collect(),
            };
            for (step, text) in told {
                shown += 1;
                if !context.format().is_picture() {
                    show(Explained::Step(Deduction { text, ..Deduction::new(Some(shown), step) }))?;
                }
            }
            Ok::<_, Failure>(shown)
        };
        let explanation = computation.solver().explain_each(|step| {
            steps.push(step.clone());
            // An easy step may turn out to be part of the endgame, and a placement waits for its crosses.
            if step.grade() > core::Grade::Easy {
                written = tell(
                    &steps[..steps.len() - usize::from(step.placed().next().is_some())],
                    false,
                )
                .map(drop);
            }
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        written?;
        let length = counted(
            tell(&steps, explanation.as_ref().is_ok_and(|it| it.grade().is_some()))?,
            "step",
        );
        let explanation = explanation?;
        let (verdict, score) = (Verdict::from(explanation.verdict()), explanation.score());
        let grade = explanation.grade().map(|grade| grade.to_string());
        let outcome = match (verdict, &grade) {
            (_, Some(grade)) => format!("{grade}, solved with {length}"),
            (Verdict::None, _) => format!("no solution, after {length}"),
            _ => format!("several solutions, after {length}"),
        };
        let report = Report::new(&computation, outcome, verdict == Verdict::Unique)
            .hint(computation.reason())
            .hint((verdict == Verdict::Several).then_some("<ask check> shows two of them"))
            .hint(notes::hints(description, puzzle, verdict != Verdict::None));
        if context.format().is_picture() {
            let picture =
                standoff_render::explanation(puzzle, &explanation, description.name.as_deref())?;
            return context.draw(&picture).map(|()| report);
        }
        let (conflict, last) = (explanation.conflict(), steps.last());
        show(Explained::End { verdict, grade, score, conflict, last }).map(|()| report)
    }
}

/// The squares of each kind that has any.
pub(super) struct ByKind<'a>(pub Vec<(&'a Kind, Square)>);

impl Serialize for ByKind<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let kinds = self.0.chunk_by(|a, b| a.0.name() == b.0.name());
        let squares = |pieces: &[(_, Square)]| Vec::from_iter(pieces.iter().map(|it| Named(it.1)));
        serializer.collect_map(kinds.map(|pieces| (pieces[0].0.name(), squares(pieces))))
    }
}
