//! The pixels of a picture, put together from stamps: parts that are drawn once and then only copied.

use std::hash::{BuildHasher, Hash, RandomState};
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use tiny_skia::{IntSize, Pixmap};

use super::color::Cloth;
use super::encode::{self, File};
use super::error::PictureError;
use super::geometry::{Rect, WIDTH};
use super::pen::Pen;
use super::photo::Photos;
use super::text::{self, Style};
use crate::cache::Cache;

static STAMPS: LazyLock<Cache<u64, Arc<Stamp>>> = LazyLock::new(|| Cache::new(24 << 20));
/// Keyed at random, so that nobody can craft a card that is taken for another.
static HASHER: LazyLock<RandomState> = LazyLock::new(RandomState::new);

pub(super) struct Canvas<'a> {
    pixmap: Pixmap,
    pub photos: &'a Photos,
    /// How many of its pixels show cards' own pictures.
    pub photographed: f32,
}

impl<'a> Canvas<'a> {
    /// An empty table top.
    pub fn felt(height: f32, cloth: Cloth, photos: &'a Photos) -> Result<Self, PictureError> {
        Self::filled(WIDTH, height, cloth.felt.0, photos)
    }

    pub fn clear(width: f32, height: f32, photos: &'a Photos) -> Result<Self, PictureError> {
        Self::filled(width, height, [0; 4], photos)
    }

    fn filled(width: f32, height: f32, pixel: [u8; 4], photos: &'a Photos) -> Result<Self, PictureError> {
        let size = IntSize::from_wh(width.round() as u32, height.round() as u32).ok_or(PictureError::Size)?;
        let pixels = pixel.repeat(size.width() as usize * size.height() as usize);
        Ok(Self {
            pixmap: Pixmap::from_vec(pixels, size).ok_or(PictureError::Size)?,
            photos,
            photographed: 0.0,
        })
    }

    /// For what is not worth a stamp.
    pub fn pen(&mut self) -> Pen<'_> {
        Pen::new(&mut self.pixmap)
    }

    /// Shows in `area` what `draw` draws from its top left corner. `key` must hold all that the drawing depends on
    /// but the area's size.
    pub fn stamp<D: FnOnce(&mut Pen)>(&mut self, key: impl Hash, area: Rect, draw: D) {
        let (width, height) = (area.width.ceil() as u32, area.height.ceil() as u32);
        // The closure's name keeps two kinds of stamp with equal keys apart.
        let key =
            HASHER.hash_one((std::any::type_name::<D>(), area.width.to_bits(), area.height.to_bits(), key));
        let stamp = STAMPS.get(&key).or_else(|| {
            let mut pixmap = Pixmap::new(width, height)?;
            draw(&mut Pen::new(&mut pixmap));
            let stamp = Arc::new(Stamp::new(pixmap));
            STAMPS.insert(key, Arc::clone(&stamp), stamp.weight());
            Some(stamp)
        });
        if let Some(stamp) = stamp {
            stamp.print(&mut self.pixmap, area.x.round() as usize, area.y.round() as usize);
        }
    }

    pub fn label(&mut self, words: &str, area: Rect, style: Style) {
        self.stamp((words, style), area, |pen| pen.text(words, Rect { x: 0.0, y: 0.0, ..area }, style));
    }

    pub fn label_from_left(&mut self, words: &str, area: Rect, style: Style) {
        self.stamp((words, style), area, |pen| {
            let spare = area.width - text::width(words, area, style);
            pen.text(words, Rect { x: -spare / 2.0, y: 0.0, ..area }, style);
        });
    }

    /// A palette suits what is drawn here, and spoils photographs.
    pub fn encode(&self) -> Result<File, PictureError> {
        let area = self.pixmap.width() as f32 * self.pixmap.height() as f32;
        if self.photographed > area / 10.0 {
            encode::jpeg(&self.pixmap)
        } else {
            encode::palette_png(&self.pixmap)
        }
    }
}

struct Stamp {
    pixmap: Pixmap,
    rows: Vec<Row>,
}

