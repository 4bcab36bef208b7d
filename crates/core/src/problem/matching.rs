//! A largest matching in a bipartite graph, with its proof by König's theorem.

use std::collections::VecDeque;

/// A largest matching. The left vertices that are not `reached`, with the right ones that are,
/// touch every edge, and are as many as the matching has pairs.
pub(super) struct Matching {
    /// The right partner of each left vertex.
    pub(super) partner: Vec<Option<usize>>,
    /// For the left and the right side: on an alternating path from an unmatched left vertex.
    pub(super) reached: [Vec<bool>; 2],
}

impl Matching {
    /// `edges` lists the right neighbours of each left vertex.
    pub(super) fn new(edges: &[Vec<usize>], rights: usize) -> Self {
        let mut partner: Vec<Option<usize>> = vec![None; edges.len()];
        let mut owner: Vec<Option<usize>> = vec![None; rights];
        // What a failed search has seen can never lead to a free vertex, so it stays seen.
        let mut came_from: Vec<Option<usize>> = vec![None; rights];
        for start in 0..edges.len() {
            let (mut queue, mut seen, mut free) = (VecDeque::from([start]), Vec::new(), None);
            while let (Some(left), None) = (queue.pop_front(), free) {
                for &right in &edges[left] {
                    if came_from[right].is_none() {
                        came_from[right] = Some(left);
                        seen.push(right);
                        match owner[right] {
                            Some(next) => queue.push_back(next),
                            None => free = free.or(Some(right)),
                        }
                    }
                }
            }
            if free.is_some() {
                while let Some((right, left)) = free.and_then(|r| Some((r, came_from[r]?))) {
                    owner[right] = Some(left);
                    free = partner[left].replace(right);
                }
                seen.into_iter().for_each(|right| came_from[right] = None);
            }
        }
        let right: Vec<bool> = came_from.iter().map(Option::is_some).collect();
        let left = partner.iter().map(|partner| partner.is_none_or(|r| right[r])).collect();
        Self { partner, reached: [left, right] }
    }
}

/// Splits a graph into two sides with no edge inside either, if that can be done.
/// Each vertex gets its side, and the first vertex of its connected component.
pub(super) fn two_colour<I: Iterator<Item = usize>>(
    vertices: usize,
    neighbours: impl Fn(usize) -> I,
) -> Option<Vec<Colour>> {
    let mut colours: Vec<Option<Colour>> = vec![None; vertices];
    for component in 0..vertices {
        let mut stack = vec![(component, 0)];
        while let Some((vertex, side)) = stack.pop() {
            match colours[vertex] {
                Some(known) if known.component == component && known.side != side => return None,
                Some(_) => {}
                None => {
                    colours[vertex] = Some(Colour { side, component });
                    stack.extend(neighbours(vertex).map(|next| (next, 1 - side)));
                }
            }
        }
    }
    colours.into_iter().collect()
}

#[derive(Clone, Copy)]
pub(crate) struct Colour {
    pub(crate) side: usize,
    pub(crate) component: usize,
}
