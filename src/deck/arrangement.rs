//! The blocks of a deck file that say how a full shuffle arranges the pile, as they were written.

use serde::{Deserialize, Serialize};

use super::lenient::{joined, list, some_count, text};
use crate::serial::is_default;

/// A `[[sections]]` block: one part of the pile.
///
/// A card goes to the section that names it in `cards`, or else to the first whose `tag`, `suit` and `rank`
/// all fit it, or else to the section that has none of those keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Section {
    #[serde(deserialize_with = "text", skip_serializing_if = "is_default")]
    pub tag: String,
    #[serde(deserialize_with = "joined", skip_serializing_if = "is_default")]
    pub suit: String,
    #[serde(deserialize_with = "joined", skip_serializing_if = "is_default")]
    pub rank: String,
    #[serde(deserialize_with = "list", skip_serializing_if = "is_default")]
    pub cards: Vec<String>,
    /// Not shuffled: in the order of `cards`, and then of the file.
    #[serde(skip_serializing_if = "is_default")]
    pub in_order: bool,
    /// How many of its cards are used, chosen at random. The others sit this shuffle out.
    #[serde(deserialize_with = "some_count", skip_serializing_if = "is_default")]
    pub keep: Option<u32>,
    /// Cards that are always among those kept.
    #[serde(deserialize_with = "list", skip_serializing_if = "is_default")]
    pub with: Vec<String>,
    /// Cards that never are.
    #[serde(deserialize_with = "list", skip_serializing_if = "is_default")]
    pub without: Vec<String>,
}

/// A `[[place]]` block: a card whose copies belong to no section and go in at a random depth.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Placement {
    #[serde(deserialize_with = "text")]
    pub card: String,
    /// A part of the finished pile, such as `bottom half`, `top 10` or `5-10`.
    #[serde(deserialize_with = "text")]
    pub within: String,
}
