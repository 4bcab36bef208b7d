//! The two engines for n queens. Each runs a kernel of `standoff-queens`, if the problem has that form.

pub(super) mod colour_split;
pub(super) mod half_board;
mod ranks;
