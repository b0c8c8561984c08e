//! The kitten game, played without Discord.

use std::thread;

use cutdeck::measured::{self, DeckId, Folder, Mix};

use crate::{Outcome, report};

const DUELS: u64 = 10_000;
const GAMES: u64 = 1_000_000;

fn mix(name: &str) -> Outcome<Mix> {
    let library = Folder::open(None)?.library();
    Ok(Mix::of_deck(library.get(DeckId::of(name)).ok_or("no such deck")?)?)
}

pub fn duels() -> Outcome {
    let won = measured::duels(&mix("Kittens")?, DUELS)?;
    report("Duels that the computer wins against random play", won as f64 * 100.0 / DUELS as f64, "%");
    Ok(())
}

/// Both decks, every number of players, with leavers and time-outs. A fault ends the run with its seed.
pub fn random_games() -> Outcome {
    let mixes = [mix("Kittens")?, mix("Kitten Party")?];
    let threads = thread::available_parallelism()?.get();
    let share = |first: usize| -> Outcome<usize> {
        let games = (0..GAMES).zip(mixes.iter().cycle()).zip((2..=10).cycle()).skip(first).step_by(threads);
        let play = |((seed, mix), players)| {
            measured::random_game(mix, players, seed, |_| {}).map_err(|fault| format!("seed {seed}: {fault}"))
        };
        Ok(games.map(play).sum::<Result<_, _>>()?)
    };
    let actions: Outcome<usize> = thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
        workers.into_iter().map(|worker| worker.join().map_err(|_| "a game panicked")?).sum()
    });
    report("Actions in a million random games without a fault", actions? as f64, "");
    Ok(())
}
