//! A grid in the text of a program.

use std::cmp::Reverse;
use std::ops::Range;

use super::margin::Margin;
use super::{Grid, row};
use crate::failure::Result;
use crate::source::Text;

/// A list whose items are rows, or else labels.
pub(super) fn of_items(items: &[&str]) -> Vec<Grid> {
    let rows: Vec<_> = items.iter().map(|item| row::labels(item)).collect();
    Grid::of_rows(&rows).filter(Grid::is_square).into_iter().chain(Grid::of_run(items)).collect()
}

/// The grids that the text has in brackets. The innermost pairs are rows, where nothing but commas
/// and comments parts them.
pub(super) fn read(text: &Text) -> Vec<Result<Grid>> {
    let mut lists: Vec<(Range<usize>, Vec<Vec<&str>>)> = Vec::new();
    let (mut start, mut end) = (None, 0);
    for (at, bracket) in text.match_indices(['[', '{', '(', ']', '}', ')']) {
        if "[{(".contains(bracket) {
            start = Some(at + 1);
        } else if let Some(start) = start.take() {
            let inside = &text[start..at];
            let separator = if inside.contains(',') { ',' } else { ' ' };
            let items = inside.lines().map(without_comment).flat_map(|line| line.split(separator));
            let items = items
                .map(|item| item.trim().trim_matches(['"', '\'']))
                .filter(|item| !item.is_empty());
            let is_gap = |c: char| c == ',' || c.is_whitespace();
            let is_idle =
                |line: &str| without_comment(line).replace("vec!", "").chars().all(is_gap);
            match lists.last_mut() {
                Some((span, rows)) if text[end..start - 1].lines().all(is_idle) => {
                    span.end = at;
                    rows.push(items.collect());
                }
                _ => lists.push((start..at, vec![items.collect()])),
            }
            end = at + 1;
        }
    }
    let grids = lists.iter().flat_map(|(span, rows)| {
        let found = match &rows[..] {
            [items] => of_items(items),
            rows => Vec::from_iter(Grid::of_rows(rows)),
        };
        found.into_iter().map(move |grid| (grid, span))
    });
    // Only the two likeliest can matter, and the text may have thousands of others.
    let mut grids = Vec::from_iter(grids);
    grids.sort_by_key(|(grid, _)| Reverse(grid.likelihood()));
    grids.dedup_by(|later, earlier| later.0.is_same_as(&earlier.0));
    let with_margin = |(grid, span): (Grid, &Range<usize>)| {
        let comments = text[span.clone()].lines().map(|line| &line[without_comment(line).len()..]);
        let around = text[..span.start].lines().chain(text[span.end..].lines());
        let mut margin = Margin::new(grid);
        for (line, about_the_whole) in
            around.map(|line| (line, true)).chain(comments.map(|line| (line, false)))
        {
            margin.read(line.trim(), about_the_whole, || text.part(line.trim()).place().clone())?;
        }
        Ok(margin.finish())
    };
    grids.into_iter().take(2).map(with_margin).collect()
}

fn without_comment(line: &str) -> &str {
    ["//", "# "].iter().fold(line, |line, sign| line.split(sign).next().unwrap_or(line))
}
