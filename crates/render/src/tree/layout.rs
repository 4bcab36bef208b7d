//! Where the nodes of a tree go: in rows from the top, or in rings where it has many leaves.

use std::f32::consts::TAU;

use crate::drawing::Point;

/// A node's parent and depth. Nodes come in the order of a search, so the root is the first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Link {
    pub parent: usize,
    pub depth: usize,
}

pub struct Layout {
    /// The middle of each node, and the direction in which its children lie.
    pub places: Vec<(Point, Point)>,
    pub size: Point,
}

impl Layout {
    /// Each node has a cell of this size.
    pub fn rows(links: &[Link], (across, down): Point) -> Self {
        let (middles, _) = spread(links, |_| across);
        let places =
            links.iter().zip(middles).map(|(link, x)| ((x, link.depth as f32 * down), (0.0, 1.0)));
        Self::around(places.collect(), (across / 2.0, down / 2.0))
    }

    /// Nodes are `along` apart in a ring, clockwise from the top, and rings at least `between`.
    pub fn rings(links: &[Link], along: f32, between: f32) -> Self {
        // In angles times the distance between rings. A gap at the top shows where the search starts.
        let (middles, total) = spread(links, |depth| along / depth.max(1) as f32);
        let turn = total * 1.03;
        let between = between.max(turn / TAU);
        let place = |(link, middle): (&Link, f32)| {
            let (sine, cosine) = (TAU * (middle + (turn - total) / 2.0) / turn).sin_cos();
            let radius = link.depth as f32 * between;
            ((sine * radius, -cosine * radius), (sine, -cosine))
        };
        Self::around(links.iter().zip(middles).map(place).collect(), (1.5 * along, 1.5 * along))
    }

    /// Moves the places so that they have this margin from the origin.
    fn around(mut places: Vec<(Point, Point)>, margin: Point) -> Self {
        let points = || places.iter().map(|&(point, _)| point);
        let least = points().fold((f32::MAX, f32::MAX), |a, b| (a.0.min(b.0), a.1.min(b.1)));
        let most = points().fold(least, |a, b| (a.0.max(b.0), a.1.max(b.1)));
        for ((x, y), _) in &mut places {
            (*x, *y) = ((*x - least.0 + margin.0).round(), (*y - least.1 + margin.1).round());
        }
        let size = (most.0 - least.0 + 2.0 * margin.0, most.1 - least.1 + 2.0 * margin.1);
        Self { places, size }
    }
}

/// Gives each node a stretch of a line that holds those of its children, and is at least what a node
/// of its depth `needs`. Returns their middles, and the length of the line.
fn spread(links: &[Link], needs: impl Fn(usize) -> f32) -> (Vec<f32>, f32) {
    let mut children = vec![0.0f32; links.len()];
    for (at, link) in links.iter().enumerate().skip(1).rev() {
        children[link.parent] += children[at].max(needs(link.depth));
    }
    let (mut middles, mut next_child) = (Vec::new(), Vec::<f32>::new());
    for (at, link) in links.iter().enumerate() {
        let length = children[at].max(needs(link.depth));
        let start = next_child
            .get_mut(link.parent)
            .map_or(0.0, |next| std::mem::replace(next, *next + length));
        middles.push(start + length / 2.0);
        next_child.push(start + (length - children[at]) / 2.0);
    }
    let total = 2.0 * middles[0];
    (middles, total)
}
