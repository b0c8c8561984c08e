//! The small values that actions, events and views share.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A place as buttons know it: a hash of what it is, so that it cannot come to mean another after a reset.
/// A stack keeps the key of its first name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlaceKey(pub u32);

/// A pile that somebody reaches for, and the mark that it bore when they saw it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SeenPile(pub PlaceKey, pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PileEnd {
    Top,
    Bottom,
}

/// Where in a pile cards go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Depth {
    Top,
    Bottom,
    /// Each at a random depth. The other cards keep their order.
    Shuffled,
    /// Beneath this many cards.
    Under(usize),
}

/// What a shuffle takes in. Each takes in all that the one before it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gather {
    Remaining,
    Discards,
    Everything,
    /// Even the cards that were removed for good.
    Fresh,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    Left,
    Right,
    Across,
}

impl fmt::Display for Direction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Left => "left",
            Self::Right => "right",
            Self::Across => "across",
        })
    }
}

pub const ERASED: &str = "Someone";
