//! The rotations and reflections of a puzzle, found by trying each of them.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::{Itertools, iproduct};

use super::compile::Attacks;
use super::{Choice, Graph, Problem, Quota, Word};
use crate::run::Run;
use crate::{Board, Puzzle, Result, Square};

/// A rotation or reflection, as the image of each choice.
#[derive(Clone)]
pub(crate) struct Symmetry(Arc<[Choice]>);

impl Symmetry {
    pub(crate) fn of(&self, choice: Choice) -> Choice {
        self.0[choice]
    }

    pub(crate) fn image(&self, word: &[Choice]) -> Word {
        word.iter().map(|&choice| self.of(choice)).sorted_unstable().collect()
    }

    pub(super) fn keeps(&self, set: &FixedBitSet) -> bool {
        set.ones().all(|choice| set.contains(self.of(choice)))
    }

    fn orbit(&self, start: Choice) -> Vec<Choice> {
        let next = |&choice: &Choice| Some(self.of(choice)).filter(|&next| next != start);
        std::iter::successors(Some(start), next).collect()
    }
}

/// First the mirrors, then the exchange of files and ranks.
#[derive(Clone, Copy)]
struct Turn {
    mirror_files: bool,
    mirror_ranks: bool,
    transpose: bool,
}

impl Turn {
    fn apply(self, board: &Board, square: Square) -> Square {
        let mirror = |line, lines: u32, mirrored| if mirrored { lines - 1 - line } else { line };
        let file = mirror(square.file(), board.width(), self.mirror_files);
        let rank = mirror(square.rank(), board.height(), self.mirror_ranks);
        if self.transpose { Square::new(rank, file) } else { Square::new(file, rank) }
    }

    /// Whether it keeps everything of the puzzle but the attacks.
    fn keeps_setting(self, puzzle: &Puzzle) -> bool {
        let (board, rules) = (puzzle.board(), puzzle.rules());
        if self.transpose
            && (board.width() != board.height() || rules.per_rank() != rules.per_file())
        {
            return false;
        }
        let to = |square| self.apply(board, square);
        // Labels may change, but squares that share a region must go on sharing one.
        let regions =
            board.rectangle().map(|s| (board.region_number(s), board.region_number(to(s))));
        let regions = regions.unique().collect_vec();
        board.holes().all(|hole| board.is_hole(to(hole)))
            && board.walls().all(|wall| board.is_wall(to(wall)))
            && regions.iter().all(|(from, to)| from.is_some() == to.is_some())
            && regions.iter().map(|(from, _)| from).all_unique()
            && puzzle.kinds().iter().all(|kind| {
                kind.given().iter().all(|&given| kind.given().binary_search(&to(given)).is_ok())
            })
    }
}

/// The symmetries of a puzzle, but for the identity. On a board one square wide some of them
/// move nothing; they stay, since Burnside's lemma holds for any group that acts.
pub(super) fn of_puzzle(puzzle: &Puzzle, attacks: &Attacks, run: &Run) -> Result<Vec<Symmetry>> {
    let (board, both) = (puzzle.board(), [false, true]);
    let turns = iproduct!(both, both, both).skip(1);
    let mut symmetries = Vec::new();
    'turns: for (mirror_files, mirror_ranks, transpose) in turns {
        let turn = Turn { mirror_files, mirror_ranks, transpose };
        if !turn.keeps_setting(puzzle) {
            continue;
        }
        let to =
            board.rectangle().map(|square| board.index(turn.apply(board, square))).collect_vec();
        for (table, from) in iproduct!(attacks, 0..to.len()) {
            run.check()?;
            if !table[from].ones().all(|target| table[to[from]].contains(to[target])) {
                continue 'turns;
            }
        }
        let images =
            iproduct!(0..attacks.len(), &to).map(|(kind, square)| kind * to.len() + square);
        symmetries.push(Symmetry(images.collect()));
    }
    Ok(symmetries)
}

impl Problem {
    /// The solutions that a symmetry of this problem maps to themselves. They are made of whole
    /// orbits, so they are a smaller problem whose choices are the orbits.
    pub(crate) fn fixed_by(&self, symmetry: &Symmetry) -> Self {
        let fits = |orbit: &Vec<Choice>| {
            let first = orbit[0];
            let fits = |&c: &Choice| {
                c >= first && self.open.contains(c) && !self.clashes(first).contains(c)
            };
            orbit.iter().all(fits)
        };
        let mut orbits =
            self.open.ones().map(|choice| symmetry.orbit(choice)).filter(fits).collect_vec();
        let mut orbit_of = vec![None; self.choices()];
        for (number, orbit) in orbits.iter().enumerate() {
            orbit.iter().for_each(|&choice| orbit_of[choice] = Some(number));
        }
        // What is taken already becomes one last choice.
        let taken = orbits.len();
        let mut open = FixedBitSet::with_capacity(taken + 1);
        open.insert_range(..taken);
        let clashes_of = |orbit: &Vec<Choice>| {
            let mut clashes = FixedBitSet::with_capacity(taken + 1);
            clashes.extend(self.clashes(orbit[0]).ones().filter_map(|rival| orbit_of[rival]));
            clashes
        };
        let nothing = FixedBitSet::with_capacity(taken + 1);
        let clashes = orbits.iter().map(clashes_of).chain([nothing]).collect();
        orbits.push(self.taken.clone());
        let men_of =
            |orbit: &Vec<Choice>| orbit.iter().flat_map(|&c| self.men(c)).copied().collect();

        let quota_of = |quota: &Quota| {
            let members =
                quota.members.iter().filter_map(|&(c, weight)| Some((orbit_of[c]?, weight)));
            let merge = |a: (Choice, u32), b: (Choice, u32)| {
                if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }
            };
            Quota { members: members.sorted().coalesce(merge).collect(), ..*quota }
        };
        let need_of = |need: &Vec<Choice>| {
            need.iter().filter_map(|&choice| orbit_of[choice]).sorted().dedup().collect_vec()
        };
        let fixed = Self {
            graph: Arc::new(Graph { men: orbits.iter().map(men_of).collect(), clashes }),
            taken: vec![taken],
            open,
            quotas: self.quotas.iter().map(quota_of).collect(),
            needs: self.needs.iter().map(need_of).unique().collect(),
            symmetries: Vec::new(),
        };
        fixed.tidy()
    }
}
