//! Cutdeck: a Discord bot for playing with cards.

pub mod deck;
mod ids;
pub mod picture;
