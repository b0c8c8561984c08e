//! Writes the messages that hold scenes and pages, leaving out what their socket has been sent already.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use serde::Serialize;
use serde_json::json;

use super::faces::Seen;
use super::gallery::Gallery;
use super::parts::{Does, Offer, Status, Writer};
use super::protocol::Order;
use crate::scene::{Beside, Card, Markup, PileId, Scene, Shown};
use crate::service::StateKind;

const USUAL_MESSAGE: usize = 4 << 10;

/// What one socket has been sent. It keeps hashes, which take far less memory than the scene.
pub struct Sent {
    pub faces: Arc<Seen>,
    pub gallery: Gallery,
    showing: Option<(StateKind, u64)>,
    keys: Vec<u64>,
    offers: Vec<u64>,
    piles: Vec<SentPile>,
}

#[derive(Clone, Copy, PartialEq)]
struct SentPile {
    id: PileId,
    cards: u64,
    offers: u64,
}

/// An offer, or its place among those that were sent last.
#[derive(Serialize)]
#[serde(untagged)]
enum Listed<'a> {
    New(Offer<'a>),
    Known(usize),
}

/// Something for one person to read or choose from.
#[derive(Default)]
pub struct Page {
    pub title: String,
    pub text: Markup,
    pub cards: Vec<Card>,
    /// Each with its label and its detail.
    pub orders: Vec<(String, String, Order<&'static crate::scene::Command>)>,
}

/// A JSON object that is being written.
struct Object<'a> {
    bytes: Vec<u8>,
    earlier: &'a [u64],
    hashes: Vec<u64>,
}

impl Sent {
    pub fn new(faces: Arc<Seen>) -> Self {
        Self {
            faces,
            gallery: Gallery::default(),
            showing: None,
            keys: Vec::new(),
            offers: Vec::new(),
            piles: Vec::new(),
        }
    }

