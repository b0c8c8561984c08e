//! Cards' own pictures: decoded within limits, and shrunk to the size at which they are shown.

use std::collections::HashMap;
use std::io::Cursor;

use bytes::Bytes;
use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::Orientation;
use image::{AnimationDecoder, DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use tiny_skia::{ColorU8, Pixmap};

use super::encode::{self, File};
use crate::deck::ImageId;

pub const MAX_PIXELS: u64 = 25_000_000;
const MAX_DECODER_BYTES: u64 = 100 << 20;
/// Twice what Discord shows, for screens with small pixels.
const LONGEST_SIDE: u32 = 800;
/// A file up to this size gains too little from being encoded again.
const LIGHT_FILE: usize = 160 << 10;

pub type Photos = HashMap<ImageId, Photo>;

/// A card's own picture, small enough to send in a moment and to draw from.
#[derive(Clone, Debug)]
pub struct Photo {
    pub file: File,
    /// The original moves, which `file` does not.
    pub was_animated: bool,
}

impl Photo {
    /// Can take a second. Nothing if the file is damaged or huge.
    pub fn shrink(original: &Bytes) -> Option<Self> {
        let format = image::guess_format(original).ok()?;
        let (mut image, orientation) = decode(original)?;
        let fits = image.width().max(image.height()) <= LONGEST_SIDE;
        if fits && original.len() <= LIGHT_FILE {
            // Copied, since it may be a part of a whole upload.
            return Some(Self { file: File::new(original.to_vec(), format), was_animated: false });
        }
        if !fits {
            image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
        }
        image.apply_orientation(orientation);
        let is_clear_in_parts =
            image.has_alpha() && image.to_rgba8().pixels().any(|pixel| pixel.0[3] < u8::MAX);
        let as_png =
            is_clear_in_parts.then(|| png(&image)).flatten().filter(|file| file.bytes.len() <= LIGHT_FILE);
        let file = as_png.or_else(|| jpeg_on_white(image))?;
        Some(Self { file, was_animated: is_animated(original, format) })
    }

    /// The original as a file to send, if it is in a format that is known.
    pub fn whole(original: Bytes) -> Option<File> {
        Some(File { format: image::guess_format(&original).ok()?, bytes: original })
    }

    /// Its pixels, with no side longer than `side`.
    pub(super) fn pixels(&self, side: u32) -> Option<Pixmap> {
        let (mut image, orientation) = decode(&self.file.bytes)?;
        if image.width().max(image.height()) > side {
            image = image.thumbnail(side, side);
        }
        image.apply_orientation(orientation);
        let image = image.into_rgba8();
        let mut pixmap = Pixmap::new(image.width(), image.height())?;
        for (pixel, &[red, green, blue, alpha]) in pixmap.pixels_mut().iter_mut().zip(image.as_chunks().0) {
            *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        }
        Some(pixmap)
    }
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODER_BYTES);
    limits
}

fn decode(file: &[u8]) -> Option<(DynamicImage, Orientation)> {
    let mut reader = ImageReader::new(Cursor::new(file)).with_guessed_format().ok()?;
    reader.limits(limits());
    let mut decoder = reader.into_decoder().ok()?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if !(1..=MAX_PIXELS).contains(&pixels) || decoder.total_bytes() > MAX_DECODER_BYTES {
        return None;
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Some((DynamicImage::from_decoder(decoder).ok()?, orientation))
}

fn is_animated(file: &[u8], format: ImageFormat) -> bool {
    match format {
        ImageFormat::Gif => GifDecoder::new(Cursor::new(file)).is_ok_and(|mut gif| {
            gif.set_limits(limits()).is_ok() && gif.into_frames().nth(1).is_some_and(|frame| frame.is_ok())
        }),
        ImageFormat::WebP => WebPDecoder::new(Cursor::new(file)).is_ok_and(|webp| webp.has_animation()),
        _ => false,
    }
}

fn png(image: &DynamicImage) -> Option<File> {
    let mut file = Cursor::new(Vec::new());
    image.to_rgba8().write_to(&mut file, ImageFormat::Png).ok()?;
    Some(File::new(file.into_inner(), ImageFormat::Png))
}

fn jpeg_on_white(image: DynamicImage) -> Option<File> {
    let image = image.into_rgba8();
    let on_white = |&[red, green, blue, alpha]: &[u8; 4]| {
        let dimmed = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        let white = u8::MAX - alpha;
        [dimmed.red() + white, dimmed.green() + white, dimmed.blue() + white]
    };
    let pixels: Vec<[u8; 3]> = image.as_chunks().0.iter().map(on_white).collect();
    encode::rgb_jpeg(pixels.as_flattened(), image.width(), image.height()).ok()
}
