//! The rules, and the short messages around a game.

use crate::games::About;
use crate::ids::Person;
use crate::present::{Button, Control, Embed, Message, limits, scene};
use crate::scene::Offer;
use crate::text;

pub fn rules(about: &About) -> Message {
    Message::embed(Embed {
        title: text::shorten(&format!("How to play {}", text::name(&about.name)), limits::TITLE),
        description: text::shorten(&about.rules, limits::DESCRIPTION),
        footer: "/game pause stops the clocks, and /game leave takes you out.".into(),
        color: Some(about.color.0),
        ..Embed::default()
    })
}

pub fn paused(player: &Person) -> Message {
    Message::text(format!(
        "{} paused the game. Any player can press Resume on the board.",
        text::bold(&player.name)
    ))
}

pub fn left(player: &Person) -> Message {
    Message::text(format!("{} left the game.", text::bold(&player.name)))
}

/// `yes` says in its detail what it means.
pub fn confirm(question: &str, yes: &Offer) -> Message {
    Message::text(format!("{question} {}", text::escape(&yes.detail)))
        .buttons([scene::button(yes), Button::new("Keep playing", Control::Dismiss)])
}

/// `games` are channels, each with the name of its game.
pub fn waiting(games: &[(u64, String)]) -> String {
    let line =
        |(channel, name): &(u64, String)| format!("{} in <#{channel}> is waiting for you.", text::bold(name));
    text::join_within(games.iter().map(line), "\n", limits::CONTENT)
}
