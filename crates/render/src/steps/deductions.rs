//! The panels of an explanation.

use itertools::Itertools;
use standoff_core::{Deduction, Explanation, Kind, Puzzle, Square, Technique, Verdict};
use standoff_text::failure::Result;
use standoff_text::write::position;

use super::{Panel, Steps};
use crate::Picture;
use crate::font::Line;

/// The steps of the puzzle's explanation, each as a board with its sentence. It fails past 2,000.
pub fn explanation(
    puzzle: &Puzzle,
    explanation: &Explanation,
    title: Option<&str>,
) -> Result<Picture> {
    let (mut steps, mut number) = (Steps::new(puzzle)?, 0);
    // What a new piece rules out is seen best beside it, and halves the pages.
    let go_together = |first: &Deduction, next: &Deduction| {
        first.placed().next().is_some() && next.technique() == Technique::Attack
    };
    for together in explanation.steps().chunk_by(go_together) {
        let numbers = match together.len() {
            1 => format!("Step {}", number + 1),
            _ => format!("Steps {} and {}", number + 1, number + 2),
        };
        number += together.len();
        steps.add(panel(puzzle, &numbers, together))?;
    }
    let (heading, text) = match (explanation.verdict(), explanation.grade()) {
        (_, Some(grade)) => {
            ("Solved", format!("This is the only solution. The puzzle's grade is {grade}."))
        }
        (Verdict::None, _) => {
            ("No solution", explanation.conflict().unwrap_or_default().to_owned())
        }
        _ => ("Several solutions", "They share nothing more.".to_owned()),
    };
    let last = explanation.steps().last();
    let pieces = last.map_or_else(|| position::givens(puzzle), |last| last.placement().clone());
    let crossed = last.filter(|_| explanation.grade().is_none()).map(|last| last.empty().to_vec());
    steps
        .add(Panel { crossed: crossed.unwrap_or_default(), ..Panel::new(heading, text, pieces) })?;
    Ok(steps.draw(title))
}

/// For one deduction, or one and what its pieces rule out.
fn panel(puzzle: &Puzzle, numbers: &str, together: &[Deduction]) -> Panel {
    let (first, last) = (&together[0], &together[together.len() - 1]);
    let numbered = |(kind, square): (&Kind, Square)| {
        Some((puzzle.kinds().iter().position(|other| other.name() == kind.name())?, square))
    };
    let mut supposed = first.chain().iter().flat_map(Deduction::placed).filter_map(numbered);
    let excluded = together.iter().flat_map(Deduction::excluded).map(|(_, square)| square);
    let text = together.iter().map(Deduction::to_string).join(" ");
    // The board numbers the regions whose labels the font lacks, such as emoji.
    let labels =
        (1..).zip(puzzle.board().regions()).filter(|(_, label)| !Line::new(label).is_complete);
    let text = labels.fold(text, |text, (number, label)| text.replace(label, &number.to_string()));
    Panel {
        crossed: last.empty().to_vec(),
        new_pieces: first.placed().filter_map(numbered).collect(),
        new_crossed: excluded.collect(),
        focus: first.focus().to_vec(),
        supposed: supposed.next(),
        would_follow: supposed.collect(),
        ..Panel::new(format!("{numbers} · {}", first.grade()), text, last.placement().clone())
    }
}
