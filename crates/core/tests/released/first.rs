//! The items of the first release.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::{FusedIterator, Sum};
use std::ops::{Add, AddAssign, ControlFlow, Range, RangeInclusive};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::sync::Arc;
use std::time::Duration;

use standoff_core::*;

type Squares = Vec<Square>;

#[test]
fn the_functions_of_the_first_release_stay() {
    signatures! {
        Board {
            new: fn(u32, u32) -> Result<Board>;
            square: fn(u32) -> Result<Board>;
            with_wrap: fn(Board, Wrap) -> Board;
            with_holes, with_walls: fn(Board, Squares) -> Result<Board>;
            with_regions: fn(Board, Vec<(Square, char)>) -> Result<Board>;
            width, height: fn(&Board) -> u32;
            wrap: fn(&Board) -> Wrap;
            contains, is_hole, is_wall, is_usable: fn(&Board, Square) -> bool;
            regions: fn(&Board) -> &[String];
            region: fn(&Board, Square) -> Option<&str>;
            leap: fn(&Board, Square, (i32, i32)) -> Option<Square>;
        }
        Square {
            new: fn(u32, u32) -> Square;
            file, rank: fn(Square) -> u32;
            file_name: fn(u32) -> String;
        }
        Count {
            is_zero: fn(&Count) -> bool;
            to_u64: fn(&Count) -> Option<u64>;
            to_f64: fn(&Count) -> f64;
            saturating_sub: fn(&Count, u32) -> Count;
        }
        Error { is_limit: fn(&Error) -> bool; }
        Fault { squares: fn(&Fault) -> &[Square]; }
        Fairy {
            new: fn(String, Moves) -> Fairy;
            with_symbol: fn(Fairy, char) -> Fairy;
        }
        Moves { parse_with: fn(&str, fn(&str) -> Option<Moves>) -> Result<Moves>; }
        Standard {
            ALL: &[Standard];
            CHESS: [Standard; 5];
            betza: fn(Standard) -> &'static str;
            aliases: fn(Standard) -> &'static [&'static str];
            named: fn(&str) -> Option<Standard>;
        }
        Placement {
            new: fn(&Puzzle, Vec<(usize, Square)>) -> Result<Placement>;
            puzzle: fn(&Placement) -> &Puzzle;
            len: fn(&Placement) -> usize;
            is_empty: fn(&Placement) -> bool;
            squares: fn(&Placement, usize) -> &[Square];
            at: fn(&Placement, Square) -> Option<&Kind>;
        }
        Kind {
            name: fn(&Kind) -> &str;
            symbol: fn(&Kind) -> char;
            amount: fn(&Kind) -> Amount;
            piece: fn(&Kind) -> &dyn Piece;
            given: fn(&Kind) -> &[Square];
        }
        Puzzle {
            builder: fn(Board) -> PuzzleBuilder;
            board: fn(&Puzzle) -> &Board;
            kinds: fn(&Puzzle) -> &[Kind];
            rules: fn(&Puzzle) -> &Rules;
            count: fn(&Puzzle) -> Result<Count>;
            solve: fn(&Puzzle) -> Result<Option<Placement>>;
            solutions: fn(&Puzzle) -> Solutions;
            trace: fn(&Puzzle) -> Result<Trace>;
        }
        PuzzleBuilder {
            piece: fn(PuzzleBuilder, Fairy, u64) -> PuzzleBuilder;
            given: fn(PuzzleBuilder, &str, Squares) -> PuzzleBuilder;
            per_rank, per_file, per_region: fn(PuzzleBuilder, u32) -> PuzzleBuilder;
            cover, equal, see_through: fn(PuzzleBuilder, bool) -> PuzzleBuilder;
            allow_attacks: fn(PuzzleBuilder, AllowAttacks) -> PuzzleBuilder;
            build: fn(PuzzleBuilder) -> Result<Puzzle>;
        }
        Rules {
            per_rank, per_file, per_region: fn(&Rules) -> Option<u32>;
            cover, equal, see_through: fn(&Rules) -> bool;
            allow_attacks: fn(&Rules) -> AllowAttacks;
        }
        Solver {
            new: fn(&Puzzle) -> Solver;
            threads: fn(Solver, usize) -> Solver;
            timeout: fn(Solver, Duration) -> Solver;
            max_memory: fn(Solver, u64) -> Solver;
            engine: fn(Solver, Engine) -> Solver;
            observe: fn(Solver, Arc<dyn Observer>) -> Solver;
            distinct: fn(Solver, bool) -> Solver;
            count: fn(&Solver) -> Result<Count>;
            count_by_amount: fn(&Solver) -> Result<Vec<Count>>;
            count_by_square: fn(&Solver) -> Result<BTreeMap<Square, Count>>;
            solve: fn(&Solver) -> Result<Option<Placement>>;
            verdict: fn(&Solver) -> Result<Verdict>;
            judge: fn(&Solver, &Placement) -> Result<Vec<Fault>>;
            solutions: fn(&Solver) -> Solutions;
            solutions_from: fn(&Solver, u128) -> Solutions;
            nth: fn(&Solver, usize) -> Result<Option<Placement>>;
            samples: fn(&Solver, u64) -> Samples;
            ledger: fn(&Solver, Census, Shard) -> Result<Ledger>;
            fill: fn(&Solver, &mut Ledger, fn(&Ledger) -> ControlFlow<()>) -> Result<()>;
            trace: fn(&Solver) -> Result<Trace>;
        }
        Progress {
            engine: fn(&Progress) -> Option<Engine>;
            elapsed: fn(&Progress) -> Duration;
            fraction: fn(&Progress) -> Option<f64>;
            best: fn(&Progress) -> Option<&Placement>;
            bound: fn(&Progress) -> Option<u64>;
        }
        Summary {
            engine: fn(&Summary) -> Option<Engine>;
            elapsed: fn(&Summary) -> Duration;
            placed, bound: fn(&Summary) -> Option<u64>;
            reason: fn(&Summary) -> Option<&str>;
            best: fn(&Summary) -> Option<&Placement>;
        }
        Shard {
            WHOLE: Shard;
            new: fn(u32, u32) -> Result<Shard>;
            number, parts: fn(Shard) -> u32;
        }
        Ledger {
            shard: fn(&Ledger) -> Shard;
            is_finished: fn(&Ledger) -> bool;
            require_same_work: fn(&Ledger, &Ledger) -> Result<()>;
            merge: fn(&[Ledger]) -> Result<Totals>;
        }
        Totals {
            count: fn(&Totals) -> &Count;
            by_amount: fn(&Totals) -> Option<Vec<Count>>;
            by_square: fn(&Totals) -> Option<BTreeMap<Square, Count>>;
            is_distinct: fn(&Totals) -> bool;
            placed: fn(&Totals) -> Option<u64>;
            width, height: fn(&Totals) -> u32;
        }
        Step {
            action: fn(&Step) -> Action;
            piece: fn(&Step) -> Option<(&Kind, Square)>;
            obstacles: fn(&Step) -> &[Square];
            placement: fn(&Step) -> &Placement;
        }
    }
    let _: fn(&str, &str) -> bool = same_name;
    let _: fn(&Placement) -> Vec<(&Kind, Square)> = |placement| placement.pieces().collect();
    const CORNER: Square = Square::new(Square::new(0, 0).file(), Square::new(0, 0).rank());
    let board = Board::square(2).unwrap();
    let all = board.squares().chain(board.holes()).chain(board.walls());
    assert_eq!(all.chain(board.ride(CORNER, (1, 1))).count(), 5);
}

