//! Reproduces the figures in `docs/performance.md`. `cargo bench -- WORD` runs the parts whose name holds the word.
//!
//! CPU time and memory are read from `/proc`, so the parts that need them run on Linux only.

mod bot;
mod draws;
mod game;
mod kills;
mod pictures;
mod process;
mod reading;

use std::time::{Duration, Instant};

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome {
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
        "reading" => reading::csv(),
        "pictures" => pictures::moves(),
        "computers" => game::computers(),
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

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times.get(times.len() / 2).map_or(f64::NAN, |time| time.as_secs_f64() * 1e3)
}
