//! A grid among other lines: a heading above it, and marks or remarks below.

use std::collections::HashSet;
use std::ops::Range;

use standoff_core::Square;

use super::{Grid, heading, marks, notation, one_line, puzzlink, row};
use crate::failure::Result;
use crate::source::Text;

/// More lines than this above a grid are no heading.
const LONGEST_HEADING: usize = 12;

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
    strip_coordinates(&mut lines);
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
        let is_marks =
            !grid.is_regular() && grid.labels().iter().all(|label| marks::is_mark(label));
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
        let below = Vec::from_iter(below.iter().map(|line| &line.labels[..]));
        Ok(Some(marks::add(heading.above(grid), &below)))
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
        let headed = |grid: Grid| Ok(heading::read(self.text, &above, grid.size)?.above(grid));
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

/// Takes off the numbers of the ranks, and the line of files above or below them.
fn strip_coordinates(lines: &mut Vec<Line>) {
    let counts = |names: Vec<&str>| {
        let number = |(at, name): (u32, &&str)| {
            name.parse().ok().or(name.eq_ignore_ascii_case(&Square::file_name(at)).then_some(at))
        };
        let Some(numbers) = (0..).zip(&names).map(number).collect::<Option<Vec<u32>>>() else {
            return false;
        };
        [0, 1].iter().any(|&first| {
            let all = first..first + numbers.len() as u32;
            all.clone().eq(numbers.iter().copied()) || all.rev().eq(numbers.iter().copied())
        })
    };
    let Some(side) =
        lines.get(lines.len() / 2).map(|line| line.labels.len() - 1).filter(|&side| side >= 4)
    else {
        return;
    };
    let names_files = |line: &Line| {
        line.labels.len() >= side && counts(line.labels[line.labels.len() - side..].to_vec())
    };
    let Some(files) = lines.iter().position(names_files) else { return };
    let rows = if files + side < lines.len() {
        files + 1..files + 1 + side
    } else {
        files.saturating_sub(side)..files
    };
    let is_labelled =
        rows.len() == side && lines[rows.clone()].iter().all(|line| line.labels.len() == side + 1);
    if is_labelled && counts(lines[rows.clone()].iter().map(|line| line.labels[0]).collect()) {
        lines[rows].iter_mut().for_each(|line| _ = line.labels.remove(0));
        lines.remove(files);
    }
}
