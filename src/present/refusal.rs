//! Refusals, each with a button for the next step where there is one.

use super::decks::DeckControl;
use super::{Button, Message, Style, limits, narration};
use crate::table::{Gather, Record, Refusal, Remedy};
use crate::text;

pub fn refused(why: &Refusal) -> Message {
    let offer = match *why {
        Refusal::TooFewCards { deck, ref remedy, step, .. } => {
            let shuffle = |what| DeckControl::Shuffle(deck, what, step);
            let (control, style) = match remedy {
                Remedy::Discards => (shuffle(Gather::Discards), Style::Primary),
                Remedy::Played(_) => (DeckControl::ShufflePlayed(deck, step), Style::Primary),
                Remedy::Everything => (shuffle(Gather::Everything), Style::Plain),
                Remedy::Hands => (shuffle(Gather::Everything), Style::Danger),
            };
            Some(Button::new(remedy_label(remedy), control).style(style))
        }
        Refusal::Unknown { kind: "deck", .. } | Refusal::DeckGone => {
            Some(Button::new("List the decks", DeckControl::Browse))
        }
        _ => None,
    };
    Message::text(text::escape(&why.to_string())).buttons(offer)
}

pub fn remedy_label(remedy: &Remedy) -> &'static str {
    match remedy {
        Remedy::Discards => "Shuffle",
        Remedy::Played(_) => "Shuffle it back in",
        Remedy::Everything | Remedy::Hands => "Shuffle everything back",
    }
}

pub fn overtaken(by: &Record) -> Message {
    Message::text(overtaken_words(by))
}

pub fn overtaken_words(by: &Record) -> String {
    let what = narration::summary(by, limits::FIELD_VALUE);
    format!("That was out of date, so nothing changed. {what} Have another look and try again.")
}
