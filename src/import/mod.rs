//! Deck files of every format, read by one function that the folder, uploads and `cutdeck check` share.
//!
//! Our own TOML is a [`Draft`](crate::deck::Draft) already. Every other format is parsed into a `grid` of cells or
//! a `tree` of values, and either is reduced to a `table`. Then `roles` decides what each column is, by the
//! words in `synonyms`, and `cards` makes the drafts. A new format is a file in `formats` and an entry there.

mod archive;
mod cards;
mod disk;
pub mod export;
mod folder;
mod formats;
mod grid;
pub mod limits;
mod markup;
mod pictures;
mod problem;
mod reading;
mod roles;
mod starter;
mod synonyms;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod tree;
mod values;

pub(crate) use disk::survey;
pub use folder::Folder;
pub use formats::Format;
pub use limits::PICTURE_PIXELS;
pub use pictures::Pictures;
pub(crate) use problem::printable;
pub use problem::{Problem, Severity};
pub use reading::{Column, Found, Reading};
pub use starter::{built_in, starter_files};
pub use synonyms::Role;

use limits::Usage;
use pictures::Shelf;
use problem::Log;

/// What someone says about a file, which wins over what the reader would guess.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Options {
    /// Names the file's deck, or, if it holds several, their category.
    pub name: Option<String>,
    /// Makes its decks look-up decks that draw from this one.
    pub draws_from: Option<String>,
    /// Corrections: a [`Column::heading`] and what that column is.
    pub roles: Vec<(String, Role)>,
    /// Whether a table's first row is its header.
    pub has_header: Option<bool>,
}

/// Reads one file. Its `name` tells its format and names a deck that has no other. This can take a second, so
/// keep it off async threads. The drafts are not checked until they are linked into a library.
pub fn file(name: &str, bytes: &[u8], options: &Options) -> Reading {
    let mut reading =
        Source { name, path: name, bytes }.read(options, &mut Shelf::empty(), &mut Usage::default());
    reading.apply(options);
    reading
}

/// A file to read.
struct Source<'a> {
    /// What problems call it.
    name: &'a str,
    /// Where it lies among the pictures that it may name, with `/` between folders.
    path: &'a str,
    bytes: &'a [u8],
}

impl Source<'_> {
    fn read(&self, options: &Options, shelf: &mut Shelf<'_>, usage: &mut Usage) -> Reading {
        let mut log = Log::default();
        let mut reading = Reading::empty(self.name);
        if let Err(problem) = formats::read(self, options, usage, &mut log, &mut reading) {
            log.add(problem);
        }
        log.sheet.clear();
        if reading.decks.is_empty() && !log.has_errors() && !reading.has_errors() {
            let hint = "A card needs a name or some text. Put one on each line or row.";
            log.add(Problem::error(1, "no cards were found in the file", hint));
        }
        if reading.decks.len() > limits::DECKS_PER_FILE {
            log.add(Problem::over_limit(1, limits::DECKS_PER_FILE, "decks"));
        }
        if !log.has_errors() {
            pictures::attach(&mut reading, self.path, shelf, &mut log);
        }
        reading.problems.extend(log.finish(self.name));
        if reading.has_errors() {
            (reading.decks, reading.pictures) = Default::default();
        }
        reading
    }

    /// The file's name without folders or extension.
    fn stem(&self) -> &str {
        let name = self.path.rsplit(['/', '\\']).next().unwrap_or(self.path);
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }
}
