//! The parts of a scene as a page reads them. They borrow from the scene, and name faces by their ids.

use serde::Serialize;

use super::faces::{FaceId, Sending};
use super::protocol::{Listing, Order};
use crate::deck::Color;
use crate::ids::Timestamp;
use crate::scene::{self, Command, Deed, PileId, Point, Role, Screen, Shown, Side, Stage, Tone};
use crate::service::StateKind;

/// Turns a scene's parts into these, and gathers the faces that they name.
pub struct Writer<'a> {
    pub kind: StateKind,
    pub faces: Sending<'a>,
}

#[derive(Serialize)]
pub struct Card<'a> {
    #[serde(skip_serializing_if = "is_default")]
    face: Option<FaceId>,
    #[serde(skip_serializing_if = "is_default")]
    back: Option<Color>,
    #[serde(rename = "backImage", skip_serializing_if = "is_default")]
    back_image: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    caption: Option<&'a str>,
    #[serde(skip_serializing_if = "is_default")]
    sideways: bool,
    #[serde(skip_serializing_if = "is_default")]
    counters: i32,
    #[serde(skip_serializing_if = "is_default")]
    cell: Option<(u8, u8)>,
}

#[derive(Serialize)]
pub struct Held<'a> {
    #[serde(flatten)]
    card: Card<'a>,
    position: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    tap: Option<Offer<'a>>,
}

#[derive(Serialize)]
pub struct Hand<'a> {
    seat: usize,
    #[serde(skip_serializing_if = "is_default")]
    prompt: &'a str,
    cards: Vec<Held<'a>>,
    mark: u64,
}

#[derive(Serialize)]
pub struct Pile<'a> {
    id: PileId,
    name: &'a str,
    role: &'static str,
    #[serde(skip_serializing_if = "is_default")]
    deck: Option<&'a str>,
    #[serde(skip_serializing_if = "is_default")]
    seat: Option<usize>,
    count: usize,
    #[serde(skip_serializing_if = "is_default")]
    fanned: bool,
    #[serde(skip_serializing_if = "is_default")]
    at: Option<Point>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cards: Vec<Card<'a>>,
    mark: u64,
    #[serde(skip_serializing_if = "is_default")]
    matters: bool,
    #[serde(skip_serializing_if = "is_default")]
    closed: bool,
}

#[derive(Serialize)]
pub struct Seat<'a> {
    name: &'a str,
    hand: PileId,
    cards: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    showing: Vec<FaceId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Score<'a>>,
    #[serde(skip_serializing_if = "is_default")]
    badges: &'a [String],
    #[serde(skip_serializing_if = "is_default")]
    active: bool,
    #[serde(skip_serializing_if = "is_default")]
    out: bool,
}

#[derive(Serialize)]
struct Score<'a> {
    value: i64,
    unit: &'a str,
}

