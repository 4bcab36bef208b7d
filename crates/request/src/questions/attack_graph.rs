//! The pairs of pieces that clash.

use serde::{Deserialize, Serialize};
use standoff_text::failure::Result;
use standoff_text::write::json::Named;
use ts_rs::TS;

use crate::context::{Ask, Context};
use crate::report::Report;

/// Asks for the edges of the graph whose vertices are the pieces on their squares.
#[derive(Deserialize, TS)]
pub struct AttackGraph {}

/// Each piece is the name of its kind and its square.
#[derive(Serialize, TS)]
pub struct Edges<'a> {
    edges: Vec<[(&'a str, Named); 2]>,
}

impl Ask for AttackGraph {
    type Answer<'a> = Edges<'a>;

    fn ask(&self, context: &Context, mut show: impl FnMut(Edges) -> Result<()>) -> Result<Report> {
        let subject = context.input.subject()?;
        let pairs = context.start(&subject.puzzle, subject.title()).solver().clashes()?.into_iter();
        let piece =
            |(kind, square): (usize, _)| (subject.puzzle.kinds()[kind].name(), Named(square));
        show(Edges { edges: pairs.map(|pair| pair.map(piece)).collect() }).map(Report::silent)
    }
}
