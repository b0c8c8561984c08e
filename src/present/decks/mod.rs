//! The messages of drawing from decks and keeping a journal.

pub mod actions;
pub mod history;
pub mod journal;
pub mod list;
pub mod panel;
pub mod spread;
