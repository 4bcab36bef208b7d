//! New puzzles, each with one solution.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use standoff_core::{Generator, Grade, Placement, Puzzle};
use standoff_render::{Booklet, Print};
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::phrase::Phrase;
use standoff_text::read::description::Description;
use standoff_text::read::several::SEPARATOR;
use standoff_text::read::size::BoardSize;
use standoff_text::read::values::{items, keyword};
use standoff_text::source::Text;
use standoff_text::wording::{counted, duration};
use standoff_text::write::json::Pieces;
use standoff_text::write::keys::{Keys, region_rows};
use standoff_text::write::{Format, caption, position, puzzlink};
use ts_rs::TS;
use web_time::Instant;

use crate::context::{Ask, Context};
use crate::options::{check_limit, seed_or_fresh};
use crate::printing::Printing;
use crate::report::Report;

/// A run gives up when so many seeds in a row only repeat its puzzles.
const MOST_REPEATS: u32 = 100;
/// No booklet has room for more sizes, and a range of so many has some that are too large.
const MOST_SIZES: usize = 500;

/// Asks for new regions where the puzzle has stars and no regions, and otherwise for givens.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Generate {
    /// The puzzles take these grades in turn. Each text may list several.
    pub grade: Vec<Text>,
    /// Repeats the puzzles of an earlier run.
    pub seed: Option<u64>,
    /// How many puzzles to make. By default there is one for each grade, or just one.
    pub limit: Option<u64>,
    /// Whether text and pictures show the solutions. By default only a PDF does.
    pub key: Option<bool>,
    /// Their heading.
    pub title: Option<String>,
    /// How a picture looks.
    #[serde(flatten)]
    pub printing: Printing,
}

/// A new puzzle. Where regions and stars are not the whole of it, they are left out, lest they be taken
/// for it.
#[derive(Serialize, TS)]
#[ts(optional_fields = nullable)]
pub struct NewPuzzle<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stars: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    given: Option<Pieces<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    toml: Option<String>,
    /// How hard it is.
    pub grade: String,
    /// Its one solution.
    pub solution: Pieces<'a>,
    /// The seed that gives it alone.
    seed: String,
    /// Its place in the run, from 1.
    #[serde(skip)]
    pub number: usize,
}

impl Ask for Generate {
    type Answer<'a> = NewPuzzle<'a>;

    const FORMATS: &[Format] = {
        use Format::*;
        &[Toml, Json, Url, Text, Svg, Png, Pdf]
    };

    fn ask(&self, context: &Context, show: impl FnMut(NewPuzzle) -> Result<()>) -> Result<Report> {
        self.printing
            .with(self.title.as_deref(), context, |print| self.publish(print, context, show))
    }
}

impl Generate {
    fn publish(
        &self,
        print: &Print,
        context: &Context,
        mut show: impl FnMut(NewPuzzle) -> Result<()>,
    ) -> Result<Report> {
        let (description, format) = (&context.input.description()?, context.format());
        let mut booklet = None;
        let report = self.make(description, context, |number, seed, solution, grade| {
            let (puzzle, grade) = (solution.puzzle(), grade.to_string());
            let has_new_regions =
                description.regions.is_none() && !puzzle.board().regions().is_empty();
            let toml = || {
                let mut keys =
                    if has_new_regions { Keys::of(puzzle) } else { description.keys(puzzle) };
                keys.set(&["name"], description.name.clone());
                let origin = format!("Graded {grade}. Generated with seed {seed}.");
                keys.set(&["description"], Some(origin));
                keys.to_string()
            };
            match format {
                Format::Toml if number > 1 => {
                    (context.save)(&|out| write!(out, "\n{SEPARATOR}\n\n{}", toml()))
                }
                Format::Toml => (context.save)(&|out| write!(out, "{}", toml())),
                Format::Url => (context.save)(&|out| {
                    writeln!(out, "{}", puzzlink::address(puzzle).unwrap_or_default())
                }),
                _ if format.is_picture() => {
                    let solution = self.key.unwrap_or(format == Format::Pdf).then_some(solution);
                    let booklet = booklet.get_or_insert_with(|| {
                        Booklet::new(self.title.as_deref()).with_print(print)
                    });
                    booklet.add(puzzle, description.name.as_deref(), Some(&grade), solution)
                }
                _ => {
                    let (givens, stars) = (position::givens(puzzle), caption::stars(puzzle));
                    let is_whole = stars.is_some() && has_new_regions;
                    show(NewPuzzle {
                        regions: region_rows(puzzle.board()).filter(|_| is_whole),
                        stars: stars.filter(|_| is_whole),
                        given: (!is_whole).then_some(Pieces(&givens)),
                        toml: (!is_whole).then(toml),
                        grade,
                        solution: Pieces(solution),
                        seed: seed.to_string(),
                        number,
                    })
                }
            }
        });
        // However the work ends, the puzzles that were made are kept.
        booklet.iter().try_for_each(|booklet| context.draw(&booklet.draw())).and(report)
    }

