//! Running the bot for years: starting, faults, several processes, monitoring, backups and erasing.

#![cfg(test)]

mod backups;
mod client_quirks;
mod crashes;
mod database_faults;
mod delivery;
mod discord_faults;
mod doctor;
mod erasing;
mod gateway;
mod monitoring;
mod refusals;
mod several_processes;
mod starting;
mod upkeep;

use std::collections::BTreeSet;
use std::process::Output;

use crate::support::{Player, Reply, World};

const NO_RECORDS: &str = "nothing changed";

async fn village() -> (World, Player) {
    let world = World::new().deck("Village", 30).start().await;
    let ada = world.player("ada");
    (world, ada)
}

/// The names of the Village cards in a text, in order.
fn cards_in(text: &str) -> Vec<String> {
    let numbers =
        text.split("Village ").skip(1).map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next().unwrap());
    numbers.filter(|number| number.len() > 1).map(|number| format!("Village {number}")).collect()
}

#[track_caller]
fn card(reply: &Reply) -> String {
    assert!(reply.is_public(), "no card was drawn:\n{reply}");
    cards_in(&reply.titles().join("\n")).pop().unwrap_or_else(|| panic!("no card in\n{reply}"))
}

async fn draw(player: &Player) -> String {
    card(&player.say("/draw Village").await)
}

async fn journal(player: &Player) -> String {
    let export = player.say("/history export:True").await;
    export.files().first().map(|file| String::from_utf8_lossy(&file.bytes).into_owned()).unwrap_or_default()
}

/// The cards that this channel's history says were drawn. None may be there twice.
async fn drawn(player: &Player) -> BTreeSet<String> {
    let journal = journal(player).await;
    let texts: Vec<_> = journal.split("Text of ").skip(1).map(|rest| cards_in(rest).remove(0)).collect();
    let cards: BTreeSet<_> = texts.iter().cloned().collect();
    assert_eq!(cards.len(), texts.len(), "a card was drawn twice:\n{journal}");
    cards
}

fn set<const N: usize>(cards: [String; N]) -> BTreeSet<String> {
    let set = BTreeSet::from(cards);
    assert_eq!(set.len(), N, "a card was drawn twice");
    set
}

/// Asserts that the program failed, and that apart from its log it said one line, which holds `cause`.
#[track_caller]
fn fails_with(output: &Output, cause: &str) -> String {
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    let lines: Vec<_> = said.lines().filter(|line| !line.contains(" INFO ")).collect();
    assert_eq!(output.status.code(), Some(1), "{said}");
    assert!(matches!(lines[..], [line] if line.contains(cause) && line.ends_with('.')), "{said}");
    said
}

#[track_caller]
fn succeeds(output: &Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Starts the bot, and waits until the writes of its first upkeep are over.
async fn start_and_settle(world: &World) {
    let earlier = world.log().len();
    world.start_another(&[("RUST_LOG", "debug")]).await;
    world.logged_after(earlier, "reviewed the servers").await;
    world.logged_after(earlier, "pruned the database").await;
}
