//! What the commands say about a puzzle on standard error, beside the answer.

use standoff_core::{Amount, Puzzle};

use crate::formats::Boards;
use crate::input::description::Description;
use crate::output::console;
use crate::output::wording::counted;
use crate::work::Job;

/// What the puzzle is called in the progress bar and the summary.
pub fn title(description: &Description, puzzle: &Puzzle) -> String {
    match &description.name {
        Some(name) => format!("{name} ({})", puzzle.board()),
        None => puzzle.board().to_string(),
    }
}

/// ` with 14 pieces`, where the puzzle leaves their number open.
pub fn with_pieces(puzzle: &Puzzle, placed: Option<u64>) -> String {
    let is_open = puzzle.kinds().iter().any(|kind| !matches!(kind.amount(), Amount::Exactly(_)));
    placed
        .filter(|_| is_open)
        .map(|placed| format!(" with {}", counted(placed, "piece")))
        .unwrap_or_default()
}

/// Says why there is no solution, where that is plain.
pub fn explain_none(job: &Job) {
    if let Some(reason) = job.summary().reason() {
        console::hint(reason);
    }
}

/// Catches the two slips that people make with the daily puzzle: its "queens" attack as kings do,
/// and a picture of regions is no rule by itself.
pub fn advise_on_regions(puzzle: &Puzzle, is_solved: bool) {
    if puzzle.board().regions().is_empty() {
        return;
    }
    if !is_solved && puzzle.kinds().iter().any(|kind| kind.name() == "queen") {
        console::hint(
            "in the daily Queens puzzle, pieces only may not touch, while a chess queen attacks along whole \
             diagonals; for that puzzle, leave out [pieces] and write `stars = 1` under [rules] (or pass --stars 1)",
        );
    } else if puzzle.rules().per_region().is_none() {
        console::hint(
            "no rule limits the pieces in a region; `stars = 1` under [rules] (or --stars 1) is the daily Queens puzzle",
        );
    }
}

/// Shows how far the search for an optimum had got when it was stopped. That is no answer, so it
/// goes to standard error.
pub fn show_unproved(job: &Job) {
    let summary = job.summary();
    let Some(best) = summary.best() else { return };
    let seeks_fewest = best.puzzle().kinds().iter().any(|kind| kind.amount() == Amount::Min);
    let bound = summary.bound().filter(|&bound| bound > 0).map(|bound| {
        format!("; no placement has {} than {bound}", if seeks_fewest { "fewer" } else { "more" })
    });
    let title = format!(
        "Best found, unproved: {}{}",
        counted(best.len(), "piece"),
        bound.unwrap_or_default()
    );
    let mut text = Vec::new();
    if Boards::text(best.puzzle(), console::look())
        .write_titled(&mut text, &title, best, &[])
        .is_ok()
    {
        console::print(String::from_utf8_lossy(&text).trim_end());
    }
}
