//! What is deleted with time, and what never is.

use super::*;
use crate::support::on_both_databases;

on_both_databases! {
    a_servers_records_go_30_days_after_removal,
    a_deleted_channel_or_thread_goes_after_30_days,
}

const REMOVED: &str = "servers WHERE removed IS NOT NULL";

/// Moves every stored time back, and starts the bot again.
async fn days_pass(world: &World, days: i64) {
    world.kill();
    for (table, time) in [("servers", "removed"), ("deleted_channels", "at"), ("journal", "at")] {
        world.sql(&format!("UPDATE {table} SET {time} = {time} - {}", days * 86_400_000)).await;
    }
    start_and_settle(world).await;
}

async fn a_servers_records_go_30_days_after_removal(world: World) {
    let world = world.deck("Village", 5).start().await;
    let (ada, bo) = (world.player("ada").in_server("leaving"), world.player("bo"));
    let (_, kept) = (draw(&ada).await, draw(&bo).await);
    world.until_count("servers", 2).await;
    world.remove_bot(&ada);
    world.until_count(REMOVED, 1).await;

    days_pass(&world, 29).await;
    assert_eq!(world.count("journal").await, 2);
    days_pass(&world, 2).await;
    for table in ["servers", "states", "journal", "deck_uses", "appearances"] {
        assert_eq!(world.count(table).await, 1, "{table}");
    }
    assert_eq!(drawn(&bo).await, set([kept]));
}

async fn a_deleted_channel_or_thread_goes_after_30_days(world: World) {
    let world = world.deck("Village", 5).deck("Forest", 5).start().await;
    let ada = world.player("ada");
    let kept = draw(&ada).await;
    world.delete_channel(&ada.in_channel("never played in"));
    for place in [ada.in_channel("doomed"), ada.in_thread()] {
        place.say("/draw Forest").await;
        world.delete_channel(&place);
    }
    world.until_count("deleted_channels", 2).await;

    days_pass(&world, 29).await;
    assert_eq!(world.count("journal").await, 3);
    days_pass(&world, 2).await;
    assert_eq!([world.count("journal").await, world.count("deck_versions").await], [1, 1]);
    assert_eq!(drawn(&ada).await, set([kept]));
}

#[tokio::test]
async fn an_outage_is_no_removal_and_being_added_again_cancels_one() {
    let world = World::new().deck("Village", 5).start().await;
    let [ada, bo] = ["ada", "bo"].map(|name| world.player(name).in_server(name));
    let cards = [draw(&ada).await, draw(&bo).await];
    world.until_count("servers", 3).await;
    world.server_outage(&ada);
    world.remove_bot(&bo);
    world.until_count(&format!("{REMOVED} AND guild = {}", bo.actor().server()), 1).await;
    assert_eq!(world.count(REMOVED).await, 1);

    bo.say("/help").await;
    world.until_count(REMOVED, 0).await;
    days_pass(&world, 400).await;
    assert_eq!([drawn(&ada).await, drawn(&bo).await], cards.map(|card| set([card])));
}

#[tokio::test]
async fn nothing_is_deleted_until_discord_confirms_the_removal() {
    let world = World::new().deck("Village", 5).start().await;
    let ada = world.player("ada");
    let kept = draw(&ada).await;
    world.until_count("servers", 1).await;
    world.late_removal(&ada);
    world.until_count(REMOVED, 1).await;
    world.sql("UPDATE servers SET removed = 1; UPDATE journal SET at = 1").await;

    // Joining another server starts a review.
    ada.in_server("another").say("/help").await;
    world.until_count(REMOVED, 0).await;
    assert_eq!(drawn(&ada).await, set([kept]));
}

#[tokio::test]
async fn a_removal_or_a_return_while_the_bot_was_off_is_noticed() {
    let world = World::new().deck("Village", 5).start().await;
    let [ada, bo] = ["ada", "bo"].map(|name| world.player(name).in_server(name));
    let (kept, _) = (draw(&ada).await, draw(&bo).await);
    world.until_count("servers", 3).await;
    world.kill();
    world.remove_bot(&ada);
    world.remove_bot(&bo);
    days_pass(&world, 100).await;
    assert_eq!([world.count(REMOVED).await, world.count("journal").await], [2, 2]);

    world.kill();
    ada.send("/help");
    days_pass(&world, 100).await;
    assert_eq!(world.count("journal").await, 1);
    assert_eq!(drawn(&ada).await, set([kept]));
}

#[tokio::test]
async fn a_server_where_people_play_through_their_own_installs_keeps_its_records() {
    let world = World::new().deck("Village", 5).start().await;
    let ada = world.player("ada");
    let stranger = world.player("bo").in_server("never joined").user_installed();
    let (first, elsewhere) = (draw(&ada).await, draw(&stranger).await);
    world.until_count("servers", 1).await;
    world.remove_bot(&ada);
    world.until_count(REMOVED, 1).await;
    days_pass(&world, 20).await;
    let second = draw(&ada.user_installed()).await;

    days_pass(&world, 20).await;
    assert_eq!(drawn(&ada.user_installed()).await, set([first, second]));
    assert_eq!(drawn(&stranger).await, set([elsewhere]));
}

#[tokio::test]
async fn years_later_the_history_is_whole_and_50_steps_can_be_undone() {
    let world = World::new().deck("Village", 60).start().await;
    let ada = world.player("ada");
    ada.say("/note The first day").await;
    for _ in 0..55 {
        draw(&ada).await;
    }
    days_pass(&world, 1000).await;
    assert_eq!(world.count("journal WHERE undo IS NOT NULL OR interaction IS NOT NULL").await, 50);
    assert_eq!(drawn(&ada).await.len(), 55);
    assert!(journal(&ada).await.contains("The first day"));
    for _ in 0..50 {
        assert!(ada.say("/undo").await.is_public());
    }
    assert!(ada.say("/undo").await.is_private());
}
