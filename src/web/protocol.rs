//! What a page sends, and the short messages that it is sent. `client/protocol.ts` describes them all.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::deck::DeckId;
use crate::ids::Timestamp;
use crate::scene::{Command, PileId, Point};
use crate::table::Gather;

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Incoming {
    Hello {
        session: String,
        #[serde(default)]
        stream: bool,
    },
    Press {
        id: u64,
        press: Pressed,
    },
    Intent {
        id: u64,
        intent: Handling,
    },
    Note {
        id: u64,
        text: String,
    },
    Open {
        id: u64,
        screen: Listing,
    },
    Leave,
    Drag {
        drag: Option<Drag>,
    },
    Ping,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pressed {
    pub command: Order,
    #[serde(default)]
    pub cards: Vec<u16>,
    #[serde(default)]
    pub mark: u64,
    #[serde(default)]
    pub answers: Vec<String>,
}

/// What an offer sends back. It says whose command it is, since a game may have begun since it was offered.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order<C = Command> {
    Table(C),
    Game(C),
    Draw(DeckId),
    /// For a deck that was too short at this step.
    Shuffle(DeckId, Gather, u64),
    ShufflePlayed(DeckId, u64),
    StartGame(String),
    StartSetup(String),
    ShowTable,
    ShowGame,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Handling {
    Order {
        cards: Vec<u16>,
        mark: u64,
    },
    #[serde(untagged)]
    AtTable(Command),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Listing {
    Games,
    Decks,
}

/// It names no card, so it can be passed on to anybody.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Drag {
    from: PileId,
    count: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    over: Option<PileId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<Point>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Outgoing<'a> {
    Welcome {
        name: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        channel: Option<String>,
        now: Timestamp,
    },
    Refused {
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<u64>,
        reason: &'a str,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        offers: Vec<NextStep>,
    },
    Present {
        people: &'a [Present],
    },
    Drag {
        who: u32,
        name: &'a str,
        drag: Option<Drag>,
    },
    /// Pictures for the page to fetch from outside hosts, which it does with no others.
    Pictures {
        addresses: BTreeSet<&'a str>,
    },
    Pong,
    Ended {
        reason: &'a str,
    },
}

/// An offer that puts right what a request was refused for.
#[derive(Serialize)]
pub struct NextStep {
    pub label: &'static str,
    pub tone: &'static str,
    pub send: Order,
}

#[derive(PartialEq, Serialize)]
pub struct Present {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<usize>,
}

impl Outgoing<'_> {
    pub fn text(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}
