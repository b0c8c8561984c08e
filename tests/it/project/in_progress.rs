//! Every game and set-up that a release had, left in mid-round by that release, has the same hands now and plays on.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use super::in_project;
use crate::game::files::any_move;
use crate::live::page::Site;
use crate::support::{Player, World, on_both_databases};

const FOLDER: &str = "tests/fixtures/in-progress";

/// Each with how many play it, and how many presses are made. It is played in a channel named for the three.
const PLAYED: &[(&str, usize, usize)] = &[
    ("Kittens", 3, 5),
    ("Hold'em", 4, 3),
    ("Hearts", 4, 2),
    ("Hearts", 4, 14),
    ("Last Card", 3, 9),
    ("Spades", 4, 10),
    ("Euchre", 4, 8),
    ("Oh Hell", 3, 8),
    ("Gin Rummy", 2, 7),
    ("Cribbage", 2, 5),
    ("President", 4, 5),
    ("Palace", 2, 7),
    ("Cheat", 3, 3),
    ("Golf", 2, 7),
    ("Durak", 2, 5),
    ("Party", 3, 1),
    ("Roles", 4, 2),
    ("Signals", 2, 5),
    ("Rummy", 2, 3),
    ("Tricks", 4, 3),
    ("Deck-builder", 2, 3),
    ("Duel", 2, 3),
];

/// For each channel, each player's cards by name.
type Hands = BTreeMap<String, Vec<Vec<String>>>;

fn players(world: &World, channel: &str, count: usize) -> Vec<Player> {
    let names = ["ada", "bo", "cy", "di", "eve"].into_iter().take(count);
    names.map(|name| world.player(name).in_channel(channel).without_attach_files()).collect()
}

async fn hands(world: &World, players: &[Player]) -> Vec<Vec<String>> {
    let (site, mut hands) = (Site::of(world).await, Vec::new());
    for player in players {
        let mut hand = site.open(player).await.hand();
        hand.sort();
        hands.push(hand);
    }
    hands
}

/// Lets the players take turns at pressing what their hands offer, and returns how many presses there were.
async fn play(players: &[Player], presses: usize) -> usize {
    let mut made = 0;
    for player in players.iter().cycle().take(presses * players.len()) {
        if made == presses {
            break;
        }
        let mut next = any_move(player, &player.hand().await, (made + 1) % 3).await;
        made += usize::from(next.is_some());
        // A press may only have opened further choices.
        for _ in 0..2 {
            let Some(choices) = next.filter(|it| it.buttons().iter().any(|label| label == "Back")) else {
                break;
            };
            next = any_move(player, &choices, 0).await;
        }
    }
    made
}

/// Run once for each new format, as `docs/contributing.md` says.
#[tokio::test]
#[ignore = "writes into the source tree"]
async fn write_a_release_fixture() {
    let file = in_project(FOLDER).join(env::var("RELEASE_FOLDER").unwrap());
    assert!(!file.with_extension("db").exists(), "a released fixture never changes");
    let world = World::new().env("CUTDECK_WEB", "0").start().await;
    let mut tables = Vec::new();
    for (game, count, presses) in PLAYED {
        let channel = format!("{game} {count} {presses}");
        let players = players(&world, &channel, *count);
        let mut lobby = players[0].slash("game start", &[("game", game)]).await;
        if let Some(menu) = lobby.menus().into_iter().find(|menu| menu.starts_with("Turn limit")) {
            lobby = players[0].pick(&lobby, &menu, &[lobby.options(&menu).last().unwrap()]).await;
        }
        for player in &players[1..] {
            player.press(&lobby, "Join").await;
        }
        world.settle();
        players[0].press(&lobby.now(), "Start").await;
        assert!(play(&players, *presses).await > 0, "{game}");
        tables.push((channel, players));
    }
    // What happens by itself, such as the end of a chance to interrupt, is over by then.
    tokio::time::sleep(Duration::from_secs(20)).await;
    let mut held = Hands::new();
    for (channel, players) in tables {
        held.insert(channel, hands(&world, &players).await);
    }
    assert!(world.run(&["backup", file.with_extension("db").to_str().unwrap()], "").status.success());
    fs::write(file.with_extension("json"), format!("{}\n", serde_json::json!(held))).unwrap();
}

on_both_databases!(all_of_format_2_plays_on, all_of_format_3_plays_on);

async fn all_of_format_2_plays_on(world: World) {
    plays_on(world, &in_project(FOLDER).join("format-2")).await;
}

async fn all_of_format_3_plays_on(world: World) {
    plays_on(world, &in_project(FOLDER).join("format-3")).await;
}

async fn plays_on(world: World, file: &Path) {
    world.load(&file.with_extension("db")).await;
    let held: Hands = serde_json::from_slice(&fs::read(file.with_extension("json")).unwrap()).unwrap();
    let world = world.env("CUTDECK_WEB", "0").start().await;
    assert!(held.len() >= 11);
    for (channel, held) in held {
        let (players, rows) = (players(&world, &channel, held.len()), world.count("journal").await);
        assert_eq!(hands(&world, &players).await, held, "{channel}");
        play(&players, 3).await;
        assert!(world.count("journal").await > rows, "nothing could be played in {channel}");
    }
}
