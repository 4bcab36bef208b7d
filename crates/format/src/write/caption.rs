//! A puzzle in words, for summaries and the titles of pictures.

use standoff_core::{Amount, Kind, Piece, Puzzle, Standard, Wrap};

use crate::wording::{counted, listed};

/// The board and what goes on it: `8x8, 8 queens`, or `10x10, 10 regions, 2 stars`.
pub fn summary(puzzle: &Puzzle) -> String {
    let board = puzzle.board();
    let shape = (board.wrap() != Wrap::None).then(|| format!(" {}", board.wrap()));
    let regions = board.regions().len();
    let regions = (regions > 0).then(|| format!(", {}", counted(regions, "region")));
    let pieces = stars(puzzle).map_or_else(|| pieces(puzzle), |stars| counted(stars, "star"));
    format!("{board}{}{}, {pieces}", shape.unwrap_or_default(), regions.unwrap_or_default())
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
        text += if is_one { " that covers the board" } else { " that cover the board" };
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
    text
}

/// Whether the puzzle leaves the number of a kind open.
pub fn is_open(kind: &Kind) -> bool {
    !matches!(kind.amount(), Amount::Exactly(_))
}

/// The number of stars, if the puzzle is a plain Star Battle.
fn stars(puzzle: &Puzzle) -> Option<u32> {
    let ([kind], rules) = (puzzle.kinds(), puzzle.rules()) else { return None };
    let is_star = kind.name() == Standard::Star.name() && kind.amount() == Amount::Any;
    rules.per_region().filter(|&each| {
        is_star && !rules.cover() && [rules.per_rank(), rules.per_file()] == [Some(each); 2]
    })
}

/// `is_bound` says that a rule fixes how many there are, whatever the amount.
fn army(kind: &Kind, is_bound: bool) -> String {
    let name = kind.name();
    // Only a built-in name is known to be an English noun.
    let plural = Standard::named(name)
        .map(|_| format!("{name}{}", if name.ends_with('z') { "es" } else { "s" }));
    let many = plural.as_deref().unwrap_or(name);
    match kind.amount() {
        Amount::Exactly(1) if plural.is_some() => format!("1 {name}"),
        Amount::Exactly(amount) if plural.is_some() => format!("{amount} {many}"),
        Amount::Exactly(amount) => format!("{amount} × {name}"),
        Amount::Max => format!("the most {many}"),
        Amount::Min => format!("the fewest {many}"),
        _ if is_bound => many.to_owned(),
        _ => format!("any number of {many}"),
    }
}
