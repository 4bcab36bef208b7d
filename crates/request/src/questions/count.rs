//! How many solutions there are, on one board or on each of a range.

use std::ops::ControlFlow;
use std::time::Duration;

use serde::Deserialize;
use standoff_core::{Census, Error, Ledger, Puzzle, Shard};
use standoff_text::failure::{Failure, Result};
use standoff_text::read::description::Description;
use standoff_text::read::ledgers;
use standoff_text::read::sizes::Sizes;
use standoff_text::source::{Located, Text};
use standoff_text::wording::counted;
use standoff_text::write::Format;
use standoff_text::write::json::Named;
use ts_rs::TS;

use super::board_count::BoardCount;
use crate::board_range::{BoardRange, Term};
use crate::classes::Classes;
use crate::computation::Computation;
use crate::context::{Ask, Context};
use crate::input::Input;
use crate::notes;
use crate::options::{exclusive, one_board};
use crate::report::Report;

/// Asks for the count of each board that the puzzle has.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Count {
    /// Which solutions count as one.
    #[serde(flatten)]
    pub classes: Classes,
    /// Whether to count the solutions with each number of pieces. Their picture is a bar chart.
    pub by_amount: bool,
    /// Whether to count the solutions that occupy each square. Their picture is a heat map.
    pub by_square: bool,
    /// One part of the count, such as `3/64`. It comes as a file, and is no answer until all are merged.
    pub shard: Option<Text>,
    /// The text of a finished shard of the same count. This shard is then cut into jobs as that was.
    pub like: Option<String>,
    /// Whether the front end keeps a checkpoint.
    pub checkpoint: bool,
}

impl Ask for Count {
    type Answer<'a> = BoardCount;

    const FORMATS: &[Format] = {
        use Format::*;
        &[Text, Json, Csv, Markdown, Bfile, Svg, Png, Pdf]
    };

    fn allow_verify(&self, _: &Input) -> Result<()> {
        match self.checkpoint && self.shard.is_none() {
            true => Err(Failure::input("<option verify> cannot count again what a checkpoint has saved")
                .help("with <option shard=1/1> it checks a sample; or count again with another <option engine>")),
            false => Ok(()),
        }
    }

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(BoardCount) -> Result<()>,
    ) -> Result<Report> {
        let description = &context.input.description()?;
        let sizes = description.sizes()?;
        self.check(&sizes, context.format())?;
        if let Some(shard) = &self.shard {
            return self.shard(shard, description, context);
        }
        if sizes.value.is_range() {
            return BoardRange::new(description, &sizes.value).each(context, "counted", |term| {
                show(self.count_term(&term, context)?).map(ControlFlow::Continue)
            });
        }
        let puzzle = &description.puzzle()?;
        if context.format().is_picture() && self.by_square {
            standoff_render::check_size(puzzle)?;
        }
        let computation = context.start(puzzle, notes::title(description, puzzle));
        let answer = self.count(&computation, context)?;
        let is_solved = !answer.count.0.is_zero();
        let outcome = counted(&answer.count.0, self.classes.noun())
            + &notes::with_pieces(puzzle, answer.placed.filter(|_| is_solved));
        let report = Report::new(&computation, outcome, true)
            .hint(computation.reason().filter(|_| !is_solved))
            .hint(notes::hints(description, puzzle, is_solved))
            .hint(self.classes.hints(puzzle));
        match context.format().is_picture() {
            true => self.draw(answer, puzzle, description.name.as_deref(), context),
            false => show(answer),
        }?;
        Ok(report)
    }
}

impl Count {
    /// What the count is broken down by.
    pub fn census(&self) -> Census {
        match (self.by_amount, self.by_square) {
            (true, _) => Census::ByAmount,
            (_, true) => Census::BySquare,
            _ => Census::Total,
        }
    }

    /// Refuses options that do not go together, or do not suit the boards or the format.
    pub(super) fn check(&self, sizes: &Located<Sizes>, format: Format) -> Result<()> {
        self.classes.maps()?;
        exclusive(
            ("<option by_square>", self.by_square),
            &[("<option by_amount>", self.by_amount)],
        )?;
        if self.like.is_some() && self.shard.is_none() {
            return Err(Failure::input("<option like> has no effect without <option shard>"));
        }
        match (format, self.census()) {
            _ if self.shard.is_some() && !matches!(format, Format::Text | Format::Json) => {
                Err(Failure::input("a shard is written in one form, and takes no <option format>"))
            }
            _ if self.shard.is_some() => one_board(sizes, "<option shard>")
                .map_err(|failure| failure.help("count each board by itself")),
            (Format::Bfile, Census::BySquare) => Err(sizes.no_sequence()),
            (Format::Bfile, Census::ByAmount) if !sizes.value.is_range() => Ok(()),
            (Format::Bfile, _) => sizes.first_term().map(drop),
            _ if !format.is_picture() => Ok(()),
            (_, Census::BySquare) => one_board(sizes, "a heat map"),
            (_, Census::ByAmount) => one_board(sizes, "a bar chart"),
            _ => Err(Failure::input(
                "a count is drawn only with <option by_square> or <option by_amount>",
            )
            .help("<ask compare> draws a chart of the counts on a range of boards")),
        }
    }

