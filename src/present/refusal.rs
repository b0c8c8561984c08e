//! Refusals, each with a button for the next step where there is one.

use super::decks::DeckControl;
use super::{Button, Message, Style, limits, narration, text};
use crate::table::{Gather, Record, Refusal, Remedy};

pub fn refused(why: &Refusal) -> Message {
    let offer = match *why {
        Refusal::TooFewCards { deck, ref remedy, step, .. } => {
            let shuffle = |what| DeckControl::Shuffle(deck, what, step);
            let (label, control, style) = match remedy {
                Remedy::Discards => ("Shuffle", shuffle(Gather::Discards), Style::Primary),
                Remedy::Played(_) => {
                    ("Shuffle it back in", DeckControl::ShufflePlayed(deck, step), Style::Primary)
                }
                Remedy::Everything => ("Shuffle everything back", shuffle(Gather::Everything), Style::Plain),
                Remedy::Hands => ("Shuffle everything back", shuffle(Gather::Everything), Style::Danger),
            };
            Some(Button::new(label, control).style(style))
        }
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
