//! A placement as textbooks print it: for each file, the number of its rank.

use standoff_core::{Puzzle, Square};

use crate::failure::Result;
use crate::read::given::{Given, Who};
use crate::read::values;
use crate::source::{Located, Text};

/// The pieces, if the text has nothing but numbers.
pub(super) fn read(text: &Text, puzzle: &Puzzle) -> Option<Result<Vec<Given>>> {
    if has_pairs(text, puzzle) {
        let message = "pairs of numbers do not say which is the file, nor where the ranks begin";
        return Some(Err(text.error(message).help("write the squares, as in 'a1 b5'")));
    }
    let list = text.part(text.trim().trim_matches(['[', ']', '(', ')', '{', '}']));
    let index = |item: Text| Some(item.place().holds(item.parse::<u32>().ok()?));
    let mut items: Vec<_> = values::items(&list).collect();
    // Programs fill the files that they have not reached with -1.
    while items.pop_if(|item| &**item == "-1").is_some() {}
    let mut indices: Vec<_> = items.into_iter().map(index).collect::<Option<_>>()?;
    // Noughts and ones on several lines are a grid.
    if text.trim().contains('\n') && indices.iter().all(|index| index.value <= 1) {
        return None;
    }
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

/// Whether the text is like `0,0 1,4` or `[(0, 0), (1, 4)]`.
fn has_pairs(text: &str, puzzle: &Puzzle) -> bool {
    let groups = match text.matches(['(', '[']).count() {
        0 | 1 => Vec::from_iter(text.split([' ', ';', '\n'])),
        _ => Vec::from_iter(text.split([')', ']'])),
    };
    let groups = groups.iter().map(|group| group.trim_matches(|c: char| "()[], \n".contains(c)));
    let groups = Vec::from_iter(groups.filter(|group| !group.is_empty()));
    let is_number = |word: &str| word.trim().parse::<u32>().is_ok();
    let is_pair =
        |group: &&str| group.split_once(',').is_some_and(|(a, b)| is_number(a) && is_number(b));
    groups.len() > 1 && groups.iter().all(is_pair) && puzzle.board().width() > 2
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
            let [low, high] = [0, 1].map(|base| Square::new(0, indices[0].value - base));
            let message =
                format!("without a 0 or a {height}, these ranks may count from 0 or from 1");
            let advice = format!("write the squares: the first is {low} from 0, and {high} from 1");
            return Err(text.error(message).help(advice));
        }
    };
    let square = |(file, index): (u32, &Located<u32>)| {
        index.place.holds(Square::new(file, index.value - base))
    };
    let squares = (0..).zip(indices).map(square).collect();
    Ok(vec![Given { who: Who::Unsaid(text.place().clone()), squares }])
}
