//! From a puzzle to its problem.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::{Itertools, iproduct};

use super::attack_rules::{self, AttackRules};
use super::attacks::{self, Attacks};
use super::lines::Lines;
use super::{Choice, Graph, Pattern, PlacedPiece, Problem, Quota, Relation, Symmetry, cliques};
use crate::model::{Amount, Kind, Placement, Puzzle, Result, Rules, Square, checker};
use crate::runtime::{Lease, Run};

/// A puzzle with its problem, in which the open amounts are still free.
pub(crate) struct Compiled {
    pub(crate) puzzle: Puzzle,
    pub(crate) problem: Problem,
    /// The rotations and reflections that map the puzzle onto itself, but for the identity.
    pub(crate) symmetries: Vec<Symmetry>,
    /// The problem before any given, amount or rule.
    bare: Problem,
    /// Under assumptions: the puzzle without them, and the choices that they forbid, in order.
    assumed: Option<(Arc<Self>, Vec<Choice>)>,
    _scratch: Lease,
}

impl Compiled {
    pub(crate) fn new(puzzle: &Puzzle, run: &Run) -> Result<Self> {
        puzzle.require_table()?;
        let (board, kinds) = (puzzle.board(), puzzle.kinds());
        // No `..`: a new rule does not compile until it is dealt with. Those on ranks, files and
        // regions come by `divisions`, those on attacks by `AttackRules`, and `equal` is the planner's.
        let Rules {
            total_cover,
            cover: _,
            targets: _,
            cover_times: _,
            allow_attacks: _,
            attacks: _,
            attacked_by: _,
            see_through: _,
            per_rank: _,
            per_file: _,
            per_region: _,
            equal: _,
        } = *puzzle.rules();
        let area = board.area() as usize;
        let _lease = run.memory().lease(Graph::bytes(kinds.len() * area))?;

        let attacks = attacks::tabulate(puzzle, run)?;
        let order = (0..kinds.len())
            .sorted_by_cached_key(|&kind| (Reverse(attacks[kind].pairs()), kinds[kind].name()))
            .collect_vec();
        let pieces = iproduct!(&order, board.rectangle().collect_vec())
            .map(|(&kind, square)| vec![PlacedPiece { kind, square }])
            .collect::<Arc<[_]>>();
        let mut open = FixedBitSet::with_capacity(pieces.len());
        open.extend(pieces.iter().positions(|pieces| board.is_usable(pieces[0].square)));
        let symmetries = attacks::symmetries(puzzle, &attacks, run)?;
        let attack_rules = AttackRules::of(puzzle, &attacks, run)?;
        let tables = attack_rules.as_ref().map(|rules| rules.sure_and_possible(run)).transpose()?;
        let [sure, possible] = tables.as_ref().map_or([&attacks; 2], <[_; 2]>::each_ref);
        let is_mutual = |kind: &Kind| {
            attack_rules.is_none() && kind.piece.moves().is_some_and(|m| m.are_mutual())
        };
        let mutual = kinds.iter().map(is_mutual).collect_vec();
        let clashes = clashes(&attack_rules::permissions(puzzle), &mutual, sure, &order, run)?;
        let bare = Problem {
            graph: Arc::new(Graph {
                pieces,
                clashes,
                folded_ends: None,
                pattern: Pattern::of(puzzle),
                _lease,
            }),
            taken: Vec::new(),
            open,
            quotas: Vec::new(),
            needs: Vec::new(),
            attack_rules: attack_rules.map(Arc::new),
            symmetries: symmetries.clone(),
            shift: attacks::shift(puzzle, &attacks, run)?,
        };

        let mut problem = bare.clone();
        problem.quotas = division_quotas(puzzle, &bare);
        problem.needs = cover_needs(puzzle, total_cover, possible, &bare, run)?;
        for (number, Kind { amount, given: _, piece: _, symbol: _, is_blocker: _ }) in
            kinds.iter().enumerate()
        {
            if let Some(amount) = amount.exact() {
                run.check()?;
                problem = problem.with_quota(|kind| kind == number, amount..=amount);
            }
        }
        let given = order.iter().enumerate().flat_map(|(place, &kind)| {
            kinds[kind].given().iter().map(move |&square| place * area + board.index(square))
        });
        let mut problem = problem.restrict(given, []);
        if puzzle.contradiction().is_some() {
            problem = problem.impossible();
        }
        // A few restrictions of the problem are alive at any time.
        let _scratch = run.memory().lease(problem.bytes().saturating_mul(4))?;
        Ok(Self { puzzle: puzzle.clone(), problem, symmetries, bare, assumed: None, _scratch })
    }

