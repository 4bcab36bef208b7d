//! Finds the easiest deduction from a position, and puts it into the form that users get.

use itertools::Itertools;

use super::deduction::{Deduction, Technique};
use super::grade::Grade;
use super::groups::{Groups, Origin};
use super::position::{Facts, Position};
use super::reason::{Reason, easiest};
use super::rounds::Rounds;
use super::sentence::{Account, Speaker};
use super::set::Set;
use super::what_if::{Link, WhatIf};
use crate::model::{Placement, Result};
use crate::problem::Choice;
use crate::runtime::Run;
use crate::solver::Completions;

/// What can be said next.
pub(crate) enum Next {
    Step(Box<Deduction>, Facts),
    /// The position has no solution, for this reason.
    Conflict(String),
    Nothing,
}

pub(crate) struct Explainer<'a> {
    pub(crate) groups: Groups,
    completions: Completions<'a>,
    /// Solutions that searches have found. They spare the searches that would only find them again.
    found: Vec<Set>,
    has_told_of_blocks: bool,
    /// Whether a search of all cases may be a step.
    pub(crate) searches: bool,
    run: &'a Run,
}

impl<'a> Explainer<'a> {
    pub(crate) fn new(completions: Completions<'a>, run: &'a Run) -> Result<Self> {
        let groups = Groups::of(completions.puzzle(), completions.optimum(), run)?;
        Ok(Self {
            groups,
            completions,
            found: Vec::new(),
            has_told_of_blocks: false,
            searches: true,
            run,
        })
    }

    /// The givens, which have ruled out nothing yet.
    pub(crate) fn start(&self) -> Position {
        let chosen = self.groups.set(self.groups.compiled.givens());
        Position { open: &self.groups.usable() - &chosen, chosen }
    }

    /// `most` solutions that agree with a position, or all if there are fewer.
    pub(crate) fn solutions(&self, position: &Position, most: usize) -> Result<Vec<Placement>> {
        self.groups.solutions(&self.completions, position, most)
    }

    pub(crate) fn note_obstacle(&self) {
        self.completions.note_obstacle();
    }

    /// The easiest deduction, from a position whose pieces keep the rules so far.
    pub(crate) fn next(&mut self, position: &Position) -> Result<Next> {
        self.run.check()?;
        let groups = &self.groups;
        let speaker = Speaker { groups, position };
        let (mut deduction, facts) = match easiest(groups, position) {
            Err(reason) => return Ok(Next::Conflict(speaker.account(&reason, None).text)),
            Ok(Some((reason, facts))) => {
                let account = speaker.account(&reason, Some(&facts));
                (self.deduction(account, reason.grade(), position, &facts), facts)
            }
            Ok(None) if position.open.is_empty() => return Ok(Next::Nothing),
            Ok(None) => match self.best_what_if(position)? {
                Some(what_if) => what_if,
                None => match self.search(position)? {
                    Some(search) => search,
                    None => return Ok(Next::Nothing),
                },
            },
        };
        let is_used = |&group: &usize| {
            self.groups.all[group].origin == Origin::Block
                && deduction.uses.contains(&self.groups.label(group))
        };
        let block = (0..self.groups.all.len()).filter(|_| !self.has_told_of_blocks).find(is_used);
        if let Some(block) = block.filter(|_| deduction.grade < Grade::Search) {
            let why = Speaker { groups: &self.groups, position }.introduce_blocks(block);
            (deduction.text, self.has_told_of_blocks) = (format!("{why} {deduction}"), true);
        }
        Ok(Next::Step(Box::new(deduction), facts))
    }

    /// Many squares fail a what-if. Those come first whose loss lets a direct deduction go on.
    fn best_what_if(&self, position: &Position) -> Result<Option<(Deduction, Facts)>> {
        let groups = &self.groups;
        let (start, mut useful) = (Rounds::settled(groups, position), groups.set([]));
        for choice in position.open.iter() {
            self.run.check()?;
            let mut rounds = start.clone();
            rounds.position.open.remove(choice);
            if !matches!(rounds.round(groups, Grade::Medium), Ok(false)) {
                useful.insert(choice);
            }
        }
        match self.what_if(position, &groups.placing_each(&useful))? {
            None => self.what_if(position, &groups.placing_each(&(&position.open - &useful))),
            found => Ok(found),
        }
    }

