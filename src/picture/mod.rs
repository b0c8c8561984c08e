//! Draws scenes as PNG files.
//!
//! Drawing is synchronous, so call it off the async threads. Equal scenes give equal bytes.

mod cache;
mod canvas;
mod card;
mod cats;
mod color;
mod fonts;
mod fronts;
mod game;
mod geometry;
mod hand;
mod kinds;
mod photo;
mod piles;
mod playing;
mod scene;
mod seats;
mod spread;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use photo::MAX_PIXELS;
pub use scene::{
    Art, CardFace, Front, GameScene, PileScene, Scene, SeatScene, Slot, SpreadScene, Suit, TableScene,
};

const MAX_PILES: usize = 150;
const MAX_SEATS: usize = 50;
const MAX_COUNTERS: usize = 60;
const MAX_SLOTS: usize = 50;

/// Why a scene could not be drawn.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("a picture has room for {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("the picture has no valid size")]
    Size,
    #[error("the picture could not be encoded: {0}")]
    Encode(#[from] png::EncodingError),
}

/// Draws a scene as a PNG file, 1000 pixels wide and as tall as it needs to be.
pub fn render(scene: &Scene) -> Result<Vec<u8>, PictureError> {
    let canvas = match scene {
        Scene::Table(table) => {
            check_room(table.piles.len(), MAX_PILES, "stacks")?;
            check_room(table.seats.len(), MAX_SEATS, "seats")?;
            check_room(table.counters.len(), MAX_COUNTERS, "counters")?;
            table::draw(table)
        }
        Scene::Spread(spread) => {
            check_room(spread.slots.len(), MAX_SLOTS, "cards in a spread")?;
            spread::draw(spread)
        }
        Scene::Game(game) => {
            check_room(game.seats.len(), MAX_SEATS, "seats")?;
            game::draw(game)
        }
        Scene::Hand(cards) => hand::draw(cards),
    };
    canvas?.encode()
}

fn check_room(count: usize, limit: usize, what: &'static str) -> Result<(), PictureError> {
    if count > limit { Err(PictureError::TooMany { what, limit }) } else { Ok(()) }
}
