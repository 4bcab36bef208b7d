//! The items that the second release added.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::Product;
use std::num::NonZeroU32;
use std::ops::{Add, ControlFlow, Mul, MulAssign, RangeInclusive, Sub, SubAssign};
use std::str::FromStr;

use standoff_core::*;

type Squares = Vec<Square>;

#[test]
fn the_functions_of_the_second_release_stay() {
    signatures! {
        Board {
            area: fn(&Board) -> u64;
            nearest: fn(&Board, Square) -> Square;
        }
        Square { is_dark: fn(Square) -> bool; }
        Count { to_u128: fn(&Count) -> Option<u128>; }
        Fault { kind: fn(&Fault) -> FaultKind; }
        Fairy { with_side: fn(Fairy, Side) -> Fairy; }
        Line {
            ride, hop, cannon: fn(Squares) -> Line;
            lame: fn(Squares, Square) -> Line;
            attacks: fn(&Line, fn(Square) -> bool) -> &[Square];
        }
        Linear {
            new: fn(i64, i64) -> Linear;
            over: fn(Linear, NonZeroU32) -> Linear;
        }
        Placement { attacks: fn(&Placement, Square) -> Squares; }
        Kind {
            side: fn(&Kind) -> Option<Side>;
            is_blocker: fn(&Kind) -> bool;
        }
        Puzzle { to_builder: fn(&Puzzle) -> PuzzleBuilder; }
        PuzzleBuilder {
            amount: fn(PuzzleBuilder, &str, Amount) -> PuzzleBuilder;
            total_cover: fn(PuzzleBuilder, bool) -> PuzzleBuilder;
            cover_times: fn(PuzzleBuilder, u32) -> PuzzleBuilder;
            targets: fn(PuzzleBuilder, Squares) -> PuzzleBuilder;
            attacks, attacked_by: fn(PuzzleBuilder, RangeInclusive<u32>) -> PuzzleBuilder;
            symmetric: fn(PuzzleBuilder, Symmetric) -> PuzzleBuilder;
        }
        Rules {
            attacks, attacked_by: fn(&Rules) -> Option<RangeInclusive<u32>>;
            total_cover: fn(&Rules) -> bool;
            cover_times: fn(&Rules) -> u32;
            targets: fn(&Rules) -> Option<&[Square]>;
            symmetric: fn(&Rules) -> Symmetric;
        }
        Solver {
            verify: fn(Solver, bool) -> Solver;
            up_to: fn(Solver, Vec<UpTo>) -> Solver;
            assuming: fn(Solver, &Placement, Squares) -> Result<Solver>;
            class_size: fn(&Solver, &Placement) -> Result<u32>;
            optimum: fn(&Solver) -> Result<Option<u64>>;
            explain: fn(&Solver) -> Result<Explanation>;
            hint: fn(&Solver, &Placement, Squares) -> Result<Hint>;
            reassignments: fn(&Solver) -> Result<Option<Vec<Reassignment>>>;
        }
        Summary { verified_by: fn(&Summary) -> Option<Engine>; }
        Deduction {
            technique: fn(&Deduction) -> Technique;
            grade: fn(&Deduction) -> Grade;
            uses: fn(&Deduction) -> &[String];
            focus, empty: fn(&Deduction) -> &[Square];
            chain: fn(&Deduction) -> &[Deduction];
            placement: fn(&Deduction) -> &Placement;
        }
        Explanation {
            steps: fn(&Explanation) -> &[Deduction];
            verdict: fn(&Explanation) -> &Verdict;
            grade: fn(&Explanation) -> Option<Grade>;
            conflict: fn(&Explanation) -> Option<&str>;
        }
        Grade { level: fn(Grade) -> u32; }
        Mistake { squares: fn(&Mistake) -> &[Square]; }
        Generator {
            regions: fn(u32, u32) -> Result<Generator>;
            givens: fn(&Puzzle) -> Result<Generator>;
            grade: fn(Generator, Grade) -> Generator;
            limits_of: fn(Generator, &Solver) -> Generator;
            puzzle: fn(&Generator) -> &Puzzle;
            generate: fn(&Generator, u64) -> Result<Generated>;
        }
        Generated {
            puzzle: fn(&Generated) -> &Puzzle;
            solution: fn(&Generated) -> &Placement;
            grade: fn(&Generated) -> Grade;
        }
        Reassignment {
            square: fn(&Reassignment) -> Square;
            region: fn(&Reassignment) -> &str;
        }
    }
    let _: fn(&Deduction) -> Vec<(&Kind, Square)> =
        |step| step.placed().chain(step.excluded()).collect();
    let _: fn(&Placement) -> String = |placement| placement.with_coordinates().to_string();
    let _: fn(Side) -> Box<dyn Piece> = |side| Box::new(side.of(Standard::Pawn));
    const _: (bool, Linear) = (Square::new(0, 0).is_dark(), Linear::new(2, -2));
    // The rows outlive their board.
    let rows = Board::square(2).unwrap().rows();
    let board = Board::square(2).unwrap();
    assert_eq!(rows.flatten().chain(board.line(Square::new(0, 0), (1, 1))).count(), 5);
}

