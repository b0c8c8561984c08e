//! What is said around a game. Its board and its hands are scenes.

pub mod catalogue;
mod control;
pub mod pages;
#[cfg(test)]
mod tests;

pub use control::{CardKey, GameControl, HandPage, LobbyControl};
