//! A database that is locked, full, slow, away or damaged.

use super::*;
use crate::support::relay::{Link, Relay};
use crate::support::{on_both_databases, postgres};

on_both_databases! {
    a_locked_database_refuses_the_draw_and_play_resumes,
    a_damaged_table_says_so_and_can_be_reset_while_others_play_on,
}

async fn a_locked_database_refuses_the_draw_and_play_resumes(world: World) {
    let world = world.deck("Village", 2).start().await;
    let ada = world.expect_error("the database failed").player("ada");
    let first = draw(&ada).await;
    if world.database().exists() {
        let other = world.sqlite();
        other.execute_batch("BEGIN IMMEDIATE").unwrap();
        ada.say("/draw Village").await.refuses(NO_RECORDS);
    } else {
        let other = postgres::connect(&world.postgres_url()).await;
        other.batch_execute("BEGIN; LOCK TABLE journal IN EXCLUSIVE MODE").await.unwrap();
        ada.say("/draw Village").await.refuses(NO_RECORDS);
    }
    assert_eq!(set([first, draw(&ada).await]), drawn(&ada).await);
}

/// A limit on the size of the bot's files stands in for the disk. It stops the log as well.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_full_disk_refuses_the_draw_and_play_resumes() {
    let world = World::new().deck("Village", 2);
    let pid = world.start_through_shell("trap '' XFSZ").await.to_string();
    let limit = |bytes: &str| {
        let limit = format!("--fsize={bytes}:");
        assert!(
            std::process::Command::new("prlimit").args(["--pid", &pid, &limit]).status().unwrap().success()
        );
    };
    let ada = world.player("ada");
    let first = draw(&ada).await;
    limit("0");
    ada.say("/draw Village").await.refuses(NO_RECORDS);
    ada.say("/note Lost?").await.refuses(NO_RECORDS);
    assert_eq!(drawn(&ada).await, set([first.clone()]));
    limit("unlimited");
    let second = draw(&ada).await;
    world.restart().await;
    assert_eq!(drawn(&ada).await, set([first, second]));
}

async fn a_damaged_table_says_so_and_can_be_reset_while_others_play_on(world: World) {
    let world = world.deck("Village", 5).start().await;
    let ada = world.expect_error("damaged").player("ada").moderator();
    let bo = world.player("bo").in_channel("other");
    let (_, first) = (draw(&ada).await, draw(&bo).await);
    world
        .sql(&format!("UPDATE states SET snapshot = 'ruin' WHERE channel = {}", ada.actor().channel.id))
        .await;
    world.restart().await;

    ada.say("/draw Village").await.refuses("/table reset");
    ada.complete("/draw Vil").await;
    assert_eq!(set([first, draw(&bo).await]), drawn(&bo).await);
    ada.press(&ada.say("/table reset").await, "Reset").await.shows("is reset");
    draw(&ada).await;
    assert_eq!(world.count("damaged_states WHERE length(snapshot) = 4").await, 1);
}

/// Sends a line twice at a locked database. The first is refused; the second waits behind it, is deferred, and
/// then finds the lock gone.
async fn slowly(world: &World, player: &Player, line: &str) -> Reply {
    let other = world.sqlite();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    let sent = [player.send(line), player.send(line)];
    world.until_answered(&sent, 2).await;
    drop(other);
    let (one, two) = tokio::join!(sent[0].reply(), sent[1].reply());
    let late = if one.has(NO_RECORDS) { two } else { one };
    assert_eq!(late.exchange().callback, Some(5));
    late
}

#[tokio::test]
async fn slow_work_is_deferred_and_stays_as_public_or_as_private_as_it_was() {
    let world = World::new().deck("Village", 9);
    start_and_settle(world.expect_error("the database failed")).await;
    let (ada, watcher) = (world.player("ada"), world.player("watcher"));
    let public = slowly(&world, &ada, "/draw Village").await.when(Reply::is_public).await;
    watcher.latest(&card(&public)).await;

    let private = slowly(&world, &ada, "/draw Village to:hand").await.with_messages(2).await;
    let secret = cards_in(&private.private().text()).remove(0);
    assert!(!watcher.received().contains(&secret));
}

#[tokio::test]
async fn a_slow_refusal_stays_private() {
    let world = World::new().deck("Village", 9).start().await;
    let ada = world.expect_error("the database failed").player("ada");
    let other = world.sqlite();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    // The second waits behind the first, which makes it late.
    let (one, two) = tokio::join!(ada.say("/draw Village"), ada.say("/draw Village"));
    assert!([one, two].map(|reply| reply.refuses(NO_RECORDS).exchange().callback).contains(&Some(5)));
    assert!(world.player("watcher").screen().is_empty());
}

async fn through_a_relay(cards: usize) -> (World, Relay) {
    let world = World::on_postgres().await;
    let relay = Relay::to(&world.postgres_url()).await;
    let world = world.deck("Village", cards).env("CUTDECK_DATABASE", &relay.url);
    start_and_settle(world.expect_error("the database failed")).await;
    (world, relay)
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn when_postgres_is_away_or_silent_players_are_told_and_play_resumes() {
    let (world, relay) = through_a_relay(3).await;
    let ada = world.player("ada");
    let mut cards = set([draw(&ada).await]);
    for trouble in [Link::Down, Link::Silent] {
        relay.set(trouble);
        let (refusal, _answered_in_time) = tokio::join!(ada.say("/draw Village"), ada.complete("/draw Vil"));
        refusal.refuses(NO_RECORDS);
        relay.set(Link::Up);
        assert!(cards.insert(card(&ada.say("/draw Village").await.when(Reply::is_public).await)));
    }
    assert_eq!(drawn(&ada).await, cards);
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_commit_that_is_not_acknowledged_counts_once_whether_or_not_it_arrived() {
    let (world, relay) = through_a_relay(9).await;
    let ada = world.player("ada");
    let mut cards = BTreeSet::new();
    for trouble in [Link::LosesAnswer, Link::LosesCommit, Link::LosesAnswer] {
        relay.set(trouble);
        assert!(cards.insert(draw(&ada).await));
        assert!(relay.link() == Link::Up);
        assert_eq!(drawn(&ada).await, cards);
    }

    relay.set(Link::DownAfterCommit);
    ada.say("/draw Village").await.refuses("whether it counted").hides(NO_RECORDS);
    relay.set(Link::Up);
    draw(&ada).await;
    assert_eq!(drawn(&ada).await.len(), 5);
}
