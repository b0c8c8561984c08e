//! `kill -9` at random moments under load.

use std::cell::RefCell;
use std::collections::HashSet;
use std::time::Duration;

use futures_util::future::try_join_all;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::bot::Bot;
use crate::{Outcome, report};

const ROUNDS: usize = 200;
const TABLES: usize = 16;
/// Tables are changed before their decks can run out.
const ROUNDS_AT_A_TABLE: usize = 10;

/// A pile keeps its order, so an answered draw that was lost would show its card again.
pub async fn under_load() -> Outcome {
    let mut bot = Bot::with_decks([("Village".into(), 2000)]).await?;
    let (mut rng, shown) = (StdRng::seed_from_u64(1), RefCell::new(HashSet::new()));
    for round in 0..ROUNDS {
        let player = async |table: usize| -> Outcome {
            loop {
                let card = bot.draw("Village", table).await?;
                if !shown.borrow_mut().insert((table, card.clone())) {
                    return Err(format!("{card} came twice at table {table}").into());
                }
            }
        };
        let tables = (round / ROUNDS_AT_A_TABLE * TABLES..).take(TABLES);
        let until_the_kill = Duration::from_micros(rng.random_range(5_000..120_000));
        if let Ok(failed) = tokio::time::timeout(until_the_kill, try_join_all(tables.map(player))).await {
            failed?;
        }
        bot.start().await?;
        bot.forget();
    }
    report("Draws answered across 200 kills, none shown twice", shown.borrow().len() as f64, "");
    Ok(())
}
