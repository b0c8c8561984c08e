//! A plain draw on each database, beside the same load on a bare poise bot.

use std::time::Duration;

use crate::bot::Bot;
use crate::postgres::Postgres;
use crate::{Outcome, bare, percentile, process, report, sized};

const TABLES: usize = 2000;
const AT_ONCE: usize = 64;
/// The bots take turns, so that a noisy moment falls on all of them.
const ROUNDS: usize = 5;
const DRAWS_IN_A_ROUND: usize = 2000;

struct Entrant {
    name: &'static str,
    bot: Bot,
    idle_mib: f64,
    cpu: f64,
    waits: Vec<Duration>,
}

pub async fn bare_poise() -> Outcome {
    let postgres = match std::env::var_os("TEST_POSTGRES") {
        Some(_) => Some(Postgres::new().await),
        None => None,
    };
    let village = || [("Village".to_owned(), bare::CARDS)];
    let mut bots = vec![("Bare poise", Bot::bare().await?), ("SQLite", Bot::with_decks(village()).await?)];
    if let Some(postgres) = &postgres {
        bots.push(("PostgreSQL", Bot::on_database(&postgres.url(), village()).await?));
    }
    let tables = || (0..sized(TABLES)).cycle().take(sized(DRAWS_IN_A_ROUND));
    let mut entrants = Vec::new();
    for (name, bot) in bots {
        let idle_mib = process::resident_mib(bot.process()?)?;
        bot.draw_at("Village", tables(), AT_ONCE).await?;
        entrants.push(Entrant { name, bot, idle_mib, cpu: 0.0, waits: Vec::new() });
    }
    for _ in 0..ROUNDS {
        for entrant in &mut entrants {
            let (cpu, waits) = entrant.bot.time_draws_at("Village", tables(), AT_ONCE).await?;
            entrant.cpu += cpu / ROUNDS as f64;
            entrant.waits.extend(waits);
        }
    }
    let mut floor = None;
    for Entrant { name, bot, idle_mib, cpu, waits } in entrants {
        let slow = percentile(waits, 99);
        report(&format!("{name}: CPU for a draw"), cpu, "µs");
        report(&format!("{name}: 99th percentile of the wait, {AT_ONCE} in flight"), slow, "ms");
        report(&format!("{name}: resident, idle"), idle_mib, "MiB");
        report(&format!("{name}: resident after the load"), process::resident_mib(bot.process()?)?, "MiB");
        if let Some((bare_cpu, bare_slow)) = floor {
            report(&format!("{name}: CPU against bare poise"), cpu / bare_cpu, "x");
            report(&format!("{name}: 99th percentile against bare poise"), slow / bare_slow, "x");
        }
        floor = floor.or(Some((cpu, slow)));
    }
    Ok(())
}
