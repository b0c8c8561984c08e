//! An offer's command, as it travels to a page and back.

use crate::scene::{Command, Engine};
use serde::{Deserialize, Serialize};

/// What an offer sends back. To the page it is an opaque text, which also keeps its numbers from being rounded.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Order {
    /// It says whose command it is, since a game may have begun since it was offered.
    Command(Engine, Command),
    /// Turns this page to the table or to the game.
    Show(Engine),
}

impl From<Order> for String {
    fn from(order: Order) -> Self {
        let letter = |engine| if engine == Engine::Game { 'g' } else { 't' };
        match order {
            Order::Command(engine, command) => format!("{}{}", letter(engine), command.as_json()),
            Order::Show(engine) => letter(engine).to_string(),
        }
    }
}

impl TryFrom<String> for Order {
    type Error = serde_json::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let engine = if text.starts_with('g') { Engine::Game } else { Engine::Table };
        match text.get(1..).unwrap_or_default() {
            "" => Ok(Self::Show(engine)),
            json => serde_json::from_str(json).map(|command| Self::Command(engine, command)),
        }
    }
}
