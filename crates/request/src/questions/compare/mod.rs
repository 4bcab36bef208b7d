//! Pieces or puzzles side by side.

mod compared;
mod measurer;
mod row;

use serde::Deserialize;
use standoff_core::Standard;
use standoff_render::Chart;
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::read::sizes::Sizes;
use standoff_text::source::{Text, VALUE};
use standoff_text::wording::duration;
use standoff_text::write::Format;
use ts_rs::TS;
use web_time::Instant;

pub use self::compared::Compared;
use self::measurer::Measurer;
pub use self::row::{Cell, Measure, Row};
use crate::context::{Ask, Context};
use crate::input::Input;
use crate::report::Report;

/// Asks the same of several pieces or puzzles. On a range of boards their picture is a chart.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Compare {
    /// What is compared; by default, the five chess pieces.
    pub rows: Vec<Contender>,
    /// Whether the fewest pieces that cover are asked for too.
    pub cover: bool,
}

/// One of the things to compare.
#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Contender {
    /// `PIECE` or `PIECE=AMOUNT`, on the board and under the rules of the request's first puzzle.
    Piece(Text),
    /// The request's next puzzle after that, under this name.
    Puzzle(String),
}

/// The shape of a comparison, which is known before any figure is.
pub struct Layout {
    /// What is compared.
    pub compared: Vec<Compared>,
    /// What is asked of each.
    pub measures: Vec<Measure>,
    /// The range of boards, if the rows come board by board. Otherwise they come thing by thing.
    pub by_size: Option<Sizes>,
}

impl Compare {
    /// Checks each thing, and says what will be asked of it.
    pub fn layout(&self, input: &Input) -> Result<Layout> {
        let mut puzzles = input.descriptions()?.into_iter();
        let setting = puzzles.next().unwrap_or_default();
        let chess =
            Standard::CHESS.map(|piece| Contender::Piece(Text::new(VALUE, piece.to_string())));
        let read = |row: &Contender| match row {
            Contender::Piece(text) => Compared::piece(text, &setting),
            Contender::Puzzle(name) => {
                Compared::puzzle(name.clone(), puzzles.next().unwrap_or_default())
            }
        };
        let rows = if self.rows.is_empty() { &chess } else { &self.rows[..] };
        let compared: Vec<_> = rows.iter().map(read).collect::<Result<_>>()?;
        let range = compared.iter().map(|each| &each.sizes).find(|sizes| sizes.value.is_range());
        if let Some(range) = range
            && compared.iter().any(|each| each.sizes.value != range.value)
        {
            let failure =
                range.place.error("a range of boards must hold for all that are compared");
            return Err(failure.help("give it with <option board>"));
        }
        // A table of a range has room for only one or two figures of each thing.
        let by_size =
            range.map(|range| range.value.clone()).filter(|_| input.format != Format::Json);
        let mut measures = vec![Measure::Count];
        measures
            .extend([Measure::Distinct, Measure::Most].into_iter().filter(|_| by_size.is_none()));
        measures.extend(self.cover.then_some(Measure::Fewest));
        Ok(Layout { compared, measures, by_size })
    }

    fn chart(&self, layout: &Layout) -> Result<Chart> {
        let Some(sizes) = &layout.by_size else {
            return Err(Failure::input("a chart needs a range of boards")
                .help("give one, such as <key board=1..10>"));
        };
        if self.cover {
            return Err(Failure::input(
                "a chart shows counts, and has no place for <option cover>",
            )
            .help("<option format=text>, csv, markdown and json have"));
        }
        Chart::new(layout.compared.iter().map(|each| each.name.clone()).collect(), sizes.iter())
    }
}

impl Ask for Compare {
    type Answer<'a> = &'a Row;

    const FORMATS: &[Format] = {
        use Format::*;
        &[Text, Json, Csv, Markdown, Svg, Png, Pdf]
    };

    fn ask(&self, context: &Context, mut show: impl FnMut(&Row) -> Result<()>) -> Result<Report> {
        let (started, layout) = (Instant::now(), self.layout(context.input)?);
        let mut chart = context.format().is_picture().then(|| self.chart(&layout)).transpose()?;
        context.front_end.allow_overtime();
        let mut measurer = Measurer { context, measures: &layout.measures, gaps: Vec::new() };
        let (together, mut has_rows) =
            (layout.by_size.as_ref().map_or(1, |_| layout.compared.len()), false);
        let outcome = layout.compared.chunks(together).try_for_each(|group| {
            let sizes = &group[0].sizes.value;
            for size in sizes.iter() {
                let rows = group.iter().map(|each| measurer.row(each, size));
                let rows: Vec<_> = rows.collect::<Result<_>>()?;
                rows.iter().try_for_each(&mut show)?;
                has_rows = true;
                match &mut chart {
                    Some(chart) => chart.add(&size.to_string(), rows.iter().map(Row::count)),
                    None if rows.iter().all(Row::is_too_large) && sizes.only_grow_after(size) => {
                        break;
                    }
                    None => {}
                }
            }
            Ok(())
        });
        // The boards that are finished are drawn after Ctrl-C too.
        chart.filter(|_| has_rows).map_or(Ok(()), |it| context.draw(&it.draw())).and(outcome)?;

        let gaps: Vec<_> = measurer.gaps.into_iter().map(|(_, failure)| failure).collect();
        let status = gaps.iter().map(|gap| gap.status()).max().unwrap_or(Status::Answered);
        let summary = format!("Compared in {}", duration(started.elapsed()));
        let may_surprise = self.cover
            && layout.compared.iter().all(|each| each.description.rules.allow_attacks.is_none());
        let hint =
            "the pieces that cover do not attack each other; with <key allow_attacks=all> they may";
        Ok(Report { gaps, ..Report::of_many(status, Some(summary)) }
            .hint(may_surprise.then_some(hint)))
    }
}
