//! What a card's words say it is. Reading that from them costs more than all else in a scene, so it is remembered.

use std::cell::RefCell;
use std::collections::HashMap;

use super::art::Art;
use crate::deck::tarot::Arcanum;
use crate::deck::{Card, Color, Deck, PlayingFace, Version};

/// Past this many cards, a thread forgets them all.
const REMEMBERED: usize = 2000;

#[derive(Clone, Copy)]
pub(super) struct Traits {
    pub art: Art,
    /// Its own, if it has one.
    pub color: Option<Color>,
    pub corner: Option<PlayingFace>,
    /// Its name says no more than its corner does.
    pub is_ordinary: bool,
}

impl Traits {
    pub fn of(card: &Card, arcanum: Option<Arcanum>) -> Self {
        let (art, color) = arcanum.map_or_else(|| Art::of(card), |arcanum| (Art::Tarot(arcanum), card.color));
        let corner = card.face();
        Self { art, color, corner, is_ordinary: corner.is_some() && PlayingFace::parse(&card.name) == corner }
    }

    /// `card` is the deck's at `index`.
    pub fn in_deck(deck: &Deck, index: u16, card: &Card) -> Self {
        thread_local!(static KNOWN: RefCell<HashMap<(Version, u16), Traits>> = RefCell::default());
        KNOWN.with_borrow_mut(|known| {
            if known.len() >= REMEMBERED {
                known.clear();
            }
            *known.entry((deck.version(), index)).or_insert_with(|| Self::of(card, deck.arcanum(card)))
        })
    }
}
