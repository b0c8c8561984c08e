//! What a match is replayed from.
//!
//! It holds the outcomes of chance and no seeds, since a generator's stream may change from one release to the next.

use serde::{Deserialize, Serialize};

use super::decision::{Choice, Picks};
use super::ids::{CardId, Eyes};
use super::kept::Kept;
use super::table::Table;
use crate::serial::is_default;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub checkpoint: Checkpoint,
    pub entries: Vec<Entry>,
    /// Each time that somebody lost sight of a card: after how many entries, which card, and who.
    pub lost: Vec<(u16, CardId, Eyes)>,
}

/// All that there is to a match at the start of a round or a turn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint<C = CardId> {
    pub table: Table<C>,
    pub kept: Kept,
    /// Whose turn begins. None if a round does.
    pub turn: Option<u8>,
    /// So many of the last seats have just been added.
    pub newcomers: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Entry {
    /// Who was awaited, whether it was secret, and the answers. A window that nobody took has none.
    Decided(Eyes, bool, Vec<Reply>),
    /// A zone's new order.
    Shuffled(Vec<CardId>),
    Rolled(u32),
    /// The fingerprint of something that the rules told everybody about hidden cards.
    Announced(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    #[serde(rename = "s")]
    pub seat: u8,
    #[serde(rename = "p")]
    pub picks: Picks,
    #[serde(rename = "a")]
    pub answer: Choice,
    /// It is a card that was chosen by where it lay, so everybody knows which place that was.
    #[serde(rename = "at", default, skip_serializing_if = "is_default")]
    pub is_by_place: bool,
}
