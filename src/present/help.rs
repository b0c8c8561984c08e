//! `/help`.

use serde::{Deserialize, Serialize};

use super::privacy::Scope;
use super::{Button, Embed, Field, Message};
use crate::ids::Timestamp;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HelpControl {
    Overview,
    Privacy,
    AskToErase(Scope),
    /// With the time at which the question was put.
    Erase(Scope, Timestamp),
}

const COLOR: u32 = 0x2f_7d_5b;

pub fn overview() -> Message {
    let sections = [
        (
            "Draw from decks",
            "`/decks` lists them and `/draw Village` draws. A card stays out until you `/shuffle`.\n\
             `/deck` gives you buttons; `/card` looks a card up; `/spread` lays out a reading.\n\
             `/undo` and `/return` put things back.",
        ),
        ("Keep a journal", "`/note` writes in it, and `/history` shows or exports it."),
        (
            "Play any card game",
            "`/deal deck:Standard count:7` deals hands and shows the board; play on with its buttons.\n\
             Or type: `/hand` `/play` `/discard` `/give` `/take` `/move` `/peek` `/stack` `/score` `/table`",
        ),
        ("Play the kitten game", "`/game start` opens a lobby for 2 to 10. Computer players can fill seats."),
        ("Bring your own deck", "`/library upload` takes a spreadsheet, a list or an export."),
    ];
    page("Cutdeck", "Cards for this chat. Each channel has a table of its own.", &sections)
        .buttons([Button::new("Privacy and your data", HelpControl::Privacy)])
}

pub(super) fn page(title: &str, description: &str, sections: &[(&str, &str)]) -> Message {
    Message::embed(Embed {
        title: title.into(),
        description: description.into(),
        fields: sections.iter().map(|(name, value)| Field::new(*name, *value)).collect(),
        color: Some(COLOR),
        ..Embed::default()
    })
}
