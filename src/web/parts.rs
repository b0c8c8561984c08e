//! The parts of a scene as a page reads them. They borrow from the scene, and name faces and offers by their ids. A field that is
//! empty, false or zero is mostly left out.

use serde::Serialize;

use super::faces::FaceId;
use super::offers::{OfferId, Writer};
use crate::deck::Color;
use crate::ids::Timestamp;
use crate::scene::{self, LineId, MomentKind, PileId, PileKind, Point, Score, Side, Spot, Stage};
use crate::serial::is_default;

/// It shows a face, or else a back.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Card<'a> {
    #[serde(skip_serializing_if = "is_default")]
    face: Option<FaceId>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional, type = "string | undefined"))]
    back: Option<Color>,
    /// A picture that the deck has on its backs, shaped like a face's `image`.
    #[serde(rename = "backImage", skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional, type = "string | undefined"))]
    back_image: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    caption: Option<&'a str>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    sideways: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    counters: i32,
    /// Its column and row in a spread, from 0. Two cards in one cell cross.
    #[serde(skip_serializing_if = "is_default")]
    cell: Option<(u8, u8)>,
    #[serde(skip_serializing_if = "is_default")]
    by: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    marked: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    tap: Option<OfferId>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Held<'a> {
    #[serde(flatten)]
    card: Card<'a>,
    position: u16,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hand<'a> {
    seat: usize,
    prompt: &'a str,
    aside: &'a str,
    awaited: bool,
    cards: Vec<Held<'a>>,
    mark: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Pile<'a> {
    id: PileId,
    name: &'a str,
    kind: PileKind,
    #[serde(skip_serializing_if = "is_default")]
    deck: Option<&'a str>,
    #[serde(skip_serializing_if = "is_default")]
    seat: Option<usize>,
    count: usize,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    fanned: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    room: u8,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    aside: bool,
    #[serde(skip_serializing_if = "is_default")]
    at: Option<Point>,
    /// The top ones, bottom first. The last is at position `count - 1`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional = nullable))]
    cards: Vec<Card<'a>>,
    mark: u64,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    matters: bool,
    /// The viewer may not take cards from it.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    closed: bool,
    /// What to ask before its hidden cards are dropped face up.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    warning: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional = nullable))]
    offers: Vec<OfferId>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Seat<'a> {
    name: &'a str,
    hand: PileId,
    cards: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(optional = nullable))]
    showing: Vec<Card<'a>>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    bet: i64,
    #[serde(skip_serializing_if = "is_default")]
    team: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    dealer: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    computer: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<&'a Score>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    badges: &'a [String],
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    active: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    out: bool,
}

#[derive(Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Status<'a> {
    stage: Stage,
    headline: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    detail: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional, type = "number"))]
    deadline: Option<Timestamp>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    resting: bool,
    /// A move has been made, so the log's last line is not of an earlier game.
    begun: bool,
}

#[derive(Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Note<'a> {
    heading: &'a str,
    text: &'a str,
    repeats: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Moment<'a> {
    kind: MomentKind,
    title: &'a str,
    text: &'a str,
    seats: &'a [usize],
    cards: Vec<Card<'a>>,
    /// How long it is shown, in milliseconds.
    length: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Move { from: Spot, to: Spot, count: usize, faces: Vec<FaceId> },
    Shuffle(Spot),
    Flip(Spot),
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Line<'a> {
    id: String,
    text: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    chat: bool,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    undone: bool,
    /// The id of an earlier line, which is undone from now on.
    #[serde(skip_serializing_if = "is_default")]
    undoes: Option<String>,
}

/// Something for one person to read or choose from: a peek, the games, the decks.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Page<'a> {
    title: &'a str,
    text: &'a str,
    cards: Vec<Card<'a>>,
    offers: Vec<OfferId>,
}

