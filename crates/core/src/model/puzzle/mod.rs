//! A puzzle as its author states it: a board, pieces and rules, checked to agree.

mod amount;
mod blocking;
mod builder;
mod group;
mod keywords;
mod linear;
mod objective;
mod rules;
mod setters;
mod validation;

use std::cmp::Reverse;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use crate::model::{Board, Error, Line, Moves, Piece, Result, Side, Square, Standard};

pub use amount::Amount;
pub use builder::PuzzleBuilder;
pub use group::Group;
pub(crate) use group::{Complement, GroupOrigin};
pub use keywords::{AllowAttacks, Symmetric};
pub use linear::Linear;
pub use objective::Objective;
pub use rules::Rules;

/// The most kinds times squares for which attacks are tabulated.
pub(crate) const MOST_CHOICES: u64 = 1 << 20;
/// The most for which a table that grows as their square is made unasked. It takes 128 MB.
const MOST_DENSE_CHOICES: u64 = 1 << 15;
/// The most pieces that are counted without a table.
pub(crate) const MOST_FEW_PIECES: usize = 12;

/// A board, the pieces to put on it, and the rules. Cloning is cheap.
///
/// The methods here answer with the default settings; [`Solver`](crate::Solver) has all the questions.
#[derive(Clone, Debug)]
pub struct Puzzle(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    board: Board,
    kinds: Vec<Kind>,
    rules: Rules,
    /// Whether a third piece can change what the rules make of two.
    blocks: bool,
}

impl Puzzle {
    /// Starts a puzzle on a board.
    pub fn builder(board: Board) -> PuzzleBuilder {
        PuzzleBuilder::new(board)
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.0.board
    }

