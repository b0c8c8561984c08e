//! The enforced games, played through Discord.

#![cfg(test)]

mod faults;
pub mod files;
mod lobby;
mod memory;
mod others;
mod outages;
mod play;
mod seats;

use std::fs;
use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::support::{Player, Reply, World};

/// A deck named Test whose every hand is a defuse and seven cards of one kind, titled "Card 1", "Card 2" and so on.
fn deck_of(kind: &str, cards: usize, players: usize) -> String {
    let card = |name: &str, kind: &str, copies| {
        format!("[[cards]]\nname = {name:?}\nkind = {kind:?}\ncopies = {copies}\n")
    };
    let cards: String = (1..=cards).map(|number| card(&format!("Card {number:02}"), kind, 1)).collect();
    let (kittens, defuses) = (card("Boom", "kitten", players - 1), card("Phew", "defuse", players));
    format!("name = \"Test\"\ngame = \"kittens\"\n{kittens}{defuses}{cards}")
}

async fn world_of(kind: &str, cards: usize, players: usize) -> World {
    seeded(World::new()).file("test.toml", deck_of(kind, cards, players)).start().await
}

const REHEARSAL: &str = "rehearsal.json";

/// Makes the games' chance the same in every run, and lets [`skip`] move their clock.
pub fn seeded(world: World) -> World {
    let path = world.folder().join(REHEARSAL);
    fs::write(&path, json!({ "seed": 1, "skips": [] }).to_string()).unwrap();
    world.env("CUTDECK_TEST_OVERRIDES", path)
}

pub fn skip(world: &World, seconds: u64) {
    let (path, next) = (world.folder().join(REHEARSAL), world.folder().join("next.json"));
    let mut script: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_millis() as u64;
    script["skips"].as_array_mut().unwrap().push(json!([now, seconds * 1000]));
    fs::write(&next, script.to_string()).unwrap();
    fs::rename(next, path).unwrap();
}

/// Pictures take most of a debug build's time, so most boards here have none.
fn players<const N: usize>(world: &World, names: [&str; N]) -> [Player; N] {
    names.map(|name| world.player(name).without_attach_files())
}

async fn lobby(players: &[Player], command: &str) -> Reply {
    let mut lobby = players[0].say(command).await;
    for player in &players[1..] {
        lobby = player.press(&lobby, "Join").await;
    }
    lobby
}

/// Starts the game, and returns the players with the one who goes first in front.
async fn start<const N: usize>(mut players: [Player; N], lobby: &Reply) -> [Player; N] {
    let board = players[0].press(lobby, "Start").await.shows("your move");
    players.sort_by_key(|player| !board.has(&player.mention()));
    players
}

async fn game<const N: usize>(players: [Player; N]) -> [Player; N] {
    let lobby = lobby(&players, "/game start Test").await;
    start(players, &lobby).await
}

async fn hand(player: &Player) -> Reply {
    player.press(&player.latest("My hand").await, "My hand").await.private()
}

/// A hand as it is now, without waiting for it to follow play.
async fn refresh(player: &Player, hand: &Reply) -> Reply {
    let mut hand = hand.now();
    if !has_button(&hand, "Refresh") {
        hand = player.press(&hand, "More…").await;
    }
    player.press(&hand, "Refresh").await.private()
}

/// The board, once it shows `text`. A stranger in the channel sees no private message.
async fn board(player: &Player, text: &str) -> Reply {
    player.with(|actor| actor.user.id = u64::MAX).latest(text).await
}

fn public_messages(player: &Player) -> Vec<Reply> {
    player.screen().into_iter().filter(Reply::is_public).collect()
}

fn has_button(reply: &Reply, label: &str) -> bool {
    reply.buttons().iter().any(|button| button == label)
}
