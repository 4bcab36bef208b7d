//! One solution, or a listing.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use standoff_core::{Count, Error, Placement, Puzzle, Solver};
use standoff_render::Sheet;
use standoff_text::failure::{Failure, Result, Unproved};
use standoff_text::read::size::BoardSize;
use standoff_text::source::Text;
use standoff_text::wording::counted;
use standoff_text::write::Format;
use standoff_text::write::diagram::{Diagram, MOST_SQUARES};
use standoff_text::write::json::Pieces;
use ts_rs::TS;

use crate::classes::Classes;
use crate::computation::Computation;
use crate::context::{Ask, Context};
use crate::input::Input;
use crate::notes;
use crate::options::{Given, check_limit, exclusive, seed_or_fresh};
use crate::report::Report;

/// The time for which a count is tried before solutions are drawn at random, and the most that all of it may take.
const PROBE: Duration = Duration::from_millis(500);
const LONGEST_COUNT: Duration = Duration::from_secs(3600);
/// Where a count cannot tell how far it has got, it is taken to be hopeless on a board of more squares.
const LARGEST_UNMEASURED: u64 = 24 * 24;

/// Asks for solutions. With nothing more said, for one.
#[derive(Default, Deserialize, TS)]
#[serde(default)]
pub struct Solve {
    /// Whether to list them all.
    pub all: bool,
    /// The most to list.
    pub limit: Option<u64>,
    /// The number of the first to show, from 1.
    pub nth: Option<Text>,
    /// Whether they are drawn at random.
    pub random: bool,
    /// Repeats the draws of an earlier run. Without `random`, it asks for a solution that varies with it.
    pub seed: Option<u64>,
    /// Of solutions that count as one, only the first is shown.
    #[serde(flatten)]
    pub classes: Classes,
    /// Whether a search for an optimum that is cut short shows the best that it has found, before it
    /// fails.
    pub best: bool,
}

/// A solution and its number.
#[derive(Serialize, TS)]
#[ts(optional_fields = nullable)]
pub struct Solution<'a> {
    /// Its place in the order, from 1 and in decimal, if that is known.
    pub index: Option<&'a str>,
    board: BoardSize,
    placed: usize,
    /// Its pieces.
    pub placement: Pieces<'a>,
    /// How many solutions count as one with it, if any do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class_size: Option<u32>,
    /// Whether it is proved best, if the best so far was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    proved: Option<bool>,
    /// Its value under an objective. Or else, if it is not proved best, its number of optimised pieces.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<i64>,
    /// If it is not proved best, a number that no placement betters, if one is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    bound: Option<Option<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verified_by: Option<String>,
    /// And how far the search had got, as a line.
    #[serde(skip)]
    pub unproved: Option<&'a str>,
}

impl<'a> Solution<'a> {
    /// One of which nothing more is said.
    pub fn new(index: Option<&'a str>, pieces: &'a Placement) -> Self {
        Self {
            index,
            board: pieces.puzzle().board().into(),
            placed: pieces.len(),
            placement: Pieces(pieces),
            class_size: None,
            proved: None,
            value: pieces.puzzle().rules().objective().map(|_| pieces.value()),
            bound: None,
            verified_by: None,
            unproved: None,
        }
    }

    /// The line above its board.
    pub fn title(&self) -> String {
        let title =
            || self.index.map_or("A solution".into(), |index| ["Solution ", index].concat());
        match (self.unproved, self.class_size) {
            (Some(unproved), _) => unproved.into(),
            (None, Some(size)) => format!("{} (class of {size})", title()),
            (None, None) => title(),
        }
    }
}

impl Ask for Solve {
    type Answer<'a> = Solution<'a>;

    const FORMATS: &[Format] = {
        use Format::*;
        &[Text, Ascii, Squares, Fen, Json, Svg, Png, Pdf]
    };

