//! Where cards lie, and how they got there.

use serde::Serialize;

use super::{Back, Face, Offer};
use super::{PileId, Point, Spot};

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Pile {
    pub id: PileId,
    /// As a command takes it.
    pub name: String,
    pub kind: PileKind,
    /// The deck whose draw pile or discards it is.
    pub deck: Option<String>,
    /// Whose own it is, as a place in the scene's seats.
    pub seat: Option<usize>,
    pub count: usize,
    pub fanned: bool,
    /// A fan keeps room for so many cards, so that the table holds still as they come.
    pub room: u8,
    /// It is there for the record, and is drawn small.
    pub aside: bool,
    /// Piles without a place of their own are laid out in order.
    pub at: Option<Point>,
    /// The cell of the grid that it was put at, such as `B3`.
    pub cell: Option<String>,
    /// The viewer may not take cards from it.
    pub closed: bool,
    /// What a page asks before its hidden cards are dropped face up. Empty if nothing.
    pub warning: String,
    /// The top ones, bottom first: one if it is squared, a few dozen if it is fanned. The last is at
    /// position `count - 1`.
    pub cards: Vec<Card>,
    /// Changes when its cards do, so that a move which was meant for other cards is known.
    pub mark: u64,
    /// Whether a player needs to see it to choose a card, so that their hand repeats it.
    pub matters: bool,
    /// What can be done to it as a whole, or to cards that are picked from it.
    pub offers: Vec<Offer>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PileKind {
    Draw,
    Discards,
    /// Each card lies towards the seat that played it.
    Trick,
    #[default]
    Stack,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Card {
    pub side: Side,
    /// Who played it, or the name of its position in a spread.
    pub caption: Option<String>,
    pub sideways: bool,
    pub counters: i32,
    /// Its column and row, in a spread or a grid. Of cards in one cell, the later lies on the earlier.
    pub cell: Option<(u8, u8)>,
    /// Who played it to a trick, as a place in the scene's seats.
    pub by: Option<usize>,
    /// It stands out, as a winning card does.
    pub marked: bool,
    /// What one tap on it does, in a game that is played with cards on the table.
    pub tap: Option<Box<Offer>>,
}

/// The side of a card that the viewer sees.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Side {
    Front(Face),
    Back(Back),
}

/// The viewer's own cards.
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Hand {
    /// The viewer's place in the scene's seats.
    pub seat: usize,
    /// What they are asked to do: "Your turn", "Pass three cards left". Empty if nothing.
    pub prompt: String,
    /// A line for them alone, such as their deadwood. Their notes hold it too.
    pub aside: super::Markup,
    /// Play waits for them.
    pub is_awaited: bool,
    /// In the order in which to show them.
    pub cards: Vec<Held>,
    /// Changes when positions come to mean other cards.
    pub mark: u64,
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Held {
    /// What a [`Press`](super::Press) knows it by.
    pub position: u16,
    /// A back, where hands face outwards.
    pub side: Side,
    /// What one tap on it does, if anything. In a game, the cards that have this are the legal ones.
    pub tap: Option<Offer>,
    /// A few characters that the game has written on it, such as a hint.
    pub caption: Option<String>,
    /// It has just been received.
    pub marked: bool,
}

impl Held {
    pub fn new(position: u16, side: Side) -> Self {
        Self { position, side, tap: None, caption: None, marked: false }
    }
}

/// Cards that went from one place to another, or a pile that was shuffled or turned where it lay.
#[derive(Clone, Debug, PartialEq)]
pub enum Motion {
    /// `faces` are those of the cards that the viewer saw on their way.
    Move {
        from: Spot,
        to: Spot,
        count: usize,
        faces: Vec<Face>,
    },
    Shuffle(Spot),
    Flip(Spot),
}

impl Side {
    pub fn face(&self) -> Option<&Face> {
        match self {
            Self::Front(face) => Some(face),
            Self::Back(_) => None,
        }
    }
}

impl From<Side> for Card {
    fn from(side: Side) -> Self {
        Self {
            side,
            caption: None,
            sideways: false,
            counters: 0,
            cell: None,
            by: None,
            marked: false,
            tap: None,
        }
    }
}
