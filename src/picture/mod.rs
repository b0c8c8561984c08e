//! Draws scenes and cards as picture files. It knows no rules, though `card/` holds the art of the built-in decks.
//!
//! A [`Drawing`] holds only what will show, and its id is a hash of that. So an edit whose drawing has the same id keeps the file
//! that the message has, and a browser keeps a face for good. Rendering is synchronous, so do it off the async threads.
//!
//! A picture is put together from stamps: faces, plates and labels, which are drawn once at each size and then copied. It is 800
//! pixels wide, twice what Discord shows, and goes as a palette PNG, or as a JPEG if a tenth of it is cards' own pictures.

mod board;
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

pub use card::tab;
pub use drawing::{Drawing, DrawingId};
pub use encode::File;
pub use photo::{MAX_PIXELS, Photo, Photos};
