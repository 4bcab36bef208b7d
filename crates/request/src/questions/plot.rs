//! The picture of counts that have been made already.

use std::collections::BTreeMap;

use serde::Deserialize;
use standoff_core::{Count, Square};
use standoff_render::Chart;
use standoff_text::failure::Result;
use standoff_text::write::Format;
use ts_rs::TS;

use super::methods;
use crate::classes::Classes;
use crate::context::{Ask, Context};
use crate::report::Report;

/// Asks for a picture of these counts, which are in decimal.
#[derive(Deserialize, TS)]
pub struct Plot {
    counts: Counts,
    #[serde(flatten)]
    classes: Classes,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
enum Counts {
    /// For a heat map: the total, and the count of each square.
    Squares(String, BTreeMap<String, String>),
    /// For a bar chart.
    Amounts(Vec<String>),
    /// For a chart: the names of its lines, and each board with a count for each line, if that is known.
    Boards { names: Vec<String>, boards: Vec<(String, Vec<Option<String>>)>, are_placements: bool },
}

impl Ask for Plot {
    type Answer<'a> = ();

    const FORMATS: &[Format] = &[Format::Svg, Format::Png, Format::Pdf];

    fn ask(&self, context: &Context, _: impl FnMut(()) -> Result<()>) -> Result<Report> {
        let noun = self.classes.noun();
        let picture = match &self.counts {
            Counts::Squares(total, counts) => {
                let subject = context.input.subject()?;
                let counts =
                    counts.iter().map(|(square, count)| Ok((square.parse()?, count.parse()?)));
                let counts: BTreeMap<Square, Count> = counts.collect::<Result<_>>()?;
                let count = |square| counts.get(&square).cloned().unwrap_or_default();
                standoff_render::heat_map(
                    &subject.puzzle,
                    subject.description.name.as_deref(),
                    (&total.parse()?, noun),
                    count,
                )?
            }
            Counts::Amounts(counts) => {
                let subject = context.input.subject()?;
                let counts =
                    counts.iter().map(|count| count.parse()).collect::<Result<Vec<_>, _>>()?;
                standoff_render::bar_chart_of(
                    noun,
                    &subject.puzzle,
                    subject.description.name.as_deref(),
                    &counts,
                )
            }
            Counts::Boards { names, boards, are_placements } => {
                let mut chart = Chart::new(names.clone(), boards.iter())?;
                for (board, counts) in boards {
                    chart.add(
                        board,
                        counts.iter().map(|count| {
                            count.as_ref().and_then(|it| it.parse().ok()).ok_or("unknown")
                        }),
                    );
                }
                if *are_placements { chart.with_title(methods::CHART) } else { chart }.draw()
            }
        };
        context.draw(&picture).map(Report::silent)
    }
}
