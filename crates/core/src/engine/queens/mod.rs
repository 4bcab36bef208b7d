//! The two engines for n queens. Each runs a kernel of `standoff-queens`, if the problem has that form.

mod colour_split;
mod half_board;
mod ranks;

pub(super) use colour_split::ColourSplit;
pub(super) use half_board::Queens;
