//! The command line.

mod check;
mod database;
mod doctor;
mod first_start;
mod init;
mod logging;
mod play;
mod serve;
mod simulate;
mod tunnel;
mod web;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::config::Settings;
use crate::store::Location;

/// An error whose text is one sentence for whoever hosts the bot.
type Fatal = Box<dyn Error + Send + Sync>;

/// A Discord bot for playing with cards. Without a command, it runs the bot.
#[derive(Parser)]
#[command(
    name = "cutdeck",
    version,
    after_help = "The bot's token comes from DISCORD_TOKEN, a token file or the config file."
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// The config file [default: config/cutdeck.toml]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Subcommand)]
enum Command {
    /// Play with the bot in this terminal, or with --web in a browser, with no token and no network
    Try,
    /// Read deck files or folders and show what is in them
    Check {
        /// A deck file, or a folder of them
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Print the decks as JSON
        #[arg(long)]
        json: bool,
        /// Leave out rows that cannot be read, and save the rest as TOML beside their file
        #[arg(long)]
        take_rest: bool,
    },
    /// Write the starter decks and a config file here, to edit; nothing is overwritten
    Init,
    /// Check the token, the application, the database, the decks and the live table; nothing is changed
    Doctor,
    /// Play hands at random and print each as a line of JSON, for another program to check
    Simulate(simulate::Arguments),
    /// Save a consistent copy of the SQLite database, even while the bot runs
    Backup {
        /// The copy to write
        file: PathBuf,
    },
    /// Make a backup the SQLite database; the one it replaces is kept beside it
    Restore {
        /// The backup
        file: PathBuf,
    },
    /// Copy a SQLite database into the empty PostgreSQL one that CUTDECK_DATABASE names
    Copy {
        /// The SQLite database, or a backup of it
        file: PathBuf,
    },
}

/// Runs the program as its command line says.
pub fn main() -> ExitCode {
    run(Cli::parse()).unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    })
}

fn run(cli: Cli) -> Result<ExitCode, Fatal> {
    let settings = || cli.settings.clone().with_file(cli.config.as_deref());
    let location = || Ok::<_, Fatal>(Location::parse(&settings()?.database()?)?);
    match &cli.command {
        None => serve::run(&settings()?),
        Some(Command::Simulate(arguments)) => simulate::run(arguments),
        Some(Command::Try) => play::run(&settings()?, &cli.settings),
        Some(Command::Doctor) => doctor::run(&settings()?),
        Some(Command::Init) => init::run(),
        Some(Command::Backup { file }) => database::back_up(&location()?, file),
        Some(Command::Restore { file }) => database::restore(&location()?, file),
        Some(Command::Copy { file }) => database::copy(&location()?, file),
        Some(Command::Check { paths, json, take_rest }) => Ok(check::run(paths, *json, *take_rest)),
    }
}
