//! The scenes that the game's pictures show.

use super::COLOR;
use super::words::Words;
use crate::deck::ImageId;
use crate::kittens::{Exit, Face, Phase, RoundView};
use crate::picture::{Art, CardFace, Front, GameScene, Scene, SeatScene};
use crate::present::Picture;
use crate::present::text::counted;

pub fn table(words: Words, round: &RoundView, banner: &str) -> Picture {
    let seats = words.0.seats().zip(&round.seats).map(|((seat, _), view)| {
        let highlighted = match round.phase {
            Phase::Finished { winner } => winner == seat,
            _ => round.turn.seat == seat,
        };
        let owes = highlighted && round.turn.owed > 1 && !matches!(round.phase, Phase::Finished { .. });
        SeatScene {
            name: words.plain_name(seat),
            cards: view.cards,
            score: None,
            badge: view
                .exit
                .map(|exit| fate(exit).to_owned())
                .or(owes.then(|| counted(round.turn.owed, "turn"))),
            highlighted,
            out: view.exit.is_some(),
        }
    });
    let mut seats: Vec<_> = seats.collect();
    if round.reversed {
        seats.reverse();
    }
    let discard = round.last_discard.map(|card| words.face(card));
    let scene = GameScene {
        seats,
        draw_pile: round.pile,
        back_color: COLOR,
        kitten_chance: round.kitten_percent() as f32 / 100.0,
        discard: discard.map(front),
        banner: banner.to_owned(),
    };
    Picture::Drawn {
        scene: Scene::Game(scene),
        art: discard.into_iter().map(art).collect(),
        alt: format!("The game's table. {banner}. {} to draw.", counted(round.pile, "card")),
    }
}

pub fn cards(faces: &[&Face], alt: String) -> Option<Picture> {
    (!faces.is_empty()).then(|| Picture::Drawn {
        scene: Scene::Hand(faces.iter().map(|face| CardFace::Front(front(face))).collect()),
        art: faces.iter().map(|face| art(face)).collect(),
        alt,
    })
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

fn front(face: &Face) -> Front {
    Front {
        name: face.title.clone(),
        subtitle: face.subtitle.clone(),
        color: COLOR,
        reversed: false,
        art: Art::Kind(face.kind.rule().key.to_owned()),
    }
}

fn art(face: &Face) -> Option<ImageId> {
    face.image.as_ref()?.file()
}
