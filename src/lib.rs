//! Cutdeck: a Discord bot for playing with cards.

pub mod deck;
mod ids;
pub mod kittens;
pub mod picture;
