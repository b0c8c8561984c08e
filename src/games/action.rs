//! What people ask of a game.

use serde::{Deserialize, Serialize};

use crate::ids::{Person, Timestamp};
use crate::scene::Command;

/// The state number. It grows whenever there is a new decision to make, and offers carry the one they were made
/// for. A move that leaves the others at the same decision leaves it alone, so as not to spoil their presses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Step(pub u64);

/// Buttons keep these for ever, so none is renamed or reshaped. They say what is asked, never by whom.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// In the lobby, or to take a seat back from the computer.
    Join,
    Leave,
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
    pub fn at(self, step: Step) -> Command {
        Command::of(&(step, self))
    }
}

/// Who asks, and when.
#[derive(Clone, Copy)]
pub struct Asker<'a> {
    pub person: &'a Person,
    pub moderator: bool,
    pub now: Timestamp,
}
