//! A puzzle as a file that reads back as the same puzzle.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use serde::Serialize;
use standoff_core::{AllowAttacks, Amount, Board, Puzzle, Square, Symmetric, Wrap};

use super::{caption, json, to_line};

/// What a file has beside the puzzle itself.
#[derive(Default)]
pub struct Preamble<'a> {
    /// Its title.
    pub name: Option<&'a str>,
    /// Free text about it.
    pub description: Option<&'a str>,
    /// The name of each piece that it defines, with the keys and values of that table.
    pub definitions: Vec<(&'a str, Vec<(&'static str, String)>)>,
}

type Entries = Vec<(String, String)>;

/// Writes the file.
pub fn write(out: &mut impl Write, puzzle: &Puzzle, preamble: &Preamble) -> io::Result<()> {
    let texts = [("name", preamble.name), ("description", preamble.description)];
    let top = texts.into_iter().filter_map(|(key, text)| Some(entry(key, text?)));
    let mut tables = vec![(String::new(), top.collect()), ("board".into(), board(puzzle.board()))];
    for (name, keys) in &preamble.definitions {
        let entries = keys.iter().map(|(key, value)| entry(key, value));
        tables.push((format!("define.{}", key(name)), entries.collect()));
    }
    let kinds = || puzzle.kinds().iter();
    let amounts = kinds().map(|kind| match kind.amount() {
        Amount::Exactly(number) if i64::try_from(number).is_ok() => entry(kind.name(), number),
        amount => entry(kind.name(), amount.to_string()),
    });
    let given = kinds().filter_map(|kind| squares(kind.name(), kind.given().iter().copied()));
    tables.extend([
        ("pieces".into(), amounts.filter(|_| caption::stars(puzzle).is_none()).collect()),
        ("given".into(), given.collect()),
        ("rules".into(), rules(puzzle)),
    ]);
    let filled = tables.iter().filter(|(_, entries): &&(_, Entries)| !entries.is_empty());
    for (place, (name, entries)) in filled.enumerate() {
        if !name.is_empty() {
            writeln!(out, "{}[{name}]", if place > 0 { "\n" } else { "" })?;
        }
        entries.iter().try_for_each(|(key, value)| writeln!(out, "{key} = {value}"))?;
    }
    Ok(())
}

/// The labels of the regions, a line for each rank from the top, if all are letters or digits.
pub fn region_rows(board: &Board) -> Option<Vec<String>> {
    let labels = board.regions();
    let is_plain = |label: &String| label.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let gap = if labels.iter().all(|label| label.len() == 1) { "" } else { " " };
    let rows = label_rows(board).map(|row| row.join(gap));
    (!labels.is_empty() && labels.iter().all(is_plain)).then(|| rows.collect())
}

fn label_rows(board: &Board) -> impl Iterator<Item = Vec<&str>> {
    board.rows().map(|row| row.map(|square| board.region(square).unwrap_or("#")).collect())
}

fn board(board: &Board) -> Entries {
    let is_regular =
        board.width() == board.height() && board.regions().len() == board.width() as usize;
    let shape = match region_rows(board).filter(|_| is_regular) {
        Some(rows) => ("regions".into(), format!("\"\"\"\n{}\n\"\"\"", rows.join("\n"))),
        None if !board.regions().is_empty() => {
            let rows: String = label_rows(board).map(|row| format!("  {},\n", list(row))).collect();
            ("regions".into(), format!("[\n{rows}]"))
        }
        None if board.width() == board.height() => entry("size", board.width()),
        None => entry("size", board.to_string()),
    };
    let wrap = (board.wrap() != Wrap::None).then(|| entry("wrap", board.wrap().to_string()));
    let more = [wrap, squares("holes", board.holes()), squares("walls", board.walls())];
    [shape].into_iter().chain(more.into_iter().flatten()).collect()
}

fn rules(puzzle: &Puzzle) -> Entries {
    let rules = puzzle.rules();
    let numbers = match caption::stars(puzzle) {
        Some(stars) => vec![("stars", Some(stars))],
        None => vec![
            ("per_rank", rules.per_rank()),
            ("per_file", rules.per_file()),
            ("per_region", rules.per_region()),
        ],
    };
    let numbers = numbers
        .into_iter()
        .chain([("cover_times", Some(rules.cover_times()).filter(|&times| times != 1))]);
    let mut entries: Entries =
        numbers.filter_map(|(key, number)| Some(entry(key, number?))).collect();
    entries.extend(rules.total_cover().then(|| entry("cover", "total")));
    let flags = [
        ("cover", rules.cover() && !rules.total_cover()),
        ("equal", rules.equal()),
        ("see_through", rules.see_through()),
    ];
    entries.extend(flags.into_iter().filter(|flag| flag.1).map(|(key, flag)| entry(key, flag)));
    entries.extend(
        rules.targets().map(|all| ("targets".into(), list(all.iter().map(Square::to_string)))),
    );
    let counts = [("attacks", rules.attacks()), ("attacked_by", rules.attacked_by())];
    // A rule that counts attacks allows them all, unless the file says otherwise.
    let has_counts = counts.iter().any(|(_, range)| range.is_some());
    entries.extend(counts.into_iter().filter_map(|(key, pieces)| Some(range(key, pieces?))));
    if rules.allow_attacks() != if has_counts { AllowAttacks::All } else { AllowAttacks::None } {
        entries.push(entry("allow_attacks", rules.allow_attacks().to_string()));
    }
    if rules.symmetric() != Symmetric::None {
        entries.push(entry("symmetric", rules.symmetric().to_string()));
    }
    entries
}

fn range(key: &str, range: RangeInclusive<u32>) -> (String, String) {
    match range.into_inner() {
        (least, most) if least == most => entry(key, least),
        (least, u32::MAX) => entry(key, format!("{least}..")),
        (least, most) => entry(key, format!("{least}..{most}")),
    }
}

fn squares(name: &str, squares: impl Iterator<Item = Square>) -> Option<(String, String)> {
    let names: Vec<_> = squares.map(|square| square.to_string()).collect();
    (!names.is_empty()).then(|| (key(name), list(names)))
}

fn entry(name: &str, content: impl Serialize) -> (String, String) {
    (key(name), value(content))
}

fn key(name: &str) -> String {
    let is_bare = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte));
    if is_bare && !name.is_empty() { name.into() } else { value(name) }
}

fn list(items: impl IntoIterator<Item = impl Serialize>) -> String {
    format!("[{}]", items.into_iter().map(value).collect::<Vec<_>>().join(", "))
}

/// Strings, numbers and truth values are written alike in JSON and TOML.
fn value(value: impl Serialize) -> String {
    to_line(|out| json::write(out, &value))
}