#[test]
fn the_traits_of_the_second_release_stay() {
    has!(FaultKind, Grade, Linear, Side, Symmetric, Technique, UpTo: Copy + Eq + Hash + Display);
    has!(
        Deduction, Explanation, FaultKind, Generated, Generator, Grade, Hint, Line, Linear, Mistake,
        Reassignment, Side, Symmetric, Technique, UpTo: Clone + Debug + Send + Sync + Unpin
    );
    has!(Deduction, Mistake, Reassignment: Display);
    has!(Grade, Side, Symmetric, UpTo: FromStr<Err = Error> + for<'a> TryFrom<&'a str>);
    has!(Grade, Line: Ord + Hash);
    has!(Reassignment: Eq);
    has!(Symmetric: Default);
    has!(Amount: From<Linear> + From<RangeInclusive<u64>>);
    has!(Linear: From<u64>);
    has!(BigUint: From<Count>);
    has!(
        Count: From<BigUint> + Sub<Output = Count> + SubAssign + Mul<Output = Count> + MulAssign +
        Product
    );
    has!(&'static Count: Add<Output = Count> + Sub<Output = Count> + Mul<Output = Count>);
    has!(fn(&Progress) -> ControlFlow<()>: Observer);
    let _: fn(&Fairy, &Board, Square) -> Option<Vec<Line>> = Piece::lines;
    let _: fn(&Fairy) -> Option<Side> = Piece::side;
}

#[test]
fn the_variants_of_the_second_release_stay() {
    fn has<T: ToString>(all: &[T], from: usize, names: &str) {
        let all: Vec<_> = all[from..].iter().map(T::to_string).collect();
        assert!((all.join(" ") + " ").starts_with(&format!("{names} ")), "{all:?}");
    }
    has(Wrap::ALL, 3, "mobius klein");
    has(AllowAttacks::ALL, 4, "same-side");
    has(Engine::ALL, 6, "clusters linear lines reference");
    has(Standard::ALL, 27, "grasshopper cannon mao elephant blocker");
    has(Side::ALL, 0, "white black");
    has(Symmetric::ALL, 0, "none half-turn quarter-turn mirror diagonal");
    has(UpTo::ALL, 0, "shifts kinds");
    has(Grade::ALL, 0, "easy medium hard expert search");
    has(
        FaultKind::ALL,
        0,
        "attack square missing-given too-few too-many unequal uncovered not-optimal \
         too-few-attacks too-many-attacks asymmetric",
    );
    has(
        Technique::ALL,
        0,
        "attack symmetry last-squares confined forced no-room attack-rules confined-set blocks \
         count what-if search suppose conflict",
    );
    let _: (fn(Linear) -> Amount, fn(Linear, Linear) -> Amount) = (Amount::Linear, Amount::Between);
    let _: (fn(Mistake) -> Hint, fn(Box<Deduction>) -> Hint) = (Hint::Mistake, Hint::Step);
    let _ = [Hint::Solved, Hint::Open, Hint::Unsolvable];
    let _ = [Error::NoOptimum, Error::Disagreement { first: Engine::Sat, second: Engine::Sweep }];
    let _ = |error| match error {
        Error::CannotSeeThrough { name: text, .. } | Error::NoSuchPuzzle { reason: text, .. } => {
            drop::<String>(text)
        }
        Error::BadTarget { square, .. } => _ = Square::file(square),
        Error::EmptyRange { least, most, .. } => _ = u64::min(least, most),
        Error::NotSquare { rule, width, height, .. } => {
            drop::<(String, u32, u32)>((rule, width, height))
        }
        Error::Unverified { engine, .. } => _ = Engine::to_string(&engine),
        Error::TooLargeToExplain { side, limit, .. } => _ = u32::min(side, limit),
        Error::NotGenerated { tries, .. } => _ = u64::is_power_of_two(tries),
        _ => {}
    };
}
