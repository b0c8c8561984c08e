//! What happens in a round, and who may know which part of it.

use serde::{Deserialize, Serialize};

use super::{CardRef, Family, Play};
use crate::games::seat::Seat;

/// What the whole table sees. The only cards named here are face up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    Played { seat: Seat, play: Play },
    Noped { seat: Seat, card: CardRef },
    Cancelled { seat: Seat },
    Drew { seat: Seat, bottom: bool },
    DrewKitten { seat: Seat, bottom: bool, kitten: CardRef },
    Defused { seat: Seat, card: CardRef },
    Hid { seat: Seat },
    Peeked { seat: Seat },
    Rearranged { seat: Seat },
    Shuffled,
    Reversed,
    Attacked { seat: Seat, turns: u16 },
    Gave { from: Seat, to: Seat },
    Stole { from: Seat, to: Seat, named: Option<Family> },
    GotNothing { from: Seat, to: Seat },
    TimedOut { seat: Seat },
    Out { seat: Seat, exit: Exit },
}

/// How a player went out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Exploded,
    Left,
    /// Removed for running out of time again and again.
    Idle,
}

/// The part of an event that only those involved see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Secret {
    Card(CardRef),
    /// The top of the draw pile, first card first.
    Top(Vec<CardRef>),
    Hidden {
        kitten: CardRef,
        depth: u16,
    },
}

/// An event as one player saw it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub event: Event,
    pub secret: Secret,
}

impl Event {
    pub(super) fn changes_pile(self) -> bool {
        matches!(
            self,
            Self::Drew { .. }
                | Self::DrewKitten { .. }
                | Self::Hid { .. }
                | Self::Rearranged { .. }
                | Self::Shuffled
                | Self::Out { exit: Exit::Left | Exit::Idle, .. }
        )
    }

    /// Whether this player sees the event's secret.
    pub(super) fn confides_in(self, viewer: Seat) -> bool {
        match self {
            Self::Drew { seat, .. }
            | Self::Hid { seat }
            | Self::Peeked { seat }
            | Self::Rearranged { seat } => viewer == seat,
            Self::Gave { from, to } | Self::Stole { from, to, .. } => viewer == from || viewer == to,
            _ => false,
        }
    }
}
