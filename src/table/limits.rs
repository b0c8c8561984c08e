//! What one table can hold.

pub const DECKS: usize = 100;
pub const CARDS: usize = 60_000;
pub const STACKS: usize = crate::deck::limits::MAX_STACKS;
pub const SEATS: usize = crate::deck::limits::MAX_PLAYERS as usize;
pub const HAND: usize = 200;
/// Players and counters that have points.
pub const SCORES: usize = 50;
pub const POINTS: i64 = 1_000_000_000;
/// Characters in the name of a stack, a counter or a non-player.
pub const NAME: usize = 32;
pub const NOTE: usize = 2000;
/// Columns, and rows, of the grid that stacks can be placed on.
pub const GRID: u8 = 10;
/// Dice in one roll, and the sides of one.
pub const DICE: u16 = 100;
pub const SIDES: u16 = 10_000;
/// Counters on one card.
pub const COUNTERS: u8 = 99;
/// Rounds that the score sheet lists. Earlier ones still count.
pub const ROUNDS: usize = 50;
/// How far the felt reaches each way.
pub const FELT: u16 = 10_000;
