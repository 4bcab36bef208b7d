//! A puzzle in words, for summaries and the titles of pictures.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::ops::RangeInclusive;

use standoff_core::{
    AllowAttacks, Amount, Board, Kind, Objective, Piece, Puzzle, Rules, Square, SquareSet,
    Standard, Symmetric, Wrap,
};

use super::{colour, squares};
use crate::read::rules::KEYS;
use crate::sides;
use crate::wording::{abridged, counted, listed};

/// All that shapes the puzzle: `8x8, 8 queens`, or `10x10, 10 regions, 2 stars, given b4`.
pub fn summary(puzzle: &Puzzle) -> String {
    summary_with(puzzle, None)
}

/// The same, with a remark on the stars.
pub fn summary_with(puzzle: &Puzzle, on_stars: Option<&dyn Display>) -> String {
    let board = puzzle.board();
    let mut parts =
        vec![shape(board.wrap()).map_or(board.to_string(), |shape| format!("{board} {shape}"))];
    parts.extend(some_squares(board.holes(), "hole"));
    let clues = BTreeSet::from_iter(puzzle.rules().clues().map(|clue| clue.0));
    parts.extend(some_squares(board.walls().filter(|wall| !clues.contains(wall)), "wall"));
    parts.extend(some_squares(clues.into_iter(), "clue"));
    let (regions, is_unused) =
        (board.regions().len(), puzzle.rules().per_region_amount().is_none());
    if regions > 0 {
        parts.push(counted(regions, "region") + if is_unused { " with no rule" } else { "" });
    }
    let pieces = stars(puzzle)
        .filter(|_| regions > 0)
        .map_or_else(|| demands(puzzle), |stars| counted(stars, puzzle.kinds()[0].noun()));
    match is_akari(puzzle) {
        true => parts[0] += " Akari",
        false => {
            parts.push(pieces + &on_stars.map(|remark| format!(" ({remark})")).unwrap_or_default())
        }
    }
    parts.extend(allowances(puzzle).map(Into::into));
    parts.extend(some_squares(puzzle.kinds().iter().flat_map(Kind::given).copied(), "given"));
    parts.join(", ")
}

/// `2 holes (a1 c3)`, or the number alone where there are many.
fn some_squares(mut squares: impl Iterator<Item = Square>, noun: &str) -> Option<String> {
    const MOST_NAMED: usize = 6;
    let named = Vec::from_iter(squares.by_ref().take(MOST_NAMED));
    match (named.len(), squares.count()) {
        (0, _) => None,
        (number, 0) => Some(format!("{} ({})", counted(number, noun), squares::listed(&named))),
        (number, more) => Some(counted(number + more, noun)),
    }
}

/// How the rules on attacks differ from those that go without saying.
fn allowances(puzzle: &Puzzle) -> impl Iterator<Item = &'static str> {
    let rules = puzzle.rules();
    let counts_attacks = rules.usual_allow_attacks() == AllowAttacks::All;
    let allowed = match rules.allow_attacks() {
        AllowAttacks::None => counts_attacks.then_some("no attacks allowed"),
        AllowAttacks::SameKind => Some("attacks allowed within a kind"),
        AllowAttacks::OtherKinds => Some("attacks allowed between kinds"),
        AllowAttacks::All => (!counts_attacks).then_some("attacks allowed"),
        _ => None,
    };
    allowed.into_iter().chain(rules.see_through().then_some("no blocking"))
}

/// What a board with joined edges is called.
pub fn shape(wrap: Wrap) -> Option<String> {
    match wrap {
        Wrap::None => None,
        Wrap::Mobius => Some("Möbius strip".into()),
        Wrap::Klein => Some("Klein bottle".into()),
        wrap => Some(wrap.to_string()),
    }
}

/// What is asked for: `2 rooks, 4 knights`, or `the fewest queens that cover the board`.
pub fn pieces(puzzle: &Puzzle) -> String {
    allowances(puzzle).fold(demands(puzzle), |text, allowance| text + ", " + allowance)
}

