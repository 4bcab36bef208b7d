//! The heat map: how many solutions occupy each square.

use itertools::Itertools;
use standoff_core::{Count, Puzzle, Square};
use standoff_text::failure::Result;

use super::board::{self, Grid};
use super::drawing::{Anchor, Colour, Drawing, GREY, INK, PAPER, Type, outline};
use super::page::{self, Page};
use super::{Picture, font, magnitude};

/// From few to many. Each is darker than the last, so the order survives in grey.
const RAMP: [u32; 6] = [0xfff8dc, 0xfbd98a, 0xf3a153, 0xd95f3b, 0x9f2a45, 0x4f1547];

/// Past this many squares a side, a square is too small for its count.
const LONGEST_WITH_COUNTS: u32 = 24;

/// The most digits that are written out, in a square and on the scale.
const SQUARE_DIGITS: usize = 7;
const SCALE_DIGITS: usize = 12;

/// Fails if the board is too large to draw, which is best known before it is counted.
pub fn check_size(puzzle: &Puzzle) -> Result<()> {
    board::diagram(puzzle).map(drop)
}

/// Draws the `count` of each square, out of `total` solutions, each of which is called a `noun`.
pub fn heat_map(
    puzzle: &Puzzle,
    name: Option<&str>,
    (total, noun): (&Count, &str),
    count: impl Fn(Square) -> Count,
) -> Result<Picture> {
    let diagram = board::diagram(puzzle)?;
    let counts: Vec<_> = puzzle.board().squares().map(|square| (square, count(square))).collect();
    let scale = Scale::spanning(counts.iter().map(|(_, count)| count));
    let label = |count: &Count| magnitude::label(&count.to_string(), SQUARE_DIGITS);

    let longest = diagram.layout().longest_side();
    let shows_counts = longest <= LONGEST_WITH_COUNTS;
    let widest =
        counts.iter().map(|(_, count)| font::width(&label(count), 1.0)).fold(1.0, f32::max);
    let side = match shows_counts {
        true => (widest * 10.5 + 8.0).max((960.0 / longest as f32).min(48.0)),
        false => (800.0 / longest as f32).max(6.0),
    };
    let grid = Grid::new(&diagram, puzzle.board().wrap(), side.floor());
    let mut map = Drawing::default();
    for (square, count) in &counts {
        grid.colour(&mut map, [*square], heat(scale.share(count)));
    }
    map.stroke(&grid.borders(|_, _| shows_counts), Colour(0xdccfb4), 0.6);
    let legend = grid.paint_features(&mut map);
    let ink = |square| if scale.share(&count(square)) > 0.58 { PAPER } else { INK };
    grid.label_regions(&mut map, ink);
    grid.paint_coordinates(&mut map);
    let size = ((grid.side - 8.0) / widest).min(15.0);
    for (square, cell) in diagram.squares().filter(|_| shows_counts) {
        if cell.ground.is_usable() {
            let at = grid.centre(square);
            map.text(&label(&count(square)), at, Type::new(size, ink(square), Anchor::Middle));
        }
    }

    let (left, below) = grid.margins();
    let length = grid.width.clamp(240.0, 420.0);
    let width = grid.width.max(length) + 2.0 * left;
    let mut body = Drawing::default();
    body.stamp(&map.into(), (((width - grid.width) / 2.0).round(), 2.0), 1.0);
    let bar = scale.draw(length, &format!("{noun}s with a piece on the square"));
    body.stamp(&bar.into(), (((width - length) / 2.0).round(), grid.height + below + 14.0), 1.0);
    let total = magnitude::counted(&total.to_string(), SCALE_DIGITS, noun);
    let mut listed = counts.iter().map(|(square, count)| format!("{square} {count}"));
    Ok(Picture::from(Page {
        title: page::title(name, puzzle),
        subtitle: format!("{}, {total}", page::board_name(puzzle)),
        description: format!("The {noun}s with a piece on each square: {}.", listed.join(", ")),
        body,
        width,
        height: grid.height + below + 66.0,
        legend,
    }))
}

/// A linear scale of counts.
struct Scale {
    least: Count,
    most: Count,
}

impl Scale {
    /// Where all counts are alike, the scale starts at zero.
    fn spanning<'a>(counts: impl Iterator<Item = &'a Count> + Clone) -> Self {
        let most = counts.clone().max().cloned().unwrap_or_default();
        let least = counts.min().filter(|&least| *least < most).cloned();
        Self { least: least.unwrap_or_default(), most }
    }

    /// From 0 for the least to 1 for the most. The differences are exact, so that huge counts
    /// which lie close together are still told apart.
    fn share(&self, count: &Count) -> f32 {
        if *count <= self.least {
            return 0.0;
        }
        let above =
            |count: &Count| magnitude::log10(&count.saturating_sub(self.least.clone()).to_string());
        10f64.powf(above(count) - above(&self.most)) as f32
    }

    fn draw(&self, length: f32, caption: &str) -> Drawing {
        const STEPS: u16 = 60;
        const THICKNESS: f32 = 12.0;
        let mut bar = Drawing::default();
        for step in 0..STEPS {
            let x = length * f32::from(step) / f32::from(STEPS);
            let share =
                if self.most.is_zero() { 0.0 } else { f32::from(step) / f32::from(STEPS - 1) };
            bar.tile(outline().rectangle((x, 0.0), length - x, THICKNESS), heat(share));
        }
        bar.stroke(outline().rectangle((0.0, 0.0), length, THICKNESS), INK, 0.8);
        for (count, x, anchor) in
            [(&self.least, 0.0, Anchor::Start), (&self.most, length, Anchor::End)]
        {
            let label = magnitude::label(&count.to_string(), SCALE_DIGITS);
            bar.text(&label, (x, THICKNESS + 12.0), Type::new(12.0, INK, anchor));
        }
        let style = Type::new(12.0, GREY, Anchor::Middle);
        bar.text_within(caption, (length / 2.0, THICKNESS + 30.0), style, length);
        bar
    }
}

fn heat(share: f32) -> Colour {
    let position = share.clamp(0.0, 1.0) * (RAMP.len() - 1) as f32;
    let below = (position as usize).min(RAMP.len() - 2);
    Colour(RAMP[below]).towards(Colour(RAMP[below + 1]), position - below as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn huge_counts_that_lie_close_together_span_the_scale() {
        let counts = [0, 1, 4].map(|last| format!("{}{last}", "7".repeat(400)).parse().unwrap());
        let scale = Scale::spanning(counts.iter());
        assert_eq!(counts.each_ref().map(|count| scale.share(count)), [0.0, 0.25, 1.0]);
    }
}
