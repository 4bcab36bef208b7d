//! Putting a puzzle together, and refusing one that contradicts itself.

use std::collections::HashSet;
use std::sync::Arc;

use itertools::Itertools;

use super::{AllowAttacks, Amount, Contents, Kind, Puzzle, Rules, blocking};
use crate::model::piece::symbols_in;
use crate::model::{Board, Error, Piece, Result, Side, Square, Standard};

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
    pub(super) rules: Rules,
    /// These two have defaults that depend on the other rules.
    pub(super) cover: Option<bool>,
    pub(super) allow_attacks: Option<AllowAttacks>,
    crowns: bool,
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
            crowns: false,
        }
    }

    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let Contents { board, kinds, rules, blocks: _ } = &*puzzle.0;
        Self {
            board: board.clone(),
            kinds: kinds.iter().map(|kind| Kind { given: Vec::new(), ..kind.clone() }).collect(),
            given: kinds.iter().map(|kind| (kind.name().into(), kind.given.clone())).collect(),
            amounts: Vec::new(),
            crowns: puzzle.has_crowns(),
            rules: rules.clone(),
            cover: rules.cover.then_some(true),
            allow_attacks: Some(rules.allow_attacks)
                .filter(|&allowed| allowed != rules.usual_allow_attacks()),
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
        self.kinds.push(Kind {
            piece,
            symbol,
            amount,
            given: Vec::new(),
            is_blocker,
            is_crowned: false,
        });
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

    /// Shows stars as queens with crowns, and calls them so in sentences, as the daily Queens puzzle does. It changes
    /// no solution, and the kind keeps the name `star`. It has no effect where the puzzle has other kinds too.
    pub fn crowns(self, crowns: bool) -> Self {
        Self { crowns, ..self }
    }

    /// Checks the puzzle. One that merely has no solution is no error.
    pub fn build(mut self) -> Result<Puzzle> {
        if let Some(name) = self.kinds.iter().map(Kind::name).duplicates().next() {
            return Err(Error::DuplicateKind { name: name.into() });
        }
        self.require_fitting_board()?;
        self.settle_amounts()?;
        if !self.kinds.iter().map(Kind::amount).filter(|a| a.is_unbounded()).all_equal() {
            return Err(Error::MixedAmounts);
        }
        self.board = self.board.with_walls(self.rules.clues.keys().copied())?;
        self.rules.settle_groups(&self.board)?;
        self.rules.require_kinds(&self.kinds)?;
        self.rules.require_one_objective(&self.kinds, &self.board)?;
        self.settle_rules()?;
        self.place_givens()?;
        self.settle_crowns();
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

    /// Fails if a piece, a rule or the wrap has no meaning on a board of this shape.
    fn require_fitting_board(&self) -> Result<()> {
        let board = &self.board;
        board.require_fitting_wrap()?;
        for Kind { piece, .. } in &self.kinds {
            let objection = piece.moves().and_then(|moves| moves.objection(board));
            let reason = match piece.supports(board) {
                true => None,
                false if piece.side() == Some(Side::Black) && !board.has_opposites() => Some(
                    "it does not say that it `supports` this board, or is Black's, for whom a triangle cannot be turned",
                ),
                false if board.is_rectangle() => {
                    Some("it does not say that it `supports` rectangles")
                }
                false => Some(
                    "it was written for rectangles, and does not say that it `supports` this board",
                ),
            };
            if let Some(reason) = objection.or(reason.map(Into::into)) {
                return Err(Error::UnsupportedBoard {
                    name: piece.name().into(),
                    board: board.to_string(),
                    reason,
                });
            }
        }
        self.rules.for_rectangles().map_or(Ok(()), |rule| board.require_rectangle(rule))
    }

    fn settle_rules(&mut self) -> Result<()> {
        let rules = &mut self.rules;
        rules.allow_attacks = self.allow_attacks.unwrap_or(rules.usual_allow_attacks());
        let refines_cover =
            rules.total_cover || rules.cover_times.is_some() || rules.targets.is_some();
        rules.cover = self.cover.unwrap_or(refines_cover);
        for range in rules.attack_ranges() {
            let (least, most) = ((*range.start()).into(), (*range.end()).into());
            if range.is_empty() {
                return Err(Error::EmptyRange { least, most });
            }
        }
        let (width, height) = (self.board.width(), self.board.height());
        if rules.symmetric.transform().is_some_and(|map| map.transposes()) && width != height {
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

    fn settle_crowns(&mut self) {
        let is_alone = self.kinds.len() == 1;
        for kind in self.kinds.iter_mut().filter(|kind| kind.name() == Standard::Star.name()) {
            kind.is_crowned = self.crowns && is_alone;
            kind.symbol =
                if kind.is_crowned { Standard::Queen.symbol() } else { kind.piece.symbol() };
        }
    }

    fn settle_amounts(&mut self) -> Result<()> {
        for (name, amount) in std::mem::take(&mut self.amounts) {
            let kind = self.kinds.iter_mut().find(|kind| kind.name() == name);
            kind.ok_or(Error::UnknownKind { name })?.amount = amount;
        }
        let side = self.board.extent().n();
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
                if self.rules.only(&name).is_some_and(|only| only.binary_search(&square).is_err()) {
                    return Err(Error::GivenOutside { name, square });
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