#[test]
fn the_traits_of_the_first_release_stay() {
    has!(
        Action, AllowAttacks, Amount, Census, Engine, Shard, Square, Standard, Wrap: Copy + Hash +
        Display
    );
    has!(
        Action, AllowAttacks, Amount, Board, Census, Count, Engine, Error, Fairy, Fault, Ledger,
        Moves, Rules, Shard, Square, Standard, Wrap: Clone + Debug + Eq + Send + Sync + Unpin +
        UnwindSafe + RefUnwindSafe
    );
    has!(
        Kind, Placement, Progress, Puzzle, PuzzleBuilder, Solver, Step, Summary, Totals, Verdict:
        Clone + Debug + Send + Sync + Unpin
    );
    has!(Samples, Solutions, Trace: Debug + FusedIterator + Send + Sync + Unpin);
    has!(Solutions: Iterator<Item = Result<Placement>>);
    has!(Samples: Iterator<Item = Result<(Count, Placement)>>);
    has!(Trace: Iterator<Item = Step>);
    has!(Placement, Verdict: Eq);
    has!(Board, Count, Fault, Ledger, Placement, Step: Display);
    has!(
        AllowAttacks, Amount, Census, Count, Engine, Fairy, Ledger, Moves, Shard, Square, Standard,
        Wrap: FromStr<Err = Error>
    );
    has!(AllowAttacks, Census, Engine, Wrap: for<'a> TryFrom<&'a str, Error = Error>);
    has!(AllowAttacks, Count, Progress, Rules, Summary, Wrap: Default);
    has!(Count, Square: Ord);
    has!(Count, Moves: Hash);
    has!(
        Count: From<u32> + From<u64> + From<u128> + From<usize> + PartialEq<u64> + Add<Output =
        Count> + AddAssign + Sum
    );
    has!(Amount: From<u64>);
    has!(&'static str: From<Standard> + for<'a> From<&'a Standard>);
    has!(Error: std::error::Error);
    has!(Fairy, Standard, Arc<dyn Piece>, Box<dyn Piece>: Piece);

    // What a user had to write is still enough, and what was inferred still is.
    struct Own;
    impl Observer for Own {}
    impl Piece for Own {
        fn name(&self) -> &str {
            "own"
        }

        fn attacks(&self, _: &Board, _: Square) -> Squares {
            Vec::new()
        }
    }
    assert_eq!((Own.symbol(), Own.rides(), Own.moves()), ('O', true, None));
    assert_eq!(Own.progress(&Progress::default()), ControlFlow::Continue(()));
    Own.finished(&Summary::default());
    assert_eq!(Count::from(1u32) + 1u32.into(), 2);
}

#[test]
fn the_variants_of_the_first_release_stay() {
    fn starts<T: ToString>(all: &[T], names: &str) {
        let all: Vec<_> = all.iter().map(T::to_string).collect();
        assert!((all.join(" ") + " ").starts_with(&format!("{names} ")), "{all:?}");
    }
    // A variant's word follows from its name, and its number from its place.
    starts(Wrap::ALL, "none cylinder torus");
    starts(AllowAttacks::ALL, "none same-kind other-kinds all");
    starts(Census::ALL, "total by-amount by-square");
    starts(Engine::ALL, "backtrack queens sweep rook-numbers repair sat");
    starts(
        Standard::ALL,
        "queen rook bishop knight king pawn amazon chancellor archbishop nightrider centaur \
         dragon-king dragon-horse gold silver lance shogi-knight semi-queen wazir ferz alfil \
         dabbaba camel zebra giraffe antelope star",
    );
    use Action::*;
    assert_eq!(
        [Place, Attacked, Attacks, Full, Backtrack, Solution].map(|a| a as u8),
        [0, 1, 2, 3, 4, 5]
    );
    let _ = [Amount::Exactly(1), Amount::Side, Amount::Any, Amount::Max, Amount::Min];
    let _ = |verdict| match verdict {
        Verdict::None | Verdict::Unique(_) | Verdict::Several(_, _) => {}
    };
    let _ = [
        Error::EmptyBoard,
        Error::MixedAmounts,
        Error::NoRegions,
        Error::GaveUp,
        Error::TimedOut,
        Error::Stopped,
    ];
    let _ = |error| match error {
        Error::BadSquare { text, .. }
        | Error::BadAmount { text, .. }
        | Error::BadWord { text, .. }
        | Error::BadCount { text, .. }
        | Error::BadShard { text, .. }
        | Error::DuplicateKind { name: text, .. }
        | Error::UnknownKind { name: text, .. }
        | Error::NeedsSeeThrough { name: text, .. }
        | Error::BadLedger { reason: text, .. }
        | Error::FailedCheck { fault: text, .. } => drop::<String>(text),
        Error::BadMoves { text, span, reason, .. } => {
            drop::<(String, Range<usize>, String)>((text, span, reason))
        }
        Error::UnknownPiece { name, span, .. } => drop::<(String, Range<usize>)>((name, span)),
        Error::OffBoard { square, width, height, .. } => {
            _ = Board::new(width, height).map(|b| b.contains(square))
        }
        Error::Occupied { square, taken_by, .. } => drop::<(Square, String)>((square, taken_by)),
        Error::TooManyGiven { name, given, amount, .. } => {
            drop::<(String, u64, u64)>((name, given, amount))
        }
        Error::BadSymbol { name, symbol, .. } => drop::<(String, char)>((name, symbol)),
        Error::Unsuited { engine, reason, .. } => drop::<(Engine, String)>((engine, reason)),
        Error::ShardConflict { first, second, reason, .. } => {
            drop::<(usize, usize, String)>((first, second, reason))
        }
        Error::MissingShards { missing, parts, .. } => {
            drop::<(Vec<RangeInclusive<u32>>, u32)>((missing, parts))
        }
        Error::TooLarge { what, size, limit, .. } => {
            drop::<(String, u64, u64)>((what, size, limit))
        }
        Error::OutOfMemory { limit, .. } => _ = u64::is_power_of_two(limit),
        _ => {}
    };
}
