//! What one line beside a grid says, as far as its words tell.

use standoff_core::Square;

use super::grid::most_stars;
use crate::read::size::Size;

/// After these words, a number tells which puzzle this is.
const SERIALS: &str = "# book day id index level no number page puzzle version week";

/// After these, a number of stars is no rule, as in `rated 2 stars` or `no two stars touch`.
const NO_RULES: &str = "difficulty grade no rated rating";

/// These may stand beside `stars` in a key that states the rule, as in `const numStarsPerRow`.
const QUALIFIERS: &str = "battle col column const count each in int let line n num number of per \
    puzzle rating region row unit var";

/// Keys that would change the puzzle, and whose values each program writes in its own way.
const RULES: &str = "blocked clue disabled fixed forbidden given hole initial mask obstacle placed \
    prefilled preplaced preset shaded starting wall wrap";

/// Other boards and other pieces.
const SHAPES: &str = "antiking antiknight cylinder cylindrical toroidal torus";
const PIECES: &str = "bishop king knight rook";

/// A list that has something in it.
const LIST: &str = "[";

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word || Some(known) == word.strip_suffix('s'))
}

/// The words of a line in lower case, with `:` for an equals sign too, `,` for whatever parts
/// phrases, and `star` for its signs. The parts of `starCount` and `2star` are words, but a date or a
/// decimal is one.
pub(super) struct Words {
    words: Vec<String>,
    size: Size,
}

impl Words {
    /// Those of a line beside a grid of this size.
    pub(super) fn new(line: &str, size: Size) -> Self {
        let characters = Vec::from_iter(line.chars());
        let mut spaced = String::new();
        for (at, &character) in characters.iter().enumerate() {
            let before = at.checked_sub(1).map_or(' ', |at| characters[at]);
            let after = characters.get(at + 1).copied().unwrap_or(' ');
            match character {
                '.' | '-' | ':' if before.is_numeric() && after.is_numeric() => {
                    spaced.push(character)
                }
                '★' | '☆' | '⭐' | '🌟' => spaced += " star ",
                '*' if before.is_numeric() && !after.is_numeric() => spaced += " star ",
                '-' if before.is_numeric() => spaced += " - ",
                '-' if before.is_alphabetic() => spaced.push(' '),
                ':' | '=' => spaced += " : ",
                '#' if after.is_numeric() => spaced += " # ",
                '[' | '{' if !"]}".contains(after) => spaced += " [ ",
                '(' | ')' | ',' | ';' | '/' | '|' | '-' | '–' | '—' => spaced += " , ",
                _ if !character.is_alphanumeric() => spaced.push(' '),
                _ => {
                    let is_new_word = before.is_alphanumeric()
                        && before.is_numeric() != character.is_numeric()
                        || before.is_lowercase() && character.is_uppercase();
                    spaced.extend(is_new_word.then_some(' '));
                    spaced.extend(character.to_lowercase());
                }
            }
        }
        Self { words: spaced.split_whitespace().map(Into::into).collect(), size }
    }

    /// The word at a place, which may be before the first.
    fn at(&self, place: usize) -> &str {
        self.words.get(place).map_or("", String::as_str)
    }

    fn places(&self) -> impl Iterator<Item = usize> + use<> {
        0..self.words.len()
    }

    /// The word before a place, not counting a colon.
    fn before(&self, place: usize) -> &str {
        let back = |steps| self.at(place.wrapping_sub(steps));
        if back(1) == ":" { back(2) } else { back(1) }
    }

    fn number(&self, place: usize) -> Option<u32> {
        const SPELT: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
        let word = self.at(place);
        let spelt = (1..).zip(SPELT).find(|&(_, spelt)| spelt == word).map(|it| it.0);
        spelt.or(word.strip_suffix(".0").unwrap_or(word).parse().ok())
    }

    fn fits(&self, stars: u32) -> bool {
        (1..=most_stars(self.size)).contains(&stars)
    }

    /// Whether the word is `star`, and not in the name of the game.
    fn is_star(&self, place: usize) -> bool {
        is_among("star starcount nstar numstar", self.at(place)) && self.at(place + 1) != "battle"
    }

    /// Each number of stars that the line states.
    pub(super) fn stars(&self) -> impl Iterator<Item = u32> {
        self.places().filter_map(|place| self.assigned(place).or_else(|| self.counted(place)))
    }

    /// `stars: 2` or `star_rating=2`, from the place of `star`. A number that has no room on the board
    /// may be a total, unless its key is plainly `stars`.
    fn assigned(&self, place: usize) -> Option<u32> {
        let before = Some(self.at(place.wrapping_sub(1))).filter(|_| self.is_star(place))?;
        let is_qualified = before.starts_with(char::is_alphabetic);
        let colon = (place + 1..).find(|&later| !is_among(QUALIFIERS, self.at(later)))?;
        let is_key = self.at(colon) == ":" && (!is_qualified || is_among(QUALIFIERS, before));
        let is_plain = !is_qualified && colon == place + 1;
        self.number(colon + 1).filter(|&stars| is_key && (is_plain || self.fits(stars)))
    }

