//! What the rules know of a card, and the deck file that prints and counts them.

use std::iter::repeat_n;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::deck::{self, Color, DeckId};
use crate::import::built_in;
use crate::scene::Face;

pub const BACK: Color = Color(0x3b_3f_58);
const DECK: &str = "Last Card";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Colour {
    Red,
    Yellow,
    Green,
    Blue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Sign {
    Skip,
    Reverse,
    Two,
    Wild,
    Four,
    #[serde(untagged)]
    Number(u8),
}

/// Only a wild card has no colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Card(pub Option<Colour>, pub Sign);

/// Each card of the deck, with its face and its number of copies.
static PRINTED: LazyLock<Vec<(Card, Face, u32)>> = LazyLock::new(|| {
    let library = built_in();
    let Some(deck) = library.get(DeckId::of(DECK)).and_then(|it| it.deck().ok()) else { return Vec::new() };
    let read =
        |(index, card): (u16, &deck::Card)| Some((Card::read(card)?, Face::of(deck, index), card.copies));
    (0..).zip(deck.cards()).filter_map(read).collect()
});

impl Colour {
    pub const ALL: [Self; 4] = [Self::Red, Self::Yellow, Self::Green, Self::Blue];

    /// As the pictures draw it.
    pub fn shape(self) -> &'static str {
        match self {
            Self::Red => "▲",
            Self::Yellow => "✸",
            Self::Green => "■",
            Self::Blue => "●",
        }
    }

    /// `▲ Red`.
    pub fn label(self) -> String {
        format!("{} {self:?}", self.shape())
    }
}

impl Sign {
    /// How many cards it makes the next player draw.
    pub fn penalty(self) -> usize {
        match self {
            Self::Two => 2,
            Self::Four => 4,
            _ => 0,
        }
    }
}

impl Card {
    fn read(card: &deck::Card) -> Option<Self> {
        let sign = match card.rank.as_str() {
            "Skip" => Sign::Skip,
            "Reverse" => Sign::Reverse,
            "Draw Two" => Sign::Two,
            "Wild" => Sign::Wild,
            "Wild Draw Four" => Sign::Four,
            number => Sign::Number(number.parse().ok()?),
        };
        Some(Self(Colour::ALL.into_iter().find(|colour| format!("{colour:?}") == card.suit), sign))
    }

    pub fn pack() -> Vec<Self> {
        PRINTED.iter().flat_map(|(card, _, copies)| repeat_n(*card, *copies as usize)).collect()
    }

    pub fn face(self) -> Face {
        let unknown =
            || Face::own(deck::Card { name: format!("{:?}", self.1), ..deck::Card::default() }, BACK);
        PRINTED.iter().find(|(card, ..)| *card == self).map_or_else(unknown, |(_, face, _)| face.clone())
    }

    /// A wild card takes on the colour that was chosen for it.
    pub fn face_as(self, chosen: Colour) -> Face {
        let mut face = self.face();
        face.color = Self(Some(chosen), Sign::Skip).face().color;
        face
    }

    pub fn name(self) -> String {
        self.face().card().name.clone()
    }

    /// How many there are of each card of the deck.
    pub fn card_counts(cards: &[Self]) -> Vec<u32> {
        PRINTED.iter().map(|(card, ..)| cards.iter().map(|other| u32::from(other == card)).sum()).collect()
    }
}
