//! The room that an army leaves to the others: k rooks on w by h squares leave (w − k)(h − k).
//!
//! Divide the army's choices into cliques, here called lines. An army of k fills k of them, and the rest
//! are spare. A piece that clashes with all of a line can stand only if that line is spare. Which lines
//! those are does not matter, so they are counted and not searched.

use itertools::Itertools;

use crate::problem::cliques::{self, Clique};
use crate::problem::{Cardinality, Choice, Problem};

/// One division of the army's choices.
struct Family {
    spare: usize,
    /// For each of the others' choices in turn, a line that it empties.
    emptied: Vec<Option<usize>>,
}

/// Whether the `others` cannot get their least beside the `army`, with which they share no choice.
pub(super) fn are_too_few(problem: &Problem, army: &Cardinality, others: &Cardinality) -> bool {
    if others.least == 0 || !army.is_unweighted() {
        return false;
    }
    let mut families = Vec::new();
    for lines in cliques::covers(problem, &army.choices().collect_vec()) {
        match lines.len().checked_sub(army.least as usize) {
            None => return true,
            // With a spare line for each of the others, nothing follows.
            Some(spare) if spare >= others.least as usize => {}
            Some(spare) => {
                families.push(Family { spare, emptied: emptied(problem, &lines, others) })
            }
        }
    }
    let is_too_little = |pair: [&Family; 2], places: usize| {
        let place = |member: usize| pair[0].emptied[member].zip(pair[1].emptied[member]);
        room(problem, others, place, places) < others.least
    };
    families.iter().any(|family| is_too_little([family; 2], family.spare))
        || families
            .iter()
            .array_combinations()
            .any(|[a, b]| is_too_little([a, b], a.spare * b.spare))
}

fn emptied(problem: &Problem, lines: &[Clique], others: &Cardinality) -> Vec<Option<usize>> {
    let mut line_of = vec![None; problem.choices()];
    for (number, line) in lines.iter().enumerate() {
        line.iter().for_each(|&choice| line_of[choice] = Some(number));
    }
    // The longest, as a short one may be emptied by chance, and from many sides.
    let of_choice = |choice: Choice| {
        let met = problem.rivals(choice).filter_map(|rival| line_of[rival]).sorted_unstable();
        met.dedup_with_count().filter(|&(rivals, line)| rivals == lines[line].len()).max()
    };
    others.choices().map(|choice| Some(of_choice(choice)?.1)).collect()
}

/// The most that the others can get, if they use at most so many `places`. Those of their members that
/// have no place are free.
fn room(
    problem: &Problem,
    others: &Cardinality,
    place: impl Fn(usize) -> Option<(usize, usize)>,
    places: usize,
) -> u32 {
    let by_place = others.choices().enumerate().map(|(member, choice)| (place(member), choice));
    let mut by_place = by_place.into_group_map();
    let capacity = |choices: Vec<Choice>| match choices[..] {
        [only] => others.weight(only),
        _ => cliques::capacity(others, &cliques::cover(problem, choices)),
    };
    let free = by_place.remove(&None).map_or(0, capacity);
    free + by_place.into_values().map(capacity).k_largest(places).sum::<u32>()
}
