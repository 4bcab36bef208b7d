//! What groups, pieces and squares are called in a sentence.

use std::fmt::Display;

use itertools::{Itertools, chain};

use super::groups::{Groups, Origin};
use super::set::Set;
use crate::model::{Division, Square, Standard};

/// A longer list of squares is cut short.
const MOST_LISTED: usize = 16;

/// `a, b and c`, with that or another conjunction.
pub(super) fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    match &items.into_iter().collect_vec()[..] {
        [] => String::new(),
        [only] => only.to_string(),
        [others @ .., last] => format!("{} {conjunction} {last}", others.iter().format(", ")),
    }
}

/// The one or the other, by the number of things.
pub(super) fn by_number<'a>(number: usize, one: &'a str, many: &'a str) -> &'a str {
    if number == 1 { one } else { many }
}

pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Groups {
    /// In order.
    pub(crate) fn squares(&self, choices: &Set) -> Vec<Square> {
        choices.iter().map(|choice| self.piece(choice).square).sorted().dedup().collect()
    }

    /// `c3, d3 or e3`.
    pub(super) fn square_list(&self, choices: &Set, conjunction: &str) -> String {
        let mut names = self.squares(choices).iter().map(Square::to_string).collect_vec();
        if names.len() > MOST_LISTED {
            let more = names.split_off(MOST_LISTED / 2).len();
            names.push(format!("{more} other squares"));
        }
        listed(names, conjunction)
    }

    /// The kind of these choices, or `piece` if they are of several.
    pub(super) fn noun(&self, choices: &Set) -> &str {
        match choices.iter().map(|choice| self.piece(choice).kind).all_equal_value() {
            Ok(kind) => self.puzzle().kinds()[kind].noun(),
            Err(_) => "piece",
        }
    }

    /// The built-in piece that all of these choices are, if there is one.
    pub(super) fn standard(&self, choices: &Set) -> Option<Standard> {
        let kind = choices.iter().map(|choice| self.piece(choice).kind).all_equal_value().ok()?;
        Standard::named(self.puzzle().kinds()[kind].name())
    }

    /// `star` or `stars`. Only a built-in name is known to be an English noun.
    pub(super) fn nouns(&self, choices: &Set, number: usize) -> String {
        match self.noun(choices) {
            noun if number == 1 => noun.into(),
            noun @ "piece" => format!("{noun}s"),
            noun if Standard::named(noun.rsplit('-').next().unwrap_or(noun)).is_none() => {
                format!("{noun} pieces")
            }
            noun if noun.ends_with('z') => format!("{noun}es"),
            noun => format!("{noun}s"),
        }
    }

    /// `a star`, `2 stars`, or with `more`, `2 more stars`.
    pub(super) fn amount(&self, choices: &Set, number: u32, more: bool) -> String {
        let nouns = self.nouns(choices, number as usize);
        match (number, more) {
            (_, true) => format!("{number} more {nouns}"),
            (1, _) if nouns.starts_with(['a', 'e', 'i', 'o']) => format!("an {nouns}"),
            (1, _) => format!("a {nouns}"),
            _ => format!("{number} {nouns}"),
        }
    }

    /// The choices, kind by kind.
    pub(super) fn by_kind(&self, choices: &Set) -> Vec<Set> {
        let kinds = choices.iter().chunk_by(|&choice| self.piece(choice).kind);
        kinds.into_iter().map(|(_, choices)| self.set(choices)).collect()
    }

    /// `a rook on c3 or d3, or a king on c3`.
    pub(super) fn any_of(&self, choices: &Set) -> String {
        let of_kind = |set: &Set| {
            format!("{} on {}", self.amount(set, 1, false), self.square_list(set, "or"))
        };
        self.by_kind(choices).iter().map(of_kind).join(", or ")
    }

    /// `a star on c3`, or `stars on c3 and e3`.
    pub(super) fn all_of(&self, choices: &Set) -> String {
        let of_kind = |set: &Set| {
            let pieces = match set.len() {
                1 => self.amount(set, 1, false),
                number => self.nouns(set, number as usize),
            };
            format!("{pieces} on {}", self.square_list(set, "and"))
        };
        self.by_kind(choices).iter().map(of_kind).join(", and ")
    }

    /// What is ruled out: the squares alone, where there is one kind.
    pub(super) fn exclusions(&self, choices: &Set) -> String {
        match self.puzzle().kinds() {
            [_] => self.square_list(choices, "and"),
            _ => self.any_of(choices),
        }
    }

    /// `c3 is empty` or `those squares are empty`. Where another kind could stand there, `that is ruled out`.
    pub(super) fn emptied(&self, choices: &Set) -> String {
        match (self.puzzle().kinds(), &self.squares(choices)[..]) {
            ([_], [square]) => format!("{square} is empty"),
            ([_], _) => "those squares are empty".into(),
            _ => "that is ruled out".into(),
        }
    }

    /// `rank 3`, `file c`, `region B`; or `amount of rook`, `block a1-b2`, `cover of c3`.
    pub(super) fn label(&self, group: usize) -> String {
        let members = &self.all[group].members;
        match self.all[group].origin {
            Origin::Part(division, number) => {
                format!("{division} {}", division.name_of(self.puzzle().board(), number))
            }
            Origin::Named(label) | Origin::Clue(label) => self.labels[label].clone(),
            Origin::Amount => format!("amount of {}", self.noun(members)),
            Origin::Block => {
                let all = self.squares(members);
                format!("block {}", chain!(all.first(), all.last()).dedup().join("-"))
            }
            Origin::Cover(square) => format!("cover of {square}"),
        }
    }

    /// A group as the subject of a sentence.
    pub(super) fn name(&self, group: usize) -> String {
        match self.all[group].origin {
            Origin::Part(division, number) => division.phrase(self.puzzle().board(), number),
            Origin::Named(_) | Origin::Clue(_) => self.label(group),
            Origin::Block => {
                format!("the block of {}", self.square_list(&self.all[group].members, "and"))
            }
            Origin::Amount => "the board".into(),
            Origin::Cover(_) => format!("the {}", self.label(group)),
        }
    }

    /// `regions A and C`, `ranks 2 to 5`, or `rank 3 and file c`.
    pub(super) fn names(&self, groups: &[usize]) -> String {
        let part = |&group: &usize| match self.all[group].origin {
            Origin::Part(division, number) => Some((division, number)),
            _ => None,
        };
        let parts = groups.iter().map(part).collect::<Option<Vec<_>>>().unwrap_or_default();
        let division = parts.iter().map(|part| part.0).all_equal_value();
        let (Ok(division), 2..) = (division, parts.len()) else {
            return listed(groups.iter().map(|&group| self.name(group)), "and");
        };
        let board = self.puzzle().board();
        let (names, word) =
            (parts.iter().map(|part| division.name_of(board, part.1)), division.word(board));
        let is_run = parts.iter().tuple_windows().all(|(a, b)| a.1 + 1 == b.1);
        match (&names.collect_vec()[..], is_run && division != Division::Region) {
            ([first, _, .., last], true) => format!("{word}s {first} to {last}"),
            (names, _) if division.has_adjectives(board) => {
                format!("the {} {word}s", listed(names, "and"))
            }
            (names, _) => format!("{word}s {}", listed(names, "and")),
        }
    }
}
