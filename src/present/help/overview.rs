//! `/help`.

use super::page::page;
use crate::deck::Cover;
use crate::present::control::{DeckControl, HelpControl};
use crate::present::{Button, Message, Style};
use crate::table::scene::{DrawnTo, Intent};
use crate::text;

/// Whoever runs this bot, as its application says. Discord requires a way to reach them and their privacy policy.
pub struct Operator {
    pub name: Option<String>,
    pub privacy_policy: Option<String>,
}

/// `sample` is a deck to try drawing from.
pub fn overview(sample: &Cover, operator: &Operator) -> Message {
    let sections = [
        (
            "Draw from decks",
            "`/decks` lists them and `/draw Village` draws. A card stays out until you `/shuffle`.\n\
             `/deck` gives you buttons; `/card` looks a card up; `/spread` lays out a reading.\n\
             `/undo` and `/return` put things back.",
        ),
        ("Keep a journal", "`/note` writes in it, and `/history` shows or exports it."),
        (
            "Play with friends",
            "`/games` lists what there is: pick one, press Join, and play by its buttons.\n\
             **Open table** on any board lets you drag the cards in your browser.",
        ),
        (
            "Play any other card game",
            "`/deal deck:Standard count:7` deals you a hand, and the others press **Deal me in**.\n\
             Or type: `/hand` `/play` `/discard` `/give` `/take` `/move` `/peek` `/stack` `/score` `/turn` `/roll`",
        ),
        ("Bring your own deck", "`/library upload` takes a spreadsheet, a list or an export."),
    ];
    let mut about = "Cards for this chat. Each channel has a table of its own.".to_owned();
    if let Some(name) = &operator.name {
        about += &format!("\n{} runs this bot; tell them of any problem.", text::bold(name));
    }
    let mut message = page("Cutdeck", &about, &sections);
    if let Some(address) = &operator.privacy_policy {
        message = message.link("Privacy policy", address);
    }
    message.buttons([
        crate::present::buttons::button(
            format!("Draw a card from {}", text::plain(sample.name())),
            &Intent::Draw(sample.id(), DrawnTo::Usual),
        )
        .style(Style::Primary),
        Button::new("Games", crate::present::Control::Page(crate::scene::PageId::Games, 0))
            .style(Style::Primary),
        Button::new("Decks", DeckControl::Browse),
        Button::new("Privacy and your data", HelpControl::Privacy),
    ])
}