    /// None if the page has it all. `has_other` says that there is a game to go to, or from it the table.
    pub fn update(&mut self, kind: StateKind, scene: &Scene, has_other: bool) -> Option<String> {
        let mut writer = Writer { kind, faces: self.faces.sending() };
        let mut object = Object::new(br#"{"type":"scene""#, &self.keys);
        let empty = object.bytes.len();
        object.if_changed("title", &scene.title);
        object.if_changed("color", &scene.color);
        object.if_changed("free", &(kind == StateKind::Table));
        object.if_changed("status", &Status::of(&scene.status));
        object.if_changed("seats", &scene.seats.iter().map(|seat| writer.seat(seat)).collect::<Vec<_>>());
        let counters = scene.counters.iter().map(|it| json!({ "name": it.name, "value": it.value }));
        object.if_changed("counters", &counters.collect::<Vec<_>>());
        object.if_changed("hand", &scene.hand.as_ref().map(|hand| writer.hand(hand)));
        let notes = scene.notes.iter().map(|note| {
            json!({ "heading": note.heading, "text": note.text, "board": note.beside == Beside::Board })
        });
        object.if_changed("notes", &notes.collect::<Vec<_>>());
        object.if_changed("log", &scene.log);
        let offers = self.write_offers(&mut object, &writer, scene, has_other);
        let piles = self.write_piles(&mut object, &mut writer, scene);

        let is_next = self.showing.is_some_and(|(shown, seq)| shown == kind && seq < scene.seq);
        if is_next && !scene.motions.is_empty() {
            object.add("motions", &scene.motions.iter().map(|it| writer.motion(it)).collect::<Vec<_>>());
        }
        let is_news = object.bytes.len() > empty;
        let (text, keys) = object.finish(writer);
        (self.showing, self.keys, self.offers, self.piles) = (Some((kind, scene.seq)), keys, offers, piles);
        is_news.then_some(text)
    }

    /// Offers are most of a scene, and a move changes few of them.
    fn write_offers(&self, object: &mut Object, writer: &Writer, scene: &Scene, has_other: bool) -> Vec<u64> {
        let known = |hash| self.offers.iter().position(|sent| *sent == hash).map(Listed::Known);
        let own = scene.offers.iter().filter_map(|offer| {
            let hash = hash_of((writer.kind, offer));
            Some((hash, known(hash).or_else(|| writer.offer(offer).map(Listed::New))?))
        });
        let other = has_other.then(|| (hash_of(writer.kind), Listed::New(way_out(writer.kind))));
        let (hashes, offers): (Vec<_>, Vec<_>) = own.chain(other).unzip();
        if self.showing.is_none() || hashes != self.offers {
            object.add("offers", &offers);
        }
        hashes
    }

    fn write_piles(&self, object: &mut Object, writer: &mut Writer, scene: &Scene) -> Vec<SentPile> {
        let (start, mut piles) = (object.bytes.len(), Vec::with_capacity(scene.piles.len()));
        object.bytes.extend(br#","piles":["#);
        for pile in &scene.piles {
            object.bytes.extend((!piles.is_empty()).then_some(b','));
            let (from, cards) = (object.bytes.len(), object.value(&writer.pile(pile)));
            let now = SentPile { id: pile.id, cards, offers: hash_of((writer.kind, &pile.offers)) };
            let before = self.piles.iter().find(|sent| sent.id == pile.id);
            if before == Some(&now) {
                object.bytes.truncate(from);
                object.value(&pile.id);
            } else if before.is_none_or(|before| before.offers != now.offers) {
                // They go inside its closing brace.
                object.bytes.pop();
                object.add("offers", &writer.offers(&pile.offers));
                object.bytes.push(b'}');
            }
            piles.push(now);
        }
        object.bytes.push(b']');
        if self.showing.is_some() && piles == self.piles {
            object.bytes.truncate(start);
        }
        piles
    }

    /// The answer to a request that has been carried out.
    pub fn done(&self, id: u64, page: Option<Page>) -> String {
        let mut writer = Writer { kind: StateKind::Table, faces: self.faces.sending() };
        let mut object = Object::new(br#"{"type":"done""#, &[]);
        object.add("id", &id);
        if let Some(Page { title, text, cards, orders }) = page {
            let cards: Vec<_> = cards.iter().map(|card| writer.card(card)).collect();
            let (words, orders): (Vec<_>, Vec<_>) =
                orders.into_iter().map(|(label, detail, order)| ((label, detail), order)).unzip();
            let offers = words
                .iter()
                .zip(orders)
                .map(|((label, detail), it)| Offer::new(label, detail, Does::Send(it)));
            let offers: Vec<_> = offers.collect();
            object.add("page", &json!({ "title": title, "text": text, "cards": cards, "offers": offers }));
        }
        object.finish(writer).0
    }
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn way_out(kind: StateKind) -> Offer<'static> {
    match kind {
        StateKind::Table => {
            Offer::new("Back to the game", "", Does::Send(Order::ShowGame)).shown(Shown::Board(0))
        }
        StateKind::Game => {
            Offer::new("Free table", "The decks and stacks of this channel", Does::Send(Order::ShowTable))
                .shown(Shown::More)
        }
    }
}

impl<'a> Object<'a> {
    fn new(opening: &[u8], earlier: &'a [u64]) -> Self {
        let mut bytes = Vec::with_capacity(USUAL_MESSAGE);
        bytes.extend_from_slice(opening);
        Self { bytes, earlier, hashes: Vec::new() }
    }

    /// Returns the hash of what it wrote.
    fn value(&mut self, value: &impl Serialize) -> u64 {
        let (start, mut hasher) = (self.bytes.len(), DefaultHasher::new());
        // Nothing in a scene can fail to be written.
        _ = serde_json::to_writer(&mut self.bytes, value);
        hasher.write(self.bytes.get(start..).unwrap_or_default());
        hasher.finish()
    }

    fn add(&mut self, key: &str, value: &impl Serialize) -> u64 {
        self.bytes.push(b',');
        self.value(&key);
        self.bytes.push(b':');
        self.value(value)
    }

    /// Every update has to offer the same keys in the same order.
    fn if_changed(&mut self, key: &str, value: &impl Serialize) {
        let (start, hash) = (self.bytes.len(), self.add(key, value));
        if self.earlier.get(self.hashes.len()) == Some(&hash) {
            self.bytes.truncate(start);
        }
        self.hashes.push(hash);
    }

    fn finish(mut self, writer: Writer) -> (String, Vec<u64>) {
        let faces = writer.faces.finish();
        if !faces.is_empty() {
            self.add("faces", &faces);
        }
        self.bytes.push(b'}');
        (String::from_utf8(self.bytes).unwrap_or_default(), self.hashes)
    }
}
