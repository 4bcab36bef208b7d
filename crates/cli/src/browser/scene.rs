//! What is to be seen on the board: the pieces, and the squares that a step or the cursor picks out.

use std::collections::HashMap;

use standoff_core::{Action, Placement, Square, Step};
use standoff_text::wording::counted;
use standoff_text::write::diagram::Figure;
use standoff_text::write::squares::listed;

/// How the square at the centre of attention is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    Cursor,
    Placed,
    Refused,
    TakenBack,
}

#[derive(Default)]
pub struct Scene {
    pub focus: Option<(Square, Focus)>,
    /// The piece at the focus that is not on the board: it was refused, or taken back.
    pub ghost: Option<Figure>,
    pub marked: Vec<Square>,
    /// What a search shows on empty squares: that they remain, that they were just removed, or their conflicts.
    pub signs: HashMap<Square, char>,
    /// What the cursor is on, in words.
    pub caption: Option<String>,
}

impl Scene {
    pub fn of_step(step: &Step) -> Self {
        let remaining = step.remaining().unwrap_or_default().iter().map(|&square| (square, 'o'));
        let removed = step.removed().iter().map(|&square| (square, 'x'));
        let digit = |&(square, number): &(Square, u32)| {
            (square, char::from_digit(number, 10).unwrap_or('+'))
        };
        let signs = remaining
            .chain(removed)
            .chain(step.conflicts().unwrap_or_default().iter().map(digit))
            .collect();
        let Some((kind, square)) = step.piece() else {
            return Self { signs, marked: step.focus().to_vec(), ..Self::default() };
        };
        let focus = match step.action() {
            Action::Place | Action::Move => Focus::Placed,
            Action::Backtrack => Focus::TakenBack,
            _ => Focus::Refused,
        };
        Self {
            focus: Some((square, focus)),
            ghost: (focus != Focus::Placed).then(|| kind.into()),
            marked: [step.obstacles(), step.focus()].concat(),
            signs,
            caption: None,
        }
    }

    /// On a piece the cursor marks what it attacks, and on an empty square the pieces that attack it.
    pub fn of_cursor(placement: &Placement, cursor: Square) -> Self {
        let board = placement.puzzle().board();
        let (marked, what) = match placement.at(cursor) {
            Some(kind) => {
                let marked = placement.attacks(cursor);
                let given = if kind.given().contains(&cursor) { "given " } else { "" };
                let reach = counted(marked.len(), "square");
                (marked, format!("the {given}{} attacks {reach}", kind.name()))
            }
            None if board.is_hole(cursor) => (Vec::new(), "a hole; attacks pass over it".into()),
            None if board.is_wall(cursor) => (Vec::new(), "a wall; it ends a ride".into()),
            None => {
                let attacks = |&(_, from): &_| placement.attacks(from).contains(&cursor);
                let marked: Vec<_> = placement.pieces().filter(attacks).map(|(_, at)| at).collect();
                let what = match marked.is_empty() {
                    true => "empty, and not attacked".into(),
                    false => format!("empty, attacked from {}", listed(&marked)),
                };
                (marked, what)
            }
        };
        let region = board.region(cursor).map(|label| format!(", region {label}"));
        let caption = Some(format!("{cursor}{}: {what}", region.unwrap_or_default()));
        Self { focus: Some((cursor, Focus::Cursor)), marked, caption, ..Self::default() }
    }
}
