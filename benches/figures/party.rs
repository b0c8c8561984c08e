//! Four friends in a server of their own, each with their hand open.

use std::time::Duration;

use cutdeck::sandbox::{Actor, Channel, ChannelKind, Component, Exchange, Message};

use crate::Outcome;
use crate::bot::Bot;

/// The buttons with which a kitten game goes on: drawing, and putting a kitten back.
const MOVES: [&str; 4] = ["Draw", "Top", "Bottom", "Random"];

#[derive(Clone, Copy)]
pub enum Play {
    Table,
    Kittens,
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
            Play::Kittens => {
                let mut lobby = message_of(&bot.say(host, "/game start").await?)?;
                for (player, label) in guests.iter().map(|guest| (guest, "Join")).chain([(host, "Start")]) {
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
            Play::Kittens => {
                let by_anyone = |label| {
                    self.hands.iter().find_map(|(player, hand)| Some((player, offered(bot, *hand, label)?)))
                };
                let Some((player, (message, button))) = MOVES.into_iter().find_map(by_anyone) else {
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

/// A message as it stands now, and its button whose label starts like this.
fn offered(bot: &Bot, message: u64, label: &str) -> Option<(Message, Component)> {
    bot.sandbox.read(|state| {
        let message = state.records.messages.get(&message)?;
        let is_it = |it: &&Component| it.is_button() && !it.disabled && it.name().starts_with(label);
        Some((message.clone(), message.controls().find(is_it)?.clone()))
    })
}
