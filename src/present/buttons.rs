//! Buttons that several kinds of message have.

use super::control::{DeckControl, Tap, UiState};
use super::{Button, Control, Style, scene};
use crate::table::Record;
use crate::table::scene::{Intent, sending};

pub fn hand_button() -> Button {
    Button::new("Hand", Control::Scene(UiState::default(), Tap::Show)).style(Style::Primary)
}

/// The button of an offer of the table's, for a message that is no scene.
pub fn button(label: impl Into<String>, intent: &Intent) -> Button {
    scene::button(&sending(label, intent))
}

/// A note about cards that not everyone saw is private too.
pub fn note_button(record: &Record) -> Button {
    let private = record.events.iter().any(|event| !event.facts.privy.is_empty());
    Button::new("Note", DeckControl::Note(record.step, private))
}
