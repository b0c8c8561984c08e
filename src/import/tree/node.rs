//! A value of a JSON or YAML file.

use crate::import::synonyms::EXPORTS;

/// Parsers keep it within [`NESTING`](crate::import::limits::NESTING), so that recursion over it is safe.
#[derive(Clone)]
pub(in crate::import) struct Node {
    pub line: usize,
    pub value: Value,
}

#[derive(Clone)]
pub(in crate::import) enum Value {
    Null,
    /// Numbers and truth values too, as they were written.
    Text(String),
    List(Vec<Node>),
    /// In file order. A key that repeats is kept, because two cards may share a name.
    Map(Vec<(String, Node)>),
}

/// A key and what it holds.
pub(super) type Entry<'a> = (&'a str, &'a Node);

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

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::List(_))
    }

    pub fn is_map(&self) -> bool {
        matches!(self.value, Value::Map(_))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(other, _)| other == key).map(|(_, node)| node)
    }

    /// Its entries, without the bookkeeping of the tool that exported it.
    pub(super) fn content(&self) -> impl Iterator<Item = Entry<'_>> + Clone {
        let export = EXPORTS.iter().find(|export| export.marks.iter().all(|mark| self.get(mark).is_some()));
        let entries = self.entries().iter().map(|(key, node)| (key.as_str(), node));
        entries.filter(move |(key, _)| export.is_none_or(|export| export.content.has(key)))
    }

    /// The text that it is, or the first one inside it.
    pub fn first_text(&self) -> Option<&str> {
        self.text()
            .filter(|text| !text.is_empty())
            .or_else(|| self.children().find_map(|(_, it)| it.first_text()))
    }

    /// Its entries, or its items with empty keys.
    pub(super) fn children(&self) -> impl Iterator<Item = Entry<'_>> {
        self.items()
            .iter()
            .map(|item| ("", item))
            .chain(self.entries().iter().map(|(key, node)| (key.as_str(), node)))
    }

    /// The bytes of all the text in it.
    pub fn length(&self) -> usize {
        self.text().map_or(0, str::len) + self.children().map(|(_, child)| child.length()).sum::<usize>()
    }

    /// What a copy of it costs.
    pub fn memory(&self) -> usize {
        let children = self.children().map(|(key, child)| key.len() + child.memory());
        size_of::<Self>() + self.text().map_or(0, str::len) + children.sum::<usize>()
    }
}
