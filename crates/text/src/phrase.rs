//! Sentences that mention something the user can change, which each front end words in its own terms.
//!
//! A string literal is a template. In it `<key stars=1>` mentions a key of a puzzle, `<option timeout>`
//! an option of a question, and `<ask export>` a question. A `String` is plain text, so nothing that a
//! user typed is ever read as a template.

use std::fmt::Display;

/// What is mentioned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Topic {
    /// A key of a puzzle file.
    Key,
    /// An option of a question, or one of its limits.
    Option,
    /// A question.
    Ask,
}

/// Something that the user can change or ask.
#[derive(Clone, Debug)]
pub struct Mention {
    /// What sort of thing it is.
    pub topic: Topic,
    /// Its name in a puzzle file or a request, such as `max_memory`.
    pub name: &'static str,
    /// The value to give it, if the sentence has one.
    pub value: Option<String>,
}

impl Mention {
    /// The name with its value as a file or a program spells it: `wrap = "torus"`, with that sign.
    pub fn assigned(&self, sign: &str) -> String {
        match &self.value {
            None => format!("`{}`", self.name),
            Some(number) if number.parse::<u64>().is_ok() => {
                format!("`{}{sign}{number}`", self.name)
            }
            Some(word) => format!("`{}{sign}\"{word}\"`", self.name),
        }
    }
}

/// A front end's words for a mention, or `None` if it has no such thing.
pub type Vocabulary = fn(&Mention) -> Option<String>;

/// The words for someone who has only a puzzle file.
pub fn in_a_file(mention: &Mention) -> Option<String> {
    (mention.topic == Topic::Key).then(|| mention.assigned(" = "))
}

/// A message or a piece of advice.
#[derive(Clone, Debug, Default)]
pub struct Phrase(Vec<Part>);

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Mention(Mention),
}

impl Phrase {
    /// A template in which the values take the places of each `{}` in turn.
    pub fn new(template: &'static str, values: &[&dyn Display]) -> Self {
        let mut values = values.iter().map(ToString::to_string);
        let mut fill = |text: &str| {
            let mut parts = text.split("{}");
            let first = parts.next().unwrap_or_default().to_owned();
            parts.fold(first, |text, part| text + &values.next().unwrap_or("{}".into()) + part)
        };
        let (mut parts, mut rest) = (Vec::new(), template);
        while let Some((before, topic, inside, after)) = first_mention(rest) {
            parts.push(Part::Text(fill(before)));
            let (name, value) = inside.split_once('=').unzip();
            let (name, value) = (name.unwrap_or(inside), value.map(&mut fill));
            parts.push(Part::Mention(Mention { topic, name, value }));
            rest = after;
        }
        parts.push(Part::Text(fill(rest)));
        Self(parts)
    }

    /// Several templates, one after another.
    pub fn joined(templates: impl IntoIterator<Item = &'static str>) -> Self {
        Self(templates.into_iter().flat_map(|template| Self::from(template).0).collect())
    }

    /// The same, after the name of what it is about.
    pub fn about(mut self, part: &str) -> Self {
        self.0.insert(0, Part::Text(format!("{part}: ")));
        self
    }

    /// The phrase as advice, unless it mentions what this front end does not have.
    pub fn advice(&self, words: Vocabulary) -> Option<String> {
        let word = |part: &Part| match part {
            Part::Text(text) => Some(text.clone()),
            Part::Mention(mention) => words(mention),
        };
        self.0.iter().map(word).collect()
    }

    /// The phrase as a message, which must be shown whatever it mentions.
    pub fn message(&self, words: Vocabulary) -> String {
        let word = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Mention(mention) => words(mention).unwrap_or_else(|| mention.assigned(" = ")),
        };
        self.0.iter().map(word).collect()
    }
}

/// The text before it, its topic, its name and value, and the text after it.
fn first_mention(text: &str) -> Option<(&str, Topic, &str, &str)> {
    text.match_indices('<').find_map(|(at, _)| {
        let (inside, after) = text[at + 1..].split_once('>')?;
        let (topic, inside) = inside.split_once(' ')?;
        Some((&text[..at], topic.parse().ok()?, inside, after))
    })
}

impl From<&'static str> for Phrase {
    fn from(template: &'static str) -> Self {
        Self::new(template, &[])
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(vec![Part::Text(text)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_is_left_out_where_it_cannot_be_followed() {
        let key = Phrase::new("{} < 3: give <key stars={}> or <key wrap=torus>", &[&2, &1]);
        let worded = "2 < 3: give `stars = 1` or `wrap = \"torus\"`";
        assert_eq!(key.advice(in_a_file).unwrap(), worded);
        let option = Phrase::from("raise <option timeout>");
        assert_eq!(option.advice(in_a_file), None);
        assert_eq!(option.message(in_a_file), "raise `timeout`");
    }

    #[test]
    fn typed_text_is_no_template() {
        let typed = "<option seed> {}";
        for phrase in [Phrase::from(typed.to_owned()), Phrase::new("{}", &[&typed])] {
            assert_eq!(phrase.advice(in_a_file).unwrap(), typed);
        }
    }
}
