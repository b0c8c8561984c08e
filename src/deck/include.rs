//! A deck made of other decks, or of cards from them.

use serde::{Deserialize, Serialize};

use super::Spot;
use super::lenient::{as_table, count, is_one, named_counts, text};
use crate::serial::is_default;

/// An `[[include]]` block. It brings cards only: the other deck's settings and recipe stay behind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Include {
    #[serde(deserialize_with = "text")]
    pub deck: String,
    /// How many times over.
    #[serde(deserialize_with = "count", skip_serializing_if = "is_one")]
    pub copies: u32,
    /// Ids or names, and how many of each. None means the whole deck.
    #[serde(deserialize_with = "named_counts", serialize_with = "as_table")]
    #[serde(skip_serializing_if = "is_default")]
    pub cards: Vec<(String, u32)>,
}

impl Default for Include {
    fn default() -> Self {
        Self { deck: String::new(), copies: 1, cards: Vec::new() }
    }
}

pub(super) fn spot(index: usize, key: &'static str) -> Spot {
    Spot::Block { list: "include", index, key }
}
