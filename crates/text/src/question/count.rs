//! How many solutions there are, on one board or on each of a range.

use std::ops::ControlFlow;
use std::time::Duration;

use standoff_core::{Census, Ledger, Puzzle, Shard, Solver};

use super::board_range::{BoardRange, Term};
use super::{BoardCount, Classes, Computation, Context, Question, Report, notes};
use crate::failure::Result;
use crate::read::description::Description;
use crate::wording::counted;

/// Does the jobs of a blank ledger, and keeps them somewhere as it goes, or takes them from there.
pub type Keeper<'a> = &'a dyn Fn(&Solver, Ledger) -> Result<Ledger>;

/// Asks for the count of each board that a description has.
pub struct Count<'a> {
    /// The puzzle, on one board or a range.
    pub description: &'a Description,
    /// What the count is broken down by.
    pub census: Census,
    /// Which solutions count as one.
    pub classes: &'a Classes,
    /// Whether a range ends at the first board that meets a limit, as a sequence must have no gap.
    pub ends_at_gap: bool,
    /// What keeps a checkpoint, if anything does.
    pub keeper: Option<Keeper<'a>>,
}

impl Question for Count<'_> {
    /// A board without a square has no puzzle.
    type Answer<'a> = (Option<&'a Puzzle>, BoardCount);

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Self::Answer<'_>) -> Result<()>,
    ) -> Result<Report> {
        let sizes = self.description.sizes()?.value;
        if sizes.is_range() {
            let range = BoardRange::new(self.description, &sizes);
            return range.each(context, "counted", self.ends_at_gap, |term| {
                show((term.puzzle(), self.count_term(&term)?)).map(ControlFlow::Continue)
            });
        }
        let puzzle = self.description.puzzle()?;
        let computation = self.start(&puzzle, context);
        let answer = self.count(&computation)?;
        let is_solved = !answer.count.0.is_zero();
        let outcome = counted(&answer.count.0, self.classes.noun())
            + &notes::with_pieces(&puzzle, answer.placed.filter(|_| is_solved));
        let report = Report::new(&computation, outcome, true)
            .hint(computation.reason().filter(|_| !is_solved))
            .hint(notes::hints(self.description, &puzzle, is_solved))
            .hint(self.classes.hints(&puzzle));
        show((Some(&puzzle), answer)).map(|()| report)
    }
}

impl Count<'_> {
    pub(super) fn count_term(&self, term: &Term) -> Result<BoardCount> {
        let (size, is_solved) = match *term {
            Term::Puzzle(computation) => return self.count(computation),
            Term::Empty { size, is_solved } => (size, is_solved),
        };
        let count = standoff_core::Count::from(u32::from(is_solved));
        let by_amount = (self.census == Census::ByAmount).then(|| vec![count.clone()]);
        let by_square = (self.census == Census::BySquare).then(Default::default);
        let answer = BoardCount::new(size, count, None, Duration::ZERO);
        Ok(answer.with_details(is_solved.then_some(0), by_amount, by_square))
    }

    fn start(&self, puzzle: &Puzzle, context: &Context) -> Computation {
        context.start(puzzle, notes::title(self.description, puzzle))
    }

    fn count(&self, computation: &Computation) -> Result<BoardCount> {
        if self.keeper.is_some() {
            let totals = Ledger::merge(&[self.finished_ledger(computation, Shard::WHOLE)?])?;
            let engine = computation.summary().engine();
            return Ok(BoardCount::of_totals(&totals, engine, computation.elapsed()));
        }
        let solver = || self.classes.apply(computation.solver());
        let is_asked = |census| self.census == census;
        let by_square =
            is_asked(Census::BySquare).then(|| solver().count_by_square()).transpose()?;
        let by_amount =
            is_asked(Census::ByAmount).then(|| solver().count_by_amount()).transpose()?;
        let count = match &by_amount {
            Some(counts) => counts.iter().cloned().sum(),
            None => solver().count()?,
        };
        let (board, summary) = (computation.puzzle.board().into(), computation.summary());
        let answer = BoardCount::new(board, count, summary.engine(), computation.elapsed());
        let answer = BoardCount { verified_by: computation.verified_by(), ..answer };
        Ok(answer.with_details(summary.placed(), by_amount, by_square))
    }

    fn finished_ledger(&self, computation: &Computation, shard: Shard) -> Result<Ledger> {
        let solver = || self.classes.apply(computation.solver());
        let mut ledger = solver().ledger(self.census, shard)?;
        match self.keeper {
            Some(keeper) => keeper(&solver(), ledger),
            None => {
                Ok(solver().fill(&mut ledger, |_| ControlFlow::Continue(())).map(|()| ledger)?)
            }
        }
    }
}

/// Asks for one part of the count of one board. That is no answer until all are merged.
pub struct CountShard<'a> {
    /// The whole count.
    pub count: Count<'a>,
    /// Which part.
    pub shard: Shard,
}

impl Question for CountShard<'_> {
    type Answer<'a> = Ledger;

    fn ask(&self, context: &Context, mut show: impl FnMut(Ledger) -> Result<()>) -> Result<Report> {
        let computation = self.count.start(&self.count.description.puzzle()?, context);
        show(self.count.finished_ledger(&computation, self.shard)?)?;
        let checked = if context.limits.verify { ", and a sample of it checked," } else { "" };
        Ok(Report::new(&computation, format!("shard {} done{checked}", self.shard), true))
    }
}
