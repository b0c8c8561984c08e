//! What one server's large library costs the process, and another server.

use std::fmt::Write;
use std::time::Duration;

use cutdeck::sandbox::{Actor, Channel, ChannelKind, permission};
use tokio::time::{Instant, sleep};

use crate::bot::Bot;
use crate::{Outcome, percentile, process, report, sized};

const UPLOADS: usize = 8;
const DECKS_IN_EACH: usize = 12;
const CARDS_IN_EACH: usize = 20_000;
/// Long enough for a large library that nobody uses to leave memory.
const REST: Duration = Duration::from_secs(125);

pub async fn big_library() -> Outcome {
    let mut bot = Bot::with_decks([("Village".into(), 200)]).await?;
    let channel = Channel::new(Channel::server_named("heavy"), ChannelKind::Text, "table");
    let owner = Actor { channel, permissions: permission::MANAGER, ..Actor::named("owner") };
    let uploads = sized(UPLOADS);
    let fill = async {
        for upload in 0..uploads {
            let mut csv = "Deck,Name\n".to_owned();
            for (deck, card) in
                (0..DECKS_IN_EACH).flat_map(|deck| (0..CARDS_IN_EACH).map(move |it| (deck, it)))
            {
                writeln!(csv, "U{upload}d{deck},c{card}")?;
            }
            bot.upload(&owner, &format!("Many{upload}.csv"), csv).await?;
        }
        browse(&bot, &owner).await
    };
    report("Cards uploaded", (uploads * DECKS_IN_EACH * CARDS_IN_EACH) as f64, "");
    beside_draws(&bot, "after the uploads", fill).await?;
    sleep(REST).await;
    report("Resident after two minutes' rest", process::resident_mib(bot.process()?)?, "MiB");
    bot.start().await?;
    beside_draws(&bot, "after a restart", browse(&bot, &owner)).await
}

/// Draws from every deck of the first upload, each at a table of its own, and types into `/card`.
async fn browse(bot: &Bot, owner: &Actor) -> Outcome {
    let mut player = owner.clone();
    for deck in 0..DECKS_IN_EACH {
        player.go_to(ChannelKind::Text, &format!("table-{deck}"));
        let drawn = bot.say_patiently(&player, &format!("/draw U0d{deck}")).await?;
        drawn.messages.iter().find(|message| !message.embeds.is_empty()).ok_or("a draw showed no card")?;
        bot.complete_as(&player, "/card c1999").await?;
    }
    Ok(())
}

async fn beside_draws(bot: &Bot, when: &str, work: impl Future<Output = Outcome>) -> Outcome {
    let mut draws = Vec::new();
    let neighbour = async {
        loop {
            let asked = Instant::now();
            bot.draw("Village", draws.len() % 100).await?;
            draws.push(asked.elapsed());
            sleep(Duration::from_millis(100)).await;
        }
    };
    tokio::select! {
        done = work => done?,
        failed = neighbour => return failed,
    }
    report(&format!("Resident {when}"), process::resident_mib(bot.process()?)?, "MiB");
    report("  Peak resident", process::peak_mib(bot.process()?)?, "MiB");
    report("  Longest wait for another server's draw", percentile(draws, 100), "ms");
    Ok(())
}
