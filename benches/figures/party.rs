//! Four friends in a server of their own, each with their hand open.

use std::time::Duration;

use cutdeck::sandbox::{Actor, Channel, ChannelKind, Component, Exchange, Message};

use crate::Outcome;
use crate::bot::Bot;

/// The buttons with which a kitten game goes on: drawing, and putting a kitten back.
const MOVES: [&str; 4] = ["Draw", "Top", "Bottom", "Random"];

/// A card that one tap plays is a button with its suit.
const SUITS: [&str; 4] = ["♣", "♦", "♠", "♥"];

#[derive(Clone, Copy)]
pub enum Play {
    Table,
    Kittens,
    /// For a game file. Nobody passes cards, so that every move is one tap.
    Hearts,
}

pub struct Party {
    play: Play,
    /// Each player, and the message that shows their hand.
    hands: Vec<(Actor, u64)>,
}

/// What became of a party's try at a move.
pub enum Attempt {
    Answered(Duration),
    Unanswered,
    /// No hand offered one: the game is over, or the hands lag behind it.
    NoMove,
}

impl Party {
    pub async fn seat(bot: &Bot, play: Play, number: usize) -> Outcome<Self> {
        let server = Channel::server_named(&format!("server {number}"));
        let channel = Channel::new(server, ChannelKind::Text, "table");
        let names = [0, 1, 2, 3].map(|seat| format!("p{number}s{seat}"));
        let players = names.each_ref().map(|name| Actor { channel: channel.clone(), ..Actor::named(name) });
        let [host, guests @ ..] = &players;
        match play {
            Play::Table => {
                drop(bot.say(host, &format!("/deal Standard 7 players:@{}", names.join(" @"))).await?)
            }
            Play::Kittens | Play::Hearts => {
                let (game, setting) = match play {
                    Play::Hearts => ("Hearts", Some((host, "Passing"))),
                    _ => ("Kittens", None),
                };
                let mut lobby = message_of(&bot.say(host, &format!("/game start game:{game}")).await?)?;
                let joins = guests.iter().map(|guest| (guest, "Join"));
                for (player, label) in setting.into_iter().chain(joins).chain([(host, "Start")]) {
                    let (message, button) = soon_offered(bot, lobby, label).await?;
                    // A press that comes before the board is on record is answered with a new one.
                    lobby = message_of(&bot.press(player, &message, &button).await?).unwrap_or(lobby);
                }
            }
        }
        let mut hands = Vec::new();
        for player in players {
            let hand = message_of(&bot.say(&player, "/hand").await?)?;
            hands.push((player, hand));
        }
        Ok(Self { play, hands })
    }

    pub async fn make_move(&self, bot: &Bot, round: usize) -> Attempt {
        let answer = match self.play {
            Play::Table => {
                let Some((player, _)) = self.hands.iter().cycle().nth(round) else { return Attempt::NoMove };
                bot.say(player, "/move from:Standard to:Table face:up").await
            }
            Play::Kittens | Play::Hearts => {
                let moves: &[&str] = if matches!(self.play, Play::Hearts) { &SUITS } else { &MOVES };
                let by_anyone = |label: &&str| {
                    self.hands.iter().find_map(|(player, hand)| Some((player, offered(bot, *hand, label)?)))
                };
                let Some((player, (message, button))) = moves.iter().find_map(by_anyone) else {
                    return Attempt::NoMove;
                };
                bot.press(player, &message, &button).await
            }
        };
        answer.map_or(Attempt::Unanswered, |exchange| Attempt::Answered(exchange.sent.elapsed()))
    }
}

fn message_of(exchange: &Exchange) -> Outcome<u64> {
    Ok(exchange.messages.first().ok_or("the answer has no message")?.id)
}

/// A board follows the last press in its turn, which takes seconds while hundreds of lobbies open at once.
async fn soon_offered(bot: &Bot, message: u64, label: &str) -> Outcome<(Message, Component)> {
    for _ in 0..6000 {
        if let Some(found) = offered(bot, message, label) {
            return Ok(found);
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    Err(format!("the lobby lacks {label}").into())
}

/// A message as it stands now, and its button whose label holds these words.
fn offered(bot: &Bot, message: u64, label: &str) -> Option<(Message, Component)> {
    bot.sandbox.read(|state| {
        let message = state.records.messages.get(&message)?;
        let is_it = |it: &&Component| it.is_button() && !it.disabled && it.name().contains(label);
        Some((message.clone(), message.controls().find(is_it)?.clone()))
    })
}
