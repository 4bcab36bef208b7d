//! A rectangle of regions, with a line round each and its label on that line.
//!
//! ```text
//!   +A------+B--+
//! 2 | .   S | . |
//!   +C--+   |   |
//! 1 | . | . | . |
//!   +---+---+---+
//! ```

use std::collections::HashMap;
use std::fmt::Write;

use anstyle::Style;
use standoff_core::Square;
use standoff_text::wording::printable;
use standoff_text::write::diagram::{Cell, Diagram};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::{coloured, plain};

/// The columns of a square, without the line to its left.
const WIDTH: usize = 3;
pub const PITCH: usize = WIDTH + 1;

/// Where lines meet, by the sum of 1 for up, 2 for down, 4 for left and 8 for right.
const JOINTS: [char; 16] =
    [' ', '╹', '╻', '┃', '╸', '┛', '┓', '┫', '╺', '┗', '┏', '┣', '━', '┻', '┳', '╋'];

pub struct Borders {
    colour: bool,
    /// The numbers of files and ranks.
    size: (usize, usize),
    /// The labels, by the row and column of the square that they stand above.
    labels: HashMap<(usize, usize), String>,
    /// The number of each rank from the top, with a space after it, and the line that names the files.
    margins: Vec<String>,
    files: String,
    /// What the numbers stand for, where labels are too long for the lines.
    pub key: Vec<String>,
}

impl Borders {
    pub fn new(diagram: &Diagram, colour: bool) -> Self {
        let labels: Vec<_> =
            diagram.regions().iter().map(|region| printable(&region.label)).collect();
        let fit = labels.iter().all(|label| label.width() <= WIDTH);
        let short =
            |region: usize| if fit { labels[region].to_string() } else { (region + 1).to_string() };
        let key =
            (0..labels.len()).filter(|_| !fit).map(|at| format!("{} = {}", short(at), labels[at]));
        let (width, height) = (diagram.layout().files(), diagram.layout().ranks());
        let place =
            |square: Square| ((height - 1 - square.rank()) as usize, square.file() as usize);
        let places =
            diagram.label_places().into_iter().map(|(square, at)| (place(square), short(at)));
        let digits = height.to_string().len();
        let mut files = " ".repeat(digits + 3);
        files.extend((0..width).map(|file| format!("{:PITCH$}", Square::file_name(file))));
        end_line(&mut files);
        Self {
            colour,
            size: (width as usize, height as usize),
            margins: (1..=height).rev().map(|rank| format!("{rank:digits$} ")).collect(),
            files,
            key: key.collect(),
            labels: places.filter(|(_, label)| label.width() <= WIDTH).collect(),
        }
    }

    pub fn paint(&self, canvas: &mut String, diagram: &Diagram) {
        let (width, margins) = (self.size.0, &self.margins);
        for row in 0..=margins.len() {
            canvas.extend(margins[0].chars().map(|_| ' '));
            for column in 0..=width {
                self.paint_corner(canvas, diagram, row, column);
            }
            end_line(canvas);
            let Some(margin) = margins.get(row) else { break };
            canvas.push_str(margin);
            for column in 0..=width {
                let (left, here) = (
                    self.cell(diagram, row, column.wrapping_sub(1)),
                    self.cell(diagram, row, column),
                );
                match are_apart(left, here) {
                    true => canvas.push(if self.colour { JOINTS[3] } else { '|' }),
                    false => self.fill(canvas, diagram, here, 1),
                }
                here.into_iter().for_each(|cell| self.paint_square(canvas, diagram, cell));
            }
            end_line(canvas);
        }
        canvas.push_str(&self.files);
    }

    /// The cell in a row, from the top, and a column, if the board has it.
    fn cell<'a>(&self, diagram: &'a Diagram, row: usize, column: usize) -> Option<&'a Cell> {
        let (width, height) = self.size;
        (row < height && column < width).then(|| &diagram.cells()[row * width + column])
    }

    /// The top left corner of a square, and its top edge.
    fn paint_corner(&self, canvas: &mut String, diagram: &Diagram, row: usize, column: usize) {
        let at = |up: usize, left: usize| {
            self.cell(diagram, row.wrapping_sub(up), column.wrapping_sub(left))
        };
        let sides = [
            (at(1, 1), at(1, 0)),
            (at(0, 1), at(0, 0)),
            (at(1, 1), at(0, 1)),
            (at(1, 0), at(0, 0)),
        ];
        let joint: usize =
            (0..).zip(sides).map(|(bit, (a, b))| usize::from(are_apart(a, b)) << bit).sum();
        match joint {
            0 => self.fill(canvas, diagram, at(0, 0), 1),
            _ if self.colour => canvas.push(JOINTS[joint]),
            3 => canvas.push('|'),
            12 => canvas.push('-'),
            _ => canvas.push('+'),
        }
        if joint & 8 == 0 {
            return self.fill(canvas, diagram, at(0, 0), WIDTH);
        }
        let label = self.labels.get(&(row, column)).map_or("", String::as_str);
        canvas.push_str(label);
        let line = if self.colour { JOINTS[12] } else { '-' };
        canvas.extend(std::iter::repeat_n(line, WIDTH - label.width()));
    }

    fn paint_square(&self, canvas: &mut String, diagram: &Diagram, cell: &Cell) {
        let (style, [open, middle, close]) = match self.colour {
            true => coloured::face(diagram, cell),
            false => (Style::new(), [' ', plain::symbol(diagram, cell), ' ']),
        };
        // Without the checkers, a dot tells the squares of a region apart.
        let (style, middle) = match middle {
            ' ' => (coloured::ground(diagram, cell).fg_color(Some(coloured::LABEL.into())), '·'),
            _ => (style, middle),
        };
        let close = if middle.width() == Some(2) { String::new() } else { close.into() };
        // Writing to a string cannot fail.
        _ = write!(canvas, "{style}{open}{middle}{close}{style:#}");
    }

    /// The inside of a region.
    fn fill(&self, canvas: &mut String, diagram: &Diagram, cell: Option<&Cell>, columns: usize) {
        let inside = cell.filter(|_| self.colour);
        let style = inside.map_or(Style::new(), |cell| coloured::of_region(diagram, cell));
        _ = write!(canvas, "{style}{:columns$}{style:#}", "");
    }
}

/// Whether a line runs between two squares, either of which may be off the board.
fn are_apart(a: Option<&Cell>, b: Option<&Cell>) -> bool {
    a.map(|cell| cell.region) != b.map(|cell| cell.region)
}

fn end_line(text: &mut String) {
    text.truncate(text.trim_end_matches(' ').len());
    text.push('\n');
}
