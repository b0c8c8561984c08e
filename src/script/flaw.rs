//! What is wrong with a game file.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::deck::names::closest;

const LONGEST_CAUSE: usize = 400;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Flaw {
    /// The file's own line, also where the failure was inside the library.
    pub line: Option<usize>,
    /// A clause, to follow `file:line: `. The engine's own never name a card, since players read them.
    pub cause: String,
}

impl Flaw {
    pub(super) fn new(cause: impl AsRef<str>) -> Self {
        Self { line: None, cause: crate::text::shorten(cause.as_ref(), LONGEST_CAUSE) }
    }

    pub(super) fn diverged() -> Self {
        Self::new(
            "the same moves gave another result the second time. Loop over tables with pairs or ipairs, and keep what \
             changes in `state`",
        )
    }

    #[must_use]
    pub(super) fn at(self, line: Option<usize>) -> Self {
        Self { line: self.line.or(line), ..self }
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "line {line}: {}", self.cause),
            None => out.write_str(&self.cause),
        }
    }
}

impl From<mlua::Error> for Flaw {
    /// Luau puts the place before its message, and mlua a traceback after it.
    fn from(error: mlua::Error) -> Self {
        let message = match error {
            mlua::Error::CallbackError { cause, .. } => return Self::from((*cause).clone()),
            mlua::Error::MemoryError(_) => return Self::new("the game has used all the memory that it may"),
            mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. } => message,
            other => other.to_string(),
        };
        let message = message.split("\nstack traceback").next().unwrap_or_default();
        let place = message.split_once(": ").and_then(|(place, cause)| {
            let (chunk, line) = place.rsplit_once(':').unwrap_or(("", place));
            Some((chunk, line.parse::<usize>().ok()?, cause))
        });
        match place {
            Some(("" | "game", line, cause)) => Self::new(plainer(cause)).at(Some(line)),
            Some((.., cause)) => Self::new(plainer(cause)),
            None => Self::new(plainer(message)),
        }
    }
}

fn plainer(cause: &str) -> &str {
    match cause {
        "attempt to modify a readonly table" => {
            "that cannot be changed directly. Use `move` for cards, `copy` for a list of your own, and `state` for \
             what the game remembers"
        }
        "attempt to concatenate string with table" | "attempt to concatenate table with string" => {
            "cards and seats cannot be joined to text with `..`. Write a `{}` for each, as in say(\"{} drew\", seat)"
        }
        "stack overflow" | "C stack overflow" => "a function calls itself without end",
        other => other,
    }
}

/// Such as "there is no option called `tagret`. Did you mean `target`?"
pub(super) fn unknown<'a>(what: &str, typed: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    const FEW: usize = 14;
    let hint = match closest(typed, known.clone()) {
        Some(near) => format!(". Did you mean `{near}`?"),
        None if (1..=FEW).contains(&known.clone().count()) => {
            format!(". There is: {}", known.collect::<Vec<_>>().join(", "))
        }
        None => String::new(),
    };
    format!("there is no {what} called `{}`{hint}", crate::text::shorten(typed, 40))
}
