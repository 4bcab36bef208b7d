//! The one description of each rule's key.

use std::sync::LazyLock;

use serde::Serialize;
use serde_json::{Value, json};
use standoff_core::{AllowAttacks, Amount, Objective, Puzzle, PuzzleBuilder, Square, Symmetric};

use super::Context;
use super::shapes::{self, ByKind, PerLine};
use crate::failure::Result;
use crate::read::sets::{self, Sets};
use crate::read::{document, values};

/// One key of `[rules]`. A page builds its control from what is serialised.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Key {
    /// Its name in a file and in Python. Its flag has hyphens in place of underscores.
    pub name: &'static str,
    /// What its value looks like.
    pub shape: Shape,
    /// The words beside its control on the page.
    pub label: &'static str,
    /// What `--help` says of its flag.
    pub help: &'static str,
    /// What the schema says of it.
    pub meaning: &'static str,
    /// A value that turns the rule on, in its usual spelling. The page starts from it.
    #[cfg_attr(feature = "typescript", ts(type = "Value"))]
    pub example: Value,
    /// Takes its value from a file or a flag.
    #[serde(skip)]
    pub(in crate::read) read: fn(&mut Rules, &document::Value) -> Result<()>,
    /// Passes on what was read.
    #[serde(skip)]
    pub(super) apply: fn(&Rules, &Context, PuzzleBuilder) -> Result<PuzzleBuilder>,
    /// Its value in a puzzle, unless that goes without saying.
    #[serde(skip)]
    pub(crate) write: fn(&Puzzle, &standoff_core::Rules) -> Option<Value>,
}

/// What a key's value looks like. Its flag, its entry in the schema and its control follow from that.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "KeyShape"))]
pub enum Shape {
    /// True or false.
    Switch,
    /// True, false or `total`.
    Cover,
    /// A whole number from 0.
    Number,
    /// A number, a range such as `0..2`, or `any` for no rule. It may be in terms of n.
    Amount,
    /// The same, or a list with one for each line.
    Amounts,
    /// A number, a range such as `0..1`, or a table with one for each of some kinds.
    Range,
    /// A list of squares and sets.
    Squares,
    /// One of a few words.
    Word {
        /// What `--help` calls the value.
        placeholder: &'static str,
        /// The words.
        words: Vec<String>,
        /// Whether the first is the default. If not, the default is no rule.
        has_default: bool,
    },
}

