//! All that passes over a page's socket. `client/generated.ts` is made from these types and those that they name.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::offers::{Definitions, OfferId};
use super::parts::{Hand, Line, Moment, Motion, Note, Page, Pile, Seat, Status};
use crate::deck::Color;
use crate::ids::Timestamp;
use crate::scene::{Counter, PageId, PileId, Point, Rank, ScoreSheet};
use crate::serial::is_default;
use crate::service::LogCursor;
use crate::table::Facing;
use crate::table::scene::{Landing, PileSelection, Placing};
use crate::web::command::Order;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ClientMessage"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Incoming {
    Hello {
        session: String,
        /// The scenes are to be those of no viewer.
        #[serde(default)]
        stream: bool,
    },
    /// `id` is random, from 1 to 2^53. Until a request is answered it is sent again on each new socket, and acts once.
    Press {
        id: u64,
        press: Press,
    },
    Gesture {
        id: u64,
        gesture: Gesture,
    },
    Chat {
        id: u64,
        text: String,
    },
    Browse {
        id: u64,
        page: PageId,
    },
    /// Asks for the lines of the log before those that the page has.
    Earlier {
        cursor: LogCursor,
    },
    /// Ends the session.
    Leave,
    /// At most ten a second, and with nothing when the cards are let go.
    Drag {
        drag: Option<Drag>,
    },
    /// A page cannot see the socket's own pings.
    Ping,
}

/// An offer that was taken up.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
pub struct Press {
    #[cfg_attr(test, ts(type = "string"))]
    pub command: Order,
    /// The positions that were selected in the offer's subject.
    #[serde(default)]
    pub cards: Vec<u16>,
    /// The subject's mark when the offer was shown.
    #[serde(default)]
    pub mark: u64,
    #[serde(default)]
    pub answers: Vec<String>,
}

/// What hands do with cards, where there is no offer for it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Gesture {
    /// At the free table. To a point, the cards start a new stack there.
    Move {
        from: Vec<PileSelection>,
        to: Landing,
        /// Without it, the table chooses the usual side.
        #[cfg_attr(test, ts(optional, type = r#""Up" | "Down""#))]
        face: Option<Facing>,
    },
    Place {
        piles: Vec<Placing>,
    },
    /// Every position of the sender's hand, in the order in which to show them from now on.
    Order {
        cards: Vec<u16>,
        mark: u64,
    },
}

/// What somebody is dragging. It names no card, so it can be passed on to anybody.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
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
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ServerMessage"))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Outgoing<'a> {
    Welcome(Welcome<'a>),
    Scene(Box<Update<'a>>),
    /// Follows the scene that shows what the request did.
    Done(Box<Done<'a>>),
    /// Nothing has changed. A message that could not be read has no `id`.
    Refused {
        id: Option<u64>,
        reason: &'a str,
        offers: Vec<OfferId>,
        #[serde(flatten)]
        definitions: Definitions<'a>,
    },
    /// Lines of the log, oldest first.
    Log {
        place: LogPlace,
        lines: Vec<Line<'a>>,
        /// Where the lines before these can be asked for, unless they are the latest or the first of all.
        earlier: Option<LogCursor>,
    },
    /// Everyone who has this table open, the receiver included.
    Present {
        people: &'a [Person],
    },
    /// `who` tells draggers apart. Nobody is sent their own.
    Drag {
        who: u32,
        name: &'a str,
        drag: Option<Drag>,
    },
    /// The outside addresses to fetch pictures from. A face's `picture` that is not among them is never fetched.
    Pictures {
        addresses: BTreeSet<&'a str>,
    },
    Pong,
    /// The session is no good, and the page stops trying. After any other close it connects again.
    Ended {
        reason: &'a str,
    },
}

/// Where lines go among those that a page has.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum LogPlace {
    Instead,
    Before,
    After,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Welcome<'a> {
    /// Whom the session plays as.
    pub name: &'a str,
    /// Which table this is, such as `#cards`, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub channel: Option<String>,
    /// Milliseconds since 1970, by the server's clock.
    #[cfg_attr(test, ts(type = "number"))]
    pub now: Timestamp,
}

/// The first on a socket holds the whole scene. A later one leaves out what has not changed.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Update<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional, type = "string"))]
    pub color: Option<Color>,
    /// It is the free table, where cards can simply be moved. In a game there are only offers.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub free: Option<bool>,
    /// Goes back with an offer whose subject is the table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<Status<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seats: Option<Vec<Seat<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counters: Option<&'a [Counter]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand: Option<Option<Hand<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<Vec<Note<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offers: Option<Vec<OfferId>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piles: Option<Vec<ListedPile<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sheet: Option<&'a ScoreSheet>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<&'a [Rank]>,
    /// Those since the update before, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional = nullable))]
    pub moments: Vec<Moment<'a>>,
    /// What led here from the update before.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional = nullable))]
    pub motions: Vec<Motion>,
    #[serde(flatten)]
    pub definitions: Definitions<'a>,
}

/// A pile, or the id of one that has not changed.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum ListedPile<'a> {
    New(Pile<'a>),
    Known(PileId),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Done<'a> {
    pub id: u64,
    /// The mark that the request gave the piles which it changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mark: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub page: Option<Page<'a>>,
    #[serde(flatten)]
    pub definitions: Definitions<'a>,
}

#[derive(PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Person {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub seat: Option<usize>,
}

impl Outgoing<'_> {
    pub fn text(&self) -> String {
        // Room for a usual move, so that the text is not copied as it grows.
        let mut bytes = Vec::with_capacity(2 << 10);
        serde_json::to_writer(&mut bytes, self)
            .ok()
            .and_then(|()| String::from_utf8(bytes).ok())
            .unwrap_or_default()
    }
}
