//! `cutdeck simulate`.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::process::ExitCode;

use clap::Args;
use clap::builder::PossibleValuesParser;
use rand::SeedableRng;

use super::Fatal;
use crate::games::{GameRng, RECORDERS};

#[derive(Args)]
pub struct Arguments {
    /// The game to play
    #[arg(value_parser = PossibleValuesParser::new(RECORDERS.map(|(key, _)| key)))]
    game: String,
    /// How many hands to play
    #[arg(long, default_value_t = 1, value_name = "N")]
    hands: u64,
    /// The same seed plays the same hands
    #[arg(long, default_value_t = 0, value_name = "S")]
    seed: u64,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode, Fatal> {
    let (_, record) =
        RECORDERS.iter().find(|(key, _)| *key == arguments.game).ok_or("There is no such game.")?;
    let (mut rng, mut out) = (GameRng::seed_from_u64(arguments.seed), BufWriter::new(io::stdout().lock()));
    let written = (0..arguments.hands).try_for_each(|_| {
        let hand = record(&mut rng).ok_or_else(|| io::Error::other("A hand could not be finished."))?;
        writeln!(out, "{hand}")
    });
    match written.and_then(|()| out.flush()) {
        // Whoever reads has seen enough.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(ExitCode::SUCCESS),
    }
}
