//! The game's messages. Public ones are made from a `PublicView` alone.

mod board;
pub mod catalogue;
mod control;
pub mod hand;
mod lobby;
mod offers;
pub mod pages;
mod pictures;
mod placement;
#[cfg(test)]
mod tests;
mod words;

pub use board::{board, window_notice};
pub use control::{CardKey, GameControl, HandPage, LobbyControl, Picking};
pub use placement::Placement;

const COLOR: u32 = 0xe8_64_2c;
