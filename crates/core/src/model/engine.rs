//! The names of the engines. They lie here, below the engines, because errors and progress use them.

use super::keyword::keywords;

keywords! {
    /// A method of answering. The planner picks one; forcing another is an independent check.
    pub enum Engine {
        /// Depth-first search. It takes every puzzle and every question.
        Backtrack,
        /// Counts n queens on an n by n board by joining half boards.
        Queens,
        /// Counts by merging partial placements that leave the same future.
        Sweep,
        /// Counts rooks, bishops and their like by a recurrence.
        RookNumbers,
        /// Finds one solution by local search, also on a huge board. It cannot prove that there is
        /// none.
        Repair,
        /// Finds solutions, or proves that there are no more, with a SAT solver.
        Sat,
        /// Counts a few pieces on a large board, from the ways in which they clash.
        Clusters,
        /// Finds the best covers and packings, and proves them, with bounds from a linear program.
        Linear,
        /// Places two armies at peace, or a few queens that cover, by deciding lines before squares.
        Lines,
        /// Counts slowly, by the plainest method, to check the others.
        Reference,
        /// Counts n queens on an n by n board by joining those on dark squares with those on light
        /// ones.
        ColourSplit,
        /// Shows by counting that there is no solution: too little room, or pieces that cannot pair off.
        Bounds,
    }
}
