//! Refusals, each with a button for the next step where there is one.

use super::{Message, limits, narration, scene};
use crate::table::scene::remedy;
use crate::table::{Record, Refusal};
use crate::text;

pub fn refused(why: &Refusal) -> Message {
    Message::text(text::escape(&why.to_string())).buttons(remedy(why).as_ref().map(scene::button))
}

pub fn overtaken(by: &Record) -> Message {
    Message::text(overtaken_words(by))
}

pub fn overtaken_words(by: &Record) -> String {
    let what = narration::summary(by, limits::FIELD_VALUE);
    format!("That was out of date, so nothing changed. {what} Have another look and try again.")
}
