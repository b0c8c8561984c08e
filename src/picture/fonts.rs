//! Shapes text and finds its glyphs: in the embedded fonts if they have them all, else in the system's too.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use cosmic_text::fontdb::{Database, Source};
use cosmic_text::{
    Attrs, AttrsList, CacheKey, CacheKeyFlags, Command, Family, FontSystem, LayoutGlyph, ShapeGlyph,
    ShapeLine, Shaping, Stretch, SwashCache, SwashContent, SwashImage, Weight,
};
use tiny_skia::{ColorU8, Path, PathBuilder, Pixmap};

use super::geometry::{Rect, rect};
use crate::cache::Cache;

/// The size at which glyphs are kept; they are scaled from it.
pub(super) const GLYPH_SIZE: f32 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Font {
    Regular,
    Bold,
    Serif,
}

/// A glyph at [`GLYPH_SIZE`], with its origin on the baseline.
pub(super) enum Glyph {
    Outline(Path),
    /// A colour emoji and its place.
    Image(Arc<Pixmap>, Rect),
}

pub(super) struct Fonts {
    system: FontSystem,
    scaler: SwashCache,
    glyphs: Cache<CacheKey, Option<Arc<Glyph>>>,
    may_have_color: bool,
}

// The two stay apart, so that how a text looks never depends on what was drawn before it.
static EMBEDDED: LazyLock<Mutex<Fonts>> = LazyLock::new(|| Mutex::new(Fonts::new(false)));
static INSTALLED: LazyLock<Mutex<Fonts>> = LazyLock::new(|| Mutex::new(Fonts::new(true)));

/// Runs `work` with fonts that can draw `text`, and with `text` less the symbols that no font has.
pub(super) fn with_fonts_for<T>(text: &str, font: Font, work: impl FnOnce(&mut Fonts, &str) -> T) -> T {
    let mut embedded = EMBEDDED.lock().unwrap_or_else(PoisonError::into_inner);
    if text.is_ascii() || missing(&embedded.shape(text, font)).next().is_none() {
        return work(&mut embedded, text);
    }
    drop(embedded);
    let mut installed = INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
    let shaped = installed.shape(text, font);
    let gaps: Vec<_> = missing(&shaped).map(|glyph| glyph.start..glyph.end).collect();
    // A box in place of a letter says that a font is wanting; in place of an emoji it is only clutter.
    let is_kept = |&(at, c): &(usize, char)| c.is_alphanumeric() || !gaps.iter().any(|gap| gap.contains(&at));
    let kept: String = text.char_indices().filter(is_kept).map(|(_, c)| c).collect();
    work(&mut installed, if kept.trim().is_empty() { text } else { kept.trim() })
}

fn missing(line: &ShapeLine) -> impl Iterator<Item = &ShapeGlyph> {
    let words = line.spans.iter().flat_map(|span| &span.words);
    words.flat_map(|word| &word.glyphs).filter(|glyph| glyph.glyph_id == 0)
}

impl Fonts {
    fn new(with_installed: bool) -> Self {
        let mut database = Database::new();
        let files = [
            dejavu::sans_condensed::regular(),
            dejavu::sans_condensed::bold(),
            dejavu::serif_condensed::bold(),
        ];
        for file in files {
            database.load_font_source(Source::Binary(Arc::new(file)));
        }
        if with_installed {
            database.load_system_fonts();
        }
        Self {
            system: FontSystem::new_with_locale_and_db("en-US".to_owned(), database),
            scaler: SwashCache::new(),
            glyphs: Cache::new(1024),
            may_have_color: with_installed,
        }
    }

    /// `text` must be one paragraph: no line breaks or other control characters.
    pub fn shape(&mut self, text: &str, font: Font) -> ShapeLine {
        let (family, weight) = match font {
            Font::Regular => ("DejaVu Sans", Weight::NORMAL),
            Font::Bold => ("DejaVu Sans", Weight::BOLD),
            Font::Serif => ("DejaVu Serif", Weight::BOLD),
        };
        let attrs = Attrs::new().family(Family::Name(family)).weight(weight).stretch(Stretch::SemiCondensed);
        ShapeLine::new(&mut self.system, text, &AttrsList::new(&attrs), Shaping::Advanced, 1)
    }

    /// Nothing for a blank.
    pub fn glyph(&mut self, glyph: &LayoutGlyph) -> Option<Arc<Glyph>> {
        let flags = CacheKeyFlags::DISABLE_HINTING;
        let (key, ..) =
            CacheKey::new(glyph.font_id, glyph.glyph_id, GLYPH_SIZE, (0.0, 0.0), glyph.font_weight, flags);
        if let Some(known) = self.glyphs.get(&key) {
            return known;
        }
        let loaded = self.color_image(key).or_else(|| self.outline(key)).map(Arc::new);
        self.glyphs.insert(key, loaded.clone(), 1);
        loaded
    }

    fn outline(&mut self, key: CacheKey) -> Option<Glyph> {
        let mut path = PathBuilder::new();
        // A font's y axis points up.
        for command in self.scaler.get_outline_commands_uncached(&mut self.system, key)? {
            match command {
                Command::MoveTo(to) => path.move_to(to.x, -to.y),
                Command::LineTo(to) => path.line_to(to.x, -to.y),
                Command::QuadTo(a, to) => path.quad_to(a.x, -a.y, to.x, -to.y),
                Command::CurveTo(a, b, to) => path.cubic_to(a.x, -a.y, b.x, -b.y, to.x, -to.y),
                Command::Close => path.close(),
            }
        }
        path.finish().map(Glyph::Outline)
    }

    fn color_image(&mut self, key: CacheKey) -> Option<Glyph> {
        if !self.may_have_color {
            return None;
        }
        let SwashImage { content: SwashContent::Color, placement, data, .. } =
            self.scaler.get_image_uncached(&mut self.system, key)?
        else {
            return None;
        };
        let mut image = Pixmap::new(placement.width, placement.height)?;
        for (pixel, &[red, green, blue, alpha]) in image.pixels_mut().iter_mut().zip(data.as_chunks().0) {
            *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
        }
        let (left, top) = (placement.left as f32, -(placement.top as f32));
        Some(Glyph::Image(Arc::new(image), rect(left, top, placement.width as f32, placement.height as f32)))
    }
}
