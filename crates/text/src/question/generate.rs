//! New puzzles, each with one solution.

use std::collections::HashSet;

use serde::{Serialize, Serializer};
use standoff_core::{Generated, Generator, Grade, Puzzle};
use web_time::Instant;

use super::{Context, Question, Report};
use crate::failure::{Failure, Result, Status};
use crate::read::description::Description;
use crate::wording::{counted, duration};
use crate::write::keys::{Keys, region_rows};
use crate::write::{caption, json, position};

/// A run gives up when so many seeds in a row only repeat its puzzles.
const MOST_REPEATS: u32 = 100;

/// Asks for new regions where the description has stars and no regions, and otherwise for givens.
pub struct Generate<'a> {
    description: &'a Description,
    generator: Generator,
    /// The puzzles take these in turn.
    grades: Vec<Grade>,
    seed: u64,
    limit: u64,
}

/// A new puzzle.
pub struct NewPuzzle<'a> {
    /// Its place in the run, from 1.
    pub number: u64,
    /// The seed that gives it alone.
    pub seed: u64,
    /// The puzzle, its solution and its grade.
    pub generated: Generated,
    description: &'a Description,
}

impl<'a> Generate<'a> {
    /// Fails if it is known that there is no such puzzle. Without a `limit`, there is one puzzle for
    /// each grade, or just one.
    pub fn new(
        description: &'a Description,
        grades: &[Grade],
        seed: u64,
        limit: Option<u64>,
    ) -> Result<Self> {
        let generator = match wanted_regions(description)? {
            Some((side, stars)) => Generator::regions(side, stars)?,
            None => Generator::givens(&description.puzzle()?)?,
        };
        grades.iter().try_for_each(|&grade| generator.clone().grade(grade).check_grade())?;
        let limit = limit.unwrap_or(grades.len().max(1) as u64);
        Ok(Self { description, generator, grades: grades.to_vec(), seed, limit })
    }

    /// How many puzzles it makes.
    pub fn limit(&self) -> u64 {
        self.limit
    }

    /// Whether it makes regions, and not givens.
    pub fn draws_regions(&self) -> bool {
        self.description.regions.is_none()
            && matches!(wanted_regions(self.description), Ok(Some(_)))
    }
}

/// The side and the stars. With no board, the side is the usual one for the stars.
fn wanted_regions(description: &Description) -> Result<Option<(u32, u32)>> {
    let is_plain = description.has_only_size_and_stars();
    let stars = match description.rules.stars {
        _ if description.regions.is_some() => return Ok(None),
        None if description.size.is_some() || !is_plain => return Ok(None),
        stars => stars.unwrap_or(1),
    };
    if !is_plain {
        return Err(Failure::input("regions are generated from a size and `stars` alone")
            .help("leave out the other keys; or give the regions too, and givens are generated"));
    }
    if description.size.is_none() {
        return Ok(Some((stars.saturating_mul(4).saturating_add(2).max(9), stars)));
    }
    let sizes = description.sizes()?;
    match sizes.value.first() {
        _ if sizes.value.is_range() => {
            Err(sizes.place.error("this command takes one board, not a range"))
        }
        size if size.width == size.height => Ok(Some((size.width, stars))),
        _ => Err(sizes
            .place
            .error("with the same stars in each rank and file, a board must be square")),
    }
}

impl Question for Generate<'_> {
    type Answer<'a> = NewPuzzle<'a>;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(NewPuzzle<'_>) -> Result<()>,
    ) -> Result<Report> {
        if self.draws_regions() {
            context.refuse_engine("regions are made by a search of their own")?;
        }
        let (started, start) = (Instant::now(), self.generator.puzzle());
        let (mut seed, mut made, mut repeats) = (self.seed, HashSet::new(), 0);
        let (mut grades, mut title) = (self.grades.iter().cycle().peekable(), String::new());
        while (made.len() as u64) < self.limit {
            let number = made.len() as u64 + 1;
            let label = format!("puzzle {number} of {}", self.limit);
            let generator = self.generator.clone().limits_of(&context.start(start, label).solver());
            let generator =
                grades.peek().into_iter().copied().copied().fold(generator, Generator::grade);
            let generated = generator.generate(seed)?;
            title = caption::summary(generated.puzzle());
            if made.insert(text_of(generated.puzzle())) {
                show(NewPuzzle { number, seed, generated, description: self.description })?;
                (repeats, _) = (0, grades.next());
            } else if repeats == MOST_REPEATS {
                let found = counted(made.len(), "different puzzle");
                return Err(Failure::limit(format!("only {found} turned up")));
            } else {
                repeats += 1;
            }
            seed = Generator::next_seed(seed);
        }
        let (puzzles, time) = (counted(self.limit, "puzzle"), duration(started.elapsed()));
        let summary = format!("{title}: {puzzles} made with --seed {} in {time}", self.seed);
        let is_bare = self.description.has_only_size_and_stars() && !self.draws_regions();
        let hints = [
            (
                is_bare,
                "these are chess queens; --stars 1 makes regions, as in the daily Queens puzzle",
            ),
            (
                made.contains(&text_of(start)),
                "the puzzle had one solution already, and needs no more givens",
            ),
        ];
        let hints = hints.into_iter().filter_map(|(applies, hint)| applies.then_some(hint));
        Ok(Report::of_many(Status::Answered, Some(summary))
            .hint(self.description.remarks())
            .hint(hints))
    }
}

fn text_of(puzzle: &Puzzle) -> String {
    Keys::of(puzzle).to_string()
}

impl NewPuzzle<'_> {
    /// The name of the puzzle that it was made from.
    pub fn name(&self) -> Option<&str> {
        self.description.name.as_deref()
    }

    /// Writes it as a puzzle file, with its grade and seed in the description.
    pub fn toml(&self) -> String {
        let about =
            format!("Graded {}. Generated with seed {}.", self.generated.grade(), self.seed);
        let mut keys = self.description.keys(self.generated.puzzle());
        keys.set(&["description"], Some(about));
        keys.to_string()
    }
}

impl Serialize for NewPuzzle<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(skip_serializing_if = "Option::is_none")]
            regions: Option<Vec<String>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            stars: Option<u32>,
            #[serde(skip_serializing_if = "Option::is_none")]
            given: Option<json::Pieces<'a>>,
            #[serde(skip_serializing_if = "Option::is_none")]
            toml: Option<String>,
            grade: String,
            solution: json::Pieces<'a>,
            seed: String,
        }

        let puzzle = self.generated.puzzle();
        let (givens, stars) = (position::givens(puzzle), caption::stars(puzzle));
        // Where regions and stars are not the whole puzzle, they are left out, lest they be taken for it.
        let is_whole = stars.is_some()
            && self.description.regions.is_none()
            && !puzzle.board().regions().is_empty();
        let line = Line {
            regions: region_rows(puzzle.board()).filter(|_| is_whole),
            stars: stars.filter(|_| is_whole),
            given: (!is_whole).then_some(json::Pieces(&givens)),
            toml: (!is_whole).then(|| self.toml()),
            grade: self.generated.grade().to_string(),
            solution: json::Pieces(self.generated.solution()),
            seed: self.seed.to_string(),
        };
        line.serialize(serializer)
    }
}
