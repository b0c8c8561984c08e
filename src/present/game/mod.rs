//! What is said around a game. Its board and its hands are scenes.

pub mod pages;
#[cfg(test)]
mod tests;
