//! A deck's cover, and the version by which a table refers to its cards.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::DeckId;
use super::limits::MAX_GALLERY;
use super::recipe::Recipe;
use super::{Card, Color, Draft, Image, ImageId, names};
use crate::fingerprint;

/// How many cards stand for a deck when it is compared with another.
const SKETCH: usize = 16;

/// A deck's exact content, as a hash. Tables and their history refer to versions, which never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Version(#[serde(with = "serde_bytes")] pub [u8; 16]);

/// All that can be known of a deck without its cards. Lists of decks are made from covers.
#[derive(Clone, Debug)]
pub struct Cover {
    id: DeckId,
    version: Version,
    name: String,
    folded_name: String,
    description: String,
    category: String,
    guide: String,
    game: String,
    unlisted: bool,
    color: Option<Color>,
    back: Option<ImageId>,
    draws_from: Option<DeckId>,
    size: usize,
    arranged_size: usize,
    weight: usize,
    has_recipe: bool,
    calls_for_shuffles: bool,
    has_playing_cards: bool,
    outside_pictures: Vec<String>,
    sketch: Vec<u64>,
}

impl Cover {
    /// `size` counts copies.
    pub(super) fn of(draft: &Draft, version: Version, size: usize, recipe: Option<&Recipe>) -> Self {
        let addresses: BTreeSet<&str> = draft.images().filter_map(Image::https).collect();
        let is_small = addresses.len() <= MAX_GALLERY;
        let prints: BTreeSet<u64> =
            draft.cards.iter().map(|card| fingerprint::of(&(&card.name, &card.text))).collect();
        Self {
            id: DeckId::of(&draft.name),
            version,
            name: draft.name.clone(),
            folded_name: names::fold(&draft.name),
            description: draft.description.clone(),
            category: draft.category.clone(),
            guide: draft.guide.clone(),
            game: draft.game.clone(),
            unlisted: draft.unlisted,
            color: draft.color,
            back: draft.back.as_ref().and_then(Image::file),
            draws_from: Some(&draft.draws_from).filter(|name| !name.is_empty()).map(|name| DeckId::of(name)),
            size,
            arranged_size: recipe.map_or(size, Recipe::size),
            weight: draft.weight() + size * if recipe.is_some() { 16 } else { 2 },
            has_recipe: recipe.is_some(),
            calls_for_shuffles: draft.cards.iter().any(|card| card.reshuffle),
            has_playing_cards: draft.cards.first().and_then(Card::face).is_some(),
            outside_pictures: addresses.into_iter().filter(|_| is_small).map(str::to_owned).collect(),
            sketch: prints.into_iter().take(SKETCH).collect(),
        }
    }

    pub fn id(&self) -> DeckId {
        self.id
    }

    pub fn version(&self) -> Version {
        self.version
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The deck's own name, folded for [`names::find`].
    pub fn folded_deck_name(&self) -> &str {
        &self.folded_name
    }

    pub fn description(&self) -> &str {
        &self.description
    }

    pub fn category(&self) -> &str {
        &self.category
    }

    pub fn guide(&self) -> &str {
        &self.guide
    }

    /// The rules-enforced game that these cards are for, or nothing.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// The deck's own colour, or one that follows from its name.
    pub fn color(&self) -> Color {
        self.color.unwrap_or_else(|| Color::from_hash(self.id.0))
    }

    /// The colour of a card's face: its own, or else the deck's.
    pub fn color_of(&self, card: &Card) -> Color {
        card.color.unwrap_or_else(|| self.color())
    }

    /// The picture file on the back of its cards.
    pub fn back(&self) -> Option<ImageId> {
        self.back
    }

    /// Roughly the memory that it takes when it is open.
    pub fn weight(&self) -> usize {
        self.weight
    }

    /// The number of cards, counting copies, before a recipe leaves any out.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Whether any card calls for a shuffle.
    pub fn calls_for_shuffles(&self) -> bool {
        self.calls_for_shuffles
    }

    /// The length of every pile that [`Deck::arrange`](super::Deck::arrange) returns.
    pub fn arranged_size(&self) -> usize {
        self.arranged_size
    }

    pub fn has_recipe(&self) -> bool {
        self.has_recipe
    }

    /// Whether it has cards of its own, and for the free table.
    pub fn has_cards_to_deal(&self) -> bool {
        self.draws_from.is_none() && self.game.is_empty()
    }

    pub(super) fn is_listed(&self) -> bool {
        !self.unlisted
    }

    /// The deck whose cards this one looks up, if it is a look-up deck.
    pub fn draws_from(&self) -> Option<DeckId> {
        self.draws_from
    }

    /// Whether its cards are those of an ordinary pack, going by the first.
    pub fn has_playing_cards(&self) -> bool {
        self.has_playing_cards
    }

    /// The `https` addresses of its pictures, if they are few enough for a page to load them all.
    pub fn outside_pictures(&self) -> &[String] {
        &self.outside_pictures
    }

    /// Whether most of the two decks' cards are the same, by name and text.
    ///
    /// Each deck keeps the lowest few of its cards' hashes. The lowest of both together are a fair sample of all their
    /// cards, so the share of those that both have estimates the share of all.
    pub fn resembles(&self, other: &Self) -> bool {
        let both: BTreeSet<&u64> = self.sketch.iter().chain(&other.sketch).collect();
        let sample: Vec<&u64> = both.into_iter().take(SKETCH).collect();
        let shared = sample.iter().filter(|it| self.sketch.contains(it) && other.sketch.contains(it));
        2 * shared.count() > sample.len()
    }
}
