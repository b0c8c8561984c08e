//! A card that may be seen, how history refers to one, and finding one by name.

use std::collections::HashSet;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::refusal::Search;
use super::{Refusal, is_default};
use crate::deck::{AfterDraw, Card, Deck, Match, PlayingFace, Version, names};

const MOST_NAMESAKES: usize = 25;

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
    deck: Arc<Deck>,
    index: u16,
    /// The look-up deck that it was drawn through, and its entry there.
    entry: Option<(Arc<Deck>, u16)>,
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

    /// Text that [`find_card`] takes for exactly this card, where its name is too long or not its own.
    pub fn handle(&self) -> String {
        handle(&self.deck, self.index)
    }

    /// Ascending by rank and then by suit, or the other way about. Cards with neither keep their deck's order.
    pub fn order(&self, suit_first: bool) -> impl Ord + use<> {
        let (rank, suit) = (self.printed().rank_order(), self.printed().suit_order());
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

    fn folded_name(&self) -> &str {
        self.deck().folded_name(self.index())
    }
}

fn card_at(deck: &Deck, index: u16) -> &Card {
    // Tables are checked when they are opened, so this is only for a damaged line of history.
    static UNKNOWN: LazyLock<Card> =
        LazyLock::new(|| Card { name: "Unknown card".into(), ..Card::default() });
    deck.card(index).unwrap_or(&UNKNOWN)
}

/// The place in `cards` of the one that was typed. Of several with the same name, it is the first.
pub fn find_card(typed: &str, cards: &[CardView]) -> Match<usize> {
    let (folded, face) = (names::fold(typed), PlayingFace::parse(typed));
    let by_handle = || cards.iter().position(|card| card.handle() == typed);
    let by_name =
        || cards.iter().position(|it| it.folded_name() == folded || it.deck.folded_name(it.index) == folded);
    let by_face = || face.and_then(|face| cards.iter().position(|card| card.printed().face() == Some(face)));
    if let Some(found) = typed.starts_with('#').then(by_handle).flatten().or_else(by_name).or_else(by_face) {
        return Match::One(found);
    }
    let mut seen = HashSet::new();
    let distinct: Vec<_> =
        cards.iter().map(CardView::folded_name).zip(0..).filter(|(name, _)| seen.insert(*name)).collect();
    names::find(typed, distinct.iter().copied())
}

/// The cards that best fit what has been typed so far, without their further copies.
pub fn suggest_cards(typed: &str, cards: &[CardView], limit: usize) -> Vec<CardView> {
    let by_face = PlayingFace::parse(typed)
        .into_iter()
        .flat_map(|face| cards.iter().filter(move |card| card.printed().face() == Some(face)));
    let by_name = names::rank(typed, cards.iter().map(|card| (card.folded_name(), card)), limit * 8);
    let mut seen = HashSet::new();
    by_face
        .chain(by_name)
        .filter(|card| seen.insert((card.deck.id(), card.index)))
        .take(limit)
        .cloned()
        .collect()
}

/// The cards of whole decks that best fit what has been typed, found without making a view of each.
pub fn best_cards(typed: &str, decks: &[Arc<Deck>], limit: usize) -> Vec<CardView> {
    let mut seen = HashSet::new();
    let decks: Vec<_> = decks.iter().filter(|deck| seen.insert(deck.id())).collect();
    let all = || {
        decks.iter().flat_map(|deck| (0..=u16::MAX).take(deck.cards().len()).map(move |index| (*deck, index)))
    };
    let face = PlayingFace::parse(typed);
    let has_the_face = |(deck, index): &(&Arc<Deck>, u16)| card_at(deck, *index).face() == face;
    let by_face = all().take_while(|_| face.is_some()).filter(has_the_face).take(limit);
    let by_handle =
        all().take_while(|_| typed.starts_with('#')).find(|(deck, index)| handle(deck, *index) == typed);
    let by_name =
        names::rank(typed, all().map(|(deck, index)| (deck.folded_name(index), (deck, index))), limit);
    let mut seen = HashSet::new();
    let best = by_handle
        .into_iter()
        .chain(by_face)
        .chain(by_name)
        .filter(|(deck, index)| seen.insert((deck.id(), *index)));
    best.map(|(deck, index)| CardView::of(deck, index)).collect()
}

/// The cards of these decks that a name means: all that have it, since two packs may use one name.
pub fn look_up(typed: &str, decks: &[Arc<Deck>]) -> Result<Vec<CardView>, Refusal> {
    let best = best_cards(typed, decks, MOST_NAMESAKES);
    let search = Search { kind: "card", typed, among: "", next: "Use /deck to browse a deck's cards." };
    let found = best.get(search.among_cards(&best)?).ok_or(Refusal::Gone)?;
    let is_meant = |card: &&CardView| match found.handle() == typed {
        true => card.handle() == typed,
        false => card.folded_name() == found.folded_name(),
    };
    let mut meant: Vec<_> = best.iter().filter(is_meant).cloned().collect();
    // Decks that are made of other decks repeat their cards.
    meant.dedup_by(|a, b| (&a.card().text, &a.card().source) == (&b.card().text, &b.card().source));
    Ok(meant)
}

impl Search<'_> {
    /// The place in `cards` of the one that was typed. They must all be cards that the asker may see.
    pub fn among_cards(&self, cards: &[CardView]) -> Result<usize, Refusal> {
        let name = |index: &usize| cards.get(*index).map(|card| card.card().name.clone()).unwrap_or_default();
        self.settle(find_card(self.typed, cards), name)
    }
}

fn handle(deck: &Deck, index: u16) -> String {
    format!("#{:x}.{index}", deck.id().0)
}

/// Cards as history stores them. Neighbours from one deck share the reference to it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recorded(Vec<Run>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Run {
    deck: Version,
    #[serde(default, skip_serializing_if = "is_default")]
    via: Option<Version>,
    /// Twice the card's index, plus one if it is reversed.
    cards: Vec<u32>,
}

impl Recorded {
    pub fn push(&mut self, card: &CardView) {
        let (deck, via) = (card.deck.version(), card.entry.as_ref().map(|(via, _)| via.version()));
        let number = u32::from(card.index) << 1 | u32::from(card.reversed);
        match self.0.last_mut() {
            Some(run) if (run.deck, run.via) == (deck, via) => run.cards.push(number),
            _ => self.0.push(Run { deck, via, cards: vec![number] }),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn versions(&self) -> impl Iterator<Item = Version> {
        self.0.iter().flat_map(|run| [Some(run.deck), run.via]).flatten()
    }

    pub fn views(&self, shelf: &Shelf) -> impl Iterator<Item = CardView> {
        self.0.iter().flat_map(move |run| {
            let (deck, via) = (shelf.get(run.deck), run.via.and_then(|via| shelf.get(via)));
            let view = move |number: &u32| {
                Some(CardView::drawn(deck?, (number >> 1).try_into().ok()?, via, number & 1 != 0))
            };
            run.cards.iter().filter_map(view)
        })
    }
}
