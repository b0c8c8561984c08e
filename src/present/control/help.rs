//! What the buttons of the help do.

use serde::{Deserialize, Serialize};

use crate::ids::Timestamp;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HelpControl {
    Overview,
    Privacy,
    AskToErase(Scope),
    /// With the time at which the question was put.
    Erase(Scope, Timestamp),
}

/// What is to be erased.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Mine,
    Channel,
    Server,
}
