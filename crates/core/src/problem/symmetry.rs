//! The rotations and reflections of a puzzle, found by trying each of them.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::{Itertools, iproduct};

use super::compile::Attacks;
use super::{Choice, Graph, Problem, Quota, Word, lines};
use crate::run::Run;
use crate::{Puzzle, Result, Square};

/// A rotation or reflection, as the image of each choice.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Symmetry(Arc<[Choice]>);

impl Symmetry {
    pub(crate) fn of(&self, choice: Choice) -> Choice {
        self.0[choice]
    }

    pub(crate) fn image(&self, word: &[Choice]) -> Word {
        word.iter().map(|&choice| self.of(choice)).sorted_unstable().collect()
    }

    /// This map and then another.
    pub(super) fn then(&self, next: &Self) -> Self {
        Self(self.0.iter().map(|&choice| next.of(choice)).collect())
    }

    pub(super) fn keeps(&self, set: &FixedBitSet) -> bool {
        set.ones().all(|choice| set.contains(self.of(choice)))
    }

    fn orbit(&self, start: Choice) -> Vec<Choice> {
        let next = |&choice: &Choice| Some(self.of(choice)).filter(|&next| next != start);
        std::iter::successors(Some(start), next).collect()
    }
}

/// The rotations and reflections of a puzzle, but for the identity. On a board one square wide
/// some of them move nothing; they stay, since Burnside's lemma holds for any group that acts.
pub(super) fn of_puzzle(puzzle: &Puzzle, attacks: &Attacks, run: &Run) -> Result<Vec<Symmetry>> {
    let (board, rules, both) = (puzzle.board(), puzzle.rules(), [false, true]);
    let may_transpose = board.width() == board.height() && rules.per_rank() == rules.per_file();
    let turns = iproduct!(both, both, both)
        .skip(1)
        .filter(|&(_, _, transpose)| may_transpose || !transpose);
    let symmetry = |(mirror_files, mirror_ranks, transpose)| {
        let mirror = |line, lines: u32, mirrored| if mirrored { lines - 1 - line } else { line };
        let turn = |square: Square| {
            let file = mirror(square.file(), board.width(), mirror_files);
            let rank = mirror(square.rank(), board.height(), mirror_ranks);
            if transpose { Square::new(rank, file) } else { Square::new(file, rank) }
        };
        test(puzzle, attacks, turn, run).transpose()
    };
    turns.filter_map(symmetry).collect()
}

/// A map of the squares as a symmetry, if it maps the puzzle onto itself.
pub(super) fn test(
    puzzle: &Puzzle,
    attacks: &Attacks,
    to: impl Fn(Square) -> Square,
    run: &Run,
) -> Result<Option<Symmetry>> {
    let board = puzzle.board();
    // Labels may change, but squares that share a region must go on sharing one.
    let regions = board.rectangle().map(|s| (board.region_number(s), board.region_number(to(s))));
    let regions = regions.unique().collect_vec();
    let keeps_setting = board.holes().all(|hole| board.is_hole(to(hole)))
        && board.walls().all(|wall| board.is_wall(to(wall)))
        && regions.iter().all(|(from, to)| from.is_some() == to.is_some())
        && regions.iter().map(|(from, _)| from).all_unique()
        && puzzle.kinds().iter().all(|kind| {
            kind.given().iter().all(|&given| kind.given().binary_search(&to(given)).is_ok())
        });
    if !keeps_setting {
        return Ok(None);
    }
    let to = board.rectangle().map(|square| board.index(to(square))).collect_vec();
    for (table, from) in iproduct!(attacks, 0..to.len()) {
        if from % 64 == 0 {
            run.check()?;
        }
        let image = &table[to[from]];
        if !table[from].ones().all(|target| image.contains(to[target])) {
            return Ok(None);
        }
    }
    let images = iproduct!(0..attacks.len(), &to).map(|(kind, square)| kind * to.len() + square);
    Ok(Some(Symmetry(images.collect())))
}

impl Problem {
    /// The solutions that a symmetry of this problem maps to themselves. They are made of whole
    /// orbits, so they are a smaller problem whose choices are the orbits.
    pub(crate) fn fixed_by(&self, symmetry: &Symmetry, run: &Run) -> Result<Self> {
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
        let _lease = run.memory().lease(Graph::bytes(taken))?;
        let folded_ends = lines::folded_ends(self, &orbits);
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
            graph: Arc::new(Graph {
                men: orbits.iter().map(men_of).collect(),
                clashes,
                folded_ends,
                _lease,
            }),
            taken: vec![taken],
            open,
            quotas: self.quotas.iter().map(quota_of).collect(),
            needs: self.needs.iter().map(need_of).unique().collect(),
            symmetries: Vec::new(),
            shift: None,
        };
        Ok(fixed.tidy())
    }
}