    /// `2 stars`, `2-star`, `2★`, `two stars` or `9x9-2★`, from the place of the number.
    fn counted(&self, place: usize) -> Option<u32> {
        let after_serial = self.at(place).split_once('-').and_then(|(serial, stars)| {
            stars.parse().ok().filter(|_| serial.parse().is_ok_and(|serial| !self.fits(serial)))
        });
        let stars = self.number(place).or(after_serial).filter(|&stars| self.fits(stars))?;
        let is_serial = after_serial.is_none() && is_among(SERIALS, self.at(place.wrapping_sub(1)));
        let has_unit = match self.at(place + 1) {
            "-" => self.at(place + 2) == "star",
            "stars" => self.at(place + 2) != ":",
            _ => self.is_star(place + 1) && !is_serial,
        };
        (has_unit && !is_among(NO_RULES, self.before(place))).then_some(stars)
    }

    /// Whether it speaks of stars at all.
    pub(super) fn has_star(&self) -> bool {
        self.places().any(|place| self.is_star(place))
    }

    /// Whether some number is one that the stars could be, other than the usual one.
    pub(super) fn has_fitting_number(&self) -> bool {
        self.places().any(|place| {
            self.number(place).is_some_and(|number| number > 1 && self.fits(number))
                && !is_among(SERIALS, self.before(place))
        })
    }

    /// A word that begins another rule than the stars.
    pub(super) fn rule(&self) -> Option<&str> {
        /// A value stands at most this many words after its key.
        const REACH: usize = 5;
        let is_square = |place: usize| {
            let square = [self.at(place), self.at(place + 1)].concat().parse::<Square>();
            self.number(place + 1).is_some()
                && square
                    .is_ok_and(|it| it.file() < self.size.width && it.rank() < self.size.height)
        };
        let is_value = |place: usize| {
            let is_index = |number| (1..=self.size.width * self.size.height).contains(&number);
            [LIST, ",", "true", "yes", "on"].contains(&self.at(place))
                || self.number(place).is_some_and(is_index)
        };
        let is_rule = |&place: &usize| {
            let (word, mut after) = (self.at(place), place + 1..place + REACH);
            let value = after.clone().find(|&later| self.at(later) == ":").map(|colon| colon + 1);
            let is_off = is_among("0 false no none null off", self.at(place + 2))
                && value == Some(place + 2);
            let is_counted =
                self.number(place.wrapping_sub(1)).is_some() || self.before(place) == "anti";
            (is_among(SHAPES, word)
                || is_among(PIECES, word) && (is_counted || value == Some(place + 2)))
                && !is_off
                || is_among(RULES, word) && (value.is_some_and(is_value) || after.any(is_square))
                || is_among("queen star", word)
                    && is_among("at on", self.at(place + 1))
                    && is_square(place + 2)
        };
        self.places().find(is_rule).map(|place| self.at(place))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(line: &str) -> Words {
        Words::new(line, Size { width: 12, height: 12 })
    }

    #[test]
    fn a_line_states_its_stars() {
        for line in [
            "10x10, 2 stars",
            "2-Star Battle no. 7",
            "Hard 2★",
            "Two stars",
            "Level 3 stars: 2",
            "star_rating=2",
            "const starsPerRow = 2;",
            "STARS_PER_ROW = 2",
            "# From my notebook (9x9/2★)",
            "14x14 2*",
            "# 2 stars",
            "Puzzle: 2★",
            "Star Battle puzzle (2★)",
            "Daily puzzle - two stars",
            "9x9-2★",
            "#12-2 stars",
            "stars: 2.0",
        ] {
            assert_eq!(Vec::from_iter(words(line).stars()), [2], "{line}");
        }
        assert_eq!(Vec::from_iter(words("stars: 9").stars()), [9]);
    }

    #[test]
    fn a_line_may_only_hint_at_them_or_not_even_that() {
        for (line, hints) in [
            ("Star Battle 2", true),
            ("Star Battle: 2", true),
            ("difficulty: 2 stars", true),
            ("k=2", true),
            ("Rated 5 stars", true),
            ("Level 3 ⭐", true),
            ("Stars: ★★", true),
            ("Double star", true),
            ("starsEarned: 2", true),
            ("No two stars touch", true),
            ("1-2 stars", true),
            ("Level 3, Star Battle", false),
            ("Queens #2, starts at noon", false),
            ("2026-02-03, 2:30", false),
        ] {
            let words = words(line);
            assert_eq!(words.stars().count(), 0, "{line}");
            assert_eq!(words.has_star() || words.has_fitting_number(), hints, "{line}");
        }
    }

    #[test]
    fn a_rule_is_told_from_prose() {
        for (line, rule) in [
            ("Given b4", Some("given")),
            ("givens = [(0,1)]", Some("givens")),
            ("{size: 9, blockedCells: [[0,1]], grid:", Some("blocked")),
            ("wrap: true", Some("wrap")),
            ("variant: torus", Some("torus")),
            ("Anti-knight, 2 stars", Some("knight")),
            ("9 rooks", Some("rooks")),
            ("2 stars, star at b4", Some("star")),
            ("givens = []", None),
            ("toroidal: false", None),
            ("Wall Street Journal: Monday", None),
            ("Clue: start in the corner", None),
            ("Fixed: typo in row 3", None),
            ("Initial release: 2024", None),
        ] {
            assert_eq!(words(line).rule(), rule, "{line}");
        }
    }
}
