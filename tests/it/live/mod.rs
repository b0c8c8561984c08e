//! The live table's server. `tests/browser` plays the page itself.

mod activity;
mod admission;
mod gallery;
mod hosting;
mod limits;
mod log;
pub mod page;
mod play;
mod shutting_out;
#[cfg(unix)]
mod tunnel;

use serde_json::{Value, json};

use crate::support::{Player, World};
use page::{Site, link, offer};

fn with_web(world: World) -> World {
    world.env("CUTDECK_WEB", "0").ordered_deck("Pack", 20)
}

/// Two players, who hold Pack 01 and 03, and Pack 02 and 04.
async fn dealt(world: World) -> (World, Site, Player, Player) {
    let world = with_web(world).start().await;
    let (ada, bo) = (world.player("ada"), world.player("bo"));
    ada.say("/deal Pack 2 players:@ada @bo").await;
    let site = Site::of(&world).await;
    (world, site, ada, bo)
}

#[track_caller]
fn says(text: &Value, words: &str) {
    assert!(text.as_str().is_some_and(|text| text.contains(words)), "{text} lacks {words:?}");
}
