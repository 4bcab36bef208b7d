//! A comparison over a range of boards, as a picture.

use super::entrant::Entrant;
use super::figures::{Cell, Figures, Referee};
use crate::failure::{Failure, Result};
use crate::formats::Format;
use crate::input::size::Sizes;
use crate::output::sink::Sink;
use crate::picture::{Chart, Reading};

pub fn write(
    sink: &Sink,
    format: Format,
    referee: &mut Referee,
    entrants: &[Entrant],
    sizes: Option<Sizes>,
) -> Result<()> {
    let sizes = sizes.ok_or_else(|| {
        Failure::input("a chart needs a range of boards").help("give one, such as --board 1..10")
    })?;
    if referee.questions().len() > 1 {
        return Err(Failure::input("a chart shows counts, and has no place for --cover")
            .help("--format text, csv, markdown and json have"));
    }
    let names = entrants.iter().map(|entrant| entrant.name.clone()).collect();
    let mut chart = Chart::new(names, sizes.iter())?;
    for size in sizes.iter() {
        let measured: Vec<_> =
            entrants.iter().map(|entrant| referee.measure(entrant, size)).collect::<Result<_>>()?;
        chart.add(&size.to_string(), measured.iter().map(reading).collect());
    }
    sink.write(|out| chart.draw().write(out, format))
}

fn reading(figures: &Figures) -> Reading {
    match &figures.cells[0].1 {
        Cell::Ways(count) => Reading::Known(count.clone()),
        Cell::Pieces(pieces) => Reading::Known((*pieces).into()),
        Cell::Missing(why) => Reading::Missing(why),
    }
}
