//! Counting the pieces of some neighbouring ranks or files, by 2x2 blocks or by regions.
//!
//! The band is cut into shares, each with a bound. If the bounds add up to just what the band needs,
//! each share meets its own.

use std::cmp::Ordering;
use std::ops::Range;

use itertools::iproduct;

use super::groups::Groups;
use super::position::{Conflict, Facts, Position};
use super::room::{blocks, consequences, room};
use super::set::Set;
use crate::model::Division;

/// Wider bands are more than a person adds up, and solved no more of the published puzzles.
const WIDEST: usize = 5;

/// Neighbouring lines, and how they are counted.
#[derive(Clone)]
pub(crate) struct Band {
    pub(crate) lines: Range<usize>,
    pub(crate) count: Count,
}

#[derive(Clone)]
pub(crate) enum Count {
    /// Each block holds one at most.
    Blocks,
    /// Each of these regions can put only so many in the band.
    Most(Range<usize>),
    /// Each of these regions must put so many in it, for want of room outside.
    Least(Range<usize>),
}

/// Some open choices that hold exactly so many pieces, if the count is tight.
#[derive(Clone)]
pub(crate) struct Share {
    /// The region that they are part of.
    pub(crate) region: Option<usize>,
    pub(crate) open: Set,
    pub(crate) pieces: u32,
    /// The bound on the pieces in the band that they give. Under [`Count::Least`] they lie outside.
    pub(crate) bound: u32,
}

impl Band {
    /// All that are worth a look, the narrowest first.
    pub(crate) fn candidates(groups: &Groups) -> impl Iterator<Item = Self> {
        let is_region = |division: &Division| matches!(division, Division::Region);
        // With one piece in each line, these counts find nothing that `Within` does not.
        let lines = groups.divisions.iter().filter(move |(division, lines)| {
            !is_region(division) && groups.all[lines.clone()].iter().any(|line| line.least > 1)
        });
        let regions = groups.divisions.iter().filter(move |(division, _)| is_region(division));
        let by_regions = regions
            .flat_map(|(_, regions)| [Count::Most(regions.clone()), Count::Least(regions.clone())]);
        let counts = [Count::Blocks].into_iter().chain(by_regions);
        let is_useful = |(width, count, _): &(usize, Count, _)| match count {
            Count::Blocks => *width == 2,
            Count::Most(_) => *width > 1,
            Count::Least(_) => true,
        };
        iproduct!(1..=WIDEST, counts, lines).filter(is_useful).flat_map(
            |(width, count, (_, lines))| {
                let starts = lines.clone().take((lines.len() + 1).saturating_sub(width));
                starts.map(move |start| Self { lines: start..start + width, count: count.clone() })
            },
        )
    }

    pub(crate) fn need(&self, groups: &Groups, position: &Position) -> u32 {
        self.lines.clone().map(|line| position.need(groups, line)).sum()
    }

    /// `None` if the regions leave out a part of the band.
    pub(crate) fn shares(&self, groups: &Groups, position: &Position) -> Option<Vec<Share>> {
        let band = &groups.union(self.lines.clone()) & &position.open;
        let meeting = |regions: &Range<usize>| {
            regions.clone().filter(|&region| groups.all[region].members.meets(&band))
        };
        Some(match &self.count {
            Count::Blocks => {
                let by_rank =
                    |set: &Set| set.iter().min_by_key(|&choice| groups.piece(choice).square.rank());
                let covers: [Vec<_>; 2] = [
                    blocks(groups, &band, Set::first).collect(),
                    blocks(groups, &band, by_rank).collect(),
                ];
                let fewest = covers.into_iter().min_by_key(Vec::len)?.into_iter();
                fewest.map(|open| Share { region: None, open, pieces: 1, bound: 1 }).collect()
            }
            Count::Most(regions) if !band.is_within(&groups.union(regions.clone())) => return None,
            Count::Most(regions) => {
                let share = |region: usize| {
                    let open = &band & &groups.all[region].members;
                    let pieces = room(groups, position, &open, position.left(groups, region));
                    Share { region: Some(region), open, pieces, bound: pieces }
                };
                meeting(regions).map(share).collect()
            }
            Count::Least(regions) => {
                let share = |region: usize| {
                    let need = position.need(groups, region);
                    let open = &position.open_in(groups, region) - &band;
                    let pieces = room(groups, position, &open, need);
                    Share { region: Some(region), open, pieces, bound: need - pieces }
                };
                meeting(regions).map(share).filter(|share| share.bound > 0).collect()
            }
        })
    }

    /// Whether the bounds add up to just what the band needs.
    pub(crate) fn is_tight(&self, groups: &Groups, position: &Position) -> bool {
        let bounds = self.shares(groups, position).into_iter().flatten().map(|share| share.bound);
        bounds.sum::<u32>() == self.need(groups, position)
    }

    /// The first thing that follows, with the share that it follows from. That is none where the
    /// regions that must fill the band keep the others out.
    pub(crate) fn apply(
        &self,
        groups: &Groups,
        position: &Position,
    ) -> Result<Option<(Facts, Option<Share>)>, Conflict> {
        let need = self.need(groups, position);
        let Some(shares) = (need > 0).then(|| self.shares(groups, position)).flatten() else {
            return Ok(None);
        };
        let is_least = matches!(self.count, Count::Least(_));
        match (shares.iter().map(|share| share.bound).sum::<u32>().cmp(&need), is_least) {
            (Ordering::Equal, _) => {}
            (Ordering::Less, false) | (Ordering::Greater, true) => return Err(Conflict),
            _ => return Ok(None),
        }
        if is_least {
            let band = &groups.union(self.lines.clone()) & &position.open;
            let filling = groups.union(shares.iter().filter_map(|share| share.region));
            if let Some(facts) = groups.excluding(&band - &filling) {
                return Ok(Some((facts, None)));
            }
        }
        for share in shares {
            if let Some(facts) = consequences(groups, position, &share.open, share.pieces)? {
                return Ok(Some((facts, Some(share))));
            }
        }
        Ok(None)
    }
}
