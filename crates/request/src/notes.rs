//! What is said about a puzzle beside the answer.

use standoff_core::{AllowAttacks, Amount, Kind, Objective, Puzzle, Summary, same_name};

use standoff_text::failure::Unproved;
use standoff_text::phrase::Phrase;
use standoff_text::read::description::Description;
use standoff_text::sides;
use standoff_text::wording::{abridged, counted, listed};
use standoff_text::write::caption;

/// What the puzzle is called in the progress bar and the summary.
pub fn title(description: &Description, puzzle: &Puzzle) -> String {
    let summary = summary(description, puzzle);
    description.name.as_ref().map_or(summary.clone(), |name| format!("{name} ({summary})"))
}

/// All that shapes the puzzle, with why it has its stars and how its own pieces move.
pub fn summary(description: &Description, puzzle: &Puzzle) -> String {
    let inferred = description.inferred_stars().ok().flatten();
    let summary = caption::summary_with(puzzle, inferred.as_ref().map(|why| why as _));
    // A sum may use a definition too.
    let is_used = |name: &str| {
        let mut parts = puzzle
            .kinds()
            .iter()
            .flat_map(|kind| sides::bare_name(kind.piece()).split('+').chain([kind.name()]));
        parts.any(|part| same_name(part.trim(), name))
    };
    let used = description.catalogue.definitions.iter().filter(|piece| is_used(&piece.name));
    let moves = Vec::from_iter(
        used.map(|piece| format!("{} moves as {}", &*piece.name, piece.moves.trim())),
    );
    if moves.is_empty() {
        summary
    } else {
        format!("{summary}, where {}", abridged(&listed(moves, "and")))
    }
}

/// ` with 14 pieces`, where the puzzle leaves their number open.
pub fn with_pieces(puzzle: &Puzzle, placed: Option<u64>) -> String {
    let is_open = puzzle.kinds().iter().any(|kind| kind.amount().is_open());
    placed
        .filter(|_| is_open)
        .map(|placed| format!(" with {}", counted(placed, "piece")))
        .unwrap_or_default()
}

/// How the puzzle was read, and what may be amiss with it.
pub fn hints(description: &Description, puzzle: &Puzzle, is_solved: bool) -> Vec<Phrase> {
    let mut hints = description.remarks();
    let advice = [advice_on_regions, advice_on_pawns, advice_on_attacks].into_iter();
    let advice = advice.filter(|_| !is_solved).filter_map(|advise| advise(puzzle));
    let is_cropped = !is_solved && description.played.is_some();
    let advice = advice.chain(
        is_cropped.then_some("if the screenshot cuts off a part of the board, take another"),
    );
    hints.extend(advice.chain(advice_on_cover(description)).map(Phrase::from));
    hints
}

/// Some rules ask for the very attacks that the default forbids.
fn advice_on_attacks(puzzle: &Puzzle) -> Option<&'static str> {
    let rules = puzzle.rules();
    let names = puzzle.kinds().iter().map(Kind::name);
    let mut counts =
        names.flat_map(|kind| [rules.attacks_of(kind), rules.attacked_by_of(kind)]).flatten();
    let asks_for_attacks = (rules.total_cover() && rules.targets().is_none())
        || rules.connected()
        || counts.any(|pieces| !pieces.contains(&0));
    (asks_for_attacks && rules.allow_attacks() == AllowAttacks::None).then_some(
        "the rules ask that pieces be attacked, but none may attack another; add <key allow_attacks=all>",
    )
}

fn advice_on_cover(description: &Description) -> Option<&'static str> {
    let rules = &description.rules;
    (!rules.covers() && (rules.targets.is_some() || rules.cover_times.is_some()))
        .then_some("`cover` is false, so `targets` and `cover_times` have no effect")
}

/// The books say "nine queens and a pawn", and mean a pawn that attacks nothing and may be attacked.
fn advice_on_pawns(puzzle: &Puzzle) -> Option<&'static str> {
    let has = |is_meant: fn(&Kind) -> bool| puzzle.kinds().iter().any(is_meant);
    (has(|kind| sides::bare_name(kind.piece()) == "pawn") && has(|kind| kind.piece().rides())).then_some(
        "a pawn here attacks, and the rules protect it; for one that only stands in the way, as in \
         \"nine queens and a pawn\", write `blocker`",
    )
}

/// The "queens" of the daily puzzle attack as kings do.
fn advice_on_regions(puzzle: &Puzzle) -> Option<&'static str> {
    let has_queens = puzzle.kinds().iter().any(|kind| kind.name() == "queen");
    (has_queens && puzzle.rules().per_region_amount().is_some()).then_some(
        "a chess queen attacks along whole diagonals; for the daily Queens puzzle, whose pieces \
         only may not touch, name no pieces and give <key stars=1>",
    )
}

/// The value of an optimum: `9 queens`, `18 pieces` of several kinds, or `a score of 31`.
pub fn optimised(puzzle: &Puzzle, value: i64) -> String {
    let pieces = match puzzle.rules().objective() {
        Some(Objective::Covered) => {
            return format!("{} covered", counted(value.unsigned_abs(), "square"));
        }
        Some(_) => return format!("a score of {value}"),
        None => value.unsigned_abs(),
    };
    let kinds = Vec::from_iter(puzzle.kinds().iter().filter(|kind| kind.amount().is_optimum()));
    match kinds[..] {
        [only] => caption::army_of(only, Amount::Exactly(pieces), false),
        _ if kinds.len() == puzzle.kinds().len() => counted(pieces, "piece"),
        _ => format!(
            "{} of the kinds {}",
            counted(pieces, "piece"),
            listed(kinds.iter().map(|kind| kind.name()), "and")
        ),
    }
}

/// How far the search for an optimum had got when it was stopped.
pub fn unproved(summary: &Summary) -> Option<Unproved> {
    let best = summary.best()?.clone();
    let objective = best.puzzle().rules().objective();
    let better = match (objective, best.puzzle().maximizes()) {
        (_, true) => "more",
        (Some(Objective::Score), false) => "less",
        _ => "fewer",
    };
    let limit =
        summary.value_bound().filter(|&bound| bound > 0 || objective == Some(Objective::Score));
    let limit = limit.map(|bound| format!("; no placement has {better} than {bound}"));
    let pieces = optimised(best.puzzle(), best.value());
    let title = format!("Best found, not proved: {pieces}{}", limit.unwrap_or_default());
    Some(Unproved { title, best, bound: summary.value_bound(), is_shown: false })
}
