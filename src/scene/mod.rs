//! What one viewer sees and may do. The free table and every game yield a [`Scene`]; Discord's messages, the
//! picture and the browser draw scenes, and know no game.
//!
//! A scene holds only what its viewer may see. A hidden card is a [`Back`], and is addressed by its position.

mod art;
mod face;
mod log;
mod moment;
mod offer;
mod pile;
mod position;
mod traits;

pub use art::{Art, Sign};
pub use face::{Back, Face};
pub use log::{Line, LineId};
pub use moment::{Moment, MomentKind, Rank, ScoreSheet};
pub use offer::{
    Behavior, Command, Engine, Input, Offer, OfferKey, PageId, Pick, Press, Question, Role, Screen, Shown,
    State, Subject, Terms, Uses,
};
pub use pile::{Card, Hand, Held, Motion, Pile, PileKind, Side};
pub use position::{PileId, Point, Spot};

use crate::deck::Color;
use crate::ids::{Timestamp, UserId};

/// Text in which `**bold**`, `*italics*`, `~~struck~~` and a backslash mean what they do in Discord. Players' own
/// text goes in through [`crate::text::name`] or [`crate::text::bold`]. Every other string of a scene is plain.
pub type Markup = String;

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The number of the commit that it shows. Only the service knows it.
    pub seq: u64,
    /// The step of the last move at the free table, by which an offer about the whole table is known to be out of date.
    pub mark: u64,
    /// When something last happened in it, chat apart. A page shows whichever of the table and a finished game is newer.
    pub at: Timestamp,
    /// What is being played: "The table", "Rummy", "Hearts".
    pub title: String,
    pub color: Color,
    pub status: Status,
    /// In the order of play.
    pub seats: Vec<Seat>,
    pub piles: Vec<Pile>,
    /// Facts that belong to no seat, such as the pot or the trumps.
    pub counters: Vec<Counter>,
    /// The viewer's, if they have a seat.
    pub hand: Option<Hand>,
    pub notes: Vec<Note>,
    /// The latest moves, oldest first.
    pub log: Vec<Line>,
    /// What the last commit moved.
    pub motions: Vec<Motion>,
    /// The latest few, oldest first.
    pub moments: Vec<Moment>,
    pub sheet: ScoreSheet,
    /// Best first, once a match has ended with one.
    pub result: Vec<Rank>,
    pub offers: Vec<Offer>,
    /// The outside addresses of all the pictures of the small decks in play. It is the same for every viewer, so a page
    /// that loads them all tells their host nothing.
    pub gallery: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Status {
    pub stage: Stage,
    /// A few words: "ada's turn", "Paused", "ada wins".
    pub headline: String,
    /// What everyone is waiting for.
    pub detail: Markup,
    /// When time is up.
    pub deadline: Option<Timestamp>,
    /// Nothing has to be decided: the table rests, so that people can see how a hand ended.
    pub is_resting: bool,
    pub turn: Option<Turn>,
    /// The number of a decision whose clock waits until its players have been shown it. Whoever shows this scene to
    /// somebody tells the service so.
    pub unseen: Option<u64>,
    /// People may be reaching for a button of the board, so it must stay where it is.
    pub pinned: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Lobby,
    #[default]
    Playing,
    Over,
}

/// Who is to be told that it is their move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Differs from one turn to the next, and stays the same within one, so that they are told once.
    pub number: u64,
    pub users: Vec<UserId>,
}

