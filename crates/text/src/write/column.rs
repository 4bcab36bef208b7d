//! The columns of a table.

/// A column's heading and shape.
#[derive(Clone, Debug)]
pub struct Column {
    /// The heading for people.
    pub title: String,
    /// The heading for programs.
    pub key: String,
    /// Numbers keep to the right.
    pub is_numeric: bool,
    /// The least width in text.
    pub width: usize,
}

impl Column {
    /// A column of names.
    pub fn names(title: &str) -> Self {
        Self { title: title.to_owned(), key: title.to_owned(), is_numeric: false, width: 0 }
    }

    /// A column of numbers.
    pub fn numbers(title: &str) -> Self {
        Self { is_numeric: true, ..Self::names(title) }
    }

    /// Gives it another heading for programs.
    pub fn keyed(self, key: &str) -> Self {
        Self { key: key.to_owned(), ..self }
    }

    /// Leaves room for rows that are yet to come.
    pub fn at_least(self, width: usize) -> Self {
        Self { width, ..self }
    }
}