    fn allow_verify(&self, _: &Input) -> Result<()> {
        exclusive(("<option verify>", true), &self.choices())
    }

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Solution) -> Result<()>,
    ) -> Result<Report> {
        let subject = context.input.subject()?;
        let (description, puzzle) = (&subject.description, &subject.puzzle);
        let nth = self.check(puzzle, context)?;
        let mut sheet = context.format().is_picture().then(|| Sheet::new(puzzle)).transpose()?;
        let computation = context.start(puzzle, subject.title());
        if self.random && context.limits.timeout.is_none() {
            self.require_countable(&computation)?;
        }
        let solver = self.classes.apply(computation.solver())?;
        let has_classes = self.classes.are_asked();
        let found = self.search(&solver, nth.clone(), context, |index, placement| {
            context.check()?;
            let index = index.or_else(|| computation.summary().is_first().then_some("1"));
            let Some(sheet) = &mut sheet else {
                return show(Solution {
                    class_size: has_classes.then(|| solver.class_size(placement)).transpose()?,
                    proved: self.best.then_some(true),
                    verified_by: computation.verified_by(),
                    ..Solution::new(index, placement)
                });
            };
            sheet.add(index, placement)
        });
        let draw = |sheet: &Sheet, which: &str| {
            context.draw(&sheet.draw(description.name.as_deref(), which))
        };
        let found = found.or_else(|failure| {
            let failure = failure.with_unproved(notes::unproved(&computation.summary()));
            let Some(unproved) = failure.unproved().filter(|_| self.best) else {
                return Err(failure);
            };
            match &mut sheet {
                Some(sheet) => {
                    sheet.mark_unproved(&unproved.title);
                    sheet.add(None, &unproved.best).and_then(|()| draw(sheet, ""))
                }
                None => show(Solution {
                    proved: Some(false),
                    value: Some(unproved.best.value()),
                    bound: Some(unproved.bound),
                    unproved: Some(&unproved.title),
                    ..Solution::new(None, &unproved.best)
                }),
            }?;
            let shown = Unproved { is_shown: true, ..unproved.clone() };
            Err(failure.with_unproved(Some(shown)))
        })?;
        let advice = notes::hints(description, puzzle, found.is_some() || nth.is_some());
        let report = match (found, nth.filter(|nth| *nth != 1)) {
            (Some(outcome), _) => {
                let report = Report::new(&computation, outcome, true);
                sheet.iter().try_for_each(|sheet| draw(sheet, &report.outcome)).map(|()| report)?
            }
            (None, Some(nth)) => {
                Report::new(&computation, format!("no solution number {nth}, proved"), false)
                    .hint(["<ask count> tells how many there are"])
            }
            (None, None) => Report::new(&computation, "no solution, proved".into(), false)
                .hint(computation.reason()),
        };
        Ok(report.hint(advice).hint(self.classes.hints(puzzle)))
    }
}

impl Solve {
    /// Whether more than one solution may come.
    fn is_listing(&self) -> bool {
        self.all || self.limit.is_some()
    }

    /// The options that say which solutions are wanted.
    fn choices(&self) -> [Given; 4] {
        [
            ("<option all>", self.all),
            ("<option nth>", self.nth.is_some()),
            ("<option limit>", self.limit.is_some()),
            ("<option random>", self.random),
        ]
    }

    /// Refuses options that do not go together, or do not suit the puzzle. It gives `nth` as a number.
    fn check(&self, puzzle: &Puzzle, context: &Context) -> Result<Option<Count>> {
        check_limit(self.limit)?;
        let [all, nth, limit, random] = self.choices();
        exclusive(random, &[all, nth])?;
        exclusive(("<option best>", self.best), &self.choices())?;
        let others = [
            all,
            nth,
            limit,
            ("<option best>", self.best),
            ("<option distinct>", self.classes.are_asked()),
        ];
        exclusive(
            ("<option seed> without <option random>", self.seed.is_some() && !self.random),
            &others,
        )?;
        if self.best && !puzzle.seeks_best() {
            return Err(
                Failure::from(Error::NoOptimum).within("there is no best placement to keep")
            );
        } else if self.best {
            context.front_end.allow_overtime();
        }
        if context.format() == Format::Fen {
            puzzle.board().require_rectangle("a FEN")?;
        }
        if context.format() == Format::Ascii && Diagram::new(puzzle).is_none() {
            let message =
                format!("{} is past the limit of {MOST_SQUARES} squares for ascii", puzzle.board());
            return Err(
                Failure::limit(message).help("<option format=squares> and json hold any board")
            );
        }
        let number = |text: &Text| {
            let number = text.trim().parse().ok().filter(|number: &Count| !number.is_zero());
            number.ok_or_else(|| text.error("expected a whole number; the first solution is 1"))
        };
        self.nth.as_ref().map(number).transpose()
    }

