//! Draws scenes and cards as picture files. It knows no game.
//!
//! A [`Drawing`] is quick to make and to compare. Rendering it is synchronous, so do that off the async threads.

mod board;
mod cache;
mod canvas;
mod card;
mod color;
mod drawing;
mod encode;
mod error;
mod fonts;
mod geometry;
mod hand;
mod palette;
mod pen;
mod photo;
mod print;
mod spread;
#[cfg(test)]
mod tests;
mod text;

pub use cache::Cache;
pub use drawing::{Drawing, DrawingId};
pub use encode::File;
pub use photo::{MAX_PIXELS, Photo, Photos};