    /// Refuses what the format cannot hold.
    fn check(&self, format: Format, draws_regions: bool, limit: u64) -> Result<()> {
        check_limit(self.limit)?;
        let idle = (self.key == Some(true)).then_some("<option key> has no effect on {}");
        let idle = idle.or(self.title.as_ref().map(|_| "<option title> has no effect on {}"));
        match (format, idle) {
            (Format::Url, _) if !draws_regions => Err(Failure::input(
                "an address of puzz.link holds regions and stars, but no givens",
            )
            .help("<option format=toml> holds any puzzle")),
            _ if format.is_picture() => Booklet::check_room(limit),
            (Format::Text, _) | (_, None) => Ok(()),
            (_, Some(idle)) => Err(Failure::input(Phrase::new(idle, &[&format]))
                .help("it is for text, svg, png and pdf; <ask draw> takes it for saved puzzles")),
        }
    }

    /// Hands on each different puzzle with its number, its seed, its solution and its grade.
    fn make(
        &self,
        description: &Description,
        context: &Context,
        mut take: impl FnMut(usize, u64, &Placement, Grade) -> Result<()>,
    ) -> Result<Report> {
        let grades = self.grade.iter().flat_map(items).map(|word| keyword(Grade::ALL)(&word));
        let (grades, regions) = (grades.collect::<Result<Vec<_>>>()?, wanted_regions(description)?);
        let blanks = match &regions {
            Some((sides, stars)) => sides
                .iter()
                .map(|&side| Generator::regions(side, *stars))
                .collect::<Result<_, _>>()?,
            None => vec![Generator::givens(&description.puzzle()?)?],
        };
        let limit = self.limit.unwrap_or(grades.len().max(blanks.len()) as u64);
        let mut turns =
            blanks.iter().cycle().zip(grades.iter().cycle()).take(blanks.len() * grades.len());
        turns.try_for_each(|(blank, &grade)| blank.clone().grade(grade).check_grade())?;
        self.check(context.format(), regions.is_some(), limit)?;
        if regions.is_some() {
            context.refuse_engine("regions are made by a search of their own")?;
        }
        if limit > 1 {
            context.front_end.allow_overtime();
        }

        let (started, start, first_seed) =
            (Instant::now(), blanks[0].puzzle(), seed_or_fresh(self.seed));
        let (mut seed, mut made, mut repeats) = (first_seed, HashSet::new(), 0);
        let (mut grades, mut title) = (grades.into_iter().cycle().peekable(), String::new());
        while (made.len() as u64) < limit {
            let label = format!("puzzle {} of {limit}", made.len() + 1);
            let blank = &blanks[made.len() % blanks.len()];
            let generator = blank.clone().limits_of(&context.start(blank.puzzle(), label).solver());
            let grade = grades.peek().copied().into_iter();
            let generated = grade.fold(generator, Generator::grade).generate(seed)?;
            let puzzle = generated
                .puzzle()
                .to_builder()
                .crowns(description.rules.crowns == Some(true))
                .build()?;
            title = if blanks.len() > 1 {
                counted(blanks.len(), "size")
            } else {
                caption::summary(&puzzle)
            };
            if made.insert(text_of(&puzzle)) {
                let solution = generated.solution();
                let pieces = (0..puzzle.kinds().len())
                    .flat_map(|kind| solution.squares(kind).iter().map(move |&at| (kind, at)));
                take(made.len(), seed, &Placement::new(&puzzle, pieces)?, generated.grade())?;
                (repeats, _) = (0, grades.next());
            } else if repeats == MOST_REPEATS {
                let found = counted(made.len(), "different puzzle");
                return Err(Failure::limit(format!("only {found} turned up")));
            } else {
                repeats += 1;
            }
            seed = Generator::next_seed(seed);
        }
        let (puzzles, time) = (counted(limit, "puzzle"), duration(started.elapsed()));
        let summary =
            format!("{title}: {puzzles} made with {} in {time}", context.name_seed(first_seed));
        let is_bare = description.has_only_size_and_stars()
            && regions.is_none()
            && start.board().is_rectangle();
        Ok(Report::of_many(Status::Answered, Some(summary))
            .hint(description.remarks())
            .hint(is_bare.then_some("these are chess queens; <key stars=1> makes regions, as in the daily Queens puzzle"))
            .hint(made.contains(&text_of(start)).then_some("the puzzle had one solution already, and needs no more givens")))
    }
}

/// The sides to take in turn, and the stars. With no board, the side is the usual one for the stars.
fn wanted_regions(description: &Description) -> Result<Option<(Vec<u32>, u32)>> {
    let is_plain = description.has_only_size_and_stars();
    let stars = match description.rules.stars {
        _ if description.regions.is_some() => return Ok(None),
        None if description.size.is_some() || !is_plain => return Ok(None),
        stars => stars.unwrap_or(1),
    };
    if !is_plain {
        return Err(Failure::input(
            "regions are generated only on a rectangle, from a size and `stars` alone",
        )
        .help("leave out the other keys; or give the regions too, and givens are generated"));
    }
    if description.size.is_none() {
        return Ok(Some((vec![stars.saturating_mul(4).saturating_add(2).max(9)], stars)));
    }
    let sizes = description.sizes()?;
    let side = |size: BoardSize| match (size.grid(), size.side()) {
        (None, _) => Err(sizes.place.error("regions are generated only on a rectangle")),
        (_, None) => Err(sizes
            .place
            .error("with the same stars in each row and column, a board must be square")),
        (_, Some(side)) => Ok(side),
    };
    Ok(Some((sizes.value.iter().take(MOST_SIZES).map(side).collect::<Result<_>>()?, stars)))
}

fn text_of(puzzle: &Puzzle) -> String {
    Keys::of(puzzle).to_string()
}
