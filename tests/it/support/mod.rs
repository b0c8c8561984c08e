//! The harness for transcript tests: the real bot, and a stand-in that refuses what Discord refuses.
//!
//! ```ignore
//! let world = World::new().deck("Village", 30).start().await;
//! let ada = world.player("ada");
//! let card = ada.say("/draw Village").await.shows("Village");
//! ada.press(&card, "Draw").await;
//! ```
//!
//! A reply is complete: it is returned once the bot has said that it finished the interaction. Boards and open hands
//! follow later, so wait for those with `until` or `latest`. `received` and `pings` first wait for them to catch up.
//!
//! A broken rule, or an unexpected error in the bot's log, fails the test when the world is dropped.

#![cfg(test)]

mod database;
mod fixture;
mod limits;
mod limits_test;
mod outages;
mod player;
pub mod postgres;
mod process;
mod progress;
mod protocol_test;
mod rates;
mod referee;
pub mod relay;
mod reply;
mod world;

use std::sync::LazyLock;
use std::time::Duration;

pub(crate) use database::on_both_databases;
pub use player::{Pending, Player};
pub use process::Process;
pub use referee::Outage;
pub use reply::Reply;
pub use world::World;

/// How long to wait for something that should happen. Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(40);

/// How long a first answer may take: Discord's 3 s, but longer on a machine that was overloaded before the tests began,
/// where the bot may not get to run in time.
static ANSWER_DEADLINE: LazyLock<Duration> = LazyLock::new(|| {
    let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let load: f64 = load.split(' ').next().and_then(|load| load.parse().ok()).unwrap_or_default();
    let cores = std::thread::available_parallelism().map_or(1, usize::from) as f64;
    cutdeck::sandbox::ANSWER_DEADLINE * if load > 3.0 * cores { 3 } else { 1 }
});
