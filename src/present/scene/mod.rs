//! Scenes as messages: the public board, one player's hand, and the dialogs that offers open. Nothing here knows
//! a game.

mod board;
mod controls;
mod dialog;
mod hand;
mod hand_controls;
mod held;
mod page;
pub mod words;

pub use board::board;
pub use controls::button;
pub use dialog::{Opened, open, way_to};
pub use hand::{hand, read_cards};
pub use held::select;
pub use page::page;
