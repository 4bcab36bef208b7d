//! The sorts of value that the keys of rules take.

/// What a key's value looks like. Its flag, its entry in the schema and its control follow from that.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// True or false.
    Switch,
    /// True, false or `total`.
    Cover,
    /// A whole number from 0.
    Number,
    /// The same, or `any` for no rule.
    NumberOrAny,
    /// A number, or a range such as `0..1`.
    Range,
    /// A list of squares.
    Squares,
    /// One of a few words.
    Word {
        /// What `--help` calls the value.
        placeholder: &'static str,
        /// The words, with the default first.
        words: fn() -> Vec<String>,
    },
}
