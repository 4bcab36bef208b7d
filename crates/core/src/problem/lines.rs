//! Recognising rooks in disguise: choices that clash just when they share one of two lines.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::matching::{Colour, two_colour};
use super::{Choice, Problem};

/// Two families of lines. Each choice is the one crossing of a line of each family.
pub(crate) struct Lines {
    /// For each line, its choices, each with the line that crosses there.
    pub(crate) crossings: Vec<Vec<(Choice, usize)>>,
    /// For each line, its family, and the connected part that it belongs to.
    pub(crate) colours: Vec<Colour>,
}

impl Lines {
    /// The lines of these choices, if their clashes are of that form.
    pub(crate) fn of(problem: &Problem, members: &[Choice]) -> Option<Self> {
        let mut set = FixedBitSet::with_capacity(problem.choices());
        set.extend(members.iter().copied());
        let mut through: HashMap<Choice, Vec<usize>> = HashMap::new();
        let mut lines: Vec<Vec<Choice>> = Vec::new();
        for &choice in members {
            // The rivals that no known line explains lie on the lines that are still missing.
            let mut rivals = set.clone();
            rivals.intersect_with(problem.clashes(choice));
            let known = through.get(&choice).cloned().unwrap_or_default();
            for &other in known.iter().flat_map(|&line| &lines[line]).filter(|&&c| c != choice) {
                if !rivals.contains(other) {
                    return None;
                }
                rivals.remove(other);
            }
            for _ in known.len()..2 {
                let mut line = vec![choice];
                if let Some(first) = rivals.minimum() {
                    line.push(first);
                    line.extend(rivals.intersection(problem.clashes(first)));
                }
                for &member in &line {
                    rivals.remove(member);
                    through.entry(member).or_default().push(lines.len());
                }
                lines.push(line);
            }
            if known.len() > 2 || !rivals.is_clear() {
                return None;
            }
        }
        let crossing = |line: usize, choice: Choice| match through[&choice][..] {
            [a, b] => Some((choice, a + b - line)),
            _ => None,
        };
        let crossings_of = |(line, choices): (usize, &Vec<Choice>)| {
            let crossings: Vec<_> =
                choices.iter().map(|&c| crossing(line, c)).collect::<Option<_>>()?;
            crossings.iter().map(|&(_, other)| other).all_unique().then_some(crossings)
        };
        let crossings: Vec<_> =
            lines.iter().enumerate().map(crossings_of).collect::<Option<_>>()?;
        let colours =
            two_colour(lines.len(), |line| crossings[line].iter().map(|&(_, other)| other))?;
        Some(Self { crossings, colours })
    }
}
