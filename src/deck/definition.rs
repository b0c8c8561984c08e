//! A checked deck, and the names by which tables and buttons refer to it.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Card, Draft, names};

/// A deck's identity across edits: a hash of its folded name, short enough for a button id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DeckId(u64);

impl DeckId {
    pub fn of(name: &str) -> Self {
        Self(u64::from_be_bytes(digest(names::fold(name).as_bytes())))
    }
}

/// A deck's exact content, as a hash. Tables and their history refer to versions, which never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Version(#[serde(with = "serde_bytes")] pub [u8; 16]);

/// A deck that is fit to play with.
#[derive(Debug)]
pub struct Deck {
    draft: Draft,
}

impl Deck {
    pub fn name(&self) -> &str {
        &self.draft.name
    }

    pub fn cards(&self) -> &[Card] {
        &self.draft.cards
    }
}

fn digest<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let mut short = [0; N];
    short.iter_mut().zip(Sha256::digest(bytes)).for_each(|(slot, byte)| *slot = byte);
    short
}
