//! Rectangles, grid tracks and the measures that every layout shares.

use std::collections::BTreeMap;

/// Of a picture of several cards, in pixels: twice the 400 at which Discord shows it.
pub(super) const WIDTH: f32 = 800.0;
/// Between the picture's edge and its content.
pub(super) const MARGIN: f32 = 16.0;
pub(super) const INNER_WIDTH: f32 = WIDTH - 2.0 * MARGIN;
/// A card's height, in card widths.
pub(super) const CARD_HEIGHT: f32 = 1.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

pub(super) const fn rect(x: f32, y: f32, width: f32, height: f32) -> Rect {
    Rect { x, y, width, height }
}

/// The place of an upright card.
pub(super) const fn card_rect(x: f32, y: f32, width: f32) -> Rect {
    rect(x, y, width, width * CARD_HEIGHT)
}

impl Rect {
    pub fn right(self) -> f32 {
        self.x + self.width
    }

    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub fn center(self) -> (f32, f32) {
        (self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn inset(self, x: f32, y: f32) -> Self {
        rect(self.x + x, self.y + y, self.width - 2.0 * x, self.height - 2.0 * y)
    }

    pub fn moved(self, x: f32, y: f32) -> Self {
        rect(self.x + x, self.y + y, self.width, self.height)
    }
}

/// The columns, or the rows, of a grid. Each is as large as its largest cell, and a run of unused ones
/// shrinks to a small gap.
pub(super) struct Tracks {
    spans: BTreeMap<u8, (f32, f32)>,
    pub length: f32,
}

impl Tracks {
    const GAP: f32 = 0.45;

    /// Takes each cell's track and its size in card widths.
    pub fn new(cells: impl IntoIterator<Item = (u8, f32)>) -> Self {
        let mut spans = BTreeMap::new();
        for (track, size) in cells {
            let (_, largest) = spans.entry(track).or_insert((0.0, 0.0));
            *largest = size.max(*largest);
        }
        let mut length = 0.0;
        let mut previous = None;
        for (&track, (start, size)) in &mut spans {
            if previous.is_some_and(|previous| track - previous > 1) {
                length += Self::GAP;
            }
            *start = length;
            length += *size;
            previous = Some(track);
        }
        Self { spans, length }
    }

    /// A track's start and size.
    pub fn span(&self, track: u8) -> (f32, f32) {
        self.spans.get(&track).copied().unwrap_or_default()
    }
}

/// Places `count` boxes of one size in centred rows, each `pitch` (across, down) from the last.
pub(super) fn centered_rows(count: usize, columns: usize, size: (f32, f32), pitch: (f32, f32)) -> Vec<Rect> {
    let place = |index: usize| {
        let (row, column) = (index / columns, index % columns);
        let in_row = columns.min(count - row * columns);
        let left = (WIDTH - size.0 - pitch.0 * (in_row - 1) as f32) / 2.0;
        rect(left + pitch.0 * column as f32, pitch.1 * row as f32, size.0, size.1)
    };
    (0..count).map(place).collect()
}

/// The columns needed to spread `count` things evenly over as few rows as `most` columns allow.
pub(super) fn even_columns(count: usize, most: usize) -> usize {
    count.div_ceil(count.div_ceil(most).max(1)).max(1)
}

/// The lowest edge among `rects`, or 0.
pub(super) fn lowest(rects: &[Rect]) -> f32 {
    rects.iter().map(|rect| rect.bottom()).fold(0.0, f32::max)
}
