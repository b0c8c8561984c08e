//! Game files: card games whose rules are written in Lua, and run by Luau. Pure but for a guard on time: chance is an argument.
//!
//! Rust owns the cards, the chance and what each seat sees. A file is a coroutine that yields whenever it wants any of them, and a
//! `Run` answers it. A coroutine cannot be stored, so a [`Match`] keeps a *checkpoint*, which is plain data from the start of the
//! round or turn, and the answers and outcomes of chance since. Each move replays those, and goes on to the next decision.
//!
//! What must hold:
//! - A file reaches nothing but its own match. All that outlasts a run in a Lua state is frozen or cleared.
//! - The same checkpoint and entries give the same table, in this release and every later one. So a match keeps the versions of
//!   its file and of `library.lua`, and what `boot.lua` and the primitives do may be added to but never changed.
//! - A failure changes nothing.
//! - A computer is given only a [`View`]. It makes up deals that agree with it, and plays those.

mod asking;
mod check;
mod computer;
mod decision;
mod extras;
mod flaw;
mod header;
mod ids;
mod kept;
mod kit;
pub mod limits;
mod memory;
mod played;
mod primitives;
mod record;
mod run;
mod sampler;
mod simulate;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod trace;
mod values;
mod view;
mod vm;

pub use check::{Finding, check};
pub use computer::{Computer, Level};
pub use decision::{Choice, Mode, Picks, Question};
pub use flaw::Flaw;
pub use header::read;
pub use ids::{CardId, ZoneId};
pub use kept::Data;
pub use kit::{Kit, Owner, sources};
pub use played::{Change, Match, Position};
pub use simulate::Simulation;
pub use table::{Lying, Seen};
pub use text::{Event, Happened, Part, Text};
pub use view::{Place, View};

/// What an editor and luacheck need to know of the names that a file can use.
pub const DEFINITIONS: &str = include_str!("definitions.lua");

/// The source of all chance.
pub type Rng = rand::rngs::StdRng;
