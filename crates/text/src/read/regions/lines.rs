//! A grid among other lines: a heading above it, and marks or remarks below.

use std::collections::HashSet;
use std::ops::Range;

use standoff_core::Square;

use super::heading::Heading;
use super::words::Words;
use super::{Grid, heading, margin, marks, notation, one_line, puzzlink, row, second_grid};
use crate::failure::Result;
use crate::source::Text;

/// More lines than this above a grid are no heading.
const LONGEST_HEADING: usize = 12;

struct PastedLine<'a> {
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
        lines.extend((!is_blank).then_some(PastedLine { text: line, labels, follows_blank }));
        follows_blank = is_blank;
    }
    strip_coordinates(&mut lines);
    let page = Page { text, lines };
    let blocks = page.blocks().into_iter();
    // Marks are the puzzle only where there are no regions.
    let (marks, regions): (Vec<_>, Vec<_>) = blocks.partition(|rows| page.are_marks(rows.clone()));
    let grids = |blocks: Vec<_>| {
        Vec::from_iter(blocks.into_iter().filter_map(|rows| page.grid(rows).transpose()))
    };
    let mut found = grids(regions);
    if found.is_empty() {
        found = page.on_one_line();
    }
    if found.is_empty() {
        found = grids(marks);
    }
    found
}

struct Page<'a> {
    text: &'a Text,
    lines: Vec<PastedLine<'a>>,
}

