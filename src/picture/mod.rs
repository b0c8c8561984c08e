//! Draws scenes as PNG files.

mod scene;

pub use scene::{
    Art, CardFace, Front, GameScene, PileScene, Scene, SeatScene, Slot, SpreadScene, Suit, TableScene,
};

/// Why a scene could not be drawn.
#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("the picture has no valid size")]
    Size,
    #[error("the picture could not be encoded: {0}")]
    Encode(#[from] png::EncodingError),
}

/// Draws the felt of a scene; nothing lies on it yet.
pub fn render(_scene: &Scene) -> Result<Vec<u8>, PictureError> {
    let mut felt = tiny_skia::Pixmap::new(100, 60).ok_or(PictureError::Size)?;
    felt.fill(tiny_skia::Color::from_rgba8(0x1b, 0x60, 0x45, 0xff));
    Ok(felt.encode_png()?)
}
