//! A player's private message: their cards, what they have seen, and their moves.

use super::control::Page;
use super::offers::Offers;
use super::words::{Words, heading, newest_lines, times};
use super::{COLOR, GameControl, HandPage, Picking, board, catalogue, pictures};
use crate::kittens::{CardRef, Exit, HandView, Phase, PublicView, Refusal, StageView};
use crate::present::text::{self, counted, join_within};
use crate::present::{Button, Embed, Field, Message, limits};

const CARDS_ROOM: usize = 2000;
const FIELD_ROOM: usize = 700;
const EVENTS_SHOWN: usize = 4;
const CARDS_TO_READ: usize = 5;

pub fn page(view: &PublicView, hand: &HandView, page: HandPage) -> Message {
    match page {
        HandPage::Main => main(view, hand, Picking::Nothing, 0),
        HandPage::Choose(step, picking, page) if step == view.step => main(view, hand, picking, page),
        HandPage::Choose(..) => {
            noted(main(view, hand, Picking::Nothing, 0), &refusal(&Refusal::Stale, false))
        }
        HandPage::Read(page) => read(view, hand, page),
    }
}

pub fn refusal(refusal: &Refusal, timed_out: bool) -> String {
    match refusal {
        Refusal::Stale | Refusal::LateNope if timed_out => {
            "Time had run out before that press, so the game has moved on without it. Check the board."
                .to_owned()
        }
        refusal => text::escape(&refusal.to_string()),
    }
}

pub fn noted(message: Message, note: &str) -> Message {
    Message { content: format!("⚠️ {note}"), ..message }
}

fn main(view: &PublicView, hand: &HandView, picking: Picking, page: u16) -> Message {
    let words = Words(&view.lobby);
    let held = hand
        .cards
        .chunk_by(CardRef::eq)
        .filter_map(|same| Some(times(&heading(words.face(*same.first()?)), same.len())));
    let held = join_within(held.collect::<Vec<_>>().into_iter(), "\n", CARDS_ROOM);
    let situation = match view.stage {
        StageView::Playing { clock, .. } => board::situation(words, &hand.round, clock),
        _ => "The board has the result, and a rematch.".to_owned(),
    };
    let sightings = hand.memory.sightings.iter().map(|sighting| words.sighting(hand.seat, sighting));
    let fields = [
        ("Only you know", newest_lines(sightings, usize::MAX, limits::FIELD_VALUE)),
        ("Draw pile", pile(words, hand)),
        ("Latest", words.events(&hand.round.recent, EVENTS_SHOWN, FIELD_ROOM)),
    ];
    let faces: Vec<_> = hand.cards.iter().map(|card| words.face(*card)).collect();
    let embed = Embed {
        title: title(words, hand),
        description: format!("{situation}\n\n{}", if held.is_empty() { "You have no cards." } else { &held }),
        fields: fields
            .into_iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|(name, text)| Field::new(name, text))
            .collect(),
        color: Some(COLOR),
        picture: pictures::cards(&faces),
        ..Embed::default()
    };

    let offers = Offers { words, hand, step: view.step };
    let show = |label, page| Button::new(label, GameControl::Hand(page));
    let message = Message::embed(embed).menu(offers.menu(picking, page));
    if picking != Picking::Nothing {
        return message.buttons([show("Back", HandPage::Main)]);
    }
    let read = show("Read cards", HandPage::Read(0)).enabled(!hand.cards.is_empty());
    message.buttons(offers.buttons()).buttons([read, show("Refresh", HandPage::Main)])
}

fn title(words: Words, hand: &HandView) -> String {
    let round = &hand.round;
    let exit = round.seats.get(hand.seat.index()).and_then(|seat| seat.exit);
    let fate = match exit {
        Some(Exit::Exploded) => "💥 You exploded! ",
        Some(Exit::Idle) => "You ran out of time. ",
        Some(Exit::Left) | None => "",
    };
    match round.phase {
        Phase::Finished { .. } => format!("{fate}The game is over"),
        _ if exit.is_some() => format!("{fate}You are out"),
        _ if hand.moves.is_empty() => "Your hand".into(),
        Phase::Playing if round.turn.owed > 1 => format!("Your turn: {} turns to take", round.turn.owed),
        Phase::Playing => "Your turn".into(),
        Phase::Window(_) => "Nope or pass?".into(),
        Phase::Favor { .. } => format!("Give {} a card", text::escape(&words.plain_name(round.turn.seat))),
        Phase::Defusing { .. } => "Defused! Where does the kitten go?".into(),
        Phase::Rearranging => "Put the top cards in order".into(),
    }
}

/// The pile as this player knows it, with where the cards that they have seen are now.
fn pile(words: Words, hand: &HandView) -> String {
    if matches!(hand.round.phase, Phase::Finished { .. }) {
        return String::new();
    }
    let known = hand.memory.pile.iter().map(|(depth, card)| match depth {
        0 => format!("\nOn top: {}", words.card(*card)),
        depth => format!("\nUnder {}: {}", counted(*depth, "card"), words.card(*card)),
    });
    format!("{}{}", board::pile(&hand.round, hand.kitten_percent()), join_within(known, "", FIELD_ROOM))
}

fn read(view: &PublicView, hand: &HandView, page: u16) -> Message {
    let mut cards = hand.cards.clone();
    cards.dedup();
    let shown = Page::of(&cards, CARDS_TO_READ, page);
    let turn =
        |label, to| Button::new(label, GameControl::Hand(HandPage::Read(to))).enabled(!shown.is_alone());
    let embeds = shown.items.iter().map(|card| catalogue::in_full(view.lobby.mix.face(*card))).collect();
    Message { embeds, ..Message::text(format!("Your cards. {}.", shown.caption())) }.buttons([
        Button::new("Back", GameControl::Hand(HandPage::Main)),
        turn("Previous", shown.previous()),
        turn("Next", shown.next()),
    ])
}
