//! What each released format stored still opens, and a button that was on screen then leads to the present view.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use super::in_project;
use crate::live::page::Site;
use crate::support::{Player, Reply, World, on_both_databases};

const RELEASED: &str = "tests/fixtures/released";
/// The games that came with format 2, each with a button that whoever moves first can press.
const GAMES: [(&str, &str); 3] = [("Hearts", "Pass"), ("Last Card", "Draw"), ("Hold'em", "Fold")];
const GAME_DECK: &str = "name = 'Skips'\ngame = 'kittens'\ncards = [
  { name = 'Boom', kind = 'kitten' },
  { name = 'Phew', kind = 'defuse', copies = 2 },
  { name = 'Nap', kind = 'skip', copies = 20 },
]\n";

/// Run once for each new format, as `docs/contributing.md` says.
#[tokio::test]
#[ignore = "writes into the source tree"]
async fn write_a_release_fixture() {
    let folder = in_project(RELEASED).join(env::var("RELEASE_FOLDER").unwrap());
    assert!(!folder.exists(), "a released fixture never changes");
    let world = World::new().env("CUTDECK_WEB", "0").ordered_deck("Pack", 20).file("skips.toml", GAME_DECK);
    let world = world.start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    let mut buttons = BTreeMap::new();
    let mut keep = |name: &str, reply: &Reply, label| {
        buttons.insert(name.to_owned(), reply.button(label).1.custom_id.clone().unwrap())
    };

    ada.manager().upload("/library upload", "Omens.csv", "name,text\nCrow,Look up.\nMoth,Look in.\n").await;
    keep("draw", &ada.say("/draw Omens card:Crow note:An old note").await, "Draw again");
    keep("hand", &ada.say("/deal Pack 3 players:@ada @bo").await, "Hand");
    ada.say("/play Pack 01").await;
    ada.say("/score add 7").await;
    keep("discard", &bo.pick(&bo.hand().await, "Select cards", &["Pack 04"]).await, "Discard");
    ada.say("/move Pack Heap count:2").await;

    let (ada, bo) = (ada.in_channel("game"), bo.in_channel("game"));
    let lobby = bo.press(&ada.say("/game start Skips").await, "Join").await;
    keep("game hand", &ada.press(&lobby, "Start").await, "My hand");

    let (ada, bo) = (ada.in_channel("rummy"), bo.in_channel("rummy"));
    let lobby = ada.say("/table start Rummy").await;
    bo.press(&lobby, "Join").await;
    ada.press(&lobby.until("**bo**").await, "Start").await;
    keep("set-up", &ada.hand().await, "Draw from the stock");

    for (game, label) in GAMES {
        let [ada, bo] = [&ada, &bo].map(|player| player.in_channel(game));
        let lobby = bo.press(&ada.slash("game start", &[("game", game)]).await, "Join").await;
        ada.press(&lobby, "Start").await;
        let mover = first_to_move([ada, bo]).await;
        keep(game, &ready_to_move(&mover, game).await, label);
    }
    buttons.insert("session".into(), Site::of(&world).await.session(&world.player("ada")).await);

    fs::create_dir_all(folder.join("decks")).unwrap();
    // A backup would leave the session out.
    world.sqlite().execute("VACUUM INTO ?1", [folder.join("cutdeck.db").to_str().unwrap()]).unwrap();
    for file in fs::read_dir(world.decks()).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.join("decks").join(file.file_name())).unwrap();
    }
    fs::write(folder.join("buttons.json"), format!("{:#}\n", serde_json::json!(buttons))).unwrap();
}

on_both_databases!(format_1_plays_on, format_2_plays_on, format_3_plays_on);

async fn format_1_plays_on(world: World) {
    plays_on(world, &in_project(RELEASED).join("format-1")).await;
}

async fn format_2_plays_on(world: World) {
    plays_on(world, &in_project(RELEASED).join("format-2")).await;
}

async fn format_3_plays_on(world: World) {
    plays_on(world, &in_project(RELEASED).join("format-3")).await;
}

async fn plays_on(world: World, folder: &Path) {
    world.load(&folder.join("cutdeck.db")).await;
    for file in fs::read_dir(folder.join("decks")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), world.decks().join(file.file_name())).unwrap();
    }
    let buttons: BTreeMap<String, String> =
        serde_json::from_slice(&fs::read(folder.join("buttons.json")).unwrap()).unwrap();
    if buttons.contains_key("session") {
        // The session's own time ran out long ago.
        world.sql("UPDATE passes SET expires = 9000000000000000").await;
    }
    let world = world.env("CUTDECK_WEB", "0").start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));

    let board =
        ada.say("/table show").await.shows("Pack 01 (ada)").shows("7 points").shows("**Heap** · 2 cards");
    // Until the buttons change again, those of the latest format simply work.
    let has_old_buttons = !folder.ends_with("format-3");
    for old in ["hand", "discard", "draw"].into_iter().filter(|_| has_old_buttons) {
        ada.press_id(&board, &buttons[old]).await.private().shows("out of date").shows("Pack 01 (ada)");
    }
    assert_eq!(ada.hand().await.cards(), ["Pack 03", "Pack 05"]);
    ada.say("/undo").await.shows("moved 2 cards");
    bo.say("/discard Pack 04").await;
    assert_eq!(bo.hand().await.cards(), ["Pack 02", "Pack 06"]);
    ada.say("/draw Pack").await.shows("Pack 07").hides("newer version");
    ada.say("/draw Omens").await.shows("Moth").shows("none left");
    assert!(ada.journal().await.contains("An old note"));

    let mut players = [ada.in_channel("game"), bo.in_channel("game")];
    let board = players[0].say("/game status").await;
    players.sort_by_key(|player| !board.has(&player.mention()));
    let present = match has_old_buttons {
        true => players[0].press_id(&board, &buttons["game hand"]).await.private().shows("out of date"),
        false => board.clone(),
    };
    let hand = players[0].press(&present, "My hand").await.private().shows("Phew").shows("Nap");
    players[0].press(&hand, "Draw").await;
    assert_ne!(players[0].say("/game status").await.text(), board.text());

    if buttons.contains_key("session") {
        what_format_2_added_plays_on(&world, &buttons, has_old_buttons).await;
    }
}

async fn what_format_2_added_plays_on(
    world: &World,
    buttons: &BTreeMap<String, String>,
    has_old_buttons: bool,
) {
    let ada = world.player("ada").in_channel("rummy");
    let hand = ada.hand().await.shows("10 cards");
    ada.press(&hand, "Draw from the stock").await.shows("Your hand · 11 cards");

    for (game, label) in GAMES {
        let mover = first_to_move(["ada", "bo"].map(|name| world.player(name).in_channel(game))).await;
        let hand = ready_to_move(&mover, game).await;
        if has_old_buttons {
            mover.press_id(&hand, &buttons[game]).await.private().shows("out of date").shows(game);
        }
        let after = mover.press(&hand, label).await.private().hides("⚠️");
        assert_ne!(after.text(), hand.text(), "{game}");
    }

    assert_eq!(Site::of(world).await.resume(&buttons["session"]).await.hand(), ["Pack 03", "Pack 05"]);
}

async fn ready_to_move(mover: &Player, game: &str) -> Reply {
    let hand = mover.hand().await;
    if game != "Hearts" {
        return hand;
    }
    let cards = hand.cards();
    mover.pick(&hand, "Select cards", &[&cards[0], &cards[1], &cards[2]]).await
}

async fn first_to_move(players: [Player; 2]) -> Player {
    let board = players[0].say("/game status").await;
    players.into_iter().find(|player| board.has(&player.mention())).unwrap()
}