    /// A uniform sample needs the count. This fails if the start of that shows it to be out of reach.
    fn require_countable(&self, computation: &Computation) -> Result<()> {
        let is_hopeless = match self.classes.apply(computation.solver_within(PROBE))?.count() {
            Err(Error::TimedOut) => match computation.fraction() {
                Some(done) => PROBE.as_secs_f64() > done * LONGEST_COUNT.as_secs_f64(),
                None => computation.puzzle.board().area() > LARGEST_UNMEASURED,
            },
            Err(error) => error.is_limit(),
            Ok(_) => false,
        };
        match is_hopeless {
            true => Err(Failure::limit("<option random> must count the solutions first, and this board is too large for that")
                .help("<ask solve> with <option seed> alone gives a solution that varies with the seed, on a board of any size")
                .help("with a <option timeout>, the count is tried all the same")),
            false => Ok(()),
        }
    }

    /// Shows what was asked for, and says what that was, unless it was nothing.
    fn search(
        &self,
        solver: &Solver,
        nth: Option<Count>,
        context: &Context,
        mut show: impl FnMut(Option<&str>, &Placement) -> Result<()>,
    ) -> Result<Option<String>> {
        let (noun, one) = (self.classes.noun(), Count::from(1u32));
        let first = nth.unwrap_or(one.clone());
        let most = self.limit.unwrap_or(if self.all { u64::MAX } else { 1 });
        let mut shown = 0;
        if self.random {
            let seed = seed_or_fresh(self.seed);
            for (_, sample) in (0..most).zip(solver.samples(seed)) {
                let (index, placement) = sample?;
                show(Some(&(&index + &one).to_string()), &placement)?;
                shown += 1;
            }
            let drawn = format!("{} drawn with {}", counted(shown, noun), context.name_seed(seed));
            return Ok((shown > 0).then_some(drawn));
        }
        if let Some(seed) = self.seed {
            let Some(placement) = solver.solve_with_seed(seed)? else { return Ok(None) };
            show(None, &placement)?;
            return Ok(Some(format!(
                "solved with {} (not a uniform sample)",
                context.name_seed(seed)
            )));
        }
        let (mut index, skipped) = (first.to_string(), first.saturating_sub(one));
        if !self.is_listing() {
            let found = if self.nth.is_some() { solver.nth(skipped)? } else { solver.solve()? };
            let Some(placement) = found else { return Ok(None) };
            show(self.nth.is_some().then_some(&index), &placement)?;
            let pieces = notes::with_pieces(placement.puzzle(), Some(placement.len() as u64));
            let value = placement
                .puzzle()
                .rules()
                .objective()
                .map(|_| notes::optimised(placement.puzzle(), placement.value()));
            return Ok(Some(format!(
                "solved{pieces}{}",
                value.map(|value| format!(", for {value}")).unwrap_or_default()
            )));
        }
        for (_, placement) in (0..most).zip(solver.solutions_from(skipped)) {
            show(Some(&index), &placement?)?;
            increment(&mut index);
            shown += 1;
        }
        let listed = if shown < most && self.nth.is_none() { "" } else { " listed" };
        Ok((shown > 0).then(|| counted(shown, noun) + listed))
    }
}

/// Adds one to a number in decimal. An index has any size, and this spares converting each.
fn increment(number: &mut String) {
    let length = number.len();
    number.truncate(number.trim_end_matches('9').len());
    let carried = length - number.len();
    let digit = number.pop().unwrap_or('0');
    number.push((digit as u8 + 1).into());
    number.extend(std::iter::repeat_n('0', carried));
}

#[cfg(test)]
mod tests {
    #[test]
    fn incrementing_counts() {
        let mut number = "1".to_owned();
        for expected in 2..1200 {
            super::increment(&mut number);
            assert_eq!(number, expected.to_string());
        }
    }
}
