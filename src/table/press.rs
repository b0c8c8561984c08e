//! The press of a set-up's button.

use serde::{Deserialize, Serialize};

use super::PlaceKey;

/// One of a set-up's buttons, as it was offered. It is short enough for a button's id, and carries no privilege.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Compact", into = "Compact")]
pub struct ButtonPress {
    pub(in crate::table) button: u8,
    /// It differs once the cards that the button would take are no longer those that were seen.
    pub(in crate::table) mark: u64,
    /// The chosen stack, the chosen player's hand, or the pile of the selected card.
    pub(in crate::table) place: Option<PlaceKey>,
    /// That card's position.
    pub(in crate::table) card: u16,
    /// Its player knows that it is somebody else's turn.
    pub(in crate::table) anyway: bool,
}

#[derive(Serialize, Deserialize)]
struct Compact(u8, u64, Option<PlaceKey>, u16, u8);

impl From<ButtonPress> for Compact {
    fn from(ButtonPress { button, mark, place, card, anyway }: ButtonPress) -> Self {
        Self(button, mark, place, card, anyway.into())
    }
}

impl From<Compact> for ButtonPress {
    fn from(Compact(button, mark, place, card, anyway): Compact) -> Self {
        Self { button, mark, place, card, anyway: anyway != 0 }
    }
}
