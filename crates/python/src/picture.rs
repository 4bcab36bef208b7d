//! Pictures, as the bytes of their files.

use std::collections::BTreeMap;

use standoff_core::{Count, Placement, Square};
use standoff_render::{Booklet, Picture, Position};
use standoff_text::failure::Result;
use standoff_text::question::{self, Context, Question, Subject};

use crate::request::{self, Format};

/// Only a booklet has more puzzles than the first.
pub fn draw(
    what: request::Subject,
    format: Format,
    subjects: &[Subject],
    placement: Option<&Placement>,
    context: &Context,
) -> Result<Vec<u8>> {
    let Subject { description, puzzle } = &subjects[0];
    let title = description.name.as_deref();
    standoff_render::check_size(puzzle)?;
    let picture = match what {
        request::Subject::Position { title: own } => placement
            .map_or_else(|| Position::unsolved(puzzle), Position::new)
            .draw(own.as_deref().or(title))?,
        request::Subject::Heat { total, counts, classes } => {
            let counts = counts.iter().map(|(square, count)| Ok((square.parse()?, count.parse()?)));
            let counts: BTreeMap<Square, Count> = counts.collect::<Result<_>>()?;
            let of_square = |square| counts.get(&square).cloned().unwrap_or_default();
            standoff_render::heat_map(
                puzzle,
                title,
                (&total.parse()?, classes.read()?.noun()),
                of_square,
            )?
        }
        request::Subject::Explanation => {
            let explanation = context.start(puzzle, subjects[0].title()).solver().explain()?;
            standoff_render::explanation(puzzle, &explanation, title)?
        }
        request::Subject::Booklet { title } => booklet(title.as_deref(), subjects, context)?,
    };
    Ok(match format {
        Format::Svg => picture.svg().into_bytes(),
        Format::Png => picture.png()?,
        Format::Pdf => picture.pdf(),
    })
}

fn booklet(title: Option<&str>, subjects: &[Subject], context: &Context) -> Result<Picture> {
    Booklet::check_room(subjects.len() as u64)?;
    let (mut booklet, mut question) = (Booklet::new(title), question::Draw::new(subjects, None)?);
    (question.key, question.grades) = (true, true);
    question.ask(context, |drawn| booklet.add_drawn(&drawn))?;
    Ok(booklet.draw())
}
