//! `compare`: pieces or puzzle files side by side.

mod chart;
mod entrant;
mod figures;

use std::time::{Duration, Instant};

use clap::Args;

use self::entrant::Entrant;
use self::figures::{Figures, Question, Referee};
use crate::args::{LimitArgs, OutputArgs, PuzzleFlags, formats};
use crate::failure::{Result, Status};
use crate::formats::{Column, Format, Table, json};
use crate::input::size::Sizes;
use crate::output::console;
use crate::output::sink::Sink;
use crate::output::wording::duration;

const FORMATS: &[Format] =
    &[Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Svg, Format::Png];

const TIME_FOR_A_CELL: Duration = Duration::from_secs(10);

const EXAMPLES: &str = "\
Examples:
  standoff compare
  standoff compare queen rook -b 1..10
  standoff compare amazon nightrider 'rook + king' R2 -b 7
  standoff compare queen=5 king=9 -b 6 --cover";

#[derive(Debug, Args)]
#[command(after_help = EXAMPLES, mut_arg("format", formats(FORMATS)))]
#[command(mut_arg("timeout", |arg| arg.help("Give up on a cell after this long, with status 3 [default: 10]")))]
#[command(mut_arg("piece", |arg| arg.help("Another row; where files are named, the pieces of each instead")))]
#[command(mut_arg("cover", |arg| arg.help("Add the fewest pieces that occupy or attack every square")))]
pub struct Compare {
    /// Pieces, as PIECE or PIECE=AMOUNT, and puzzle files [default: the five chess pieces]
    #[arg(value_name = "PIECE|FILE")]
    entrants: Vec<String>,

    #[command(flatten)]
    flags: PuzzleFlags,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

impl Compare {
    pub fn run(&self) -> Result<Status> {
        let started = Instant::now();
        let mut questions = vec![Question::Count, Question::Distinct, Question::Most];
        // Here `--cover` adds a column, and leaves the others as they are.
        let (mut flags, mut asked) =
            (self.flags.clone(), crate::input::description::Description::default());
        self.flags.apply(&mut asked)?;
        let wants_fewest = asked.rules.cover == Some(true);
        if wants_fewest {
            flags.cover = None;
            questions.push(Question::Fewest);
        }
        let entrants = entrant::gather(&self.entrants, &flags)?;
        let range = entrant::shared_range(&entrants)?;
        let (format, sink) = self.output.open(FORMATS)?;
        if range.is_some() && format != Format::Json {
            questions.retain(|question| question.is_shown_by_size());
        }

        let limits = LimitArgs {
            timeout: self.limits.timeout.or(Some(TIME_FOR_A_CELL)),
            ..self.limits.clone()
        };
        let mut referee = Referee::new(limits, questions);
        match (format, range) {
            (Format::Json, _) => write_json(&sink, &mut referee, &entrants)?,
            (Format::Svg | Format::Png, range) => {
                chart::write(&sink, format, &mut referee, &entrants, range)?
            }
            (_, None) => write_by_entrant(&sink, format, &mut referee, &entrants)?,
            (_, Some(sizes)) => write_by_size(&sink, format, &mut referee, &entrants, &sizes)?,
        }
        sink.finish()?;
        console::summary(&format!("Compared in {}", duration(started.elapsed())));
        if wants_fewest
            && entrants.iter().all(|entrant| entrant.description.rules.allow_attacks.is_none())
        {
            console::hint(
                "the pieces that cover do not attack each other; with --allow-attacks all they may",
            );
        }
        Ok(referee.report_gaps())
    }
}

/// A line for each entrant and board.
fn write_json(sink: &Sink, referee: &mut Referee, entrants: &[Entrant]) -> Result<()> {
    for entrant in entrants {
        for size in entrant.sizes.value.iter() {
            let figures = referee.measure(entrant, size)?;
            sink.show(|out| json::write(out, &figures))?;
            if figures.is_too_large() && entrant.sizes.value.only_grow_after(size) {
                break;
            }
        }
    }
    Ok(())
}

/// A row for each entrant, and a column for each figure.
fn write_by_entrant(
    sink: &Sink,
    format: Format,
    referee: &mut Referee,
    entrants: &[Entrant],
) -> Result<()> {
    let figures = referee.questions().iter().flat_map(|question| question.figures());
    let figures = figures.map(|figure| Column::numbers(figure.title).keyed(figure.key));
    let columns = [Column::names("name"), Column::numbers("board")].into_iter().chain(figures);
    let table =
        Table::new(format, columns.chain([Column::numbers("time").keyed("seconds")]).collect());
    let mut rows = Vec::new();
    for entrant in entrants {
        let figures = referee.measure(entrant, entrant.sizes.value.first())?;
        let time = if format == Format::Csv {
            json::seconds(figures.time).to_string()
        } else {
            duration(figures.time)
        };
        let cells: Vec<_> = cells(&figures, format).collect();
        rows.push([figures.name, figures.board].into_iter().chain(cells).chain([time]).collect());
    }
    sink.write(|out| table.write_all(out, &rows))
}

/// A column for each entrant, and a row for each board as soon as it is ready.
fn write_by_size(
    sink: &Sink,
    format: Format,
    referee: &mut Referee,
    entrants: &[Entrant],
    sizes: &Sizes,
) -> Result<()> {
    let mut columns = vec![Column::numbers("board").at_least(sizes.last().to_string().len())];
    for entrant in entrants {
        for question in referee.questions() {
            columns.push(match question {
                Question::Count => {
                    Column::numbers(&entrant.name).at_least(entrant.likely_digits(sizes.last()))
                }
                other => Column::numbers(&format!("{} {}", entrant.name, other.figures()[0].key)),
            });
        }
    }
    let mut table = Table::new(format, columns);
    sink.show(|out| table.write_head(out))?;
    for size in sizes.iter() {
        let measured: Vec<_> =
            entrants.iter().map(|entrant| referee.measure(entrant, size)).collect::<Result<_>>()?;
        let counts = measured.iter().flat_map(|figures| cells(figures, format));
        let row: Vec<_> = [size.to_string()].into_iter().chain(counts).collect();
        sink.show(|out| table.write_row(out, &row))?;
        if measured.iter().all(Figures::is_too_large) && sizes.only_grow_after(size) {
            break;
        }
    }
    Ok(())
}

/// A spreadsheet gets an empty cell where people get a word.
fn cells(figures: &Figures, format: Format) -> impl Iterator<Item = String> {
    figures.cells.iter().map(move |(_, cell)| {
        if format == Format::Csv && !cell.is_known() { String::new() } else { cell.to_string() }
    })
}
