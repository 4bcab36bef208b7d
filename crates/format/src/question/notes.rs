//! What is said about a puzzle beside the answer.

use standoff_core::{AllowAttacks, Amount, Kind, Puzzle, Summary};

use crate::failure::Unproved;
use crate::read::description::Description;
use crate::sides;
use crate::wording::counted;
use crate::write::caption;

/// What the puzzle is called in the progress bar and the summary.
pub fn title(description: &Description, puzzle: &Puzzle) -> String {
    match &description.name {
        Some(name) => format!("{name} ({})", caption::summary(puzzle)),
        None => caption::summary(puzzle),
    }
}

/// ` with 14 pieces`, where the puzzle leaves their number open.
pub fn with_pieces(puzzle: &Puzzle, placed: Option<u64>) -> String {
    let is_open = puzzle.kinds().iter().any(caption::is_open);
    placed
        .filter(|_| is_open)
        .map(|placed| format!(" with {}", counted(placed, "piece")))
        .unwrap_or_default()
}

/// How the puzzle was read, and what may be amiss with it.
pub fn hints(description: &Description, puzzle: &Puzzle, is_solved: bool) -> Vec<String> {
    let mut hints = description.remarks();
    hints.extend(advice_on_regions(puzzle, is_solved).map(Into::into));
    hints.extend(advice_on_pawns(puzzle).filter(|_| !is_solved).map(Into::into));
    hints.extend(advice_on_attacks(puzzle).filter(|_| !is_solved).map(Into::into));
    hints.extend(advice_on_cover(description).map(Into::into));
    hints
}

/// Some rules ask for the very attacks that the default forbids.
fn advice_on_attacks(puzzle: &Puzzle) -> Option<&'static str> {
    let rules = puzzle.rules();
    let mut counts = [rules.attacks(), rules.attacked_by()].into_iter().flatten();
    let asks_for_attacks = (rules.total_cover() && rules.targets().is_none())
        || counts.any(|pieces| !pieces.contains(&0));
    (asks_for_attacks && rules.allow_attacks() == AllowAttacks::None).then_some(
        "the rules ask that pieces be attacked, but none may attack another; add `allow_attacks = \"all\"` \
         under [rules] (or pass --allow-attacks all)",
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

/// Catches the two slips that people make with the daily puzzle: its "queens" attack as kings do,
/// and a picture of regions is no rule by itself.
fn advice_on_regions(puzzle: &Puzzle, is_solved: bool) -> Option<&'static str> {
    if puzzle.board().regions().is_empty() {
        return None;
    }
    if !is_solved && puzzle.kinds().iter().any(|kind| kind.name() == "queen") {
        return Some(
            "in the daily Queens puzzle, pieces only may not touch, while a chess queen attacks along whole \
             diagonals; for that puzzle, leave out [pieces] and write `stars = 1` under [rules] (or pass --stars 1)",
        );
    }
    puzzle.rules().per_region().is_none().then_some(
        "no rule limits the pieces in a region; `stars = 1` under [rules] (or --stars 1) is the daily Queens puzzle",
    )
}

/// How far the search for an optimum had got when it was stopped.
pub fn unproved(summary: &Summary) -> Option<Unproved> {
    let best = summary.best()?.clone();
    let seeks_fewest = best.puzzle().kinds().iter().any(|kind| kind.amount() == Amount::Min);
    let limit = summary.bound().filter(|&bound| bound > 0).map(|bound| {
        format!("; no placement has {} than {bound}", if seeks_fewest { "fewer" } else { "more" })
    });
    let pieces = counted(best.optimised_pieces(), "piece");
    let title = format!("Best found, unproved: {pieces}{}", limit.unwrap_or_default());
    Some(Unproved { title, best, bound: summary.bound() })
}
