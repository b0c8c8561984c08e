//! `cutdeck simulate`.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use rand::SeedableRng;
use serde_json::Value;

use super::Fatal;
use crate::deck::ListedGame;
use crate::games::{self, GameRng, Listed};
use crate::import::{self, Options};
use crate::script::{self, Kit, Level, Simulation};

#[derive(Args)]
pub struct Arguments {
    /// A game file, or the name of a game that comes with Cutdeck, such as gin-rummy
    game: String,
    /// How many hands to play
    #[arg(long, default_value_t = 1, value_name = "N")]
    hands: u64,
    /// The same seed plays the same hands
    #[arg(long, default_value_t = 0, value_name = "S")]
    seed: u64,
    /// How many play a game file [default: what suits the game]
    #[arg(long, value_name = "N")]
    players: Option<u8>,
    /// A seat, counted from 0, that the strong computer plays; the others play at random
    #[arg(long, value_name = "SEAT")]
    computer: Vec<u8>,
    /// A seat that the easy computer plays
    #[arg(long, value_name = "SEAT")]
    easy: Vec<u8>,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Fatal> {
    let rng = &mut GameRng::seed_from_u64(arguments.seed);
    let built_in = import::built_in();
    match games::find(&built_in, &arguments.game) {
        Some(Listed::File(game)) => play(game, arguments, rng),
        Some(Listed::Holdem)
            if arguments.players.is_none() && arguments.computer.len() + arguments.easy.len() == 0 =>
        {
            print(arguments.hands, || Ok(games::record_holdem(rng).ok_or("A hand could not be finished.")?))
        }
        Some(_) => Err("That can be done only for a game file, or for holdem with random players.".into()),
        None => play(&read(&arguments.game)?, arguments, rng),
    }
}

fn read(path: &str) -> Result<ListedGame, Fatal> {
    if !std::path::Path::new(path).is_file() {
        let known: Vec<_> =
            import::built_in().games().map(|game| Listed::File(game).about().key.clone()).collect();
        return Err(format!(
            "There is no file called {path}, nor a game that comes with Cutdeck. Give a file's path, or holdem, {}.",
            known.join(", ")
        )
        .into());
    }
    let (readings, library) = import::survey(&[PathBuf::from(path)], &Options::default());
    if let Some(problem) = readings.iter().flat_map(|it| &it.problems).find(|problem| problem.is_error()) {
        return Err(problem.clone().into());
    }
    let mut games = readings.iter().flat_map(|it| it.drafts()).filter(|draft| draft.script.is_some());
    Ok(games
        .find_map(|draft| library.game(&draft.name).cloned())
        .ok_or("That is no game file. Its name should end in .lua.")?)
}

fn play(game: &ListedGame, arguments: &Arguments, rng: &mut GameRng) -> Result<ExitCode, Fatal> {
    let kit = Kit::new(script::sources(game)?, 0);
    let (file, (least, most)) = (kit.file(), kit.file().players);
    let players = arguments.players.unwrap_or(file.best);
    if !(least..=most).contains(&players) {
        return Err(format!("This game is for {least} to {most} players.").into());
    }
    if arguments.computer.iter().chain(&arguments.easy).any(|seat| *seat >= players) {
        return Err(format!("The seats are numbered from 0 to {}.", players - 1).into());
    }
    let level = |seat| {
        arguments
            .computer
            .contains(&seat)
            .then_some(Level::Strong)
            .or(arguments.easy.contains(&seat).then_some(Level::Easy))
    };
    let mut simulation = Simulation::new(&kit, file.usual_options(), (0..players).map(level).collect());
    let fault =
        |flaw: script::Flaw| format!("{}:{}: {}", file.file, flaw.line.unwrap_or(1), flaw.cause).into();
    print(arguments.hands, || simulation.round(true, rng).map_err(fault))
}

fn print(hands: u64, mut hand: impl FnMut() -> Result<Value, Fatal>) -> Result<ExitCode, Fatal> {
    let mut out = BufWriter::new(io::stdout().lock());
    let written = (0..hands).try_for_each(|_| writeln!(out, "{}", hand().map_err(io::Error::other)?));
    match written.and_then(|()| out.flush()) {
        // Whoever reads has seen enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::SUCCESS),
    }
}
