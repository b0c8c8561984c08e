//! The scenes that the game's pictures show.

use super::COLOR;
use super::words::Words;
use crate::deck::{Card, Color};
use crate::kittens::{Exit, Face, Phase, RoundView};
use crate::present::text::counted;
use crate::present::{Picture, scenes};
use crate::scene::{self, Art, Back, Pile, Scene, Seat, Side};

pub fn table(words: Words, round: &RoundView, banner: &str) -> Option<Picture> {
    let seats = words.0.seats().zip(&round.seats).map(|((seat, _), view)| {
        let highlighted = match round.phase {
            Phase::Finished { winner } => winner == seat,
            _ => round.turn.seat == seat,
        };
        let owes = highlighted && round.turn.owed > 1 && !matches!(round.phase, Phase::Finished { .. });
        Seat {
            name: words.plain_name(seat),
            cards: view.cards,
            badges: view
                .exit
                .map(|exit| fate(exit).to_owned())
                .or(owes.then(|| counted(round.turn.owed, "turn")))
                .into_iter()
                .collect(),
            active: highlighted,
            out: view.exit.is_some(),
            ..Seat::default()
        }
    });
    let mut seats: Vec<_> = seats.collect();
    if round.reversed {
        seats.reverse();
    }
    let pile = |name: &str, count, top: Option<Side>| Pile {
        name: name.to_owned(),
        count,
        cards: top.into_iter().map(Into::into).collect(),
        ..Pile::default()
    };
    let back = (round.pile > 0).then(|| Side::Back(Back::plain(Color(COLOR))));
    let discard = round.last_discard.map(|card| Side::Front(front(words.face(card))));
    let mut scene = Scene::new("", Color(COLOR));
    scene.piles = vec![pile("Draw pile", round.pile, back), pile("Discards", discard.iter().len(), discard)];
    (scene.seats, scene.status.headline) = (seats, banner.to_owned());
    scenes::board(&scene)
}

pub fn cards(faces: &[&Face]) -> Option<Picture> {
    scenes::held(faces.iter().map(|face| front(face)))
}

/// The picture that a card's deck gave it.
pub fn own(face: &Face) -> Option<Picture> {
    Picture::of_card(face.image.as_ref()?, &face.title)
}

pub fn fate(exit: Exit) -> &'static str {
    match exit {
        Exit::Exploded => "exploded",
        Exit::Left => "left",
        Exit::Idle => "timed out",
    }
}

fn front(face: &Face) -> scene::Face {
    let card = Card { name: face.title.clone(), image: face.image.clone(), ..Card::default() };
    scene::Face::own(card, Color(COLOR)).with_art(Art::Emblem(face.kind.rule().key))
}
