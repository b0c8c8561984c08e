//! The rules, the standings and the short messages around a game.

use crate::games::{self, About, Step};
use crate::ids::Person;
use crate::present::{Button, Control, Embed, Field, Message, limits, scene};
use crate::text;

/// Each player comes with games played and won, best first.
pub type Standings = (&'static About, Vec<(Person, u64, u64)>);

pub fn rules(about: &About) -> Message {
    Message::embed(Embed {
        title: format!("How to play {}", about.name),
        description: (about.rules)(),
        footer: "/game pause stops the clocks, and /game leave takes you out.".into(),
        color: Some(about.color.0),
        ..Embed::default()
    })
}

pub fn standings(games: &[Standings]) -> Message {
    let played = games.iter().filter(|(_, results)| !results.is_empty());
    let room = limits::EMBED_TOTAL * 9 / 10 / played.clone().count().max(1);
    let fields = played.flat_map(|(about, results)| {
        let lines = results
            .iter()
            .map(|(player, played, won)| format!("{} won {won} of {played}", text::bold(&player.name)));
        let lines = text::join_within(lines, "\n", room);
        text::split(&lines, limits::FIELD_VALUE)
            .into_iter()
            .map(|part| Field::new(about.name, part))
            .collect::<Vec<_>>()
    });
    let fields: Vec<_> = fields.collect();
    let description =
        if fields.is_empty() { "No game has been finished here yet. Pick one from `/games`." } else { "" };
    Message::embed(Embed {
        title: "Victories".into(),
        description: description.into(),
        fields,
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

pub fn confirm_end(step: Step) -> Message {
    Message::text(
        "End the game for everyone, with no result? This cannot be undone. `/game leave` takes only you out.",
    )
    .buttons([scene::button(&games::confirm_end(step)), Button::new("Keep playing", Control::Dismiss)])
}
