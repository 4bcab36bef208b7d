//! The lines above a grid: numbers that give its size and stars, titles, and a spreadsheet's `sep=`.

use super::Grid;
use crate::failure::Result;
use crate::read::size::Size;
use crate::source::Text;

/// What the lines above a grid say of it.
#[derive(Default)]
pub(super) struct Heading {
    pub(super) stars: Option<u32>,
    /// Whether they give its size.
    pub(super) has_size: bool,
    /// Whether they have more in them, which is passed over.
    pub(super) has_title: bool,
}

impl Heading {
    /// The grid with what this says of it.
    pub(super) fn above(&self, grid: Grid) -> Grid {
        let stars = grid.stars.or(self.stars);
        grid.with_stars(stars)
            .with_note(self.has_title.then_some("the text above the grid was taken for a title"))
    }
}

/// Fails if the lines give another size than the grid has.
pub(super) fn read(text: &Text, lines: &[&str], size: Size) -> Result<Heading> {
    let (mut heading, mut header, mut first) = (Heading::default(), Vec::new(), None);
    for &line in lines.iter().filter(|line| !is_separator_line(line)) {
        match numbers(line) {
            Some(numbers) => {
                header.extend(numbers);
                first.get_or_insert(line);
            }
            None => {
                heading.has_title = true;
                // k stars need 4k ranks, so a larger number is a rating.
                let fits = |&stars: &u32| stars == 1 || 4 * stars <= size.height;
                heading.stars = heading.stars.or(stars_in_title(line).filter(fits));
            }
        }
    }
    let Size { width, height } = size;
    let is_side = |side: u32| side == width && side == height;
    let stars = match header[..] {
        [] => return Ok(heading),
        [ranks, files] if (ranks, files) == (height, width) => None,
        [side] if is_side(side) => None,
        [ranks, files, regions] if [ranks, files, regions].into_iter().all(is_side) => None,
        [ranks, files, stars] if (ranks, files) == (height, width) => Some(stars),
        [stars, ranks, files] if (ranks, files) == (height, width) => Some(stars),
        [stars, side] | [side, stars] if is_side(side) && stars < side => Some(stars),
        [ranks @ 2..100, files @ 2..100, 1..10] if ranks == files => {
            let message = format!("this header says {files}x{ranks}, but the grid below is {size}");
            return Err(text.part(first.unwrap_or(lines[0])).error(message));
        }
        // The number of a level, or a date.
        _ => return Ok(Heading { has_title: true, ..heading }),
    };
    Ok(Heading { stars: stars.or(heading.stars), has_size: true, ..heading })
}

/// The numbers of a line that has nothing else.
pub(super) fn numbers(line: &str) -> Option<Vec<u32>> {
    let fields = line.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|field| !field.is_empty());
    fields.map(|field| field.trim_matches('"').parse().ok()).collect()
}

fn is_separator_line(line: &str) -> bool {
    line.trim_start_matches([' ', '"']).to_lowercase().starts_with("sep=")
}

/// `2 stars`, `2-star`, `2★`, `stars: 2` or `two stars`.
pub(super) fn stars_in_title(title: &str) -> Option<u32> {
    const WORDS: [&str; 6] = ["one", "two", "three", "four", "five", "six"];
    const RATINGS: [&str; 4] = ["level", "difficulty", "rating", "no"];
    let title = title.to_lowercase().replace(['★', '⭐'], " stars ").replace("star", " star");
    let words = title.split(|c: char| !c.is_alphanumeric() && c != '#');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let number = |word: &str| {
        let spelt = (1..).zip(WORDS).find(|&(_, spelt)| spelt == word).map(|(number, _)| number);
        spelt.or(word.parse().ok()).filter(|number| (1..10).contains(number))
    };
    // In `Level 3, Star Battle` the number is the level's.
    let is_unit = |at: usize| {
        matches!(words[at], "star" | "stars")
            && !(at >= 2 && RATINGS.contains(&words[at - 2]))
            && (words.get(at + 1) != Some(&"battle")
                || title.contains(&format!("{}- star", words[at - 1])))
    };
    let stated = ["stars:", "stars=", "stars =", "stars\":"].iter().any(|key| title.contains(key));
    let after =
        words.windows(2).find_map(|pair| number(pair[1]).filter(|_| stated && pair[0] == "stars"));
    after
        .or_else(|| (1..words.len()).filter(|&at| is_unit(at)).find_map(|at| number(words[at - 1])))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_title_tells_its_stars_only_where_it_is_plain() {
        for (title, stars) in [
            ("10x10, 2 stars", Some(2)),
            ("2-Star Battle no. 7", Some(2)),
            ("Hard 3★", Some(3)),
            ("Two stars", Some(2)),
            ("Level 4 stars: 2", Some(2)),
            ("Level 3, Star Battle", None),
            ("Queens #2, starts at noon", None),
            ("Star Battle 2", None),
            ("Level 3 ⭐", None),
            ("difficulty: 2 stars", None),
        ] {
            assert_eq!(super::stars_in_title(title), stars, "{title}");
        }
    }
}
