//! A file to read, what its owner says about it, and what reading it has cost.

use super::limits::{ROWS, UNPACKED_BYTES};
use super::paths;
use super::problem::Problem;
use super::synonyms::Role;
use crate::deck::names::fold;

pub(super) struct Source<'a> {
    /// What problems call it.
    pub name: &'a str,
    /// Where it lies among the pictures that it may name, with `/` between folders.
    pub path: &'a str,
    pub bytes: &'a [u8],
}

impl Source<'_> {
    pub fn stem(&self) -> &str {
        paths::stem(self.path)
    }
}

/// What someone says about a file, which wins over what the reader would guess.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Options {
    /// Names the file's deck, or, if it holds several, their category.
    pub name: Option<String>,
    /// Makes its decks look-up decks that draw from this one.
    pub draws_from: Option<String>,
    /// Corrections: a column's heading and what that column is.
    pub roles: Vec<(String, Role)>,
    /// Whether a table's first row is its header.
    pub has_header: Option<bool>,
    /// Rows that cannot be read are left out, where they would stop the file.
    #[serde(default)]
    pub take_rest: bool,
    /// Game files are refused without being run.
    #[serde(skip)]
    pub bars_games: bool,
}

impl Options {
    pub(super) fn correction(&self, heading: &str) -> Option<Role> {
        let heading = (!self.roles.is_empty()).then(|| fold(heading))?;
        self.roles.iter().rev().find(|(corrected, _)| fold(corrected) == heading).map(|(_, role)| *role)
    }
}

/// What one file has used so far, together with the files inside it.
#[derive(Default)]
pub(super) struct Usage {
    pub unpacked: usize,
    pub in_zip: bool,
    pub sheets: usize,
    pub sheet_pixels: u64,
    cards: usize,
    text: usize,
}

impl Usage {
    pub fn add_card(&mut self, line: usize, bytes: usize) -> Result<(), Problem> {
        self.cards += 1;
        self.text += bytes;
        if self.cards > ROWS {
            Err(Problem::over_limit(line, ROWS, "cards"))
        } else if self.text > UNPACKED_BYTES {
            Err(Problem::too_large(line, "the text of its cards", UNPACKED_BYTES))
        } else {
            Ok(())
        }
    }
}
