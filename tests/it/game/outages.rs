//! A clock runs only while the players can see the decision and act on it, and nobody misses their turn's ping.

use super::*;
use crate::support::Outage;

/// The first player has a three-second nope window open against the second.
async fn open_window(world: &World) -> [Player; 2] {
    let both = players(world, ["ada", "bo"]);
    let lobby = lobby(&both, "/game start Test").await;
    let lobby = both[0].pick(&lobby, "Nope window", &["Nope window: 3 seconds"]).await;
    let [first, second] = start(both, &lobby).await;
    first.press(&hand(&first).await, "💤").await;
    [first, second]
}

#[tokio::test]
async fn the_next_player_is_pinged_once_after_an_outage_and_one_board_is_left() {
    let world = world_of("skip", 40, 2).await;
    let [first, second] = game(players(&world, ["ada", "bo"])).await;
    let (old, cards) = (board(&first, &first.mention()).await, hand(&first).await);

    world.fail_next(1000, Outage::Status(503));
    first.tap(&cards, "Draw");
    world.logged("a board was not delivered").await;
    world.recover();
    // The draw may have been the kitten, which has to be put back first.
    let cards = cards.when(|cards| !has_button(cards, "Draw")).await;
    if has_button(&cards, "Random") {
        first.press(&cards, "Random").await;
    }
    board(&second, &second.mention()).await;
    old.when(|old| old.messages().is_empty()).await;
    assert_eq!(second.pings().len(), 1);
    world.take_faults();
}

#[tokio::test]
async fn a_window_that_nobody_could_see_does_not_run_out() {
    let world = world_of("skip", 40, 2).await;
    let [_, second] = open_window(&world).await;
    world.fail_next(1000, Outage::Status(503));
    second.send("/hand");
    // The clock's own commits are those that give the time back.
    world.until_count("journal WHERE actor = 0", 2).await;
    world.recover();
    second.say("/hand").await.shows("Nope or pass?");
    board(&second, &second.mention()).await;
    world.take_faults();
}

#[tokio::test]
async fn a_player_whom_a_locked_database_refused_has_their_time_again() {
    let world = world_of("skip", 40, 2).await;
    let [_, second] = open_window(&world).await;
    let cards = hand(&second).await;
    let other = world.expect_error("the database failed").sqlite();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    second.press(&cards, "Pass").await.when(|answer| answer.has("can't reach my records")).await;
    world.logged("a game's time-out has to wait").await;
    drop(other);
    second.say("/hand").await.shows("Nope or pass?");
}
