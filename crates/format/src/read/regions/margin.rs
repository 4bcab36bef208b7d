//! The text around a grid: titles, comments, and the other keys of a program's data.
//!
//! None of it is passed over if it could change the puzzle. A number of stars is read, a number that
//! might be one is kept as a doubt, and any other rule is refused.

use super::Grid;
use super::grid::most_stars;
use crate::failure::Result;
use crate::source::Text;

/// After these words, a number tells which puzzle this is.
const SERIALS: [&str; 12] = [
    "#", "book", "day", "id", "index", "level", "no", "number", "page", "puzzle", "version", "week",
];

/// After these, a number of stars may tell how hard it is.
const RATINGS: [&str; 3] = ["difficulty", "grade", "rating"];

/// Keys that would change the puzzle, and whose values each program writes in its own way.
const RULES: [&str; 16] = [
    "blocked",
    "clue",
    "cylinder",
    "fixed",
    "given",
    "hole",
    "initial",
    "placed",
    "prefilled",
    "preplaced",
    "preset",
    "shaded",
    "toroidal",
    "torus",
    "wall",
    "wrap",
];

/// The grid with what these lines say of it.
pub(super) fn read(mut grid: Grid, lines: impl IntoIterator<Item = Text>) -> Result<Grid> {
    let most = most_stars(grid.size);
    let mut is_contradicted = false;
    for line in lines {
        let words = words(&line);
        refuse_rule(&line, &words)?;
        match (stated_stars(&words, most), grid.stars) {
            (Some(stars), Some(earlier)) if stars != earlier => {
                (is_contradicted, grid.doubt) = (true, Some(line.place().clone()));
            }
            (Some(stars), _) => grid.stars = Some(stars),
            (None, _) if may_state_stars(&words, most) => {
                grid.doubt.get_or_insert(line.place().clone());
            }
            (None, _) => {}
        }
    }
    grid.stars.take_if(|_| is_contradicted);
    Ok(grid)
}

/// In lower case, with `:` for an equals sign too, and `star` for its plural and its signs. The parts
/// of `starCount` and `2star` are words, but a date or a decimal is one.
fn words(line: &str) -> Vec<String> {
    let characters = Vec::from_iter(line.chars());
    let mut spaced = String::new();
    for (at, &character) in characters.iter().enumerate() {
        let before = at.checked_sub(1).map_or(' ', |at| characters[at]);
        let after = characters.get(at + 1).copied().unwrap_or(' ');
        match character {
            '.' | '-' | ':' if before.is_numeric() && after.is_numeric() => spaced.push('.'),
            '★' | '☆' | '⭐' | '🌟' => spaced += " star ",
            '*' if before.is_numeric() && !after.is_numeric() => spaced += " star ",
            '-' if before.is_numeric() => spaced += " - ",
            ':' | '=' => spaced += " : ",
            '#' => spaced += " # ",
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
    let singular = |word: &str| if word == "stars" { "star".into() } else { word.to_owned() };
    spaced.split_whitespace().map(singular).collect()
}

fn number(word: &str) -> Option<u32> {
    const SPELT: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
    (1..).zip(SPELT).find(|&(_, spelt)| spelt == word).map(|it| it.0).or(word.parse().ok())
}

/// The word before a place, not counting a colon.
fn word_before(words: &[String], at: usize) -> &str {
    words[..at].iter().rfind(|word| *word != ":").map_or("", String::as_str)
}

/// `stars: 2`, `star_rating=2`, `2 stars`, `2-star`, `2★` or `two stars`. A number that has no room
/// on the board is a rating or a total, unless its key is plainly `stars`.
fn stated_stars(words: &[String], most: u32) -> Option<u32> {
    let word = |at: usize| words.get(at).map_or("", String::as_str);
    let fits = |stars: &u32| (1..=most).contains(stars);
    let assigned = (1..words.len()).filter(|&at| word(at) == ":").find_map(|at| {
        let is_of_key = |word: &&String| word.chars().all(char::is_alphabetic);
        let key = Vec::from_iter(words[..at].iter().rev().take_while(is_of_key).take(4));
        let is_named = key.iter().any(|word| ["star", "starcount", "numstars"].contains(&&***word));
        let is_other = key.iter().any(|word| *word == "battle" || *word == "difficulty");
        let stars = number(word(at + 1)).filter(|_| is_named && !is_other)?;
        (fits(&stars) || key == ["star"]).then_some(stars)
    });
    let counted = || {
        let is_counted = |&at: &usize| {
            let before = word_before(words, at);
            let has_unit = match word(at + 1) {
                "-" => word(at + 2) == "star",
                next => next == "star" && word(at + 2) != "battle",
            };
            has_unit && !SERIALS.contains(&before) && !RATINGS.contains(&before)
        };
        (0..words.len()).filter(is_counted).find_map(|at| number(word(at)).filter(fits))
    };
    assigned.or_else(counted)
}

/// Whether some number is one that the stars could be, other than the usual one.
fn may_state_stars(words: &[String], most: u32) -> bool {
    words.iter().enumerate().any(|(at, word)| {
        number(word).is_some_and(|number| (2..=most).contains(&number))
            && !SERIALS.contains(&word_before(words, at))
    })
}

fn refuse_rule(line: &Text, words: &[String]) -> Result<()> {
    let is_rule = |word: &String| {
        RULES
            .iter()
            .any(|rule| word.strip_prefix(rule).is_some_and(|ending| ["", "s"].contains(&ending)))
    };
    let is_on = |word: &String| !["false", "none", "null", "no", "0"].contains(&&**word);
    let (key, value) = words.split_at(words.iter().position(|word| word == ":").unwrap_or(0));
    let rule = key.iter().find(|word| is_rule(word) && value.get(1).is_some_and(is_on));
    let shape =
        || words.iter().find(|word| key.is_empty() && word.starts_with("tor") && is_rule(word));
    match rule.or_else(shape) {
        Some(word) => Err(line
            .error(format!("`{word}` could change the puzzle, and is not read beside a grid"))
            .help("take it out, and state it in a puzzle file or by --given, --holes or --wrap")),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_states_its_stars_or_might_or_does_not() {
        for (line, stars, might) in [
            ("10x10, 2 stars", Some(2), true),
            ("2-Star Battle no. 7", Some(2), true),
            ("Hard 3★", Some(3), true),
            ("Two stars", Some(2), true),
            ("Level 4 stars: 2", Some(2), true),
            ("star_rating=2", Some(2), true),
            ("const starsPerRow = 3;", Some(3), true),
            ("# From my notebook (9x9/2★)", Some(2), true),
            ("14x14 3*", Some(3), true),
            ("stars: 9", Some(9), false),
            ("Star Battle 2", None, true),
            ("Star Battle: 2", None, true),
            ("difficulty: 2 stars", None, true),
            ("k=2", None, true),
            ("Rated 5 stars", None, false),
            ("Level 3, Star Battle", None, false),
            ("Queens #2, starts at noon", None, false),
            ("Level 3 ⭐", None, false),
            ("2026-02-03, 2:30", None, false),
        ] {
            let words = words(line);
            assert_eq!(
                (stated_stars(&words, 3), may_state_stars(&words, 3)),
                (stars, might),
                "{line}"
            );
        }
    }
}
