//! The puzzle for another solver.

use serde::Deserialize;
use standoff_text::failure::{Failure, Result};
use standoff_text::wording::counted;
use standoff_text::write::{Format, export};
use ts_rs::TS;

use crate::context::{Ask, Context};
use crate::notes;
use crate::report::Report;

/// Asks for a file of constraints whose models are the solutions.
#[derive(Deserialize, TS)]
pub struct Export {}

impl Ask for Export {
    type Answer<'a> = ();

    const FORMATS: &[Format] = &[Format::Dimacs, Format::Lp];

    fn ask(&self, context: &Context, _: impl FnMut(()) -> Result<()>) -> Result<Report> {
        context.refuse_engine("an export solves nothing")?;
        let (subject, is_linear) = (context.input.subject()?, context.format() == Format::Lp);
        let (description, puzzle) = (&subject.description, &subject.puzzle);
        let mut amounts = description.entries().into_iter().map(|entry| entry.amount);
        let optimum = amounts.find(|amount| amount.value.is_optimum());
        if let Some(amount) = optimum.filter(|_| !is_linear) {
            return Err(amount
                .place
                .error(format!("DIMACS cannot ask for `{}`", amount.value))
                .help(
                    "give a number, or a range such as 0..4; <option format=lp> has an objective",
                ));
        }
        if puzzle.seeks_best() && !is_linear {
            return Err(
                Failure::input("DIMACS has no objective").help("<option format=lp> has one")
            );
        }
        let computation = context.start(puzzle, subject.title());
        let constraints = computation.solver().constraints(is_linear)?;
        (context.save)(&|mut out| match is_linear {
            true => export::lp(&mut out, puzzle, &constraints),
            false => export::dimacs(&mut out, puzzle, &constraints),
        })?;
        let rows = constraints.clauses.len() + constraints.sums.len();
        let rows = counted(rows, if is_linear { "constraint" } else { "clause" });
        let outcome = format!("{} and {rows} written", counted(constraints.variables, "variable"));
        Ok(Report::new(&computation, outcome, true).hint(notes::hints(description, puzzle, true)))
    }
}
