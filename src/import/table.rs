//! The shape to which every format but our own TOML is reduced: named columns, and a record for each card.

use std::collections::HashMap;

use super::dice::{Dice, Roll};
use super::limits;
use super::problem::{Problem, quoted};
use super::synonyms::{NO_NAME, Role};
use crate::deck::Draft;
use crate::deck::names::fold;

#[derive(Default)]
pub(super) struct Table {
    /// What the file says of the deck itself. Its name is empty if the file gives none.
    pub deck: Draft,
    /// The headings or keys that its name stands under, outermost first.
    pub parents: Vec<String>,
    /// The dice that the file says it is rolled with, apart from its headings.
    pub dice: Option<Dice>,
    /// The first and last roll, once it is known to be a roll table.
    pub rolls: Option<Roll>,
    pub line: usize,
    /// The workbook sheet that it came from, if any.
    pub sheet: String,
    /// It was written as rows and columns, not as keys or lines.
    pub is_grid: bool,
    pub columns: Vec<Heading>,
    pub records: Vec<Record>,
    by_label: HashMap<String, usize>,
}

#[derive(Clone)]
pub(super) struct Heading {
    pub label: String,
    pub origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    /// The file's own word, which may be a synonym.
    Written,
    /// The column has no heading, so only its values can tell its role.
    Missing,
    /// The format settles the role.
    Fixed(Role),
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Column {
    /// As the file has it, or `Column 2` if it has none.
    pub heading: String,
    pub role: Role,
    /// The role was told from the column's values, not from its heading.
    pub guessed: bool,
}

pub(super) struct Record {
    pub line: usize,
    /// The filled cells, each with its index in [`Table::columns`].
    pub cells: Vec<(usize, String)>,
}

impl Record {
    pub fn get(&self, column: usize) -> Option<&str> {
        self.cells.iter().find(|(index, _)| *index == column).map(|(_, value)| value.as_str())
    }
}

impl Table {
    pub fn new(name: &str, line: usize) -> Self {
        let name = Some(clipped(name)).filter(|name| !names_nothing(name)).unwrap_or_default();
        Self { deck: Draft { name, ..Draft::default() }, line, ..Self::default() }
    }

    pub fn add_column(&mut self, label: &str, origin: Origin, line: usize) -> Result<usize, Problem> {
        if self.columns.len() == limits::COLUMNS {
            return Err(Problem::over_limit(line, limits::COLUMNS, "columns or different keys"));
        }
        if label.chars().count() > limits::HEADING_CHARS {
            let cause = format!("the heading {} is over {} characters", quoted(label), limits::HEADING_CHARS);
            return Err(Problem::error(line, cause, "Shorten it."));
        }
        self.columns.push(Heading { label: label.to_owned(), origin });
        Ok(self.columns.len() - 1)
    }

    /// Adds a record whose cells name their own columns.
    pub fn add_record(&mut self, line: usize, cells: Vec<Cell<'_>>) -> Result<(), Problem> {
        if self.records.len() == limits::ROWS {
            return Err(Problem::over_limit(line, limits::ROWS, "rows"));
        }
        let mut record = Record { line, cells: Vec::with_capacity(cells.len()) };
        for Cell { label, origin, value } in cells.into_iter().filter(|cell| !cell.value.trim().is_empty()) {
            let column = match self.by_label.get(label.as_ref()) {
                Some(column) => *column,
                None => {
                    let column = self.add_column(&label, origin, line)?;
                    self.by_label.insert(label.into_owned(), column);
                    column
                }
            };
            record.cells.push((column, value));
        }
        if record.cells.len() > limits::COLUMNS {
            return Err(Problem::over_limit(line, limits::COLUMNS, "keys on one card"));
        }
        self.records.push(record);
        Ok(())
    }

    pub fn values(&self, column: usize) -> impl Iterator<Item = &str> {
        self.records.iter().filter_map(move |record| record.get(column))
    }
}

/// A value and the column that it belongs in.
pub(super) struct Cell<'a> {
    pub label: std::borrow::Cow<'a, str>,
    pub origin: Origin,
    pub value: String,
}

impl<'a> Cell<'a> {
    pub fn written(label: &'a str, value: impl Into<String>) -> Self {
        Self { label: label.into(), origin: Origin::Written, value: value.into() }
    }

    pub fn fixed(label: &'a str, role: Role, value: impl Into<String>) -> Self {
        Self { label: label.into(), origin: Origin::Fixed(role), value: value.into() }
    }
}

/// A heading or sheet name, short enough to copy for every deck under it.
pub(super) fn clipped(name: &str) -> String {
    name.chars().take(limits::HEADING_CHARS).collect()
}

/// Whether a name is only "cards", "Sheet1" or the like.
pub(super) fn names_nothing(name: &str) -> bool {
    let folded = fold(name);
    let word = folded.trim_end_matches(|c: char| c.is_ascii_digit());
    if word.is_empty() { name.trim().is_empty() } else { NO_NAME.has(word) }
}
