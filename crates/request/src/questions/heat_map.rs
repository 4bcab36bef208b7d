//! The picture of a count by square that has been made already.

use std::collections::BTreeMap;

use serde::Deserialize;
use standoff_core::{Count, Square};
use standoff_text::failure::Result;
use standoff_text::write::Format;
use ts_rs::TS;

use crate::classes::Classes;
use crate::context::{Ask, Context};
use crate::report::Report;

/// Asks for a heat map of these counts, which are in decimal.
#[derive(Deserialize, TS)]
pub struct HeatMap {
    total: String,
    counts: BTreeMap<String, String>,
    #[serde(flatten)]
    classes: Classes,
}

impl Ask for HeatMap {
    type Answer<'a> = ();

    const FORMATS: &[Format] = &[Format::Svg, Format::Png, Format::Pdf];

    fn ask(&self, context: &Context, _: impl FnMut(()) -> Result<()>) -> Result<Report> {
        let subject = context.input.subject()?;
        let counts =
            self.counts.iter().map(|(square, count)| Ok((square.parse()?, count.parse()?)));
        let counts: BTreeMap<Square, Count> = counts.collect::<Result<_>>()?;
        let count = |square| counts.get(&square).cloned().unwrap_or_default();
        let (name, total) = (subject.description.name.as_deref(), &self.total.parse()?);
        let map =
            standoff_render::heat_map(&subject.puzzle, name, (total, self.classes.noun()), count)?;
        context.draw(&map).map(Report::silent)
    }
}
