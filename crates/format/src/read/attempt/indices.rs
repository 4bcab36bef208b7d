//! A placement as textbooks print it: for each file, the number of its rank.

use standoff_core::{Puzzle, Square};

use crate::failure::Result;
use crate::read::given::{Given, Who};
use crate::read::values;
use crate::source::{Located, Text};

/// The pieces, if the text has nothing but numbers.
pub(super) fn read(text: &Text, puzzle: &Puzzle) -> Option<Result<Vec<Given>>> {
    let list = text.part(text.trim().trim_matches(['[', ']', '(', ')', '{', '}']));
    let index = |item: Text| Some(item.place().holds(item.parse::<u32>().ok()?));
    let mut indices: Vec<_> = values::items(&list).map(index).collect::<Option<_>>()?;
    // Up to nine ranks, people leave out the spaces: `15863724`.
    let digits = list.trimmed();
    if indices.len() == 1
        && digits.len() == puzzle.board().width() as usize
        && puzzle.board().height() < 10
    {
        indices =
            (0..digits.len()).map(|at| index(digits.slice(at..at + 1))).collect::<Option<_>>()?;
    }
    (!indices.is_empty()).then(|| pieces(text, &indices, puzzle))
}

fn pieces(text: &Text, indices: &[Located<u32>], puzzle: &Puzzle) -> Result<Vec<Given>> {
    let height = puzzle.board().height();
    let has = |number: u32| indices.iter().any(|index| index.value == number);
    let base = match (has(0), has(height)) {
        (true, false) => 0,
        (false, true) => 1,
        (true, true) => {
            let message = format!(
                "these ranks have both 0 and {height}, so they count neither from 0 nor from 1"
            );
            return Err(text.error(message));
        }
        (false, false) => {
            let name = |base: u32| Square::new(0, indices[0].value - base);
            let message =
                format!("without a 0 or a {height}, these ranks may count from 0 or from 1");
            return Err(text.error(message).help(format!(
                "write the squares: the first is {} from 0, and {} from 1",
                name(0),
                name(1)
            )));
        }
    };
    let square = |(file, index): (u32, &Located<u32>)| {
        index.place.holds(Square::new(file, index.value - base))
    };
    let squares = (0..).zip(indices).map(square).collect();
    Ok(vec![Given { who: Who::Unsaid(text.place().clone()), squares }])
}
