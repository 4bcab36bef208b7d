//! The nearest name to one that is misspelt.

use standoff_core::same_name;

use crate::wording::either;

/// The candidate that `typed` most likely means, if any is close.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Longer text is no slip of the finger, and comparing it takes quadratic time.
    const LONGEST: usize = 64;
    let typed = typed.to_lowercase();
    candidates
        .into_iter()
        .filter(|name| typed.len().max(name.len()) <= LONGEST)
        .map(|name| (strsim::normalized_damerau_levenshtein(&typed, &name.to_lowercase()), name))
        .filter(|(likeness, _)| *likeness >= 0.5)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, name)| name)
}

/// Advice for a word that is not among `choices`: the nearest, or else all of them.
pub fn advice(typed: &str, choices: &[&str]) -> String {
    match nearest(typed, choices.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("expected {}", either(choices.iter().map(|name| format!("`{name}`")))),
    }
}

/// The built-in name of a piece that people also know by this one.
pub fn usual_name(typed: &str) -> Option<&'static str> {
    let known = [("castle", "rook"), ("tower", "rook"), ("crown", "queen")];
    known.into_iter().find(|(other, _)| same_name(other, typed)).map(|(_, name)| name)
}
