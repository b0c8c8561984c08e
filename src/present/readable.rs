//! What a button can ask to read in full.

use serde::{Deserialize, Serialize};

use crate::deck::DeckId;
use crate::table::{CardView, PlaceKey};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Readable {
    /// The action at this step.
    Record(u64),
    /// A deck's card by index, and the start of the version that the index is for.
    Card(DeckId, u16, u32),
    Discards(DeckId),
    Pile(PlaceKey),
    Hand,
    /// The spread laid at this step.
    Spread(u64),
}

impl Readable {
    pub fn card(view: &CardView) -> Self {
        Self::Card(view.deck().id(), view.index(), short_version(view.deck()))
    }
}

pub fn short_version(deck: &crate::deck::Deck) -> u32 {
    deck.version().0.first_chunk().copied().map_or(0, u32::from_be_bytes)
}
