//! The messages of the shared table.

pub mod details;
pub mod initiative;
pub mod mover;
pub mod scores;

use serde::{Deserialize, Serialize};

use super::decks::DeckControl;
use super::readable::Readable;
use super::record::tell;
use super::scene::{self, Pad, Tap};
use super::{Button, Control, Message, Style};
use crate::table::scene::{Intent, sending};
use crate::table::{Record, TableView, What};

/// Discord's own screens around the table. None of them moves a card, but for a reset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TableControl {
    /// Brings the board to the bottom of the conversation.
    Show,
    /// Opens the dialog for moving cards.
    Move,
    /// The whole public state; a page is as for [`DeckControl::Read`](super::decks::DeckControl::Read).
    Details(Option<usize>),
    PickPile,
    /// The changes of score from this step backwards.
    ScoreChanges(u64),
    /// Confirms a reset that was asked for at this step.
    Reset(u64),
    /// The link to the live table.
    Web,
    /// Opens the live table as an Activity.
    Launch,
}

pub fn hand_button() -> Button {
    Button::new("Hand", Control::Scene(Pad::default(), Tap::Show)).style(Style::Primary)
}

/// The button of an offer of the table's, for a message that is no scene.
pub fn button(label: impl Into<String>, intent: &Intent) -> Button {
    scene::button(&sending(label, intent))
}

/// Tells of an action at the table, with the hand and the board a tap away.
pub fn line(record: &Record, table: &TableView) -> Message {
    let hand = (!table.seats.is_empty()).then(hand_button);
    let is_in_use = hand.is_some() || table.piles.iter().any(|pile| pile.name.is_stack());
    let shown_to = record.events.iter().find(|event| event.facts.what == What::ShowedTo);
    let shown_to =
        shown_to.and_then(|event| event.facts.player.as_ref()?.user).filter(|user| *user != record.actor.id);
    let look = shown_to.map(|_| Button::new("Look", DeckControl::Read(Readable::Record(record.step), None)));
    let mut told = tell(record);
    shown_to.inspect(|user| told.add_line(&format!("<@{}>, press Look.", user.0)));
    let buttons =
        look.into_iter().chain(hand).chain(is_in_use.then(|| Button::new("Board", TableControl::Show)));
    Message { ping: shown_to.into_iter().collect(), ..told.with_buttons(buttons) }
}

pub fn confirm_reset(step: u64) -> Message {
    let buttons = [
        Button::new("Reset the table", TableControl::Reset(step)).style(Style::Danger),
        Button::new("Keep playing", Control::Dismiss),
    ];
    Message::text("Reset the table? Every deck, hand, stack, seat and score here is cleared. The history stays, and /undo brings it all back.")
        .buttons(buttons)
}
