//! Deadlines, restarts, and places where the bot can do less.

use super::*;

async fn game_with_short_windows(players: [Player; 2]) -> [Player; 2] {
    let lobby = lobby(&players, "/game start Test").await;
    let lobby = players[0].pick(&lobby, "Nope window", &["Nope window: 3 seconds"]).await;
    start(players, &lobby).await
}

#[tokio::test]
async fn a_game_survives_a_kill_in_every_phase() {
    let world = world_of("favor", 16, 2).await;
    world.write("order.toml", deck_of("rearrange", 16, 2).replace("Test", "Order"));
    world.restart().await;
    let both = players(&world, ["ada", "bo"]);
    let opened = lobby(&both, "/game start Test").await;
    world.restart().await;
    let [first, second] = start(both.clone(), &opened).await;

    let cards = hand(&first).await;
    world.restart().await;
    first.press(&cards, "🎁 Favor").await.hides("⚠️");
    let cards = hand(&second).await;
    world.restart().await;
    let cards = second.press(&cards, "Pass").await.private();
    world.restart().await;
    second.press(&cards, "🎁").await.shows("got your");

    both[0].press(&both[0].say("/game end").await, "Yes, end it").await;
    let [first, second] = start(both.clone(), &lobby(&both, "/game start Order").await).await;
    first.press(&hand(&first).await, "🪄").await;
    second.press(&hand(&second).await, "Pass").await;
    let cards = hand(&first).await;
    world.restart().await;
    let cards = first.pick(&cards, "Choose the order", &["💥 Kitten"]).await.shows("On top: 💥 Kitten");
    let cards = first.press(&cards, "Draw").await.shows("Where does the kitten go?");
    world.restart().await;
    first.press(&cards, "Second").await.shows("You hid the kitten under 1 card");
    second.press(&hand(&second).await, "Draw").await.shows("You drew");
    first.press(&hand(&first).await, "Draw").await;
    let result = board(&first, "wins").await;
    world.restart().await;
    first.say("/game stats").await.shows(&format!("**{}** won 1 of 1", second.actor().user.name));
    first.press(&result, "Rematch").await.shows("Players (2 of 10)");
}

#[tokio::test]
async fn a_window_that_ran_out_during_an_outage_is_given_again_and_then_closes_by_itself() {
    let world = world_of("skip", 40, 2).await;
    let [first, second] = game_with_short_windows(players(&world, ["ada", "bo"])).await;
    first.press(&hand(&first).await, "💤").await;
    world.kill();
    skip(&world, 4);
    world.restart().await;
    hand(&second).await.shows("Nope or pass?");
    skip(&world, 3);
    board(&second, &second.mention()).await.shows("27 cards");
}

#[tokio::test]
async fn under_a_user_install_a_clock_runs_only_for_a_player_who_has_been_shown_the_decision() {
    let world = world_of("skip", 40, 2).await;
    let guests = players(&world, ["ada", "bo"]).map(|player| player.user_installed());
    let [first, second] = game_with_short_windows(guests).await;
    let cards = hand(&first).await;
    // Nothing that the bot sent so far can be edited, and so it cannot reach the other player.
    world.expire_tokens();
    let cards = first.press(&cards, "Draw").await;
    for _ in 0..4 {
        skip(&world, 100);
        refresh(&first, &cards).await.hides("timed out");
    }
    hand(&second).await.shows("Your turn");
    skip(&world, 100);
    refresh(&first, &cards).await.until("Your turn").await;
}

#[tokio::test]
async fn under_a_user_install_a_pages_deadline_takes_effect() {
    let world =
        seeded(World::new()).env("CUTDECK_WEB", "0").file("test.toml", deck_of("skip", 40, 2)).start().await;
    let [first, _] = game(players(&world, ["ada", "bo"]).map(|player| player.user_installed())).await;
    let mut page = crate::live::page::Site::of(&world).await.open(&first).await;
    page.until(|page| !page.scene["status"]["deadline"].is_null()).await;
    skip(&world, 100);
    page.until(|page| page.hand().len() == 9).await;
}

