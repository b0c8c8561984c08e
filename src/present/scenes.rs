//! Views as scenes for pictures. Only what a view holds can be drawn.

use super::Picture;
use super::text::plain;
use crate::deck::{self, Image, ImageId};
use crate::picture::{
    Art, CardFace, Front, PileScene, Scene, SeatScene, Slot, SpreadScene, Suit, TableScene,
};
use crate::table::{CardView, PileView, SeatView, Seen, SpreadView, TableView};

pub fn table(view: &TableView, piles: &[&PileView], alt: String) -> Picture {
    let mut painter = Painter::default();
    let pile = |pile: &&PileView| PileScene {
        name: plain(&super::table::pile_name(pile)),
        size: pile.size,
        cell: pile.cell.map(|cell| (cell.column, cell.row)),
        fanned: pile.fanned,
        cards: pile.cards.iter().map(|(seen, by)| (painter.face(seen), by.as_deref().map(plain))).collect(),
    };
    let mut piles: Vec<_> = piles.iter().map(pile).collect();
    for seat in view.seats.iter().filter(|seat| !seat.face_up.is_empty()) {
        let cards = seat.face_up.iter().rev().map(|card| (painter.front(card), None)).collect();
        piles.push(PileScene {
            name: plain(&seat.player.name),
            size: seat.face_up.len(),
            cell: None,
            fanned: true,
            cards,
        });
    }
    let seat = |seat: &SeatView| {
        let is_ready = seat.has_chosen_to_pass || seat.has_played_face_down;
        let is_host = view.host.as_ref().is_some_and(|host| host.is(&seat.player));
        let badge = is_ready.then_some("ready").or(is_host.then_some("host")).map(String::from);
        SeatScene {
            name: plain(&seat.player.name),
            cards: seat.cards,
            score: seat.points,
            badge,
            ..SeatScene::default()
        }
    };
    let counters = view.counters.iter().map(|(player, points)| (plain(&player.name), *points)).collect();
    painter.picture(
        Scene::Table(TableScene { piles, seats: view.seats.iter().map(seat).collect(), counters }),
        alt,
    )
}

pub fn hand<'a>(cards: impl Iterator<Item = &'a CardView>, alt: String) -> Picture {
    let mut painter = Painter::default();
    let faces = cards.map(|card| painter.front(card)).collect();
    painter.picture(Scene::Hand(faces), alt)
}

pub fn spread(view: &SpreadView, alt: String) -> Picture {
    let mut painter = Painter::default();
    let slots = view.slots.iter().map(|(_, position, seen)| Slot {
        label: plain(&position.name),
        column: position.column,
        row: position.row,
        sideways: position.sideways,
        card: painter.face(seen),
    });
    let scene = Scene::Spread(SpreadScene { title: plain(&view.layout), slots: slots.collect() });
    painter.picture(scene, alt)
}

/// Makes faces, and keeps the list of their picture files in step with them.
#[derive(Default)]
struct Painter(Vec<Option<ImageId>>);

impl Painter {
    fn face(&mut self, seen: &Seen) -> CardFace {
        match seen {
            Seen::Up(card) => self.front(card),
            Seen::Down(color) => CardFace::Back { color: color.0 },
        }
    }

    fn front(&mut self, view: &CardView) -> CardFace {
        let (card, printed) = (view.card(), view.printed());
        self.0.push(card.image.as_ref().or(printed.image.as_ref()).and_then(Image::file));
        let art = match printed.face() {
            Some(face) => Art::Playing { rank: face.rank.label().to_owned(), suit: suit(face.suit) },
            None if printed.is_joker() => Art::Joker { red: printed.name.to_lowercase().contains("red") },
            None => Art::Plain,
        };
        let (name, subtitle) = (plain(&card.name), plain(&card.subtitle));
        CardFace::Front(Front { name, subtitle, color: view.deck().color().0, reversed: view.reversed, art })
    }

    fn picture(self, scene: Scene, alt: String) -> Picture {
        Picture::Drawn { scene, art: self.0, alt }
    }
}

fn suit(suit: deck::Suit) -> Suit {
    match suit {
        deck::Suit::Clubs => Suit::Clubs,
        deck::Suit::Diamonds => Suit::Diamonds,
        deck::Suit::Hearts => Suit::Hearts,
        deck::Suit::Spades => Suit::Spades,
    }
}
