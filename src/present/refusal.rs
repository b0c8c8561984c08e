//! Refusals, each with a button for the next step where there is one.

use super::decks::DeckControl;
use super::{Button, Message, Style, limits, narration, text};
use crate::table::{Gather, Record, Refusal};

pub fn refused(why: &Refusal) -> Message {
    let offer = match *why {
        Refusal::TooFewCards { deck, discards_suffice, step, .. } => Some(match discards_suffice {
            true => Button::new("Shuffle", DeckControl::Shuffle(deck, Gather::Discards, step))
                .style(Style::Primary),
            false => {
                Button::new("Shuffle everything back", DeckControl::Shuffle(deck, Gather::Everything, step))
            }
        }),
        Refusal::Unknown { kind: "deck", .. } | Refusal::DeckGone => {
            Some(Button::new("List the decks", DeckControl::Browse))
        }
        _ => None,
    };
    Message::text(text::escape(&why.to_string())).buttons(offer)
}

pub fn overtaken(by: &Record) -> Message {
    Message::text(overtaken_words(by))
}

pub fn overtaken_words(by: &Record) -> String {
    let what = narration::summary(by, limits::FIELD_VALUE);
    format!("That was out of date, so nothing changed. {what} Have another look and try again.")
}
