//! The enforced games, played without Discord.

use std::thread;
use std::time::Instant;

use cutdeck::measured::{Folder, Kit, Level, Simulation, sources, trials};
use rand::SeedableRng;

use crate::{Outcome, report};

const MATCHES: u64 = 4000;
const GAMES_OF_EACH: u64 = 2000;
const RANDOM_ROUNDS: u32 = 2000;
const THOUGHTFUL_ROUNDS: usize = 20;

/// What a round of each game file takes with random players, and what the strong computer takes for a decision.
pub fn game_files() -> Outcome {
    let (library, rng) = (Folder::open(None)?.library(), &mut rand::rngs::StdRng::seed_from_u64(1));
    for game in library.games() {
        let (kit, name) = (Kit::new(sources(game)?, 0), game.file.name());
        let seated =
            |level| Simulation::new(&kit, kit.file().usual_options(), vec![level; kit.file().best.into()]);
        let (mut random, began) = (seated(None), Instant::now());
        (0..RANDOM_ROUNDS)
            .try_for_each(|_| random.round(false, rng).map(drop))
            .map_err(|flaw| flaw.to_string())?;
        report(
            &format!("A random round of {name}"),
            (began.elapsed() / RANDOM_ROUNDS).as_secs_f64() * 1e3,
            "ms",
        );
        if kit.file().has_computers {
            let (mut strong, began) = (seated(Some(Level::Strong)), Instant::now());
            (0..THOUGHTFUL_ROUNDS)
                .try_for_each(|_| strong.round(false, rng).map(drop))
                .map_err(|flaw| flaw.to_string())?;
            report(
                "  A computer's decision",
                began.elapsed().as_secs_f64() * 1e3 / strong.thoughts as f64,
                "ms",
            );
        }
    }
    Ok(())
}

/// The computers of Hold'em and Kittens against players who pick evenly among their legal moves, at a table of four and of two.
pub fn computers() -> Outcome {
    for trial in trials().into_iter().take(2) {
        let mut sizes = vec![4, *trial.about().seats.start()];
        sizes.dedup();
        for players in sizes {
            let won = (0..MATCHES).map(|number| trial.computer_wins(players, number).map(f64::from));
            let percent = won.sum::<Result<f64, _>>()? * 100.0 / MATCHES as f64;
            report(
                &format!("Matches of {} that it wins, of {players} players", trial.about().name),
                percent,
                "%",
            );
        }
    }
    Ok(())
}

/// Every game at every size, with leavers and time-outs. A fault ends the run with its seed.
pub fn random_games() -> Outcome {
    let threads = thread::available_parallelism()?.get();
    for trial in trials() {
        let share = |first: usize| -> Outcome<usize> {
            let games =
                (0..GAMES_OF_EACH).zip(trial.about().seats.clone().cycle()).skip(first).step_by(threads);
            let play = |(seed, players)| {
                trial.random_game(players, seed).map_err(|fault| format!("seed {seed}: {fault}"))
            };
            Ok(games.map(play).sum::<Result<_, _>>()?)
        };
        let actions: Outcome<usize> = thread::scope(|scope| {
            let workers: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
            workers.into_iter().map(|worker| worker.join().map_err(|_| "a game panicked")?).sum()
        });
        report(
            &format!("Actions in {GAMES_OF_EACH} faultless games of {}", trial.about().name),
            actions? as f64,
            "",
        );
    }
    Ok(())
}
