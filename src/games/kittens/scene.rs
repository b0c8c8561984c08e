//! The kitten game as one viewer sees it.

use super::offers::{self, Offers};
use super::words::{COLOR, Words, flavor, heading};
use super::{Event, Exit, HandView, Phase, RoundView, Secret, View, Window};
use crate::games::context;
use crate::games::seat::Seat;
use crate::scene::{Beside, Card, Counter, Figure, Markup, Note, Pile, PileId, Scene, Side};
use crate::text::{self, counted, join_within};

/// Ten hands of this length fit in a message.
const HAND_ROOM: usize = 280;
const NOTE_ROOM: usize = 700;
const KNOWN: PileId = PileId(3);

pub fn show(view: &View, words: Words, scene: &mut Scene) {
    let round = &view.round;
    let is_over = matches!(round.phase, Phase::Finished { .. });
    for ((seat, shown), seen) in Seat::all(round.seats.len()).zip(&mut scene.seats).zip(&round.seats) {
        let has_turn = seat == round.turn.seat && !is_over;
        shown.cards = seen.cards;
        shown.badges.extend(match seen.exit {
            Some(Exit::Exploded) => Some("exploded".to_owned()),
            Some(Exit::Left) => Some("left".to_owned()),
            Some(Exit::Idle) => Some("timed out".to_owned()),
            None if has_turn && round.turn.owed > 1 => Some(format!("{} turns to take", round.turn.owed)),
            None => (seat == round.next && round.reversed && !is_over).then(|| "next".to_owned()),
        });
    }
    let mut pile = context::draw_pile(round.pile, COLOR);
    pile.offers.extend(view.hand.as_ref().and_then(|hand| Offers { words, hand }.draw()));
    let discards = context::discards(round.discards, round.last_discard.map(|card| words.shown(card)));
    scene.piles = vec![pile, discards];
    if is_over {
        scene.status.detail = last_hands(words, view);
    } else {
        scene.status.headline = headline(words, round);
        scene.status.detail = situation(words, round);
        let chance = round.kitten_percent();
        let own = view.hand.as_ref().map_or(Some(chance), HandView::kitten_percent);
        let figure = own.map_or_else(
            || Figure::Word("seen".into()),
            |own| Figure::Percent(own.try_into().unwrap_or(100)),
        );
        scene.counters.push(Counter::new("Kitten chance", figure));
        scene.notes.extend(
            view.hand.is_none().then(|| Note::new("Draw pile", odds(round, Some(chance)), Beside::Board)),
        );
        scene.notes.extend(round.last_discard.map(|card| words.face(card)).map(|face| {
            Note::new("Last discard", format!("{}\n{}", heading(face), flavor(face)), Beside::Board)
        }));
    }
    match &view.hand {
        Some(hand) => show_hand(words, hand, scene),
        None => scene.offers.extend(offers::on_the_board(words, round)),
    }
}

fn show_hand(words: Words, hand: &HandView, scene: &mut Scene) {
    let (round, offers) = (&hand.round, Offers { words, hand });
    let exit = round.seats.get(hand.seat.index()).and_then(|seat| seat.exit);
    context::hold(scene, prompt(words, hand, exit), &hand.cards, |card| {
        (words.shown(card), offers.tap(card))
    });
    mark_what_came(hand, scene);
    // Someone who will not draw again needs no advice.
    if exit.is_some() || matches!(round.phase, Phase::Finished { .. }) {
        return;
    }
    scene.offers.extend(offers.others());
    let seen: Vec<_> =
        hand.memory.sightings.iter().map(|sighting| words.sighting(hand.seat, sighting)).collect();
    scene.notes.extend((!seen.is_empty()).then(|| Note::new("Only you know", seen.join("\n"), Beside::Hand)));
    let known = hand.memory.pile.iter().map(|(depth, card)| match depth {
        0 => format!("\nOn top: {}", words.card(*card)),
        depth => format!("\nUnder {}: {}", counted(*depth, "card"), words.card(*card)),
    });
    let pile = format!("{}{}", odds(round, hand.kitten_percent()), join_within(known, "", NOTE_ROOM));
    scene.notes.push(Note::new("Draw pile", pile, Beside::Hand));
    let known = hand.memory.pile.iter().take(super::phase::TOP).map(|(depth, card)| Card {
        caption: Some(if *depth == 0 { "Top".into() } else { format!("Card {}", depth + 1) }),
        ..Side::Front(words.shown(*card)).into()
    });
    let known: Vec<_> = known.collect();
    if !known.is_empty() {
        scene.piles.push(Pile {
            fanned: true,
            aside: true,
            ..context::pile(KNOWN, "Only you know", known.len(), known)
        });
    }
}

