//! A page of who did what.

use crate::present::control::DeckControl;
use crate::present::paging::Page;
use crate::present::{Button, Choice, Embed, Field, Menu, Message, cards, limits, narration};
use crate::table::{Record, What};
use crate::text::{self, length};

pub const RECORDS_ON_A_PAGE: usize = 15;
const LONGEST_LINE: usize = 500;

/// `records` are newest first. `from` is the step that they start at, unless that is the newest.
/// `matches` are fields about the channel's latest finished matches.
pub fn page(records: &[Record], from: Option<u64>, matches: Vec<Field>) -> Message {
    if records.is_empty() && !matches.is_empty() {
        return Message::embed(Embed { title: "History".into(), fields: matches, ..Embed::default() });
    }
    if records.is_empty() {
        return Message::text("Nothing has happened here yet. Use /draw, or /decks to see what there is.");
    }
    let lines = records.iter().map(|record| (record, line(record)));
    let page = Page::of(lines, 0, RECORDS_ON_A_PAGE, limits::DESCRIPTION, |(_, line)| length(line) + 1);
    let description = page.items.iter().rev().map(|(_, line)| line.as_str()).collect::<Vec<_>>().join("\n");
    let earlier = page.items.last().map(|(record, _)| record.step.saturating_sub(1));
    let buttons = [
        Button::new("Earlier", DeckControl::History(earlier)).enabled(page.has_next),
        Button::new("Latest", DeckControl::History(None)).enabled(from.is_some()),
        Button::new("Export", DeckControl::Export(None, 0)),
    ];
    let choices = page.items.iter().filter_map(|(record, _)| choice(record));
    Message::embed(Embed { title: "History".into(), description, fields: matches, ..Embed::default() })
        .menu(Menu::new("Read an entry in full", DeckControl::PickRecord, choices))
        .buttons(buttons)
}

pub fn line(record: &Record) -> String {
    format!("<t:{}:R> {}", record.at.seconds(), narration::as_it_stands(record, LONGEST_LINE))
}

/// Only a record with a card or a note has more to read.
fn choice(record: &Record) -> Option<Choice> {
    let label = record.events.iter().find_map(|event| match &event.facts.what {
        What::Noted { .. } => event.note().map(|note| format!("Note: {}", text::plain(note))),
        What::TakenBack => None,
        _ => event.cards.first().map(cards::title),
    })?;
    Some(Choice::new(label, record.step).description(text::plain(&record.actor.name)))
}
