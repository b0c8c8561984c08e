//! The decks and cards that a lobby can choose from, and the pages on which it does.

use std::collections::HashSet;

use super::decks::decks;
use super::words::{heading, shown};
use super::{CardList, Mix, Printed};
use crate::deck::Library;
use crate::games::action::Choice;
use crate::scene::{Behavior, Offer, OfferKey, Page, PageId};
use crate::text::{self, counted};

/// More than anyone would page through.
const MAX_FACES: usize = 2000;
const CARDS_ON_A_PAGE: usize = 18;
const LARGE_COUNTS: [u16; 4] = [25, 30, 40, 50];

/// The cards of the mix and of every game deck that is in memory, each id once, by kind and title.
pub fn faces(library: &Library, mix: &Mix) -> Vec<Printed> {
    let chosen = mix.entries().map(|(_, face, _)| face.clone());
    let offered = decks(library)
        .filter_map(|deck| deck.deck().ok())
        .flat_map(|deck| deck.cards())
        .filter_map(|card| Printed::try_from(card).ok());
    let mut ids = HashSet::new();
    let mut faces: Vec<_> =
        chosen.chain(offered).filter(|face| ids.insert(face.id.clone())).take(MAX_FACES).collect();
    faces.sort_by(|a, b| (a.kind, &a.title, &a.id).cmp(&(b.kind, &b.title, &b.id)));
    faces
}

/// A card of [`faces`] by its key, and the page that lists it.
pub fn find(faces: &[Printed], key: OfferKey) -> Option<(&Printed, PageId)> {
    let (place, face) = faces.iter().enumerate().find(|(_, face)| OfferKey::of(&face.id) == key)?;
    Some((face, PageId::Catalogue(u16::try_from(place / CARDS_ON_A_PAGE).ok()?)))
}

/// Pages wrap around.
pub fn list_page(list: CardList, library: &Library, number: u16) -> Page {
    let faces = faces(library, list.mix);
    let count = u16::try_from(faces.len().div_ceil(CARDS_ON_A_PAGE)).unwrap_or(u16::MAX).max(1);
    let number = number % count;
    let entry = |face: &Printed| {
        let (rule, copies) = (face.kind.rule(), list.mix.copies(&face.id));
        Offer::browsing(text::plain(&face.title), PageId::Card(OfferKey::of(&face.id)))
            .detail(format!("{} {} · {copies} in the list", rule.emoji, rule.name))
    };
    let whole = decks(library).map(|deck| {
        Choice::Deck(list.step, deck.id())
            .offer(text::plain(deck.name()))
            .detail(text::plain(deck.description()))
    });
    let turn = |key: &str, label: &str, to| {
        Offer::new(OfferKey::of(key), label, Behavior::Browse(PageId::Catalogue(to))).enabled(count > 1)
    };
    Page {
        title: "Cards for this game".into(),
        text: format!(
            "{}\nKittens and defuses beyond those that the players need stay out. Page {} of {count}.",
            list.summary(),
            number + 1
        ),
        prompt: "Read a card, or change its count".into(),
        entries: faces
            .iter()
            .skip(usize::from(number) * CARDS_ON_A_PAGE)
            .take(CARDS_ON_A_PAGE)
            .map(entry)
            .collect(),
        offers: vec![
            Offer::new(OfferKey::of("decks"), "Use a whole deck", Behavior::Menu(whole.collect())),
            turn("previous", "Previous", number.checked_sub(1).unwrap_or(count - 1)),
            turn("next", "Next", (number + 1) % count),
        ],
        ..Page::default()
    }
}

pub fn card_page(list: CardList, library: &Library, key: OfferKey) -> Option<Page> {
    let faces = faces(library, list.mix);
    let (face, back) = find(&faces, key)?;
    let now = list.mix.copies(&face.id);
    let count = |copies| {
        let label = if copies == 0 { "None".to_owned() } else { counted(copies, "card") };
        Choice::Copies(list.step, key, copies).offer(label).chosen(copies == now)
    };
    Some(Page {
        title: text::plain(&face.title),
        text: format!("{} · {now} in the list", heading(face)),
        cards: vec![shown(face)],
        prompt: "How many go in?".into(),
        entries: (0..=20).chain(LARGE_COUNTS).map(count).collect(),
        offers: vec![Offer::browsing("Back", back)],
    })
}
