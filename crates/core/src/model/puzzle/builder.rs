//! Putting a puzzle together, and refusing one that contradicts itself.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::{AllowAttacks, Amount, Contents, Kind, Puzzle, Rules, Symmetric, blocking};
use crate::model::piece::symbols_in;
use crate::model::{Board, Error, Piece, Result, Side, Square};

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
    /// These two have defaults that depend on the other rules.
    cover: Option<bool>,
    allow_attacks: Option<AllowAttacks>,
}

impl PuzzleBuilder {
    pub(super) fn new(board: Board) -> Self {
        Self {
            board,
            kinds: Vec::new(),
            amounts: Vec::new(),
            given: Vec::new(),
            rules: Rules::default(),
            cover: None,
            allow_attacks: None,
        }
    }

    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let Contents { board, kinds, rules, blocks: _ } = &*puzzle.0;
        Self {
            board: board.clone(),
            kinds: kinds.iter().map(|kind| Kind { given: Vec::new(), ..kind.clone() }).collect(),
            given: kinds.iter().map(|kind| (kind.name().into(), kind.given.clone())).collect(),
            amounts: Vec::new(),
            rules: rules.clone(),
            cover: rules.cover.then_some(true),
            allow_attacks: Some(rules.allow_attacks)
                .filter(|&allowed| allowed != default_allowed(rules)),
        }
    }

    /// The same on another board.
    pub(crate) fn on(self, board: Board) -> Self {
        Self { board, ..self }
    }

    /// Adds a kind of piece.
    pub fn piece(mut self, piece: impl Piece + 'static, amount: impl Into<Amount>) -> Self {
        let (amount, symbol) = (amount.into(), piece.symbol());
        let is_blocker = piece.moves().is_some_and(|moves| moves.are_none());
        let piece = Arc::new(piece);
        self.kinds.push(Kind { piece, symbol, amount, given: Vec::new(), is_blocker });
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
        self.cover = Some(cover);
        self
    }

    /// Asks for a cover that attacks the occupied squares too.
    pub fn total_cover(mut self, total: bool) -> Self {
        self.rules.total_cover = total;
        self
    }

    /// Asks for a cover in which at least so many pieces attack each square that must be attacked.
    pub fn cover_times(mut self, pieces: u32) -> Self {
        self.rules.cover_times = Some(pieces);
        self
    }

    /// Asks for a cover of these squares only.
    pub fn targets(mut self, squares: impl IntoIterator<Item = Square>) -> Self {
        self.rules.targets = Some(squares.into_iter().sorted().dedup().collect());
        self
    }

    /// Asks that each piece attack so many pieces. Blockers neither count nor are bound. All attacks
    /// are then allowed, unless [`Self::allow_attacks`] says otherwise.
    ///
    /// ```
    /// use standoff_core::{Amount, Board, Puzzle, Solver, Standard};
    ///
    /// let queens = Puzzle::builder(Board::square(5)?).piece(Standard::Queen, Amount::Max);
    /// assert_eq!(Solver::new(&queens.attacks(2..=2).build()?).optimum()?, Some(8));
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn attacks(mut self, pieces: RangeInclusive<u32>) -> Self {
        self.rules.attacks = Some(pieces);
        self
    }

    /// Asks that each piece be attacked by so many, and is otherwise as [`Self::attacks`].
    pub fn attacked_by(mut self, pieces: RangeInclusive<u32>) -> Self {
        self.rules.attacked_by = Some(pieces);
        self
    }

    /// Puts up with some attacks.
    pub fn allow_attacks(mut self, allowed: AllowAttacks) -> Self {
        self.allow_attacks = Some(allowed);
        self
    }

    /// Asks that the kinds with an open amount be equally many.
    pub fn equal(mut self, equal: bool) -> Self {
        self.rules.equal = equal;
        self
    }

    /// Lets rides pass over pieces. It is refused beside hoppers, lame leapers and blockers.
    pub fn see_through(mut self, see_through: bool) -> Self {
        self.rules.see_through = see_through;
        self
    }

    /// Keeps only the solutions that a turn or a mirror maps onto themselves. The puzzle need not be
    /// symmetric itself.
    ///
    /// ```
    /// use standoff_core::{Board, Puzzle, Standard, Symmetric};
    ///
    /// let queens = Puzzle::builder(Board::square(8)?).piece(Standard::Queen, 8);
    /// assert_eq!(queens.symmetric(Symmetric::HalfTurn).build()?.count()?, 4);
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn symmetric(mut self, symmetric: Symmetric) -> Self {
        self.rules.symmetric = symmetric;
        self
    }

    /// Checks the puzzle. One that merely has no solution is no error.
    pub fn build(mut self) -> Result<Puzzle> {
        if let Some(name) = self.kinds.iter().map(Kind::name).duplicates().next() {
            return Err(Error::DuplicateKind { name: name.into() });
        }
        self.settle_amounts()?;
        if !self.kinds.iter().map(Kind::amount).filter(|a| a.is_unbounded()).all_equal() {
            return Err(Error::MixedAmounts);
        }
        if self.rules.per_region.is_some() && self.board.regions().is_empty() {
            return Err(Error::NoRegions);
        }
        self.settle_rules()?;
        self.place_givens()?;
        self.share_out_symbols()?;
        let Self { board, kinds, rules, .. } = self;
        let mut puzzle = Puzzle(Arc::new(Contents { board, kinds, rules, blocks: false }));
        if !puzzle.is_plain_queens() && !puzzle.is_few_leapers() {
            puzzle.require_table()?;
        }
        let blocks = blocking::matters(&puzzle)?;
        Arc::get_mut(&mut puzzle.0).expect("nothing else holds the new puzzle").blocks = blocks;
        Ok(puzzle)
    }

    fn settle_rules(&mut self) -> Result<()> {
        let rules = &mut self.rules;
        rules.allow_attacks = self.allow_attacks.unwrap_or(default_allowed(rules));
        let refines_cover =
            rules.total_cover || rules.cover_times.is_some() || rules.targets.is_some();
        rules.cover = self.cover.unwrap_or(refines_cover);
        for range in [&rules.attacks, &rules.attacked_by].into_iter().flatten() {
            let (least, most) = ((*range.start()).into(), (*range.end()).into());
            if range.is_empty() {
                return Err(Error::EmptyRange { least, most });
            }
        }
        let (width, height) = (self.board.width(), self.board.height());
        if rules.symmetric.transform().is_some_and(|map| map.transposes) && width != height {
            return Err(Error::NotSquare { rule: rules.symmetric.to_string(), width, height });
        }
        for &square in rules.targets.iter().flatten() {
            self.board.require_inside(square)?;
            if !self.board.is_usable(square) {
                return Err(Error::BadTarget { square });
            }
        }
        if !rules.cover {
            (rules.total_cover, rules.cover_times, rules.targets) = (false, None, None);
        }
        Ok(())
    }

    fn settle_amounts(&mut self) -> Result<()> {
        for (name, amount) in std::mem::take(&mut self.amounts) {
            let kind = self.kinds.iter_mut().find(|kind| kind.name() == name);
            kind.ok_or(Error::UnknownKind { name })?.amount = amount;
        }
        let side = self.board.width().min(self.board.height());
        for kind in &mut self.kinds {
            kind.amount = kind.amount.at(side);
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
            let (least, amount) = kind.amount.numbers().into_inner();
            if (least..given).contains(&amount) {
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
            // The side is told by the case, and so need not be by the letter.
            let (name, side) = (kind.piece.name(), kind.side());
            let name = side.and_then(|side| name.strip_prefix(&format!("{side}-"))).unwrap_or(name);
            let cased = |letter| side.map_or(letter, |side: Side| side.cased(letter));
            let free = symbols_in(name).chain(&mut unused).map(cased).find(|&c| taken.insert(c));
            kind.symbol = free.unwrap_or(kind.symbol);
        }
        Ok(())
    }
}

fn default_allowed(rules: &Rules) -> AllowAttacks {
    if rules.attacks.is_some() || rules.attacked_by.is_some() {
        AllowAttacks::All
    } else {
        AllowAttacks::None
    }
}