    pub(super) fn count_term(&self, term: &Term, context: &Context) -> Result<BoardCount> {
        let (size, is_solved) = match *term {
            Term::Puzzle(computation) => return self.count(computation, context),
            Term::Empty { size, is_solved } => (size, is_solved),
        };
        let count = standoff_core::Count::from(u32::from(is_solved));
        let by_amount = self.by_amount.then(|| vec![count.clone()]);
        let by_square = self.by_square.then(Default::default);
        let answer = BoardCount::new(size, count, None, Duration::ZERO);
        Ok(answer.with_details(is_solved.then_some(0), by_amount, by_square))
    }

    fn count(&self, computation: &Computation, context: &Context) -> Result<BoardCount> {
        let (board, solver) =
            (computation.puzzle.board(), || self.classes.apply(computation.solver()));
        let grid = self.by_square.then(|| board.clone());
        if self.checkpoint {
            let totals = Ledger::merge(&[self.ledger(Shard::WHOLE, computation, context)?])?;
            let (engine, time) = (computation.summary().engine(), computation.elapsed());
            return Ok(BoardCount { grid, ..BoardCount::of_totals(&totals, engine, time) });
        }
        let by_square = if self.by_square { Some(solver()?.count_by_square()?) } else { None };
        let by_amount = if self.by_amount { Some(solver()?.count_by_amount()?) } else { None };
        let count = match &by_amount {
            Some(counts) => counts.iter().cloned().sum(),
            None => solver()?.count()?,
        };
        let summary = computation.summary();
        let answer = BoardCount::new(board.into(), count, summary.engine(), computation.elapsed());
        let answer = BoardCount { verified_by: computation.verified_by(), grid, ..answer };
        Ok(answer.with_details(summary.placed(), by_amount, by_square))
    }

    fn ledger(&self, shard: Shard, computation: &Computation, context: &Context) -> Result<Ledger> {
        if self.checkpoint {
            context.front_end.allow_overtime();
        }
        let solver = || self.classes.apply(computation.solver());
        let mut ledger = solver()?.ledger(self.census(), shard)?;
        if let Some(text) = &self.like {
            let followed =
                ledgers::parse_all(text).remove(0).and_then(|model| ledger.cut_like(&model));
            followed.map_err(|error| Failure::from(error).within("cannot follow that shard"))?;
        }
        match context.front_end.resume(&solver()?, ledger.clone(), context.input.verify) {
            Some(resumed) => resumed,
            None => {
                Ok(solver()?.fill(&mut ledger, |_| ControlFlow::Continue(())).map(|()| ledger)?)
            }
        }
    }

    fn shard(&self, text: &Text, description: &Description, context: &Context) -> Result<Report> {
        let shard = text.parse().map_err(|error: Error| Failure::from(error).at(text.place()))?;
        let puzzle = &description.puzzle()?;
        let mut computation = context.start(puzzle, notes::title(description, puzzle));
        let ledger = self.ledger(shard, &computation, context).map_err(|failure| match failure
            .cause()
        {
            Some(Error::Unverified { .. }) => failure
                .help("only the jobs of `colour-split` and `backtrack` can be checked by a sample"),
            _ => failure,
        })?;
        (context.save)(&|out| write!(out, "{ledger}"))?;
        // No checker stands in for a second engine here.
        computation.verifies = computation.summary().verified_by().is_some();
        let checked = if computation.verifies { ", and a sample of it checked," } else { "" };
        let hint = match (context.input.verify, computation.verifies) {
            (true, false) => Some("nothing was checked, as this shard's jobs are empty"),
            (true, true) if self.checkpoint => Some(
                "the sample is counted afresh; sums that the checkpoint had saved are not checked",
            ),
            _ => None,
        };
        Ok(Report::new(&computation, format!("shard {shard} done{checked}"), true).hint(hint))
    }

    fn draw(
        &self,
        answer: BoardCount,
        puzzle: &Puzzle,
        name: Option<&str>,
        context: &Context,
    ) -> Result<()> {
        let noun = self.classes.noun();
        if let Some(counts) = answer.by_amount {
            let counts = Vec::from_iter(counts.into_iter().map(|count| count.0));
            return context.draw(&standoff_render::bar_chart_of(noun, puzzle, name, &counts));
        }
        let counts = answer.by_square.unwrap_or_default();
        let count = |at| counts.get(&Named(at)).map(|count| count.0.clone()).unwrap_or_default();
        context.draw(&standoff_render::heat_map(puzzle, name, (&answer.count.0, noun), count)?)
    }
}
