//! Reading, page by page, whatever was too long for the message that showed it.

use super::paging::Page;
pub use super::readable::{Readable, short_version};
use super::{Embed, Message, cards, limits, narration, record};
use crate::present::control::DeckControl;
use crate::table::{CardView, Record};
use crate::text;

pub fn page_of_cards(what: Readable, heading: &str, cards: &[CardView], page: usize) -> Message {
    let heading = if cards.is_empty() { "No cards are on show there now." } else { heading };
    page_of(what, &text::name(heading), cards::sheets(cards), page)
}

pub fn page_of_record(record: &Record, page: usize) -> Message {
    let sheets = record.events.iter().flat_map(|event| {
        let sentence =
            || Embed { description: narration::line(record, event, limits::FIELD_VALUE), ..Embed::default() };
        std::iter::once(record::note(record, event).unwrap_or_else(sentence))
            .chain(cards::sheets(&event.cards))
    });
    page_of(Readable::Record(record.step), &format!("<t:{}:f>", record.at.seconds()), sheets, page)
        .buttons([crate::present::buttons::note_button(record)])
}

pub fn page_of(what: Readable, heading: &str, sheets: impl Iterator<Item = Embed>, page: usize) -> Message {
    let page = Page::of_embeds(sheets, page);
    let buttons = page.buttons(|page| DeckControl::Read(what, Some(page)));
    let content = if buttons.is_empty() {
        heading.to_owned()
    } else {
        format!("{heading} · page {}", page.number + 1)
    };
    Message { content, embeds: page.items, ..Message::default() }.buttons(buttons)
}
