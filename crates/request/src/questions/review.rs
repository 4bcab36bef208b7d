//! What a setter or a player wants to know of a puzzle: its verdict, and then what follows from that.

use serde::{Deserialize, Serialize};
use standoff_text::failure::Result;
use ts_rs::TS;

use super::check::{Check, Finding, Verdict};
use crate::context::{Ask, Context};
use crate::report::Report;

/// Asks for the verdict, and then for the grade of a puzzle with one solution.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Review {
    /// Whether several solutions are followed by a search for a change that leaves one.
    pub suggest: bool,
}

/// One part of a review. The verdict comes first, as the rest may take much longer.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Reviewed<'a> {
    /// The verdict.
    Finding(Finding<'a>),
    /// The grade, and the score.
    Grade(String, u32),
    /// The verdict again, with its suggestion.
    Suggestion(Finding<'a>),
}

impl Ask for Review {
    type Answer<'a> = Reviewed<'a>;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Reviewed) -> Result<()>,
    ) -> Result<Report> {
        let mut verdict = Verdict::None;
        let report = Check { suggest: false }.ask(context, |finding| {
            verdict = finding.verdict;
            show(Reviewed::Finding(finding))
        })?;
        if verdict == Verdict::Several && self.suggest {
            return Check { suggest: true }.ask(context, |it| show(Reviewed::Suggestion(it)));
        }
        if verdict == Verdict::Unique {
            let subject = context.input.subject()?;
            let explanation = context.start(&subject.puzzle, subject.title()).solver().explain()?;
            if let Some((grade, score)) = explanation.grade().zip(explanation.score()) {
                show(Reviewed::Grade(grade.to_string(), score))?;
            }
        }
        Ok(report)
    }
}