    /// The kinds of piece, in the order in which they were added.
    pub fn kinds(&self) -> &[Kind] {
        &self.0.kinds
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// Whether its stars are shown as queens. See [`PuzzleBuilder::crowns`].
    pub fn has_crowns(&self) -> bool {
        self.kinds().iter().any(|kind| kind.is_crowned)
    }

    /// A builder that holds all of this puzzle, to make a variant of it.
    ///
    /// ```
    /// use standoff_core::{Board, Puzzle, Standard};
    ///
    /// let queens = Puzzle::builder(Board::square(8)?).piece(Standard::Queen, 8).build()?;
    /// assert_eq!(queens.to_builder().given("queen", ["a1".parse()?]).build()?.count()?, 4);
    /// assert_eq!(queens.to_builder().amount("queen", 2).build()?.count()?, 1288);
    /// # Ok::<(), standoff_core::Error>(())
    /// ```
    pub fn to_builder(&self) -> PuzzleBuilder {
        PuzzleBuilder::of(self)
    }

    /// Whether a piece that stands in the way of another can change the solutions. It cannot among
    /// plain queens, say, since a piece in the way is attacked itself.
    pub fn blocks(&self) -> bool {
        self.0.blocks
    }

    /// Whether a piece of one kind may attack a piece of another, or of the same.
    pub(crate) fn may_attack(&self, attacker: usize, target: usize) -> bool {
        let side = |kind: usize| self.kinds()[kind].side();
        self.kinds()[target].is_blocker()
            || match self.rules().allow_attacks {
                AllowAttacks::None => false,
                AllowAttacks::SameKind => attacker == target,
                AllowAttacks::OtherKinds => attacker != target,
                AllowAttacks::All => true,
                AllowAttacks::SameSide => {
                    attacker == target
                        || (side(attacker).is_some() && side(attacker) == side(target))
                }
            }
    }

    /// How many pieces each of a kind attacks, and how many attack it, where a rule says so.
    pub(crate) fn attack_counts(&self, kind: usize) -> [Option<RangeInclusive<u32>>; 2] {
        let name = self.kinds()[kind].name();
        [self.rules().attacks_of(name), self.rules().attacked_by_of(name)]
    }

    /// Whether the board has room for a kind on a square, and `only` lets it stand there.
    pub(crate) fn may_stand(&self, kind: usize, square: Square) -> bool {
        let only = self.rules().only(self.kinds()[kind].name());
        self.board().is_usable(square)
            && only.is_none_or(|only| only.binary_search(&square).is_ok())
    }

    /// The squares that must be covered, in order.
    pub(crate) fn squares_to_cover(&self) -> Vec<Square> {
        match (self.rules().cover && self.rules().cover_times() > 0, self.rules().targets()) {
            (false, _) => Vec::new(),
            (true, Some(targets)) => targets.to_vec(),
            (true, None) => self.board().squares().collect(),
        }
    }

    /// The one amount, `Any`, `Max` or `Min`, that the kinds without a number or range share.
    pub(crate) fn open_amount(&self) -> Option<Amount> {
        self.kinds().iter().map(Kind::amount).find(|amount| amount.is_unbounded())
    }

    /// Whether it asks for the most or the fewest of some kind.
    pub(crate) fn has_optimum(&self) -> bool {
        self.open_amount().is_some_and(Amount::is_optimum)
    }

    /// Whether a kind has a range that leaves it out of `max` and `min`. Under `equal` it follows them.
    pub(crate) fn is_beside_optimum(&self, kind: &Kind) -> bool {
        matches!(kind.amount, Amount::Between(..)) && !self.rules().equal
    }

    /// Whether any kind has such a range, so that the best solutions may differ in size.
    pub(crate) fn has_kind_beside_optimum(&self) -> bool {
        self.kinds().iter().any(|kind| self.is_beside_optimum(kind))
    }

    /// Whether `max`, `min` and `equal` speak of the kind with this place.
    pub(crate) fn is_open(&self, kind: usize) -> bool {
        let kind = &self.kinds()[kind];
        kind.amount.is_open() && !self.is_beside_optimum(kind)
    }

    /// How many pieces every solution has, if the amounts or the rules say so.
    pub(crate) fn stated_size(&self) -> Option<u64> {
        self.stated_sizes().next().map(|(size, _)| size)
    }

    /// An amount that admits no number, or two of the amounts and rules that ask for different numbers
    /// of pieces, in words.
    pub(crate) fn contradiction(&self) -> Option<String> {
        if let Some(kind) = self.kinds().iter().find(|kind| kind.amount.numbers().is_empty()) {
            return Some(format!("{}: on this board the amount is {}", kind.name(), kind.amount));
        }
        let mut pairs = self.stated_sizes().tuple_windows();
        let ((a, says_a), (b, says_b)) = pairs.find(|((a, _), (b, _))| a != b)?;
        Some(format!("{says_a} would have {a} pieces, but {says_b} would have {b}"))
    }

    /// Each statement of the number of pieces, with what makes it.
    fn stated_sizes(&self) -> impl Iterator<Item = (u64, String)> {
        let board = self.board();
        let by_amounts =
            self.kinds().iter().try_fold(0u64, |sum, kind| sum.checked_add(kind.amount.exact()?));
        let by_rules = self.rules().divisions().filter_map(move |(division, amounts)| {
            let groups = division.groups(board);
            let mut each = amounts.iter().cycle().take(groups);
            let size = each.try_fold(0u64, |sum, amount| sum.checked_add(amount.exact()?))?;
            let whole = board.squares().all(|square| division.group_of(board, square).is_some());
            let plural = if groups == 1 { "" } else { "s" };
            whole.then(|| (size, format!("the {groups} {division}{plural}")))
        });
        by_amounts.map(|size| (size, "the amounts".into())).into_iter().chain(by_rules)
    }

    /// Kinds times squares.
    pub(crate) fn choices(&self) -> u64 {
        self.board().area().saturating_mul(self.kinds().len().max(1) as u64)
    }

    /// The places of the kinds in the order by which solutions are sorted, given how many squares each attacks from
    /// all squares together. The kind that attacks most comes first, and ties go by name.
    pub(crate) fn kinds_in_order(&self, attacks: impl Fn(usize) -> usize) -> Vec<usize> {
        let (kinds, mut order) = (self.kinds(), Vec::from_iter(0..self.kinds().len()));
        if kinds.len() > 1 {
            order.sort_by_cached_key(|&kind| (Reverse(attacks(kind)), kinds[kind].name()));
        }
        order
    }

    /// Whether only methods whose memory is linear suit it.
    pub(crate) fn is_large(&self) -> bool {
        self.choices() > MOST_DENSE_CHOICES
    }

    /// Fails if the puzzle is too large for a table of who attacks whom.
    pub(crate) fn require_table(&self) -> Result<()> {
        let size = self.choices();
        if size <= MOST_CHOICES {
            return Ok(());
        }
        Err(Error::TooLarge {
            what: "the number of kinds times the number of squares".into(),
            size,
            limit: MOST_CHOICES,
        })
    }

    /// The moves of each kind, if they tell its attacks from every square of a rectangle alike.
    pub(crate) fn uniform_moves(&self) -> Option<Vec<Moves>> {
        let moves = self.kinds().iter().map(|kind| kind.piece.moves());
        (self.board().is_rectangle() && self.board().is_bare() && !self.board().wrap().twists())
            .then(|| moves.collect())?
    }

    /// The amount of each kind, if they are numbers, and no rule but those on attacks binds them.
    pub(crate) fn plain_amounts(&self) -> Option<Vec<u64>> {
        let amount = |kind: &Kind| kind.amount.exact().filter(|_| kind.given.is_empty());
        self.rules().are_on_attacks_alone().then(|| self.kinds().iter().map(amount).collect())?
    }

    /// Whether this is a few leapers on a bare board, which are counted without a table.
    fn is_few_leapers(&self) -> bool {
        let pieces = |amounts: Vec<u64>| amounts.into_iter().fold(0, u64::saturating_add);
        self.plain_amounts().is_some_and(|amounts| pieces(amounts) <= MOST_FEW_PIECES as u64)
            && self.uniform_moves().is_some()
            && !self.rules().has_attack_counts()
            && !self.kinds().iter().any(|kind| kind.piece.rides())
    }

    /// Whether this is queens alone, on a flat board without walls, under no further rule.
    pub(crate) fn is_plain_queens(&self) -> bool {
        let (board, rules) = (self.board(), self.rules());
        let [Kind { piece, symbol: _, amount: _, given: _, is_blocker: _, is_crowned: _ }] =
            self.kinds()
        else {
            return false;
        };
        piece.moves().as_ref() == Some(Standard::Queen.as_moves())
            && board.has_straight_lines()
            && rules.only_forbid()
            && !rules.has_attack_counts()
            && !self.may_attack(0, 0)
    }
}

/// The interchangeable pieces of one sort in a puzzle.
#[derive(Clone)]
// As with `Rules`, whatever must know all that binds a kind takes it apart without `..`.
pub struct Kind {
    pub(crate) piece: Arc<dyn Piece>,
    pub(crate) symbol: char,
    pub(crate) amount: Amount,
    pub(crate) given: Vec<Square>,
    pub(crate) is_blocker: bool,
    pub(crate) is_crowned: bool,
}

impl Kind {
    /// The piece's name.
    pub fn name(&self) -> &str {
        self.piece.name()
    }

