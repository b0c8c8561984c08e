//! How history refers to cards.

use serde::{Deserialize, Serialize};

use super::{CardView, Shelf};
use crate::deck::Version;
use crate::serial::is_default;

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

    pub fn len(&self) -> usize {
        self.0.iter().map(|run| run.cards.len()).sum()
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
