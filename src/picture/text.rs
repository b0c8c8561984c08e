//! Fits text into a box, by wrapping it, shrinking it and at last cutting it short.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use cosmic_text::{Align, Hinting, LayoutLine, ShapeLine, Wrap};
use tiny_skia::{Path, PathBuilder, Pixmap, Transform};

use super::color::Color;
use super::fonts::{Font, Fonts, GLYPH_SIZE, Glyph, with_fonts_for};
use super::geometry::{Rect, rect};
use super::pen::Pen;
use crate::cache::Cache;

/// More than any box can show.
const MAX_CHARS: usize = 300;
// In ems.
const LINE_HEIGHT: f32 = 1.12;
const BASELINE: f32 = 0.91;
/// Marks that are piled further than this from the baseline would leave the box.
const MAX_RISE: f32 = 0.5;

/// How a text is set. It is centred in its box.
#[derive(Clone, Copy)]
pub(super) struct Style {
    font: Font,
    size: f32,
    smallest: f32,
    color: Color,
}

impl Style {
    pub fn regular(size: f32, color: Color) -> Self {
        Self { font: Font::Regular, size, smallest: size * 0.7, color }
    }

    pub fn bold(size: f32, color: Color) -> Self {
        Self { font: Font::Bold, ..Self::regular(size, color) }
    }

    pub fn serif(size: f32, color: Color) -> Self {
        Self { font: Font::Serif, ..Self::regular(size, color) }
    }

    /// Lets the text shrink this far before it is cut short.
    pub fn down_to(self, smallest: f32) -> Self {
        Self { smallest, ..self }
    }
}

impl Hash for Style {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Self { font, size, smallest, color } = self;
        (font, size.to_bits(), smallest.to_bits(), color).hash(state);
    }
}

/// A text, set in a box whose centre is the origin.
struct Block {
    outlines: Option<Path>,
    images: Vec<(Arc<Pixmap>, Rect)>,
    width: f32,
}

/// The text, its font, and the bits of its sizes and of its box's.
type BlockKey = (String, Font, [u32; 4]);

static BLOCKS: LazyLock<Cache<BlockKey, Arc<Block>>> = LazyLock::new(|| Cache::new(2 << 20));

impl Pen<'_> {
    pub fn text(&mut self, text: &str, area: Rect, style: Style) {
        let block = block(text, area, style);
        let (x, y) = area.center();
        let mut pen = self.at(x, y, 1.0);
        if let Some(outlines) = &block.outlines {
            pen.fill_path(outlines, style.color);
        }
        for (image, place) in &block.images {
            pen.image(image, *place, *place, 0.0);
        }
    }

    /// Draws text on a pill that is centred in `area` and no wider than the text needs.
    pub fn pill(&mut self, text: &str, area: Rect, style: Style, fill: Color) {
        let padding = area.height * 0.28;
        let inner = area.inset(padding, 0.0);
        let width = (width(text, inner, style) + 2.0 * padding).max(area.height).min(area.width);
        self.rounded(area.inset((area.width - width) / 2.0, 0.0), area.height / 2.0, fill);
        self.text(text, inner, style);
    }
}

/// How wide a text is once it is fitted into `area`.
pub(super) fn width(text: &str, area: Rect, style: Style) -> f32 {
    block(text, area, style).width
}

fn block(text: &str, area: Rect, style: Style) -> Arc<Block> {
    let key =
        (one_line(text), style.font, [style.size, style.smallest, area.width, area.height].map(f32::to_bits));
    if let Some(known) = BLOCKS.get(&key) {
        return known;
    }
    let block = Arc::new(with_fonts_for(&key.0, style.font, |fonts, text| {
        let (size, lines) = fit(fonts, text, area, style);
        set(fonts, size, &lines)
    }));
    let points = block.outlines.as_ref().map_or(0, |path| size_of_val(path.points()));
    let images: usize = block.images.iter().map(|(image, _)| image.data().len()).sum();
    BLOCKS.insert(key, Arc::clone(&block), size_of::<Block>() + MAX_CHARS + points + images);
    block
}