impl<'a> Writer<'_, 'a> {
    pub fn side(&mut self, side: &Side) -> Card<'static> {
        let (face, back, back_image) = match side {
            Side::Front(face) => (Some(self.faces.name(face)), None, None),
            Side::Back(back) => (None, Some(back.color), self.faces.back(back)),
        };
        Card { face, back, back_image, ..Card::default() }
    }

    pub fn card(&mut self, card: &'a scene::Card) -> Card<'a> {
        let scene::Card { sideways, counters, cell, by, marked, .. } = *card;
        let tap = card.tap.as_ref().and_then(|tap| self.offer(tap));
        Card {
            caption: card.caption.as_deref(),
            sideways,
            counters,
            cell,
            by,
            marked,
            tap,
            ..self.side(&card.side)
        }
    }

    pub fn moment(&mut self, moment: &'a scene::Moment) -> Moment<'a> {
        let scene::Moment { kind, title, text, seats, cards, .. } = moment;
        let cards = cards.iter().map(|card| self.card(card)).collect();
        Moment { kind: *kind, title, text, seats, cards, length: kind.length().as_millis() as u64 }
    }

    pub fn hand(&mut self, hand: &'a scene::Hand) -> Hand<'a> {
        let held = |held: &'a scene::Held| {
            let tap = held.tap.as_ref().and_then(|tap| self.offer(tap));
            let card =
                Card { caption: held.caption.as_deref(), marked: held.marked, tap, ..self.side(&held.side) };
            Held { card, position: held.position }
        };
        Hand {
            seat: hand.seat,
            prompt: &hand.prompt,
            aside: &hand.aside,
            awaited: hand.is_awaited,
            cards: hand.cards.iter().map(held).collect(),
            mark: hand.mark,
        }
    }

    pub fn pile(&mut self, pile: &'a scene::Pile) -> Pile<'a> {
        Pile {
            id: pile.id,
            name: &pile.name,
            kind: pile.kind,
            deck: pile.deck.as_deref(),
            seat: pile.seat,
            count: pile.count,
            fanned: pile.fanned,
            room: pile.room,
            aside: pile.aside,
            at: pile.at,
            cards: pile.cards.iter().map(|card| self.card(card)).collect(),
            mark: pile.mark,
            matters: pile.matters,
            closed: pile.closed,
            warning: &pile.warning,
            offers: self.offers(&pile.offers),
        }
    }

    pub fn seat(&mut self, seat: &'a scene::Seat) -> Seat<'a> {
        Seat {
            name: &seat.name,
            hand: seat.hand,
            cards: seat.cards,
            showing: seat.showing.iter().map(|card| self.card(card)).collect(),
            bet: seat.bet,
            team: seat.team,
            dealer: seat.is_dealer,
            computer: seat.is_computer,
            score: seat.score.as_ref(),
            badges: &seat.badges,
            active: seat.active,
            out: seat.out,
        }
    }

    pub fn motion(&mut self, motion: &scene::Motion) -> Motion {
        match *motion {
            scene::Motion::Move { from, to, count, ref faces } => Motion::Move {
                from,
                to,
                count,
                faces: faces.iter().map(|face| self.faces.name(face)).collect(),
            },
            scene::Motion::Shuffle(at) => Motion::Shuffle(at),
            scene::Motion::Flip(at) => Motion::Flip(at),
        }
    }

    pub fn page(&mut self, page: &'a scene::Page) -> Page<'a> {
        Page {
            title: &page.title,
            text: &page.text,
            cards: page.cards.iter().map(|face| self.side(&Side::Front(face.clone()))).collect(),
            offers: page.entries.iter().chain(&page.offers).filter_map(|offer| self.offer(offer)).collect(),
        }
    }
}

impl<'a> Status<'a> {
    pub fn of(scene::Scene { status, log, .. }: &'a scene::Scene) -> Self {
        Self {
            begun: !log.is_empty(),
            stage: status.stage,
            headline: &status.headline,
            detail: &status.detail,
            deadline: status.deadline,
            resting: status.is_resting,
        }
    }
}

impl<'a> Note<'a> {
    pub fn of(note: &'a scene::Note) -> Self {
        Self { heading: &note.heading, text: &note.text, repeats: note.repeats }
    }
}

impl<'a> Line<'a> {
    pub fn of(line: &'a scene::Line) -> Self {
        let id = |LineId { series, number }| format!("{series:x}.{number}");
        Self {
            id: id(line.id),
            text: &line.text,
            chat: line.is_chat,
            undone: line.is_undone,
            undoes: line.undoes.map(id),
        }
    }
}
