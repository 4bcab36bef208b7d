//! The list of engines. It lies here, below them, because errors and progress name an engine.

use super::keyword::keywords;

/// Hands the list to another macro. A line gives an engine's name, and its module in `engine`,
/// which has a type of that name that implements `Method`. New engines go last.
macro_rules! with_engines {
    ($then:ident) => {
        $then! {
            Backtrack in backtrack: "Depth-first search. It takes every puzzle and every question.",
            Queens in queens: "Counts n queens on an n by n board by joining half boards.",
            Sweep in sweep: "Counts by merging partial placements that leave the same future.",
            RookNumbers in rook_numbers: "Counts rooks, bishops and their like by a recurrence.",
            Repair in repair: "Finds one solution by local search, also on a huge board. It cannot prove that there is none.",
            Sat in sat: "Finds solutions, or proves that there are no more, with a SAT solver.",
            Clusters in clusters: "Counts a few pieces on a large board, from the ways in which they clash.",
            Linear in linear: "Finds the best covers and packings, and proves them, with bounds from a linear program.",
            Lines in lines: "Places two armies at peace, or a few queens that cover, by deciding lines before squares.",
            Reference in reference: "Counts slowly, by the plainest method, to check the others.",
            ColourSplit in queens: "Counts n queens on an n by n board by joining those on dark squares with those on light ones.",
        }
    };
}
pub(crate) use with_engines;

macro_rules! declare_names {
    ($($name:ident in $module:ident: $about:literal,)*) => {
        keywords! {
            /// A method of answering. The planner picks one; forcing another is an independent check.
            pub enum Engine { $(#[doc = $about] $name,)* }
        }
    };
}
with_engines!(declare_names);
