//! What the open squares settle before any search.

use super::sets::{all, members};

/// The open squares, less those attacked by a queen that has only one square on its rank.
pub(crate) fn settle(open: &[u32]) -> Vec<u32> {
    let n = open.len();
    let mut open: Vec<u32> = open.iter().map(|files| files & all(n)).collect();
    let mut unsettled = all(n);
    while let Some(given) = members(unsettled).find(|&rank| open[rank].is_power_of_two()) {
        unsettled ^= 1 << given;
        let queen = open[given];
        for rank in (0..n).filter(|&rank| rank != given) {
            let distance = rank.abs_diff(given);
            open[rank] &= !(queen | queen << distance | queen >> distance);
        }
    }
    open
}

/// The files that have an open square on any of these ranks.
pub(crate) fn reach(ranks: &[u32]) -> u32 {
    ranks.iter().fold(0, |files, open| files | open)
}
