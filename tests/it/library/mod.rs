//! Transcripts of bringing decks to a running bot.

#![cfg(test)]

mod editing;
mod folder;
mod in_play;
mod large;
mod managing;
mod processes;
mod uploading;

use crate::support::{Player, Reply, World};

const HARBOUR: &str = "Name,Text,Copies\nFog,Nobody sees the quay.,2\nGulls,Lose your lunch.,1\n";

async fn world() -> (World, Player) {
    let world = World::new().deck("Village", 3).start().await;
    let ada = world.player("ada").manager();
    (world, ada)
}

async fn upload(player: &Player, file: &str, content: impl AsRef<[u8]>) -> Reply {
    let report = player.upload("/library upload", file, content).await;
    assert!(report.is_private(), "{report}");
    report
}

async fn world_with_harbour() -> (World, Player) {
    let (world, ada) = world().await;
    upload(&ada, "Harbour.csv", HARBOUR).await.shows("Saved 1 deck");
    (world, ada)
}

async fn exported(player: &Player, deck: &str) -> String {
    let reply = player.slash("/library export", &[("deck", deck)]).await;
    let file = reply.files().pop().unwrap_or_else(|| panic!("no file came with\n{reply}"));
    String::from_utf8(file.bytes.to_vec()).unwrap()
}

/// What a form's fields start with.
fn prefilled(form: &Reply) -> Vec<String> {
    form.form().fields().map(|(_, field)| field.value.clone().unwrap_or_default()).collect()
}

fn rows(world: &World, table: &str) -> u32 {
    let database = rusqlite::Connection::open(world.database()).unwrap();
    database.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
}

/// Waits for the bot's housekeeping, which runs every few seconds.
async fn eventually(holds: impl AsyncFn() -> bool) {
    for _ in 0..200 {
        if holds().await {
            return;
        }
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
    }
    panic!("the awaited change never came");
}
