//! One solution, or a listing.

use serde::ser::{Serialize, SerializeMap, Serializer};
use standoff_core::{Count, Error, Placement, Solver};

use super::{Classes, Context, Question, Report, Subject, notes};
use crate::failure::{Failure, Result, Unproved};
use crate::wording::counted;
use crate::write::json;

/// Asks for solutions. With nothing more said, for one.
pub struct Solve<'a> {
    /// The puzzle.
    pub subject: &'a Subject,
    /// Whether to list them all.
    pub all: bool,
    /// The most to list.
    pub limit: Option<u64>,
    /// The number of the first to show, from 1.
    pub nth: Option<Count>,
    /// With a seed, they are drawn at random.
    pub seed: Option<u64>,
    /// Of solutions that count as one, only the first is shown.
    pub classes: &'a Classes,
    /// Whether a search for an optimum that is cut short shows the best that it has found, before it
    /// fails.
    pub best: bool,
}

/// A solution and its number.
pub struct Solution<'a> {
    /// Its place in the order, from 1 and in decimal, if that is known.
    pub index: Option<&'a str>,
    /// Its pieces.
    pub placement: &'a Placement,
    /// How many solutions count as one with it, if any do.
    pub class_size: Option<u32>,
    /// Whether it is proved best, if the best so far was asked for.
    pub proved: Option<bool>,
    /// If it is not, how far the search had got.
    pub unproved: Option<&'a Unproved>,
    /// What confirmed it, if that was asked for.
    pub verified_by: Option<String>,
}

impl<'a> Solution<'a> {
    /// One of which nothing more is said.
    pub fn new(index: Option<&'a str>, placement: &'a Placement) -> Self {
        Self { index, placement, class_size: None, proved: None, unproved: None, verified_by: None }
    }

    /// The line above its board.
    pub fn title(&self) -> String {
        let title =
            || self.index.map_or("A solution".into(), |index| ["Solution ", index].concat());
        match (self.unproved, self.class_size) {
            (Some(unproved), _) => unproved.title.clone(),
            (None, Some(size)) => format!("{} (class of {size})", title()),
            (None, None) => title(),
        }
    }
}

impl Serialize for Solution<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let board = self.placement.puzzle().board();
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("index", &self.index)?;
        object.serialize_entry("board", &format_args!("{board}"))?;
        object.serialize_entry("placed", &self.placement.len())?;
        object.serialize_entry("placement", &json::Pieces(self.placement))?;
        self.class_size.iter().try_for_each(|size| object.serialize_entry("class_size", size))?;
        self.proved.iter().try_for_each(|proved| object.serialize_entry("proved", proved))?;
        if let Some(unproved) = self.unproved {
            object.serialize_entry("value", &self.placement.optimised_pieces())?;
            object.serialize_entry("bound", &unproved.bound)?;
        }
        self.verified_by.iter().try_for_each(|name| object.serialize_entry("verified_by", name))?;
        object.end()
    }
}

impl Question for Solve<'_> {
    type Answer<'a> = Solution<'a>;

    fn ask(
        &self,
        context: &Context,
        mut show: impl FnMut(Solution<'_>) -> Result<()>,
    ) -> Result<Report> {
        let puzzle = &self.subject.puzzle;
        if self.best && !puzzle.kinds().iter().any(|kind| kind.amount().is_optimum()) {
            return Err(
                Failure::from(Error::NoOptimum).within("there is no best placement to keep")
            );
        }
        let computation = context.start(puzzle, self.subject.title());
        let solver = self.classes.apply(computation.solver());
        let show_found = |index: Option<&str>, placement: &Placement| {
            context.check()?;
            let index = index.or_else(|| computation.summary().is_first().then_some("1"));
            show(Solution {
                class_size: self
                    .classes
                    .are_asked()
                    .then(|| solver.class_size(placement))
                    .transpose()?,
                proved: self.best.then_some(true),
                verified_by: computation.verified_by(),
                ..Solution::new(index, placement)
            })
        };
        let found = self.search(&solver, show_found);
        let found = found.map_err(|f| f.with_unproved(notes::unproved(&computation.summary())));
        let found = found.or_else(|failure| match failure.unproved().filter(|_| self.best) {
            Some(unproved) => {
                let best = Solution::new(None, &unproved.best);
                show(Solution { proved: Some(false), unproved: Some(unproved), ..best })?;
                Err(failure.with_unproved(None))
            }
            None => Err(failure),
        })?;
        let advice =
            notes::hints(&self.subject.description, puzzle, found.is_some() || self.nth.is_some());
        let report = match (found, self.nth.as_ref().filter(|&nth| *nth != 1)) {
            (Some(outcome), _) => Report::new(&computation, outcome, true),
            (None, Some(nth)) => {
                Report::new(&computation, format!("no solution number {nth}, proved"), false)
                    .hint(["`standoff count` tells how many there are"])
            }
            (None, None) => Report::new(&computation, "no solution, proved".into(), false)
                .hint(computation.reason()),
        };
        Ok(report.hint(advice).hint(self.classes.hints(puzzle)))
    }
}

impl Solve<'_> {
    /// Whether more than one solution may come.
    pub fn is_listing(&self) -> bool {
        self.all || self.limit.is_some()
    }

    /// Shows what was asked for, and says what that was, unless it was nothing.
    fn search(
        &self,
        solver: &Solver,
        mut show: impl FnMut(Option<&str>, &Placement) -> Result<()>,
    ) -> Result<Option<String>> {
        let (noun, one) = (self.classes.noun(), Count::from(1u32));
        let first = self.nth.clone().unwrap_or(one.clone());
        let most = self.limit.unwrap_or(if self.all { u64::MAX } else { 1 });
        let mut shown = 0;
        if let Some(seed) = self.seed {
            for (_, sample) in (0..most).zip(solver.samples(seed)) {
                let (index, placement) = sample?;
                show(Some(&(&index + &one).to_string()), &placement)?;
                shown += 1;
            }
            let drawn = format!("{} drawn with --seed {seed}", counted(shown, noun));
            return Ok((shown > 0).then_some(drawn));
        }
        let (mut index, skipped) = (first.to_string(), first.saturating_sub(one));
        if !self.is_listing() {
            let found = if self.nth.is_some() { solver.nth(skipped)? } else { solver.solve()? };
            let Some(placement) = found else { return Ok(None) };
            show(self.nth.is_some().then_some(&index), &placement)?;
            let pieces = notes::with_pieces(placement.puzzle(), Some(placement.len() as u64));
            return Ok(Some(format!("solved{pieces}")));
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
