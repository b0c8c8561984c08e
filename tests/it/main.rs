//! Transcripts of play, against the real program and the loopback stand-in.

// Clippy lets tests panic, and this tells it that their helpers are test code too.
#![cfg(test)]

mod decks;
mod game;
mod library;
mod live;
mod operating;
mod project;
mod setups;
mod story;
mod support;
mod table;
