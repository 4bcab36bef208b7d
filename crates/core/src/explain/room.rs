//! How many pieces some squares have room for, and what follows if they must hold so many.

use super::groups::Groups;
use super::position::{Conflict, Outcome, Position};
use super::set::Set;
use crate::problem::Choice;

/// A look at some squares ends after so many dead ends, with nothing learnt. A region of a published
/// puzzle takes a few dozen; an amount of pieces on a whole board could take for ever.
const MOST_DEAD_ENDS: u32 = 400;
/// Nobody tries the ways to place more pieces than this. Their room is only counted by blocks.
const MOST_PIECES: u32 = 8;

/// Whether some pieces fit.
enum Fit {
    /// The position's pieces, and those that were to fit.
    Way(Set),
    None,
    Unknown,
}

/// Tries ways to put pieces on some squares. Ranks, files and regions take no more than their number.
struct Trial<'a> {
    groups: &'a Groups,
    dead_ends: u32,
}

impl Trial<'_> {
    fn fit(&mut self, mut open: Set, chosen: &Set, need: u32) -> Fit {
        if need == 0 {
            return Fit::Way(chosen.clone());
        }
        let groups = self.groups;
        let lacks_room =
            |open: &Set| blocks(groups, open, Set::first).nth(need as usize - 1).is_none();
        if need > MOST_PIECES {
            return if lacks_room(&open) { Fit::None } else { Fit::Unknown };
        }
        while let Some(choice) = open.pop_first() {
            let mut with = chosen.clone();
            with.insert(choice);
            if need == 1 {
                return Fit::Way(with);
            }
            let mut rest = open.clone();
            self.groups.close(&mut rest, choice, &with);
            match self.fit(rest, &with, need - 1) {
                Fit::None if self.dead_ends < MOST_DEAD_ENDS => self.dead_ends += 1,
                Fit::None => return Fit::Unknown,
                fit => return fit,
            }
            if lacks_room(&open) {
                break;
            }
        }
        Fit::None
    }
}

/// Divides choices into sets that hold one piece at most, as the squares of a 2x2 block do. `first`
/// says in which order to take them.
pub(crate) fn blocks<F: Fn(&Set) -> Option<Choice>>(
    groups: &Groups,
    choices: &Set,
    first: F,
) -> impl Iterator<Item = Set> {
    let mut rest = choices.clone();
    std::iter::from_fn(move || {
        let (before, mut joining) = (rest.clone(), rest.clone());
        while let Some(choice) = first(&joining) {
            rest.remove(choice);
            joining.remove(choice);
            joining &= &groups.clashes[choice];
        }
        (!before.is_empty()).then(|| &before - &rest)
    })
}

/// Whether so many pieces may fit on these open choices.
pub(crate) fn fits(groups: &Groups, position: &Position, open: &Set, need: u32) -> bool {
    match need {
        0 => true,
        1 => !open.is_empty(),
        _ => {
            let fit = Trial { groups, dead_ends: 0 }.fit(open.clone(), &position.chosen, need);
            !matches!(fit, Fit::None)
        }
    }
}

/// A number of pieces that these open choices cannot pass, or `most` if that is less.
pub(crate) fn room(groups: &Groups, position: &Position, open: &Set, most: u32) -> u32 {
    (1..=most).take_while(|&need| fits(groups, position, open, need)).count() as u32
}

/// If these open choices hold `need` pieces or more: the pieces that are in every way to do so, or
/// else the choices that every way rules out.
pub(crate) fn consequences(groups: &Groups, position: &Position, open: &Set, need: u32) -> Outcome {
    match need {
        0 => Ok(None),
        1 => of_one(groups, position, open),
        _ => of_several(groups, position, open, need),
    }
}

fn of_one(groups: &Groups, position: &Position, open: &Set) -> Outcome {
    match open.len() {
        0 => return Err(Conflict),
        1 => return Ok(groups.placing(open.clone())),
        _ => {}
    }
    let (mut suspects, mut chosen) = (&position.open - open, position.chosen.clone());
    for choice in open.iter() {
        let mut spared = suspects.clone();
        chosen.insert(choice);
        groups.close(&mut spared, choice, &chosen);
        chosen.remove(choice);
        suspects -= &spared;
        if suspects.is_empty() {
            break;
        }
    }
    Ok(groups.excluding(suspects))
}

/// Each way that is found clears the choices that it allows, so a few ways settle most.
fn of_several(groups: &Groups, position: &Position, open: &Set, need: u32) -> Outcome {
    let mut trial = Trial { groups, dead_ends: 0 };
    let allowed_by = |way: &Set| {
        let mut allowed = position.open.clone();
        (way - &position.chosen).iter().for_each(|choice| groups.close(&mut allowed, choice, way));
        &allowed | way
    };
    let way = match trial.fit(open.clone(), &position.chosen, need) {
        Fit::Way(way) => way,
        Fit::None => return Err(Conflict),
        Fit::Unknown => return Ok(None),
    };
    let (mut in_all, mut suspects) = (&way & open, &position.open - &allowed_by(&way));
    let (mut place, mut exclude) = (groups.set([]), groups.set([]));
    while let Some(choice) = in_all.pop_first() {
        let mut rest = open.clone();
        rest.remove(choice);
        match trial.fit(rest, &position.chosen, need) {
            Fit::Way(way) => {
                in_all &= &way;
                suspects -= &allowed_by(&way);
            }
            Fit::None => place.insert(choice),
            Fit::Unknown => break,
        }
    }
    if !place.is_empty() {
        return Ok(groups.placing(place));
    }
    while let Some(choice) = suspects.pop_first() {
        let (mut rest, mut chosen) = (open.clone(), position.chosen.clone());
        chosen.insert(choice);
        groups.close(&mut rest, choice, &chosen);
        match trial.fit(rest, &chosen, need - u32::from(open.contains(choice))) {
            Fit::Way(way) => suspects -= &allowed_by(&way),
            Fit::None => exclude.insert(choice),
            Fit::Unknown => break,
        }
    }
    Ok(groups.excluding(exclude))
}
