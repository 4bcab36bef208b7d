//! The groups of a file. Keys know them only by their numbers, so taking one out renumbers the rest.

use std::collections::BTreeSet;

use serde_json::Value;

use super::file::File;
use crate::write::keys::Keys;

/// Takes out of the file, and out of `before`, the groups that `after` lacks. The later ones then keep
/// their own lines and comments, rather than each be written over the one before it.
pub fn remove_lost(file: &mut File, before: &mut Keys, after: &Keys) {
    let mut number = 1;
    for _ in count(after)..count(before) {
        while number <= count(after) && keys_of(before, number) == keys_of(after, number) {
            number += 1;
        }
        file.remove_all(&["group".into(), number.to_string()]);
        before.0.retain(|(path, _)| number_of(path) != Some(number));
        for (path, _) in &mut before.0 {
            if let Some(later) = number_of(path).filter(|&other| other > number) {
                path[1] = (later - 1).to_string();
            }
        }
    }
}

fn number_of(path: &[String]) -> Option<usize> {
    match path {
        [list, number, _] if list == "group" => number.parse().ok(),
        _ => None,
    }
}

fn count(keys: &Keys) -> usize {
    let numbers = keys.0.iter().filter_map(|(path, _)| number_of(path));
    BTreeSet::from_iter(numbers).len()
}

fn keys_of(keys: &Keys, number: usize) -> Vec<(&String, &Value)> {
    let own = keys.0.iter().filter(|(path, _)| number_of(path) == Some(number));
    own.map(|(path, value)| (&path[2], value)).collect()
}
