//! What a card and a deck are, and where decks come from. Nothing here knows about tables or Discord.
//!
//! A reader produces a [`Draft`]. [`Library::link`] checks drafts, resolves the references between them
//! and makes each a [`Deck`], which never changes again.

mod arrangement;
mod card;
mod check;
mod color;
mod cover;
mod definition;
mod digest;
mod draft;
mod fault;
pub mod game_file;
mod id;
mod include;
mod included;
mod layout;
mod lazy;
mod lenient;
mod library;
pub mod limits;
mod link;
mod lookup;
pub mod names;
pub mod playing;
mod recipe;
mod scratch;
mod select;
pub mod setup;
mod setup_check;
pub mod tarot;
#[cfg(test)]
mod tests;
mod tidy;
mod within;

pub use arrangement::{Placement, Section};
pub use card::{AfterDraw, Card, Image, ImageId};
pub use color::Color;
pub use cover::{Cover, Version};
pub use definition::Deck;
pub use draft::{Draft, StoredError};
pub use fault::{Fault, Spot};
pub use game_file::GameFile;
pub use id::DeckId;
pub use include::Include;
pub use layout::{Layout, LayoutDraft, Position, cell_name, parse_cell};
pub use lazy::{Closed, LazyDeck};
pub use library::{Faulty, Library};
pub use link::ListedGame;
pub use names::Match;
pub use playing::{PlayingFace, Rank, Suit};
pub use scratch::{Packed, Scratch};
