//! A card that may be seen, and the decks that cards are read from.

use std::sync::{Arc, LazyLock};

use crate::deck::{AfterDraw, Card, Deck, Version};
use crate::scene::Face;

/// The deck versions that a table or its events refer to.
#[derive(Clone, Debug, Default)]
pub struct Shelf(Vec<Arc<Deck>>);

impl Shelf {
    pub fn new(decks: Vec<Arc<Deck>>) -> Self {
        Self(decks)
    }

    pub fn decks(&self) -> &[Arc<Deck>] {
        &self.0
    }

    /// The decks of both shelves.
    pub fn joined(&self, other: &Self) -> Self {
        let mut both = self.clone();
        other.0.iter().for_each(|deck| both.add(deck));
        both
    }

    pub(super) fn get(&self, version: Version) -> Option<&Arc<Deck>> {
        self.0.iter().find(|deck| deck.version() == version)
    }

    pub(super) fn add(&mut self, deck: &Arc<Deck>) {
        if self.get(deck.version()).is_none() {
            self.0.push(Arc::clone(deck));
        }
    }

    pub(super) fn keep_only(&mut self, versions: &[Version]) {
        self.0.retain(|deck| versions.contains(&deck.version()));
    }
}

/// A card's face. It does not say which copy it is.
#[derive(Clone, Debug)]
pub struct CardView {
    pub(super) deck: Arc<Deck>,
    pub(super) index: u16,
    /// The look-up deck that it was drawn through, and its entry there.
    pub(super) entry: Option<(Arc<Deck>, u16)>,
    pub reversed: bool,
}

impl CardView {
    /// A card as its deck defines it.
    pub fn of(deck: &Arc<Deck>, index: u16) -> Self {
        Self { deck: Arc::clone(deck), index, entry: None, reversed: false }
    }

    pub fn all_of(deck: &Arc<Deck>) -> impl Iterator<Item = Self> {
        (0..=u16::MAX).take(deck.cards().len()).map(|index| Self::of(deck, index))
    }

    pub(super) fn drawn(deck: &Arc<Deck>, index: u16, via: Option<&Arc<Deck>>, reversed: bool) -> Self {
        let entry = via.and_then(|via| Some((Arc::clone(via), via.entry_for(deck.card(index)?)?)));
        Self { entry, reversed, ..Self::of(deck, index) }
    }

    pub fn face(&self) -> Face {
        let face = Face::of(&self.deck, self.index).upside_down(self.reversed);
        match &self.entry {
            Some((deck, index)) => face.looked_up(deck, *index),
            None => face,
        }
    }

    /// The cards' names in bold, within `limit` characters.
    pub fn list(cards: &[Self], limit: usize) -> String {
        Face::list(&cards.iter().map(Self::face).collect::<Vec<_>>(), limit)
    }

    /// What the card says: a look-up deck's entry, if it was drawn through one.
    pub fn card(&self) -> &Card {
        let (deck, index) = self.reading();
        card_at(deck, index)
    }

    /// The deck that [`CardView::card`] is from.
    pub fn deck(&self) -> &Arc<Deck> {
        self.reading().0
    }

    pub fn index(&self) -> u16 {
        self.reading().1
    }

    /// The card that lies on the table, whatever it was looked up in.
    pub fn printed(&self) -> &Card {
        card_at(&self.deck, self.index)
    }

    pub fn is_looked_up(&self) -> bool {
        self.entry.is_some()
    }

    /// Text that a search takes for exactly this card, where its name is too long or not its own.
    pub fn handle(&self) -> String {
        handle(&self.deck, self.index)
    }

    /// Ascending by rank and then by suit, or the other way about. Cards with neither keep their deck's order.
    pub fn order(&self, suit_first: bool) -> impl Ord + use<> {
        let (rank, suit) = self.deck.order(self.index);
        (if suit_first { (suit, rank) } else { (rank, suit) }, self.deck.id(), self.index)
    }

    pub(super) fn calls_for_a_shuffle(&self) -> bool {
        self.card().reshuffle || self.printed().reshuffle
    }

    /// A look-up deck's rule comes before the printed card's.
    pub(super) fn after_draw(&self) -> &AfterDraw {
        match self.deck().after_draw(self.index()) {
            AfterDraw::Discard if self.card().after_draw.is_none() => self.deck.after_draw(self.index),
            rule => rule,
        }
    }

    fn reading(&self) -> (&Arc<Deck>, u16) {
        self.entry.as_ref().map_or((&self.deck, self.index), |(deck, index)| (deck, *index))
    }

    pub(super) fn folded_name(&self) -> &str {
        self.deck().folded_name(self.index())
    }
}

pub(super) fn card_at(deck: &Deck, index: u16) -> &Card {
    // Tables are checked when they are opened, so this is only for a damaged line of history.
    static UNKNOWN: LazyLock<Card> =
        LazyLock::new(|| Card { name: "Unknown card".into(), ..Card::default() });
    deck.card(index).unwrap_or(&UNKNOWN)
}

pub(super) fn handle(deck: &Deck, index: u16) -> String {
    format!("#{:x}.{index}", deck.id().0)
}