/// The same, without the attacks that are allowed.
fn demands(puzzle: &Puzzle) -> String {
    if let Some(stars) = stars(puzzle) {
        let groups = match puzzle.board().regions() {
            [] => "rank and file",
            labels if labels.iter().all(|label| colour::named(label).is_some()) => {
                "row, column and colour"
            }
            _ => "row, column and region",
        };
        return format!("{} in each {groups}", counted(stars, puzzle.kinds()[0].noun()));
    }
    let rules = puzzle.rules();
    let (region, diagonal, line) =
        (rules.per_region_amount(), rules.per_diagonal(), rules.per_line());
    let groups = [
        ("rank", rules.per_rank_amounts()),
        ("file", rules.per_file_amounts()),
        ("region", region.as_slice()),
        ("diagonal", diagonal.as_slice()),
        ("straight line", line.as_slice()),
    ];
    let groups = Vec::from_iter(groups.into_iter().filter(|(_, amounts)| !amounts.is_empty()));
    let is_bound = groups.iter().any(|(_, amounts)| !amounts.iter().any(|amount| amount.is_open()));
    let army = |kind: &Kind| {
        let only =
            rules.only(kind.name()).map(|only| format!(" only on {}", named(puzzle.board(), only)));
        let value = Some(rules.value(kind.name())).filter(|&value| value != 1);
        let value = value.map(|value| format!(" worth {value}"));
        army_of(kind, kind.amount(), is_bound)
            + &value.unwrap_or_default()
            + &only.unwrap_or_default()
    };
    let mut text = Vec::from_iter(puzzle.kinds().iter().map(army)).join(", ");
    if rules.cover() {
        let is_one = matches!(puzzle.kinds(), [only] if only.amount() == Amount::Exactly(1));
        text += &format!(" that {}", cover(rules, if is_one { "s" } else { "" }));
    }
    text += &attack_counts(puzzle, "attacking", |kind| rules.attacks_of(kind));
    text += &attack_counts(puzzle, "attacked by", |kind| rules.attacked_by_of(kind));
    if rules.connected() {
        text += ", connected";
    }
    if rules.allow_attacks() == AllowAttacks::SameSide {
        text += ", neither side attacking the other";
    }
    if rules.equal() && puzzle.kinds().iter().filter(|kind| kind.amount().is_open()).count() > 1 {
        text += ", equally many";
    }
    for alike in groups.chunk_by(|a, b| a.1 == b.1) {
        let names = listed(alike.iter().map(|group| group.0), "and");
        text += &match alike[0].1 {
            &[all] => format!(", {} in each {names}", held(all)),
            each => format!(
                ", pieces by {names} ({})",
                abridged(&Vec::from_iter(each.iter().map(Amount::to_string)).join(", "))
            ),
        };
    }
    match rules.groups() {
        all @ [_, _, _, _, ..] => text += &format!(", {}", counted(all.len(), "group")),
        few => text.extend(few.iter().filter(|it| it.amount() != Amount::Any).map(|group| {
            let kinds = group.kinds().map(|kinds| format!(" of the kind {}", listed(kinds, "or")));
            format!(
                ", {}{} on {}",
                held(group.amount()),
                kinds.unwrap_or_default(),
                named(puzzle.board(), group.squares())
            )
        })),
    }
    text += match (rules.objective(), puzzle.maximizes()) {
        (Some(Objective::Covered), true) => ", covering the most squares",
        (Some(Objective::Covered), false) => ", covering the fewest squares",
        (Some(_), true) => ", with the highest score",
        (Some(_), false) => ", with the lowest score",
        (None, _) => "",
    };
    if rules.has_weights() {
        text += " on weighted squares";
    }
    if rules.symmetric() != Symmetric::None {
        text += &format!(", with {} symmetry", rules.symmetric());
    }
    text
}

