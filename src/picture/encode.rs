//! Pixels as a file. Every move uploads one, so both its size and the time to make it count.

use bytes::Bytes;
use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageFormat};
use tiny_skia::Pixmap;

use super::error::PictureError;
use super::palette;

const JPEG_QUALITY: u8 = 80;

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub bytes: Bytes,
    pub(super) format: ImageFormat,
}

impl File {
    pub(super) fn new(bytes: Vec<u8>, format: ImageFormat) -> Self {
        Self { bytes: bytes.into_boxed_slice().into(), format }
    }

    /// "png" or "jpg"; a card's own picture may also be "gif" or "webp".
    pub fn extension(&self) -> &'static str {
        self.format.extensions_str().first().unwrap_or(&"png")
    }

    pub fn mime_type(&self) -> &'static str {
        self.format.to_mime_type()
    }
}

pub(super) fn palette_png(pixmap: &Pixmap) -> Result<File, PictureError> {
    let (colors, indexes) = palette::reduce(pixmap.data().as_chunks().0);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colors.as_flattened());
    encoder.set_trns(&[0][..]);
    // Half the size of the fastest setting, for about a millisecond more. Filters only harm a palette's indexes.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&indexes)?;
    writer.finish()?;
    Ok(File::new(file, ImageFormat::Png))
}

/// What is clear comes out black.
pub(super) fn jpeg(pixmap: &Pixmap) -> Result<File, PictureError> {
    let pixels: Vec<[u8; 3]> = pixmap.data().as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    rgb_jpeg(pixels.as_flattened(), pixmap.width(), pixmap.height())
}

pub(super) fn rgb_jpeg(pixels: &[u8], width: u32, height: u32) -> Result<File, PictureError> {
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY).encode(
        pixels,
        width,
        height,
        ExtendedColorType::Rgb8,
    )?;
    Ok(File::new(file, ImageFormat::Jpeg))
}
