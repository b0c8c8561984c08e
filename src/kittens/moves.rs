//! What a player can do in a round.

use serde::{Deserialize, Serialize};

use super::{CardRef, Family};

/// A place in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn all(players: usize) -> impl Iterator<Item = Self> + Clone {
        (0..=u8::MAX).take(players).map(Self)
    }
}

/// Cards laid down on one's turn. Anyone else may answer with a nope.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Play {
    Card { card: CardRef, target: Option<Seat> },
    Pair { family: Family, target: Seat },
    Triple { family: Family, target: Seat, named: Family },
}

impl Play {
    pub fn target(self) -> Option<Seat> {
        match self {
            Self::Card { target, .. } => target,
            Self::Pair { target, .. } | Self::Triple { target, .. } => Some(target),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    Play(Play),
    Draw,
    Nope,
    Pass,
    /// Answers a favor.
    Give(CardRef),
    /// Puts a defused kitten under this many cards.
    Hide(u16),
    HideAtRandom,
    /// The new top three, each as its present depth.
    Arrange([u8; 3]),
}

/// Every order of three cards, the unchanged one first.
pub const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
