//! What a draw and a suggestion cost as decks, histories and the number of tables grow.

use std::iter::repeat_n;

use crate::bot::Bot;
use crate::{Outcome, median, process, report, sized};

pub async fn from_a_big_deck() -> Outcome {
    let bot = Bot::with_decks([("Big".into(), 20_000)]).await?;
    bot.draw("Big", 0).await?;
    report("CPU for a draw from 20,000 cards", bot.draw_at("Big", repeat_n(0, 2000), 1).await?, "µs");
    Ok(())
}

/// The two tables take turns, so that a noisy moment falls on both.
pub async fn after_a_long_history() -> Outcome {
    let past = sized(10_000);
    let bot = Bot::with_decks([("Small".into(), 200)]).await?;
    let play = async |table| {
        let cost = bot.draw_at("Small", repeat_n(table, 199), 1).await?;
        bot.shuffle("Small", table).await?;
        Outcome::Ok(cost)
    };
    for _ in 0..past / 200 {
        play(0).await?;
    }
    let (mut old, mut new) = (0.0, 0.0);
    for table in 1..=20 {
        old += play(0).await?;
        new += play(table).await?;
    }
    report(&format!("CPU for a draw after {past} actions, against a new table"), old / new, "x");
    Ok(())
}

pub async fn autocomplete() -> Outcome {
    let decks = (0..1000).map(|n| (format!("Region {n:03}"), 2)).chain([("Big".into(), 20_000)]);
    let bot = Bot::with_decks(decks).await?;
    let lines = [
        ("1,000 decks", ["/draw ", "/draw region 7", "/draw regoin 777"]),
        ("20,000 cards", ["/draw Big card:", "/draw Big card:19999", "/draw Big card:crad 12345"]),
    ];
    for (among, lines) in lines {
        let mut slowest = 0.0;
        for line in lines {
            let mut times = Vec::new();
            for _ in 0..50 {
                times.push(bot.complete(line).await?);
            }
            slowest = median(times).max(slowest);
        }
        report(&format!("Suggestions among {among}, slowest query, there and back"), slowest, "ms");
    }
    Ok(())
}

pub async fn at_many_tables() -> Outcome {
    const AT_ONCE: usize = 32;
    let (tables, further) = (sized(100_000), sized(500_000));
    let mut bot = Bot::with_decks([("Village".into(), 200)]).await?;
    bot.draw_at("Village", 0..tables, AT_ONCE).await?;
    report(&format!("Resident after {tables} tables"), process::resident_mib(bot.process()?)?, "MiB");
    let size = bot.database_bytes()?;
    let cost = bot.draw_at("Village", (0..tables).cycle().take(further), AT_ONCE).await?;
    report("CPU for a draw at a table that had left memory", cost, "µs");
    report(&format!("Resident after {further} further draws"), process::resident_mib(bot.process()?)?, "MiB");
    report("Peak resident", process::peak_mib(bot.process()?)?, "MiB");
    report("Growth of the database for each", (bot.database_bytes()? - size) / further as f64, "bytes");
    let mut starts = Vec::new();
    for _ in 0..5 {
        starts.push(bot.start().await?);
    }
    report("Start to ready with those tables stored", median(starts), "ms");
    Ok(())
}
