//! What play costs: a move with its board, its open hands and their pictures, alone and among many.

use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::time::{Instant, sleep, sleep_until};

use crate::bot::Bot;
use crate::party::{Attempt, Party, Play};
use crate::{Outcome, percentile, process, report, sized};

/// How often a busy table moves.
const BUSY: Duration = Duration::from_secs(10);
/// Long enough for a move's edits to be sent, so that no two moves share one.
const APART: Duration = Duration::from_millis(2200);

pub async fn one_move(play: Play) -> Outcome {
    let bot = Bot::with_decks([]).await?;
    let parties = seat(&bot, play, sized(6)).await?;
    let (cpu, uploaded) = (process::cpu_seconds(bot.process()?)?, bot.uploaded());
    let attempts = play_rounds(&bot, &parties, sized(8), APART).await;
    let made = waits(&attempts).len() as f64;
    let cpu = (process::cpu_seconds(bot.process()?)? - cpu) / made;
    report("Moves made", made, "");
    report("CPU for a move with four hands open", cpu * 1e3, "ms");
    report("Uploaded for it", (bot.uploaded() - uploaded) as f64 / 1024.0 / made, "KiB");
    report("Tables that a core carries at a move every 10 s", BUSY.as_secs_f64() / cpu, "");
    Ok(())
}

pub async fn busy_games(play: Play) -> Outcome {
    let bot = Bot::with_decks([("Village".into(), 200)]).await?;
    let parties = seat(&bot, play, sized(200)).await?;
    let (id, began) = (bot.process()?, Instant::now());
    let (cpu, uploaded) = (process::cpu_seconds(id)?, bot.uploaded());
    let (mut draws, mut threads) = (Vec::new(), 0.0);
    let neighbour = async {
        loop {
            let asked = Instant::now();
            bot.draw("Village", draws.len() % 10).await?;
            draws.push(asked.elapsed());
            threads = process::threads(id)?.max(threads);
            sleep(Duration::from_millis(100)).await;
        }
    };
    let attempts = tokio::select! {
        attempts = play_rounds(&bot, &parties, sized(3), BUSY) => attempts,
        failed = neighbour => return failed,
    };
    let (seconds, answered) = (began.elapsed().as_secs_f64(), waits(&attempts));
    let unanswered = attempts.iter().filter(|it| matches!(it, Attempt::Unanswered)).count();
    report("Games that each move every 10 s", parties.len() as f64, "");
    report("Presses answered in time", answered.len() as f64, "");
    report("Presses not answered in time", unanswered as f64, "");
    report(
        "Turns at which no hand offered a move",
        (attempts.len() - answered.len() - unanswered) as f64,
        "",
    );
    report("99th percentile of a press's wait", percentile(answered, 99), "ms");
    report("Median wait for another server's draw", percentile(draws.clone(), 50), "ms");
    report("Longest wait for another server's draw", percentile(draws, 100), "ms");
    report("CPU, of one core", (process::cpu_seconds(id)? - cpu) / seconds * 100.0, "%");
    report("Uploaded each second", (bot.uploaded() - uploaded) as f64 / 1024.0 / seconds, "KiB");
    report("Peak resident", process::peak_mib(id)?, "MiB");
    report("Most threads", threads, "");
    Ok(())
}

async fn seat(bot: &Bot, play: Play, parties: usize) -> Outcome<Vec<Party>> {
    let seating = stream::iter(0..parties).map(|number| Party::seat(bot, play, number));
    let parties = seating.buffered(4).try_collect().await?;
    sleep(APART).await;
    Ok(parties)
}

/// Each party moves once a period, and the parties are spread evenly over it. It ends when the last move's edits have
/// had time to go out.
async fn play_rounds(bot: &Bot, parties: &[Party], rounds: usize, period: Duration) -> Vec<Attempt> {
    let began = Instant::now();
    let play = async |(number, party): (usize, &Party)| {
        let mut attempts = Vec::new();
        for round in 0..rounds {
            sleep_until(began + period.mul_f64(round as f64 + number as f64 / parties.len() as f64)).await;
            attempts.push(party.make_move(bot, round).await);
        }
        attempts
    };
    let attempts = join_all(parties.iter().enumerate().map(play)).await;
    sleep(APART).await;
    attempts.into_iter().flatten().collect()
}

fn waits(attempts: &[Attempt]) -> Vec<Duration> {
    attempts
        .iter()
        .filter_map(|it| if let Attempt::Answered(wait) = it { Some(*wait) } else { None })
        .collect()
}
