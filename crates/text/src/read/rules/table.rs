//! The one description of each rule's key.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use serde::Serialize;
use serde_json::{Value, json};
use standoff_core::{AllowAttacks, PuzzleBuilder, Square, Symmetric};

use crate::failure::Result;
use crate::read::{document, values};
use crate::source::Located;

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
    pub(super) apply: fn(&Rules, PuzzleBuilder) -> PuzzleBuilder,
    /// Its value in a puzzle, unless that goes without saying.
    #[serde(skip)]
    pub(crate) write: fn(&standoff_core::Rules) -> Option<Value>,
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
    /// The same, or `any` for no rule.
    NumberOrAny,
    /// A number, or a range such as `0..1`.
    Range,
    /// A list of squares.
    Squares,
    /// One of a few words.
    Word {
        /// What `--help` calls the value.
        placeholder: &'static str,
        /// The words, with the default first.
        words: Vec<String>,
    },
}

/// Makes a field of [`Rules`] and a [`Key`] of each entry. The entry's comment is the key's `meaning`.
macro_rules! keys {
    ($($(#[doc = $meaning:literal])+ $name:ident: $type:ty { $($rest:tt)* })*) => {
        /// The rules as they were stated. What is absent keeps its default, which may depend on the
        /// others. The three `per_` rules are `Some(None)` for `any`.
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
        help: "This many pieces in each rank, file and region: 1 for the daily Queens puzzle \
               [default for a grid: the number that gives a unique solution, or else 1]",
        example: json!(1),
        read: |rules, value| set(&mut rules.stars, values::number(value.word()?)),
        // The three keys below carry it to the puzzle, and the writer folds them into it again.
        apply: |_, builder| builder,
        write: |_| None,
    }
    /// Exactly this many pieces in each rank.
    per_rank: Option<u32> {
        shape: Shape::NumberOrAny,
        label: "Pieces in each rank",
        help: "This many pieces in each rank, or any",
        example: json!(1),
        read: |rules, value| set(&mut rules.per_rank, values::number_or_any(value.word()?)),
        apply: |rules, builder| with(builder, PuzzleBuilder::per_rank, rules.per_rank.flatten()),
        write: |rules| rules.per_rank().map(Into::into),
    }
    /// Exactly this many pieces in each file.
    per_file: Option<u32> {
        shape: Shape::NumberOrAny,
        label: "Pieces in each file",
        help: "This many pieces in each file, or any",
        example: json!(1),
        read: |rules, value| set(&mut rules.per_file, values::number_or_any(value.word()?)),
        apply: |rules, builder| with(builder, PuzzleBuilder::per_file, rules.per_file.flatten()),
        write: |rules| rules.per_file().map(Into::into),
    }
    /// Exactly this many pieces in each region.
    per_region: Option<u32> {
        shape: Shape::NumberOrAny,
        label: "Pieces in each region",
        help: "This many pieces in each region; with any, the regions are only for looks",
        example: json!(1),
        read: |rules, value| set(&mut rules.per_region, values::number_or_any(value.word()?)),
        apply: |rules, builder| {
            with(builder, PuzzleBuilder::per_region, rules.per_region.flatten())
        },
        write: |rules| rules.per_region().map(Into::into),
    }
    /// Every square but holes and walls is occupied or attacked. With total, occupied squares are
    /// attacked too.
    cover: bool {
        shape: Shape::Cover,
        label: "Cover the board",
        help: "Every square must be occupied or attacked; with --cover=total, attacked",
        example: json!(true),
        read: |rules, value| {
            let text = value.word()?;
            rules.total_cover = text.trim().eq_ignore_ascii_case("total");
            let cover = if rules.total_cover { Ok(true) } else { values::boolean(text) };
            let advice = "with `total`, occupied squares must be attacked too";
            set(&mut rules.cover, cover.map_err(|failure| failure.help(advice)))
        },
        apply: |rules, builder| {
            with(builder, PuzzleBuilder::cover, rules.cover).total_cover(rules.total_cover)
        },
        write: |rules| {
            rules.cover().then(|| if rules.total_cover() { "total".into() } else { true.into() })
        },
    }
    /// A square that must be attacked is attacked by at least so many pieces. It turns cover on.
    cover_times: u32 {
        shape: Shape::Number,
        label: "Cover so many times",
        help: "Cover with at least this many attackers of each square",
        example: json!(2),
        read: |rules, value| set(&mut rules.cover_times, values::number(value.word()?)),
        apply: |rules, builder| with(builder, PuzzleBuilder::cover_times, rules.cover_times),
        write: |rules| (rules.cover_times() != 1).then(|| rules.cover_times().into()),
    }
    /// Only these squares need cover. It turns cover on.
    targets: Vec<Located<Square>> {
        shape: Shape::Squares,
        label: "Cover only these squares",
        help: "Cover only these squares",
        example: json!(["a1"]),
        read: |rules, value| set(&mut rules.targets, value.squares()),
        apply: |rules, builder| {
            let squares = rules.targets.as_ref().map(|all| all.iter().map(|target| target.value));
            with(builder, PuzzleBuilder::targets, squares)
        },
        write: |rules| rules.targets().map(|all| all.iter().map(Square::to_string).collect()),
    }
    /// Every piece attacks so many pieces, blockers aside. It makes all the default of
    /// allow_attacks.
    attacks: RangeInclusive<u32> {
        shape: Shape::Range,
        label: "Each attacks so many",
        help: "Every piece attacks so many pieces: a number, or a range such as 0..1",
        example: json!(1),
        read: |rules, value| set(&mut rules.attacks, value.range()),
        apply: |rules, builder| with(builder, PuzzleBuilder::attacks, rules.attacks.clone()),
        write: |rules| rules.attacks().map(range),
    }
    /// Every piece but a blocker is attacked by so many pieces. It makes all the default of
    /// allow_attacks.
    attacked_by: RangeInclusive<u32> {
        shape: Shape::Range,
        label: "Each is attacked by so many",
        help: "Every piece is attacked by so many pieces",
        example: json!(1),
        read: |rules, value| set(&mut rules.attacked_by, value.range()),
        apply: |rules, builder| {
            with(builder, PuzzleBuilder::attacked_by, rules.attacked_by.clone())
        },
        write: |rules| rules.attacked_by().map(range),
    }
    /// Who may attack whom.
    allow_attacks: AllowAttacks {
        shape: Shape::Word { placeholder: "WHO", words: values::words(AllowAttacks::ALL) },
        label: "Attacks that are allowed",
        help: "Who may attack whom: none, same-kind, other-kinds, same-side or all",
        example: json!("all"),
        read: |rules, value| {
            set(&mut rules.allow_attacks, values::keyword(AllowAttacks::ALL)(value.word()?))
        },
        apply: |rules, builder| with(builder, PuzzleBuilder::allow_attacks, rules.allow_attacks),
        write: |rules| {
            // A rule that counts attacks allows them all, unless the file says otherwise.
            let has_counts = rules.attacks().or(rules.attacked_by()).is_some();
            let usual = if has_counts { AllowAttacks::All } else { AllowAttacks::None };
            word_unless(usual, rules.allow_attacks())
        },
    }
    /// The kinds whose amount is open are equally many.
    equal: bool {
        shape: Shape::Switch,
        label: "Open amounts are equal",
        help: "The kinds whose amount is open must be equally many",
        example: json!(true),
        read: |rules, value| set(&mut rules.equal, values::boolean(value.word()?)),
        apply: |rules, builder| with(builder, PuzzleBuilder::equal, rules.equal),
        write: |rules| rules.equal().then_some(true.into()),
    }
    /// Placed pieces never block a ride.
    see_through: bool {
        shape: Shape::Switch,
        label: "Pieces do not block each other",
        help: "Placed pieces never block a ride",
        example: json!(true),
        read: |rules, value| set(&mut rules.see_through, values::boolean(value.word()?)),
        apply: |rules, builder| with(builder, PuzzleBuilder::see_through, rules.see_through),
        write: |rules| rules.see_through().then_some(true.into()),
    }
    /// Only the solutions that this maps onto themselves. The mirror swaps left and right, and the
    /// diagonal runs through a1.
    symmetric: Symmetric {
        shape: Shape::Word { placeholder: "MAP", words: values::words(Symmetric::ALL) },
        label: "Only solutions with this symmetry",
        help: "Keep only the solutions that this leaves as they are: half-turn, quarter-turn, \
               mirror or diagonal",
        example: json!("half-turn"),
        read: |rules, value| {
            set(&mut rules.symmetric, values::keyword(Symmetric::ALL)(value.word()?))
        },
        apply: |rules, builder| with(builder, PuzzleBuilder::symmetric, rules.symmetric),
        write: |rules| word_unless(Symmetric::None, rules.symmetric()),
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
) -> PuzzleBuilder {
    value.into_iter().fold(builder, rule)
}

fn word_unless<T: PartialEq + ToString>(usual: T, word: T) -> Option<Value> {
    (word != usual).then(|| word.to_string().into())
}

fn range(range: RangeInclusive<u32>) -> Value {
    match range.into_inner() {
        (least, most) if least == most => least.into(),
        (least, u32::MAX) => format!("{least}..").into(),
        (least, most) => format!("{least}..{most}").into(),
    }
}
