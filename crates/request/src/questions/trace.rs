//! A search of the textbooks, step by step.

use serde::{Deserialize, Serialize};
use standoff_core::{Action, Error, SearchMethod, Step};
use standoff_render::SearchTree;
use standoff_text::failure::{Failure, Result};
use standoff_text::read::values::keyword;
use standoff_text::source::Text;
use standoff_text::wording::counted;
use standoff_text::write::Format;
use standoff_text::write::json::{Named, Pieces, Squares};
use ts_rs::TS;

use crate::context::{Ask, Context};
use crate::notes;
use crate::options::{check_limit, seed_or_fresh};
use crate::report::Report;

/// Asks for the steps of the search, to its end unless it is told where to stop. Their picture is a tree.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Trace {
    /// The name of the method. By default it is plain backtracking.
    pub method: Option<Text>,
    /// Repeats the moves of an earlier min-conflicts.
    pub seed: Option<u64>,
    /// Whether each step also tells what is on every square: the squares that remain, or the conflicts.
    pub squares: bool,
    /// The number of the solution to stop at.
    pub limit: Option<u64>,
    /// How many steps to leave out at the start.
    pub from: u64,
    /// The number of the step to stop at.
    pub to: Option<u64>,
}

/// A step and its number.
#[derive(Serialize, TS)]
#[ts(optional_fields)]
pub struct TraceStep<'a> {
    /// From 1.
    pub step: u64,
    action: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    square: Option<Named>,
    #[serde(skip_serializing_if = "Option::is_none")]
    obstacles: Option<Squares<'a>>,
    /// Where a piece has moved from.
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Named>,
    #[serde(skip_serializing_if = "Option::is_none")]
    removed: Option<Squares<'a>>,
    /// The reason, where the other keys do not tell it.
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    focus: Option<Squares<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining: Option<Squares<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflicts: Option<Vec<(Named, u32)>>,
    /// The number of the solution, if it is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<String>,
    /// The pieces on the board.
    pub placement: Pieces<'a>,
    /// What happens, in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The library's step.
    #[serde(skip)]
    pub whole: &'a Step,
}

impl Ask for Trace {
    type Answer<'a> = TraceStep<'a>;

    const FORMATS: &[Format] = &[Format::Text, Format::Json, Format::Svg, Format::Png, Format::Pdf];

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(TraceStep) -> Result<()>,
    ) -> Result<Report> {
        check_limit(self.limit)?;
        context.refuse_engine("a trace shows a search of the textbooks, which `method` chooses")?;
        let method =
            self.method.as_ref().map(keyword(SearchMethod::ALL)).transpose()?.unwrap_or_default();
        self.check(method, context)?;
        let seed = seed_or_fresh(self.seed);
        let subject = context.input.subject()?;
        let mut tree = context
            .format()
            .is_picture()
            .then(|| SearchTree::new(&subject.puzzle).map(|it| it.with_method(method)))
            .transpose()?;
        let computation = context.start(&subject.puzzle, subject.title());
        let trace = computation.solver().trace_by(method, seed).map_err(|error| {
            Failure::from(error).with_unproved(notes::unproved(&computation.summary()))
        })?;
        let (mut steps, mut solutions) = (0, 0);
        let is_last = |step: u64| self.to.is_some_and(|last| step >= last);
        for step in trace {
            context.check()?;
            if computation.time_left().is_some_and(|left| left.is_zero()) {
                return Err(Error::TimedOut.into());
            }
            let is_solution = step.action() == Action::Solution;
            (steps, solutions) = (steps + 1, solutions + u64::from(is_solution));
            if let Some(tree) = &mut tree {
                tree.add(&step)?;
            } else if steps > self.from {
                show(TraceStep {
                    step: steps,
                    action: step.action().to_string(),
                    piece: step.piece().map(|(kind, _)| kind.name()),
                    square: step.piece().map(|(_, square)| Named(square)),
                    obstacles: Some(Squares(step.obstacles())).filter(|it| !it.0.is_empty()),
                    from: step.origin().map(Named),
                    removed: Some(Squares(step.removed())).filter(|it| !it.0.is_empty()),
                    why: step.why().filter(|_| {
                        !matches!(step.action(), Action::Attacked | Action::Attacks | Action::Full)
                    }),
                    focus: self.squares.then(|| Squares(step.focus())),
                    remaining: step.remaining().filter(|_| self.squares).map(Squares),
                    conflicts: step
                        .conflicts()
                        .filter(|_| self.squares)
                        .map(|all| all.iter().map(|&(at, number)| (Named(at), number)).collect()),
                    index: is_solution.then(|| solutions.to_string()),
                    placement: Pieces(step.placement()),
                    text: context.for_people(|| step.to_string()),
                    whole: &step,
                })?;
            }
            if self.limit == Some(solutions) || is_last(steps) {
                break;
            }
        }
        if !method.is_complete() && solutions == 0 && !is_last(steps) {
            return Err(
                Failure::from(Error::GaveUp).help("the other methods can prove that there is none")
            );
        }
        let found =
            if solutions > 0 { counted(solutions, "solution") } else { "no solution".into() };
        let seeded = if method.is_complete() {
            String::new()
        } else {
            format!(" with {}", context.name_seed(seed))
        };
        let outcome = format!("{found} after {}{seeded}", counted(steps, "step"));
        let nothing = "there is nothing to try: the pieces cannot fit, or the givens break a rule";
        let report =
            Report::new(&computation, outcome, solutions > 0).hint((steps == 0).then_some(nothing));
        let name = subject.description.name.as_deref();
        tree.iter().try_for_each(|tree| context.draw(&tree.draw(name))).map(|()| report)
    }
}

impl Trace {
    /// Refuses the options that mean nothing to a method.
    fn check(&self, method: SearchMethod, context: &Context) -> Result<()> {
        Err(Failure::input(match method.is_complete() {
            true if self.seed.is_some() => {
                "<option seed> has no effect on this search, as only min-conflicts is random"
            }
            false if self.limit.is_some_and(|limit| limit > 1) => {
                "min-conflicts ends at its first solution, and cannot list more"
            }
            false if context.format().is_picture() => {
                "min-conflicts takes no piece back, so it has no tree to draw"
            }
            _ => return Ok(()),
        }))
    }
}

/// What a method does, for someone who is about to watch it.
pub fn idea(method: SearchMethod) -> &'static str {
    match method {
        SearchMethod::ForwardChecking => {
            "Forward checking removes the squares that each piece attacks, and goes back as soon as a file has none left."
        }
        SearchMethod::Mrv => {
            "MRV, or minimum remaining values, is forward checking that always fills the file with the fewest squares left."
        }
        SearchMethod::ArcConsistency => {
            "Arc consistency also removes each square that clashes with all the squares left in another file."
        }
        SearchMethod::MinConflicts => {
            "Min-conflicts puts all pieces down, and keeps moving one that is in conflict to a square with the fewest conflicts."
        }
        _ => {
            "Backtracking tries the squares file by file, and goes back when it has tried all the squares of a file."
        }
    }
}