/// `, each attacking 1`, or `, each rook attacking 2` for each kind that has a rule.
fn attack_counts(
    puzzle: &Puzzle,
    verb: &str,
    of: impl Fn(&str) -> Option<RangeInclusive<u32>>,
) -> String {
    let rules = Vec::from_iter(puzzle.kinds().iter().map(|kind| (kind.name(), of(kind.name()))));
    match &rules[..] {
        [(_, Some(first)), rest @ ..]
            if rest.iter().all(|(_, other)| other.as_ref() == Some(first)) =>
        {
            format!(", each {verb} {}", range(first))
        }
        _ => rules
            .iter()
            .filter_map(|(name, own)| {
                Some(format!(", each {name} {verb} {}", range(own.as_ref()?)))
            })
            .collect(),
    }
}

/// `the dark squares`, `a1:d4` or `a1 c3`; or where those are many, their number.
fn named(board: &Board, squares: &[Square]) -> String {
    const MOST_LISTED: usize = 12;
    let is_it =
        |set: &SquareSet| squares.len() > 2 && set.on(board).is_ok_and(|all| all == squares);
    let in_words = |set: &SquareSet| match set {
        SquareSet::Dark | SquareSet::Light => format!("the {set} squares"),
        _ => format!("the {set}"),
    };
    let block =
        squares.first().zip(squares.last()).map(|(&first, &last)| SquareSet::Block(first, last));
    let outside =
        SquareSet::NAMED.iter().find(|&set| is_it(&SquareSet::Not(Box::new(set.clone()))));
    match (SquareSet::NAMED.iter().find(|set| is_it(set)), block.filter(is_it), outside) {
        (Some(set), ..) => in_words(set),
        (_, Some(block), _) => block.to_string(),
        (.., Some(set)) => format!("all but {}", in_words(set)),
        _ if (1..=MOST_LISTED).contains(&squares.len()) => squares::listed(squares),
        _ => counted(squares.len(), "square"),
    }
}

/// What some squares hold: `2`, or `at most 2`.
fn held(amount: Amount) -> String {
    match (amount, amount.numbers().into_inner()) {
        (Amount::Between(..), (0, most)) if most < u64::MAX => format!("at most {most}"),
        (Amount::Between(..), (least, most)) if least <= most => between(amount.numbers()),
        _ => amount.to_string(),
    }
}

/// What a solver is told: `Place 8 queens. No piece may attack another.`
pub fn instructions(puzzle: &Puzzle) -> String {
    let all = |test: fn(&Kind) -> bool| puzzle.kinds().iter().all(test);
    let attacks = match puzzle.rules().allow_attacks() {
        AllowAttacks::None
            if puzzle.board().is_rectangle()
                && all(|kind| kind.piece().moves() == Standard::Star.moves()) =>
        {
            " No two may touch, not even at a corner."
        }
        AllowAttacks::None if all(|kind| !kind.is_blocker()) => " No piece may attack another.",
        AllowAttacks::None => " No piece may attack another, except a blocker.",
        AllowAttacks::SameKind => " A piece may attack only its own kind.",
        AllowAttacks::OtherKinds => " No piece may attack its own kind.",
        AllowAttacks::All => " Pieces may attack each other.",
        _ => "",
    };
    let through =
        if puzzle.rules().see_through() { " Pieces do not block each other." } else { "" };
    let clues = match puzzle.rules().clues().next() {
        Some(_) => " A number on a wall tells how many pieces stand on the four squares beside it.",
        None => "",
    };
    format!("Place {}.{attacks}{through}{clues}", demands(puzzle))
}

/// `cover the board`, or `attack 3 targets twice`. `ending` is that of the verb.
fn cover(rules: &Rules, ending: &str) -> String {
    let (verb, all) =
        if rules.total_cover() { ("attack", "every square") } else { ("cover", "the board") };
    let targets = |targets: &[Square]| {
        some_squares(targets.iter().copied(), "target").unwrap_or("0 targets".into())
    };
    let squares = rules.targets().map_or(all.into(), targets);
    let times = match rules.cover_times() {
        1 => String::new(),
        2 => " twice".into(),
        times => format!(" {times} times"),
    };
    format!("{verb}{ending} {squares}{times}")
}

