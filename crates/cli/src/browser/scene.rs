//! What is to be seen on the board: the pieces, and the squares that a step or the cursor picks out.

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
    /// What the cursor is on, in words.
    pub caption: Option<String>,
}

impl Scene {
    pub fn of_step(step: &Step) -> Self {
        let Some((kind, square)) = step.piece() else { return Self::default() };
        let focus = match step.action() {
            Action::Place => Focus::Placed,
            Action::Backtrack => Focus::TakenBack,
            _ => Focus::Refused,
        };
        Self {
            focus: Some((square, focus)),
            ghost: (focus != Focus::Placed).then(|| kind.into()),
            marked: step.obstacles().to_vec(),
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
        Self { focus: Some((cursor, Focus::Cursor)), ghost: None, marked, caption }
    }
}
