//! A grid among other lines: a heading above it, and marks or remarks below.

use std::collections::HashSet;
use std::ops::Range;

use super::{Grid, heading, notation, one_line, puzzlink, row};
use crate::failure::Result;
use crate::read::size::Size;
use crate::source::Text;

/// More lines than this above a grid are no heading.
const LONGEST_HEADING: usize = 12;

/// In a grid of marks: an empty square, a piece, and what else players note.
const EMPTY: [&str; 4] = [".", "_", "-", "·"];
const PIECES: [&str; 9] = ["Q", "q", "S", "*", "★", "♛", "♕", "👑", "⭐"];
const OTHER_MARKS: [&str; 9] = ["x", "X", "×", "0", "1", "o", "O", "+", "#"];

struct Line<'a> {
    text: &'a str,
    labels: Vec<&'a str>,
    follows_blank: bool,
}

/// Every way to take the text.
pub(super) fn read(text: &Text) -> Vec<Result<Grid>> {
    let (mut lines, mut follows_blank) = (Vec::new(), false);
    // The rule under the head of a Markdown table is no row.
    let is_rule =
        |line: &&str| line.contains("|-") || line.contains("| --") || line.contains("|:-");
    for line in text.lines().filter(|line| !is_rule(line)) {
        let labels = row::labels(line);
        let is_blank = labels.is_empty();
        lines.extend((!is_blank).then_some(Line { text: line, labels, follows_blank }));
        follows_blank = is_blank;
    }
    let page = Page { text, lines };
    let blocks = page.blocks().into_iter().filter_map(|rows| page.grid(rows).transpose());
    let grids: Vec<_> = blocks.collect();
    if grids.is_empty() { page.on_the_last_line() } else { grids }
}

struct Page<'a> {
    text: &'a Text,
    lines: Vec<Line<'a>>,
}

impl Page<'_> {
    /// The runs of equally long lines that begin near the top, and the parts of those between blanks.
    fn blocks(&self) -> Vec<Range<usize>> {
        let mut blocks = Vec::new();
        for is_split_at_blanks in [false, true] {
            let goes_on = |a: &Line, b: &Line| {
                a.labels.len() == b.labels.len() && !(is_split_at_blanks && b.follows_blank)
            };
            let (mut start, mut grids) = (0, 0);
            for run in self.lines.chunk_by(goes_on).take(2 * LONGEST_HEADING) {
                let end = start + run.len();
                if run.len() > 1 && run[0].labels.len() > 1 {
                    // A title may happen to be as long as a row.
                    let is_tall = run.len() == run[0].labels.len() + 1;
                    blocks.push(start + usize::from(is_tall && is_title(&run[0], &run[1..]))..end);
                    grids += 1;
                }
                start = end;
                if grids == 0 && start > LONGEST_HEADING {
                    break;
                }
            }
        }
        blocks.sort_by_key(|block| (block.start, block.end));
        blocks.dedup();
        blocks
    }

    /// The grid in these rows, unless the lines around them say that it is only part of one.
    fn grid(&self, rows: Range<usize>) -> Result<Option<Grid>> {
        let (above, below) = (&self.lines[..rows.start], &self.lines[rows.end..]);
        let rows = &self.lines[rows];
        let labels: Vec<_> = rows.iter().map(|line| &line.labels).collect();
        let Some(grid) = Grid::of_rows(&labels).filter(|_| has_even_gaps(rows)) else {
            return Ok(None);
        };
        let is_marks = !grid.is_regular() && grid.labels().iter().all(|label| is_mark(label));
        let is_cut_off = above.last().is_some_and(|line| {
            !rows[0].follows_blank
                && heading::numbers(line.text).is_none_or(|n| n.len() > 3)
                && is_broken_row(line, &grid)
        });
        if is_marks || is_cut_off || below.first().is_some_and(|line| !line.follows_blank) {
            return Ok(None);
        }
        let above: Vec<_> = above.iter().map(|line| line.text).collect();
        let heading = heading::read(self.text, &above, grid.size)?;
        if !(grid.is_square() || heading.has_size || (!heading.has_title && below.is_empty())) {
            return Ok(None);
        }
        let title = heading.has_title.then_some("the text above the grid was taken for a title");
        Ok(Some(with_marks(grid.with_stars(heading.stars).with_note(title), below)))
    }

    /// A grid on one line, which may have a heading too.
    fn on_the_last_line(&self) -> Vec<Result<Grid>> {
        let Some((last, above)) = self.lines.split_last().filter(|(_, above)| above.len() <= 2)
        else {
            return Vec::new();
        };
        let line = self.text.part(last.text.trim());
        let coded = puzzlink::read(&line).or_else(|| notation::read(&line));
        let above: Vec<_> = above.iter().map(|line| line.text).collect();
        let headed = |grid: Grid| {
            let heading = heading::read(self.text, &above, grid.size)?;
            let title =
                heading.has_title.then_some("the text above the grid was taken for a title");
            let stars = grid.stars.or(heading.stars);
            Ok(grid.with_stars(stars).with_note(title))
        };
        // Under other lines, a short one is more likely the last row of a grid with a slip in it.
        let is_likely =
            |grid: &Grid| above.is_empty() || (grid.is_regular() && grid.size.width >= 4);
        let grids = one_line::read(&line).into_iter().filter(is_likely).map(Ok);
        coded.into_iter().chain(grids).map(|grid| grid.and_then(headed)).collect()
    }
}