fn range(range: &RangeInclusive<u32>) -> String {
    match (*range.start(), *range.end()) {
        (0, 0) => "none".into(),
        (least, most) if least == most => least.to_string(),
        (least, u32::MAX) => format!("at least {least}"),
        (0, most) => format!("at most {most}"),
        (least, most) => format!("{least} to {most}"),
    }
}

fn between(amounts: RangeInclusive<u64>) -> String {
    match amounts.into_inner() {
        (least, u64::MAX) => format!("at least {least}"),
        (least, most) => format!("{least} to {most}"),
    }
}

/// The number of stars, if the puzzle is a plain Star Battle, with or without regions.
pub fn stars(puzzle: &Puzzle) -> Option<u32> {
    let ([kind], rules) = (puzzle.kinds(), puzzle.rules()) else { return None };
    let is_star = kind.name() == Standard::Star.name()
        && kind.amount() == Amount::Any
        && !is_redefined(kind)
        && kind.side().is_none();
    let has_regions = !puzzle.board().regions().is_empty();
    // Any other rule, also one that is added later, makes it another puzzle.
    let usual =
        ["per_rank", "per_file", "per_region", "allow_attacks", "equal", "see_through", "crowns"];
    rules.per_rank().filter(|&each| {
        is_star
            && KEYS
                .iter()
                .all(|key| usual.contains(&key.name) || (key.write)(puzzle, rules).is_none())
            && (rules.groups().is_empty()
                && rules.clues().next().is_none()
                && rules.only(kind.name()).is_none())
            && rules.allow_attacks() != AllowAttacks::SameSide
            && rules.per_file() == Some(each)
            && rules.per_region() == has_regions.then_some(each)
    })
}

/// Whether it asks only for rooks that cover a board with clues.
fn is_akari(puzzle: &Puzzle) -> bool {
    let ([kind], rules) = (puzzle.kinds(), puzzle.rules()) else { return false };
    (kind.name() == Standard::Rook.name() && kind.amount() == Amount::Any && !is_redefined(kind))
        && (rules.clues().next().is_some()
            && rules.groups().is_empty()
            && rules.only(kind.name()).is_none())
        && KEYS
            .iter()
            .all(|key| (key.write)(puzzle, rules) == (key.name == "cover").then_some(true.into()))
}

/// Whether a kind has the name of a built-in piece, but not its moves.
fn is_redefined(kind: &Kind) -> bool {
    Standard::named(sides::bare_name(kind.piece())).is_some_and(|usual| {
        kind.piece().moves() != kind.side().map_or(usual.moves(), |side| side.of(usual).moves())
    })
}

/// `8 queens`. `is_bound` says that a rule fixes how many there are, whatever the amount.
pub fn army_of(kind: &Kind, amount: Amount, is_bound: bool) -> String {
    let bare = sides::bare_name(kind.piece());
    let name = match kind.side().filter(|_| bare != kind.name() && Standard::named(bare).is_some())
    {
        Some(side) => format!("{side} {bare}"),
        None => kind.name().to_owned(),
    };
    let name = &if is_redefined(kind) { format!("redefined {name}") } else { name };
    // Only a built-in name is known to be an English noun.
    let plural = Standard::named(bare)
        .map(|_| format!("{name}{}", if name.ends_with('z') { "es" } else { "s" }));
    let many = plural.as_deref().unwrap_or(name);
    match amount {
        Amount::Exactly(1) if plural.is_some() => format!("1 {name}"),
        Amount::Exactly(amount) if plural.is_some() => format!("{amount} {many}"),
        Amount::Exactly(amount) => format!("{amount} × {name}"),
        Amount::Linear(amount) => format!("{amount} {many}"),
        Amount::Between(..) => format!("{} {many}", between(amount.numbers())),
        Amount::Max => format!("the most {many}"),
        Amount::Min => format!("the fewest {many}"),
        _ if is_bound => many.to_owned(),
        _ => format!("any number of {many}"),
    }
}
