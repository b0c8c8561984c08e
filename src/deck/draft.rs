//! A deck as it was written, before it is checked.

use serde::{Deserialize, Serialize};

use super::{AfterDraw, Card};

/// What every reader produces. It becomes a [`Deck`](super::Deck) once it has been checked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Draft {
    pub name: String,
    pub description: String,
    pub category: String,
    pub color: Option<Color>,
    /// For cards that name no source.
    pub source: String,
    /// The rules-enforced game that these cards are for. Such a deck is not drawn from at the table.
    pub game: String,
    /// The deck whose cards are drawn and then looked up among this deck's entries.
    pub draws_from: String,
    pub after_draw: AfterDraw,
    /// The discards are shuffled back when a draw finds the pile empty.
    pub refill: bool,
    /// Cards may come up reversed.
    pub reversals: bool,
    /// Each player has a copy of their own.
    pub per_player: bool,
    pub cards: Vec<Card>,
}

/// A colour as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Color(pub u32);