impl Page<'_> {
    /// The runs of equally long lines that begin near the top, and the parts of those between blanks.
    fn blocks(&self) -> Vec<Range<usize>> {
        let mut blocks = Vec::new();
        for is_split_at_blanks in [false, true] {
            let goes_on = |a: &PastedLine, b: &PastedLine| {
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

    fn are_marks(&self, rows: Range<usize>) -> bool {
        let labels: HashSet<_> =
            self.lines[rows.clone()].iter().flat_map(|line| &line.labels).collect();
        labels.len() != rows.len() && labels.iter().all(|label| marks::is_mark(label))
    }

    /// The grid in these rows, unless the lines around them say that it is only part of one.
    fn grid(&self, rows: Range<usize>) -> Result<Option<Grid>> {
        let (above, below) = (&self.lines[..rows.start], &self.lines[rows.end..]);
        let rows = &self.lines[rows];
        let labels: Vec<_> = rows.iter().map(|line| &line.labels).collect();
        let Some(grid) = Grid::of_rows(&labels).filter(|_| has_even_gaps(rows)) else {
            return Ok(None);
        };

        let is_cut_off = above.last().is_some_and(|line| {
            !rows[0].follows_blank
                && heading::numbers(line.text).is_none_or(|n| n.len() > 3)
                && is_broken_row(line, &grid)
        });
        let is_remark = |line: &PastedLine| {
            let words = Words::new(line.text, grid.size);
            line.follows_blank
                || words.has_star()
                || words.rule().is_some()
                || !is_broken_row(line, &grid)
                    && line.text.contains(|c: char| c.is_numeric())
                    && line.text.contains(|c: char| {
                        !grid.labels.iter().any(|label| label.contains(c)) && !", ;\t".contains(c)
                    })
        };
        if is_cut_off || !below.first().is_none_or(is_remark) {
            return Ok(None);
        }
        let heading = heading::read(
            self.text,
            &Vec::from_iter(above.iter().map(|line| line.text)),
            grid.size,
        )?;
        if !(grid.is_square()
            || heading.has_size
            || (heading.titles.is_empty() && below.is_empty()))
        {
            return Ok(None);
        }
        let (marks, remarks) = below.split_at(below.len().min(rows.len()));
        let marked = marks::add(&grid, &Vec::from_iter(marks.iter().map(|line| &line.labels[..])));
        let (grid, below) = marked.map_or((grid, below), |grid| (grid, remarks));
        [above, below].into_iter().try_for_each(|lines| self.refuse_grid(lines))?;
        self.with_margin(grid, heading, below).map(Some)
    }

    fn with_margin(&self, grid: Grid, heading: Heading, below: &[PastedLine]) -> Result<Grid> {
        let lines = heading.titles.into_iter().chain(below.iter().map(|line| line.text));
        let stars = heading.stars.or(grid.stars);
        margin::read(grid.with_stars(stars), lines.map(|line| self.text.part(line.trim())))
    }

    /// Fails if lines beside the grid hold another.
    fn refuse_grid(&self, lines: &[PastedLine]) -> Result<()> {
        let is_row = |line: &PastedLine| {
            line.labels.len() >= 4 && line.labels.windows(2).any(|pair| pair[0] == pair[1])
        };
        let mut runs = lines.chunk_by(|a, b| a.labels.len() == b.labels.len());
        let is_grid = |run: &&[PastedLine]| {
            run.len() >= 4 && 2 * run.iter().filter(|line| is_row(line)).count() >= run.len()
        };
        runs.find(is_grid)
            .map_or(Ok(()), |run| Err(second_grid(self.text.part(run[0].text.trim()).place())))
    }

    /// A grid on the longest line, with the others as its margin.
    fn on_one_line(&self) -> Vec<Result<Grid>> {
        let longest = (0..self.lines.len()).max_by_key(|&at| self.lines[at].text.len());
        let Some(at) = longest.filter(|_| self.lines.len() <= LONGEST_HEADING) else {
            return Vec::new();
        };
        let (line, below) = (self.text.part(self.lines[at].text.trim()), &self.lines[at + 1..]);
        let above = Vec::from_iter(self.lines[..at].iter().map(|line| line.text));
        // Among other lines, a short one is more likely a row of a grid with a slip in it.
        let is_likely = |grid: &Grid| self.lines.len() == 1 || grid.is_likely();
        let grids =
            one_line::read(&line).into_iter().filter(|grid| grid.as_ref().map_or(true, is_likely));
        let coded = puzzlink::read(&line).or_else(|| notation::read(&line));
        let with_margin = |grid: Grid| {
            let heading = heading::read(self.text, &above, grid.size)?;
            let mut others = self.lines.iter().map(|other| other.text);
            if let Some(rival) = others.find(|it| it.trim() != &*line && it.len() >= line.len()) {
                let failure = self.text.part(rival).error("this line could be a second puzzle");
                return Err(failure.help("several puzzles are parted by a line `---`"));
            }
            self.with_margin(grid, heading, below)
        };
        coded.into_iter().chain(grids).map(|grid| grid.and_then(with_margin)).collect()
    }
}

/// Whether the same cells are empty in all the rows, so that they are whole columns.
fn has_even_gaps(rows: &[PastedLine]) -> bool {
    let filled = |line: &PastedLine| -> Vec<usize> {
        let cells = row::cells(line.text).into_iter().enumerate();
        cells.filter(|(_, cell)| !cell.is_empty()).map(|(column, _)| column).collect()
    };
    let first = filled(&rows[0]);
    !rows[0].text.contains([',', ';', '\t', '|'])
        || rows[1..].iter().all(|row| filled(row) == first)
}

/// Whether a line is unlike the rows below it: no label comes twice, or several are its own.
fn is_title(line: &PastedLine, rows: &[PastedLine]) -> bool {
    let known: HashSet<_> = rows.iter().flat_map(|row| &row.labels).collect();
    let own: HashSet<_> = line.labels.iter().collect();
    (own.len() == line.labels.len() && own.len() > 3) || own.difference(&known).count() >= 3
}

/// Whether a line looks like a row of the grid that has a label too few or too many.
fn is_broken_row(line: &PastedLine, grid: &Grid) -> bool {
    let known: HashSet<_> = grid.labels.iter().map(String::as_str).collect();
    let foreign: HashSet<_> = line.labels.iter().filter(|&label| !known.contains(label)).collect();
    let repeats = line.labels.iter().collect::<HashSet<_>>().len() < line.labels.len();
    line.labels.len().abs_diff(grid.size.width as usize) <= 2 && foreign.len() <= 2 && repeats
}

/// Takes off the numbers of the ranks, and the line of files above or below them.
fn strip_coordinates(lines: &mut Vec<PastedLine>) {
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
    let names_files = |line: &PastedLine| {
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
