//! The privacy page, and the questions and answers of erasing.

use super::page::page;
use crate::ids::{Person, Timestamp};
use crate::present::control::{HelpControl, Scope};
use crate::present::{Button, Message, Style};
use crate::text;

impl Scope {
    fn label(self) -> &'static str {
        match self {
            Self::Mine => "Erase my data",
            Self::Channel => "Erase this channel's data",
            Self::Server => "Erase this server's data",
        }
    }
}

/// `allowed` is what the asker may erase here.
pub fn overview(allowed: &[Scope]) -> Message {
    let sections = [
        (
            "What is stored",
            "Each channel's table, game and history: who did what and when, with their Discord id and display \
             name, and the notes that they wrote. Also uploaded decks, and games played and won. \
             Cutdeck cannot read your messages.",
        ),
        (
            "For how long",
            "History and notes stay until somebody erases them, or until 30 days after their channel is deleted \
             or the bot is removed from their server. `/history export:True` saves a copy.",
        ),
        (
            "Erasing it",
            "`/privacy erase` erases your own data. With Manage Server, it also erases a channel's or the \
             server's. It always asks first.",
        ),
    ];
    let erase = allowed.iter().map(|scope| Button::new(scope.label(), HelpControl::AskToErase(*scope)));
    page("Privacy", "Whoever runs this bot holds its data. Tell them of any problem.", &sections)
        .buttons(erase.chain([Button::new("Help", HelpControl::Overview)]))
}

pub fn question(scope: Scope, now: Timestamp) -> Message {
    let goes = match scope {
        Scope::Mine => {
            "In every server and chat: your name and id, your notes, your game results, your own uploaded decks, \
             and the tables of DMs where only you have played.\n\n\
             At shared tables your cards and past moves stay, as “Someone”, and earlier moves can no longer be undone. \
             A game that you uploaded to a server keeps your name, until it is deleted from that server's `/library`."
        }
        Scope::Channel => {
            "This channel's table, every hand, its game and its whole history, with everyone's notes."
        }
        Scope::Server => {
            "In every channel of this server: the table, every hand, the game and the whole history, with \
             everyone's notes. Also the server's uploaded decks and game results."
        }
    };
    let warning = "**This cannot be undone.** To keep a copy, use `/history export:True` and `/library export` first. \
                   Messages that are already in Discord stay there.";
    page(&format!("{}?", scope.label()), warning, &[("What goes", goes)]).buttons([
        Button::new("Keep it", HelpControl::Privacy),
        Button::new("Erase for good", HelpControl::Erase(scope, now)).style(Style::Danger),
    ])
}

/// `unfinished` counts the channels that still hold the asker's name.
pub fn erased(unfinished: usize) -> Message {
    if unfinished == 0 {
        return page("Erased", "Playing again starts a new record.", &[]);
    }
    let rest = format!(
        "Your name is still in {}, where a game is not over or the table is damaged. Everything else is erased. \
         Once that game has ended or that table is reset, use `/privacy erase` again.",
        text::counted(unfinished, "channel"),
    );
    page("Nearly all erased", &rest, &[])
}

/// Other people's journals never vanish without a word. A user's own erasure is nobody else's business.
pub fn announcement(scope: Scope, by: &Person) -> Option<Message> {
    let what = match scope {
        Scope::Mine => return None,
        Scope::Channel => "this channel's table, game and history",
        Scope::Server => "this server's tables, games, histories and uploaded decks",
    };
    Some(Message::text(format!("{} erased {what}.", text::bold(&by.name))))
}
