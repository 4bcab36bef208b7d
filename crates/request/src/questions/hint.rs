//! The next deduction from a player's position, or the first mistake in it.

use serde::{Deserialize, Serialize};
use standoff_core::{self as core, Placement, Square};
use standoff_text::failure::Result;
use standoff_text::write::Format;
use standoff_text::write::json::{Pieces, Squares};
use ts_rs::TS;

use super::explain::{ByKind, Deduction};
use crate::context::{Ask, Context};
use crate::notes;
use crate::report::Report;

/// Asks what to tell a player.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Hint {
    /// Whether to offer a piece of some solution, rather than search for what several solutions share.
    pub quick: bool,
}

/// What a player is told, and the board to show it on.
#[derive(Serialize, TS)]
pub struct Advice<'a> {
    #[serde(flatten)]
    told: Told<'a>,
    /// The squares that the pieces rule out, which the hint takes to be crossed out although they are not.
    pub assumed: Squares<'a>,
    /// The library's answer.
    #[serde(skip)]
    pub hint: &'a core::Hint,
    /// The same in sentences.
    #[serde(skip)]
    pub text: &'a str,
    /// The squares that are wrong, or that the step decides.
    #[serde(skip)]
    pub marked: &'a [Square],
    /// The player's pieces, or else the givens, and the crosses.
    #[serde(skip)]
    pub position: &'a (Placement, Vec<Square>),
}

#[derive(Serialize, TS)]
#[serde(tag = "hint", rename_all = "lowercase")]
enum Told<'a> {
    Step(Deduction<'a>),
    Mistake(Remark<'a>),
    Solved(Remark<'a>),
    None(Remark<'a>),
    Several {
        #[serde(flatten)]
        remark: Remark<'a>,
        /// A piece of one of the solutions that are left.
        #[ts(as = "Pieces")]
        place: ByKind<'a>,
    },
}

#[derive(Serialize, TS)]
struct Remark<'a> {
    text: &'a str,
    squares: Squares<'a>,
}

impl Ask for Hint {
    type Answer<'a> = Advice<'a>;

    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Svg, Format::Png, Format::Pdf];

    fn ask(&self, context: &Context, mut show: impl FnMut(Advice) -> Result<()>) -> Result<Report> {
        use core::Hint::{Mistake, Solved, Step, Unsolvable};
        let subject = context.input.subject()?;
        let position = &context.input.position(&subject)?;
        let computation = context.start(&subject.puzzle, subject.title());
        let crosses =
            position.1.iter().map(|&square| (None, square)).chain(context.input.barred()?);
        let (hint, solution) =
            &computation.solver().hint_with_notes(&position.0, crosses, self.quick)?;
        let mut missing = solution.iter().flat_map(|solution| solution.pieces());
        let offer = missing.find(|&(_, square)| position.0.at(square).is_none());
        let (text, marked) = &match hint {
            Mistake(mistake) => (mistake.to_string(), mistake.squares().to_vec()),
            Step(step) => {
                (step.to_string(), step.placed().chain(step.excluded()).map(|it| it.1).collect())
            }
            Solved => ("The puzzle is solved.".into(), vec![]),
            Unsolvable => ("The puzzle has no solution.".into(), vec![]),
            _ => {
                let offer = offer.map(|(kind, square)| {
                    format!(" One of them has the next {} on {square}.", kind.noun())
                });
                let text = match self.quick {
                    true => "No simple step follows, and several solutions are left.",
                    false => {
                        "Nothing follows: several solutions are left, and they share nothing more."
                    }
                };
                (text.to_owned() + &offer.unwrap_or_default(), vec![])
            }
        };
        let remark = Remark { text, squares: Squares(marked) };
        let (told, outcome) = match hint {
            Mistake(_) => (Told::Mistake(remark), "a mistake found".into()),
            Step(step) => (
                Told::Step(Deduction::new(Some(1), step)),
                format!("a step of the grade {} found", step.grade()),
            ),
            Solved => (Told::Solved(remark), "found solved".into()),
            Unsolvable => (Told::None(remark), "no solution, proved".into()),
            _ => (
                Told::Several { remark, place: ByKind(Vec::from_iter(offer)) },
                "nothing found to follow".into(),
            ),
        };
        let report = Report::new(&computation, outcome, matches!(hint, Step(_) | Solved))
            .hint(computation.reason())
            .hint(notes::hints(&subject.description, &subject.puzzle, !matches!(hint, Unsolvable)));
        if context.format().is_picture() {
            let title = subject.description.name.as_deref();
            return context
                .draw(&standoff_render::hint(hint, text, &position.0, &position.1, title)?)
                .map(|()| report);
        }
        let mut assumed = match hint {
            Step(_) => computation.solver().ruled_out(&position.0)?,
            Mistake(mistake) => mistake.assumed().to_vec(),
            _ => Vec::new(),
        };
        assumed.retain(|square| !position.1.contains(square));
        show(Advice { told, assumed: Squares(&assumed), hint, text, marked, position })
            .map(|()| report)
    }
}
