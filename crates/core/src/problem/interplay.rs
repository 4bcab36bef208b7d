//! The rules on attacks for a few pieces on a board without an edge, where a third piece matters.

use std::ops::RangeInclusive;

use itertools::Itertools;
use standoff_simd::bits::members;

use super::attack_rules::permissions;
use crate::model::{Mode, Moves, Puzzle};

/// A kind, and its file and rank, which may be below 0.
pub(crate) type Loose = (usize, [i32; 2]);

/// An attack of one piece on another, which depends on the pieces between. Sets of pieces are bits.
pub(crate) struct Threat {
    attacker: usize,
    target: usize,
    /// None of these may be present.
    clear: u16,
    /// Exactly one of these must be.
    hurdles: Option<u16>,
}

/// A leap, with its mode and range.
type Move = ((i32, i32), Mode, u32);

/// Tells whether some pieces keep the rules, wherever on a bare rectangle they stand.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Interplay {
    /// For each kind.
    moves: Vec<Vec<Move>>,
    may_attack: Vec<Vec<bool>>,
    blocks: bool,
    /// For each kind, how many counted pieces it attacks, and how many attack it.
    counts: Vec<[RangeInclusive<u32>; 2]>,
}

impl Interplay {
    pub(super) fn new(puzzle: &Puzzle, moves: &[Moves]) -> Self {
        let counts = |(kind, moves): (usize, &Moves)| {
            let ranges = puzzle.attack_counts(kind);
            ranges.map(|range| range.filter(|_| !moves.are_none()).unwrap_or(0..=u32::MAX))
        };
        let (may_attack, blocks) = (permissions(puzzle), puzzle.blocks());
        Self {
            counts: moves.iter().enumerate().map(counts).collect(),
            moves: moves.iter().map(|moves| moves.steps().collect()).collect(),
            may_attack,
            blocks,
        }
    }

    /// The steps, each with its range, at which another piece can matter to one of a kind.
    pub(super) fn contacts(&self, kind: usize) -> impl Iterator<Item = ((i32, i32), u32)> {
        self.moves[kind].iter().flat_map(|&(leap, mode, range)| {
            std::iter::once((leap, range)).chain((mode == Mode::Lame).then(|| Moves::way(leap)))
        })
    }

    /// Lists the attacks that some of these pieces, up to 16, make if the others are left out.
    pub(crate) fn list_threats(&self, pieces: &[Loose], threats: &mut Vec<Threat>) {
        threats.clear();
        for (attacker, &(kind, from)) in pieces.iter().enumerate() {
            // The pieces that are so many steps away.
            let at = |step: (i32, i32), steps: RangeInclusive<i64>| -> u16 {
                let is_there =
                    |to| steps_between(from, to, step).is_some_and(|it| steps.contains(&it));
                pieces.iter().positions(|piece| is_there(piece.1)).map(|piece| 1 << piece).sum()
            };
            for (target, &(_, to)) in pieces.iter().enumerate().filter(|(it, _)| *it != attacker) {
                let mut add =
                    |clear, hurdles| threats.push(Threat { attacker, target, clear, hurdles });
                for &(leap, mode, range) in &self.moves[kind] {
                    let Some(far) =
                        steps_between(from, to, leap).filter(|&far| far <= i64::from(range))
                    else {
                        continue;
                    };
                    match mode {
                        Mode::Ride => {
                            add(if self.blocks { at(leap, 1..=far - 1) } else { 0 }, None)
                        }
                        Mode::Hop => add(at(leap, 1..=far - 2), Some(at(leap, far - 1..=far - 1))),
                        Mode::Cannon => add(0, Some(at(leap, 1..=far - 1))),
                        Mode::Lame if far > 1 => {}
                        Mode::Lame => {
                            let (step, length) = Moves::way(leap);
                            add(at(step, 1..=length.into()), None);
                        }
                    }
                }
            }
        }
    }

    /// Whether the `present` pieces keep the rules. `threats` are those of all the pieces.
    pub(crate) fn allows(&self, pieces: &[Loose], threats: &[Threat], present: u16) -> bool {
        let (mut targets, mut attackers) = ([0u16; 16], [0u16; 16]);
        for &Threat { attacker, target, clear, hurdles } in threats {
            let (pair, kinds) =
                (1 << attacker | 1 << target, [attacker, target].map(|it| pieces[it].0));
            if present & (pair | clear) == pair
                && hurdles.is_none_or(|it| (it & present).count_ones() == 1)
            {
                if !self.may_attack[kinds[0]][kinds[1]] {
                    return false;
                }
                targets[attacker] |= u16::from(!self.moves[kinds[1]].is_empty()) << target;
                attackers[target] |= 1 << attacker;
            }
        }
        members(present).all(|own| {
            let ((kind, square), earlier) = (pieces[own], present & ((1 << own) - 1));
            members(earlier).all(|other| pieces[other].1 != square)
                && self.counts[kind][0].contains(&targets[own].count_ones())
                && self.counts[kind][1].contains(&attackers[own].count_ones())
        })
    }
}

/// How many steps lead from one square to the other, if one or more do.
#[inline]
fn steps_between(from: [i32; 2], to: [i32; 2], (right, forward): (i32, i32)) -> Option<i64> {
    let [x, y, right, forward] = [to[0] - from[0], to[1] - from[1], right, forward].map(i64::from);
    let (far, one) = (x * right + y * forward, right * right + forward * forward);
    (x * forward == y * right && far > 0 && far % one == 0).then(|| far / one)
}
