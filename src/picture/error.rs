//! Why a picture could not be drawn.

#[derive(Debug, thiserror::Error)]
pub enum PictureError {
    #[error("a picture has room for {limit} {what}")]
    TooMany { what: &'static str, limit: usize },
    #[error("the picture has no valid size")]
    Size,
    #[error("the picture could not be encoded: {0}")]
    Png(#[from] png::EncodingError),
    #[error("the picture could not be encoded: {0}")]
    Jpeg(#[from] image::ImageError),
}

pub(super) fn check_room(count: usize, limit: usize, what: &'static str) -> Result<(), PictureError> {
    if count > limit { Err(PictureError::TooMany { what, limit }) } else { Ok(()) }
}
