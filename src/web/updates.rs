//! Writes the messages that hold scenes and pages, leaving out what their socket has been sent already.

use std::hash::Hash;
use std::sync::Arc;

use super::faces::Seen;
use super::gallery::Gallery;
use super::offers::{Known, Writer};
use super::parts::{Note, Status};
use super::protocol::{Done, ListedPile, Outgoing, Update};
use crate::fingerprint;
use crate::scene::{Engine, LineId, Offer, Page, Scene};

/// What one socket has been sent. It keeps hashes, which take far less memory than the scene.
pub struct Sent {
    faces: Arc<Seen>,
    pub gallery: Gallery,
    offers: Known,
    showing: Option<(Engine, u64)>,
    parts: Vec<u64>,
    piles: Vec<u64>,
    moments: Vec<LineId>,
}

/// The hashes of an update's parts, beside those of the one before. Every update has the same parts in the same order.
struct Parts<'a> {
    earlier: &'a [u64],
    now: Vec<u64>,
}

impl Parts<'_> {
    fn if_changed<T: Hash>(&mut self, part: T) -> Option<T> {
        let hash = fingerprint::transient(&part);
        let is_changed = self.earlier.get(self.now.len()) != Some(&hash);
        self.now.push(hash);
        is_changed.then_some(part)
    }
}

impl Sent {
    pub fn new(faces: Arc<Seen>) -> Self {
        let (gallery, offers, showing, parts, piles, moments) = Default::default();
        Self { faces, gallery, offers, showing, parts, piles, moments }
    }

    /// None if the page has it all. `has_other` says that there is a game to go to, or from it the table.
    pub fn update(&mut self, engine: Engine, scene: &Scene, has_other: bool) -> Option<String> {
        if self.faces.forget_if_full() || self.offers.is_full() {
            (self.offers, self.parts, self.piles) = Default::default();
        }
        let mut writer = Writer::new(&self.faces, &mut self.offers);
        let mut parts = Parts { earlier: &self.parts, now: Vec::with_capacity(self.parts.len()) };
        let other = has_other.then_some(if engine == Engine::Table { Engine::Game } else { Engine::Table });
        let mut offers = writer.offers(&scene.offers);
        offers.extend(other.and_then(|other| writer.turning_to(other)));
        let piles: Vec<u64> = scene.piles.iter().map(fingerprint::transient).collect();
        let is_next = self.showing.is_some_and(|(shown, seq)| shown == engine && seq < scene.seq);
        let new_moments = scene.moments.iter().filter(|it| is_next && !self.moments.contains(&it.id));

        let update = Update {
            title: parts.if_changed(&scene.title),
            color: parts.if_changed(scene.color),
            free: parts.if_changed(engine == Engine::Table),
            mark: parts.if_changed(scene.mark),
            status: parts.if_changed(Status::of(scene)),
            seats: parts
                .if_changed(&scene.seats)
                .map(|seats| seats.iter().map(|it| writer.seat(it)).collect()),
            counters: parts.if_changed(&scene.counters),
            hand: parts.if_changed(&scene.hand).map(|hand| hand.as_ref().map(|it| writer.hand(it))),
            notes: parts.if_changed(scene.notes.iter().map(Note::of).collect()),
            offers: parts.if_changed(offers),
            piles: parts.if_changed(&piles).map(|hashes| {
                let listed =
                    scene.piles.iter().zip(hashes).map(|(pile, hash)| match self.piles.contains(hash) {
                        true => ListedPile::Known(pile.id),
                        false => ListedPile::New(writer.pile(pile)),
                    });
                listed.collect()
            }),
            sheet: parts.if_changed(&scene.sheet),
            result: parts.if_changed(&scene.result),
            moments: new_moments.map(|it| writer.moment(it)).collect(),
            motions: scene.motions.iter().filter(|_| is_next).map(|it| writer.motion(it)).collect(),
            definitions: writer.finish(),
        };
        let is_news = parts.now != parts.earlier || !update.motions.is_empty() || !update.moments.is_empty();
        (self.parts, self.piles) = (parts.now, piles);
        self.moments = scene.moments.iter().map(|moment| moment.id).collect();
        self.showing = Some((engine, scene.seq));
        is_news.then(|| Outgoing::Scene(Box::new(update)).text())
    }

    /// The answer to a request that came to nothing, with what would help.
    pub fn refused(&mut self, id: Option<u64>, reason: &str, remedy: Option<&Offer>) -> String {
        let mut writer = Writer::new(&self.faces, &mut self.offers);
        let offers = Vec::from_iter(remedy.and_then(|offer| writer.offer(offer)));
        Outgoing::Refused { id, reason, offers, definitions: writer.finish() }.text()
    }

    /// The answer to a request that has been carried out.
    pub fn done(&mut self, id: u64, mark: Option<u64>, page: Option<&Page>) -> String {
        let mut writer = Writer::new(&self.faces, &mut self.offers);
        let page = page.map(|page| writer.page(page));
        Outgoing::Done(Box::new(Done { id, mark, page, definitions: writer.finish() })).text()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use serde_json::Value;

    use super::*;
    use crate::deck::Color;
    use crate::scene::{Behavior, OfferKey};
    use crate::service::PassId;

    #[test]
    fn a_page_that_stays_open_has_the_right_offers_and_keeps_only_so_many() {
        let offer = |label: String| Offer::new(OfferKey::of(&label), label, Behavior::Read(String::new()));
        let mut sent = Sent::new(Seen::new(PassId([0; 16]), Default::default()));
        let (mut known, mut definitions) = (HashMap::new(), 0);
        for step in 0..1000 {
            let labels = ["Rules".to_owned(), format!("Undo {step}")];
            let scene = Scene { offers: labels.clone().map(offer).into(), ..Scene::new("", Color(0)) };
            let update: Value =
                serde_json::from_str(&sent.update(Engine::Table, &scene, false).unwrap()).unwrap();
            for (id, offer) in update["defined"].as_object().unwrap() {
                known.insert(id.clone(), offer["label"].as_str().unwrap().to_owned());
                definitions += 1;
            }
            let shown: Vec<_> = update["offers"]
                .as_array()
                .unwrap()
                .iter()
                .map(|id| known[&id.to_string()].clone())
                .collect();
            assert_eq!(shown, labels);
        }
        assert!(known.len() < 300 && definitions < 1010, "{} kept of {definitions}", known.len());
    }
}
