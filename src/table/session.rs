//! What a table stores of a set-up: its lobby, and the game in progress.

use serde::{Deserialize, Serialize};

use super::Player;
use super::piles::SeatId;
use crate::deck::setup::Setup;
use crate::deck::{DeckId, Version};
use crate::serial::is_default;

/// People gather for a set-up. Whatever is on the table stays until it starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    /// The step at which it was opened.
    pub step: u64,
    pub setup: Setup,
    pub opener: Player,
    /// In the order in which they joined.
    pub players: Vec<Entrant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub player: Player,
    /// The name of the deck that they chose.
    pub deck: Option<String>,
    /// That deck, if it is from their own library, which whoever starts the game has no way into.
    pub guest: Option<Version>,
}

impl From<Player> for Entrant {
    fn from(player: Player) -> Self {
        Self { player, deck: None, guest: None }
    }
}

/// A set-up that is being played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub setup: Setup,
    /// The step at which this round began.
    pub round: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub own_decks: Vec<(SeatId, DeckId)>,
    /// The table had no host until this set-up needed one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub made_host: bool,
    /// Those who sat down after this round was dealt.
    #[serde(default, skip_serializing_if = "is_default")]
    pub latecomers: Vec<SeatId>,
}
