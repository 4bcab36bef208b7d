//! The table of who attacks what, and the symmetries that it has, which are found by trying each.

use itertools::{Itertools, iproduct};

use super::{Relation, Shift, Symmetry};
use crate::model::{Kind, Line, Mode, Puzzle, Result, Square, Transform};
use crate::runtime::Run;

/// The group of turns has a copy of the choices for each of its maps, at most 512. These limits
/// keep that to 16 MB. They are part of the recipes of saved counts.
const MOST_CHOICES_TO_TURN: u64 = 4096;
const LONGEST_RING: u32 = 64;

/// For each kind and each square, the squares attacked from there, all by `Board::index`.
pub(super) type Attacks = Vec<Relation>;

pub(super) fn tabulate(puzzle: &Puzzle, run: &Run) -> Result<Attacks> {
    let board = puzzle.board();
    let of_kind = |kind: &Kind| {
        let attacked = |from, row: &mut Vec<_>| {
            let from = Some(board.square_at(from)).filter(|&from| board.is_usable(from));
            let targets = from.into_iter().flat_map(|from| kind.targets(board, from));
            row.extend(targets.map(|target| board.index(target)));
        };
        Relation::new(board.area() as usize, attacked, run)
    };
    puzzle.kinds().iter().map(of_kind).collect()
}

/// The rotations and reflections of a puzzle, but for the identity. Those that move nothing stay,
/// since Burnside's lemma holds for any group that acts.
pub(super) fn symmetries(puzzle: &Puzzle, attacks: &Attacks, run: &Run) -> Result<Vec<Symmetry>> {
    let transforms = puzzle.board().rotations_and_reflections();
    transforms
        .filter_map(|transform| symmetry(puzzle, attacks, transform, run).transpose())
        .collect()
}

/// The step round a wrapped board, if it maps the puzzle onto itself.
pub(super) fn shift(puzzle: &Puzzle, attacks: &Attacks, run: &Run) -> Result<Option<Shift>> {
    let choices = puzzle.board().area() * attacks.len() as u64;
    match puzzle.board().turn() {
        Some(turn) if choices <= MOST_CHOICES_TO_TURN && turn.length <= LONGEST_RING => {
            Ok(symmetry(puzzle, attacks, turn.one_step(), run)?.map(|step| Shift { step, turn }))
        }
        _ => Ok(None),
    }
}

/// A transform as a symmetry, if it maps the puzzle onto itself.
fn symmetry(
    puzzle: &Puzzle,
    attacks: &Attacks,
    transform: Transform,
    run: &Run,
) -> Result<Option<Symmetry>> {
    let board = puzzle.board();
    let to = |square| board.image(transform, square);
    let keeps_givens = |Kind { given, piece: _, symbol: _, amount: _, is_blocker: _ }: &Kind| {
        given.iter().all(|&square| given.binary_search(&to(square)).is_ok())
    };
    if !(puzzle.rules().are_kept_by(transform, board)
        && board.is_kept_by(transform)
        && puzzle.kinds().iter().all(keeps_givens))
    {
        return Ok(None);
    }
    let to = board.rectangle().map(|square| board.index(to(square))).collect_vec();
    for (table, from) in iproduct!(attacks, 0..to.len()) {
        if from % 64 == 0 {
            run.check()?;
        }
        let image = table.row(to[from]);
        if !table.row(from).ones().all(|target| image.contains(to[target])) {
            return Ok(None);
        }
    }
    if puzzle.blocks() && !keeps_lines(puzzle, transform, run)? {
        return Ok(None);
    }
    let images = iproduct!(0..attacks.len(), &to).map(|(kind, square)| kind * to.len() + square);
    Ok(Some(Symmetry(images.collect())))
}

/// Whether a transform takes the lines of each piece to those of its image.
fn keeps_lines(puzzle: &Puzzle, transform: Transform, run: &Run) -> Result<bool> {
    let board = puzzle.board();
    let to = |square| if board.contains(square) { board.image(transform, square) } else { square };
    let moved = |kind: &Kind, from, to: &dyn Fn(Square) -> Square| {
        let lines = kind.lines(board, from).into_iter().flatten();
        let lines = lines.filter(|line| {
            line.squares.len() > usize::from(matches!(line.mode, Mode::Hop | Mode::Cannon))
        });
        let moved =
            |Line { mode, squares }| Line { mode, squares: squares.into_iter().map(to).collect() };
        lines.map(moved).sorted().dedup().collect_vec()
    };
    for (from, kind) in iproduct!(board.squares(), puzzle.kinds()) {
        run.check()?;
        if moved(kind, from, &to) != moved(kind, to(from), &|square| square) {
            return Ok(false);
        }
    }
    Ok(true)
}
