//! A puzzle in words, for summaries and the titles of pictures.

use std::ops::RangeInclusive;

use standoff_core::{AllowAttacks, Amount, Kind, Piece, Puzzle, Rules, Standard, Symmetric, Wrap};

use crate::sides;
use crate::wording::{counted, listed};

/// The board and what goes on it: `8x8, 8 queens`, or `10x10, 10 regions, 2 stars`.
pub fn summary(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    let shape = shape(board.wrap()).map(|shape| format!(" {shape}"));
    let regions = board.regions().len();
    let regions = (regions > 0).then(|| format!(", {}", counted(regions, "region")));
    let pieces = stars(puzzle).map_or_else(|| pieces(puzzle), |stars| counted(stars, "star"));
    format!("{board}{}{}, {pieces}", shape.unwrap_or_default(), regions.unwrap_or_default())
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
    if let Some(stars) = stars(puzzle) {
        return format!("{} in each rank, file and region", counted(stars, "star"));
    }
    let rules = puzzle.rules();
    let groups =
        [("rank", rules.per_rank()), ("file", rules.per_file()), ("region", rules.per_region())];
    let groups: Vec<_> =
        groups.into_iter().filter_map(|(group, each)| Some((group, each?))).collect();
    let mut text = puzzle
        .kinds()
        .iter()
        .map(|kind| army(kind, !groups.is_empty()))
        .collect::<Vec<_>>()
        .join(", ");
    if rules.cover() {
        let is_one = matches!(puzzle.kinds(), [only] if only.amount() == Amount::Exactly(1));
        text += &format!(" that {}", cover(rules, if is_one { "s" } else { "" }));
    }
    text.extend(rules.attacks().map(|pieces| format!(", each attacking {}", range(&pieces))));
    text.extend(rules.attacked_by().map(|pieces| format!(", each attacked by {}", range(&pieces))));
    if rules.allow_attacks() == AllowAttacks::SameSide {
        text += ", neither side attacking the other";
    }
    if rules.equal() && puzzle.kinds().iter().filter(|kind| is_open(kind)).count() > 1 {
        text += ", equally many";
    }
    for alike in groups.chunk_by(|a, b| a.1 == b.1) {
        text += &format!(
            ", {} in each {}",
            alike[0].1,
            listed(alike.iter().map(|group| group.0), "and")
        );
    }
    if rules.symmetric() != Symmetric::None {
        text += &format!(", with {} symmetry", rules.symmetric());
    }
    text
}

/// What a solver is told: `Place 8 queens. No piece may attack another.`
pub fn instructions(puzzle: &Puzzle) -> String {
    let all = |test: fn(&Kind) -> bool| puzzle.kinds().iter().all(test);
    let attacks = match puzzle.rules().allow_attacks() {
        AllowAttacks::None if all(|kind| kind.piece().moves() == Standard::Star.moves()) => {
            " No two may touch, not even at a corner."
        }
        AllowAttacks::None if all(|kind| !kind.is_blocker()) => " No piece may attack another.",
        AllowAttacks::None => " No piece may attack another, except a blocker.",
        AllowAttacks::SameKind => " A piece may attack only its own kind.",
        AllowAttacks::OtherKinds => " No piece may attack its own kind.",
        _ => "",
    };
    let through =
        if puzzle.rules().see_through() { " Pieces do not block each other." } else { "" };
    format!("Place {}.{attacks}{through}", pieces(puzzle))
}

/// `cover the board`, or `attack 3 targets twice`. `ending` is that of the verb.
fn cover(rules: &Rules, ending: &str) -> String {
    let (verb, all) =
        if rules.total_cover() { ("attack", "every square") } else { ("cover", "the board") };
    let squares = rules.targets().map_or(all.into(), |targets| counted(targets.len(), "target"));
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

/// Whether the puzzle leaves the number of a kind open.
pub fn is_open(kind: &Kind) -> bool {
    kind.amount().is_open()
}

/// The number of stars, if the puzzle is a plain Star Battle.
pub fn stars(puzzle: &Puzzle) -> Option<u32> {
    let ([kind], rules) = (puzzle.kinds(), puzzle.rules()) else { return None };
    let is_star = kind.name() == Standard::Star.name() && kind.amount() == Amount::Any;
    rules.per_region().filter(|&each| {
        is_star
            && !rules.cover()
            && rules.symmetric() == Symmetric::None
            && rules.attacks().or(rules.attacked_by()).is_none()
            && [rules.per_rank(), rules.per_file()] == [Some(each); 2]
    })
}

/// `is_bound` says that a rule fixes how many there are, whatever the amount.
fn army(kind: &Kind, is_bound: bool) -> String {
    let bare = sides::bare_name(kind.piece());
    let name = &match kind.side().filter(|_| bare != kind.name() && Standard::named(bare).is_some())
    {
        Some(side) => format!("{side} {bare}"),
        None => kind.name().to_owned(),
    };
    // Only a built-in name is known to be an English noun.
    let plural = Standard::named(bare)
        .map(|_| format!("{name}{}", if name.ends_with('z') { "es" } else { "s" }));
    let many = plural.as_deref().unwrap_or(name);
    match kind.amount() {
        Amount::Exactly(1) if plural.is_some() => format!("1 {name}"),
        Amount::Exactly(amount) if plural.is_some() => format!("{amount} {many}"),
        Amount::Exactly(amount) => format!("{amount} × {name}"),
        Amount::Linear(amount) => format!("{amount} {many}"),
        Amount::Between(..) => format!("{} {many}", between(kind.amount().numbers())),
        Amount::Max => format!("the most {many}"),
        Amount::Min => format!("the fewest {many}"),
        _ if is_bound => many.to_owned(),
        _ => format!("any number of {many}"),
    }
}
