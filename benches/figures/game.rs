//! The enforced games, played without Discord.

use std::thread;

use cutdeck::measured::{DeckId, Folder, trials};

use crate::{Outcome, report};

const MATCHES: u64 = 4000;
const GAMES_OF_EACH: u64 = 20_000;

/// One computer against players who pick evenly among their legal moves, at a table of four and of the fewest.
pub fn computers() -> Outcome {
    for trial in trials() {
        let mut sizes = vec![4, *trial.about.seats.start()];
        sizes.dedup();
        for players in sizes {
            let won = (0..MATCHES).map(|number| (trial.computer_wins)(players, number).map(f64::from));
            let percent = won.sum::<Result<f64, _>>()? * 100.0 / MATCHES as f64;
            report(
                &format!("Matches of {} that it wins, of {players} players", trial.about.name),
                percent,
                "%",
            );
        }
    }
    Ok(())
}

/// Every game at every size, with leavers and time-outs. A fault ends the run with its seed.
pub fn random_games() -> Outcome {
    let library = Folder::open(None)?.library();
    let party = library.get(DeckId::of("Kitten Party")).ok_or("no such deck")?.deck()?;
    let threads = thread::available_parallelism()?.get();
    for trial in trials() {
        let share = |first: usize| -> Outcome<usize> {
            let games =
                (0..GAMES_OF_EACH).zip(trial.about.seats.clone().cycle()).skip(first).step_by(threads);
            let play = |(seed, players)| {
                let deck = (trial.about.key == "kittens" && seed % 2 == 1).then_some(party.as_ref());
                (trial.random_game)(deck, players, seed).map_err(|fault| format!("seed {seed}: {fault}"))
            };
            Ok(games.map(play).sum::<Result<_, _>>()?)
        };
        let actions: Outcome<usize> = thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
            workers.into_iter().map(|worker| worker.join().map_err(|_| "a game panicked")?).sum()
        });
        report(
            &format!("Actions in {GAMES_OF_EACH} faultless games of {}", trial.about.name),
            actions? as f64,
            "",
        );
    }
    Ok(())
}
