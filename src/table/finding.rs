//! Finding a card by what was typed, and suggesting cards meanwhile.

use std::collections::HashSet;
use std::sync::Arc;

use super::cards::{card_at, handle};
use super::{CardView, Refusal, Search};
use crate::deck::{Deck, Match, PlayingFace, names};

const MOST_NAMESAKES: usize = 25;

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
