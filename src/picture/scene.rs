//! What a picture shows, as plain data. A scene holds only what its viewer may see.
//!
//! Colours are `0xRRGGBB`.

use bytes::Bytes;

/// Anything that can be drawn.
#[derive(Clone, Debug, PartialEq)]
pub enum Scene {
    Table(TableScene),
    Spread(SpreadScene),
    Game(GameScene),
    /// One player's cards in overlapping rows. Past 60, the rest are only counted.
    Hand(Vec<CardFace>),
}

/// The side of a card that shows.
#[derive(Clone, Debug, PartialEq)]
pub enum CardFace {
    Back { color: u32 },
    Front(Front),
}

/// A face-up card.
#[derive(Clone, Debug, PartialEq)]
pub struct Front {
    pub name: String,
    pub subtitle: String,
    pub color: u32,
    pub reversed: bool,
    pub art: Art,
}

/// What is drawn on a face-up card.
#[derive(Clone, Debug, PartialEq)]
pub enum Art {
    /// The name, framed in the card's colour.
    Plain,
    /// `rank` is as printed in the corner: "A", "10", "K".
    Playing {
        rank: String,
        suit: Suit,
    },
    Joker {
        red: bool,
    },
    /// A PNG, JPEG, WebP or GIF file. One that is undecodable or huge is drawn as `Plain`.
    Image(Bytes),
    /// A card of the kitten game, by the name of its kind: "defuse", "nope". The kind is printed in
    /// place of the subtitle.
    Kind(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

/// A shared table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableScene {
    pub piles: Vec<PileScene>,
    pub seats: Vec<SeatScene>,
    pub counters: Vec<(String, i64)>,
}

/// A stack on the table.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PileScene {
    pub name: String,
    pub size: usize,
    /// Column and row, from 0 and under 10. Piles without one are laid out in order.
    pub cell: Option<(u8, u8)>,
    pub fanned: bool,
    /// Bottom first, each with who played it: only the top card if squared, the top few dozen if fanned.
    pub cards: Vec<(CardFace, Option<String>)>,
}

/// A player, as the others see them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SeatScene {
    pub name: String,
    pub cards: usize,
    pub score: Option<i64>,
    /// A word or two: "host", "ready".
    pub badge: Option<String>,
    pub highlighted: bool,
    pub out: bool,
}

/// A layout of up to 25 labelled cards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpreadScene {
    pub title: String,
    pub slots: Vec<Slot>,
}

/// One position in a spread.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub label: String,
    pub column: u8,
    pub row: u8,
    /// Lies across another card in the same cell, as in a Celtic cross.
    pub sideways: bool,
    pub card: CardFace,
}

/// The board of the kitten game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GameScene {
    /// In turn order.
    pub seats: Vec<SeatScene>,
    pub draw_pile: usize,
    pub back_color: u32,
    /// That the next card is a kitten, from 0 to 1.
    pub kitten_chance: f32,
    pub discard: Option<Front>,
    pub banner: String,
}
