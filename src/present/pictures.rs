//! The pictures that messages show of scenes and cards. An alt text says no more than its picture shows.

use super::{Picture, limits};
use crate::deck::Image;
use crate::picture::Drawing;
use crate::scene::{Art, Face, Held, Pile, Scene, Side, Sign};
use crate::table::{Seen, SpreadView};
use crate::text::{self, counted};

const ROOM_FOR_A_PILE: usize = 120;
const MOST_DRAWN_AT_ONCE: usize = 15;

/// Nothing if there is nothing on it.
pub fn board(scene: &Scene) -> Option<Picture> {
    let pile = |pile: &Pile| {
        let faces: Vec<_> =
            pile.cards.iter().rev().filter_map(|card| card.side.face()).map(Face::short).collect();
        let shown = if faces.is_empty() { String::new() } else { format!(" ({})", faces.join(", ")) };
        text::shorten(&format!("{}: {}{shown}", pile.name, counted(pile.count, "card")), ROOM_FOR_A_PILE)
    };
    let seats = scene.seats.iter().map(|seat| format!("{} holds {}", seat.name, counted(seat.cards, "card")));
    let parts: Vec<_> = scene.piles.iter().map(pile).chain(seats).collect();
    let alt = text::join_within(parts.into_iter(), "; ", limits::ALT_TEXT);
    Some(Picture::Drawn { drawing: Drawing::board(scene)?, alt })
}

/// A page of a hand, under what its player needs of a scene's table. Nothing if it is empty.
pub fn hand(cards: &[Held], table: Option<&Scene>) -> Option<Picture> {
    let names = cards.iter().map(|card| card.side.face().map_or("face down".into(), Face::name));
    (!cards.is_empty()).then(|| Picture::Drawn {
        drawing: Drawing::hand(cards, table),
        alt: text::join_within(names, ", ", limits::ALT_TEXT),
    })
}

/// Cards that are named in one embed, if they are few and every one of them is worth looking at.
pub fn cards(faces: impl ExactSizeIterator<Item = Face> + Clone) -> Option<Picture> {
    let is_worth_it = faces.len() <= MOST_DRAWN_AT_ONCE && faces.clone().all(|face| is_worth_drawing(&face));
    is_worth_it.then(|| held(faces)).flatten()
}

/// Cards in rows, whatever they show.
pub fn held(faces: impl Iterator<Item = Face>) -> Option<Picture> {
    hand(&faces.map(|face| Held::new(0, Side::Front(face))).collect::<Vec<_>>(), None)
}

/// A card's own picture, or else its face. A card of words gets none, since its embed says them.
pub fn card(face: &Face) -> Option<Picture> {
    let drawn = || Picture::Drawn { drawing: Drawing::card(&Side::Front(face.clone())), alt: face.name() };
    match face.image() {
        Some(Image::Url(url)) => Some(Picture::Url { url: url.clone(), otherwise: Some(Box::new(drawn())) }),
        Some(image) => Picture::of_card(image, &face.name()),
        None => is_worth_drawing(face).then(drawn),
    }
}

fn is_worth_drawing(face: &Face) -> bool {
    match face.art {
        Art::Plain => false,
        Art::Playing(_) => face.ordinary().is_some(),
        Art::Joker { .. } => !face.is_looked_up(),
        Art::Bold { sign, colored } => colored || matches!(sign, Sign::Wild | Sign::WildPlus(_)),
        Art::Tarot(_) | Art::Emblem(_) => true,
    }
}

pub fn spread(view: &SpreadView, alt: String) -> Picture {
    let cards = view.slots.iter().map(|(_, position, seen)| (position, side(seen)));
    Picture::Drawn { drawing: Drawing::spread(&view.layout, cards), alt }
}

fn side(seen: &Seen) -> Side {
    match seen {
        Seen::Up(card) => Side::Front(card.face()),
        Seen::Down(back) => Side::Back(back.clone()),
    }
}
