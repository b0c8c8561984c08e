//! What a table stores of a set-up, and what can be asked of one.

use serde::{Deserialize, Serialize};

use crate::deck::setup::Setup;
use crate::deck::{DeckId, Version};
use crate::table::piles::SeatId;
use crate::table::{DeckRef, PlaceKey, Player, is_default};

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
}

#[derive(Clone, Debug)]
pub enum LobbyAct {
    Join,
    Leave,
    /// Joins with a deck of one's choice.
    Bring(DeckRef),
    /// `sure` once the actor has agreed to clear a table that is in use.
    Start {
        sure: bool,
    },
    Close,
}

/// One of a set-up's buttons, as it was offered. It is short enough for a button's id, and carries no privilege.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Compact", into = "Compact")]
pub struct Press {
    pub(in crate::table) button: u8,
    /// It differs once the cards that the button would take are no longer those that were seen.
    pub(in crate::table) mark: u64,
    /// The chosen stack, the chosen player's hand, or the pile of the selected card.
    pub(in crate::table) place: Option<PlaceKey>,
    /// That card's position.
    pub(in crate::table) card: u16,
}

#[derive(Serialize, Deserialize)]
struct Compact(u8, u64, Option<PlaceKey>, u16);

impl From<Press> for Compact {
    fn from(Press { button, mark, place, card }: Press) -> Self {
        Self(button, mark, place, card)
    }
}

impl From<Compact> for Press {
    fn from(Compact(button, mark, place, card): Compact) -> Self {
        Self { button, mark, place, card }
    }
}
