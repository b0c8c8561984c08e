//! Whose turn it is in a round, and what the round waits for. All of it is public.

use super::{CardRef, Play};
use crate::games::seat::Seat;
use serde::{Deserialize, Serialize};

/// How many cards a look at the draw pile shows.
pub const TOP: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    pub seat: Seat,
    /// Turns still to take, this one included.
    pub owed: u16,
    pub attacked: bool,
}

/// What the round is waiting for. All of it is public.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Playing,
    Window(Window),
    Favor { giver: Seat },
    Defusing { kitten: CardRef },
    Rearranging,
    Finished { winner: Seat },
}

/// A play that can still be noped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    pub play: Play,
    pub nopes: u16,
    /// Who laid the card that a nope would cancel.
    pub last: Seat,
    pub passed: Vec<Seat>,
}

impl Window {
    pub fn goes_ahead(&self) -> bool {
        self.nopes.is_multiple_of(2)
    }
}

impl Turn {
    pub fn of(seat: Seat) -> Self {
        Self { seat, owed: 1, attacked: false }
    }
}