/// Turns line breaks and control characters into spaces, and drops the controls that reorder text.
fn one_line(text: &str) -> String {
    let reorders = |c: &char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let start: String = text.trim_start().chars().take(MAX_CHARS).filter(|c| !reorders(c)).collect();
    let words = start.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// The font size and the lines. No lines, if not even an ellipsis fits.
fn fit(fonts: &mut Fonts, text: &str, area: Rect, style: Style) -> (f32, Vec<LayoutLine>) {
    let lines_at = |shaped: &ShapeLine, size: f32, wrap: Wrap| {
        let lines = shaped.layout(size, Some(area.width), wrap, Some(Align::Left), None, Hinting::Disabled);
        let fits = lines.len() as f32 * LINE_HEIGHT * size <= area.height
            && lines.iter().all(|line| line.w <= area.width);
        fits.then_some((size, lines))
    };
    let shaped = fonts.shape(text, style.font);
    let shrinking = std::iter::successors(Some(style.size), |size| Some(size * 0.94));
    let mut sizes = shrinking.take_while(|&size| size > style.smallest).chain([style.smallest]);
    let whole = sizes.find_map(|size| lines_at(&shaped, size, Wrap::Word));
    if let Some(fitted) = whole.or_else(|| lines_at(&shaped, style.smallest, Wrap::WordOrGlyph)) {
        return fitted;
    }
    let mut longest = (style.smallest, Vec::new());
    let (mut low, mut high) = (0, text.chars().count());
    while low < high {
        let kept = low.midpoint(high);
        let start: String = text.chars().take(kept).collect();
        let shaped = fonts.shape(&format!("{}…", start.trim_end()), style.font);
        match lines_at(&shaped, style.smallest, Wrap::WordOrGlyph) {
            Some(fitted) => (longest, low) = (fitted, kept + 1),
            None => high = kept,
        }
    }
    longest
}

fn set(fonts: &mut Fonts, size: f32, lines: &[LayoutLine]) -> Block {
    let mut outlines = PathBuilder::new();
    let mut images = Vec::new();
    let scale = size / GLYPH_SIZE;
    let top = -(lines.len() as f32) * LINE_HEIGHT / 2.0;
    for (row, line) in lines.iter().enumerate() {
        let baseline = (top + row as f32 * LINE_HEIGHT + BASELINE) * size;
        let start = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
        for glyph in line.glyphs.iter().filter(|glyph| glyph.y_offset.abs() <= MAX_RISE) {
            let x = glyph.x - start - line.w / 2.0 + glyph.x_offset * size;
            let y = baseline + glyph.y - glyph.y_offset * size;
            match fonts.glyph(glyph).as_deref() {
                Some(Glyph::Outline(path)) => {
                    if let Some(path) =
                        path.clone().transform(Transform::from_row(scale, 0.0, 0.0, scale, x, y))
                    {
                        outlines.push_path(&path);
                    }
                }
                Some(Glyph::Image(image, at)) => {
                    let place = rect(at.x * scale, at.y * scale, at.width * scale, at.height * scale);
                    images.push((Arc::clone(image), place.moved(x, y)));
                }
                None => {}
            }
        }
    }
    Block { outlines: outlines.finish(), images, width: lines.iter().map(|line| line.w).fold(0.0, f32::max) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::color::INK;
    use crate::picture::tests::awkward_texts;

    #[test]
    fn text_stays_in_its_box() {
        for text in awkward_texts() {
            for area in [rect(0.0, 0.0, 120.0, 24.0), rect(0.0, 0.0, 60.0, 90.0), rect(0.0, 0.0, 4.0, 4.0)] {
                let block = block(&text, area, Style::bold(20.0, INK));
                let Some(ink) = block.outlines.as_ref().map(Path::bounds) else { continue };
                // Accents and italic tails may overhang a little, as they do in print.
                assert!(ink.right().max(-ink.left()) <= area.width / 2.0 + 10.0, "{text:?} is too wide");
                assert!(ink.bottom().max(-ink.top()) <= area.height / 2.0 + 14.0, "{text:?} is too tall");
            }
        }
    }

    #[test]
    fn a_long_name_is_shrunk_before_it_is_cut_short() {
        let shown = |text: &str| {
            let area = rect(0.0, 0.0, 100.0, 24.0);
            let (size, lines) = with_fonts_for(text, Font::Bold, |fonts, text| {
                fit(fonts, text, area, Style::bold(20.0, INK))
            });
            (size, lines[0].glyphs.len())
        };
        assert_eq!(shown("Trick"), (20.0, 5));
        assert!(matches!(shown("Community"), (14.0..20.0, 9)));
        assert!(matches!(shown("Community cards of the second round"), (14.0, 8..16)));
    }

    #[test]
    fn accents_cyrillic_and_greek_have_glyphs_in_every_font() {
        for font in [Font::Regular, Font::Bold, Font::Serif] {
            let shaped =
                with_fonts_for("ascii", font, |embedded, _| embedded.shape("Żółć ñ Колода Τράπουλα", font));
            let lines = shaped.layout(10.0, None, Wrap::None, None, None, Hinting::Disabled);
            assert_eq!(lines[0].glyphs.iter().filter(|glyph| glyph.glyph_id != 0).count(), 22);
        }
    }
}
