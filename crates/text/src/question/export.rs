//! The puzzle for another solver.

use standoff_core::Constraints;

use super::{Context, Question, Report, Subject, notes};
use crate::failure::Result;
use crate::wording::counted;

/// Asks for constraints whose models are the solutions.
pub struct Export<'a> {
    /// The puzzle.
    pub subject: &'a Subject,
    /// Whether the solver takes sums and an objective, and not just clauses.
    pub is_linear: bool,
}

impl Question for Export<'_> {
    type Answer<'a> = &'a Constraints;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(&Constraints) -> Result<()>,
    ) -> Result<Report> {
        context.refuse_engine("an export solves nothing")?;
        let Subject { description, puzzle } = self.subject;
        let mut amounts = description.entries().into_iter().map(|entry| entry.amount);
        let optimum = amounts.find(|amount| amount.value.is_optimum());
        if let Some(amount) = optimum.filter(|_| !self.is_linear) {
            return Err(amount
                .place
                .error(format!("DIMACS cannot ask for `{}`", amount.value))
                .help("give a number, or a range such as 0..4; --format lp has an objective"));
        }
        let computation = context.start(puzzle, self.subject.title());
        let constraints = computation.solver().constraints(self.is_linear)?;
        show(&constraints)?;
        let rows = constraints.clauses.len() + constraints.sums.len();
        let rows = counted(rows, if self.is_linear { "constraint" } else { "clause" });
        let outcome = format!("{} and {rows} written", counted(constraints.variables, "variable"));
        Ok(Report::new(&computation, outcome, true).hint(notes::hints(description, puzzle, true)))
    }
}