/// The last card that the player drew or was given.
fn mark_what_came(hand: &HandView, scene: &mut Scene) {
    let came = hand.memory.sightings.iter().rev().find_map(|seen| match (seen.event, &seen.secret) {
        (Event::Drew { .. }, Secret::Card(card)) => Some(card),
        (Event::Gave { to, .. } | Event::Stole { to, .. }, Secret::Card(card)) if to == hand.seat => {
            Some(card)
        }
        _ => None,
    });
    let position = hand.cards.iter().rposition(|card| Some(card) == came);
    if let Some(held) = scene.hand.as_mut().zip(position).and_then(|(hand, at)| hand.cards.get_mut(at)) {
        held.marked = true;
    }
}

fn prompt(words: Words, hand: &HandView, exit: Option<Exit>) -> String {
    let round = &hand.round;
    match (exit, &round.phase) {
        (Some(Exit::Exploded), _) => "💥 You exploded! You are out".into(),
        (Some(Exit::Idle), _) => "You ran out of time. You are out".into(),
        (Some(Exit::Left), _) => "You are out".into(),
        (_, Phase::Finished { .. }) => String::new(),
        _ if hand.moves.is_empty() => String::new(),
        (_, Phase::Playing) if round.turn.owed > 1 => format!("Your turn: {} turns to take", round.turn.owed),
        (_, Phase::Playing) => "Your turn".into(),
        (_, Phase::Window(_)) => "Nope or pass?".into(),
        (_, Phase::Favor { .. }) => format!("Give {} a card", words.context.plain(round.turn.seat)),
        (_, Phase::Defusing { .. }) => "Defused! Where does the kitten go?".into(),
        (_, Phase::Rearranging) => "Put the top cards in order".into(),
    }
}

fn headline(words: Words, round: &RoundView) -> String {
    let name = words.context.plain(round.mover.unwrap_or(round.turn.seat));
    match round.phase {
        Phase::Window(_) => "Nope or pass?".to_owned(),
        Phase::Favor { .. } => format!("{name} owes a favor"),
        Phase::Defusing { .. } => format!("{name} is hiding a kitten"),
        Phase::Rearranging => format!("{name} is rearranging"),
        Phase::Playing | Phase::Finished { .. } => words.context.turn_of(round.turn.seat),
    }
}

/// What the game is waiting for.
fn situation(words: Words, round: &RoundView) -> Markup {
    let player = words.name(round.turn.seat);
    let is_the_viewers = round.mover.is_some() && round.mover == words.context.viewer;
    match &round.phase {
        Phase::Favor { .. } if is_the_viewers => "Choose any card of your hand.".into(),
        Phase::Defusing { .. } if is_the_viewers => {
            "Put it back into the draw pile. Nobody sees where.".into()
        }
        Phase::Rearranging if is_the_viewers => "Nobody sees the order that you choose.".into(),
        Phase::Playing if is_the_viewers => {
            "Play any cards that you like, and then draw to end your turn.".into()
        }
        Phase::Window(window) if round.awaited.is_empty() => {
            format!("{}\nLast chance to nope.", play_so_far(words, round, window))
        }
        Phase::Window(window) => {
            format!(
                "{}\nWaiting for {}.",
                play_so_far(words, round, window),
                words.context.awaited(&round.awaited)
            )
        }
        Phase::Favor { giver } => format!("{} is choosing a card to give to {player}.", words.name(*giver)),
        Phase::Defusing { .. } => format!("{player} is putting the kitten back."),
        Phase::Rearranging => format!("{player} is ordering the top of the pile."),
        Phase::Playing | Phase::Finished { .. } => format!("{player} may play cards, and then must draw."),
    }
}

fn play_so_far(words: Words, round: &RoundView, window: &Window) -> Markup {
    let verdict = match (window.nopes, window.goes_ahead()) {
        (0, _) => String::new(),
        (nopes, true) => format!(" {} so far: it will go ahead.", counted(nopes, "nope")),
        (nopes, false) => format!(" {} so far: it will be cancelled.", counted(nopes, "nope")),
    };
    format!("{} played {}.{verdict}", words.context.subject(round.turn.seat), words.play(window.play))
}

/// `percent` is the reader's chance of a kitten, unless they know the next card.
fn odds(round: &RoundView, percent: Option<usize>) -> Markup {
    let (cards, kittens) = (counted(round.pile, "card"), counted(round.kittens, "kitten"));
    match percent {
        _ if matches!(round.phase, Phase::Defusing { .. }) => {
            format!("{cards}, and a kitten on its way back in.")
        }
        Some(percent) => format!("{cards}, {kittens} among them. Kitten chance: **{percent}%**."),
        None => format!("{cards}, {kittens} among them. **You know the next card.**"),
    }
}

fn last_hands(words: Words, view: &View) -> Markup {
    let held =
        Seat::all(view.last_hands.len()).zip(&view.last_hands).map(|(seat, hand)| match hand.as_slice() {
            [] => format!("{} held nothing.", words.name(seat)),
            _ => format!(
                "{} held {}.",
                words.name(seat),
                text::join_within(words.tally(hand).into_iter(), ", ", HAND_ROOM)
            ),
        });
    held.collect::<Vec<_>>().join("\n")
}
