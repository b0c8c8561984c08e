//! A card as one viewer sees it where it lies.

use super::CardView;
use crate::deck::Position;
use crate::scene::Back;

#[derive(Clone, Debug)]
pub enum Seen {
    Up(CardView),
    Down(Back),
}

impl Seen {
    pub fn card(&self) -> Option<&CardView> {
        match self {
            Self::Up(card) => Some(card),
            Self::Down(_) => None,
        }
    }
}

/// A card where it lies.
#[derive(Clone, Debug)]
pub struct Lying {
    /// Counted from the bottom.
    pub position: usize,
    pub seen: Seen,
    /// False for a card that the viewer sees although it is face down.
    pub face_up: bool,
    pub played_by: Option<String>,
    pub sideways: bool,
    pub counters: u8,
    /// Its position, in a spread.
    pub slot: Option<Position>,
}
