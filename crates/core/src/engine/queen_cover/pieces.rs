//! Placing the pieces, once it is known which ranks and files have one.

use standoff_simd::bits::members;

use super::MOST_PIECES;
use super::crossings::Crossings;
use super::matching::Matching;

/// A set of candidates, or of targets.
type Set = u128;

/// Some pieces placed, and some candidates closed.
#[derive(Clone, Copy)]
struct Node {
    open: Set,
    /// The targets that no piece covers.
    unmet: Set,
    /// The ranks and the files that still lack their piece.
    lacking: [u32; 2],
    /// The candidates on the other ranks, and on the other files.
    spare: [Set; 2],
    /// The candidates that are still to be tried.
    branch: Set,
    /// The candidate that is being tried.
    tried: usize,
}

/// An open choice on a rank and a file that have a piece.
#[derive(Clone, Copy)]
struct Candidate {
    choice: usize,
    lines: [usize; 4],
}

/// What a step of the search came to.
#[derive(PartialEq, Eq)]
pub(super) enum Step {
    /// The path covers the targets that the search keeps, and fills the ranks and files.
    Covered,
    Searching,
    Exhausted,
}

/// A depth-first search in which every set fits two words.
pub(super) struct Pieces {
    candidates: Vec<Candidate>,
    /// For the ranks, the files and either direction of diagonals, the candidates on each line.
    candidates_on: [[Set; 64]; 4],
    /// The diagonals of as many targets as fit a set, and the targets on each diagonal.
    targets: Vec<[usize; 2]>,
    targets_on: [[Set; 64]; 2],
    path: Vec<Node>,
    most: u32,
    /// Whether any two choices on a line clash.
    are_lines_cliques: bool,
}

impl Pieces {
    pub(super) fn new(most: u32, are_lines_cliques: bool) -> Self {
        Self {
            candidates: Vec::new(),
            candidates_on: [[0; 64]; 4],
            targets: Vec::new(),
            targets_on: [[0; 64]; 2],
            path: Vec::new(),
            most,
            are_lines_cliques,
        }
    }

    /// Starts on the placements that use just these ranks and files, and cover the matching's
    /// targets. There must be a target or a line.
    #[inline(always)]
    pub(super) fn start(&mut self, board: &Crossings, lacking: [u32; 2], matching: &Matching) {
        self.candidates.clear();
        self.targets.clear();
        let lines = board.ranks + board.files;
        self.candidates_on.iter_mut().for_each(|sets| sets[..lines].fill(0));
        self.targets_on.iter_mut().for_each(|sets| sets[..lines].fill(0));
        let (mut open, mut unmet) = (0, 0);
        for rank in members(lacking[0]) {
            for file in members(lacking[1]) {
                let crossing = board.at(rank, file);
                let Some(choice) = crossing.choice else { continue };
                let lines = [rank, file, crossing.diagonals[0], crossing.diagonals[1]];
                let bit = 1 << self.candidates.len();
                (0..4).for_each(|family| self.candidates_on[family][lines[family]] |= bit);
                self.candidates.push(Candidate { choice, lines });
                open |= bit;
            }
        }
        matching.targets().take(Set::BITS as usize).for_each(|diagonals| {
            let bit = 1 << self.targets.len();
            (0..2).for_each(|family| self.targets_on[family][diagonals[family]] |= bit);
            self.targets.push(diagonals);
            unmet |= bit;
        });
        self.enter(Node { open, unmet, lacking, spare: [0; 2], branch: 0, tried: 0 });
    }

    /// The choices on the path, after a step that covered.
    pub(super) fn choices(&self) -> impl Iterator<Item = usize> {
        self.path.iter().rev().skip(1).map(|node| self.candidates[node.tried].choice)
    }

    /// Tries one more candidate.
    #[inline(always)]
    pub(super) fn step(&mut self) -> Step {
        while self.path.pop_if(|node| node.branch == 0).is_some() {}
        let Some(parent) = self.path.last_mut() else { return Step::Exhausted };
        parent.tried = parent.branch.trailing_zeros() as usize;
        parent.branch &= parent.branch - 1;
        parent.open &= !(1 << parent.tried);
        let (mut node, lines) = (*parent, self.candidates[parent.tried].lines);
        for family in 0..2 {
            node.unmet &= !self.targets_on[family][lines[2 + family]];
            node.lacking[family] &= !(1 << lines[family]);
            node.spare[family] |= self.candidates_on[family][lines[family]];
        }
        if self.are_lines_cliques {
            (0..4).for_each(|family| node.open &= !self.candidates_on[family][lines[family]]);
        }
        self.enter(node);
        if node.unmet == 0 && node.lacking == [0; 2] { Step::Covered } else { Step::Searching }
    }

    /// Puts a node on the path, with the fewest candidates of which every solution has one.
    #[inline(always)]
    fn enter(&mut self, mut node: Node) {
        let left = self.most - self.path.len() as u32;
        node.branch = self.branch(&mut node, left).unwrap_or(0);
        self.path.push(node);
    }

    /// `None` if so many more pieces cannot do. It closes the candidates that would waste a line.
    #[inline(always)]
    fn branch(&self, node: &mut Node, left: u32) -> Option<Set> {
        left.checked_sub(1)?;
        for (lacking, spare) in node.lacking.into_iter().zip(node.spare) {
            if left.checked_sub(lacking.count_ones())? == 0 {
                node.open &= !spare;
            }
        }
        // Targets that share no diagonal take one each.
        let (mut rest, mut useful, mut apart) = (node.unmet, [0; 2], 0);
        let mut options = [0; 2 * MOST_PIECES as usize];
        while rest != 0 {
            let [first, second] = self.targets[rest.trailing_zeros() as usize];
            rest &= !(self.targets_on[0][first] | self.targets_on[1][second]);
            let on = [self.candidates_on[2][first], self.candidates_on[3][second]];
            useful = [useful[0] | on[0], useful[1] | on[1]];
            *options[..2 * left as usize].get_mut(apart)? = on[0] | on[1];
            apart += 1;
        }
        match 2 * left as usize - apart {
            0 => node.open &= useful[0] & useful[1],
            1 => node.open &= useful[0] | useful[1],
            _ => {}
        }
        let (mut best, mut fewest) = (node.open, u32::MAX);
        let mut consider = |set: Set| {
            let size = (set & node.open).count_ones();
            if size < fewest {
                (best, fewest) = (set & node.open, size);
            }
        };
        options[..apart].iter().for_each(|&set| consider(set));
        for family in 0..2 {
            members(node.lacking[family]).for_each(|l| consider(self.candidates_on[family][l]));
        }
        Some(best)
    }
}
