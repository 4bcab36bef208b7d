//! How many solutions there are, on one board or on each of a range.

use std::ops::ControlFlow;

use standoff_core::{Census, Engine, Ledger, Puzzle, Shard, Solver};
use web_time::Instant;

use super::{BoardCount, Computation, Context, Question, Report, notes};
use crate::failure::{Result, Status};
use crate::read::description::Description;
use crate::read::size::Sizes;
use crate::wording::{counted, duration, either};

/// Does the jobs of a blank ledger, and keeps them somewhere as it goes, or takes them from there.
pub type Keeper<'a> = &'a dyn Fn(&Solver, Ledger) -> Result<Ledger>;

/// Asks for the count of each board that a description has.
pub struct Count<'a> {
    /// The puzzle, on one board or a range.
    pub description: &'a Description,
    /// What the count is broken down by.
    pub census: Census,
    /// Whether rotations and reflections of a solution count once.
    pub distinct: bool,
    /// Whether a range ends at the first board that meets a limit, as a sequence must have no gap.
    pub ends_at_gap: bool,
    /// What keeps a checkpoint, if anything does.
    pub keeper: Option<Keeper<'a>>,
}

impl Question for Count<'_> {
    type Answer<'a> = (&'a Puzzle, BoardCount);

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Self::Answer<'_>) -> Result<()>,
    ) -> Result<Report> {
        let sizes = self.description.sizes()?.value;
        if sizes.is_range() {
            return self.count_each(&sizes, context, show);
        }
        let puzzle = self.description.puzzle()?;
        let computation = self.start(&puzzle, context);
        let answer = self.count(&puzzle, &computation)?;
        let is_solved = !answer.count.0.is_zero();
        let outcome = counted(&answer.count.0, notes::noun(self.distinct))
            + &notes::with_pieces(&puzzle, answer.placed.filter(|_| is_solved));
        let report = Report::new(&computation, outcome, true)
            .hint(computation.reason().filter(|_| !is_solved))
            .hint(notes::hints(self.description, &puzzle, is_solved));
        show((&puzzle, answer)).map(|()| report)
    }
}

impl Count<'_> {
    /// A board that meets a limit is reported and left out, and the others go on.
    fn count_each(
        &self,
        sizes: &Sizes,
        context: &Context,
        mut show: impl FnMut((&Puzzle, BoardCount)) -> Result<()>,
    ) -> Result<Report> {
        let (started, mut boards, mut status) = (Instant::now(), 0u64, Status::Answered);
        let (mut engines, series) = (Vec::<Engine>::new(), sizes.series());
        for size in sizes.iter() {
            context.check()?;
            let counted = self.description.puzzle_on(size).and_then(|puzzle| {
                let computation = self.start(&puzzle, context).in_series(&series);
                let answer = self.count(&puzzle, &computation);
                let answer = answer.map_err(|failure| failure.within(&size.to_string()))?;
                engines.extend(computation.summary().engine().filter(|e| !engines.contains(e)));
                show((&puzzle, answer))
            });
            match counted {
                Ok(()) => boards += 1,
                Err(failure) if failure.is_limit() => {
                    context.front_end.left_out(&failure);
                    status = Status::Limit;
                    if self.ends_at_gap || failure.is_too_large() && sizes.only_grow_after(size) {
                        break;
                    }
                }
                Err(failure) => return Err(failure),
            }
        }
        let engines = (!engines.is_empty()).then(|| format!(" (engine: {})", either(engines)));
        let summary = (boards > 0).then(|| {
            let (boards, time) = (counted(boards, "board"), duration(started.elapsed()));
            format!("{boards} counted in {time}{}", engines.unwrap_or_default())
        });
        Ok(Report::of_many(status, summary))
    }

    fn start(&self, puzzle: &Puzzle, context: &Context) -> Computation {
        context.start(puzzle, notes::title(self.description, puzzle))
    }

    fn count(&self, puzzle: &Puzzle, computation: &Computation) -> Result<BoardCount> {
        if self.keeper.is_some() {
            let totals = Ledger::merge(&[self.finished_ledger(computation, Shard::WHOLE)?])?;
            let engine = computation.summary().engine();
            return Ok(BoardCount::of_totals(&totals, engine, computation.elapsed()));
        }
        let solver = || computation.solver().distinct(self.distinct);
        let is_asked = |census| self.census == census;
        let by_square =
            is_asked(Census::BySquare).then(|| solver().count_by_square()).transpose()?;
        let by_amount =
            is_asked(Census::ByAmount).then(|| solver().count_by_amount()).transpose()?;
        let count = match &by_amount {
            Some(counts) => counts.iter().cloned().sum(),
            None => solver().count()?,
        };
        let (board, summary) = (puzzle.board().to_string(), computation.summary());
        let answer = BoardCount::new(board, count, summary.engine(), computation.elapsed());
        Ok(answer.with_details(summary.placed(), by_amount, by_square))
    }

    fn finished_ledger(&self, computation: &Computation, shard: Shard) -> Result<Ledger> {
        let solver = || computation.solver().distinct(self.distinct);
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
        Ok(Report::new(&computation, format!("shard {} done", self.shard), true))
    }
}
