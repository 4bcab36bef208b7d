//! The solutions with each number of pieces, as bars on a linear scale.

use itertools::Itertools;
use standoff_core::{Count, Puzzle};

use super::drawing::{ACCENTS, Anchor, Drawing, GREY, INK, Type, outline};
use super::page::{self, Page};
use super::{Picture, font, magnitude};

/// Of the longest bar.
const LENGTH: f32 = 400.0;
/// Of all the bars together, at most.
const HEIGHT: f32 = 720.0;
const LABEL: f32 = 12.0;
/// The most digits that are written out.
const DIGITS: usize = 15;

/// A bar chart of the solutions with 0, 1, 2… pieces, as
/// [`Solver::count_by_amount`](standoff_core::Solver::count_by_amount) gives them, under a title or
/// else the puzzle's pieces.
pub fn bar_chart(puzzle: &Puzzle, title: Option<&str>, counts: &[Count]) -> Picture {
    bar_chart_of("solution", puzzle, title, counts)
}

/// The same, for things that are each called a `noun`.
pub fn bar_chart_of(noun: &str, puzzle: &Puzzle, title: Option<&str>, counts: &[Count]) -> Picture {
    let first = counts.iter().position(|count| !count.is_zero()).unwrap_or(0);
    let end = counts.iter().rposition(|count| !count.is_zero()).map_or(0, |last| last + 1);
    let shown = &counts[first..end];
    let digits: Vec<_> = shown.iter().map(Count::to_string).collect();
    let peak = (0..shown.len()).max_by_key(|&at| &shown[at]).unwrap_or(0);
    let pitch = (HEIGHT / shown.len().max(1) as f32).min(22.0);
    // Where the labels would touch, every few bars have one, and the longest is among them.
    let step = ((LABEL + 2.0) / pitch).ceil() as usize;

    let (left, top) =
        (font::width("pieces", LABEL).max(font::width(&end.to_string(), LABEL)) + 10.0, 26.0);
    let (mut body, mut bars, mut right) = (Drawing::default(), outline(), LENGTH);
    body.text("pieces", (left - 8.0, 8.0), Type::new(LABEL, GREY, Anchor::End));
    body.text(&format!("{noun}s"), (left + 6.0, 8.0), Type::new(LABEL, GREY, Anchor::Start));
    let length = |at: usize| match shown[at].is_zero() {
        true => 0.0,
        // However few, some solutions must not look like none.
        false => {
            let share = 10f64.powf(magnitude::log10(&digits[at]) - magnitude::log10(&digits[peak]));
            (LENGTH * share as f32).max(1.5)
        }
    };
    for (at, count) in digits.iter().enumerate() {
        let (y, thickness) =
            (top + (at as f32 + 0.5) * pitch, if step == 1 { pitch * 0.76 } else { pitch });
        bars.rectangle((left, y - thickness / 2.0), length(at), thickness);
        if at % step == peak % step {
            // The label must clear the neighbours that are level with it.
            let level = at.saturating_sub(step / 2)..(at + step / 2 + 1).min(shown.len());
            let (label, x) =
                (magnitude::label(count, DIGITS), level.map(length).fold(0.0, f32::max) + 6.0);
            let pieces = (first + at).to_string();
            body.text(&pieces, (left - 8.0, y), Type::new(LABEL, INK, Anchor::End));
            body.text(&label, (left + x, y), Type::new(LABEL, INK, Anchor::Start));
            right = right.max(x + font::width(&label, LABEL));
        }
    }
    let bottom = top + shown.len() as f32 * pitch;
    body.fill(&bars, ACCENTS[0]);
    body.stroke(outline().line([(left, top - 4.0), (left, bottom + 4.0)]), INK, 1.0);

    let total = shown.iter().cloned().sum::<Count>().to_string();
    let mut listed = (first..).zip(&digits).map(|(pieces, count)| format!("{pieces}: {count}"));
    Picture::from(Page {
        title: page::title(title, puzzle),
        subtitle: format!(
            "{}, {}",
            page::board_name(puzzle),
            magnitude::counted(&total, DIGITS, noun)
        ),
        description: format!("The {noun}s with each number of pieces. {}.", listed.join(", ")),
        body,
        width: left + right,
        height: bottom + 8.0,
        legend: Vec::new(),
    })
}
