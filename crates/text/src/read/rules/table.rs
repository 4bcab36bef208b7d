//! The one description of each rule's key. A new rule gets a field in [`Rules`] and an entry in
//! [`KEYS`].

use std::ops::RangeInclusive;

use serde_json::{Value, json};
use standoff_core::{AllowAttacks, PuzzleBuilder, Square, Symmetric};

use super::shape::Shape;
use crate::failure::Result;
use crate::read::{document, values};
use crate::source::Located;

/// The rules as they were stated. What is absent keeps its default, which may depend on the others.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    /// Exactly this many pieces in each rank, or any number.
    pub per_rank: Option<Option<u32>>,
    /// Exactly this many pieces in each file, or any number.
    pub per_file: Option<Option<u32>>,
    /// Exactly this many pieces in each region, or any number.
    pub per_region: Option<Option<u32>>,
    /// Stands in for each of the three that is absent, and for the first two where there are no regions.
    pub stars: Option<u32>,
    /// Every square is occupied or attacked.
    pub cover: Option<bool>,
    /// A cover attacks the occupied squares too.
    pub total_cover: bool,
    /// How many pieces at least attack a square that must be attacked.
    pub cover_times: Option<u32>,
    /// The only squares that need cover.
    pub targets: Option<Vec<Located<Square>>>,
    /// Who may attack whom.
    pub allow_attacks: Option<AllowAttacks>,
    /// How many pieces each piece attacks.
    pub attacks: Option<RangeInclusive<u32>>,
    /// How many pieces attack each piece.
    pub attacked_by: Option<RangeInclusive<u32>>,
    /// The open amounts are equal.
    pub equal: Option<bool>,
    /// Pieces never block a ride.
    pub see_through: Option<bool>,
    /// The map that must take each solution onto itself.
    pub symmetric: Option<Symmetric>,
}

/// One key of `[rules]`.
#[derive(Debug)]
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
    pub example: fn() -> Value,
    /// Takes its value from a file or a flag.
    pub(in crate::read) read: fn(&mut Rules, &document::Value) -> Result<()>,
    /// Passes on what was read.
    pub(super) apply: fn(&Rules, PuzzleBuilder) -> PuzzleBuilder,
    /// Its value in a puzzle, unless that goes without saying.
    pub(crate) write: fn(&standoff_core::Rules) -> Option<Value>,
}

