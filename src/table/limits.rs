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
pub const FELT: i16 = 10_000;

/// Cards that one action may move. Gathering a full table into a deck and dealing it again stays within it.
pub const MOVED: usize = 2 * CARDS;
/// Cards that the moves of one button may look through, each counting the piles that it touches.
pub const SEARCHED: usize = 2_000_000;
/// Cards that one action's events may name, which bounds a journal row to about 350 KiB.
pub const TOLD: usize = CARDS + 10_000;
/// Cards, stacks and players that a set-up's buttons may offer to one player, all together.
pub const CHOICES: usize = 1000;

/// The limit that an action would pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Excess {
    #[error("move over {MOVED} cards")]
    Moved,
    #[error("go through over {SEARCHED} cards")]
    Searched,
    #[error("name over {TOLD} cards")]
    Told,
    #[error("give the set-up's buttons over {CHOICES} cards and places to choose from")]
    Choices,
}
