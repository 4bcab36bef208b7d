//! The names of the files, ranks and layers round a board.

use standoff_core::Square;
use standoff_text::write::diagram::{Label, Named};

use super::Grid;
use crate::drawing::{Anchor, Drawing, GREY, INK, Point, Type, outline};
use crate::font;

/// The height of the labels above a board whose squares have this side.
pub fn room_above(side: f32) -> f32 {
    (side * 0.6).clamp(16.0, 24.0).ceil()
}

impl Grid<'_> {
    /// How far the coordinates reach to the left of the board, and below it.
    pub fn margins(&self) -> Point {
        let (size, ranks) = (self.coordinate_size(), self.layout().ranks().to_string());
        ((font::width(&ranks, size) + size * 0.8).ceil(), (size * 2.0).ceil())
    }

    /// Names the layers, and the files and ranks, or every few of those where all would touch.
    pub fn paint_coordinates(&self, drawing: &mut Drawing) {
        let (layout, size, middle) = (self.layout(), self.coordinate_size(), self.side / 2.0);
        let names = (0..layout.files()).map(Square::file_name);
        let widest = names.map(|name| font::width(&name, size)).fold(size, f32::max);
        let step = ((widest + 2.0) / self.side).ceil() as u32;
        let mut labels = layout.labels(&layout.whole());
        labels.sort_by_key(|label| (label.named != Named::File, label.square));
        let mut ticks = outline();
        for Label { text, named, square, way } in labels {
            let ((x, y), (right, down)) = (self.centre(square), self.tile().offset(way));
            let past_side = |by: f32| (x + right * (middle + by), y + down * (middle + by));
            match named {
                Named::File if square.file() % step != 0 => {}
                Named::Rank if square.rank() % step != 0 => {}
                Named::File if way.0 == 0 => {
                    drawing.text(
                        &text,
                        past_side(size * 1.15),
                        Type::new(size, GREY, Anchor::Middle),
                    );
                }
                // It stands between two cells, so a line shows the way of its file.
                Named::File => {
                    ticks.line([past_side(0.0), past_side(size * 0.7)]);
                    drawing.text(
                        &text,
                        past_side(size * 1.4),
                        Type::new(size, GREY, Anchor::Middle),
                    );
                }
                Named::Rank => {
                    drawing.text(&text, past_side(size * 0.75), Type::new(size, GREY, Anchor::End))
                }
                Named::Layer => {
                    let size = (size * 1.15).min(self.side * 0.75);
                    let at = (x - middle, past_side(size * 0.85).1);
                    drawing.text(&text, at, Type::new(size, INK, Anchor::Start));
                }
            }
        }
        drawing.stroke(&ticks, GREY, size / 12.0);
    }

    pub(super) fn coordinate_size(&self) -> f32 {
        let share = if self.is_for_paper { 0.35 } else { 0.27 };
        let size = (self.side * share).clamp(8.0, 12.5);
        // A large board is seen from further away, but only a rectangle has all its labels outside.
        match self.layout().is_rectangle() {
            true => size.max(self.width.min(self.height) / 90.0),
            false if self.layout().has_layers() => size.min(self.side * 0.55),
            false => size,
        }
    }
}