#[derive(Serialize)]
pub struct Offer<'a> {
    label: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    detail: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    tone: &'static str,
    #[serde(skip_serializing_if = "is_default")]
    shown: &'static str,
    #[serde(flatten)]
    deed: Does<'a>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Does<'a> {
    Send(Order<&'a Command>),
    Pick { least: usize, most: usize, command: Order<&'a Command> },
    Choose(Vec<Offer<'a>>),
    Menu(Vec<Offer<'a>>),
    Ask { questions: Vec<Question<'a>>, command: Order<&'a Command> },
    Read(&'a str),
    Open(Listing),
}

#[derive(Serialize)]
pub struct Question<'a> {
    label: &'a str,
    hint: &'a str,
    value: &'a str,
    multiline: bool,
    required: bool,
}

#[derive(Serialize)]
pub struct Status<'a> {
    stage: &'static str,
    headline: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    detail: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    deadline: Option<Timestamp>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Motion {
    Move { from: Spot, to: Spot, count: usize, faces: Vec<FaceId> },
    Shuffle(Spot),
    Flip(Spot),
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Spot {
    Pile(PileId),
    Seat(usize),
}

impl Writer<'_> {
    pub fn side(&mut self, side: &Side) -> Card<'static> {
        let (face, back, back_image) = match side {
            Side::Front(face) => (Some(self.faces.name(face)), None, None),
            Side::Back(back) => (None, Some(back.color), self.faces.back(back)),
        };
        Card { face, back, back_image, caption: None, sideways: false, counters: 0, cell: None }
    }

    pub fn card<'a>(&mut self, card: &'a scene::Card) -> Card<'a> {
        let scene::Card { side, caption, sideways, counters, cell } = card;
        Card {
            caption: caption.as_deref(),
            sideways: *sideways,
            counters: *counters,
            cell: *cell,
            ..self.side(side)
        }
    }

    pub fn hand<'a>(&mut self, hand: &'a scene::Hand) -> Hand<'a> {
        let held = |held: &'a scene::Held| Held {
            card: self.side(&held.side),
            position: held.position,
            tap: held.tap.as_ref().and_then(|tap| self.offer(tap)),
        };
        Hand {
            seat: hand.seat,
            prompt: &hand.prompt,
            cards: hand.cards.iter().map(held).collect(),
            mark: hand.mark,
        }
    }

    /// Without its offers.
    pub fn pile<'a>(&mut self, pile: &'a scene::Pile) -> Pile<'a> {
        Pile {
            id: pile.id,
            name: &pile.name,
            role: match pile.role {
                Role::Draw => "draw",
                Role::Discards => "discards",
                Role::Stack => "stack",
            },
            deck: pile.deck.as_deref(),
            seat: pile.seat,
            count: pile.count,
            fanned: pile.fanned,
            at: pile.at,
            cards: pile.cards.iter().map(|card| self.card(card)).collect(),
            mark: pile.mark,
            matters: pile.matters,
            closed: pile.closed,
        }
    }

    pub fn seat<'a>(&mut self, seat: &'a scene::Seat) -> Seat<'a> {
        Seat {
            name: &seat.name,
            hand: seat.hand,
            cards: seat.cards,
            showing: seat.showing.iter().map(|face| self.faces.name(face)).collect(),
            score: seat.score.as_ref().map(|score| Score { value: score.value, unit: &score.unit }),
            badges: &seat.badges,
            active: seat.active,
            out: seat.out,
        }
    }

    pub fn motion(&mut self, motion: &scene::Motion) -> Motion {
        let spot = |spot: &scene::Spot| match *spot {
            scene::Spot::Pile(id) => Spot::Pile(id),
            scene::Spot::Seat(seat) => Spot::Seat(seat),
        };
        match motion {
            scene::Motion::Move { from, to, count, faces } => {
                let faces = faces.iter().map(|face| self.faces.name(face)).collect();
                Motion::Move { from: spot(from), to: spot(to), count: *count, faces }
            }
            scene::Motion::Shuffle(at) => Motion::Shuffle(spot(at)),
            scene::Motion::Flip(at) => Motion::Flip(spot(at)),
        }
    }

    pub fn offers<'a>(&self, offers: &'a [scene::Offer]) -> Vec<Offer<'a>> {
        offers.iter().filter_map(|offer| self.offer(offer)).collect()
    }

    /// None for a screen that means nothing in a browser.
    pub fn offer<'a>(&self, offer: &'a scene::Offer) -> Option<Offer<'a>> {
        let order = if self.kind == StateKind::Game { Order::Game } else { Order::Table };
        let deed = match &offer.deed {
            Deed::Send(command) => Does::Send(order(command)),
            Deed::Pick(pick) => {
                Does::Pick { least: pick.least, most: pick.most, command: order(&pick.command) }
            }
            Deed::Choose(offers) => Does::Choose(self.offers(offers)),
            Deed::Menu(offers) => Does::Menu(self.offers(offers)),
            Deed::Ask(questions, command) => {
                Does::Ask { questions: questions.iter().map(Question::of).collect(), command: order(command) }
            }
            Deed::Read(text) => Does::Read(text),
            Deed::Open(Screen::Games) => Does::Open(Listing::Games),
            Deed::Open(Screen::Draw(deck)) => Does::Send(Order::Draw(*deck)),
            Deed::Open(_) => return None,
        };
        let tone = match offer.tone {
            Tone::Plain => "",
            Tone::Primary => "primary",
            Tone::Success => "success",
            Tone::Danger => "danger",
            Tone::Disabled => "disabled",
            Tone::Chosen => "chosen",
        };
        Some(Offer { tone, ..Offer::new(&offer.label, &offer.detail, deed).shown(offer.shown) })
    }
}

impl<'a> Offer<'a> {
    pub fn new(label: &'a str, detail: &'a str, deed: Does<'a>) -> Self {
        Self { label, detail, tone: "", shown: "", deed }
    }

    pub fn shown(self, shown: Shown) -> Self {
        let shown = match shown {
            Shown::Board(_) => "board",
            Shown::Hand => "",
            Shown::More => "more",
        };
        Self { shown, ..self }
    }
}

impl<'a> Question<'a> {
    fn of(question: &'a scene::Question) -> Self {
        let scene::Question { label, hint, value, multiline, required } = question;
        Self { label, hint, value, multiline: *multiline, required: *required }
    }
}

impl<'a> Status<'a> {
    pub fn of(status: &'a scene::Status) -> Self {
        let stage = match status.stage {
            Stage::Lobby => "lobby",
            Stage::Playing => "playing",
            Stage::Over => "over",
        };
        Self { stage, headline: &status.headline, detail: &status.detail, deadline: status.deadline }
    }
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
