//! From a puzzle to its problem.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use itertools::{Itertools, iproduct};

use super::attack_rules::{self, AttackRules};
use super::attacks::{self, Attacks};
use super::maps::Map;
use super::rook_graph::RookGraph;
use super::{
    Cardinality, Choice, Compiled, Graph, Merit, Pattern, PlacedPiece, Problem, Relation, Shift,
};
use crate::model::{Complement, Group, Kind, Puzzle, Result, Rules};
use crate::runtime::Run;

/// The group of turns has a copy of the choices for each of its maps, at most 512. These limits
/// keep that to 16 MB. They are part of the recipes of saved counts.
const MOST_CHOICES_TO_TURN: u64 = 4096;
const LONGEST_RING: u32 = 64;

impl Compiled {
    pub(crate) fn new(puzzle: &Puzzle, run: &Run) -> Result<Self> {
        puzzle.require_table()?;
        let attacks = attacks::tabulate(puzzle, run)?;
        let (board, mut maps) = (puzzle.board(), Vec::new());
        for map in board.rotations_and_reflections().map(|map| Map::of_board(map, puzzle)) {
            maps.extend(map.keeps(puzzle, &attacks, run)?.then_some(map));
        }
        let mut compiled = Self::of(puzzle, stated(puzzle, &attacks, run)?, maps.clone(), run)?;
        compiled.merit = Merit::of(puzzle, &attacks, run)?;
        let turn = board
            .turn()
            .filter(|turn| puzzle.choices() <= MOST_CHOICES_TO_TURN && turn.length <= LONGEST_RING);
        if let Some((turn, step)) = turn.map(|turn| (turn, Map::of_board(turn.one_step(), puzzle)))
            && step.keeps(puzzle, &attacks, run)?
        {
            compiled.problem.shift = Some(Shift { step: compiled.symmetry(&step), turn });
        }
        let Some(rule) = compiled.rule_of_symmetry() else { return compiled.with_amounts(run) };
        let mut folded =
            Self::of(puzzle, compiled.problem.symmetric_under(&rule, run)?, maps, run)?;
        // The rule's own map now moves nothing, and the others agree in pairs.
        let symmetries = std::mem::take(&mut folded.problem.symmetries).into_iter();
        folded.problem.symmetries =
            symmetries.filter(|map| !map.moves_nothing()).unique().collect();
        folded.merit = compiled.merit.clone();
        folded.unfolded = Some(Arc::new(compiled.with_amounts(run)?));
        folded.with_amounts(run)
    }

    /// The puzzle with nothing deduced, and without its amounts, givens, `equal` and `symmetric`.
    pub(crate) fn as_stated(puzzle: &Puzzle, run: &Run) -> Result<Self> {
        puzzle.require_table()?;
        let attacks = attacks::tabulate(puzzle, run)?;
        let mut compiled = Self::of(puzzle, stated(puzzle, &attacks, run)?, Vec::new(), run)?;
        compiled.merit = Merit::of(puzzle, &attacks, run)?;
        Ok(compiled)
    }

    /// The groups of a puzzle without the rule `symmetric`, each as it is before any piece is placed.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (Group, Cardinality)> + use<> {
        let groups = self.puzzle.groups();
        let cardinalities = group_cardinalities(&self.puzzle, &groups, &self.bare);
        groups.into_iter().zip(cardinalities)
    }

    /// Adds the amounts and the givens.
    fn with_amounts(mut self, run: &Run) -> Result<Self> {
        let (kinds, mut problem) = (self.puzzle.kinds(), self.problem.clone());
        // A kind that a group divides exactly needs no amount of its own, and is then as plain as two kinds.
        let mut is_divided = vec![false; kinds.len()];
        for Complement { rest, is_exact } in self.puzzle.complements() {
            let counted = rest.counted(&self.puzzle);
            let is_inside = |it: &PlacedPiece| {
                counted.contains(&it.kind) && rest.squares().binary_search(&it.square).is_ok()
            };
            let weight = |choice| {
                (choice, problem.pieces(choice).iter().filter(|it| is_inside(it)).count() as u32)
            };
            let members =
                problem.open.ones().map(weight).filter(|&(_, weight)| weight > 0).collect();
            problem.cardinalities.push(holding(members, &rest));
            if let [kind] = counted[..] {
                is_divided[kind] |= is_exact;
            }
        }
        for (
            number,
            Kind { amount, given: _, piece: _, symbol: _, is_blocker: _, is_crowned: _ },
        ) in kinds
            .iter()
            .enumerate()
            .filter(|&(number, kind)| !kind.amount.is_unbounded() && !is_divided[number])
        {
            run.check()?;
            problem = problem.with_cardinality(|kind| kind == number, amount.numbers());
        }
        problem = problem.restrict(self.givens(), []);
        problem.fill_groups();
        self.problem =
            if self.puzzle.contradiction().is_some() { problem.impossible() } else { problem };
        // A few restrictions of the problem are alive at any time.
        self.scratch.grow(self.problem.bytes().saturating_mul(4))?;
        Ok(self)
    }
}

