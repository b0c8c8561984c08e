//! What is said around a game. Its board and its hands are scenes.

pub mod pages;
pub mod records;
#[cfg(test)]
mod tests;
