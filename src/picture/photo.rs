//! Decodes cards' own pictures, within limits, and keeps small copies of the latest.

use std::hash::{BuildHasher, RandomState};
use std::io::Cursor;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use image::{DynamicImage, ImageDecoder, ImageReader, Limits};
use tiny_skia::{ColorU8, Pixmap};

use super::cache::Cache;

const MAX_FILE_BYTES: usize = 16 << 20;
pub const MAX_PIXELS: u64 = 25_000_000;
const MAX_DECODER_BYTES: u64 = 96 << 20;

/// The file's hash and the card width that the copy is for. A file that cannot be read is remembered too.
type Thumbnails = Cache<(u64, u32), Option<Arc<Pixmap>>>;

static THUMBNAILS: LazyLock<Mutex<Thumbnails>> = LazyLock::new(|| Mutex::new(Cache::new(128)));
/// Keyed at random, so that nobody can craft a file that is taken for another.
static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

/// The picture in `file`, reduced to suit a card that is `card_width` pixels wide.
pub(super) fn thumbnail(file: &[u8], card_width: f32) -> Option<Arc<Pixmap>> {
    if file.len() > MAX_FILE_BYTES {
        return None;
    }
    let thumbnails = || THUMBNAILS.lock().unwrap_or_else(PoisonError::into_inner);
    let width = if card_width > 120.0 { 220 } else { 110 };
    let key = (HASHER.hash_one(file), width);
    if let Some(known) = thumbnails().get(&key) {
        return known;
    }
    let thumbnail = decode(file, width).map(Arc::new);
    thumbnails().insert(key, thumbnail.clone());
    thumbnail
}

fn decode(file: &[u8], card_width: u32) -> Option<Pixmap> {
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format().ok()?;
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    reader.limits(limits);
    let mut decoder = reader.into_decoder().ok()?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if !(1..=MAX_PIXELS).contains(&pixels) || decoder.total_bytes() > MAX_DECODER_BYTES {
        return None;
    }
    let orientation = decoder.orientation().ok();
    let mut image = DynamicImage::from_decoder(decoder).ok()?;
    let side = card_width * 3 / 2;
    if width.max(height) > side {
        image = image.thumbnail(side, side);
    }
    if let Some(orientation) = orientation {
        image.apply_orientation(orientation);
    }
    let image = image.into_rgba8();
    let mut pixmap = Pixmap::new(image.width(), image.height())?;
    for (pixel, &image::Rgba([red, green, blue, alpha])) in pixmap.pixels_mut().iter_mut().zip(image.pixels())
    {
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    Some(pixmap)
}
