//! The direct deductions, of the first three levels. Each is a place to look, and so can be tried
//! again on another position.

use std::cmp::Reverse;

use super::band::Band;
use super::grade::Grade;
use super::groups::{Groups, Origin};
use super::position::{Conflict, Facts, Outcome, Position};
use super::room::{consequences, fits};
use super::set::Set;
use super::within::Within;

#[derive(Clone)]
pub(crate) enum Reason {
    /// The pieces rule out what they attack or fill.
    Pieces,
    /// The rule `symmetric` gives a square's fate to its image.
    Image,
    /// A group has just enough squares left.
    LastSquares(usize),
    /// One group lies within another.
    Confined(Within),
    /// A group has no room without a square, or with a piece on one.
    Room(usize),
    /// The rules that count attacks, or that a third piece changes.
    AttackRules,
    Within(Within),
    Band(Band),
}

impl Reason {
    pub(crate) fn grade(&self) -> Grade {
        match self {
            Self::Pieces | Self::Image | Self::LastSquares(_) => Grade::Easy,
            Self::Confined(_) | Self::Room(_) | Self::AttackRules => Grade::Medium,
            Self::Within(_) | Self::Band(_) => Grade::Hard,
        }
    }

    /// All but [`Self::Pieces`] take it that the pieces have ruled out what they can.
    pub(crate) fn apply(&self, groups: &Groups, position: &Position) -> Outcome {
        match self {
            Self::Pieces => Ok(groups.excluding(ruled_out(groups, position))),
            Self::Image => image(groups, position),
            &Self::LastSquares(group) => {
                let (open, need) = (position.open_in(groups, group), position.need(groups, group));
                if !fits(groups, position, &open, need) {
                    return Err(Conflict);
                }
                if open.len() != need {
                    return Ok(None);
                }
                // Of very many, `fits` has not tried whether they go together.
                let mut all = position.clone();
                for choice in open.iter() {
                    if !all.open.contains(choice) {
                        return Err(Conflict);
                    }
                    all.place(groups, choice);
                }
                Ok(groups.placing(open))
            }
            &Self::Room(group) => {
                let (open, need) = (position.open_in(groups, group), position.need(groups, group));
                consequences(groups, position, &open, need)
            }
            Self::AttackRules => attack_rules(groups, position),
            Self::Confined(within) | Self::Within(within) => within.apply(groups, position),
            Self::Band(band) => Ok(band.apply(groups, position)?.map(|(facts, _)| facts)),
        }
    }

    /// The ways in which a group lies within another.
    pub(crate) fn confinements(
        groups: &Groups,
        position: &Position,
        group: usize,
    ) -> impl Iterator<Item = Self> {
        let member = position.open_in(groups, group).first();
        let outers = member.into_iter().flat_map(|member| &groups.limits[member]);
        // Of amounts and covers, it is plainer to say that they would have no room.
        let is_area =
            |group: usize| matches!(groups.all[group].origin, Origin::Part(..) | Origin::Block);
        let outers = outers.filter(move |&&outer| {
            is_area(group) && is_area(outer) && groups.all[group].origin != groups.all[outer].origin
        });
        outers.map(move |&outer| Self::Confined(Within { inner: vec![group], outer: vec![outer] }))
    }

    /// Those of the third level, the simplest first.
    pub(crate) fn counts(groups: &Groups, position: &Position) -> impl Iterator<Item = Self> {
        let mut counts: Vec<_> =
            Within::candidates(groups, position).into_iter().map(Self::Within).collect();
        counts.extend(Band::candidates(groups).map(Self::Band));
        counts.sort_by_key(|count| match count {
            Self::Within(within) => within.inner.len(),
            Self::Band(band) => band.lines.len() + 1,
            _ => 0,
        });
        counts.into_iter()
    }
}

/// A direct deduction, or the reason why there is no solution.
pub(crate) type Found = Result<Option<(Reason, Facts)>, Reason>;

/// The easiest direct deduction.
pub(crate) fn easiest(groups: &Groups, position: &Position) -> Found {
    let all = || (0..groups.all.len()).rev();
    let tried = |reason: Reason| match reason.apply(groups, position) {
        Ok(facts) => Ok(facts.map(|facts| (reason, facts))),
        Err(Conflict) => Err(reason),
    };
    let first = |reasons: &mut dyn Iterator<Item = Reason>| {
        reasons.map(tried).find_map(Result::transpose).transpose()
    };
    // Of several, a person sees first the one that places a piece, or concerns few squares.
    let best = |reasons: &mut dyn Iterator<Item = Reason>| -> Found {
        let found: Vec<_> =
            reasons.filter_map(|it| tried(it).transpose()).collect::<Result<_, _>>()?;
        Ok(found.into_iter().min_by_key(|(reason, facts)| {
            let squares = match reason {
                &Reason::Room(group) => position.open_in(groups, group).len(),
                _ => 0,
            };
            (facts.place.is_empty(), squares, Reverse(facts.exclude.len()))
        }))
    };
    let stages: [&dyn Fn() -> Found; 6] = [
        &|| first(&mut [Reason::Pieces, Reason::Image].into_iter()),
        &|| best(&mut all().map(Reason::LastSquares)),
        &|| best(&mut all().flat_map(|group| Reason::confinements(groups, position, group))),
        &|| best(&mut all().map(Reason::Room)),
        &|| tried(Reason::AttackRules),
        &|| first(&mut Reason::counts(groups, position)),
    ];
    stages.iter().find_map(|stage| stage().transpose()).transpose()
}

/// The open choices that the pieces attack, or that are in a full group.
fn ruled_out(groups: &Groups, position: &Position) -> Set {
    let mut open = position.open.clone();
    position.chosen.iter().for_each(|choice| open -= &groups.clashes[choice]);
    let full = (0..groups.all.len()).filter(|&group| position.left(groups, group) == 0);
    &position.open - &(&open - &groups.union(full))
}

fn image(groups: &Groups, position: &Position) -> Outcome {
    let Some(images) = &groups.images else { return Ok(None) };
    let mut lacking = position.chosen.iter().map(|choice| images[choice]);
    if let Some(image) = lacking.find(|&image| !position.chosen.contains(image)) {
        return match position.open.contains(image) {
            true => Ok(groups.placing(groups.set([image]))),
            false => Err(Conflict),
        };
    }
    let is_lost = |&choice: &usize| {
        let with = position.with(groups, choice);
        !with.chosen.contains(images[choice]) && !with.open.contains(images[choice])
    };
    Ok(groups.excluding(groups.set(position.open.iter().filter(is_lost))))
}

fn attack_rules(groups: &Groups, position: &Position) -> Outcome {
    let Some(mut propagator) = groups.propagator.clone() else { return Ok(None) };
    let (mut open, words) = (position.open.clone(), groups.clashes.len().div_ceil(64));
    propagator
        .propagate(position.chosen.iter(), &[], &mut open.words_mut()[..words])
        .map_err(|_| Conflict)?;
    Ok(groups.excluding(&position.open - &open))
}
