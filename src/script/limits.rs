//! What a game file may take. `docs/game-reference.md` states each of these.
//!
//! A *step* is a call, a return, a pass through a loop or a move within a pattern. Counting those makes a replay agree with the
//! run that it repeats, however busy the machine is.

use std::time::Duration;

pub const SOURCE_BYTES: usize = 64 << 10;
/// Beyond what the cards take.
pub const MEMORY: usize = 8 << 20;
/// From one decision to the next.
pub const STEPS_FOR_A_MOVE: u64 = 1_000_000;
/// From one checkpoint to the next, since a move replays all of that.
pub const STEPS_BETWEEN_CHECKPOINTS: u64 = 5_000_000;
pub const ENTRIES_BETWEEN_CHECKPOINTS: usize = 2000;
/// One step can copy megabytes, so time guards against a file that does little else. Running out of it refuses a move, and can
/// never change what a move does.
pub const LONGEST_RUN: Duration = Duration::from_secs(2);

pub const PLAYERS: u8 = 12;
pub const ZONES: usize = 20;
pub const OPTIONS: usize = 8;
pub const CHOICES_OF_AN_OPTION: usize = 12;
pub const COUNTERS: usize = 12;
pub const NAME: usize = 32;
pub const RULES: usize = 3000;
/// Of a larger deck, a match uses this many, evenly spread.
pub const CARDS_OF_A_DECK: usize = 1000;
pub const DECKS: usize = 4;
pub const PACKS: u8 = 4;

pub const CHOICES: usize = 500;
/// Characters in one sentence, note or label.
pub const TEXT: usize = 1500;
pub const MARK: usize = 16;
pub const NOTES: usize = 4;
/// The latest private lines that a seat is shown.
pub const WHISPERS: usize = 6;
/// The latest lines of one move that reach the log.
pub const EVENTS: usize = 40;
/// Values in `state`, the seats and the teams together, with every 16 bytes of a string counting as one more.
pub const KEPT_VALUES: usize = 5000;
pub const KEPT_DEPTH: usize = 8;
pub const SCORE: i64 = 1_000_000_000;
/// The latest rounds that the score sheet holds.
pub const ROUNDS_ON_THE_SHEET: usize = 500;
pub const LONGEST_WINDOW: u32 = 3600;