    /// The shortest what-if that refutes one of the candidates.
    pub(crate) fn what_if(
        &self,
        position: &Position,
        candidates: &[Facts],
    ) -> Result<Option<(Deduction, Facts)>> {
        let groups = &self.groups;
        let found = WhatIf::find(groups, position, candidates, self.run)?;
        let Some(what_if) = found.into_iter().next() else { return Ok(None) };
        let (supposed, none) = (what_if.supposed.clone(), groups.set([]));
        let links = what_if.links(groups, position);
        let account = |link: &Link| {
            Speaker { groups, position: &link.before }.account(&link.reason, link.facts.as_ref())
        };
        let accounts = links.iter().map(account).collect_vec();
        // Of all that a piece rules out, the reader needs the squares in the groups that come up later.
        let told = |mut account: Account, before: &Position, facts: &Facts, next: usize| {
            let later = accounts[next..].iter().flat_map(|account| &account.uses).copied();
            let needed =
                accounts[next..].iter().fold(groups.union(later), |all, it| &all | &it.focus);
            let after = links.get(next).map_or(&before.open, |link| &link.before.open);
            let lost = &(&(&(&before.open - after) - &facts.place) - &facts.exclude) & &needed;
            if !lost.is_empty() {
                account.text += &format!(" That rules out {}.", groups.exclusions(&lost));
            }
            (account, Facts { place: facts.place.clone(), exclude: &facts.exclude | &lost })
        };
        let text = match supposed.place.is_empty() {
            true => format!(
                "Suppose that there is no {} on {}.",
                groups.noun(&supposed.exclude),
                groups.square_list(&supposed.exclude, "or")
            ),
            false => format!("Suppose that there is {}.", groups.all_of(&supposed.place)),
        };
        let opening = Account::new(Technique::Suppose, text, &supposed.place | &supposed.exclude);
        let (opening, facts) = told(opening, position, &supposed, 0);
        let (mut chain, mut text) =
            (vec![self.deduction(opening, Grade::Easy, position, &facts)], String::new());
        for (next, (link, account)) in (1..).zip(links.iter().zip(&accounts)) {
            if link.facts.is_none() {
                text = Speaker { groups, position: &link.before }.what_if(
                    &supposed,
                    &chain,
                    &link.reason,
                );
            }
            let facts =
                link.facts.clone().unwrap_or(Facts { place: none.clone(), exclude: none.clone() });
            let grade = match &link.reason {
                Reason::LastSquares(_) if facts.place.is_empty() => Grade::Medium,
                reason => reason.grade(),
            };
            let (account, facts) = told(account.clone(), &link.before, &facts, next);
            chain.push(self.deduction(account, grade, &link.before, &facts));
        }
        let uses = accounts.iter().flat_map(|account| &account.uses).copied().unique().collect();
        let focus = accounts.last().map_or(none, |conflict| conflict.focus.clone());
        let account = Account { uses, ..Account::new(Technique::WhatIf, text, focus) };
        let facts = Facts { place: supposed.exclude, exclude: supposed.place };
        let deduction = self.deduction(account, Grade::Expert, position, &facts);
        Ok(Some((Deduction { chain, ..deduction }, facts)))
    }

    /// A piece that no solution lacks, in a group with few squares; or else all that none has.
    fn search(&mut self, position: &Position) -> Result<Option<(Deduction, Facts)>> {
        if !self.searches || self.found.is_empty() && !self.is_solvable(position)? {
            return Ok(None);
        }
        let squares_beside = |groups: &Groups, choice: Choice| {
            groups.limits[choice].iter().map(|&it| position.open_in(groups, it).len()).min()
        };
        let order = position.open.iter().sorted_by_cached_key(|&c| squares_beside(&self.groups, c));
        let (mut place, mut exclude) = (self.groups.set([]), self.groups.set([]));
        for choice in order {
            let mut without = position.clone();
            without.open.remove(choice);
            if self.found.iter().all(|it| it.contains(choice)) && !self.is_solvable(&without)? {
                place.insert(choice);
                break;
            }
        }
        for choice in position.open.iter().filter(|_| place.is_empty()) {
            if !self.found.iter().any(|solution| solution.contains(choice))
                && !self.is_solvable(&position.with(&self.groups, choice))?
            {
                exclude.insert(choice);
            }
        }
        let groups = &self.groups;
        let text = match (place.is_empty(), exclude.is_empty()) {
            (true, true) => return Ok(None),
            (true, false) => format!("with {}", groups.any_of(&exclude)),
            (false, _) => format!("without {}", groups.all_of(&place)),
        };
        let account = Account {
            technique: Technique::Search,
            text: format!("A search of all cases finds no solution {text}."),
            uses: (0..groups.all.len()).filter(|&it| position.need(groups, it) > 0).collect(),
            focus: groups.set([]),
            gist: String::new(),
        };
        let facts = Facts { place, exclude };
        Ok(Some((self.deduction(account, Grade::Search, position, &facts), facts)))
    }

    fn is_solvable(&mut self, position: &Position) -> Result<bool> {
        let solution = self.solutions(position, 1)?.pop();
        self.found.extend(solution.as_ref().map(|solution| self.groups.choices(solution)));
        Ok(solution.is_some())
    }

    fn deduction(
        &self,
        account: Account,
        grade: Grade,
        before: &Position,
        facts: &Facts,
    ) -> Deduction {
        let (groups, mut after) = (&self.groups, before.clone());
        after.note(facts);
        let live = groups.squares(&(&after.open | &after.chosen));
        let squares = groups.puzzle().board().squares();
        Deduction {
            technique: account.technique,
            grade,
            text: account.text,
            gist: account.gist,
            open: before.open.len() as f32 / groups.usable().len() as f32,
            uses: account.uses.into_iter().map(|group| groups.label(group)).unique().collect(),
            focus: groups.squares(&account.focus),
            placed: groups.pieces(&facts.place).collect(),
            excluded: groups.pieces(&facts.exclude).collect(),
            chain: Vec::new(),
            placement: groups.compiled.placement(&after.chosen.iter().collect_vec()),
            empty: squares.filter(|square| live.binary_search(square).is_err()).collect(),
        }
    }
}
