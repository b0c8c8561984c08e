//! Reproduces the figures in `docs/performance.md`. `cargo bench -- WORD` runs the parts whose name holds the word.
//!
//! CPU time and memory are read from `/proc`, so the parts that need them run on Linux only. `SIZE=10` runs the
//! long parts at a tenth of their size. `TEST_POSTGRES`, which `.ci/run` sets, adds PostgreSQL to `beside-poise`.

mod bare;
mod beside;
mod bot;
mod draws;
mod game;
mod kills;
mod live;
mod moves;
mod neighbour;
mod party;
mod pictures;
#[allow(clippy::unwrap_used, reason = "it is shared with the tests")]
#[path = "../../tests/it/support/postgres.rs"]
mod postgres;
mod process;
mod reading;

use std::time::{Duration, Instant};

use party::Play;

type Fault = Box<dyn std::error::Error + Send + Sync>;
type Outcome<T = ()> = Result<T, Fault>;

fn main() -> Outcome {
    if std::env::var_os(bare::SWITCH).is_some() { bare::serve() } else { measure() }
}

#[tokio::main(flavor = "current_thread")]
async fn measure() -> Outcome {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    macro_rules! parts {
        ($($name:literal => $part:expr,)+) => {$(
            if words.is_empty() || words.iter().any(|word| $name.contains(word.as_str())) {
                println!("{}", $name);
                $part?;
            }
        )+};
    }
    parts! {
        "table-move" => moves::one_move(Play::Table).await,
        "kitten-move" => moves::one_move(Play::Kittens).await,
        "hearts-move" => moves::one_move(Play::Hearts).await,
        "busy-games" => moves::busy_games(Play::Kittens).await,
        "busy-hearts" => moves::busy_games(Play::Hearts).await,
        "live-table" => live::many_tables().await,
        "beside-poise" => beside::bare_poise().await,
        "big-library" => neighbour::big_library().await,
        "reading" => reading::csv(),
        "pictures" => pictures::moves(),
        "computers" => game::computers(),
        "game-files" => game::game_files(),
        "big-deck" => draws::from_a_big_deck().await,
        "history" => draws::after_a_long_history().await,
        "autocomplete" => draws::autocomplete().await,
        "kills" => kills::under_load().await,
        "many-tables" => draws::at_many_tables().await,
        "random-games" => game::random_games(),
    }
    Ok(())
}

fn report(what: &str, value: f64, unit: &str) {
    println!("  {what:<56}{value:>12.2} {unit}");
}

/// The median time of some runs, in milliseconds, after one to warm up.
fn median_ms<T>(runs: usize, mut run: impl FnMut() -> Outcome<T>) -> Outcome<f64> {
    run()?;
    let timed = |_| {
        let began = Instant::now();
        std::hint::black_box(run()?);
        Ok(began.elapsed())
    };
    Ok(median((0..runs).map(timed).collect::<Outcome<_>>()?))
}

fn median(times: Vec<Duration>) -> f64 {
    percentile(times, 50)
}

/// In milliseconds.
fn percentile(mut times: Vec<Duration>, percent: usize) -> f64 {
    times.sort();
    times.get(times.len() * percent / 100).or(times.last()).map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
}

/// So many per cent of a number as `SIZE` says.
fn sized(full: usize) -> usize {
    let percent: usize = std::env::var("SIZE").ok().and_then(|size| size.parse().ok()).unwrap_or(100);
    (full * percent).div_ceil(100)
}
