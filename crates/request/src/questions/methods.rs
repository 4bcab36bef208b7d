//! The methods of search, side by side.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use standoff_core::{Effort, Error, SearchMethod};
use standoff_render::Chart;
use standoff_text::failure::{Failure, Result, Status};
use standoff_text::phrase::Phrase;
use standoff_text::read::values::{items, keyword};
use standoff_text::source::Text;
use standoff_text::wording::duration;
use standoff_text::write::Format;
use ts_rs::TS;
use web_time::Instant;

use crate::context::{Ask, Context};
use crate::notes;
use crate::options::seed_or_fresh;
use crate::report::Report;

/// What each method gets for each board, if the user has set no limit.
const USUAL_TIME: Duration = Duration::from_secs(10);
/// The title of their chart.
pub(super) const CHART: &str = "Placements by size of board";

/// Asks for the work that each method takes on each board. On a range of boards its picture is a chart.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Methods {
    /// The methods; by default, all that can take the puzzle. Each text may list several.
    pub method: Vec<Text>,
    /// Whether they search for every solution, and not only for the first.
    pub all: bool,
    /// Repeats the moves of an earlier min-conflicts.
    pub seed: Option<u64>,
}

/// The work of one method on one board. The counts are in decimal, and are missing if the method did not finish.
#[derive(Serialize, TS)]
pub struct Work {
    /// The size, as `8x8`.
    pub board: String,
    /// The method's name.
    pub method: String,
    /// The pieces that were put down.
    pub placements: Option<String>,
    /// The pieces that were taken back.
    pub backtracks: Option<String>,
    /// The solutions that were met.
    pub solutions: Option<String>,
    /// Why the counts are missing, in a word or two.
    #[serde(skip)]
    pub gap: &'static str,
}

impl Methods {
    /// The methods that were asked for.
    fn chosen(&self) -> Result<Vec<SearchMethod>> {
        let named =
            self.method.iter().flat_map(items).map(|word| keyword(SearchMethod::ALL)(&word));
        let mut methods = named.collect::<Result<Vec<_>>>()?;
        if methods.is_empty() {
            methods.extend(
                SearchMethod::ALL.iter().filter(|method| method.is_complete() || !self.all),
            );
        }
        match methods.iter().all(|method| method.is_complete()) {
            true if self.seed.is_some() => {
                Err(Failure::input("<option seed> has no effect, as only min-conflicts is random"))
            }
            false if self.all => Err(Failure::input(
                "min-conflicts ends at its first solution, and cannot find them all",
            )),
            _ => Ok(methods),
        }
    }
}

impl Ask for Methods {
    type Answer<'a> = Work;

    const FORMATS: &[Format] = {
        use Format::*;
        &[Text, Json, Csv, Markdown, Svg, Png, Pdf]
    };

    fn ask(&self, context: &Context, mut show: impl FnMut(Work) -> Result<()>) -> Result<Report> {
        context.refuse_engine("the methods are searches of their own")?;
        let (description, methods, started) =
            (&context.input.description()?, self.chosen()?, Instant::now());
        let (sizes, seed) = (description.sizes()?.value, seed_or_fresh(self.seed));
        let mut chart = match context.format().is_picture() {
            true if !sizes.is_range() => {
                return Err(Failure::input("a chart needs a range of boards")
                    .help("give one, such as <key board=4..12>"));
            }
            true => Some(
                Chart::new(methods.iter().map(ToString::to_string).collect(), sizes.iter())?
                    .with_title(CHART),
            ),
            false => None,
        };
        context.front_end.allow_overtime();
        let (mut report, mut is_seeded) = (Report::of_many(Status::Answered, None), false);
        for size in sizes.iter().filter(|size| !size.is_empty()) {
            let (puzzle, mut points) = (description.puzzle_on(size)?, Vec::new());
            for &method in &methods {
                let computation = context
                    .start(&puzzle, format!("{}, {method}", notes::title(description, &puzzle)));
                let most = if self.all { u64::MAX } else { 1 };
                let effort = match computation.solver_within(USUAL_TIME).effort(method, seed, most)
                {
                    Ok(effort) => Ok(effort),
                    Err(error @ Error::UnsuitedMethod { .. }) if self.method.is_empty() => {
                        report.hints = vec![Phrase::from(error.to_string())];
                        points.push(Err("unsuited"));
                        continue;
                    }
                    // That is no failure, but what becomes of this method on such a board.
                    Err(Error::GaveUp) => {
                        report.hints.push(
                            format!("min-conflicts gave up on {size}, which proves nothing").into(),
                        );
                        Err("gave up")
                    }
                    Err(error @ Error::TimedOut) => {
                        report.gaps.push(Failure::from(error).within(&format!("{size}, {method}")));
                        report.status = Status::Limit;
                        Err("timed out")
                    }
                    Err(error) => return Err(Failure::from(error).within(&size.to_string())),
                };
                is_seeded |= !method.is_complete();
                let count =
                    |of: fn(Effort) -> u64| effort.ok().map(|effort| of(effort).to_string());
                points.push(effort.map(|effort| effort.placements.into()));
                show(Work {
                    board: size.to_string(),
                    method: method.to_string(),
                    placements: count(|it| it.placements),
                    backtracks: count(|it| it.backtracks),
                    solutions: count(|it| it.solutions),
                    gap: effort.err().unwrap_or_default(),
                })?;
            }
            chart.iter_mut().for_each(|chart| chart.add(&size.to_string(), points.clone()));
        }
        chart.iter().try_for_each(|chart| context.draw(&chart.draw()))?;
        let seeded = if is_seeded {
            format!("; min-conflicts had {}", context.name_seed(seed))
        } else {
            String::new()
        };
        let goal = if self.all { "every solution" } else { "a first solution" };
        Ok(Report {
            summary: Some(format!(
                "Searched for {goal} in {}{seeded}",
                duration(started.elapsed())
            )),
            ..report
        })
    }
}
