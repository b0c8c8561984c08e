//! A checked deck with its cards.

use std::ops::Deref;
use std::sync::OnceLock;

use rand::Rng;
use rand::seq::SliceRandom;

use super::digest::digest;
use super::lookup::Entries;
use super::recipe::Recipe;
use super::select::CardIndex;
use super::{AfterDraw, Card, Cover, Draft, Fault, Spot, StoredError, Version, names};

/// A deck that is fit to play with.
///
/// An *index* is a place in [`Deck::cards`]. A *copy* is one physical card, numbered from 0 in that order.
#[derive(Debug)]
pub struct Deck {
    cover: Cover,
    draft: Draft,
    /// For each copy, its card's index.
    copies: Vec<u16>,
    entries: Option<Entries>,
    recipe: Option<Recipe>,
    folded_names: OnceLock<Vec<Box<str>>>,
    orders: OnceLock<Vec<(Option<u32>, Option<u32>)>>,
    card_index: OnceLock<CardIndex>,
}

impl Deref for Deck {
    type Target = Cover;

    fn deref(&self) -> &Cover {
        &self.cover
    }
}

impl Deck {
    /// Builds the indexes of a flattened draft. `spot` says where the card at an index was written.
    pub(super) fn assemble(
        mut draft: Draft,
        version: Version,
        spot: impl Fn(usize) -> Spot,
    ) -> Result<Self, Vec<Fault>> {
        draft.cards.shrink_to_fit();
        let copies: Vec<_> = (0..=u16::MAX)
            .zip(&draft.cards)
            .flat_map(|(index, card)| std::iter::repeat_n(index, card.copies as usize))
            .collect();
        let is_lookup = !draft.draws_from.is_empty();
        let entries =
            is_lookup.then(|| Entries::new(&draft.cards, spot)).transpose().map_err(|it| vec![it])?;
        let recipe = Recipe::new(&draft)?;
        let cover = Cover::of(&draft, version, copies.len(), recipe.as_ref());
        Ok(Self {
            cover,
            draft,
            copies,
            entries,
            recipe,
            folded_names: OnceLock::new(),
            orders: OnceLock::new(),
            card_index: OnceLock::new(),
        })
    }

    /// The bytes that [`Cover::version`] is the hash of.
    pub fn to_stored(&self) -> Vec<u8> {
        self.draft().to_stored()
    }

    /// Reads a deck back without holding it to today's limits, since a table may be playing with it.
    pub fn from_stored(bytes: &[u8]) -> Result<Self, StoredError> {
        Self::read(bytes, Version(digest(bytes)))
    }

    pub(super) fn read(bytes: &[u8], version: Version) -> Result<Self, StoredError> {
        let draft = Draft::from_stored(bytes)?;
        let size: u64 = draft.cards.iter().map(|card| u64::from(card.copies)).sum();
        if size.max(draft.cards.len() as u64) > u16::MAX.into() {
            return Err(StoredError("it has more cards than can be numbered".to_owned()));
        }
        Self::assemble(draft, version, |index| Spot::Card { index, key: "rank" })
            .map_err(|faults| StoredError(faults.into_iter().next().map(|it| it.cause).unwrap_or_default()))
    }

    /// The same cards in the same order under another name.
    pub fn renamed(&self, name: &str) -> Result<Self, StoredError> {
        Self::from_stored(&Draft { name: name.to_owned(), ..self.draft.clone() }.to_stored())
    }

    /// The deck as it is played: tidied, with included cards in place of its includes, and without layouts.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn cards(&self) -> &[Card] {
        &self.draft().cards
    }

    pub fn card(&self, index: u16) -> Option<&Card> {
        self.cards().get(usize::from(index))
    }

    pub fn index_of_copy(&self, copy: u16) -> Option<u16> {
        self.copies.get(usize::from(copy)).copied()
    }

    /// A card's name, folded for [`names::find`]. It is empty if there is no such card.
    pub fn folded_name(&self, index: u16) -> &str {
        let fold_all = || self.cards().iter().map(|card| names::fold(&card.name).into()).collect();
        self.folded_names.get_or_init(fold_all).get(usize::from(index)).map_or("", |name| name)
    }

    /// A card's keys for sorting by rank and by suit. Every hand is sorted at every move, so they are read only once.
    pub fn order(&self, index: u16) -> (Option<u32>, Option<u32>) {
        let read_all = || self.cards().iter().map(|card| (card.rank_order(), card.suit_order())).collect();
        self.orders.get_or_init(read_all).get(usize::from(index)).copied().unwrap_or_default()
    }

    /// The card's own rule, or else the deck's.
    pub fn after_draw(&self, index: u16) -> &AfterDraw {
        self.card(index).and_then(|card| card.after_draw.as_ref()).unwrap_or(&self.draft().after_draw)
    }

    /// The draw pile after a full shuffle, as copies, with the top card last. A recipe may leave some out.
    pub fn arrange(&self, rng: &mut impl Rng) -> Vec<u16> {
        if let Some(recipe) = &self.recipe {
            return recipe.arrange(rng);
        }
        let mut pile: Vec<u16> = (0..=u16::MAX).take(self.size()).collect();
        pile.shuffle(rng);
        pile
    }

    /// The order of a pile that holds only some copies, with the top card last. It keeps to the recipe.
    pub fn arrange_among(&self, mut copies: Vec<u16>, rng: &mut impl Rng) -> Vec<u16> {
        let Some(recipe) = &self.recipe else {
            copies.shuffle(rng);
            return copies;
        };
        copies.sort_unstable();
        recipe.arrange_among(|copy| copies.binary_search(&copy).is_ok(), rng)
    }

    /// The index of this look-up deck's entry for a card. A card that its source lacked when the two were
    /// linked may have none.
    pub fn entry_for(&self, drawn: &Card) -> Option<u16> {
        self.entries()?.entry_for(drawn)
    }

    pub(super) fn card_index(&self) -> &CardIndex {
        self.card_index.get_or_init(|| CardIndex::new(self.cards()))
    }

    pub(super) fn entries(&self) -> Option<&Entries> {
        self.entries.as_ref()
    }
}
