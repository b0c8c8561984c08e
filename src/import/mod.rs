//! Deck files of every format, read by one function that the folder, uploads and `cutdeck check` share.
//!
//! Our own TOML is a [`Draft`](crate::deck::Draft) already. Every other format is parsed into a `grid` of cells
//! or a `tree` of values, and either is reduced to a `table`. Then `rolls` finds the odds, `naming` tells the
//! decks apart, `roles` decides what each column is, by the words in `synonyms`, `cards` makes the drafts, and
//! `doubts` checks the result. A new format is a file in `formats` and an entry in `FORMATS` there.

mod archive;
mod cards;
mod cells;
mod dice;
mod disk;
mod doubts;
pub mod export;
mod folder;
mod formats;
mod grid;
mod halves;
pub mod limits;
mod markup;
mod naming;
mod paths;
mod picture_store;
mod pictures;
mod problem;
mod read;
mod reading;
mod roles;
mod rolls;
mod sheets;
mod source;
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
pub use limits::PICTURE_PIXELS;
pub use pictures::Pictures;
pub(crate) use problem::printable;
pub use problem::{Problem, Severity};
pub use read::file;
pub use reading::{Found, Reading};
pub use source::Options;
pub use starter::{built_in, starter_files};
pub use synonyms::Role;
