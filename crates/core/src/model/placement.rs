//! Pieces on a board.

use std::collections::HashSet;
use std::fmt;

use itertools::Itertools;

use crate::model::{Error, Kind, Objective, Puzzle, Result, Square};

/// Pieces of a puzzle on its board: a solution, or someone's attempt at one.
///
/// It displays as a grid, top rank first.
#[derive(Clone)]
pub struct Placement {
    puzzle: Puzzle,
    /// For each kind, its squares in order.
    squares: Vec<Vec<Square>>,
}

impl Placement {
    /// An attempt, from pieces given as their place in [`Puzzle::kinds`] and their square.
    ///
    /// It may break any rule, which [`Solver::judge`](crate::Solver::judge) then names, but its
    /// pieces must be on the board, and on different squares.
    pub fn new(puzzle: &Puzzle, pieces: impl IntoIterator<Item = (usize, Square)>) -> Result<Self> {
        let mut squares = vec![Vec::new(); puzzle.kinds().len()];
        let mut taken = HashSet::new();
        for (kind, square) in pieces {
            puzzle.board().require_inside(square)?;
            if !taken.insert(square) {
                return Err(Error::Occupied { square, taken_by: "occupied".into() });
            }
            let unknown = || Error::UnknownKind { name: format!("kind number {kind}") };
            squares.get_mut(kind).ok_or_else(unknown)?.push(square);
        }
        Ok(Self::from_kinds(puzzle, squares))
    }

    pub(crate) fn from_kinds(puzzle: &Puzzle, mut squares: Vec<Vec<Square>>) -> Self {
        squares.iter_mut().for_each(|squares| squares.sort_unstable());
        Self { puzzle: puzzle.clone(), squares }
    }

    /// The same pieces as an attempt at a puzzle, whose kinds are matched by name.
    pub(crate) fn moved_to(&self, puzzle: &Puzzle) -> Result<Self> {
        let number = |kind: &Kind| {
            let number = puzzle.kinds().iter().position(|other| other.name() == kind.name());
            number.ok_or_else(|| Error::UnknownKind { name: kind.name().into() })
        };
        let pieces = self.pieces().map(|(kind, square)| Ok((number(kind)?, square)));
        Self::new(puzzle, pieces.collect::<Result<Vec<_>>>()?)
    }

    /// The puzzle that the pieces belong to.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// How many pieces are on the board.
    pub fn len(&self) -> usize {
        self.squares.iter().map(Vec::len).sum()
    }

    /// Whether the board is empty.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The squares, in order, of the kind with this place in [`Puzzle::kinds`].
    pub fn squares(&self, kind: usize) -> &[Square] {
        self.squares.get(kind).map_or(&[], Vec::as_slice)
    }

    /// Every piece, kind by kind.
    pub fn pieces(&self) -> impl Iterator<Item = (&Kind, Square)> {
        let kinds = self.puzzle.kinds().iter().zip(&self.squares);
        kinds.flat_map(|(kind, squares)| squares.iter().map(move |&square| (kind, square)))
    }

    /// The same in the order by which solutions are sorted. Kinds that attack more squares come first, and ties go by name.
    pub fn sorted_pieces(&self) -> Vec<(&Kind, Square)> {
        let (board, kinds) = (self.puzzle.board(), self.puzzle.kinds());
        let order = self.puzzle.kinds_in_order(|kind| {
            board.squares().map(|from| kinds[kind].targets(board, from).unique().count()).sum()
        });
        let of_kind =
            |kind: usize| self.squares[kind].iter().map(move |&square| (&kinds[kind], square));
        order.into_iter().flat_map(of_kind).collect()
    }

    /// The kind that stands on a square.
    pub fn at(&self, square: Square) -> Option<&Kind> {
        Some(&self.puzzle.kinds()[self.kind_at(square)?])
    }

    /// The squares, in order, that the piece on a square attacks, with the other pieces in its way
    /// unless the puzzle sees through them. An empty square attacks nothing.
    pub fn attacks(&self, from: Square) -> Vec<Square> {
        self.attacks_if(!self.puzzle.rules().see_through(), from)
    }

    /// The same, with pieces in the way only where that can change an answer. So of three rooks in
    /// a line, each pair is at fault.
    pub(crate) fn attacks_to_judge(&self, from: Square) -> Vec<Square> {
        self.attacks_if(self.puzzle.blocks(), from)
    }