/// Whether the same cells are empty in all the rows, so that they are whole columns.
fn has_even_gaps(rows: &[Line]) -> bool {
    let filled = |line: &Line| -> Vec<usize> {
        let cells = row::cells(line.text).into_iter().enumerate();
        cells.filter(|(_, cell)| !cell.is_empty()).map(|(column, _)| column).collect()
    };
    let first = filled(&rows[0]);
    !rows[0].text.contains([',', ';', '\t', '|'])
        || rows[1..].iter().all(|row| filled(row) == first)
}

/// Whether a line is unlike the rows below it: no label comes twice, or several are its own.
fn is_title(line: &Line, rows: &[Line]) -> bool {
    let known: HashSet<_> = rows.iter().flat_map(|row| &row.labels).collect();
    let own: HashSet<_> = line.labels.iter().collect();
    (own.len() == line.labels.len() && own.len() > 3) || own.difference(&known).count() >= 3
}

/// Whether a line looks like a row of the grid that has a label too few or too many.
fn is_broken_row(line: &Line, grid: &Grid) -> bool {
    let known: HashSet<_> = grid.labels().iter().map(String::as_str).collect();
    let foreign: HashSet<_> = line.labels.iter().filter(|&label| !known.contains(label)).collect();
    let repeats = line.labels.iter().collect::<HashSet<_>>().len() < line.labels.len();
    line.labels.len().abs_diff(grid.size.width as usize) <= 2 && foreign.len() <= 2 && repeats
}

fn is_mark(label: &str) -> bool {
    EMPTY.iter().chain(&PIECES).chain(&OTHER_MARKS).any(|&mark| mark == label)
}

/// Takes the pieces of a grid of marks as givens, if it shows nothing but those.
fn with_marks(mut grid: Grid, below: &[Line]) -> Grid {
    if below.is_empty() {
        return grid;
    }
    let rows: Vec<_> = below.iter().map(|line| &line.labels).collect();
    let size: Size = grid.size;
    let marks = Grid::of_rows(&rows).filter(|marks| {
        let others: Vec<_> =
            marks.labels().iter().filter(|label| !EMPTY.contains(&label.as_str())).collect();
        marks.size == size
            && marks.labels().len() > others.len()
            && others.len() <= 1
            && others.iter().all(|label| PIECES.contains(&label.as_str()))
    });
    let Some(marks) = marks else {
        return grid
            .with_note(Some("what stands below the grid was left out; --given places pieces"));
    };
    let is_piece = |label: Option<&str>| label.is_some_and(|label| PIECES.contains(&label));
    grid.given = marks.squares().filter(|&(_, label)| is_piece(label)).map(|(at, _)| at).collect();
    let taken = (!grid.given.is_empty()).then_some("the marks below the grid were taken as givens");
    grid.with_note(taken)
}