/// Makes a field of [`Rules`] and a [`Key`] of each entry. The entry's comment is the key's `meaning`.
macro_rules! keys {
    ($($(#[doc = $meaning:literal])+ $name:ident: $type:ty { $($rest:tt)* })*) => {
        /// The rules as they were stated. What is absent keeps its default, which may depend on the
        /// others.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Rules {
            $($(#[doc = $meaning])+ pub $name: Option<$type>,)*
            /// Whether `cover` was `total`.
            pub total_cover: bool,
        }

        /// Every key, in the order in which files, `--help` and the page list them.
        pub static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| vec![
            $(Key { name: stringify!($name), meaning: concat!($($meaning),+).trim(), $($rest)* }),*
        ]);

        /// Their names.
        pub(in crate::read) const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

keys! {
    /// Short for per_rank, per_file and per_region: 1 for the daily Queens puzzle, 2 and up for
    /// Star Battle.
    stars: u32 {
        shape: Shape::Number,
        label: "Stars in each rank, file and region",
        help: "Put this many pieces in each row, column and region. The daily Queens puzzle has 1 \
               [default for a grid: the number that gives a unique solution, or else 1]",
        example: json!(1),
        read: |rules, value| set(&mut rules.stars, values::number(value.word()?)),
        // The three keys below carry it to the puzzle, and the writer folds them into it again.
        apply: |_, _, builder| Ok(builder),
        write: |_, _| None,
    }
    /// So many pieces in each rank: a number, a range, or a list with one for each rank from rank 1.
    per_rank: PerLine {
        shape: Shape::Amounts,
        label: "Pieces in each rank",
        help: "The number of pieces in each rank (row): a number, a range, any, or a list with one for each rank, such as 1,0,0..2",
        example: json!(1),
        read: |rules, value| set(&mut rules.per_rank, PerLine::read(value)),
        apply: |rules, context, builder| {
            let amounts = rules.per_rank.as_ref().map(|it| it.on(context.board.height(), "rank"));
            with(builder, PuzzleBuilder::per_rank_amounts, amounts.transpose()?)
        },
        write: |_, rules| shapes::per_line(rules.per_rank_amounts()),
    }
    /// So many pieces in each file: a number, a range, or a list with one for each file from file a.
    per_file: PerLine {
        shape: Shape::Amounts,
        label: "Pieces in each file",
        help: "The number of pieces in each file (column), written as for --per-rank",
        example: json!(1),
        read: |rules, value| set(&mut rules.per_file, PerLine::read(value)),
        apply: |rules, context, builder| {
            let amounts = rules.per_file.as_ref().map(|it| it.on(context.board.width(), "file"));
            with(builder, PuzzleBuilder::per_file_amounts, amounts.transpose()?)
        },
        write: |_, rules| shapes::per_line(rules.per_file_amounts()),
    }
    /// So many pieces in each region.
    per_region: Amount {
        shape: Shape::Amount,
        label: "Pieces in each region",
        help: "The number of pieces in each region. With any, the regions are drawn but are no rule",
        example: json!(1),
        read: |rules, value| set(&mut rules.per_region, amount(value)),
        apply: |rules, _, builder| with(builder, PuzzleBuilder::per_region_amount, rules.per_region),
        write: |_, rules| rules.per_region_amount().map(values::of_amount),
    }
    /// So many pieces on every diagonal in both directions, those of one square included.
    per_diagonal: Amount {
        shape: Shape::Amount,
        label: "Pieces on each diagonal",
        help: "The number of pieces on each diagonal, such as 0..2",
        example: json!("0..2"),
        read: |rules, value| set(&mut rules.per_diagonal, amount(value)),
        apply: |rules, _, builder| with(builder, PuzzleBuilder::per_diagonal, rules.per_diagonal),
        write: |_, rules| rules.per_diagonal().map(values::of_amount),
    }
    /// So many pieces on every straight line, of any slope, through the centres of two or more squares.
    /// The board is flat, and has at most 1,024 squares.
    per_line: Amount {
        shape: Shape::Amount,
        label: "Pieces on each line of any slope",
        help: "The number of pieces on each straight line of any slope. The board must not wrap, and may have up to 1,024 squares",
        example: json!("0..2"),
        read: |rules, value| set(&mut rules.per_line, amount(value)),
        apply: |rules, _, builder| with(builder, PuzzleBuilder::per_line, rules.per_line),
        write: |_, rules| rules.per_line().map(values::of_amount),
    }
    /// Every square but holes and walls is occupied or attacked. With total, occupied squares are
    /// attacked too.
    cover: bool {
        shape: Shape::Cover,
        label: "Cover the board",
        help: "Every square must be occupied or attacked. With --cover=total, occupied squares must be attacked too",
        example: json!(true),
        read: |rules, value| {
            let text = value.word()?;
            rules.total_cover = text.trim().eq_ignore_ascii_case("total");
            let cover = if rules.total_cover { Ok(true) } else { values::boolean(text) };
            let advice = "with `total`, occupied squares must be attacked too";
            set(&mut rules.cover, cover.map_err(|failure| failure.help(advice)))
        },
        apply: |rules, _, builder| {
            with(builder.total_cover(rules.total_cover), PuzzleBuilder::cover, rules.cover)
        },
        write: |_, rules| {
            rules.cover().then(|| if rules.total_cover() { "total".into() } else { true.into() })
        },
    }
    /// A square that must be attacked is attacked by at least so many pieces. It turns cover on.
    cover_times: u32 {
        shape: Shape::Number,
        label: "Cover so many times",
        help: "Every square that must be attacked needs at least this many attackers",
        example: json!(2),
        read: |rules, value| set(&mut rules.cover_times, values::number(value.word()?)),
        apply: |rules, _, builder| with(builder, PuzzleBuilder::cover_times, rules.cover_times),
        write: |_, rules| (rules.cover_times() != 1).then(|| rules.cover_times().into()),
    }
    /// Only these squares need cover. It turns cover on.
    targets: Sets {
        shape: Shape::Squares,
        label: "Cover only these squares",
        help: "Cover only these squares",
        example: json!([]),
        read: |rules, value| set(&mut rules.targets, value.sets()),
        apply: |rules, Context { board, .. }, builder| {
            let squares = rules.targets.as_ref().map(|all| sets::on(all, board, |at| board.is_usable(at)));
            with(builder, PuzzleBuilder::targets, squares.transpose()?)
        },
        write: |_, rules| rules.targets().map(|all| all.iter().map(Square::to_string).collect()),
    }
    /// Every piece attacks so many pieces, blockers aside, or each of some kinds does. It makes all the default of
    /// allow_attacks.
    attacks: ByKind {
        shape: Shape::Range,
        label: "Each attacks so many",
        help: "How many pieces each piece must attack: a number, a range such as 0..1, or one for each kind, such as rook=2,knight=0..1",
        example: json!(1),
        read: |rules, value| set(&mut rules.attacks, ByKind::read(value)),
        apply: |rules, context, builder| match &rules.attacks {
            Some(rule) => rule.apply(context, builder, PuzzleBuilder::attacks, PuzzleBuilder::attacks_of),
            None => Ok(builder),
        },
        write: |puzzle, rules| shapes::by_kind(puzzle, rules.attacks(), |kind| rules.attacks_of(kind)),
    }
    /// Every piece but a blocker is attacked by so many pieces. It makes all the default of
    /// allow_attacks.
    attacked_by: ByKind {
        shape: Shape::Range,
        label: "Each is attacked by so many",
        help: "How many pieces must attack each piece, written as for --attacks",
        example: json!(1),
        read: |rules, value| set(&mut rules.attacked_by, ByKind::read(value)),
        apply: |rules, context, builder| match &rules.attacked_by {
            Some(rule) => rule.apply(context, builder, PuzzleBuilder::attacked_by, PuzzleBuilder::attacked_by_of),
            None => Ok(builder),
        },
        write: |puzzle, rules| shapes::by_kind(puzzle, rules.attacked_by(), |kind| rules.attacked_by_of(kind)),
    }
    /// There is at least one piece, and all hang together: two are joined if either attacks the other. It
    /// makes all the default of allow_attacks.
    connected: bool {
        shape: Shape::Switch,
        label: "The pieces are connected",
        help: "The pieces must form one chain or network, in which two are joined if either attacks the other",
        example: json!(true),
        read: |rules, value| set(&mut rules.connected, values::boolean(value.word()?)),
        apply: |rules, _, builder| with(builder, PuzzleBuilder::connected, rules.connected),
        write: |_, rules| rules.connected().then_some(true.into()),
    }
    /// Who may attack whom.
    allow_attacks: AllowAttacks {
        shape: Shape::Word { placeholder: "WHO", words: values::words(AllowAttacks::ALL), has_default: true },
        label: "Attacks that are allowed",
        help: "Who may attack whom: none, same-kind, other-kinds, same-side or all",
        example: json!("all"),
        read: |rules, value| {
            set(&mut rules.allow_attacks, values::keyword(AllowAttacks::ALL)(value.word()?))
        },
        apply: |rules, _, builder| with(builder, PuzzleBuilder::allow_attacks, rules.allow_attacks),
        write: |_, rules| word_unless(rules.usual_allow_attacks(), rules.allow_attacks()),
}
    /// The kinds whose amount is open are equally many.
    equal: bool {
        shape: Shape::Switch,
        label: "Open amounts are equal",
        help: "Kinds whose amount is any, max, min or a range must have the same number of pieces",
        example: json!(true),
        read: |rules, value| set(&mut rules.equal, values::boolean(value.word()?)),
        apply: |rules, _, builder| with(builder, PuzzleBuilder::equal, rules.equal),
        write: |_, rules| rules.equal().then_some(true.into()),
    }
    /// Placed pieces never block a ride.
    see_through: bool {
        shape: Shape::Switch,
        label: "Pieces do not block each other",
        help: "Let pieces that slide pass over other pieces",
        example: json!(true),
        read: |rules, value| set(&mut rules.see_through, values::boolean(value.word()?)),
        apply: |rules, _, builder| with(builder, PuzzleBuilder::see_through, rules.see_through),
        write: |_, rules| rules.see_through().then_some(true.into()),
    }
    /// Only the solutions that this maps onto themselves. The mirror swaps left and right, and the
    /// diagonal runs through a1.
    symmetric: Symmetric {
        shape: Shape::Word { placeholder: "MAP", words: values::words(Symmetric::ALL), has_default: true },
        label: "Only solutions with this symmetry",
        help: "Keep only the solutions that have this symmetry: half-turn, quarter-turn, \
               mirror or diagonal",
        example: json!("half-turn"),
        read: |rules, value| {
            set(&mut rules.symmetric, values::keyword(Symmetric::ALL)(value.word()?))
        },
        apply: |rules, _, builder| with(builder, PuzzleBuilder::symmetric, rules.symmetric),
        write: |_, rules| word_unless(Symmetric::None, rules.symmetric()),
    }
    /// Only the solutions with the highest value: the number of squares that are covered, or the score.
    maximize: Objective {
        shape: Shape::Word { placeholder: "OBJECTIVE", words: values::words(Objective::ALL), has_default: false },
        label: "Maximize",
        help: "Keep only the solutions that cover the most squares (covered), or that have the highest score (score)",
        example: json!("covered"),
        read: |rules, value| set(&mut rules.maximize, values::keyword(Objective::ALL)(value.word()?)),
        apply: |rules, _, builder| with(builder, PuzzleBuilder::maximize, rules.maximize),
        write: |_, rules| rules.maximize().map(|objective| objective.to_string().into()),
    }
    /// Only the solutions with the lowest value: the number of squares that are covered, or the score.
    minimize: Objective {
        shape: Shape::Word { placeholder: "OBJECTIVE", words: values::words(Objective::ALL), has_default: false },
        label: "Minimize",
        help: "Keep only the solutions that cover the fewest squares (covered), or that have the lowest score (score)",
        example: json!("covered"),
        read: |rules, value| set(&mut rules.minimize, values::keyword(Objective::ALL)(value.word()?)),
        apply: |rules, _, builder| with(builder, PuzzleBuilder::minimize, rules.minimize),
        write: |_, rules| rules.minimize().map(|objective| objective.to_string().into()),
    }
    /// Stars are shown and spoken of as queens with crowns, as in the daily Queens puzzle. It changes no solution.
    crowns: bool {
        shape: Shape::Switch,
        label: "Show stars as queens",
        help: "Draw stars as crowns, and call them queens",
        example: json!(true),
        read: |rules, value| set(&mut rules.crowns, values::boolean(value.word()?)),
        apply: |rules, _, builder| with(builder, PuzzleBuilder::crowns, rules.crowns),
        write: |puzzle, _| puzzle.has_crowns().then_some(true.into()),
    }
}

fn set<T>(field: &mut Option<T>, value: Result<T>) -> Result<()> {
    value.map(|value| *field = Some(value))
}

/// Gives the builder a rule, if that has a value.
fn with<T>(
    builder: PuzzleBuilder,
    rule: fn(PuzzleBuilder, T) -> PuzzleBuilder,
    value: Option<T>,
) -> Result<PuzzleBuilder> {
    Ok(value.into_iter().fold(builder, rule))
}

fn amount(value: &document::Value) -> Result<Amount> {
    Ok(values::amount_of_group(value.word()?)?.value)
}

fn word_unless<T: PartialEq + ToString>(usual: T, word: T) -> Option<Value> {
    (word != usual).then(|| word.to_string().into())
}