/// Every key, in the order in which files, `--help` and the page list them.
pub static KEYS: &[Key] = &[
    Key {
        name: "stars",
        shape: Shape::Number,
        label: "Stars in each rank, file and region",
        help: "This many pieces in each rank, file and region: 1 for the daily Queens puzzle \
               [default for a grid: the number that gives a unique solution, or else 1]",
        meaning: "Short for per_rank, per_file and per_region: 1 for the daily Queens puzzle, 2 \
                  and up for Star Battle.",
        example: || json!(1),
        read: |rules, value| set(&mut rules.stars, values::number(value.word()?)),
        // The three keys below carry it to the puzzle, and the writer folds them into it again.
        apply: |_, builder| builder,
        write: |_| None,
    },
    Key {
        name: "per_rank",
        shape: Shape::NumberOrAny,
        label: "Pieces in each rank",
        help: "This many pieces in each rank, or any",
        meaning: "Exactly this many pieces in each rank.",
        example: || json!(1),
        read: |rules, value| set(&mut rules.per_rank, values::number_or_any(value.word()?)),
        apply: |rules, builder| with(builder, PuzzleBuilder::per_rank, rules.per_rank.flatten()),
        write: |rules| rules.per_rank().map(Into::into),
    },
    Key {
        name: "per_file",
        shape: Shape::NumberOrAny,
        label: "Pieces in each file",
        help: "This many pieces in each file, or any",
        meaning: "Exactly this many pieces in each file.",
        example: || json!(1),
        read: |rules, value| set(&mut rules.per_file, values::number_or_any(value.word()?)),
        apply: |rules, builder| with(builder, PuzzleBuilder::per_file, rules.per_file.flatten()),
        write: |rules| rules.per_file().map(Into::into),
    },
    Key {
        name: "per_region",
        shape: Shape::NumberOrAny,
        label: "Pieces in each region",
        help: "This many pieces in each region; with any, the regions are only for looks",
        meaning: "Exactly this many pieces in each region.",
        example: || json!(1),
        read: |rules, value| set(&mut rules.per_region, values::number_or_any(value.word()?)),
        apply: |rules, builder| {
            with(builder, PuzzleBuilder::per_region, rules.per_region.flatten())
        },
        write: |rules| rules.per_region().map(Into::into),
    },
    Key {
        name: "cover",
        shape: Shape::Cover,
        label: "Cover the board",
        help: "Every square must be occupied or attacked; with --cover=total, attacked",
        meaning: "Every square but holes and walls is occupied or attacked. With total, occupied \
                  squares are attacked too.",
        example: || json!(true),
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
    },
    Key {
        name: "cover_times",
        shape: Shape::Number,
        label: "Cover so many times",
        help: "Cover with at least this many attackers of each square",
        meaning: "A square that must be attacked is attacked by at least so many pieces. It turns \
                  cover on.",
        example: || json!(2),
        read: |rules, value| set(&mut rules.cover_times, values::number(value.word()?)),
        apply: |rules, builder| with(builder, PuzzleBuilder::cover_times, rules.cover_times),
        write: |rules| (rules.cover_times() != 1).then(|| rules.cover_times().into()),
    },
    Key {
        name: "targets",
        shape: Shape::Squares,
        label: "Cover only these squares",
        help: "Cover only these squares",
        meaning: "Only these squares need cover. It turns cover on.",
        example: || json!(["a1"]),
        read: |rules, value| set(&mut rules.targets, value.squares()),
        apply: |rules, builder| {
            let squares = rules.targets.as_ref().map(|all| all.iter().map(|target| target.value));
            with(builder, PuzzleBuilder::targets, squares)
        },
        write: |rules| rules.targets().map(|all| all.iter().map(Square::to_string).collect()),
    },
    Key {
        name: "attacks",
        shape: Shape::Range,
        label: "Each attacks so many",
        help: "Every piece attacks so many pieces: a number, or a range such as 0..1",
        meaning: "Every piece attacks so many pieces, blockers aside. It makes all the default of \
                  allow_attacks.",
        example: || json!(1),
        read: |rules, value| set(&mut rules.attacks, value.range()),
        apply: |rules, builder| with(builder, PuzzleBuilder::attacks, rules.attacks.clone()),
        write: |rules| rules.attacks().map(range),
    },
    Key {
        name: "attacked_by",
        shape: Shape::Range,
        label: "Each is attacked by so many",
        help: "Every piece is attacked by so many pieces",
        meaning: "Every piece but a blocker is attacked by so many pieces. It makes all the \
                  default of allow_attacks.",
        example: || json!(1),
        read: |rules, value| set(&mut rules.attacked_by, value.range()),
        apply: |rules, builder| {
            with(builder, PuzzleBuilder::attacked_by, rules.attacked_by.clone())
        },
        write: |rules| rules.attacked_by().map(range),
    },
    Key {
        name: "allow_attacks",
        shape: Shape::Word { placeholder: "WHO", words: || values::words(AllowAttacks::ALL) },
        label: "Attacks that are allowed",
        help: "Who may attack whom: none, same-kind, other-kinds, same-side or all",
        meaning: "Who may attack whom.",
        example: || json!("all"),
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
    },
    Key {
        name: "equal",
        shape: Shape::Switch,
        label: "Open amounts are equal",
        help: "The kinds whose amount is open must be equally many",
        meaning: "The kinds whose amount is open are equally many.",
        example: || json!(true),
        read: |rules, value| set(&mut rules.equal, values::boolean(value.word()?)),
        apply: |rules, builder| with(builder, PuzzleBuilder::equal, rules.equal),
        write: |rules| rules.equal().then_some(true.into()),
    },
    Key {
        name: "see_through",
        shape: Shape::Switch,
        label: "Pieces do not block each other",
        help: "Placed pieces never block a ride",
        meaning: "Placed pieces never block a ride.",
        example: || json!(true),
        read: |rules, value| set(&mut rules.see_through, values::boolean(value.word()?)),
        apply: |rules, builder| with(builder, PuzzleBuilder::see_through, rules.see_through),
        write: |rules| rules.see_through().then_some(true.into()),
    },
    Key {
        name: "symmetric",
        shape: Shape::Word { placeholder: "MAP", words: || values::words(Symmetric::ALL) },
        label: "Only solutions with this symmetry",
        help: "Keep only the solutions that this leaves as they are: half-turn, quarter-turn, \
               mirror or diagonal",
        meaning: "Only the solutions that this maps onto themselves. The mirror swaps left and \
                  right, and the diagonal runs through a1.",
        example: || json!("half-turn"),
        read: |rules, value| {
            set(&mut rules.symmetric, values::keyword(Symmetric::ALL)(value.word()?))
        },
        apply: |rules, builder| with(builder, PuzzleBuilder::symmetric, rules.symmetric),
        write: |rules| word_unless(Symmetric::None, rules.symmetric()),
    },
];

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
