//! The coordinates round a board, by which a person can name any of its squares.

use standoff_core::Square;

use super::layout::{Layout, Window};
use super::tile::Way;

/// What a label names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    /// A rank, to the left of its row.
    Rank,
    /// A file, past one of its ends.
    File,
    /// A layer of a box, above its first square.
    Layer,
}

/// A coordinate, and where it stands.
#[derive(Clone, Debug)]
pub struct Label {
    /// Such as `3`, `b` or `.2.1`.
    pub text: String,
    /// What it names.
    pub named: Named,
    /// The square that it stands beside.
    pub square: Square,
    /// The way from that square to it. Where files lean, so does this.
    pub way: Way,
}

impl Layout {
    /// Whether some labels stand above the board.
    pub fn has_labels_above(&self) -> bool {
        self.has_layers() || !self.files_reach_the_bottom()
    }

    /// The labels round the squares of a window, in the reading order of those squares.
    pub fn labels(&self, window: &Window) -> Vec<Label> {
        let (lean, is_named_above) = (self.tile().lean() as i32, !self.files_reach_the_bottom());
        let (mut labels, mut latest_row) = (Vec::new(), None);
        for square in self.squares_in(window.clone()) {
            let spot = self.spot(square);
            let mut add = |named, way, text| labels.push(Label { text, named, square, way });
            let is_top = spot.row == window.rows.start || square.rank() + 1 == self.ranks();
            let is_first_in_row = latest_row.replace(spot.row) != Some(spot.row);
            if is_first_in_row {
                add(Named::Rank, (-2, 0), (square.rank() + 1).to_string());
            }
            if is_top && self.has_layers() && (is_first_in_row || square.file() == 0) {
                let further = square.coordinates().skip(2).map(|at| format!(".{}", at + 1));
                add(Named::Layer, (0, -1), further.collect());
            }
            if is_top && is_named_above {
                add(Named::File, (lean, -1), Square::file_name(square.file()));
            }
            if spot.row + 1 == window.rows.end || square.rank() == 0 {
                add(Named::File, (-lean, 1), Square::file_name(square.file()));
            }
        }
        labels
    }
}