    /// The choices that place these pieces, and those that stand on these squares.
    pub(crate) fn choices_of(
        &self,
        placed: &[(usize, Square)],
        empty: &[Square],
    ) -> [Vec<Choice>; 2] {
        let (placed, empty): (HashSet<_>, HashSet<_>) =
            (placed.iter().collect(), empty.iter().collect());
        let piece = |choice| self.problem.pieces(choice)[0];
        let all = 0..self.problem.choices();
        [
            all.clone().filter(|&c| placed.contains(&(piece(c).kind, piece(c).square))).collect(),
            all.filter(|&c| empty.contains(&piece(c).square)).collect(),
        ]
    }

    /// The puzzle with some choices forced and others forbidden, and the symmetries that keep both.
    pub(crate) fn assuming(
        self: &Arc<Self>,
        forced: &[Choice],
        forbidden: &[Choice],
        run: &Run,
    ) -> Result<Self> {
        let problem = self.problem.restrict(forced.iter().copied(), forbidden.iter().copied());
        let keeps = |symmetry: &Symmetry, set: &[Choice]| symmetry.image(set) == set;
        let kept = self.symmetries.iter().filter(|map| keeps(map, forced) && keeps(map, forbidden));
        Ok(Self {
            puzzle: self.puzzle.clone(),
            symmetries: kept.cloned().collect(),
            _scratch: run.memory().lease(problem.bytes().saturating_mul(2))?,
            problem,
            bare: self.bare.clone(),
            assumed: Some((Arc::clone(self), forbidden.to_vec())),
        })
    }

    pub(crate) fn unassumed(&self) -> Option<&Self> {
        self.assumed.as_ref().map(|(unassumed, _)| &**unassumed)
    }

    /// Whether neither the board nor an assumption rules a choice out.
    pub(crate) fn is_allowed(&self, choice: Choice) -> bool {
        self.bare.open.contains(choice)
            && self
                .assumed
                .as_ref()
                .is_none_or(|(_, forbidden)| forbidden.binary_search(&choice).is_err())
    }

    pub(crate) fn placement(&self, selection: &[Choice]) -> Placement {
        let mut squares = vec![Vec::new(); self.puzzle.kinds().len()];
        for piece in selection.iter().flat_map(|&choice| self.problem.pieces(choice)) {
            squares[piece.kind].push(piece.square);
        }
        Placement::from_kinds(&self.puzzle, squares)
    }

    /// A number of pieces below which the board cannot be covered, where lines show one.
    pub(crate) fn fewest_to_cover(&self, run: &Run) -> Result<u64> {
        let is_whole =
            self.puzzle.squares_to_cover().len() == self.puzzle.board().squares().count();
        let ([kind], true) = (self.puzzle.kinds(), is_whole && !self.puzzle.blocks()) else {
            return Ok(0);
        };
        let nonattacking =
            Puzzle::builder(self.puzzle.board().clone()).piece(kind.shared_piece(), Amount::Any);
        let bare = Self::new(&nonattacking.build()?, run)?.bare;
        Ok(Lines::of(&bare, &bare.open.ones().collect_vec())
            .map_or(0, |lines| lines.fewest_to_cover() as u64))
    }

    /// Why there is no solution, where that is plain.
    pub(crate) fn obstacle(&self) -> Option<String> {
        let kinds = self.puzzle.kinds();
        let too_many = |name: &str, amount: u64, counts: &dyn Fn(usize) -> bool| {
            let members = self.bare.open.ones().filter(|&c| counts(self.bare.pieces(c)[0].kind));
            let room = cliques::cover(&self.bare, &members.collect_vec()).len() as u64;
            (amount > room).then(|| format!("{name}: {amount} wanted, but at most {room} fit"))
        };
        let one_kind = kinds.iter().enumerate().filter_map(|(number, kind)| {
            too_many(kind.name(), kind.amount().exact()?, &|other| other == number)
        });
        // Another piece may yet mend an attack that is no clash.
        let is_clash = |squares: &[Square]| {
            let given = |at| {
                kinds.iter().position(|kind| kind.given().contains(&at)).map(|kind| (kind, at))
            };
            let [choices, _] =
                self.choices_of(&squares.iter().filter_map(|&at| given(at)).collect_vec(), &[]);
            self.bare.clashes(choices[0]).contains(choices[1])
        };
        checker::among_givens(&self.puzzle, is_clash)
            .or_else(|| self.puzzle.contradiction())
            .into_iter()
            .chain(one_kind)
            .next()
            .or_else(|| self.group_without_room())
            .or_else(|| too_many("pieces", self.puzzle.stated_size()?, &|_| true))
    }

