//! So many of some choices.

use fixedbitset::FixedBitSet;

use super::{Choice, Problem};

/// A cardinality constraint: the weights of the chosen members must add up to at least `least` and at
/// most `most`.
#[derive(Clone, Default)]
pub(crate) struct Cardinality {
    /// Open choices in ascending order, each with a weight above 0.
    pub(crate) members: Vec<(Choice, u32)>,
    pub(crate) least: u32,
    pub(crate) most: u32,
}

impl Cardinality {
    /// The sum of constraints that share no choice.
    pub(crate) fn sum<'a>(parts: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut sum = Self::default();
        for Self { members, least, most } in parts {
            sum.members.extend(members);
            (sum.least, sum.most) =
                (sum.least.saturating_add(*least), sum.most.saturating_add(*most));
        }
        sum.members.sort_unstable();
        sum
    }

    pub(crate) fn choices(&self) -> impl Iterator<Item = Choice> {
        self.members.iter().map(|&(choice, _)| choice)
    }

    pub(crate) fn weight(&self, choice: Choice) -> u32 {
        let place = self.members.binary_search_by_key(&choice, |&(member, _)| member);
        place.map_or(0, |place| self.members[place].1)
    }

    pub(crate) fn total(&self) -> u32 {
        self.members.iter().map(|&(_, weight)| weight).sum()
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.least == self.most
    }

    pub(crate) fn is_unweighted(&self) -> bool {
        self.members.iter().all(|&(_, weight)| weight == 1)
    }
}

impl Problem {
    /// Where constraints that share no choice have only just room for the last amount, says that each is full.
    /// So 2n pieces with at most two in a line have two in each rank, and two in each file.
    pub(super) fn fill_groups(&mut self) {
        let Some((amount, groups)) = self.cardinalities.split_last_mut() else { return };
        let (mut start, mut used) = (0, FixedBitSet::with_capacity(self.open.len()));
        // The parts of a division follow each other.
        for end in 0..groups.len() {
            if groups[end].choices().any(|choice| used.contains(choice)) {
                start = end;
                used.clear();
            }
            used.extend(groups[end].choices());
            let parts = &mut groups[start..=end];
            let room = parts.iter().map(|part| u64::from(part.most)).sum::<u64>();
            if room <= u64::from(amount.least)
                && used.count_ones(..) == amount.members.len()
                && Cardinality::sum(&*parts).members == amount.members
            {
                parts.iter_mut().for_each(|part| part.least = part.most);
            }
        }
    }

    /// Cardinality constraints that share no choice. Those of the kinds come last, and are preferred.
    pub(crate) fn amounts(&self) -> Vec<&Cardinality> {
        let mut used = FixedBitSet::with_capacity(self.choices());
        let is_apart = |amount: &&Cardinality| {
            let is_apart = amount.choices().all(|choice| !used.contains(choice));
            used.extend(amount.choices().filter(|_| is_apart));
            is_apart
        };
        self.cardinalities.iter().rev().filter(is_apart).collect()
    }
}
