//! Transcripts of play, against the real program and the loopback stand-in.

mod game;
mod library;
mod operating;
mod support;
