//! The rules on attacks that no clash can state: those that a third piece changes, and those that count.
//!
//! They speak of pieces and squares, not of choices, so all the restrictions of a problem share them,
//! and so do its orbits. The clashes and clauses beside them are true, but no longer the whole truth.

mod blockers;
mod conditions;
mod handshake;
mod inequalities;
mod line_bound;
mod propagator;
mod reach;

use std::ops::RangeInclusive;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::{Itertools, chain, iproduct};

use super::attacks::Attacks;
use super::propagation::Dead;
pub(crate) use super::propagation::Piece;
use super::{PlacedPiece, Relation};
use crate::model::{Board, Frame, Puzzle, Result};
use crate::runtime::{Fingerprint, Lease, Run};

pub(crate) use conditions::Condition;
pub(crate) use line_bound::Family;
pub(super) use propagator::AttackPropagator;
pub(crate) use reach::{Ray, Reach};

/// Squares are numbered by `Board::index`. One more, after the last, stands for every hole.
pub(crate) struct AttackRules {
    frame: Arc<Frame>,
    pub(crate) area: usize,
    pub(crate) walls: FixedBitSet,
    pub(crate) kinds: Vec<KindRules>,
    /// Absent if the clauses say it all.
    pub(crate) cover: Option<Cover>,
    /// Whether all counted pieces move alike, and two attack each other or not at all. Then
    /// `attacks` and `attacked_by` are the same.
    pub(crate) is_mutual: bool,
    is_even: bool,
    _lease: Lease,
}

pub(crate) struct KindRules {
    /// For each square.
    pub(crate) reach: Vec<Reach>,
    /// For each kind.
    pub(crate) may_attack: Vec<bool>,
    /// All but blockers are.
    pub(crate) is_counted: bool,
    /// How many counted pieces each of it attacks, and how many attack it, if it is counted itself.
    pub(crate) attacks: Option<RangeInclusive<u32>>,
    pub(crate) attacked_by: Option<RangeInclusive<u32>>,
    /// Those along which it rides both ways, if the rules limit how many of its kind it attacks.
    pub(crate) families: Vec<Family>,
}

pub(crate) struct Cover {
    pub(crate) squares: Vec<usize>,
    pub(crate) times: u32,
    pub(crate) is_total: bool,
}

/// For each kind, the kinds that it may attack. To attack none is a rule of this sort too.
pub(crate) fn permissions(puzzle: &Puzzle) -> Vec<Vec<bool>> {
    let kinds = puzzle.kinds();
    let is_peaceful = (0..kinds.len())
        .map(|kind| puzzle.attack_counts(kind).map(|it| it == Some(0..=0)))
        .collect_vec();
    let may = |kind: usize, other: usize| {
        let is_forbidden = is_peaceful[kind][0] || is_peaceful[other][1];
        puzzle.may_attack(kind, other) && (!is_forbidden || kinds[other].is_blocker())
    };
    (0..kinds.len()).map(|kind| (0..kinds.len()).map(|other| may(kind, other)).collect()).collect()
}