#[tokio::test]
async fn a_hand_opened_from_the_board_is_never_written_to_the_board() {
    let world = world_of("future", 40, 2).await;
    let [first, second] = game(players(&world, ["ada", "bo"]).map(|player| player.user_installed())).await;
    let followed = hand(&second).await;
    let cards = first.press(&hand(&first).await, "🔮").await;
    followed.until("Nope or pass?").await;
    second.press(&board(&second, "Nope or pass?").await, "Pass").await;
    cards.until("You saw").await;
    board(&second, "looked at the top").await;
    assert!(!world.player("watcher").received().contains("Phew"));
}

#[tokio::test]
async fn a_deleted_board_comes_back_and_an_edited_deck_does_not_touch_the_game() {
    let world = world_of("skip", 40, 2).await;
    let [first, second] = game(players(&world, ["ada", "bo"])).await;
    let cards = hand(&first).await;
    world.write("test.toml", "name = \"Test\"\n[[cards]]\nname = \"Other\"\n");
    world.restart().await;
    world.delete(&board(&first, "your move").await);
    first.press(&cards, "💤").await;
    board(&second, "Nope or pass?").await.shows("Card ");
}

#[tokio::test]
async fn a_repeated_press_that_counted_is_not_answered_with_a_refusal() {
    let world = world_of("skip", 40, 2).await;
    let both = players(&world, ["ada", "bo"]);
    let lobby = lobby(&both, "/game start Test").await;
    let started = both[0].press(&lobby, "Start").await.shows("your move");
    world.settle();
    world.restart().await;
    let token = started.exchange().token.as_str();
    let requests = || world.requests().iter().filter(|(_, route)| route.token() == Some(token)).count();
    let before = requests();
    world.replay(&started);
    world.settle();
    assert_eq!(requests(), before);
}

#[tokio::test]
async fn a_damaged_game_says_so_and_makes_way_for_a_new_one() {
    let world = world_of("skip", 40, 2).await;
    let [first, _] = game(players(&world, ["ada", "bo"])).await;
    let cards = hand(&first).await;
    world.kill();
    let database = rusqlite::Connection::open(world.database()).unwrap();
    assert_eq!(database.execute("UPDATE states SET snapshot = x'c1'", []).unwrap(), 1);
    drop(database);
    world.expect_error("damaged").restart().await;
    first.press(&cards, "Draw").await.refuses("list of games");
    first.say("/game start").await.shows("Players (1 of 10)");
}

#[tokio::test]
async fn a_pass_at_the_deadline_settles_the_play_once() {
    let world = world_of("skip", 40, 2).await;
    let [first, second] = game_with_short_windows(players(&world, ["ada", "bo"])).await;
    let cards = hand(&first).await;
    first.press(&cards, "💤").await;
    let cards = hand(&second).await;
    skip(&world, 3);
    second.press(&cards, "Pass").await.shows("Your turn").shows("27 cards");
    board(&second, &second.mention()).await.shows("27 cards");
}

#[tokio::test]
async fn a_process_times_out_only_the_games_of_its_own_shards() {
    let world = seeded(World::new())
        .file("test.toml", deck_of("skip", 40, 2))
        .env("CUTDECK_SHARDS", "0-0/2")
        .start()
        .await;
    // The stand-in can hand this process a game of the other shard, as a shared database would.
    let session = world.sandbox().read(|state| state.gateway.connected().next()).unwrap();
    let mut windows = Vec::new();
    for shard in [1, 0] {
        let mut servers = (0..).map(|number| format!("server {number}"));
        let on_shard =
            |name: &String| (world.player("ada").in_server(name).actor().server() >> 22) % 2 == shard;
        let server = servers.find(on_shard).unwrap();
        let both = players(&world, ["ada", "bo"]).map(|player| player.in_server(&server).through(session));
        let [first, second] = game_with_short_windows(both).await;
        first.press(&hand(&first).await, "💤").await;
        windows.push((board(&second, "Nope or pass?").await, second));
    }
    let [(foreign, absent), (_, present)] = &windows[..] else { panic!() };
    skip(&world, 3);
    board(present, &present.mention()).await;
    foreign.now().shows("Nope or pass?");
    assert!(absent.pings().is_empty());
}
