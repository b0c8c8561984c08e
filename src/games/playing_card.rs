//! The ordinary pack, for the games that use it.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::deck::{self, Color, DeckId, PlayingFace, Suit};
use crate::import::built_in;
use crate::scene::Face;

/// In the order of a sorted hand, where red and black take turns.
const SUITS: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Spades, Suit::Hearts];
pub const RANKS: u8 = 13;
pub const ACE: u8 = 12;

/// Cards sort by suit, and then from the two up to the ace.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Card(u8);

impl Card {
    /// The two has the rank 0.
    pub const fn new(rank: u8, suit: Suit) -> Self {
        let suit = match suit {
            Suit::Clubs => 0,
            Suit::Diamonds => 1,
            Suit::Spades => 2,
            Suit::Hearts => 3,
        };
        Self(suit * RANKS + rank)
    }

    pub fn pack() -> impl Iterator<Item = Self> + Clone {
        (0..4 * RANKS).map(Self)
    }

    pub fn rank(self) -> u8 {
        self.0 % RANKS
    }

    pub fn suit(self) -> Suit {
        SUITS.get(usize::from(self.0 / RANKS)).copied().unwrap_or(Suit::Hearts)
    }

    /// As other programs write it: `Td`.
    pub fn code(self) -> String {
        let rank = "23456789TJQKA".chars().nth(self.rank().into());
        rank.into_iter().chain("cdsh".chars().nth((self.0 / RANKS).into())).collect()
    }

    /// As the Standard deck prints it.
    pub fn face(self) -> Face {
        static FACES: LazyLock<Vec<Option<Face>>> = LazyLock::new(|| {
            let library = built_in();
            let find = |card: Card| {
                let (deck, wanted) =
                    (library.get(DeckId::of("Standard"))?.deck().ok()?, PlayingFace::parse(&card.code()));
                let (index, _) = (0..).zip(deck.cards()).find(|(_, printed)| printed.face() == wanted)?;
                Some(Face::of(deck, index))
            };
            Card::pack().map(find).collect()
        });
        let unnamed = || Face::own(deck::Card { name: self.code(), ..deck::Card::default() }, Color(0));
        FACES.get(usize::from(self.0)).cloned().flatten().unwrap_or_else(unnamed)
    }

    /// How many there are of each card of the pack.
    pub fn card_counts(cards: impl Iterator<Item = Self> + Clone) -> Vec<u32> {
        Self::pack().map(|card| cards.clone().map(|other| u32::from(other == card)).sum()).collect()
    }

    #[cfg(test)]
    pub fn list(codes: &str) -> Vec<Self> {
        codes.split_whitespace().map(|code| Self::pack().find(|card| card.code() == code).unwrap()).collect()
    }
}

/// `10♥`.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match PlayingFace::parse(&self.code()) {
            Some(face) => face.fmt(f),
            None => f.write_str(&self.code()),
        }
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.code())
    }
}

/// `Q♠ 10♥`.
pub fn spell(cards: &[Card]) -> String {
    cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ")
}

pub fn faces(cards: &[Card]) -> Vec<Face> {
    cards.iter().map(|card| card.face()).collect()
}

pub fn codes(cards: &[Card]) -> Vec<String> {
    cards.iter().map(|card| card.code()).collect()
}