    fn attacks_if(&self, pieces_block: bool, from: Square) -> Vec<Square> {
        let (board, Some(kind)) = (self.puzzle.board(), self.at(from)) else { return Vec::new() };
        let is_obstacle = |at| board.is_wall(at) || (at != from && self.kind_at(at).is_some());
        let attacked = match pieces_block.then(|| kind.lines(board, from)).flatten() {
            Some(lines) => {
                lines.iter().flat_map(|line| line.attacks(is_obstacle)).copied().collect()
            }
            None => kind.piece.attacks(board, from),
        };
        attacked
            .into_iter()
            .filter(|&at| at != from && board.is_usable(at))
            .sorted_unstable()
            .dedup()
            .collect()
    }

    /// Displays as the grid does, with the numbers of the ranks and the letters of the files.
    ///
    /// ```
    /// use standoff_core::{Board, Puzzle, Standard};
    ///
    /// let rooks = Puzzle::builder(Board::square(2)?).piece(Standard::Rook, 2).build()?;
    /// let grid = rooks.solve()?.unwrap().with_coordinates().to_string();
    /// assert_eq!(grid, "2 . R\n1 R .\n  a b\n");
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn with_coordinates(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            let board = self.puzzle.board();
            let margin = board.height().to_string().len();
            let pitch = Square::file_name(board.width() - 1).len();
            for (rank, row) in (1..=board.height()).rev().zip(board.rows()) {
                writeln!(f, "{rank:margin$} {}", self.row(row, pitch, |at| self.mark(at).into()))?;
            }
            // The files of hexagonal cells slant, and have no row that meets them all.
            match board.rows().last().filter(|_| !board.extent().shape().has_hexagonal_cells()) {
                Some(row) => writeln!(
                    f,
                    "{:margin$} {}",
                    "",
                    self.row(row, pitch, |at| Square::file_name(at.file()))
                ),
                None => Ok(()),
            }
        })
    }

    /// A rank as text. One of hexagonal cells is indented, and the layers of a box stand apart.
    fn row(
        &self,
        squares: impl Iterator<Item = Square>,
        pitch: usize,
        text: impl Fn(Square) -> String,
    ) -> String {
        let (board, mut row) = (self.puzzle.board(), String::new());
        for square in squares {
            let gap = match (row.is_empty(), square.file()) {
                (true, _) if board.extent().shape().has_hexagonal_cells() => {
                    let halves = |at: Square| (2 * at.file() + at.rank()) as usize;
                    (halves(square) - halves(board.square_at(0))) * (pitch + 1) / 2
                }
                (true, _) => 0,
                (false, 0) => 3,
                (false, _) => 1,
            };
            row += &format!("{:gap$}{:>pitch$}", "", text(square));
        }
        row
    }

    fn mark(&self, square: Square) -> char {
        match self.at(square) {
            Some(kind) => kind.symbol(),
            None if self.puzzle.board().is_hole(square) => 'x',
            None if self.puzzle.board().is_wall(square) => {
                let clue = self.puzzle.rules().clues.get(&square);
                clue.and_then(|&number| char::from_digit(number, 10)).unwrap_or('#')
            }
            None => '.',
        }
    }

    /// How many pieces are of a kind whose amount is `max` or `min`.
    pub fn optimised_pieces(&self) -> u64 {
        self.pieces().filter(|(kind, _)| kind.amount().is_optimum()).count() as u64
    }

    /// What the puzzle's objective comes to, or without one, [`Self::optimised_pieces`].
    pub fn value(&self) -> i64 {
        match self.puzzle.rules().objective() {
            None => self.optimised_pieces() as i64,
            Some(Objective::Score) => {
                let scores = |(kind, squares): (usize, &Vec<Square>)| {
                    squares.iter().map(|&square| self.puzzle.score(kind, square)).sum::<i64>()
                };
                self.squares.iter().enumerate().map(scores).sum()
            }
            Some(Objective::Covered) => {
                let covered = |(_, from)| self.attacks_to_judge(from).into_iter().chain([from]);
                self.pieces().flat_map(covered).unique().count() as i64
            }
        }
    }

    pub(crate) fn kind_at(&self, square: Square) -> Option<usize> {
        self.squares.iter().position(|squares| squares.binary_search(&square).is_ok())
    }
}

/// Placements are equal when kinds of the same names stand on the same squares.
impl PartialEq for Placement {
    fn eq(&self, other: &Self) -> bool {
        let names = |placement| Self::puzzle(placement).kinds().iter().map(Kind::name);
        self.squares == other.squares && names(self).eq(names(other))
    }
}

impl Eq for Placement {}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = self.puzzle.board().rows();
        rows.try_for_each(|row| writeln!(f, "{}", self.row(row, 1, |at| self.mark(at).into())))
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.puzzle.kinds().iter().map(Kind::name);
        f.debug_map().entries(names.zip(&self.squares)).finish()
    }
}
