//! Several processes on one PostgreSQL database, and shards.

use cutdeck::sandbox::SessionId;
use futures_util::future::join_all;

use super::*;

async fn two_processes(prepare: impl FnOnce(World) -> World) -> (World, [SessionId; 2]) {
    let world = prepare(World::on_postgres().await);
    let sessions = [world.start_another(&[]).await, world.start_another(&[]).await];
    (world, sessions)
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_processes_racing_for_one_table_never_repeat_a_card() {
    let (world, sessions) = two_processes(|world| world.deck("Village", 24)).await;
    let players = sessions.map(|session| world.player("ada").through(session));
    let mut cards = BTreeSet::new();
    for _ in 0..4 {
        cards.extend(join_all(players.iter().cycle().take(6).map(draw)).await);
    }
    assert_eq!(cards.len(), 24);
    assert_eq!(drawn(&players[0]).await, cards);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn neither_process_shows_stale_state_or_repeats_the_others_event() {
    let (world, sessions) = two_processes(|world| world.deck("Village", 30)).await;
    let [old, new] = sessions.map(|session| world.player("ada").manager().through(session));
    let first = old.say("/draw Village").await;
    world.replay(&first);
    let second = draw(&new).await;
    old.say("/deck Village").await.shows(&second).shows("28");
    old.say("/undo").await;
    new.say("/deck Village").await.shows(&card(&first)).shows("29");

    new.press(&new.say("/privacy erase what:channel").await, "Erase for good").await;
    old.say("/deck Village").await.hides(&card(&first)).shows("30");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn an_action_never_stands_on_a_table_or_a_library_that_the_other_process_has_changed() {
    let (world, sessions) = two_processes(|world| world.deck("Village", 2)).await;
    let [one, other] = sessions.map(|session| world.player("ada").manager().through(session));
    one.say("/draw Village count:all").await;
    other.say("/shuffle Village").await;
    // By what this process last saw, it would refuse.
    draw(&one).await;

    one.upload("/library upload", "Omens.csv", "name,text\nRed sky,Sailors wait.\n").await;
    let asked = other.upload("/library upload", "Omens.csv", "name,text\nRed sky,Sailors leave.\n").await;
    other.press(&asked, "Replace").await;
    one.say("/draw Omens").await.shows("Sailors leave.");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_draw_at_a_table_in_memory_does_not_read_it_first() {
    let world = World::on_postgres().await;
    let world = world.deck("Village", 5).start().await;
    let ada = world.player("ada");
    draw(&ada).await;
    // Only reading the table needs this column.
    world.sql("ALTER TABLE states RENAME cue TO hidden").await;
    draw(&ada).await;
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_rolling_restart_loses_no_card() {
    let world = World::on_postgres().await;
    let world = world.deck("Village", 3).start().await;
    let ada = world.player("ada");
    let first = ada.say("/draw Village").await;
    world.start_another(&[]).await;
    let second = draw(&ada).await;
    assert!(world.terminate().success());
    let third = card(&ada.press(&first, "Draw").await);
    assert_eq!(drawn(&ada).await, set([card(&first), second, third]));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_deck_uploaded_through_one_process_is_seen_by_the_other() {
    let (world, sessions) = two_processes(|world| world).await;
    let [one, other] = sessions.map(|session| world.player("ada").manager().through(session));
    assert!(other.say("/draw Omens").await.is_private());
    one.upload("/library upload", "Omens.csv", "name,text\nRed sky,Sailors wait.\n").await;
    for player in [&one, &other] {
        player.say("/card name:Red sky").await.shows("Sailors wait.");
    }
    one.say("/draw Omens").await.shows("Sailors wait.");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_deadline_fires_once_although_both_processes_see_it() {
    let kinds = [("kitten", 1), ("defuse", 2), ("skip", 40)];
    let cards = kinds
        .map(|(kind, copies)| format!("[[cards]]\nname = {kind:?}\nkind = {kind:?}\ncopies = {copies}\n"));
    let deck = format!("game = \"kittens\"\n{}", cards.concat());
    let (world, sessions) = two_processes(|world| world.file("Test.toml", deck)).await;
    let mut players =
        [0, 1].map(|it| world.player(["ada", "bo"][it]).without_attach_files().through(sessions[it]));
    let lobby = players[1].press(&players[0].say("/game start Test").await, "Join").await;
    let lobby = players[0].pick(&lobby, "Nope window", &["Nope window: 3 seconds"]).await;
    let board = players[0].press(&lobby, "Start").await;
    players.sort_by_key(|player| !board.has(&player.mention()));
    let [first, second] = &players;
    first.press(&first.say("/hand").await, "💤").await;

    world.until_count("journal WHERE actor = 0", 1).await;
    second.latest(&second.mention()).await;
    // Each process looks for deadlines once a second.
    tokio::time::sleep(std::time::Duration::from_millis(1500)).await;
    second.say("/hand").await.shows("Your turn");
    assert_eq!((world.count("journal WHERE actor = 0").await, second.pings().len()), (1, 1));
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn each_process_serves_its_own_shards_and_leaves_the_others_servers_alone() {
    let world = World::on_postgres().await;
    let world = world.deck("Village", 5).env("RUST_LOG", "debug");
    let on_shard = |shard| {
        let mut players = (0..).map(|number| world.player("ada").in_server(&format!("server {number}")));
        players.find(|player| (player.actor().server() >> 22) % 2 == shard).unwrap()
    };
    for shard in 0..2 {
        let earlier = world.log().len();
        world.start_another(&[("CUTDECK_SHARDS", &format!("{shard}-{shard}/2"))]).await;
        world.logged(&format!("(shard {shard})")).await;
        draw(&on_shard(shard)).await;
        world.until_count(&format!("servers WHERE guild = {}", on_shard(shard).actor().server()), 1).await;
        world.logged_after(earlier, "reviewed the servers").await;
    }
    assert_eq!(world.sandbox().read(|state| state.gateway.connected().count()), 2);
    assert_eq!(world.count("servers WHERE removed IS NOT NULL").await, 0);
}

#[test]
fn too_few_shards_are_refused_before_connecting() {
    let world = World::new().env("CUTDECK_SHARDS", "0-0/1");
    world.sandbox().change(|state| state.gateway.recommended_shards = Some(8));
    fails_with(&world.run(&[], ""), "recommends 8 shards");
}
