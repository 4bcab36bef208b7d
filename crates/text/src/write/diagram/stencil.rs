//! A layout in text: the coordinates, spaces and line ends that go round the squares.
//!
//! ```text
//!      a b         .1    .2
//!     / /        2 . .   . .
//!  3 . .         1 . .   . .
//! 2 . . .          a b   a b
//!  1 . .
//!   / /
//!  b c
//! ```

use std::collections::BTreeMap;

use itertools::Itertools;
use standoff_core::Square;

use super::labels::{Label, Named};
use super::layout::Layout;

/// All the text of a board but its squares, worked out once for any number of placements.
#[derive(Clone, Debug)]
pub struct Stencil {
    /// Some text, and the number of squares that follow it.
    runs: Vec<(String, usize)>,
}

/// The lines, by their row and their place among the lines of that row. Each has its parts by their columns.
type Lines = BTreeMap<(i64, i64), BTreeMap<usize, Part>>;

enum Part {
    Text(String),
    /// So many squares side by side.
    Squares(usize),
}

/// What the squares hold.
#[derive(Clone, Copy)]
enum Content {
    /// A character, at this column of its square.
    Symbol(usize),
    /// A number that ends before this column. The number of a rank keeps its distance, lest it pass for one.
    Number(usize),
}

impl Stencil {
    /// For squares of `pitch` columns, which must be even if rows are shifted by half a square. The name of a file
    /// begins at column `inset` of a square.
    pub fn new(layout: &Layout, pitch: usize, inset: usize) -> Self {
        Self::with(layout, layout.labels(&layout.whole()), pitch, Content::Symbol(inset))
    }

    /// For squares of two columns, without the names of ranks and files.
    pub fn bare(layout: &Layout) -> Self {
        let mut labels = layout.labels(&layout.whole());
        labels.retain(|label| label.named == Named::Layer);
        Self::with(layout, labels, 2, Content::Symbol(0))
    }

    /// A board with an entry for each of [`Layout::squares`], aligned to the right as numbers are.
    pub fn of_entries(layout: &Layout, entries: &[String]) -> String {
        let longest_name = Square::file_name(layout.files() - 1).len();
        let width = entries.iter().map(String::len).fold(longest_name, usize::max);
        let pitch = Self::pitch(layout, width + 1);
        let labels = layout.labels(&layout.whole());
        let mut text = String::new();
        Self::with(layout, labels, pitch, Content::Number(width)).fill(
            &mut text,
            entries,
            |text, entry| {
                text.push_str(&format!("{:pitch$}", format!("{entry:>width$}")));
            },
        );
        text
    }

    /// The least pitch of at least so many columns that the layout allows.
    pub fn pitch(layout: &Layout, columns: usize) -> usize {
        columns.next_multiple_of(1 + layout.tile().lean() as usize)
    }

    fn with(layout: &Layout, labels: Vec<Label>, pitch: usize, content: Content) -> Self {
        let longest =
            |named| labels.iter().filter(|it| it.named == named).map(|it| it.text.len()).max();
        let margin = longest(Named::Rank).map_or(0, |digits| digits + 1);
        let place = |square| {
            let spot = layout.spot(square);
            (i64::from(spot.row), margin + spot.column as usize * pitch / 2)
        };
        let mut lines = Lines::new();
        let mut put = |line, column, part| _ = lines.entry(line).or_default().insert(column, part);
        let runs = layout.squares().map(|square| (place(square), 1)).coalesce(|run, next| {
            let ((row, column), squares) = run;
            let goes_on = next.0 == (row, column + squares * pitch);
            if goes_on { Ok((run.0, squares + 1)) } else { Err((run, next)) }
        });
        runs.for_each(|((row, column), squares)| put((row, 0), column, Part::Squares(squares)));
        // Where the names of files would touch, their letters go one under the other.
        let letters = longest(Named::File).filter(|&letters| letters >= pitch);
        for Label { text, named, square, way: (right, down) } in &labels {
            let ((row, column), lean, down) = (place(*square), *right as isize, i64::from(*down));
            let row = row + down;
            match named {
                Named::Rank => {
                    let end = if matches!(content, Content::Number(_)) { margin } else { column };
                    put((row, 0), end - 1 - text.len(), Part::Text(text.clone()));
                }
                Named::Layer => {
                    put((row, 0), column, Part::Text(text.clone()));
                    if row > 0 && margin > 0 {
                        put((row, -1), 0, Part::Text(String::new()));
                    }
                }
                Named::File => {
                    let column = match content {
                        Content::Symbol(inset) => column + inset,
                        Content::Number(end) => column + end - text.len(),
                    };
                    if lean != 0 {
                        put((row, 0), column.saturating_add_signed(lean), Part::Text("/".into()));
                    }
                    let first = if down > 0 { 1 } else { -(letters.unwrap_or(1) as i64) };
                    let parts = text.as_bytes().chunks(letters.map_or(text.len(), |_| 1));
                    for (line, part) in (first..).zip(parts) {
                        let part = String::from_utf8_lossy(part).into_owned();
                        put((row, line), column.saturating_add_signed(2 * lean), Part::Text(part));
                    }
                }
            }
        }
        Self::of_lines(lines, pitch)
    }

    fn of_lines(lines: Lines, pitch: usize) -> Self {
        let (mut runs, mut pending) = (Vec::new(), String::new());
        for line in lines.into_values() {
            let mut reached = 0;
            for (column, part) in line {
                pending.extend(std::iter::repeat_n(' ', column.saturating_sub(reached)));
                match part {
                    Part::Text(text) => {
                        pending.push_str(&text);
                        reached = column + text.len();
                    }
                    Part::Squares(squares) => {
                        runs.push((std::mem::take(&mut pending), squares));
                        reached = column + squares * pitch;
                    }
                }
            }
            pending.push('\n');
        }
        runs.push((pending, 0));
        Self { runs }
    }

    /// Writes the board. There is an item for each of [`Layout::squares`], which `paint` writes as wide as the pitch.
    pub fn fill<T>(
        &self,
        canvas: &mut String,
        items: &[T],
        mut paint: impl FnMut(&mut String, &T),
    ) {
        let mut items = items.iter();
        for (text, squares) in &self.runs {
            if text.starts_with('\n') {
                canvas.truncate(canvas.trim_end_matches(' ').len());
            }
            canvas.push_str(text);
            items.by_ref().take(*squares).for_each(|item| paint(canvas, item));
        }
    }
}
