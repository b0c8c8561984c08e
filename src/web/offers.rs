//! Offers as a page reads them. They are most of a scene, and a move changes few of them, so a socket is sent each offer once
//! and from then on only its number.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use super::command::Order;
use super::faces::{Face, FaceId, Seen, Sending};
use crate::deck::Color;
use crate::fingerprint;
use crate::scene::{
    self, Behavior, Command, Engine, OfferKey, PageId, Question, Role, Shown, Spot, State, Subject, Uses,
};
use crate::serial::is_default;

/// How many offers that are out of date a socket remembers, beyond as many as its scene has.
const STALE: usize = 256;

/// On the socket, the number that an offer was defined under. The page's reader puts the offer in its place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "Offer"))]
pub struct OfferId(u32);

/// The offers that one socket has been sent, by their hashes.
#[derive(Default)]
pub struct Known {
    ids: HashMap<u64, OfferId, foldhash::fast::RandomState>,
    /// How many there were in the first message since it last forgot.
    at_first: usize,
}

/// What a message names for the first time.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Definitions<'a> {
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<BTreeMap<String, Face>>"))]
    faces: BTreeMap<FaceId, Face>,
    /// An offer's choices have lower numbers than it has. A number may be defined again, for another offer.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(test, ts(optional, as = "Option<BTreeMap<String, Offer<'static>>>"))]
    defined: BTreeMap<OfferId, Offer<'a>>,
}

/// Turns a scene's parts into what a page reads, and gathers the definitions that those need.
pub struct Writer<'w, 'a> {
    pub faces: Sending<'w>,
    known: &'w mut Known,
    defined: BTreeMap<OfferId, Offer<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Offer<'a> {
    key: OfferKey,
    label: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    detail: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    role: Role,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    subject: Subject,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    state: State,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    repeats: bool,
    #[serde(skip_serializing_if = "is_default")]
    target: Option<Spot>,
    #[serde(skip_serializing_if = "is_default")]
    uses: Option<&'a Uses>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional, type = "string"))]
    color: Option<Color>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    faces: Vec<FaceId>,
    #[serde(skip_serializing_if = "is_default")]
    amount: Option<i64>,
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional = nullable))]
    warning: &'a str,
    /// Left out for the hand.
    #[serde(skip_serializing_if = "is_default")]
    #[cfg_attr(test, ts(optional, type = r#""board" | "more""#))]
    shown: Option<&'static str>,
    #[serde(flatten)]
    behavior: Does<'a>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
enum Does<'a> {
    Send(String),
    Pick { least: usize, most: usize, among: &'a [u16], command: String },
    Choose(Vec<OfferId>),
    Menu(Vec<OfferId>),
    Ask { questions: &'a [Question], command: String },
    Read(&'a str),
    Browse(PageId),
}

impl Known {
    pub fn is_full(&self) -> bool {
        self.ids.len() > 2 * self.at_first + STALE
    }
}

impl<'w, 'a> Writer<'w, 'a> {
    pub fn new(faces: &'w Seen, known: &'w mut Known) -> Self {
        Self { faces: faces.sending(), known, defined: BTreeMap::new() }
    }

    pub fn finish(self) -> Definitions<'a> {
        if self.known.at_first == 0 {
            self.known.at_first = self.known.ids.len();
        }
        Definitions { faces: self.faces.finish(), defined: self.defined }
    }

    pub fn offers(&mut self, offers: &'a [scene::Offer]) -> Vec<OfferId> {
        offers.iter().filter_map(|offer| self.offer(offer)).collect()
    }

    /// None for what belongs to the chat alone.
    pub fn offer(&mut self, offer: &'a scene::Offer) -> Option<OfferId> {
        self.id_of(fingerprint::transient(offer), |writer| writer.write(offer))
    }

    /// The offer that turns the page from the table to the game, or the other way.
    pub fn turning_to(&mut self, engine: Engine) -> Option<OfferId> {
        self.id_of(fingerprint::transient(&engine), |_| Some(Offer::turning_to(engine)))
    }

    fn id_of(&mut self, hash: u64, write: impl FnOnce(&mut Self) -> Option<Offer<'a>>) -> Option<OfferId> {
        if let Some(known) = self.known.ids.get(&hash) {
            return Some(*known);
        }
        let offer = write(self)?;
        let id = OfferId(self.known.ids.len().try_into().ok()?);
        self.known.ids.insert(hash, id);
        self.defined.insert(id, offer);
        Some(id)
    }

    fn write(&mut self, offer: &'a scene::Offer) -> Option<Offer<'a>> {
        let shown = match offer.shown {
            Shown::Board(_) => Some("board"),
            Shown::Hand => None,
            Shown::Chat => return None,
            Shown::More => Some("more"),
        };
        let order = |command: &Command| Order::Command(offer.engine, command.clone()).into();
        let behavior = match &offer.behavior {
            Behavior::Send(command) => Does::Send(order(command)),
            Behavior::Pick(pick) => Does::Pick {
                least: pick.least,
                most: pick.most,
                among: &pick.among,
                command: order(&pick.command),
            },
            Behavior::Choose(offers) => Does::Choose(self.offers(offers)),
            Behavior::Menu(offers) => Does::Menu(self.offers(offers)),
            Behavior::Ask(questions, command) => Does::Ask { questions, command: order(command) },
            Behavior::Read(text) => Does::Read(text),
            Behavior::Browse(page) => Does::Browse(*page),
            Behavior::Open(_) => return None,
        };
        let scene::Terms { key, role, subject, state, repeats, target, color, amount, .. } = **offer;
        Some(Offer {
            target,
            uses: offer.uses.as_ref(),
            color,
            faces: offer.faces.iter().map(|face| self.faces.name(face)).collect(),
            amount,
            warning: &offer.warning,
            key,
            label: &offer.label,
            detail: &offer.detail,
            role,
            subject,
            state,
            repeats,
            shown,
            behavior,
        })
    }
}

impl Offer<'_> {
    fn turning_to(engine: Engine) -> Self {
        let (label, detail, shown, role) = match engine {
            Engine::Game => ("Back to the game", "", "board", Role::Advance),
            Engine::Table => ("Free table", "The decks and stacks of this channel", "more", Role::Other),
        };
        let (subject, state, repeats, target, uses, color, faces, amount, warning) = Default::default();
        let (key, behavior) = (OfferKey::of(&("show", engine)), Does::Send(Order::Show(engine).into()));
        Self {
            key,
            label,
            detail,
            role,
            subject,
            state,
            repeats,
            target,
            uses,
            color,
            faces,
            amount,
            warning,
            shown: Some(shown),
            behavior,
        }
    }
}