/// The problem as the rules state it, with a choice for each piece, and before any amount or given.
fn stated(puzzle: &Puzzle, attacks: &Attacks, run: &Run) -> Result<Problem> {
    let (board, kinds) = (puzzle.board(), puzzle.kinds());
    // No `..`: a new rule does not compile until it is dealt with. A rule that leaves no trace in the
    // problem must be added to `ledger/identity.rs`.
    let Rules {
        total_cover,
        connected,
        // These come by `Puzzle::groups` and `Puzzle::may_stand`.
        per_rank: _,
        per_file: _,
        per_region: _,
        per_diagonal: _,
        per_line: _,
        groups: _,
        clues: _,
        only: _,
        // These come by the clashes, the clauses and `AttackRules`.
        cover: _,
        targets: _,
        cover_times: _,
        allow_attacks: _,
        attacks: _,
        attacked_by: _,
        see_through: _,
        // These are applied later, and the planner settles all but the first.
        symmetric: _,
        equal: _,
        maximize: _,
        minimize: _,
        values: _,
        weights: _,
    } = *puzzle.rules();
    let _lease = run.memory().lease(Graph::bytes(kinds.len() * board.area() as usize))?;
    let order = puzzle.kinds_in_order(|kind| attacks[kind].pairs());
    let pieces = iproduct!(&order, board.all_squares().collect_vec())
        .map(|(&kind, square)| vec![PlacedPiece { kind, square }])
        .collect::<Arc<[_]>>();
    let mut open = FixedBitSet::with_capacity(pieces.len());
    open.extend(
        pieces.iter().positions(|pieces| puzzle.may_stand(pieces[0].kind, pieces[0].square)),
    );
    let attack_rules = AttackRules::of(puzzle, attacks, run)?;
    let tables = attack_rules.as_ref().map(|rules| rules.sure_and_possible(run)).transpose()?;
    let [sure, possible] = tables.as_ref().map_or([attacks; 2], <[_; 2]>::each_ref);
    let is_mutual = |kind: &Kind| {
        attack_rules.is_none() && kind.piece.moves().is_some_and(|moves| moves.are_mutual(board))
    };
    let mutual = kinds.iter().map(is_mutual).collect_vec();
    let clashes = clashes(&attack_rules::permissions(puzzle), &mutual, sure, &order, run)?;
    let pattern = Pattern::of(puzzle);
    let fewest_pieces = fewest_to_cover(puzzle, possible, run)?;
    let graph =
        Graph { pieces, clashes, folded_ends: None, places: None, pattern, fewest_pieces, _lease };
    let mut problem = Problem {
        graph: Arc::new(graph),
        taken: Vec::new(),
        open,
        cardinalities: Vec::new(),
        clauses: Vec::new(),
        attack_rules: attack_rules.map(Arc::new),
        connection: connected
            .then(|| AttackRules::of_sight(puzzle, attacks, run).map(Arc::new))
            .transpose()?,
        threshold: None,
        symmetries: Vec::new(),
        shift: None,
    };
    problem.cardinalities = group_cardinalities(puzzle, &puzzle.groups(), &problem);
    problem.clauses = cover_clauses(puzzle, total_cover, possible, &problem, run)?;
    Ok(problem)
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

/// One for each group, in a problem that has a choice for each single piece.
fn group_cardinalities(puzzle: &Puzzle, groups: &[Group], bare: &Problem) -> Vec<Cardinality> {
    let (board, area) = (puzzle.board(), puzzle.board().area() as usize);
    let firsts = (0..bare.choices())
        .step_by(area)
        .map(|first| (first, bare.pieces(first)[0].kind))
        .collect_vec();
    let of_group = |group: &Group| {
        let counted = group.counted(puzzle);
        let firsts = firsts.iter().filter(|(_, kind)| counted.contains(kind));
        let choices = firsts
            .flat_map(|(first, _)| group.squares().iter().map(move |&at| first + board.index(at)));
        let members = choices
            .filter(|&choice| bare.open.contains(choice))
            .map(|choice| (choice, 1))
            .collect();
        holding(members, group)
    };
    groups.iter().map(of_group).collect()
}

/// The constraint that these choices hold what a group does.
fn holding(members: Vec<(Choice, u32)>, group: &Group) -> Cardinality {
    let ends = <[u64; 2]>::from(group.numbers().into_inner());
    let [least, most] = ends.map(|end| end.try_into().unwrap_or(u32::MAX));
    Cardinality { members, least, most }
}

/// For each square that needs cover, the choices that can attack it, or occupy it if that will do.
fn cover_clauses(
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
    let mut clauses = vec![Vec::new(); board.area() as usize];
    for choice in bare.open.ones() {
        let PlacedPiece { kind, square } = bare.pieces(choice)[0];
        let from = board.index(square);
        for covered in attacks[kind].row(from).ones().chain((!is_total).then_some(from)) {
            clauses[covered].push(choice);
        }
    }
    Ok(squares
        .into_iter()
        .map(|square| std::mem::take(&mut clauses[board.index(square)]))
        .collect())
}

/// A number of pieces below which the board cannot be covered, where all that they can attack lies on
/// two families of lines. A cover by rooks leaves no empty rank to cross an empty file.
fn fewest_to_cover(puzzle: &Puzzle, attacks: &Attacks, run: &Run) -> Result<usize> {
    let board = puzzle.board();
    let squares = puzzle.squares_to_cover().into_iter().map(|at| board.index(at)).collect_vec();
    if squares.is_empty() || squares.len() < board.squares().count() {
        return Ok(0);
    }
    let attackers: Vec<_> = attacks.iter().map(|table| table.reversed(run)).try_collect()?;
    let either_way = |from, row: &mut Vec<_>| {
        row.extend(attacks.iter().chain(&attackers).flat_map(|table| table.row(from).ones()));
    };
    let lines = Relation::new(board.area() as usize, either_way, run)?;
    Ok(RookGraph::of_relation(&lines, &squares).map_or(0, |lines| lines.fewest_to_cover()))
}
