//! The rules, the standings and the short messages around a game.

use super::{COLOR, GameControl};
use crate::ids::Person;
use crate::kittens::{Kind, Step};
use crate::present::{Button, Embed, Field, Message, Style, text};

pub fn rules() -> Message {
    let kinds = Kind::ALL
        .iter()
        .map(|kind| kind.rule())
        .map(|rule| format!("{} **{}**: {}", rule.emoji, rule.name, rule.summary));
    Message::embed(Embed {
        title: "How to play the kitten game".into(),
        description: format!(
            "You start with a defuse and seven more cards. The pile hides one kitten fewer than there are \
             players. On your turn, open **My hand**, play as many cards as you like, then draw one. \
             Be the last player left.\n\n{}",
            kinds.collect::<Vec<_>>().join("\n")
        ),
        fields: vec![
            Field::new(
                "Combos",
                "Two cards of one kind (for cats, of one title) take a random card from a player. Three name a \
                 card, and get it if the player has one. The cards' own effects do not happen.",
            ),
            Field::new(
                "Nopes",
                "After every play the others may press **Nope** or **Pass**. The play is settled when all have \
                 passed or time is up. A kitten or a defuse cannot be noped, and cancelled cards are lost.",
            ),
            Field::new(
                "Attacks",
                "If you attack while under attack, your unfinished turns go along with the two new ones.",
            ),
            Field::new(
                "Time",
                "When your time is up, the bot moves for you, usually by drawing. Three times in a row and you are out. \
                 `/game pause` stops the clocks, and `/game leave` takes you out.",
            ),
        ],
        color: Some(COLOR),
        ..Embed::default()
    })
}

/// Each player comes with games played and won, best first.
pub fn standings(results: &[(Person, u64, u64)]) -> Message {
    let lines = results
        .iter()
        .map(|(player, played, won)| format!("{} won {won} of {played}", text::bold(&player.name)));
    let description = match lines.collect::<Vec<_>>().join("\n") {
        lines if lines.is_empty() => {
            "No game has been finished here yet. Open one with `/game start`.".into()
        }
        lines => lines,
    };
    Message::embed(Embed {
        title: "Kitten game victories".into(),
        description,
        color: Some(COLOR),
        ..Embed::default()
    })
}

/// A public line about something that a player did by command.
pub fn notice(player: &Person, deed: &str) -> Message {
    Message::text(format!("{} {deed}.", text::bold(&player.name)))
}

pub fn confirm_end(step: Step) -> Message {
    Message::text(
        "End the game for everyone, with no result? This cannot be undone. `/game leave` takes only you out.",
    )
    .buttons([
        Button::new("End the game", GameControl::End(step)).style(Style::Danger),
        Button::new("Keep playing", GameControl::KeepPlaying),
    ])
}
