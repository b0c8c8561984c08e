//! The board before the deal.

use super::words::{countdown, duration, player};
use super::{COLOR, GameControl, LobbyControl};
use crate::ids::Timestamp;
use crate::kittens::{Lobby, MAX_PLAYERS, PublicView, Settings};
use crate::present::text::{self, counted};
use crate::present::{Button, Embed, Field, Menu, Message, Style};

/// A nope window of up to this many seconds is only for players who are watching.
const SHORT_WINDOW: u32 = 60;

pub fn lobby(view: &PublicView, closes: Timestamp) -> Message {
    let (lobby, settings) = (&view.lobby, view.lobby.settings);
    let control = |control| GameControl::Lobby(view.step, control);
    let button = |label, pressed| Button::new(label, control(pressed));
    let players: Vec<_> = lobby.players.iter().map(player).collect();
    let embed = Embed {
        title: "The kitten game".into(),
        description: format!(
            "Draw a kitten that you cannot defuse and you are out. Be the last one left.\n\
             Press Join, or add computer players. Left alone, this lobby closes {}.",
            countdown(closes)
        ),
        fields: vec![
            Field::new(format!("Players ({} of {MAX_PLAYERS})", players.len()), players.join("\n")),
            Field::new("Cards", cards(lobby)),
            Field::new("Time", times(settings)),
        ],
        color: Some(COLOR),
        ..Embed::default()
    };
    let windows = Settings::NOPE_WINDOWS.map(|seconds| {
        control(LobbyControl::NopeWindow(seconds))
            .choice(nope_window(seconds))
            .selected(seconds == settings.nope_window)
    });
    let limits = Settings::TURN_LIMITS.map(|seconds| {
        control(LobbyControl::TurnLimit(seconds))
            .choice(turn_limit(seconds))
            .selected(seconds == settings.turn_limit)
    });
    let computers = lobby.computers();
    Message::embed(embed)
        .buttons([
            button("Join", LobbyControl::Join).style(Style::Primary),
            button("Start", LobbyControl::Start).style(Style::Success),
            button("Leave", LobbyControl::Leave),
        ])
        .buttons([
            button("Add computer", LobbyControl::Computers(computers + 1))
                .enabled(players.len() < MAX_PLAYERS),
            button("Remove computer", LobbyControl::Computers(computers.saturating_sub(1)))
                .enabled(computers > 0),
            button("Cards", LobbyControl::Catalogue(0, 0)),
            Button::new("Rules", GameControl::Rules),
        ])
        .menu(Menu::new("Nope window", GameControl::Menu, windows))
        .menu(Menu::new("Turn limit", GameControl::Menu, limits))
}

/// The list in a line, and what is wrong with it.
pub(super) fn cards(lobby: &Lobby) -> String {
    let edited = if lobby.mix.is_edited() { ", edited" } else { "" };
    let doubled = lobby.mix.plan(lobby.players.len()).is_ok_and(|plan| plan.copies > 1);
    let list = format!(
        "{}{edited}: {}{}",
        text::bold(lobby.mix.name()),
        counted(lobby.mix.size(), "card"),
        if doubled { ", twice over for this many players" } else { "" }
    );
    lobby.unfairness().map_or(list.clone(), |reason| format!("{list}\n⚠️ {reason}"))
}

fn times(settings: Settings) -> String {
    let warning = if settings.is_slow() && settings.nope_window <= SHORT_WINDOW {
        "\n⚠️ With turns this long, plays will be settled before the others see them. Choose a longer nope window."
    } else {
        ""
    };
    format!("{}\n{}{warning}", nope_window(settings.nope_window), turn_limit(settings.turn_limit))
}

fn nope_window(seconds: u32) -> String {
    format!("Nope window: {}", duration(seconds))
}

fn turn_limit(seconds: Option<u32>) -> String {
    format!("Turn limit: {}", seconds.map_or_else(|| "off, for play-by-post".into(), duration))
}
