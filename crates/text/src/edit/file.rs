//! Changes to the text of a TOML file, each of which touches only the lines of its own key.
//!
//! A library that parses a file and writes it out again would gather its dotted keys, and drop the comment
//! above a key with that key. So the parser only says where things stand, and the text is spliced.

use std::ops::Range;
use std::sync::Arc;

use toml_parser::lexer::TokenKind::{Comma, LeftCurlyBracket, RightCurlyBracket};

use super::layout::{Form, Node, comments, is_of_kinds, nodes, tokens};
use crate::read::Catalogue;
use crate::source::{Text, VALUE};
use crate::write::keys;

pub struct File {
    pub text: String,
    /// It knows that `rooks` and `R` are the rook.
    pub catalogue: Arc<Catalogue>,
}

impl File {
    pub fn nodes(&self) -> Vec<Node> {
        nodes(&self.text).unwrap_or_default()
    }

    /// Whether the keys of the file are these, however they spell a piece.
    pub fn is_at(&self, typed: &[String], path: &[impl AsRef<str>]) -> bool {
        let is_same = |(depth, (typed, name)): (usize, (&String, &str))| {
            let piece = || self.catalogue.piece(&Text::new(VALUE, typed));
            typed.trim() == name
                || is_of_kinds(&path[..depth]) && piece().is_ok_and(|it| it.name() == name)
        };
        typed.len() == path.len()
            && typed.iter().zip(path.iter().map(AsRef::as_ref)).enumerate().all(is_same)
    }

    pub fn find(&self, path: &[impl AsRef<str>]) -> Option<Node> {
        self.nodes().into_iter().find(|node| self.is_at(&node.path, path))
    }

    /// Gives a key the value that is spelled so, and adds the key if the file lacks it.
    pub fn set(&mut self, path: &[String], value: &str) {
        if let Some(board) = self.find(&["board"]).filter(|it| matches!(it.form, Form::Value(_))) {
            match path {
                [_, size] if path[0] == "board" && size == "size" => {
                    return self.splice(board.span, value);
                }
                [_, _, ..] if path[0] == "board" => {
                    self.splice(board.key.end..board.key.end, ".size")
                }
                _ => {}
            }
        }
        match self.find(path) {
            Some(Node { form: Form::Value(_) | Form::Braces, span, .. }) => {
                self.splice(span, value)
            }
            Some(_) => {}
            None => self.add(path, value),
        }
    }

    fn add(&mut self, path: &[String], value: &str) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        let (nodes, depth) = (self.nodes(), path.len().saturating_sub(1));
        let dotted =
            |names: &[String]| Vec::from_iter(names.iter().map(|name| keys::key(name))).join(".");
        let table = |depth: usize| nodes.iter().find(|node| self.is_at(&node.path, &path[..depth]));
        if let Some((above, braces)) = (1..=depth)
            .rev()
            .find_map(|at| Some((at, table(at).filter(|it| it.form == Form::Braces)?)))
        {
            let inside = nodes.iter().filter(|node| braces.span.contains(&node.key.start));
            let (at, comma) = inside
                .map(|node| node.span.end)
                .max()
                .map_or((braces.span.start + 1, ""), |end| (end, ","));
            return self.splice(at..at, &format!("{comma} {} = {value}", dotted(&path[above..])));
        }
        let line = format!("{} = {value}\n", dotted(&path[depth..]));
        let is_sibling = |node: &&Node| {
            matches!(node.form, Form::Value(_) | Form::Braces)
                && self.is_at(&node.path[..node.path.len() - 1], &path[..depth])
        };
        let header = nodes
            .iter()
            .find(|node| node.form == Form::Header && self.is_at(&node.path, &path[..depth]));
        let (at, lead) = match (nodes.iter().rfind(is_sibling), header) {
            // What stands before a sibling's name is its indent, and the rest of a dotted key.
            (Some(last), _) => (
                self.lines_of(last).end,
                self.text[self.lines_of(last).start..last.key.start].to_owned(),
            ),
            (None, Some(header)) => (self.lines_of(header).end, String::new()),
            (None, None) if depth == 0 => (0, String::new()),
            (None, None) => (self.text.len(), format!("\n{}\n", keys::header(&path[..depth]))),
        };
        self.splice(at..at, &(lead + &line));
    }

    /// Removes a key, and its table if that is left empty. A comment at the end of its line stays.
    pub fn remove(&mut self, path: &[String]) {
        let Some(node) = self.find(path).filter(|node| node.form != Form::Implied) else { return };
        if node.is_in_braces {
            let marks = tokens(&self.text, &[LeftCurlyBracket, Comma, RightCurlyBracket]);
            let before = marks.iter().rfind(|mark| mark.end <= node.key.start);
            let after = marks.iter().find(|mark| mark.start >= node.span.end);
            let Some((before, after)) = before.zip(after) else { return };
            let range = match [before, after].map(|mark| &self.text[mark.clone()] == ",") {
                [_, true] => before.end..after.end,
                [true, false] => before.start..node.span.end,
                [false, false] => before.end..node.span.end,
            };
            self.splice(range, "");
        } else {
            let lines = self.lines_of(&node);
            let comment = self.text[node.span.end..lines.end].find('#');
            self.splice(lines.start..comment.map_or(lines.end, |at| node.span.end + at), "");
        }
        let table = &path[..path.len() - 1];
        let is_inside = |node: &Node| {
            node.path.len() > table.len() && self.is_at(&node.path[..table.len()], table)
        };
        if !table.is_empty() && !self.nodes().iter().any(is_inside) {
            self.remove(table);
        }
    }

    /// Removes a key or a table, with all that is in it.
    pub fn remove_all(&mut self, path: &[String]) {
        let mut paths = Vec::from_iter(self.nodes().into_iter().map(|node| node.path));
        paths.retain(|inner| inner.get(..path.len()).is_some_and(|start| self.is_at(start, path)));
        // A table goes with its last key. The numbers of later groups change only then.
        let deepest = paths.iter().map(Vec::len).max();
        paths.retain(|inner| Some(inner.len()) == deepest);
        paths.iter().for_each(|inner| self.remove(inner));
    }

    /// Gives a key or a table another name. A dotted table is named on each of its lines.
    pub fn rename(&mut self, path: &[String], name: &str) {
        for _ in 0..self.nodes().len() {
            let Some(node) = self.find(path) else { return };
            self.splice(node.key, &keys::key(name));
        }
    }

    /// With the end of the last.
    pub fn lines_of(&self, node: &Node) -> Range<usize> {
        let start = self.text[..node.key.start].rfind('\n').map_or(0, |at| at + 1);
        start
            ..self.text[node.span.end..]
                .find('\n')
                .map_or(self.text.len(), |at| node.span.end + at + 1)
    }

    /// Any comments in what is replaced move above its line.
    fn splice(&mut self, range: Range<usize>, text: &str) {
        let line = self.text[..range.start].rfind('\n').map_or(0, |at| at + 1);
        let comments = comments(&self.text, range.clone());
        self.text.replace_range(range, text);
        self.text.insert_str(line, &comments);
    }
}
