//! The message that tells of one action.

use super::readable::Readable;
use super::{Button, Embed, Message, cards, limits, narration};
use crate::present::control::DeckControl;
use crate::table::{CardView, EventView, Facts, PlaceName, Record, What};
use crate::text::{self, length};

const NOTE_COLOR: u32 = 0xd9_c8_9e;
/// Kept free in a message's embeds for the heading and the count that callers add.
const MARGIN: usize = 400;
const ROOM_FOR_A_LIST: usize = 700;

/// What happened, with the cards that were shown and any note. Its one button, if any, reads what did not fit.
pub struct Told {
    pub message: Message,
    pub read_more: Option<Button>,
}

/// `room` is how many characters the embeds may take; one embed is left for the caller.
pub fn tell_within(record: &Record, room: usize) -> Told {
    let shown: Vec<_> =
        record.events.iter().filter(|it| is_displayed(it)).flat_map(|it| it.cards.clone()).collect();
    let mut room = room.saturating_sub(MARGIN);
    let (mut embeds, mut is_whole) = cards::fitted(&shown, room, limits::EMBEDS - 2);
    room = room.saturating_sub(embeds.iter().map(Embed::length).sum());
    let drawn = record
        .events
        .iter()
        .find(|event| is_displayed(event))
        .and_then(|event| heading(record, &event.facts));
    if let (Some(first), Some(heading)) = (embeds.first_mut(), &drawn) {
        first.author.clone_from(heading);
    }
    let mut untold = Record { events: Vec::new(), actor: record.actor.clone(), ..*record };
    let mut asides = Vec::new();
    for event in &record.events {
        match note(record, event) {
            Some(note) if note.length() <= room => embeds.push(note),
            Some(_) => is_whole = false,
            None if drawn.is_some() && is_displayed(event) => {
                asides.push(narration::aside(&event.facts).trim().to_owned())
            }
            None => untold.events.push(event.clone()),
        }
    }
    let lines: Vec<_> = asides
        .into_iter()
        .filter(|it| !it.is_empty())
        .chain(narration::lines(&untold, ROOM_FOR_A_LIST))
        .collect();
    let is_long =
        |event: &EventView| length(&CardView::list(&event.cards, 2 * ROOM_FOR_A_LIST)) > ROOM_FOR_A_LIST;
    let content = text::join_within(lines.iter().cloned(), "\n", limits::CONTENT - MARGIN);
    is_whole &=
        content == lines.join("\n") && !untold.events.iter().any(|it| !is_displayed(it) && is_long(it));
    let read_more = (!is_whole)
        .then(|| Button::new("Read it all", DeckControl::Read(Readable::Record(record.step), None)));
    Told { message: Message { content, embeds, ..Message::default() }, read_more }
}

pub fn tell(record: &Record) -> Told {
    tell_within(record, limits::EMBED_TOTAL)
}

/// What happened in one line, for the top of a private dialog.
pub fn brief(record: &Record) -> String {
    narration::summary(record, limits::FIELD_VALUE)
}

impl Told {
    pub fn with_buttons(self, buttons: impl IntoIterator<Item = Button>) -> Message {
        self.message.buttons(buttons.into_iter().chain(self.read_more))
    }

    pub fn add_line(&mut self, line: &str) {
        self.message.content = format!("{}\n{line}", self.message.content).trim().to_owned();
    }
}

/// Whether the table should be told of it even though the board shows it: it is gone from there at the next move.
pub fn needs_a_message(record: &Record) -> bool {
    let is_news = |event: &EventView| {
        let is_a_look =
            matches!(event.facts.what, What::Showed | What::ShowedTo | What::Peeked | What::CameIntoSight);
        is_a_look || matches!(event.facts.what, What::Rolled { .. } | What::PickedWinner)
    };
    record.events.iter().any(is_news)
}

pub fn note(record: &Record, event: &EventView) -> Option<Embed> {
    let text = event.note()?;
    let privately = if event.facts.privy.is_empty() { "" } else { " privately" };
    let author = format!("{} noted{privately}", text::plain(&record.actor.name));
    Some(Embed { author, description: text::escape(text), color: Some(NOTE_COLOR), ..Embed::default() })
}

/// Whether an event's cards get embeds, as well as being named.
fn is_displayed(event: &EventView) -> bool {
    match event.facts.what {
        _ if event.cards.is_empty() => false,
        What::Drew | What::DrewFromBottom | What::Found | What::Chose | What::Peeked => true,
        What::Played(_) | What::Showed | What::Took | What::Discarded => {
            !event.cards.iter().all(cards::is_bare)
        }
        _ => false,
    }
}

/// Says who drew, above the card and in place of a sentence.
fn heading(record: &Record, facts: &Facts) -> Option<String> {
    let (actor, deck) = (text::plain(&record.actor.name), facts.from.as_ref()?);
    let heading = match facts.what {
        What::Drew => format!("{actor} drew from {deck}"),
        What::DrewFromBottom => format!("{actor} drew from the bottom of {deck}"),
        What::Found => format!("{actor} searched {deck} for this"),
        What::Chose => format!("{actor} chose from {deck}, spending no card"),
        _ => return None,
    };
    let moved = if facts.what == What::Found { " and took it" } else { "" };
    let to = match &facts.to {
        Some(PlaceName::Hand(player)) if player.user == Some(record.actor.id) => {
            format!("{moved} to their hand")
        }
        Some(place) => format!("{moved} to {place}"),
        None => String::new(),
    };
    Some(text::shorten(&(heading + &to), limits::AUTHOR))
}
