//! Seeded random play, and the properties that hold whatever is played.

mod properties;
mod random;
mod redeal;

pub use random::{Game, people};
