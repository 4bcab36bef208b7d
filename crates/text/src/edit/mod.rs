//! A puzzle file as controls change it: each changes its own key, and leaves the rest of the text alone.

mod file;
mod groups;
mod layout;
#[cfg(test)]
mod tests;

use serde_json::Value;
use standoff_core::{Puzzle, Square};

use self::file::File;
use self::layout::Form;
use crate::read::description::Description;
use crate::read::several;
use crate::source::{Text, VALUE};
use crate::write::diagram::Diagram;
use crate::write::keys::{Keys, written};
use crate::write::{ascii, fen, position, to_line};

/// The keys of a file in its own order, whatever they mean, if it is TOML and has any.
pub fn as_typed(text: &str) -> Option<Keys> {
    let value = |node: layout::Node| match node.form {
        Form::Value(value) => Some((usual(node.path), value)),
        _ => None,
    };
    let mut keys = Keys(layout::nodes(text)?.into_iter().filter_map(value).collect());
    if let [Some(width), Some(height)] = ["width", "height"].map(|side| keys.get(&["board", side]))
    {
        keys.set(&["board", "size"], Some(format!("{width}x{height}").replace('"', "")));
        keys.0.retain(|(path, _)| *path != ["board", "width"] && *path != ["board", "height"]);
    }
    Some(keys).filter(|keys| !keys.0.is_empty() || text.trim().is_empty())
}

/// The key that a line of a file belongs to. Lines are counted from 1.
pub fn key_on_line(text: &str, number: usize) -> Option<Vec<String>> {
    let line_of = |at: usize| text[..at].matches('\n').count() + 1;
    let mut nodes = layout::nodes(text)?.into_iter();
    nodes
        .rfind(|node| (line_of(node.key.start)..=line_of(node.span.end)).contains(&number))
        .map(|node| usual(node.path))
}

/// The path with a built-in piece under its own name, as the controls have it.
pub fn respelled(mut path: Vec<String>) -> Vec<String> {
    if let [table @ .., name] = &mut path[..]
        && layout::is_of_kinds(table)
        && let Ok(piece) = crate::read::Catalogue::default().piece(&Text::new(VALUE, &*name))
    {
        *name = piece.name().into();
    }
    path
}

/// `board = 8` gives the size.
fn usual(path: Vec<String>) -> Vec<String> {
    if path == ["board"] { vec!["board".into(), "size".into()] } else { path }
}

/// The file whose keys were `before`, changed to have those `after`. Text that is no TOML, such as a
/// pasted grid, gives way to a new file.
pub fn edited(text: &str, before: &Keys, after: &Keys) -> String {
    let fresh = after.to_string();
    if text.trim().is_empty() || as_typed(text).is_none() {
        return fresh;
    }
    let catalogue = describe(text).map(|it| it.catalogue).unwrap_or_default();
    let mut file = File { text: text.into(), catalogue };
    let mut before = before.clone();
    // The default piece is no longer the default once the file names any.
    let pieces = |keys: &Keys| {
        Vec::from_iter(keys.0.iter().filter(|key| is_under(&key.0, &["pieces"])).cloned())
    };
    if pieces(&before) != pieces(after) && file.find(&["pieces"]).is_none() {
        before.0.retain(|key| !is_under(&key.0, &["pieces"]));
    }
    groups::remove_lost(&mut file, &mut before, after);
    let drawn = redraw(&mut file, &mut before, after);
    change(&mut file, &before, after, &drawn);

    // A key may have been implied by another, or overridden by it, as `stars` is by `per_rank`.
    let Some(wanted) = meaning(&fresh) else { return file.text };
    if meaning(&file.text).as_ref() != Some(&wanted) {
        let rules = |keys: &Keys| {
            Keys(keys.0.iter().filter(|key| is_under(&key.0, &["rules"])).cloned().collect())
        };
        let stated = as_typed(&file.text).unwrap_or_default();
        change(&mut file, &rules(&stated), &rules(after), &[]);
    }
    if meaning(&file.text) == Some(wanted) {
        return file.text;
    }
    layout::comments(text, 0..text.len()) + &fresh
}

