//! The table's rules, one by one and under seeded random play.

mod access;
mod cards;
mod evening;
mod felt;
mod guests;
mod properties;
mod random;
mod redeal;
mod secrecy;
mod setup_moves;
mod setups;
mod shipped;
mod stage;
mod turns;

pub use random::{Game, people};
