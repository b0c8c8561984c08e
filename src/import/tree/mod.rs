//! Nested lists and objects, as JSON and YAML hold them.

mod about;
mod card;
mod search;
mod shapes;

pub(super) use search::tables;

use super::synonyms::EXPORTS;

/// Parsers keep it within [`NESTING`](super::limits::NESTING), so that recursion over it is safe.
#[derive(Clone)]
pub(super) struct Node {
    pub line: usize,
    pub value: Value,
}

#[derive(Clone)]
pub(super) enum Value {
    Null,
    /// Numbers and truth values too, as they were written.
    Text(String),
    List(Vec<Node>),
    /// In file order. A key that repeats is kept, because two cards may share a name.
    Map(Vec<(String, Node)>),
}

/// A key and what it holds.
type Entry<'a> = (&'a str, &'a Node);

impl Node {
    /// A file's one document, or a list of its several.
    pub fn of_documents(documents: Vec<Self>) -> Self {
        match <[Self; 1]>::try_from(documents) {
            Ok([only]) => only,
            Err(documents) => Self { line: 1, value: Value::List(documents) },
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn items(&self) -> &[Self] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    pub fn entries(&self) -> &[(String, Self)] {
        if let Value::Map(entries) = &self.value { entries } else { &[] }
    }

    pub fn is_empty(&self) -> bool {
        self.text().is_none_or(str::is_empty) && self.items().is_empty() && self.entries().is_empty()
    }

    fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(other, _)| other == key).map(|(_, node)| node)
    }

    /// Its entries, without the bookkeeping of the tool that exported it.
    fn content(&self) -> impl Iterator<Item = Entry<'_>> + Clone {
        let export = EXPORTS.iter().find(|export| export.marks.iter().all(|mark| self.get(mark).is_some()));
        let entries = self.entries().iter().map(|(key, node)| (key.as_str(), node));
        entries.filter(move |(key, _)| export.is_none_or(|export| export.content.has(key)))
    }

    /// The text that it is, or the first one inside it.
    fn first_text(&self) -> Option<&str> {
        let mut children = self.items().iter().chain(self.entries().iter().map(|(_, node)| node));
        self.text().filter(|text| !text.is_empty()).or_else(|| children.find_map(Self::first_text))
    }
}
