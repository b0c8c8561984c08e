//! One library, served by two processes that share a PostgreSQL database.

use futures_util::future::join_all;

use super::*;
use crate::support::postgres::Postgres;

/// The same manager, as each of the processes meets her.
async fn two_processes(database: &Postgres) -> (World, [Player; 2]) {
    let world = World::new().env("CUTDECK_DATABASE", database.url());
    let sessions = [world.start_another(&[]).await, world.start_another(&[]).await];
    let ada = world.player("ada").manager();
    (world, sessions.map(|session| ada.through(session)))
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn what_one_process_changes_the_other_sees_at_once() {
    let database = Postgres::new().await;
    let (_world, [one, other]) = two_processes(&database).await;
    other.say("/library list").await.hides("Harbour");

    let report = upload(&one, "Harbour.csv", HARBOUR).await;
    other.say("/draw Harbour count:all").await.shows("Gulls");
    let question = other.pick(&report, "Correct a column", &["Copies"]).await;
    other.pick(&question, "This column is", &["Left out"]).await;
    one.say("/library list").await.shows("**Harbour** · 2 cards");
    one.press(&report, "Remove").await;
    other.say("/library list").await.hides("Harbour");
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn two_processes_neither_lose_a_change_nor_pass_a_limit_together() {
    let database = Postgres::new().await;
    let (_world, both) = two_processes(&database).await;
    let decks: String = (1..=496).map(|number| format!("Deck {number},Card\n")).collect();
    upload(&both[0], "many.csv", format!("Deck,Name\n{decks}")).await.shows("Saved 496 decks");

    let files: Vec<_> = (1..=8).map(|number| format!("Late {number}.txt")).collect();
    let uploads = files.iter().zip(both.iter().cycle()).map(|(file, ada)| upload(ada, file, "Card\n"));
    assert_eq!(join_all(uploads).await.iter().filter(|report| report.has("Saved 1 deck")).count(), 4);
    for ada in &both {
        ada.say("/library list").await.shows("500 of 500 decks");
    }
}
