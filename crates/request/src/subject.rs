//! The one puzzle that a question is about.

use standoff_core::Puzzle;

use standoff_text::failure::Result;
use standoff_text::phrase::Vocabulary;
use standoff_text::read::description::Description;

use crate::notes;

/// A puzzle on one board, with the description that it was built from.
#[derive(Clone)]
pub struct Subject {
    /// What the user wrote.
    pub description: Description,
    /// What it means.
    pub puzzle: Puzzle,
}

impl Subject {
    /// Fails if the description is for a range of boards, or contradicts itself.
    pub fn new(description: Description) -> Result<Self> {
        Ok(Self { puzzle: description.puzzle()?, description })
    }

    /// How the puzzle was read, and what may be amiss with it.
    pub fn hints(&self, words: Vocabulary) -> Vec<String> {
        let hints = notes::hints(&self.description, &self.puzzle, true);
        hints.iter().filter_map(|hint| hint.advice(words)).collect()
    }

    /// What it is called among several: `puzzle 2 (Tuesday)`.
    pub fn numbered(&self, number: usize) -> String {
        let name = self.description.name.as_ref().map(|name| format!(" ({name})"));
        format!("puzzle {number}{}", name.unwrap_or_default())
    }

    /// All that shapes the puzzle, in a line.
    pub fn summary(&self) -> String {
        notes::summary(&self.description, &self.puzzle)
    }

    /// What the puzzle is called in the progress bar and the summary.
    pub fn title(&self) -> String {
        notes::title(&self.description, &self.puzzle)
    }
}
