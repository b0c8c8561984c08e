//! Cutdeck: a Discord bot for playing with cards.
//!
//! The library's one stable item is [`main`], which is the whole program:
//!
//! ```no_run
//! fn main() -> std::process::ExitCode {
//!     cutdeck::main()
//! }
//! ```
//!
//! `docs/architecture.md` says what each module does, and which may import which.

mod cache;
mod cli;
mod collection;
mod config;
mod deck;
mod discord;
mod finding;
mod fingerprint;
mod games;
mod heavy;
mod ids;
mod import;
mod listener;
mod matches;
mod monitor;
mod network;
mod picture;
mod present;
/// For this project's tests and benchmarks. It may change in any release.
#[doc(hidden)]
pub mod sandbox;
mod scene;
mod script;
mod secrecy;
mod serial;
mod service;
mod store;
mod table;
mod text;
mod web;

pub use cli::main;

/// What this project's benchmarks call directly. It may change in any release.
#[doc(hidden)]
pub mod measured {
    pub use crate::deck::{Card, Color, DeckId};
    pub use crate::games::simulate::trials;
    pub use crate::import::{Folder, Options, file as read_file};
    pub use crate::picture::{Drawing, Photos};
    pub use crate::scene::{Back, Face, Held, Pile, Scene, Seat, Side};
    pub use crate::script::{Kit, Level, Simulation, sources};
}
