//! The kitten game, played through Discord.

#![cfg(test)]

mod faults;
mod lobby;
mod outages;
mod play;

use std::time::{Duration, Instant};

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
    World::new().file("test.toml", deck_of(kind, cards, players)).start().await
}

/// Pictures take most of a debug build's time, so most games here are played without.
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

/// The board, once it shows `text`.
async fn board(player: &Player, text: &str) -> Reply {
    let began = Instant::now();
    loop {
        let public = public_messages(player);
        if let Some(board) = public.iter().rfind(|message| message.has(text)) {
            return board.clone();
        }
        assert!(began.elapsed() < Duration::from_secs(20), "the board never showed {text:?}: {public:?}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

fn public_messages(player: &Player) -> Vec<Reply> {
    player.screen().into_iter().filter(Reply::is_public).collect()
}

fn has_button(reply: &Reply, label: &str) -> bool {
    reply.buttons().iter().any(|button| button == label)
}
