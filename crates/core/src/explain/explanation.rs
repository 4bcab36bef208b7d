//! All the deductions of a puzzle.

use std::ops::ControlFlow;

use super::deduction::Deduction;
use super::explainer::{Explainer, Next};
use super::grade::Grade;
use super::groups::require_size;
use super::passage::Passage;
use crate::model::{Error, Result};
use crate::runtime::Run;
use crate::solver::{Completions, Solver, Verdict};

/// The deductions that solve a puzzle, as far as it can be solved.
#[derive(Clone, Debug)]
pub struct Explanation {
    steps: Vec<Deduction>,
    verdict: Verdict,
    conflict: Option<String>,
}

impl Solver {
    /// Solves the puzzle as a person would, always by the easiest deduction that applies. It is for
    /// boards up to 30x30, and pays no heed to assumptions.
    ///
    /// ```
    /// use standoff_core::{Board, Grade, Puzzle, Solver, Standard};
    ///
    /// let queens = Puzzle::builder(Board::square(4)?).piece(Standard::Queen, 4);
    /// let explanation = Solver::new(&queens.given("queen", ["a2".parse()?]).build()?).explain()?;
    /// assert_eq!(explanation.steps()[0].to_string(), "The queen on a2 rules out the squares that it attacks.");
    /// assert_eq!(explanation.grade(), Some(Grade::Easy));
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn explain(&self) -> Result<Explanation> {
        self.explain_each(|_| ControlFlow::Continue(()))
    }

    /// The same as [`explain`](Self::explain), and `show` sees each step as soon as it is found. If it
    /// breaks, the answer is [`Error::Stopped`].
    pub fn explain_each(
        &self,
        mut show: impl FnMut(&Deduction) -> ControlFlow<()>,
    ) -> Result<Explanation> {
        require_size(self.puzzle().board())?;
        let run = self.run();
        Explanation::of(self.completions(&run)?, &mut show, &run)
    }
}

impl Explanation {
    pub(crate) fn of(
        completions: Completions,
        show: &mut dyn FnMut(&Deduction) -> ControlFlow<()>,
        run: &Run,
    ) -> Result<Self> {
        let mut explainer = Explainer::new(completions, run)?;
        let (mut position, mut steps, mut conflict) = (explainer.start(), Vec::new(), None);
        let lease = run.memory().lease(0)?;
        // Givens that break a rule leave nothing to explain.
        while conflict.is_none() && !position.is_broken(&explainer.groups) {
            match explainer.next(&position)? {
                Next::Step(step, facts) => {
                    lease.grow((1 + step.chain.len()) * (500 + 8 * step.empty.len()))?;
                    position.note(&facts);
                    if show(&step).is_break() {
                        return Err(Error::Stopped);
                    }
                    steps.push(*step);
                }
                Next::Conflict(why) => conflict = Some(why),
                Next::Nothing => break,
            }
        }
        // The verdict owes nothing to the steps, and so can check them.
        let solutions = explainer.solutions(&explainer.start(), 2)?;
        let agrees = |solution| {
            let choices = explainer.groups.choices(solution);
            position.chosen.is_within(&choices)
                && choices.is_within(&(&position.chosen | &position.open))
        };
        if !solutions.iter().all(|solution| conflict.is_none() && agrees(solution)) {
            return Err(Error::FailedCheck { fault: "a deduction rules out a solution".into() });
        }
        let verdict = Verdict::of(solutions);
        if verdict == Verdict::None {
            explainer.note_obstacle();
        }
        Ok(Self { steps, verdict, conflict })
    }

    /// The deductions, in order. Where there are several solutions, they end with what all share.
    pub fn steps(&self) -> &[Deduction] {
        &self.steps
    }

    /// Whether the puzzle has no solution, one, or several.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }

    /// The grade of the hardest step, if the puzzle has exactly one solution.
    pub fn grade(&self) -> Option<Grade> {
        let hardest = self.steps.iter().map(Deduction::grade).max().unwrap_or(Grade::Easy);
        matches!(self.verdict, Verdict::Unique(_)).then_some(hardest)
    }

    /// A number that grows with the work that a person needs, if the puzzle has exactly one solution. It is finer
    /// than the grade, as it adds up all the steps.
    pub fn score(&self) -> Option<u32> {
        self.grade().map(|_| self.steps.iter().map(Deduction::work).sum::<f32>().round() as u32)
    }

    /// The steps as a person would tell them, with the routine ones folded together.
    pub fn passages(&self) -> Vec<Passage<'_>> {
        Passage::fold(&self.steps, self.grade().is_some())
    }

    /// A sentence on why nothing can follow the last step, if the steps show that there is no solution.
    pub fn conflict(&self) -> Option<&str> {
        self.conflict.as_deref()
    }
}
