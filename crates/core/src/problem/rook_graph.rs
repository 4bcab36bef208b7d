//! Recognising rooks in disguise: choices that clash just when they share one of two lines.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;
use itertools::Itertools;

use super::matching::{Colour, two_colour};
use super::{Choice, Problem, Relation};

/// Looking for choices at one crossing copies the clashes, so it is left out for more than these,
/// whose copy takes 12 MB.
const MOST_WITH_TWINS: usize = 10_000;

/// Two families of lines. Each choice is the one crossing of a line of each family.
pub(crate) struct RookGraph {
    /// For each line, its choices, each with the line that crosses there.
    pub(crate) crossings: Vec<Vec<(Choice, usize)>>,
    /// For each line, its family, and the connected component that it belongs to.
    pub(crate) colours: Vec<Colour>,
}

impl RookGraph {
    /// The lines of these choices, if their clashes are of that form.
    pub(crate) fn of(problem: &Problem, members: &[Choice]) -> Option<Self> {
        Self::of_relation(&problem.graph.clashes, members)
    }

    /// The same for any relation that is mutual.
    pub(super) fn of_relation(clashes: &Relation, members: &[Choice]) -> Option<Self> {
        let mut set = FixedBitSet::with_capacity(clashes.len());
        set.extend(members.iter().copied());
        let mut through: Vec<Vec<usize>> = vec![Vec::new(); clashes.len()];
        let mut lines: Vec<Vec<Choice>> = Vec::new();
        // The rivals of the choice in hand that no line explains yet.
        let mut rivals = FixedBitSet::with_capacity(clashes.len());
        for &choice in members {
            let listed = clashes.row(choice).ones().filter(|&c| set.contains(c)).collect_vec();
            listed.iter().for_each(|&rival| rivals.insert(rival));
            let known = through[choice].len();
            for &other in through[choice].iter().flat_map(|&line| &lines[line]) {
                if other != choice && !rivals.contains(other) {
                    return None;
                }
                rivals.remove(other);
            }
            for _ in known..2 {
                let mut line = vec![choice];
                if let Some(&first) = listed.iter().find(|&&rival| rivals.contains(rival)) {
                    line.push(first);
                    line.extend(clashes.row(first).ones().filter(|&c| rivals.contains(c)));
                }
                for &member in &line {
                    rivals.remove(member);
                    through[member].push(lines.len());
                }
                lines.push(line);
            }
            if known > 2 || listed.iter().any(|&rival| rivals.contains(rival)) {
                return None;
            }
        }
        let crossing = |line: usize, choice: Choice| match through[choice][..] {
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

/// The two lines of a choice. Under a symmetry they can be one and the same.
pub(crate) type Ends = [usize; 2];

/// For each open choice in order, two lines, such that choices clash just when they share one.
/// Unlike in [`RookGraph`], two lines may cross more than once, as the diagonals of a torus do.
pub(crate) fn ends(problem: &Problem) -> Option<Vec<Ends>> {
    if let Some(folded) = &problem.graph.folded_ends {
        return Some(problem.open.ones().map(|choice| folded[choice]).collect());
    }
    // Choices at the same crossing clash with each other, and with all the same others.
    let mut firsts: HashMap<FixedBitSet, Choice> = HashMap::new();
    let mut first_twin = |choice: Choice| {
        let mut near = FixedBitSet::with_capacity(problem.choices());
        near.extend(problem.rivals(choice).chain([choice]));
        *firsts.entry(near).or_insert(choice)
    };
    let open = problem.open.ones().collect_vec();
    let (lines, twins) = match RookGraph::of(problem, &open) {
        Some(lines) => (lines, open),
        None if open.len() > MOST_WITH_TWINS => return None,
        None => {
            let twins = open.into_iter().map(&mut first_twin).collect_vec();
            (RookGraph::of(problem, &twins.iter().copied().unique().collect_vec())?, twins)
        }
    };
    let mut ends = vec![[0; 2]; problem.choices()];
    for (line, crossings) in lines.crossings.iter().enumerate() {
        crossings.iter().for_each(|&(choice, other)| ends[choice] = [line, other]);
    }
    Some(twins.into_iter().map(|choice| ends[choice]).collect())
}

/// The ends of orbits of open choices. Lines that the same orbits use become one.
pub(super) fn folded_ends(problem: &Problem, orbits: &[Vec<Choice>]) -> Option<Vec<Ends>> {
    let ends: HashMap<Choice, Ends> = problem.open.ones().zip(ends(problem)?).collect();
    let uses = orbits.iter().enumerate().flat_map(|(number, orbit)| {
        orbit.iter().flat_map(|choice| ends[choice]).map(move |line| (line, number))
    });
    let mut folded = vec![Vec::new(); orbits.len()];
    for (line, users) in uses.into_group_map().into_values().sorted().dedup().enumerate() {
        users.into_iter().for_each(|orbit| folded[orbit].push(line));
    }
    let pair = |lines: Vec<usize>| match lines[..] {
        [line] => Some([line, line]),
        [a, b] => Some([a, b]),
        _ => None,
    };
    folded.into_iter().map(pair).collect()
}

impl RookGraph {
    /// The fewest choices that can have every choice on one of their lines. If over `k` lines of a
    /// family are longer than `k`, then `k` choices leave one empty, and cannot cross all of it.
    pub(super) fn fewest_to_cover(&self) -> usize {
        let lengths = self.colours.iter().zip(&self.crossings);
        let lengths = lengths
            .map(|(colour, line)| ((colour.component, colour.side), line.len()))
            .into_group_map();
        let bounds = lengths.into_iter().map(|((component, _), lengths)| {
            let longest_first = lengths.into_iter().sorted().rev().enumerate();
            (component, longest_first.filter(|&(k, length)| length > k).count())
        });
        bounds.into_grouping_map().max().into_values().sum()
    }
}
