//! What one table can hold.

pub const DECKS: usize = 100;
pub const CARDS: usize = 60_000;
pub const STACKS: usize = 50;
pub const SEATS: usize = 25;
pub const HAND: usize = 200;
/// Players and counters that have points.
pub const SCORES: usize = 50;
pub const POINTS: i64 = 1_000_000_000;
/// Characters in the name of a stack, a counter or a non-player.
pub const NAME: usize = 32;
pub const NOTE: usize = 2000;
/// Columns, and rows, of the grid that stacks can be placed on.
pub const GRID: u8 = 10;
