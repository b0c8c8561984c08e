//! What people ask of a game.

use serde::{Deserialize, Serialize};

use super::seat::Seat;
use crate::ids::{Person, Timestamp};
use crate::scene::{Behavior, Command, Engine, Offer, OfferKey};

/// The state number. It grows whenever there is a new decision to make, and offers carry the one they were made
/// for. A move that leaves the others at the same decision leaves it alone, so as not to spoil their presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Step(pub u64);

/// It comes from outside, so it says what is asked and never by whom.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// In the lobby; or in play, to come back to one's seat or to take one.
    Join,
    Leave,
    /// Keeps one's seat, and lets play go on without one.
    SitOut,
    /// Frees a seat, or votes to.
    Remove(Seat),
    /// In the lobby, becomes the partner of the player in this seat, or without teams sits next after them. With no seat, leaves
    /// the order to chance.
    SitBy(Option<Seat>),
    /// One more or one fewer, named by the number that it makes, so that asking twice acts once.
    Computers(usize),
    TurnLimit(Option<u32>),
    /// One of the game's own settings, and its new value.
    Set(usize, u32),
    Start,
    /// In the game's own terms.
    #[serde(rename = "m")]
    Move(Command),
    Pause,
    Resume,
    End,
    Rematch,
}

impl Action {
    /// The offer of it for the decision at `step`. `behavior` says whether cards or answers go with its command.
    pub fn offer(
        self,
        step: Step,
        label: impl Into<String>,
        behavior: impl FnOnce(Command) -> Behavior,
    ) -> Offer {
        let key = OfferKey::of(&self);
        Offer::new(key, label, behavior(Command::of(&(step, self)))).with(|it| it.engine = Engine::Game)
    }
}

/// What is asked of a channel's game that needs the library's decks.
#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Choice {
    /// Opens the lobby of the game with this key.
    Open(String),
    /// In the lobby of this step, plays with a whole deck.
    Deck(Step, crate::deck::DeckId),
    /// The same for so many copies of one card of the catalogue.
    Copies(Step, OfferKey, u16),
    /// The same for one of a game file's decks, by its place among them.
    Slot(Step, u8, crate::deck::DeckId),
}

impl Choice {
    pub fn offer(&self, label: impl Into<String>) -> Offer {
        Offer::new(OfferKey::of(self), label, Behavior::Send(Command::of(self)))
            .with(|it| it.engine = Engine::Game)
    }
}

/// Who asks, and when.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub person: &'a Person,
    pub moderator: bool,
    pub now: Timestamp,
}
