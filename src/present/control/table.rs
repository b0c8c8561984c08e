//! What the buttons of Discord's own screens around the table do.

use crate::present::packed::PackedBytes;
use crate::table::{Count, Facing, PlaceKey};
use serde::{Deserialize, Serialize};

/// Discord's own screens around the table. None of them moves a card, but for a reset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TableControl {
    /// Brings the board to the bottom of the conversation.
    Show,
    /// Opens the dialog for moving cards.
    Move,
    /// The whole public state; a page is as for [`DeckControl::Read`](super::decks::DeckControl::Read).
    Details(Option<usize>),
    PickPile,
    /// The changes of score from this step backwards.
    ScoreChanges(u64),
    /// Confirms a reset that was asked for at this step.
    Reset(u64),
    /// The link to the live table.
    Web,
    /// Opens the live table as an Activity.
    Launch,
}

/// So many piles fit in a button's id.
pub const MOST_PILES: usize = 8;

pub const ALL: u8 = 0;

/// What has been chosen so far. It lives in the ids of the dialog's controls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Compact", into = "Compact")]
pub struct MoveState {
    pub from: Vec<PlaceKey>,
    /// The latest change to any of those piles when the dialog was drawn.
    pub seen: u64,
    pub count: u8,
    pub face: Option<Facing>,
    pub page: usize,
}

#[derive(Serialize, Deserialize)]
struct Compact(PackedBytes, u64, u8, Option<Facing>, usize);

impl From<MoveState> for Compact {
    fn from(it: MoveState) -> Self {
        Self(
            PackedBytes(it.from.iter().flat_map(|key| key.0.to_be_bytes()).collect()),
            it.seen,
            it.count,
            it.face,
            it.page,
        )
    }
}

impl From<Compact> for MoveState {
    fn from(Compact(from, seen, count, face, page): Compact) -> Self {
        let from = from.0.as_chunks().0.iter().map(|bytes| PlaceKey(u32::from_be_bytes(*bytes))).collect();
        Self { from, seen, count, face, page }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveControl {
    Show,
    From,
    Count,
    To,
    Flip,
    Shuffle,
    Sort,
    Fan,
}

impl Default for MoveState {
    fn default() -> Self {
        Self { from: Vec::new(), seen: 0, count: 1, face: None, page: 0 }
    }
}

impl MoveState {
    pub fn count(&self) -> Count {
        if self.count == ALL { Count::All } else { Count::Exactly(self.count.into()) }
    }
}
