//! From a puzzle to its problem.

use std::cmp::Reverse;
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::{Itertools, iproduct};

use super::lines::Lines;
use super::{Choice, Graph, Man, Problem, Quota, Shift, Symmetry, cliques, symmetry};
use crate::memory::Lease;
use crate::run::Run;
use crate::{AllowAttacks, Amount, Placement, Puzzle, Result, fault};

/// For each kind and each square, the squares attacked from there, all by `Board::index`.
pub(super) type Attacks = Vec<Vec<FixedBitSet>>;

/// A puzzle with its problem, in which the open amounts are still free.
pub(crate) struct Compiled {
    pub(crate) puzzle: Puzzle,
    pub(crate) problem: Problem,
    /// The rotations and reflections that map the puzzle onto itself, but for the identity.
    pub(crate) symmetries: Vec<Symmetry>,
    /// The problem before any given, amount or rule.
    bare: Problem,
    _scratch: Lease,
}

impl Compiled {
    pub(crate) fn new(puzzle: &Puzzle, run: &Run) -> Result<Self> {
        puzzle.require_table()?;
        let (board, kinds) = (puzzle.board(), puzzle.kinds());
        let area = board.area() as usize;
        let _lease = run.memory().lease(Graph::bytes(kinds.len() * area))?;
        // The table of attacks is many small blocks, which the allocator keeps once they are freed.
        let _scratch = run.memory().lease(kinds.len() * area * (area / 8 + 50))?;

        let attacks = tabulate(puzzle, run)?;
        let strength = |kind: usize| attacks[kind].iter().map(|a| a.count_ones(..)).sum::<usize>();
        let order = (0..kinds.len())
            .sorted_by_cached_key(|&kind| (Reverse(strength(kind)), kinds[kind].name()))
            .collect_vec();
        let men = iproduct!(&order, board.rectangle().collect_vec())
            .map(|(&kind, square)| vec![Man { kind, square }])
            .collect_vec();
        let mut open = FixedBitSet::with_capacity(men.len());
        open.extend(men.iter().positions(|men| board.is_usable(men[0].square)));
        let symmetries = symmetry::of_puzzle(puzzle, &attacks, run)?;
        let clashes = clashes(puzzle.rules().allow_attacks(), &attacks, &order, run)?;
        let bare = Problem {
            graph: Arc::new(Graph { men, clashes, folded_ends: None, _lease }),
            taken: Vec::new(),
            open,
            quotas: Vec::new(),
            needs: Vec::new(),
            symmetries: symmetries.clone(),
            shift: Shift::of_puzzle(puzzle, &attacks, run)?,
        };

        let mut problem = bare.clone();
        problem.quotas = division_quotas(puzzle, &bare);
        if puzzle.rules().cover() {
            problem.needs = cover_needs(puzzle, &attacks, &bare, run)?;
        }
        for (number, kind) in kinds.iter().enumerate() {
            if let Some(amount) = kind.amount().exact() {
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
        _scratch.grow(4 * problem.bytes())?;
        Ok(Self { puzzle: puzzle.clone(), problem, symmetries, bare, _scratch })
    }

    pub(crate) fn placement(&self, word: &[Choice]) -> Placement {
        let mut squares = vec![Vec::new(); self.puzzle.kinds().len()];
        for man in word.iter().flat_map(|&choice| self.problem.men(choice)) {
            squares[man.kind].push(man.square);
        }
        Placement::from_kinds(&self.puzzle, squares)
    }

    /// A number of pieces below which the board cannot be covered, where lines show one.
    pub(crate) fn fewest_to_cover(&self, run: &Run) -> Result<u64> {
        let ([kind], true) = (self.puzzle.kinds(), self.puzzle.rules().cover()) else {
            return Ok(0);
        };
        let hostile =
            Puzzle::builder(self.puzzle.board().clone()).piece(kind.shared_piece(), Amount::Any);
        let bare = Self::new(&hostile.build()?, run)?.bare;
        Ok(Lines::of(&bare, &bare.open.ones().collect_vec())
            .map_or(0, |lines| lines.fewest_to_cover() as u64))
    }

    /// Why there is no solution, where that is plain.
    pub(crate) fn obstacle(&self) -> Option<String> {
        let kinds = self.puzzle.kinds();
        let too_many = |name: &str, amount: u64, counts: &dyn Fn(usize) -> bool| {
            let members = self.bare.open.ones().filter(|&c| counts(self.bare.men(c)[0].kind));
            let room = cliques::cover(&self.bare, &members.collect_vec()).len() as u64;
            (amount > room).then(|| format!("{name}: {amount} wanted, but at most {room} fit"))
        };
        let one_kind = kinds.iter().enumerate().filter_map(|(number, kind)| {
            too_many(kind.name(), kind.amount().exact()?, &|other| other == number)
        });
        fault::among_givens(&self.puzzle)
            .or_else(|| self.puzzle.contradiction())
            .into_iter()
            .chain(one_kind)
            .next()
            .or_else(|| too_many("pieces", self.puzzle.stated_size()?, &|_| true))
    }
}

fn tabulate(puzzle: &Puzzle, run: &Run) -> Result<Attacks> {
    let board = puzzle.board();
    let from = |kind: &crate::Kind, square| {
        run.check()?;
        let mut attacked = FixedBitSet::with_capacity(board.area() as usize);
        if board.is_usable(square) {
            kind.targets(board, square).for_each(|target| attacked.insert(board.index(target)));
        }
        Ok(attacked)
    };
    let of_kind = |kind| board.rectangle().map(|square| from(kind, square)).collect();
    puzzle.kinds().iter().map(of_kind).collect()
}

/// Two choices clash when they share a square, or when either attacks the other against the rules.
fn clashes(
    allowed: AllowAttacks,
    attacks: &Attacks,
    order: &[usize],
    run: &Run,
) -> Result<Vec<FixedBitSet>> {
    let area = attacks.first().map_or(0, Vec::len);
    let choices = order.len() * area;
    let mut clashes = vec![FixedBitSet::with_capacity(choices); choices];
    for choice in 0..choices {
        run.check()?;
        let (kind, from) = (order[choice / area], choice % area);
        for (place, &other) in order.iter().enumerate() {
            if other != kind {
                clashes[choice].insert(place * area + from);
            }
            if !allowed.between(kind, other) {
                for target in attacks[kind][from].ones().map(|square| place * area + square) {
                    clashes[choice].insert(target);
                    clashes[target].insert(choice);
                }
            }
        }
    }
    Ok(clashes)
}

fn division_quotas(puzzle: &Puzzle, bare: &Problem) -> Vec<Quota> {
    let (board, mut quotas) = (puzzle.board(), Vec::new());
    for (division, each) in puzzle.rules().divisions() {
        let empty = Quota { members: Vec::new(), least: each, most: each };
        let mut parts = vec![empty; division.parts(board)];
        for choice in bare.open.ones() {
            if let Some(part) = division.part_of(board, bare.men(choice)[0].square) {
                parts[part].members.push((choice, 1));
            }
        }
        quotas.extend(parts);
    }
    quotas
}

/// For each usable square, the choices that occupy or attack it.
fn cover_needs(
    puzzle: &Puzzle,
    attacks: &Attacks,
    bare: &Problem,
    run: &Run,
) -> Result<Vec<Vec<Choice>>> {
    let board = puzzle.board();
    let entries: usize = attacks.iter().flatten().map(|attacked| attacked.count_ones(..)).sum();
    run.memory().require(4 * entries * size_of::<Choice>())?;
    let mut needs = vec![Vec::new(); board.area() as usize];
    for choice in bare.open.ones() {
        let Man { kind, square } = bare.men(choice)[0];
        let from = board.index(square);
        attacks[kind][from].ones().chain([from]).for_each(|covered| needs[covered].push(choice));
    }
    Ok(board.squares().map(|square| std::mem::take(&mut needs[board.index(square)])).collect())
}
