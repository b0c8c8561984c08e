//! How a deck is named in stored tables and in buttons.

use serde::{Deserialize, Serialize};

use super::digest::digest;
use super::names;

/// A deck's identity across edits: a hash of its folded name, short enough for a button id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DeckId(pub u64);

impl DeckId {
    pub fn of(name: &str) -> Self {
        Self(u64::from_be_bytes(digest(names::fold(name).as_bytes())))
    }
}
