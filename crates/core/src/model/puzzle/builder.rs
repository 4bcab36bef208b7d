//! Putting a puzzle together, and refusing one that contradicts itself.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use super::{AllowAttacks, Amount, Contents, Kind, Puzzle, Rules};
use crate::model::piece::symbols_in;
use crate::model::{Board, Error, Piece, Result, Square};

/// Gathers the pieces and rules of a [`Puzzle`].
///
/// ```
/// use standoff_core::{Board, Puzzle, Standard};
///
/// let puzzle = Puzzle::builder(Board::square(8)?)
///     .piece(Standard::Queen, 8)
///     .given("queen", ["b4".parse()?, "d5".parse()?])
///     .build()?;
/// assert_eq!(puzzle.count()?, 2);
/// # Ok::<(), standoff_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PuzzleBuilder {
    board: Board,
    kinds: Vec<Kind>,
    amounts: Vec<(String, Amount)>,
    given: Vec<(String, Vec<Square>)>,
    rules: Rules,
}

impl PuzzleBuilder {
    pub(super) fn new(board: Board) -> Self {
        Self {
            board,
            kinds: Vec::new(),
            amounts: Vec::new(),
            given: Vec::new(),
            rules: Rules::default(),
        }
    }

    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let Contents { board, kinds, rules } = &*puzzle.0;
        Self {
            board: board.clone(),
            kinds: kinds.iter().map(|kind| Kind { given: Vec::new(), ..kind.clone() }).collect(),
            given: kinds.iter().map(|kind| (kind.name().into(), kind.given.clone())).collect(),
            amounts: Vec::new(),
            rules: rules.clone(),
        }
    }

    /// Adds a kind of piece.
    pub fn piece(mut self, piece: impl Piece + 'static, amount: impl Into<Amount>) -> Self {
        let (amount, symbol) = (amount.into(), piece.symbol());
        self.kinds.push(Kind { piece: Arc::new(piece), symbol, amount, given: Vec::new() });
        self
    }

    /// Changes the amount of the kind with exactly this name, as in a variant of a puzzle.
    pub fn amount(mut self, kind: &str, amount: impl Into<Amount>) -> Self {
        self.amounts.push((kind.into(), amount.into()));
        self
    }

    /// Places pieces of the kind with exactly this name. They count towards its amount.
    pub fn given(mut self, kind: &str, squares: impl IntoIterator<Item = Square>) -> Self {
        self.given.push((kind.into(), squares.into_iter().collect()));
        self
    }

    /// Asks for exactly this many pieces in each rank.
    pub fn per_rank(mut self, pieces: u32) -> Self {
        self.rules.per_rank = Some(pieces);
        self
    }

    /// Asks for exactly this many pieces in each file.
    pub fn per_file(mut self, pieces: u32) -> Self {
        self.rules.per_file = Some(pieces);
        self
    }

    /// Asks for exactly this many pieces in each region.
    pub fn per_region(mut self, pieces: u32) -> Self {
        self.rules.per_region = Some(pieces);
        self
    }

    /// Asks that every usable square be occupied or attacked.
    pub fn cover(mut self, cover: bool) -> Self {
        self.rules.cover = cover;
        self
    }

    /// Puts up with some attacks.
    pub fn allow_attacks(mut self, allowed: AllowAttacks) -> Self {
        self.rules.allow_attacks = allowed;
        self
    }

    /// Asks that the kinds with an open amount be equally many.
    pub fn equal(mut self, equal: bool) -> Self {
        self.rules.equal = equal;
        self
    }

    /// Accepts that placed pieces never block a ride. They never do here, so a puzzle in which
    /// that differs from real chess is refused unless it says so.
    pub fn see_through(mut self, see_through: bool) -> Self {
        self.rules.see_through = see_through;
        self
    }

    /// Checks the puzzle. One that merely has no solution is no error.
    pub fn build(mut self) -> Result<Puzzle> {
        if let Some(name) = self.kinds.iter().map(Kind::name).duplicates().next() {
            return Err(Error::DuplicateKind { name: name.into() });
        }
        self.settle_amounts()?;
        if !self.kinds.iter().map(Kind::amount).filter(|a| a.exact().is_none()).all_equal() {
            return Err(Error::MixedAmounts);
        }
        if self.rules.per_region.is_some() && self.board.regions().is_empty() {
            return Err(Error::NoRegions);
        }
        self.place_givens()?;
        self.share_out_symbols()?;
        let Self { board, kinds, rules, .. } = self;
        let puzzle = Puzzle(Arc::new(Contents { board, kinds, rules }));
        if !puzzle.is_plain_queens() {
            puzzle.require_table()?;
        }
        require_clear_rides(&puzzle)?;
        Ok(puzzle)
    }

    fn settle_amounts(&mut self) -> Result<()> {
        for (name, amount) in std::mem::take(&mut self.amounts) {
            let kind = self.kinds.iter_mut().find(|kind| kind.name() == name);
            kind.ok_or(Error::UnknownKind { name })?.amount = amount;
        }
        let side = self.board.width().min(self.board.height());
        for kind in self.kinds.iter_mut().filter(|kind| kind.amount == Amount::Side) {
            kind.amount = Amount::Exactly(side.into());
        }
        Ok(())
    }

    fn place_givens(&mut self) -> Result<()> {
        let mut taken = HashSet::new();
        for (name, squares) in std::mem::take(&mut self.given) {
            let Some(kind) = self.kinds.iter_mut().find(|kind| kind.name() == name) else {
                return Err(Error::UnknownKind { name });
            };
            for square in squares {
                self.board.require_usable(square)?;
                if !taken.insert(square) {
                    return Err(Error::Occupied { square, taken_by: "given".into() });
                }
                kind.given.push(square);
            }
            kind.given.sort_unstable();
            let given = kind.given.len() as u64;
            if let Some(amount) = kind.amount.exact().filter(|&amount| amount < given) {
                return Err(Error::TooManyGiven { name, given, amount });
            }
        }
        Ok(())
    }

    /// The first kind to want a symbol keeps it; the others take a free one.
    fn share_out_symbols(&mut self) -> Result<()> {
        let mut taken = HashSet::new();
        let mut displaced = Vec::new();
        for kind in &mut self.kinds {
            let symbol = kind.symbol;
            if symbol.is_whitespace() || symbol.is_control() || "xX.#*".contains(symbol) {
                return Err(Error::BadSymbol { name: kind.name().into(), symbol });
            }
            if !taken.insert(symbol) {
                displaced.push(kind);
            }
        }
        let mut unused = ('A'..=char::MAX).filter(|&c| c.is_alphabetic() && !"xX".contains(c));
        for kind in displaced {
            let free = symbols_in(kind.piece.name()).chain(&mut unused).find(|&c| taken.insert(c));
            kind.symbol = free.unwrap_or(kind.symbol);
        }
        Ok(())
    }
}

/// Only walls block. Refuses a puzzle where real chess would differ, unless it accepts that.
fn require_clear_rides(puzzle: &Puzzle) -> Result<()> {
    let (board, kinds, rules) = (puzzle.board(), puzzle.kinds(), puzzle.rules());
    if kinds.len() < 2 || rules.see_through || rules.allow_attacks == AllowAttacks::None {
        return Ok(());
    }
    let Some(rider) = kinds.iter().find(|kind| kind.piece.rides()) else {
        return Ok(());
    };
    let alike_from =
        |from| kinds.iter().map(|kind| BTreeSet::from_iter(kind.targets(board, from))).all_equal();
    if rules.allow_attacks.between(0, 0) && board.squares().all(alike_from) {
        return Ok(());
    }
    Err(Error::NeedsSeeThrough { name: rider.name().into() })
}
