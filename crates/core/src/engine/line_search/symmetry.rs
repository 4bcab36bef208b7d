//! Of the ways to decide the outer lines that are images of each other, only the first is tried.

use std::collections::HashSet;

use itertools::Itertools;

use crate::problem::{Problem, Symmetry};
use crate::runtime::Work;

/// Any part of a group gives a true search. This is the whole of that of a 16x16 torus.
const MOST_MAPS: usize = 4096;

/// A map of the squares that takes solutions to solutions, and may swap the armies.
pub(crate) struct Generator {
    pub(crate) squares: Vec<usize>,
    pub(crate) swaps: bool,
}

/// The reflections, and a turn of a wrapped board.
pub(crate) fn symmetries(problem: &Problem) -> impl Iterator<Item = Symmetry> {
    let turn = problem.turns().and_then(|turns| turns.group.into_iter().next());
    problem.symmetries.iter().cloned().chain(turn)
}

/// A symmetry as it acts on the outer lines.
#[derive(Clone, PartialEq, Eq, Hash)]
struct LineMap {
    lines: Vec<u8>,
    swaps: bool,
}

impl LineMap {
    /// `None` unless the generator takes outer lines to outer lines.
    fn new(generator: &Generator, outer: &[Vec<usize>]) -> Option<Self> {
        let image = |line: &Vec<usize>| {
            let is_image = |other: &Vec<usize>| {
                other.len() == line.len()
                    && line.iter().all(|&square| other.contains(&generator.squares[square]))
            };
            outer.iter().position(is_image).map(|place| place as u8)
        };
        let lines: Vec<u8> = outer.iter().map(image).collect::<Option<_>>()?;
        lines.iter().all_unique().then_some(Self { lines, swaps: generator.swaps })
    }

    fn then(&self, next: &Self) -> Self {
        let lines = self.lines.iter().map(|&line| next.lines[usize::from(line)]).collect();
        Self { lines, swaps: self.swaps != next.swaps }
    }
}

/// A map whose image agrees with the owners so far, up to this line.
#[derive(Clone, Copy)]
struct Tie {
    map: u16,
    line: u8,
}

/// Tells whether the decisions on the first lines may come before all their images.
pub(crate) struct FirstOfFamily {
    maps: Vec<LineMap>,
    /// For each number of lines given out, the maps that could still give an earlier image.
    ties: Vec<Vec<Tie>>,
}

impl FirstOfFamily {
    /// `outer` has the squares of each line, in the order in which they are decided.
    pub(crate) fn new(generators: &[Generator], outer: &[Vec<usize>]) -> Self {
        let steps = generators.iter().filter_map(|g| LineMap::new(g, outer));
        let steps = steps.unique().collect_vec();
        let (mut maps, mut next) = (steps.clone(), 0);
        let mut known: HashSet<_> = steps.iter().cloned().collect();
        while next < maps.len() && maps.len() < MOST_MAPS {
            let products = steps.iter().map(|step| maps[next].then(step)).collect_vec();
            maps.extend(products.into_iter().filter(|map| known.insert(map.clone())));
            next += 1;
        }
        let mut ties = vec![Vec::new(); outer.len() + 1];
        ties[0] = (0..maps.len()).map(|map| Tie { map: map as u16, line: 0 }).collect();
        Self { maps, ties }
    }

    pub(crate) fn maps(&self) -> usize {
        self.maps.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.maps.len() * (50 + 6 * self.ties.len())
    }

    /// What [`Self::admits`] costs for the line that follows so many.
    #[inline(always)]
    pub(crate) fn work(&self, decided: usize) -> Work {
        3 * self.ties[decided].len() as Work
    }

    /// Whether these owners of the first lines may come before all their images. All but the last
    /// of them must be those of the latest call with one line less.
    #[inline(always)]
    pub(crate) fn admits(&mut self, owners: &[bool]) -> bool {
        let (before, after) = self.ties.split_at_mut(owners.len());
        after[0].clear();
        for &Tie { map, line } in &before[owners.len() - 1] {
            let LineMap { lines, swaps } = &self.maps[usize::from(map)];
            for (line, &image) in lines.iter().enumerate().skip(line.into()) {
                let (Some(&own), Some(&other)) = (owners.get(line), owners.get(usize::from(image)))
                else {
                    after[0].push(Tie { map, line: line as u8 });
                    break;
                };
                match (own, other != *swaps) {
                    (true, false) => return false,
                    (false, true) => break,
                    _ => {}
                }
            }
        }
        true
    }
}
