//! The messages of the shared table.

pub mod details;
pub mod initiative;
pub mod mover;
pub mod scores;

use super::readable::Readable;
use super::record::tell;
use super::{Button, Control, Message, Style};
use crate::present::buttons::hand_button;
use crate::present::control::{DeckControl, TableControl};
use crate::table::{Record, TableView, What};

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