#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Seat {
    pub name: String,
    /// None for a computer, or for a plain name such as a dealer.
    pub user: Option<UserId>,
    /// Where cards that are given to this seat go.
    pub hand: PileId,
    pub cards: usize,
    /// Those of its cards that the viewer can see, unless they are the viewer's own.
    pub showing: Vec<Card>,
    /// Points, chips or lives.
    pub score: Option<Score>,
    /// The chips that lie in front of it.
    pub bet: i64,
    /// A word or two each: "host", "2 tricks", "all in".
    pub badges: Vec<String>,
    /// Partners share one.
    pub team: Option<u8>,
    pub is_dealer: bool,
    /// A computer makes its moves, for good or for now.
    pub is_computer: bool,
    /// Play waits for it, or it has won.
    pub active: bool,
    /// It takes no part for now.
    pub out: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Score {
    pub value: i64,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Unit {
    #[default]
    Point,
    Chip,
}

#[derive(Clone, Debug, PartialEq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Counter {
    pub name: String,
    pub value: Figure,
}

#[derive(Clone, Debug, PartialEq, Hash, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    Number(i64),
    Chips(i64),
    Percent(u8),
    Word(String),
}

/// Something to read, which the cards do not show. Discord's messages print it; the page keeps it one tap away.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub heading: String,
    pub text: Markup,
    pub beside: Beside,
    /// It only says in words what the scene's offers show, where there is room to show them all.
    pub repeats: bool,
}

/// Something for one person to read or choose from, apart from the scene: the games, a catalogue, a peek.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub title: String,
    pub text: Markup,
    pub cards: Vec<Face>,
    /// What picking one of the entries does, such as "Start a game".
    pub prompt: String,
    pub entries: Vec<Offer>,
    /// What else can be done there, such as turning to the next page.
    pub offers: Vec<Offer>,
}

/// Which of Discord's two messages repeats a note. The browser shows them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beside {
    Board,
    Hand,
    Both,
}

impl Scene {
    pub fn new(title: impl Into<String>, color: Color) -> Self {
        Self {
            seq: 0,
            mark: 0,
            at: Timestamp(0),
            title: title.into(),
            color,
            status: Status::default(),
            seats: Vec::new(),
            piles: Vec::new(),
            counters: Vec::new(),
            hand: None,
            notes: Vec::new(),
            log: Vec::new(),
            motions: Vec::new(),
            moments: Vec::new(),
            sheet: ScoreSheet::default(),
            result: Vec::new(),
            offers: Vec::new(),
            gallery: Vec::new(),
        }
    }
}

impl Scene {
    /// Every face in it, as often as it appears.
    pub fn faces(&self) -> impl Iterator<Item = &Face> {
        let lying = self.piles.iter().flat_map(|pile| &pile.cards).filter_map(|card| card.side.face());
        let held = self.hand.iter().flat_map(|hand| &hand.cards).filter_map(|held| held.side.face());
        let moving = self.motions.iter().flat_map(|motion| match motion {
            Motion::Move { faces, .. } => faces.as_slice(),
            Motion::Shuffle(_) | Motion::Flip(_) => &[],
        });
        let held_up =
            self.moments.iter().flat_map(|moment| &moment.cards).filter_map(|card| card.side.face());
        lying
            .chain(held)
            .chain(self.seats.iter().flat_map(|seat| &seat.showing).filter_map(|card| card.side.face()))
            .chain(moving)
            .chain(held_up)
    }
}

impl Score {
    pub fn points(value: impl Into<i64>) -> Self {
        Self { value: value.into(), unit: Unit::Point }
    }

    pub fn words(&self) -> String {
        crate::text::counted(self.value, if self.unit == Unit::Chip { "chip" } else { "point" })
    }
}

impl Counter {
    pub fn new(name: impl Into<String>, value: Figure) -> Self {
        Self { name: name.into(), value }
    }
}

impl std::fmt::Display for Figure {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) | Self::Chips(number) => write!(out, "{number}"),
            Self::Percent(percent) => write!(out, "{percent}%"),
            Self::Word(word) => out.write_str(word),
        }
    }
}

impl Note {
    pub fn new(heading: impl Into<String>, text: impl Into<Markup>, beside: Beside) -> Self {
        Self { heading: heading.into(), text: text.into(), beside, repeats: false }
    }
}
