//! The lines that start with a colon: they stand for what Discord's client does without the bot.

use std::time::Duration;

use anstyle::Style;

use super::markup::Line;
use crate::sandbox::{Actor, Channel, ChannelKind, Command, Hint, State, User, permission};

const HELP: [(&str, &str); 11] = [
    (":as NAME", "play as somebody else; the first player manages the server"),
    (":in #NAME", "go to a text channel"),
    (":in dm", "go to your direct messages with the bot"),
    (":in thread NAME", "go to a thread"),
    (":in voice", "go to the voice channel's chat"),
    (":server NAME", "go to another server"),
    (":install user|server", "have the bot installed for you only, or for the server"),
    (":voice join|leave", "join or leave the voice channel"),
    (":wait SECONDS", "let time pass, and show what the bot posts"),
    (":help", "show this"),
    (":quit", "leave (or press Ctrl-D)"),
];

pub const FIRST_PLAYER: &str = "ada";
const VOICE_CHANNEL: &str = "voice";

/// What is left for the caller to do.
pub enum Next {
    Continue,
    Show(Vec<Line>),
    Wait(Duration),
    Quit,
}

pub fn names() -> Vec<String> {
    let mut names: Vec<_> =
        HELP.iter().filter_map(|(usage, _)| usage.split(' ').next().map(str::to_owned)).collect();
    names.dedup();
    names
}

pub fn obey(line: &str, actor: &mut Actor, state: &mut State) -> Result<Next, Hint> {
    match *line.split_whitespace().collect::<Vec<_>>() {
        [":as", name] if name != "@" => {
            actor.user = state.records.user_named(name.trim_start_matches('@'));
            let manages = actor.user.id == User::named(FIRST_PLAYER).id;
            actor.permissions = if manages { permission::MANAGER } else { permission::MEMBER };
            if actor.channel.kind == ChannelKind::Dm {
                actor.go_to(ChannelKind::Dm, &actor.user.name.clone());
            }
        }
        [":in", "dm"] => actor.go_to(ChannelKind::Dm, &actor.user.name.clone()),
        [":in", "voice"] => actor.go_to(ChannelKind::Voice, VOICE_CHANNEL),
        [":in", "thread"] => actor.go_to(ChannelKind::Thread, "thread"),
        [":in", "thread", name] => actor.go_to(ChannelKind::Thread, name),
        [":in", name] if name != "#" => actor.go_to(ChannelKind::Text, name.trim_start_matches('#')),
        [":server", name] => {
            actor.channel = Channel::new(Channel::server_named(name), ChannelKind::Text, "table")
        }
        [":install", who @ ("user" | "server")] => actor.user_installed = who == "user",
        [":voice"] | [":voice", "join"] => {
            state.servers.set_voice(actor, Some(VOICE_CHANNEL), &mut state.gateway)
        }
        [":voice", "leave"] => state.servers.set_voice(actor, None, &mut state.gateway),
        [":wait", seconds] => {
            let time = seconds.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
            let time = time.filter(|time| time.as_secs() < 86_400);
            return time
                .map(Next::Wait)
                .ok_or_else(|| Hint("Give the seconds to wait, as in :wait 1.5".to_owned()));
        }
        [":help"] => return Ok(Next::Show(help(&state.records.commands))),
        [":quit" | ":q" | ":exit"] => return Ok(Next::Quit),
        _ => {
            let name = line.split_whitespace().next();
            let usages: Vec<_> =
                HELP.iter().map(|(usage, _)| *usage).filter(|u| u.split(' ').next() == name).collect();
            return Err(Hint(match usages.as_slice() {
                [] => format!("There is no {}. :help lists what you can type.", name.unwrap_or(line)),
                usages => format!("Usage: {}", usages.join(", or ")),
            }));
        }
    }
    Ok(Next::Continue)
}

fn help(commands: &[Command]) -> Vec<Line> {
    let plain = Style::new();
    let row =
        |usage: &str, about: &str| Line::new(&format!("  {usage:<22}"), plain.bold()).with(about, plain);
    let mut lines = vec![Line::new("The bot's commands (Tab completes them):", plain)];
    lines.extend(
        commands.iter().map(|command| Line::new(&format!("  {}", command.usage(&command.name)), plain)),
    );
    lines.extend([
        Line::new("Give optional values as name:value, people as @name, and files by their path.", plain),
        Line::default(),
        Line::new("Buttons and menus, also those of earlier messages:", plain),
        row("2", "press button 2, or type the start of its label"),
        row("3 1,4", "pick options 1 and 4 of menu 3, or type their labels"),
        Line::default(),
        Line::new("Players and places:", plain),
    ]);
    lines.extend(HELP.map(|(usage, about)| row(usage, about)));
    lines.push(Line::default());
    lines
}

/// Says who is playing and where.
pub fn prompt(actor: &Actor) -> String {
    let place = match actor.channel.kind {
        ChannelKind::Dm | ChannelKind::GroupDm => "DM".to_owned(),
        ChannelKind::Thread => format!("thread {}", actor.channel.name),
        ChannelKind::Text | ChannelKind::Voice => format!("#{}", actor.channel.name),
    };
    let elsewhere = if actor.server() == Channel::home_server() { "" } else { " (other server)" };
    let install = if actor.user_installed { " (user install)" } else { "" };
    format!("{} in {place}{elsewhere}{install}> ", actor.user.name).replace(char::is_control, "")
}