/// Makes the changes, but for those of keys that are `drawn`.
fn change(file: &mut File, before: &Keys, after: &Keys, drawn: &[&[&str]]) {
    let is_listed =
        |path: &[String]| !path.is_empty() && !drawn.iter().any(|start| is_under(path, start));
    let mut before = before.clone();
    if before.0.len() == after.0.len() {
        for at in 0..after.0.len() {
            let (old, new) = (&before.0[at].0, &after.0[at].0);
            if let ([table, _, rest @ ..], [same, name, others @ ..]) = (&old[..], &new[..])
                && (table, rest) == (same, others)
                && (layout::is_of_kinds(&old[..1]) || table == "define")
                && before.get(new).is_none()
                && after.get(old).is_none()
            {
                file.rename(&old[..2], name);
                before.0[at].0.clone_from(new);
            }
        }
    }
    // A rule for all kinds gives way to a table of them, or the other way round.
    let clashes = |old: &[String]| {
        let is_nested =
            |new: &[String]| new != old && (new.starts_with(old) || old.starts_with(new));
        is_under(old, &["rules"]) && after.0.iter().any(|(new, _)| is_listed(new) && is_nested(new))
    };
    before.0.extract_if(.., |(old, _)| clashes(old)).for_each(|(old, _)| file.remove_all(&old));
    let is_new =
        |(path, value): &&(Vec<String>, Value)| is_listed(path) && before.get(path) != Some(value);
    for (path, value) in after.0.iter().filter(is_new) {
        file.set(path, &written(&path[path.len() - 1], value));
        if *path == ["board", "size"] {
            for side in ["width", "height"] {
                file.remove(&["board".into(), side.into()]);
            }
        }
    }
    for (path, _) in
        before.0.iter().filter(|(path, _)| is_listed(path) && after.get(path).is_none())
    {
        file.remove(path);
    }
}

/// If the file has a picture of its board, draws that again where it has changed, and says which keys it
/// stands for. What is no puzzle cannot be drawn, so there the picture gives way to lists.
fn redraw(file: &mut File, before: &mut Keys, after: &Keys) -> Vec<&'static [&'static str]> {
    const SIZE: &[&str] = &["board", "size"];
    const DRAWN: [&[&str]; 5] =
        [SIZE, &["board", "holes"], &["board", "walls"], &["board", "clues"], &["given"]];
    let Some(picture) = ["layout", "fen"].into_iter().find_map(|key| file.find(&["board", key]))
    else {
        return Vec::new();
    };
    let was_drawn = Vec::from_iter(DRAWN.into_iter().filter(|path| file.find(path).is_none()));
    // A picture cannot show that some squares are a set, such as `corners`.
    let has_set = |path: &[&str]| {
        let mut items = after.get(path).and_then(Value::as_array).into_iter().flatten();
        items.any(|item| item.as_str().is_some_and(|item| item.parse::<Square>().is_err()))
    };
    let (drawn, listed): (Vec<_>, Vec<_>) =
        DRAWN.into_iter().partition(|path| was_drawn.contains(path) && !has_set(path));
    let is_among =
        |path: &[String], starts: &[&[&str]]| starts.iter().any(|start| is_under(path, start));
    let shown = |keys: &Keys| {
        let is_symbol =
            |path: &[String]| path.get(2).is_some_and(|key| key == "symbol" || key == "side");
        let is_shown = |path: &[String]| {
            path == SIZE
                || path == ["board", "shape"]
                || is_among(path, &was_drawn)
                || is_symbol(path)
        };
        Vec::from_iter(keys.0.iter().filter(|key| is_shown(&key.0)).cloned())
    };
    if shown(before) == shown(after) {
        return drawn;
    }
    let mut unlisted = after.clone();
    unlisted.0.retain(|(path, _)| *path == SIZE || !is_among(path, &listed));
    let puzzle = describe(&unlisted.to_string()).and_then(|it| it.puzzle().ok());
    match puzzle.and_then(|puzzle| drawing(&picture.path[1], &puzzle)) {
        Some(value) => {
            file.set(&picture.path, &value);
            drawn
        }
        None => {
            file.remove(&picture.path);
            before.0.retain(|(path, _)| !is_among(path, &was_drawn));
            Vec::new()
        }
    }
}

/// The value of `layout` or `fen` for the puzzle's board and givens. Only a rectangle has one.
fn drawing(key: &str, puzzle: &Puzzle) -> Option<String> {
    puzzle.board().extent().as_rectangle()?;
    let (mut diagram, givens) = (Diagram::new(puzzle)?, position::givens(puzzle));
    diagram.show(&givens);
    // In a FEN, a digit is a run of empty squares.
    if key == "fen" && puzzle.rules().clues().next().is_some() {
        return None;
    }
    let text =
        to_line(
            |out| if key == "fen" { fen::write(out, &givens) } else { ascii::write(out, &diagram) },
        );
    Some(match key == "fen" || text.contains(['"', '\\']) {
        true => written(key, &text.into()),
        false => format!("\"\"\"\n{text}\n\"\"\""),
    })
}

fn is_under(path: &[String], start: &[&str]) -> bool {
    path.get(..start.len()).is_some_and(|it| it == start)
}

fn describe(text: &str) -> Option<Description> {
    several::only(VALUE, several::parse_all(&Text::new(VALUE, text)).ok()?).ok()
}

fn meaning(text: &str) -> Option<Keys> {
    let description = describe(text)?;
    Some(description.keys(&description.puzzle().ok()?))
}
