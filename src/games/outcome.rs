//! How a match ended.

use serde::{Deserialize, Serialize};

use super::seat::Seat;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Best first. Partners, and those who tie, share a place.
    pub places: Vec<Vec<Seat>>,
    /// Whether the first place has won. In a game that is played together, everyone may lose.
    pub is_won: bool,
}

impl Outcome {
    /// The highest first.
    pub fn ranked<T: Ord>(seats: usize, merit: impl Fn(Seat) -> T) -> Self {
        let mut all: Vec<_> = Seat::all(seats).collect();
        all.sort_by_key(|seat| std::cmp::Reverse(merit(*seat)));
        Self {
            places: all.chunk_by(|a, b| merit(*a) == merit(*b)).map(<[_]>::to_vec).collect(),
            is_won: true,
        }
    }

    pub fn winners(&self) -> &[Seat] {
        self.places.first().filter(|_| self.is_won).map_or(&[], Vec::as_slice)
    }
}
