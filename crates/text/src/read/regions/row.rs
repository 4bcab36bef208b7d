//! One line of pasted text, as labels.

use unicode_segmentation::UnicodeSegmentation;

/// The cells of a line, of which some may be empty: between the strongest sort of separator that it
/// has, or else one character each.
pub(super) fn cells(line: &str) -> Vec<&str> {
    let trimmed = line.trim();
    let separator = ['\t', '|', ';', ','].into_iter().find(|&sign| trimmed.contains(sign));
    match separator {
        Some(separator) => line.split(separator).map(unquoted).collect(),
        None if trimmed.contains(' ') && trimmed.matches(['"', '\'']).count() != 2 => {
            trimmed.split_whitespace().map(unquoted).collect()
        }
        None => word(unquoted(trimmed)),
    }
}

/// The labels of a line. A row in quotes, as in a list of strings, is taken out of them.
pub(super) fn labels(line: &str) -> Vec<&str> {
    let mut labels = cells(line);
    labels.retain(|cell| !cell.is_empty());
    match labels[..] {
        [only] if only.len() < line.trim().len() => word(only),
        _ => labels,
    }
}

fn word(text: &str) -> Vec<&str> {
    match text.contains(',') || text.contains(' ') {
        true => text.split([',', ' ']).filter(|label| !label.is_empty()).collect(),
        false => text.graphemes(true).collect(),
    }
}

fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches(['"', '\'', '“', '”', '‘', '’']).trim()
}
