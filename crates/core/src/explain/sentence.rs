//! The direct deductions in a player's words.

use itertools::Itertools;

use super::band::{Band, Count, Share};
use super::deduction::{Deduction, Technique};
use super::groups::{Groups, Origin};
use super::names::{by_number, capitalised, listed};
use super::position::{Facts, Position};
use super::reason::Reason;
use super::set::Set;
use super::within::Within;
use crate::model::Standard;

const BROKEN_RULES: &str = "the rules on attacks cannot be kept";

/// What is said of a deduction.
#[derive(Clone)]
pub(super) struct Account {
    pub(super) technique: Technique,
    pub(super) text: String,
    /// The groups that must hold their number.
    pub(super) uses: Vec<usize>,
    pub(super) focus: Set,
    /// See [`Deduction::gist`].
    pub(super) gist: String,
}

impl Account {
    /// One that counts on no group.
    pub(super) fn new(technique: Technique, text: String, focus: Set) -> Self {
        Self { technique, text, uses: Vec::new(), focus, gist: String::new() }
    }
}

/// Puts deductions from one position into words.
pub(super) struct Speaker<'a> {
    pub(super) groups: &'a Groups,
    pub(super) position: &'a Position,
}

impl Speaker<'_> {
    /// Without facts, the reason has found a conflict.
    pub(super) fn account(&self, reason: &Reason, facts: Option<&Facts>) -> Account {
        let Self { groups, position } = *self;
        let (technique, text) = match (reason, facts) {
            (_, None) => (Technique::Conflict, self.conflict(reason)),
            (Reason::Pieces, Some(facts)) => return self.pieces(&facts.exclude),
            (Reason::Image, Some(facts)) => {
                let rule = groups.puzzle().rules().symmetric();
                (Technique::Symmetry, format!("the {rule} symmetry {}", self.effect(facts)))
            }
            (&Reason::LastSquares(group), Some(facts)) => {
                (Technique::LastSquares, self.last_squares(group, &facts.place))
            }
            (&Reason::Room(group), Some(facts)) if facts.place.is_empty() => {
                // In a chain, nothing has looked for the plainer reason.
                let is_enough = |confined: &Reason| matches!(confined.apply(groups, position), Ok(Some(all)) if facts.exclude.is_within(&all.exclude));
                if let Some(confined) =
                    Reason::confinements(groups, position, group).find(is_enough)
                {
                    return self.account(&confined, Some(facts));
                }
                let pieces = groups.any_of(&facts.exclude);
                let (no_room, emptied) = (self.no_room(group), groups.emptied(&facts.exclude));
                (Technique::NoRoom, format!("{pieces} would leave {no_room}, so {emptied}"))
            }
            (&Reason::Room(group), Some(facts))
                if facts.place == position.open_in(groups, group) =>
            {
                return self.account(&Reason::LastSquares(group), Some(facts));
            }
            (&Reason::Room(group), Some(facts)) => {
                let (name, need) = (groups.name(group), self.need(&[group]));
                let pieces = groups.all_of(&facts.place);
                (Technique::Forced, format!("every way to fit {need} in {name} has {pieces}"))
            }
            (Reason::AttackRules, Some(facts)) => {
                let pieces = groups.any_of(&facts.exclude);
                (Technique::AttackRules, format!("with {pieces}, {BROKEN_RULES}"))
            }
            (Reason::Confined(within), Some(facts)) => {
                (Technique::Confined, self.within(within, facts))
            }
            (Reason::Within(within), Some(facts)) => {
                (Technique::ConfinedSet, self.within(within, facts))
            }
            (Reason::Band(band), Some(facts)) => match band.count {
                Count::Blocks => (Technique::Blocks, self.band(band, facts)),
                _ => (Technique::Count, self.band(band, facts)),
            },
        };
        let uses = match reason {
            Reason::Pieces | Reason::Image | Reason::AttackRules => Vec::new(),
            &Reason::LastSquares(group) | &Reason::Room(group) => vec![group],
            Reason::Confined(within) | Reason::Within(within) => within.inner.clone(),
            Reason::Band(band @ Band { count: Count::Least(_), .. }) => {
                self.shares(band).iter().filter_map(|share| share.region).collect()
            }
            Reason::Band(band) => band.lines.clone().collect(),
        };
        let focus = match reason {
            Reason::Band(band) => groups.union(band.lines.clone()),
            _ => groups.union(uses.iter().copied()),
        };
        let gist = match reason {
            &Reason::LastSquares(group) => groups.name(group),
            _ => technique.to_string(),
        };
        Account { technique, text: capitalised(&text) + ".", uses, focus, gist }
    }

    /// A whole what-if, from the sentences of its chain and its conflict.
    pub(super) fn what_if(
        &self,
        supposed: &Facts,
        steps: &[Deduction],
        conflict: &Reason,
    ) -> String {
        let (groups, conflict) = (self.groups, self.conflict(conflict));
        let end = match (groups.puzzle().kinds(), supposed.place.is_empty()) {
            (_, true) => format!("{} must go there", groups.amount(&supposed.exclude, 1, false)),
            ([_], _) => groups.emptied(&supposed.place),
            _ => format!("there cannot be {}", groups.all_of(&supposed.place)),
        };
        format!("{} Then {conflict}. So {end}.", steps.iter().format(" "))
    }

    /// What must be said once, before the first step that counts on a block.
    pub(super) fn introduce_blocks(&self, block: usize) -> String {
        let nouns = self.groups.nouns(&self.groups.all[block].members, 2);
        format!(
            "The board divides into as many blocks as there are {nouns} to place, and none holds two, so each needs one."
        )
    }

    fn pieces(&self, excluded: &Set) -> Account {
        let Self { groups, position } = *self;
        let is_full = |&group: &usize| {
            position.left(groups, group) == 0 && groups.all[group].members.meets(excluded)
        };
        let is_zero = |&it: &usize| {
            matches!(groups.all[it].origin, Origin::Clue(_)) && groups.all[it].most == 0
        };
        let (zeros, full): (Vec<_>, Vec<_>) =
            (0..groups.all.len()).filter(is_full).partition(is_zero);
        // A clue of 0 owes nothing to the pieces, so it gets a sentence of its own.
        if !zeros.is_empty() {
            let (beside, clues) =
                (groups.union(zeros.iter().copied()), zeros.iter().map(|&it| groups.name(it)));
            let text =
                format!("No {} can stand beside {}.", groups.noun(&beside), listed(clues, "or"));
            let rest = Some(excluded - &beside).filter(|rest| !rest.is_empty());
            return match rest.map(|rest| self.pieces(&rest)) {
                Some(rest) => {
                    Account { text: format!("{text} {}", rest.text), gist: String::new(), ..rest }
                }
                None => Account::new(Technique::Attack, text, beside),
            };
        }
        let attacked = excluded - &groups.union(full.iter().copied());
        let attacks = |choice: usize| groups.clashes[choice].meets(&attacked);
        // Queens attack their lines, so that it says nothing to add that those are full.
        let mut unattacked = excluded.clone();
        position.chosen.iter().for_each(|choice| unattacked -= &groups.clashes[choice]);
        let full = full.into_iter().filter(|_| !unattacked.is_empty()).collect_vec();
        let acts = |&choice: &usize| match full.is_empty() {
            true => groups.clashes[choice].meets(excluded),
            false => {
                attacks(choice) || full.iter().any(|&it| groups.all[it].members.contains(choice))
            }
        };
        let pieces = groups.set(position.chosen.iter().filter(acts));
        let number = pieces.len() as usize;
        let verb = match groups.standard(&pieces) {
            Some(Standard::Star) => by_number(number, "it touches", "they touch"),
            _ if groups.puzzle().kinds().len() > 1 => {
                by_number(number, "clashes with it", "clashes with them")
            }
            _ => by_number(number, "it attacks", "they attack"),
        };
        let near =
            (full.is_empty() || !attacked.is_empty()).then(|| match groups.puzzle().kinds() {
                [_] => format!("the squares that {verb}"),
                _ => format!("every piece that {verb}"),
            });
        let (amounts, parts): (Vec<_>, Vec<_>) =
            full.iter().partition(|&&group| matches!(groups.all[group].origin, Origin::Amount));
        let (clues, parts): (Vec<_>, Vec<_>) = parts
            .into_iter()
            .partition(|&group: &usize| matches!(groups.all[group].origin, Origin::Clue(_)));
        let beside = (!clues.is_empty())
            .then(|| format!("the free squares beside {}", groups.names(&clues)));
        let rest = (!parts.is_empty()).then(|| format!("the rest of {}", self.parts(&parts)));
        let more = amounts
            .iter()
            .map(|&it| format!("any more {}", groups.nouns(&groups.all[it].members, 2)));
        let what = near.into_iter().chain(rest).chain(beside).chain(more).join(", and ");
        let text = match number {
            0 => format!("The puzzle's numbers rule out {what}."),
            _ => format!(
                "The {} on {} {} out {what}.",
                groups.nouns(&pieces, number),
                groups.square_list(&pieces, "and"),
                by_number(number, "rules", "rule"),
            ),
        };
        let gist = format!("{} out {what}.", by_number(number, "It rules", "They rule"));
        Account { gist, ..Account::new(Technique::Attack, text, pieces) }
    }

    /// `ranks 1 and 3, file c and region B`.
    fn parts(&self, all: &[usize]) -> String {
        let groups = self.groups;
        let division = |group| groups.divisions.iter().position(|(_, all)| all.contains(&group));
        let are_alike =
            |&a: &usize, &b: &usize| division(a).is_some() && division(a) == division(b);
        listed(all.chunk_by(are_alike).map(|alike| groups.names(alike)), "and")
    }

    fn last_squares(&self, group: usize, last: &Set) -> String {
        let (groups, squares) = (self.groups, self.groups.square_list(last, "and"));
        let pieces_go = match last.len() {
            1 => format!("{} goes", groups.amount(last, 1, false)),
            number => format!("{} go", groups.nouns(last, number as usize)),
        };
        match groups.all[group].origin {
            Origin::Cover(at) => format!("only {} can still cover {at}", groups.all_of(last)),
            Origin::Amount => {
                format!("there is room for {} only on {squares}", self.need(&[group]))
            }
            origin => format!(
                "the only {} left {} {} {} {squares}, so {pieces_go} there",
                by_number(last.len() as usize, "square", "squares"),
                if matches!(origin, Origin::Clue(_)) { "beside" } else { "in" },
                groups.name(group),
                by_number(last.len() as usize, "is", "are"),
            ),
        }
    }

    /// `a star`, or `2 more stars`: what some groups need.
    fn need(&self, all: &[usize]) -> String {
        let Self { groups, position } = *self;
        let members = groups.union(all.iter().copied());
        let need = all.iter().map(|&group| position.need(groups, group)).sum();
        groups.amount(&members, need, members.meets(&position.chosen))
    }

    fn no_room(&self, group: usize) -> String {
        match self.groups.all[group].origin {
            Origin::Cover(square) => format!("no way to cover {square}"),
            _ => format!("{} with no room for {}", self.groups.name(group), self.need(&[group])),
        }
    }

    fn within(&self, within: &Within, facts: &Facts) -> String {
        let (&Self { groups, position }, Within { inner, outer }) = (self, within);
        let (members, need) = (groups.union(inner.iter().copied()), within.need(groups, position));
        let last = if members.meets(&position.chosen) { "last " } else { "" };
        let pieces = match groups.nouns(&members, need as usize) {
            noun if need == 1 => format!("{last}{noun}"),
            nouns => format!("{last}{need} {nouns}"),
        };
        let (own, other, effect) = (groups.names(inner), groups.names(outer), self.effect(facts));
        let is_bare = groups.puzzle().kinds().len() == 1
            && !groups.union(outer.iter().copied()).meets(&position.chosen);
        match (inner.len(), outer.len()) {
            (1, 1) if is_bare => format!(
                "{own}'s {pieces} must be in {other}, so the rest of {other} is empty. That {effect}"
            ),
            (1, 1) => {
                format!("{own}'s {pieces} must be in {other}, which then is full. That {effect}")
            }
            (_, filled) => format!(
                "the {pieces} of {own} must be in {other}, which then {} full. That {effect}",
                by_number(filled, "is", "are")
            ),
        }
    }

    /// `rules out c3`, or `puts a star on c3`.
    fn effect(&self, facts: &Facts) -> String {
        match facts.place.is_empty() {
            true => format!("rules out {}", self.groups.exclusions(&facts.exclude)),
            false => format!("puts {}", self.groups.all_of(&facts.place)),
        }
    }

    fn shares(&self, band: &Band) -> Vec<Share> {
        band.shares(self.groups, self.position).unwrap_or_default()
    }

    /// What a band needs, and what the count comes to.
    fn tally(&self, band: &Band, link: &str) -> String {
        let (groups, shares) = (self.groups, self.shares(band));
        let lines = band.lines.clone().collect_vec();
        let share =
            |share: &Share| Some(format!("{} from {}", share.bound, groups.name(share.region?)));
        let from = listed(shares.iter().filter_map(share), "and");
        let [needs, their] =
            [("needs", "need"), ("its", "their")].map(|(a, b)| by_number(lines.len(), a, b));
        let members = groups.union(band.lines.clone());
        let size = match groups.standard(&members) {
            Some(Standard::Star | Standard::King) => " of 2x2",
            _ => "",
        };
        let count = match band.count {
            Count::Blocks => format!(
                "{their} open squares fit in {} {}{size}. A block holds at most one {}",
                shares.len(),
                by_number(shares.len(), "block", "blocks"),
                groups.noun(&members),
            ),
            Count::Most(_) if shares.is_empty() => "can get none".into(),
            Count::Most(_) => format!("can get at most {from}"),
            Count::Least(_) => format!(
                "must take {from}, as {} too little room elsewhere",
                by_number(shares.len(), "that region has", "those regions have")
            ),
        };
        format!("{} {needs} {}, {link} {count}", groups.names(&lines), self.need(&lines))
    }

    fn band(&self, band: &Band, facts: &Facts) -> String {
        let (groups, tally, effect) = (self.groups, self.tally(band, "and"), self.effect(facts));
        let Ok(Some((_, Some(share)))) = band.apply(groups, self.position) else {
            let them = by_number(band.lines.len(), "it", "them");
            return format!("{tally}. That fills {them}, and {effect}");
        };
        let (pieces, squares) = (groups.amount(&share.open, share.pieces, false), &share.open);
        let tally = match band.count {
            Count::Blocks => tally + ", so each has exactly one",
            Count::Most(_) => tally + ". That is only just enough",
            Count::Least(_) => tally + ". There is no room for more",
        };
        if facts.place == *squares {
            return format!("{tally}. That {effect}");
        }
        let place = match (share.pieces, squares.len(), &band.count) {
            (1, ..=4, _) | (_, _, Count::Blocks) => {
                format!("on {}", groups.square_list(squares, "or"))
            }
            (_, _, Count::Most(_)) => {
                format!("in {}", groups.names(&band.lines.clone().collect_vec()))
            }
            (_, _, Count::Least(_)) => {
                format!("outside {}", groups.names(&band.lines.clone().collect_vec()))
            }
        };
        let holder =
            share.region.map_or("there is".into(), |it| format!("{} has", groups.name(it)));
        format!("{tally}. So {holder} {pieces} {place}, which {effect}")
    }

    fn conflict(&self, reason: &Reason) -> String {
        let Self { groups, position } = *self;
        match reason {
            Reason::Pieces | Reason::AttackRules => BROKEN_RULES.into(),
            Reason::Image => "a piece has no place for its image".into(),
            &Reason::LastSquares(group) | &Reason::Room(group) => match groups.all[group].origin {
                Origin::Cover(square) => format!("nothing can cover {square}"),
                _ => format!("{} has no room for {}", groups.name(group), self.need(&[group])),
            },
            Reason::Confined(within) | Reason::Within(within) if within.outer.is_empty() => {
                format!("there is no room in {}", groups.names(&within.inner))
            }
            Reason::Confined(within) | Reason::Within(within) => format!(
                "{} must put {} in {}, which can take only {}",
                groups.names(&within.inner),
                self.need(&within.inner),
                groups.names(&within.outer),
                within.left(groups, position),
            ),
            Reason::Band(band) if band.is_tight(groups, position) => {
                format!("{}, but those do not fit", self.tally(band, "and"))
            }
            Reason::Band(band) => self.tally(band, "but"),
        }
    }
}
