//! The messages that lead to the live table.

use super::{Button, Message};
use crate::ids::{Person, Timestamp};
use crate::present::control::TableControl;
use crate::text;

pub fn off() -> Message {
    Message::text(
        "The table in the browser is off for this bot. To turn it on, whoever hosts it starts Cutdeck with `--tunnel`, \
         or `cutdeck try` with `--web`; `docs/address.md` has the steps. Until then, `/table show` has it all.",
    )
}

/// For while the tunnel is down.
pub fn starting() -> Message {
    Message::text(
        "The table in the browser has no address just now. That usually takes a few seconds; if it lasts, tell whoever hosts \
         this bot. Meanwhile, you can play here in the chat.",
    )
    .buttons([Button::new("Try again", TableControl::Web)])
}

pub fn invitation(
    person: &Person,
    link: &str,
    expires: Timestamp,
    ended_others: bool,
    has_activity: bool,
) -> Message {
    let others = match ended_others {
        true => "Your earlier links and pages for this table have ended.",
        false => "If a link of yours got out, `/table web end_others:True` ends them all.",
    };
    let words = format!(
        "This opens the table as {} and shows your cards, so keep it to yourself. It works once, and expires <t:{}:R>.\n\
         -# {others}",
        text::bold(&person.name),
        expires.seconds(),
    );
    let launch = has_activity.then(|| Button::new("Open inside Discord", TableControl::Launch));
    Message::text(words).buttons(launch).link("Open table", link)
}
