//! What a player can do in a round.

use serde::{Deserialize, Serialize};

use super::{CardRef, Family};
use crate::games::seat::Seat;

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
    /// Whether to pass without being asked. It can be changed at any time, and is not listed among the moves.
    AutoPass(bool),
}

/// A move as an offer carries it. Three of a kind, spelt out, would be too long for a button.
#[derive(Serialize, Deserialize)]
pub enum Spelt {
    Three(Family, Seat, Family),
    #[serde(untagged)]
    Move(Move),
}

impl From<Move> for Spelt {
    fn from(chosen: Move) -> Self {
        match chosen {
            Move::Play(Play::Triple { family, target, named }) => Self::Three(family, target, named),
            chosen => Self::Move(chosen),
        }
    }
}

impl From<Spelt> for Move {
    fn from(spelt: Spelt) -> Self {
        match spelt {
            Spelt::Three(family, target, named) => Self::Play(Play::Triple { family, target, named }),
            Spelt::Move(chosen) => chosen,
        }
    }
}

/// Every order of three cards, the unchanged one first.
pub const ORDERS: [[u8; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
