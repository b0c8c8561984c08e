//! What a card and a deck are, and where decks come from. Nothing here knows about tables or Discord.

mod card;
mod definition;
mod draft;
pub mod names;

pub use card::{AfterDraw, Card, Image, ImageId};
pub use definition::{Deck, DeckId, Version};
pub use draft::{Color, Draft};
