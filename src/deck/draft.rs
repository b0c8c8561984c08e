//! A deck as it was written, before it is checked.

use serde::{Deserialize, Serialize};

use super::lenient::text;
use super::setup::SetupDraft;
use super::{AfterDraw, Card, Color, Image, Include, LayoutDraft, Placement, Section};
use crate::serial::is_default;

/// What every reader produces. It becomes a [`Deck`](super::Deck) once it has been checked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Draft {
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub description: String,
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub category: String,
    /// How it is played, together with the other decks of its category.
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub guide: String,
    #[serde(alias = "colour", skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    /// The picture on the back of every card.
    #[serde(skip_serializing_if = "is_default")]
    pub back: Option<Image>,
    /// For cards that name no source.
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub source: String,
    /// The rules-enforced game that these cards are for. Such a deck is not drawn from at the table.
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub game: String,
    /// The deck whose cards are drawn and then looked up among this deck's entries.
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub draws_from: String,
    #[serde(skip_serializing_if = "is_default")]
    pub after_draw: AfterDraw,
    /// The discards are shuffled back when a draw finds the pile empty.
    #[serde(skip_serializing_if = "is_default")]
    pub refill: bool,
    /// Cards may come up reversed.
    #[serde(skip_serializing_if = "is_default")]
    pub reversals: bool,
    /// Each player has a copy of their own.
    #[serde(skip_serializing_if = "is_default")]
    pub per_player: bool,
    /// It is a set-up's own, and is left out of lists and suggestions.
    #[serde(skip_serializing_if = "is_default")]
    pub unlisted: bool,
    /// Cards from other decks, which come before this deck's own.
    #[serde(skip_serializing_if = "is_default")]
    pub include: Vec<Include>,
    /// The parts of the draw pile after a full shuffle, top first.
    #[serde(skip_serializing_if = "is_default")]
    pub sections: Vec<Section>,
    /// Cards that a full shuffle puts at a certain depth.
    #[serde(skip_serializing_if = "is_default")]
    pub place: Vec<Placement>,
    /// Layouts for spreads. They belong to the library, not to this deck.
    #[serde(skip_serializing_if = "is_default")]
    pub layouts: Vec<LayoutDraft>,
    /// A game at the free table. It too belongs to the library.
    #[serde(skip_serializing_if = "is_default")]
    pub setup: Option<Box<SetupDraft>>,
    /// A game with enforced rules, whose own the cards are.
    #[serde(deserialize_with = "super::game_file::from_storage", skip_serializing_if = "is_default")]
    pub script: Option<Box<super::GameFile>>,
    #[serde(skip_serializing_if = "is_default")]
    pub cards: Vec<Card>,
}

impl Draft {
    /// Whether this holds layouts, a set-up or a game, and no deck.
    pub fn has_no_deck(&self) -> bool {
        let has_no_cards = self.cards.is_empty() && self.include.is_empty();
        self.script.is_some() || (!self.layouts.is_empty() || self.setup.is_some()) && has_no_cards
    }

    /// The pictures of its back and of its cards.
    pub fn images(&self) -> impl Iterator<Item = &Image> {
        self.back.iter().chain(self.cards.iter().filter_map(|card| card.image.as_ref()))
    }

    pub fn images_mut(&mut self) -> impl Iterator<Item = &mut Image> {
        self.back.iter_mut().chain(self.cards.iter_mut().filter_map(|card| card.image.as_mut()))
    }

    /// Roughly the memory that its cards take.
    pub(super) fn weight(&self) -> usize {
        const FOR_EACH_TEXT: usize = 48;
        let texts = self.cards.iter().flat_map(Card::texts).map(String::as_str);
        let texts = texts.chain(self.images().map(Image::as_written)).filter(|text| !text.is_empty());
        let source = self.script.as_ref().map_or(0, |script| script.source.len());
        source
            + size_of_val(self.cards.as_slice())
            + texts.map(|text| text.len() + FOR_EACH_TEXT).sum::<usize>()
    }

    /// The draft as bytes for the database. Unlike a deck file, they keep the ids of its pictures.
    pub fn to_stored(&self) -> Vec<u8> {
        // Writing plain data to memory cannot fail.
        rmp_serde::to_vec_named(self).unwrap_or_default()
    }

    pub fn from_stored(bytes: &[u8]) -> Result<Self, StoredError> {
        rmp_serde::from_slice(bytes).map_err(|error| StoredError(error.to_string()))
    }
}

/// The bytes are damaged, or come from a newer release.
#[derive(Debug, thiserror::Error)]
#[error("a stored deck cannot be read: {0}")]
pub struct StoredError(pub(super) String);