    /// What a player calls it. That is its name, except that a star with a [crown](PuzzleBuilder::crowns) is a queen.
    pub fn noun(&self) -> &str {
        if self.is_crowned { Standard::Queen.name() } else { self.name() }
    }

    /// Its symbol, which no other kind of the puzzle has, and which is never `X`.
    pub fn symbol(&self) -> char {
        self.symbol
    }

    /// How many there are. What was in terms of n has become a number.
    pub fn amount(&self) -> Amount {
        self.amount
    }

    /// The piece.
    pub fn piece(&self) -> &dyn Piece {
        &*self.piece
    }

    /// Where pieces of this kind stand from the start, in order.
    pub fn given(&self) -> &[Square] {
        &self.given
    }

    /// Its side, if it has one.
    pub fn side(&self) -> Option<Side> {
        self.piece.side()
    }

    /// Whether it is a [blocker](Standard::Blocker), under whatever name.
    pub fn is_blocker(&self) -> bool {
        self.is_blocker
    }

    /// Its lines, if other pieces can change its attacks and it tells how.
    pub(crate) fn lines(&self, board: &Board, from: Square) -> Option<Vec<Line>> {
        self.piece.rides().then(|| self.piece.lines(board, from))?
    }

    /// The usable squares other than its own that the piece attacks when alone, perhaps with repeats.
    pub(crate) fn targets(&self, board: &Board, from: Square) -> impl Iterator<Item = Square> {
        let attacked = self.piece.attacks(board, from).into_iter();
        attacked.filter(move |&square| square != from && board.is_usable(square))
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Kind")
            .field("name", &self.name())
            .field("symbol", &self.symbol)
            .field("amount", &self.amount)
            .field("given", &self.given)
            .finish()
    }
}
