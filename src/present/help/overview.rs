//! `/help`.

use super::HelpControl;
use super::page::page;
use crate::deck::Deck;
use crate::present::decks::DeckControl;
use crate::present::{Button, Message, Style};
use crate::text;

/// `sample` is a deck to try drawing from.
pub fn overview(sample: &Deck) -> Message {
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
    page("Cutdeck", "Cards for this chat. Each channel has a table of its own.", &sections).buttons([
        Button::new(
            format!("Draw a card from {}", text::plain(sample.name())),
            DeckControl::Draw(sample.id()),
        )
        .style(Style::Primary),
        Button::new("Games", HelpControl::Games).style(Style::Primary),
        Button::new("Decks", DeckControl::Browse),
        Button::new("Privacy and your data", HelpControl::Privacy),
    ])
}
