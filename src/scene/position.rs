//! Which pile something is, and where it lies.

use serde::{Deserialize, Serialize};

/// Names a pile or a seat's hand for as long as it exists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PileId(pub u32);

/// Where on the felt a pile's top left corner lies. A pile with its label takes one [`Point::CELL`] each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Point {
    pub x: i16,
    pub y: i16,
}

impl Point {
    pub const CELL: i16 = 100;
}

/// Somewhere that cards can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Spot {
    Pile(PileId),
    /// The hand of this one of the scene's seats.
    Seat(usize),
}

impl From<PileId> for Spot {
    fn from(pile: PileId) -> Self {
        Self::Pile(pile)
    }
}