impl AttackRules {
    /// `None` if clashes and clauses that go by `attacks` say everything.
    pub(super) fn of(puzzle: &Puzzle, attacks: &Attacks, run: &Run) -> Result<Option<Self>> {
        let (board, rules) = (puzzle.board(), puzzle.rules());
        let binding = |range: Option<RangeInclusive<u32>>| {
            range.filter(|range| ![0..=0, 0..=u32::MAX].contains(range))
        };
        let mut ranges = (0..puzzle.kinds().len())
            .map(|kind| puzzle.attack_counts(kind).map(binding))
            .collect_vec();
        let (squares, times) = (puzzle.squares_to_cover(), rules.cover_times());
        let counts =
            ranges.iter().flatten().any(Option::is_some) || (times > 1 && !squares.is_empty());
        let permissions = permissions(puzzle);
        let is_free = squares.is_empty() && permissions.iter().flatten().all(|&may| may);
        if !counts && (is_free || !puzzle.blocks()) {
            return Ok(None);
        }
        let _lease = run.memory().lease(0)?;
        let reach = reach::tabulate(puzzle, attacks, &permissions, counts, &_lease, run)?;
        let has_rays = reach.iter().flatten().any(|reach| !reach.rays.is_empty());
        if !counts && !has_rays {
            return Ok(None);
        }

        let counted = puzzle.kinds().iter().filter(|kind| !kind.is_blocker());
        let moves: Option<Vec<_>> = counted.map(|kind| kind.piece.moves()).collect();
        let is_mutual = moves.is_some_and(|all| {
            all.first().is_some_and(|first| {
                first.are_mutual(board) && all.iter().all(|it| it.are_alike(first, board))
            })
        }) && reach.iter().flatten().all(|reach| reach.is_disjoint);
        for range in ranges.iter_mut().filter(|_| is_mutual) {
            let both = range.iter().flatten().cloned();
            let both = both.reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()));
            range.fill(both);
        }
        let kind_rules = |(number, (reach, may_attack)): (usize, (_, Vec<bool>))| {
            let kind = &puzzle.kinds()[number];
            let [attacks, attacked_by] = ranges[number].clone();
            let is_limited = !kind.is_blocker()
                && (!may_attack[number] || attacks.is_some() || attacked_by.is_some());
            let families = if is_limited { line_bound::families(kind, board) } else { Vec::new() };
            KindRules {
                reach,
                may_attack,
                is_counted: !kind.is_blocker(),
                attacks,
                attacked_by,
                families,
            }
        };
        let kinds = reach.into_iter().zip(permissions).enumerate().map(kind_rules).collect();
        let squares = squares.into_iter().map(|square| board.index(square)).collect_vec();
        let is_stated = squares.is_empty() || (times == 1 && !has_rays);
        let cover = (!is_stated).then_some(Cover { squares, times, is_total: rules.total_cover });
        let rules = Self { cover, is_mutual, ..Self::of_kinds(board, kinds, _lease) };
        Ok(Some(Self { is_even: rules.have_even_solutions(), ..rules }))
    }

    /// The reach of every piece under no rule at all, for the other rules that go by who attacks what.
    pub(super) fn of_sight(puzzle: &Puzzle, attacks: &Attacks, run: &Run) -> Result<Self> {
        let (anyone, _lease) =
            (vec![vec![true; attacks.len()]; attacks.len()], run.memory().lease(0)?);
        let reach = reach::tabulate(puzzle, attacks, &anyone, true, &_lease, run)?;
        let free = |(reach, may_attack)| KindRules {
            reach,
            may_attack,
            is_counted: true,
            attacks: None,
            attacked_by: None,
            families: Vec::new(),
        };
        Ok(Self::of_kinds(
            puzzle.board(),
            reach.into_iter().zip(anyone).map(free).collect(),
            _lease,
        ))
    }

    fn of_kinds(board: &Board, kinds: Vec<KindRules>, _lease: Lease) -> Self {
        let (frame, area) = (Arc::clone(board.frame()), board.area() as usize);
        let mut walls = FixedBitSet::with_capacity(area + 1);
        walls.extend(board.walls().map(|wall| board.index(wall)));
        Self { frame, area, walls, kinds, cover: None, is_mutual: false, is_even: false, _lease }
    }

    /// Whether a square's number is that of one on which a piece could be attacked.
    pub(crate) fn is_usable(&self, square: usize) -> bool {
        square < self.area && !self.walls.contains(square)
    }

    /// The squares that a kind attacks from a square, among pieces that stand for good. Some may repeat.
    pub(crate) fn attacked(
        &self,
        (kind, from): Piece,
        is_occupied: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = usize> {
        let Reach { direct, rays, .. } = &self.kinds[kind].reach[from];
        let along = rays.iter().flat_map(move |ray| {
            ray.mode.attacks(&ray.squares, |at| self.walls.contains(at) || is_occupied(at))
        });
        direct.iter().chain(along).copied().filter(|&at| self.is_usable(at))
    }

    /// Whether some rule asks how many pieces attack one.
    pub(crate) fn count_attackers(&self) -> bool {
        self.kinds.iter().any(|kind| kind.attacked_by.is_some())
    }

    /// The number of a piece's square.
    pub(crate) fn square(&self, piece: PlacedPiece) -> usize {
        self.frame.index(piece.square)
    }

    pub(crate) fn reach(&self, piece: PlacedPiece) -> &Reach {
        &self.kinds[piece.kind].reach[self.square(piece)]
    }

    pub(crate) fn has_rays(&self) -> bool {
        self.kinds.iter().any(KindRules::has_rays)
    }

    /// Whether any rule asks for more than that forbidden attacks do not happen.
    pub(crate) fn counts(&self) -> bool {
        self.cover.is_some()
            || self.kinds.iter().any(|it| it.attacks.is_some() || it.attacked_by.is_some())
    }

    /// The squares that each piece attacks whatever else is placed, and those that it ever can.
    pub(super) fn sure_and_possible(&self, run: &Run) -> Result<[Attacks; 2]> {
        let table = |targets: fn(&Reach) -> Vec<usize>| {
            let is_usable = |&square: &usize| self.is_usable(square);
            let of_kind = |kind: &KindRules| {
                let usable = |from: usize| targets(&kind.reach[from]).into_iter().filter(is_usable);
                Relation::new(self.area, |from, row| row.extend(usable(from)), run)
            };
            self.kinds.iter().map(of_kind).collect::<Result<_>>()
        };
        Ok([table(|reach| reach.sure().collect())?, table(|reach| reach.possible().collect())?])
    }

    /// Adds all that decides the solutions, with the kinds in this order.
    pub(super) fn describe(&self, order: &[usize], print: &mut Fingerprint) {
        // No `..`: a new field does not compile until it is dealt with.
        let Self { walls, kinds, cover, frame: _, area: _, is_mutual: _, is_even: _, _lease } =
            self;
        print.add_places(walls.ones());
        // Kinds that agree are written once.
        let ranges = order.iter().map(|&kind| [&kinds[kind].attacks, &kinds[kind].attacked_by]);
        for range in
            ranges.clone().take(if ranges.clone().all_equal() { 1 } else { order.len() }).flatten()
        {
            print.add(range.iter().flat_map(|range| [*range.start(), *range.end()]).map(u64::from));
        }
        print.add_places(cover.iter().flat_map(|Cover { squares, times, is_total }| {
            chain!([*times as usize, usize::from(*is_total)], squares.iter().copied())
        }));
        print.add(iproduct!(order, order).map(|(&a, &b)| kinds[a].may_attack[b].into()));
        for KindRules {
            reach,
            is_counted,
            may_attack: _,
            attacks: _,
            attacked_by: _,
            families: _,
        } in order.iter().map(|&kind| &kinds[kind])
        {
            for Reach { direct, rays, is_disjoint: _ } in reach {
                print.add_places(chain!([usize::from(*is_counted), rays.len()], direct.clone()));
                for Ray { mode, squares } in rays {
                    print.add_places(chain!([*mode as usize], squares.iter().copied()));
                }
            }
        }
    }
}

impl KindRules {
    fn has_rays(&self) -> bool {
        self.reach.iter().any(|reach| !reach.rays.is_empty())
    }
}
