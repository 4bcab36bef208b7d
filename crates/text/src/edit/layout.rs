//! Where each key of a TOML file stands.

use std::ops::Range;

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::read::folded;

/// Whether the keys of a table are kinds.
pub fn is_of_kinds(table: &[impl AsRef<str>]) -> bool {
    matches!(
        Vec::from_iter(table.iter().map(AsRef::as_ref))[..],
        ["pieces" | "given" | "only" | "values"] | ["rules", "attacks" | "attacked_by"]
    )
}

/// A key and its value, or a table and its keys.
pub struct Node {
    /// The keys that lead to it. Those that the format fixes are in their usual spelling.
    pub path: Vec<String>,
    /// Its own name, without the names before it in a dotted key or a header.
    pub key: Range<usize>,
    /// The text of its value. A table that is not in braces has none, and this is its name.
    pub span: Range<usize>,
    pub form: Form,
    /// Whether it stands between the braces of a table.
    pub is_in_braces: bool,
}

#[derive(PartialEq)]
pub enum Form {
    Value(Value),
    /// `board = { size = 8 }`
    Braces,
    /// `[board]`
    Header,
    /// `board.size = 8`, or the `define` of `[define.dragon]`
    Implied,
}

/// All the keys and tables in the order of the text, if that is TOML.
pub fn nodes(text: &str) -> Option<Vec<Node>> {
    let mut nodes = Vec::new();
    add(&mut nodes, text, DeTable::parse(text).ok()?.get_ref(), &[], false);
    nodes.sort_by_key(|node| node.key.start);
    Some(nodes)
}

/// Where the tokens of these kinds stand. A comma or a `#` in a string or a comment is none.
pub fn tokens(text: &str, kinds: &[TokenKind]) -> Vec<Range<usize>> {
    let wanted = Source::new(text).lex().filter(|token| kinds.contains(&token.kind()));
    wanted.map(|token| token.span().start()..token.span().end()).collect()
}

/// The comments that begin in a part of the text, each on a line of its own.
pub fn comments(text: &str, part: Range<usize>) -> String {
    let inside =
        tokens(text, &[TokenKind::Comment]).into_iter().filter(|it| part.contains(&it.start));
    inside.flat_map(|comment| [&text[comment], "\n"]).collect()
}

fn add(nodes: &mut Vec<Node>, text: &str, table: &DeTable, above: &[String], is_in_braces: bool) {
    for (name, value) in table {
        let is_piece = is_of_kinds(above) || above == ["define"];
        let own = if is_piece { name.get_ref().to_string() } else { folded(name.get_ref()) };
        let (path, key) = ([above, &[own]].concat(), name.span());
        if let (DeValue::Array(groups), true) = (value.get_ref(), path == ["group"]) {
            add_groups(nodes, text, groups);
            continue;
        }
        let form = match (value.get_ref(), text[key.end..].trim_start().chars().next()) {
            (DeValue::Table(_), Some('=')) => Form::Braces,
            (DeValue::Table(_), Some(']')) => Form::Header,
            (DeValue::Table(_), _) => Form::Implied,
            (other, _) => Form::Value(plain(other)),
        };
        if let DeValue::Table(inner) = value.get_ref() {
            add(nodes, text, inner, &path, is_in_braces || form == Form::Braces);
        }
        let span =
            if matches!(form, Form::Header | Form::Implied) { key.clone() } else { value.span() };
        nodes.push(Node { path, key, span, form, is_in_braces });
    }
}

/// Each table of the list `group`, under its number from 1.
fn add_groups(nodes: &mut Vec<Node>, text: &str, groups: &[Spanned<DeValue>]) {
    for (number, group) in (1..).zip(groups) {
        let DeValue::Table(table) = group.get_ref() else { continue };
        let (path, span) = (vec!["group".into(), u32::to_string(&number)], group.span());
        let is_in_braces = text[span.clone()].starts_with('{');
        add(nodes, text, table, &path, is_in_braces);
        let form = if is_in_braces { Form::Braces } else { Form::Header };
        nodes.push(Node { path, key: span.clone(), span, form, is_in_braces });
    }
}

/// What a control can show of a value.
fn plain(value: &DeValue) -> Value {
    match value {
        DeValue::String(text) => text.to_string().into(),
        DeValue::Boolean(truth) => (*truth).into(),
        DeValue::Integer(number) => {
            number.as_str().parse::<i64>().map_or(number.as_str().into(), Value::from)
        }
        DeValue::Float(number) => number.as_str().into(),
        DeValue::Array(items) => items.iter().map(|item| plain(item.get_ref())).collect(),
        DeValue::Datetime(_) | DeValue::Table(_) => "".into(),
    }
}
