//! Clashes that are the same from every square, so that they need no table.

use itertools::{Itertools, iproduct};

use super::attack_rules::permissions;
use super::{Feature, Interplay, Problem};
use crate::model::{MOST_FEW_PIECES, Puzzle, Wrap};

/// The clashes of a puzzle on a bare rectangle.
#[derive(Clone)]
pub(crate) struct Pattern {
    /// For each kind, where its rivals stand.
    pub(crate) rays: Vec<Vec<Ray>>,
    /// For files and for ranks: how many there are, and whether the last is next to the first.
    pub(crate) sides: [u32; 2],
    pub(crate) wraps: [bool; 2],
    /// Where a third piece matters, or attacks are counted: the rules. Two pieces are then rivals if
    /// either could matter to the other, and need not clash.
    pub(crate) interplay: Option<Interplay>,
}

/// The pieces of a kind that are 1 to `range` steps away.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ray {
    pub(crate) kind: usize,
    pub(crate) step: [i32; 2],
    pub(crate) range: u32,
}

impl Pattern {
    pub(crate) fn of(puzzle: &Puzzle) -> Option<Self> {
        let moves = puzzle.uniform_moves().filter(|moves| moves.len() <= MOST_FEW_PIECES)?;
        let is_pairwise =
            !puzzle.blocks() && puzzle.rules().attack_ranges().all(|range| *range == (0..=0));
        let interplay = (!is_pairwise).then(|| Interplay::new(puzzle, &moves));
        let (mut rays, may_attack) = (vec![Vec::new(); moves.len()], permissions(puzzle));
        for (attacker, target) in iproduct!(0..moves.len(), 0..moves.len()) {
            let same_square = Ray { kind: target, step: [0, 0], range: 1 };
            rays[attacker].extend((attacker != target).then_some(same_square));
            let steps = match &interplay {
                Some(interplay) => interplay.contacts(attacker).collect_vec(),
                None => moves[attacker].rays().filter(|_| !may_attack[attacker][target]).collect(),
            };
            for ((right, forward), range) in steps {
                rays[attacker].push(Ray { kind: target, step: [right, forward], range });
                rays[target].push(Ray { kind: attacker, step: [-right, -forward], range });
            }
        }
        let board = puzzle.board();
        Some(Self {
            interplay,
            rays: rays
                .into_iter()
                .map(|rays| rays.into_iter().sorted().dedup().collect())
                .collect(),
            sides: [board.width(), board.height()],
            wraps: match board.wrap() {
                Wrap::None => [false, false],
                Wrap::Cylinder => [true, false],
                Wrap::Torus => [true, true],
                Wrap::Mobius | Wrap::Klein => return None,
            },
        })
    }

    /// How many files and how many ranks two rivals can be apart, on a board without an edge.
    pub(crate) fn reach(&self) -> [u64; 2] {
        let length = |ray: &Ray, side: usize| {
            u64::from(ray.step[side].unsigned_abs()) * u64::from(ray.range)
        };
        [0, 1]
            .map(|side| self.rays.iter().flatten().map(|ray| length(ray, side)).max().unwrap_or(0))
    }

    /// Whether the two differ only in the size of the board.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        (&self.rays, self.wraps, &self.interplay) == (&other.rays, other.wraps, &other.interplay)
    }

    /// About how many rivals a piece has, as the mean over the kinds.
    pub(crate) fn rivals(&self) -> f64 {
        let length = |ray: &Ray| {
            let steps = (0..2).filter(|&side| ray.step[side] != 0).map(|side| {
                f64::from(self.sides[side] - 1) / f64::from(ray.step[side].unsigned_abs())
            });
            steps.fold(f64::from(ray.range), |range, steps| range.min(0.7 * steps))
        };
        self.rays.iter().flatten().map(length).sum::<f64>() / self.rays.len().max(1) as f64
    }
}

/// So many pieces of each kind on a bare rectangle, under no rule but those on attacks.
#[derive(Clone)]
pub(crate) struct PlainPuzzle {
    pub(crate) pattern: Pattern,
    pub(crate) amounts: Vec<u32>,
}

impl PlainPuzzle {
    pub(crate) fn of_puzzle(puzzle: &Puzzle) -> Option<Self> {
        let amounts = puzzle.plain_amounts()?.into_iter().map(|amount| amount.try_into().ok());
        Some(Self { amounts: amounts.collect::<Option<_>>()?, pattern: Pattern::of(puzzle)? })
    }

    pub(crate) fn of_problem(problem: &Problem) -> Option<Self> {
        let pattern = problem.graph.pattern.clone()?;
        let area = problem.choices() / pattern.rays.len().max(1);
        let mut amounts = vec![None; pattern.rays.len()];
        for cardinality in &problem.cardinalities {
            let kinds = cardinality.choices().map(|choice| problem.pieces(choice)[0].kind);
            let kind = kinds.into_iter().all_equal_value().ok()?;
            let is_amount = cardinality.members.len() == area && cardinality.is_exact();
            if !is_amount || amounts[kind].replace(cardinality.most).is_some() {
                return None;
            }
        }
        let is_whole = problem.taken.is_empty()
            && problem.open.count_ones(..) == area * problem.cardinalities.len()
            && problem
                .features()
                .is_subset(Feature::Cardinalities | Feature::AttackCounts | Feature::Blocking)
            && problem.attack_rules.as_ref().is_none_or(|rules| rules.cover.is_none());
        let amounts = amounts.into_iter().map(|amount| amount.unwrap_or(0)).collect();
        is_whole.then_some(Self { pattern, amounts })
    }
}
