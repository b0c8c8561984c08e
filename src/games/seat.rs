//! Places at the table, and who sits in them.

use serde::{Deserialize, Serialize};

use crate::ids::{Person, UserId};

/// A place in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Seat(pub u8);

impl Seat {
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    pub fn all(seats: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..u8::try_from(seats).unwrap_or(u8::MAX)).map(Self)
    }

    /// Every seat clockwise, from the next one round to this one.
    pub fn round(self, seats: usize) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let all = Self::all(seats);
        all.clone().filter(move |seat| *seat > self).chain(all.filter(move |seat| *seat <= self))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    Human(Person),
    Computer { name: String },
}

impl Player {
    pub fn name(&self) -> &str {
        match self {
            Self::Human(Person { name, .. }) | Self::Computer { name } => name,
        }
    }

    pub fn user(&self) -> Option<UserId> {
        match self {
            Self::Human(person) => Some(person.id),
            Self::Computer { .. } => None,
        }
    }
}

/// Why a person gave up their seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Departure {
    Left,
    /// They ran out of time again and again.
    Idle,
}
