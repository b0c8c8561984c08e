//! Writes the messages that hold scenes and pages, leaving out what their socket has been sent already.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::faces::Seen;
use super::gallery::Gallery;
use super::parts::{Note, Offer, Status, Writer};
use super::protocol::{Done, ListedOffer, ListedPile, Outgoing, Update};
use crate::scene::{Engine, LineId, Offer as SceneOffer, Page, PileId, Scene};

/// What one socket has been sent. It keeps hashes, which take far less memory than the scene.
pub struct Sent {
    pub faces: Arc<Seen>,
    pub gallery: Gallery,
    showing: Option<(Engine, u64)>,
    parts: Vec<u64>,
    offers: Vec<u64>,
    piles: Vec<SentPile>,
    moments: Vec<LineId>,
}

#[derive(Clone, Copy, PartialEq)]
struct SentPile {
    id: PileId,
    cards: u64,
    offers: u64,
}

/// The hashes of an update's parts, beside those of the one before. Every update has the same parts in the same order.
struct Parts<'a> {
    earlier: &'a [u64],
    now: Vec<u64>,
}

impl Parts<'_> {
    fn if_changed<T: Hash>(&mut self, part: T) -> Option<T> {
        let hash = hash_of(&part);
        let is_changed = self.earlier.get(self.now.len()) != Some(&hash);
        self.now.push(hash);
        is_changed.then_some(part)
    }
}

impl Sent {
    pub fn new(faces: Arc<Seen>) -> Self {
        Self {
            faces,
            gallery: Gallery::default(),
            showing: None,
            parts: Vec::new(),
            offers: Vec::new(),
            piles: Vec::new(),
            moments: Vec::new(),
        }
    }

    /// None if the page has it all. `has_other` says that there is a game to go to, or from it the table.
    pub fn update(&mut self, engine: Engine, scene: &Scene, has_other: bool) -> Option<String> {
        let mut writer = Writer(self.faces.sending());
        let mut parts = Parts { earlier: &self.parts, now: Vec::new() };
        let (offer_hashes, offers) = self.offers(&mut writer, engine, scene, has_other);
        let (sent_piles, piles) = self.piles(&mut writer, scene);
        let is_next = self.showing.is_some_and(|(shown, seq)| shown == engine && seq < scene.seq);
        let update = Update {
            title: parts.if_changed(&scene.title),
            color: parts.if_changed(scene.color),
            free: parts.if_changed(engine == Engine::Table),
            mark: parts.if_changed(scene.mark),
            status: parts.if_changed(Status::of(scene)),
            seats: parts.if_changed(scene.seats.iter().map(|seat| writer.seat(seat)).collect()),
            counters: parts.if_changed(&scene.counters),
            hand: parts.if_changed(scene.hand.as_ref().map(|hand| writer.hand(hand))),
            notes: parts.if_changed(scene.notes.iter().map(Note::of).collect()),
            offers: parts.if_changed(&offer_hashes).map(|_| offers),
            piles: (self.showing.is_none() || sent_piles != self.piles).then_some(piles),
            sheet: parts.if_changed(&scene.sheet),
            result: parts.if_changed(&scene.result),
            moments: scene
                .moments
                .iter()
                .filter(|it| is_next && !self.moments.contains(&it.id))
                .map(|it| writer.moment(it))
                .collect(),
            motions: scene.motions.iter().filter(|_| is_next).map(|it| writer.motion(it)).collect(),
            faces: writer.0.finish(),
        };
        let is_news = parts.now != parts.earlier
            || update.piles.is_some()
            || !update.motions.is_empty()
            || !update.moments.is_empty()
            || !update.faces.is_empty();
        self.parts = parts.now;
        self.moments = scene.moments.iter().map(|moment| moment.id).collect();
        self.showing = Some((engine, scene.seq));
        (self.offers, self.piles) = (offer_hashes, sent_piles);
        is_news.then(|| Outgoing::Scene(Box::new(update)).text())
    }

    /// Offers are most of a scene, and a move changes few of them.
    fn offers<'a>(
        &self,
        writer: &mut Writer,
        engine: Engine,
        scene: &'a Scene,
        has_other: bool,
    ) -> (Vec<u64>, Vec<ListedOffer<'a>>) {
        let known = |hash| self.offers.iter().position(|sent| *sent == hash).map(ListedOffer::Known);
        let own = scene.offers.iter().filter_map(|offer| {
            let hash = hash_of(offer);
            Some((hash, known(hash).or_else(|| writer.offer(offer).map(ListedOffer::New))?))
        });
        let other = if engine == Engine::Table { Engine::Game } else { Engine::Table };
        own.chain(has_other.then(|| (hash_of(&other), ListedOffer::New(Offer::turning_to(other))))).unzip()
    }

    fn piles<'a>(&self, writer: &mut Writer, scene: &'a Scene) -> (Vec<SentPile>, Vec<ListedPile<'a>>) {
        let list = |pile: &'a crate::scene::Pile| {
            let mut written = writer.pile(pile);
            let now = SentPile { id: pile.id, cards: hash_of(&written), offers: hash_of(&pile.offers) };
            let before = self.piles.iter().find(|sent| sent.id == pile.id);
            written.offers =
                before.is_none_or(|before| before.offers != now.offers).then(|| writer.offers(&pile.offers));
            (now, if before == Some(&now) { ListedPile::Known(pile.id) } else { ListedPile::New(written) })
        };
        scene.piles.iter().map(list).unzip()
    }

    /// The answer to a request that came to nothing, with what would help.
    pub fn refused(&self, id: u64, reason: &str, remedy: Option<&SceneOffer>) -> String {
        let offers = Vec::from_iter(remedy.and_then(|offer| Writer(self.faces.sending()).offer(offer)));
        Outgoing::Refused { id: Some(id), reason, offers }.text()
    }

    /// The answer to a request that has been carried out.
    pub fn done(&self, id: u64, mark: Option<u64>, page: Option<&Page>) -> String {
        let mut writer = Writer(self.faces.sending());
        let page = page.map(|page| writer.page(page));
        Outgoing::Done(Box::new(Done { id, mark, page, faces: writer.0.finish() })).text()
    }
}

fn hash_of(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
