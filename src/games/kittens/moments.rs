//! How the kitten game's events look: the cards that fly, and those that are held up.

use super::words::{Words, emblem};
use super::{Event, Exit, Kind, Play, Secret, View};
use crate::games::context::{DISCARDS, DRAW_PILE};
use crate::scene::{Card, Moment, Motion, Side, Spot};

pub fn motion(words: Words, event: Event) -> Option<Motion> {
    let (pile, discards) = (Spot::Pile(DRAW_PILE), Spot::Pile(DISCARDS));
    let (from, to, count, card) = match event {
        Event::Played { seat, play: Play::Card { card, .. } }
        | Event::Noped { seat, card }
        | Event::Defused { seat, card } => (seat.into(), discards, 1, Some(card)),
        // Which cards of the family they were is not told.
        Event::Played { seat, play: Play::Pair { .. } } => (seat.into(), discards, 2, None),
        Event::Played { seat, play: Play::Triple { .. } } => (seat.into(), discards, 3, None),
        Event::Drew { seat, .. } => (pile, seat.into(), 1, None),
        Event::DrewKitten { seat, kitten, .. } => (pile, seat.into(), 1, Some(kitten)),
        Event::Hid { seat } => (seat.into(), pile, 1, None),
        Event::Out { seat, exit: Exit::Exploded } => (seat.into(), discards, 1, None),
        Event::Gave { from, to } | Event::Stole { from, to, .. } => (from.into(), to.into(), 1, None),
        Event::Shuffled => return Some(Motion::Shuffle(pile)),
        _ => return None,
    };
    Some(Motion::Move { from, to, count, faces: card.map(|card| words.shown(card)).into_iter().collect() })
}

pub fn is_shown(event: Event) -> bool {
    matches!(
        event,
        Event::DrewKitten { .. }
            | Event::Defused { .. }
            | Event::Noped { .. }
            | Event::Peeked { .. }
            | Event::Stole { .. }
            | Event::Gave { .. }
            | Event::Out { exit: Exit::Exploded, .. }
    )
}

pub fn moment(words: Words, view: &View, event: Event) -> Option<Moment> {
    let who = |seat| words.context.plain_subject(seat);
    let held_up = |title: String, seat: crate::games::seat::Seat, card| {
        Moment::of_cards(title, seat.index(), [words.shown(card)])
    };
    let secret =
        || Some(&view.hand.as_ref()?.memory.sightings.iter().rfind(|seen| seen.event == event)?.secret);
    Some(match event {
        Event::DrewKitten { seat, kitten, .. } => {
            held_up(format!("{} drew a kitten!", who(seat)), seat, kitten)
        }
        Event::Defused { seat, card } => held_up(format!("{} defused it", who(seat)), seat, card),
        Event::Noped { seat, card } => held_up(format!("{} said nope!", who(seat)), seat, card),
        Event::Out { seat, .. } => {
            Moment::of_cards(format!("{} exploded!", who(seat)), seat.index(), [emblem(Kind::Kitten)])
        }
        Event::Peeked { seat } => {
            let Secret::Top(cards) = secret()? else { return None };
            let place = |(card, caption): (&_, &str)| Card {
                caption: Some(caption.into()),
                ..Side::Front(words.shown(*card)).into()
            };
            let cards = cards.iter().zip(["Top", "Second", "Third"]).map(place).collect();
            Moment { cards, ..Moment::of_cards("Only you see the future", seat.index(), []) }
        }
        Event::Stole { from, to, .. } | Event::Gave { from, to } => {
            let Secret::Card(card) = secret()? else { return None };
            let title = match words.context.viewer == Some(to) {
                true => format!("You got this from {}", words.context.plain(from)),
                false => format!("{} got this from you", words.context.plain(to)),
            };
            held_up(title, to, *card)
        }
        _ => return None,
    })
}
