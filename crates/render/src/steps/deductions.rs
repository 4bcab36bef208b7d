//! The panels of an explanation, and that of a hint.

use standoff_core::{Deduction, Explanation, Hint, Kind, Placement, Puzzle, Square, Verdict};
use standoff_text::failure::Result;
use standoff_text::write::position;

use super::{Panel, Steps};
use crate::{Picture, font};

/// The steps of the puzzle's explanation, each as a board with its sentence. It fails past 2,000.
pub fn explanation(
    puzzle: &Puzzle,
    explanation: &Explanation,
    title: Option<&str>,
) -> Result<Picture> {
    let (mut steps, passages) = (Steps::new(puzzle)?, explanation.passages());
    let solved = explanation.grade().zip(explanation.score()).map(|(grade, score)| {
        format!(
            "This is the only solution. The puzzle's grade is {grade}, and its score is {score}."
        )
    });
    for (number, passage) in (1..).zip(&passages) {
        let mut panel = panel(
            puzzle,
            format!("Step {number} · {}", passage.grade()),
            passage.to_string(),
            passage.steps(),
        );
        if passage.is_endgame() {
            panel.text = format!("{} {}", panel.text, solved.as_deref().unwrap_or_default());
            steps.add(Panel { focus: Vec::new(), new_crossed: Vec::new(), ..panel })?;
            return Ok(steps.draw(title));
        }
        steps.add(panel)?;
    }
    let last = explanation.steps().last();
    let pieces = last.map_or_else(|| position::givens(puzzle), |last| last.placement().clone());
    let crossed = last.filter(|_| solved.is_none()).map(|last| last.empty().to_vec());
    let (heading, text) = match (explanation.verdict(), solved) {
        (_, Some(text)) => ("Solved", text),
        (Verdict::None, _) => {
            ("No solution", explanation.conflict().unwrap_or_default().to_owned())
        }
        _ => ("Several solutions", "They share nothing more.".to_owned()),
    };
    steps
        .add(Panel { crossed: crossed.unwrap_or_default(), ..Panel::new(heading, text, pieces) })?;
    Ok(steps.draw(title))
}

/// A hint on a board with a player's pieces and crosses, above the `text` that tells it.
pub fn hint(
    hint: &Hint,
    text: &str,
    pieces: &Placement,
    crosses: &[Square],
    title: Option<&str>,
) -> Result<Picture> {
    let (puzzle, plain) = (pieces.puzzle(), |heading| Panel {
        crossed: crosses.to_vec(),
        ..Panel::new(heading, text, pieces.clone())
    });
    let mut steps = Steps::new(puzzle)?;
    steps.add(match hint {
        Hint::Step(step) => panel(
            puzzle,
            format!("Hint · {}", step.grade()),
            text.into(),
            std::slice::from_ref(step),
        ),
        Hint::Mistake(mistake) => {
            let crossed = [crosses, mistake.assumed()].concat();
            Panel { faults: mistake.squares().to_vec(), crossed, ..plain("A mistake") }
        }
        _ => plain("Hint"),
    })?;
    Ok(steps.draw(title))
}

fn panel(puzzle: &Puzzle, heading: String, text: String, together: &[Deduction]) -> Panel {
    let (first, last) = (&together[0], &together[together.len() - 1]);
    let numbered = |(kind, square): (&Kind, Square)| {
        Some((puzzle.kinds().iter().position(|other| other.name() == kind.name())?, square))
    };
    let mut supposed = first.chain().iter().flat_map(Deduction::placed).filter_map(numbered);
    let excluded =
        |steps: &[Deduction]| steps.iter().flat_map(Deduction::excluded).map(|it| it.1).collect();
    // The board numbers the regions whose labels the font lacks, such as emoji.
    let labels = (1..).zip(puzzle.board().regions()).filter(|(_, label)| !font::is_built_in(label));
    let text = labels.fold(text, |text, (number, label)| text.replace(label, &number.to_string()));
    Panel {
        crossed: last.empty().to_vec(),
        new_pieces: together.iter().flat_map(Deduction::placed).filter_map(numbered).collect(),
        new_crossed: excluded(together),
        focus: first.focus().to_vec(),
        supposed: supposed.next(),
        would_follow: supposed.collect(),
        would_be_crossed: excluded(first.chain()),
        ..Panel::new(heading, text, last.placement().clone())
    }
}