    /// The first rank, file or region that is too small for its number, in words.
    fn group_without_room(&self) -> Option<String> {
        let board = self.puzzle.board();
        let groups = self.puzzle.rules().divisions().flat_map(|(division, _)| {
            (0..division.groups(board)).map(move |group| (division, group))
        });
        groups.zip(division_quotas(&self.puzzle, &self.bare)).find_map(
            |((division, group), quota)| {
                let room = cliques::cover(&self.bare, &quota.choices().collect_vec()).len();
                let (name, wanted) = (division.name_of(board, group), quota.least);
                (room < wanted as usize).then(|| {
                    format!("{division} {name} must hold {wanted}, but has room for at most {room}")
                })
            },
        )
    }
}

/// Two choices clash when they share a square, or when either attacks the other against the rules.
/// A `mutual` kind attacks a square just when it would be attacked from there.
fn clashes(
    may_attack: &[Vec<bool>],
    mutual: &[bool],
    attacks: &Attacks,
    order: &[usize],
    run: &Run,
) -> Result<Relation> {
    let area = attacks.first().map_or(0, Relation::len);
    let attackers: Vec<_> = attacks
        .iter()
        .zip(mutual)
        .map(|(table, &mutual)| (!mutual).then(|| table.reversed(run)).transpose())
        .try_collect()?;
    let rivals = |choice: Choice, row: &mut Vec<_>| {
        let (kind, from) = (order[choice / area], choice % area);
        for (first, &other) in (0..).step_by(area).zip(order) {
            row.extend((other != kind).then_some(first + from));
            if !may_attack[kind][other] {
                attacks[kind].row(from).ones().for_each(|square| row.push(first + square));
            }
            let is_known = other == kind && mutual[kind];
            if !may_attack[other][kind] && !is_known {
                let attackers = attackers[other].as_ref().unwrap_or(&attacks[other]);
                attackers.row(from).ones().for_each(|square| row.push(first + square));
            }
        }
    };
    Relation::new(order.len() * area, rivals, run)
}

fn division_quotas(puzzle: &Puzzle, bare: &Problem) -> Vec<Quota> {
    let (board, mut quotas) = (puzzle.board(), Vec::new());
    for (division, each) in puzzle.rules().divisions() {
        let empty = Quota { members: Vec::new(), least: each, most: each };
        let mut groups = vec![empty; division.groups(board)];
        for choice in bare.open.ones() {
            if let Some(group) = division.group_of(board, bare.pieces(choice)[0].square) {
                groups[group].members.push((choice, 1));
            }
        }
        quotas.extend(groups);
    }
    quotas
}

/// For each square that needs cover, the choices that can attack it, or occupy it if that will do.
fn cover_needs(
    puzzle: &Puzzle,
    is_total: bool,
    attacks: &Attacks,
    bare: &Problem,
    run: &Run,
) -> Result<Vec<Vec<Choice>>> {
    let (board, squares) = (puzzle.board(), puzzle.squares_to_cover());
    if squares.is_empty() {
        return Ok(Vec::new());
    }
    let entries: usize = attacks.iter().map(Relation::pairs).sum();
    run.memory().require(entries.saturating_mul(4 * size_of::<Choice>()))?;
    let mut needs = vec![Vec::new(); board.area() as usize];
    for choice in bare.open.ones() {
        let PlacedPiece { kind, square } = bare.pieces(choice)[0];
        let from = board.index(square);
        attacks[kind]
            .row(from)
            .ones()
            .chain((!is_total).then_some(from))
            .for_each(|covered| needs[covered].push(choice));
    }
    Ok(squares.into_iter().map(|square| std::mem::take(&mut needs[board.index(square)])).collect())
}