/// Most of a row is clear or opaque, and only the rest is blended.
struct Row {
    inked: Range<usize>,
    opaque: Range<usize>,
}

impl Stamp {
    fn new(pixmap: Pixmap) -> Self {
        let row = |pixels: &[[u8; 4]]| {
            let start = pixels.iter().position(|[.., alpha]| *alpha > 0).unwrap_or(0);
            let end = pixels.iter().rposition(|[.., alpha]| *alpha > 0).map_or(0, |last| last + 1);
            let solid = pixels.iter().position(|[.., alpha]| *alpha == u8::MAX).unwrap_or(start);
            let length = pixels.iter().skip(solid).take_while(|[.., alpha]| *alpha == u8::MAX).count();
            Row { inked: start..end, opaque: solid..solid + length }
        };
        let rows = pixmap.data().as_chunks().0.chunks(pixmap.width() as usize).map(row).collect();
        Self { pixmap, rows }
    }

    fn weight(&self) -> usize {
        size_of::<Self>() + self.pixmap.data().len() + size_of_val(self.rows.as_slice())
    }

    /// What would lie beyond the right or the lower edge is left off.
    fn print(&self, onto: &mut Pixmap, x: usize, y: usize) {
        let width = onto.width() as usize;
        let targets = onto.data_mut().as_chunks_mut().0.chunks_mut(width).skip(y);
        let sources = self.pixmap.data().as_chunks().0.chunks(self.pixmap.width() as usize);
        for ((target, source), Row { inked, opaque }) in targets.zip(sources).zip(&self.rows) {
            let Some(target) = target.get_mut(x..) else { return };
            let room = target.len();
            let mut apply = |span: Range<usize>, with: fn(&mut [[u8; 4]], &[[u8; 4]])| {
                let span = span.start..span.end.min(room);
                if let (Some(target), Some(source)) = (target.get_mut(span.clone()), source.get(span)) {
                    with(target, source);
                }
            };
            apply(inked.start..opaque.start, blend);
            apply(opaque.clone(), <[_]>::copy_from_slice);
            apply(opaque.end..inked.end, blend);
        }
    }
}

/// Both are premultiplied.
fn blend(under: &mut [[u8; 4]], over: &[[u8; 4]]) {
    for (under, &over) in under.iter_mut().zip(over) {
        match over {
            [.., 0] => {}
            [.., u8::MAX] => *under = over,
            [red, green, blue, alpha] => {
                let left = u16::from(u8::MAX - alpha);
                let mix =
                    |over: u8, under: u8| over.saturating_add(((u16::from(under) * left + 127) / 255) as u8);
                let [r, g, b, a] = *under;
                *under = [mix(red, r), mix(green, g), mix(blue, b), mix(alpha, a)];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::color::{GOLD, RED};
    use crate::picture::geometry::rect;

    #[test]
    fn a_stamp_looks_like_drawing_in_place_and_is_drawn_once() {
        let shapes = |pen: &mut Pen| {
            pen.ring(20.0, 20.0, 15.0, 4.0, GOLD);
            pen.disc(30.0, 22.0, 9.0, RED.opacity(0.5));
        };
        let photos = Photos::new();
        let [mut stamped, mut direct] = [(); 2].map(|()| Canvas::felt(60.0, Cloth::GREEN, &photos).unwrap());
        let mut times = 0;
        for (x, y) in [(3.0, 5.0), (100.0, 9.0), (WIDTH - 21.0, 40.0), (WIDTH + 5.0, 0.0)] {
            stamped.stamp((), rect(x, y, 40.0, 40.0), |pen| {
                times += 1;
                shapes(pen);
            });
            shapes(&mut direct.pen().at(x, y, 1.0));
        }
        assert_eq!(times, 1);
        let differences = stamped.pixmap.data().iter().zip(direct.pixmap.data()).map(|(a, b)| a.abs_diff(*b));
        assert!(differences.filter(|difference| *difference > 20).count() < 40);
    }
}
