//! How long a search will take where single random paths all end early, as under a tight cover.
//!
//! It follows many paths at once, and at each depth goes on with a fair sample of all their children:
//! Rubinstein's stochastic enumeration. Paths that end are thus made up for by those that go on.

use std::sync::Arc;

use standoff_simd::bits::ones;

use super::Layout;
use super::stack::{Node, Stack};
use crate::model::Result;
use crate::runtime::{Run, SLICE, Work};

const PATHS: usize = 32;
/// It gives what it has seen so far once it has cost this much.
const LONGEST: Work = 10 * SLICE;

/// What a whole count costs. The problem has no blockers.
pub(super) fn estimate(layout: &Arc<Layout>, run: &Run) -> Result<Work> {
    let (mut stacks, random) = (vec![Stack::new(layout)], &mut fastrand::Rng::with_seed(1));
    let (mut nodes, mut work, mut spent) = (1.0, 0.0, 0);
    while !stacks.is_empty() && spent < LONGEST && work < 1e21 {
        run.check()?;
        // Each child: its parent, and how many of the parent's choices come before it.
        let (mut children, mut branches) = (Vec::new(), Vec::new());
        for (parent, stack) in stacks.iter_mut().enumerate() {
            let (node, node_work) = (stack.examine(), stack.take_work());
            (work, spent) = (work + nodes * node_work as f64, spent + 500 + node_work);
            let branch: &mut Vec<usize> = branches.push_mut(Vec::new());
            if let Node::Fork(fork) = node {
                branch.extend(ones(stack.branch()));
                let ways = branch.len() + usize::from(!fork.complete);
                children.extend((0..ways).map(|passed| (parent, passed)));
            }
        }
        let kept = children.len().min(PATHS);
        nodes *= children.len() as f64 / kept.max(1) as f64;
        // Evenly spaced from a random start, so that each parent keeps about its share.
        let start = random.u32(..children.len().max(1) as u32) as usize;
        let child = |place: usize| {
            let (parent, passed) =
                children[(start + place * children.len() / kept) % children.len()];
            let (mut stack, branch) = (stacks[parent].clone(), &branches[parent]);
            branch[..passed].iter().for_each(|&bit| stack.close(bit));
            branch.get(passed).into_iter().for_each(|&bit| stack.descend(bit));
            stack
        };
        stacks = (0..kept).map(child).collect();
    }
    Ok((work / (layout.tree.symmetries.len() + 1) as f64) as Work)
}
