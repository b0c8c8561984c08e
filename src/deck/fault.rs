//! What is wrong with a deck, where, and how to put it right.

use std::fmt;

use super::names;

/// A reason why a draft cannot be played with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    pub spot: Spot,
    /// A clause without a full stop, to follow `file:line: `.
    pub cause: String,
    /// A sentence that says what to do.
    pub hint: String,
}

/// The part of a draft that is at fault, by its key in a deck file. The file may lack that very key.
/// Indexes count from 0 in the draft as written, before includes are flattened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spot {
    /// A key of the deck itself.
    Deck { key: &'static str },
    /// A key of one card.
    Card { index: usize, key: &'static str },
    /// A key of one `[[include]]`, `[[sections]]`, `[[place]]` or `[[layouts]]` block, as `list` says.
    Block { list: &'static str, index: usize, key: &'static str },
}

impl Spot {
    pub(super) fn fault(self, cause: impl Into<String>, hint: impl Into<String>) -> Fault {
        Fault { spot: self, cause: cause.into(), hint: hint.into() }
    }

    /// Refuses `text`, which is described as `what`, if it has more than `limit` characters.
    pub(super) fn limit_length(self, what: &str, text: &str, limit: usize) -> Result<(), Fault> {
        match text.chars().count() {
            length if length > limit => Err(self
                .fault(format!("{what} has {length} characters, and the limit is {limit}"), "Shorten it.")),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. {}", self.cause, self.hint)
    }
}

impl std::error::Error for Fault {}

/// Someone's text in quotes, cut short enough for a message.
pub(super) fn quoted(text: &str) -> String {
    let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let head: String = chars.by_ref().take(60).collect();
    format!("\"{head}{}\"", if chars.next().is_some() { "…" } else { "" })
}

/// A hint that offers the known name nearest to `typed`, or else says `otherwise`.
pub(super) fn did_you_mean<'a>(typed: &str, known: impl Iterator<Item = &'a str>, otherwise: &str) -> String {
    names::closest(typed, known)
        .map_or_else(|| otherwise.to_owned(), |name| format!("Did you mean {}?", quoted(name)))
}
