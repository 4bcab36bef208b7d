//! Counts of attacks as sums of choices, which they are where no piece blocks.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::problem::{Choice, Problem};

/// The weights of the chosen members add up to something in `sums`, if `when` is chosen or absent.
pub(crate) struct Condition {
    pub(crate) when: Option<Choice>,
    /// Open choices in ascending order, each with a weight above 0. `when` is not among them.
    pub(crate) members: Vec<(Choice, u32)>,
    /// What the choices that are taken, and `when`, give.
    pub(crate) start: u32,
    pub(crate) sums: RangeInclusive<u32>,
}

impl Condition {
    pub(crate) fn choices(&self) -> impl Iterator<Item = Choice> {
        self.members.iter().map(|&(choice, _)| choice).chain(self.when)
    }
}

impl Problem {
    /// The rules on attacks, of which none may have rays.
    pub(crate) fn conditions(&self) -> Vec<Condition> {
        let Some(rules) = self.attack_rules.as_deref() else { return Vec::new() };
        let choices = self.open.ones().chain(self.taken.iter().copied());
        let pieces = choices
            .flat_map(|choice| self.pieces(choice).iter().map(move |&piece| (choice, piece)))
            .collect_vec();
        // For each square, a choice for each piece that stands there, is counted there, or attacks it.
        let [mut standing, mut counted, mut attacking] =
            [(); 3].map(|()| vec![Vec::new(); rules.area]);
        for &(choice, piece) in &pieces {
            standing[rules.square(piece)].push(choice);
            counted[rules.square(piece)]
                .extend(rules.kinds[piece.kind].is_counted.then_some(choice));
            rules.reach(piece).direct.iter().for_each(|&target| attacking[target].push(choice));
        }
        let condition = |when: Option<Choice>, terms: Vec<(Choice, u32)>, sums| {
            let (members, settled): (Vec<_>, Vec<_>) = terms
                .into_iter()
                .partition(|&(choice, _)| self.open.contains(choice) && Some(choice) != when);
            let members = members
                .into_iter()
                .into_grouping_map()
                .fold(0u32, |sum, _, weight| sum.saturating_add(weight));
            let start = settled.iter().fold(0u32, |sum, &(_, weight)| sum.saturating_add(weight));
            Condition { when, members: members.into_iter().sorted().collect(), start, sums }
        };
        let once = |choices: &[Choice]| choices.iter().map(|&choice| (choice, 1)).collect_vec();

        let mut conditions = Vec::new();
        for &(choice, piece) in
            pieces.iter().filter(|(_, piece)| rules.kinds[piece.kind].is_counted)
        {
            let when = self.open.contains(choice).then_some(choice);
            if let Some(sums) = rules.kinds[piece.kind].attacks.clone() {
                let targets =
                    rules.reach(piece).direct.iter().flat_map(|&target| once(&counted[target]));
                conditions.push(condition(when, targets.collect(), sums));
            }
            if let Some(sums) =
                rules.kinds[piece.kind].attacked_by.clone().filter(|_| !rules.is_mutual)
            {
                conditions.push(condition(when, once(&attacking[rules.square(piece)]), sums));
            }
        }
        let Some(cover) = &rules.cover else { return conditions };
        for &square in &cover.squares {
            let mut terms = once(&attacking[square]);
            if !cover.is_total {
                terms.extend(standing[square].iter().map(|&choice| (choice, cover.times)));
            }
            conditions.push(condition(None, terms, cover.times..=u32::MAX));
        }
        conditions
    }
}
