//! Lays out a table's piles: tries card sizes and ways to fan, and keeps what will be easiest to read.

use std::collections::HashSet;

use super::card::{CARD, STRIP};
use super::geometry::{CARD_HEIGHT, INNER_WIDTH, Rect, Tracks, WIDTH, card_rect, rect};
use super::scene::{CardFace, PileScene};

const GRID_SIZE: u8 = 10;
const LARGEST_CARD: f32 = 190.0;
const SMALLEST_CARD: f32 = 24.0;

// In card widths.
const SIDE: f32 = 0.12;
const ABOVE: f32 = 0.1;
const ABOVE_WITH_AUTHORS: f32 = 0.34;
const BELOW: f32 = 0.45;
const APART: f32 = 1.06;
const BACKS: f32 = 0.12;
const PACKED_WIDTH: f32 = 2.2;

/// Where one pile goes, in pixels from the top of the piles.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    /// Holds the cards, their authors, the size and the name.
    pub bounds: Rect,
    /// The lowest card that is drawn.
    pub first: Rect,
    pub fan: Fan,
}

/// How many of a pile's top cards are drawn, and how many card widths apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fan {
    pub shown: usize,
    pub step: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// The cards of a short fan lie side by side.
    Open,
    Overlapping,
    /// A fan shows only its top few cards.
    Packed,
}

/// What the layout needs to know of a pile.
struct Shape {
    cards: usize,
    least_step: f32,
    above: f32,
    cell: Option<(u8, u8)>,
}

impl Shape {
    /// A cell that is taken or off the grid counts as none.
    fn of(pile: &PileScene, taken: &mut HashSet<(u8, u8)>) -> Self {
        let cards = if pile.fanned { pile.cards.len().max(1) } else { 1 };
        let drawn = || pile.cards.iter().rev().take(cards);
        let has_authors = drawn().any(|(_, author)| author.is_some());
        let only_backs = drawn().all(|(face, _)| matches!(face, CardFace::Back { .. }));
        Self {
            cards,
            least_step: if only_backs && !has_authors { BACKS } else { STRIP / CARD.width },
            above: if has_authors { ABOVE_WITH_AUTHORS } else { ABOVE },
            cell: pile.cell.filter(|&cell| cell.0.max(cell.1) < GRID_SIZE && taken.insert(cell)),
        }
    }

    fn fan(&self, spacing: Spacing, room: f32) -> Fan {
        let room = room - 2.0 * SIDE;
        let apart = Fan { shown: self.cards, step: APART };
        if spacing == Spacing::Open && self.least_step > BACKS && self.cards <= 7 && apart.width() <= room {
            return apart;
        }
        let room = if spacing == Spacing::Packed { room.min(PACKED_WIDTH) } else { room };
        Fan { shown: self.cards.min(1 + ((room - 1.0) / self.least_step) as usize), step: self.least_step }
    }

    /// How much of what the pile has to say a fan shows, from 0 to 1.
    fn clarity(&self, fan: Fan) -> f32 {
        if self.least_step <= BACKS || self.cards == 1 {
            return 1.0;
        }
        let overlap = if fan.step < APART && self.cards <= 7 { 0.55 } else { 1.0 };
        overlap * fan.shown as f32 / self.cards as f32
    }
}

impl Fan {
    pub fn width(self) -> f32 {
        1.0 + self.step * self.shown.saturating_sub(1) as f32
    }

    fn outer_width(self) -> f32 {
        self.width() + 2.0 * SIDE
    }
}

pub(super) struct Layout {
    /// One for each pile, in order.
    pub places: Vec<Place>,
    pub height: f32,
}

/// Chat apps shrink a tall picture, so a layout that is taller than `comfortable_height` gains nothing.
pub(super) fn lay_out(piles: &[PileScene], comfortable_height: f32) -> Layout {
    let mut taken = HashSet::new();
    let shapes: Vec<Shape> = piles.iter().map(|pile| Shape::of(pile, &mut taken)).collect();
    let widths = std::iter::successors(Some(LARGEST_CARD), |width| Some((width * 0.96).floor()));
    let mut best = (0.0, Layout { places: Vec::new(), height: 0.0 });
    for card_width in widths.take_while(|&width| width >= SMALLEST_CARD) {
        // No layout scores more than its card width.
        if card_width <= best.0 {
            break;
        }
        for spacing in [Spacing::Open, Spacing::Overlapping, Spacing::Packed] {
            let Some(layout) = arrange(&shapes, card_width, spacing) else { continue };
            let clarities = shapes.iter().zip(&layout.places).map(|(shape, place)| shape.clarity(place.fan));
            let clarity = 0.25 + 0.75 * clarities.fold(1.0, f32::min);
            let score = card_width * clarity / (layout.height / comfortable_height).max(1.0).powf(1.2);
            if score > best.0 {
                best = (score, layout);
            }
        }
    }
    best.1
}

/// Piles without a cell come first, in rows; the grid lies below them. Nothing if the grid is too wide.
fn arrange(shapes: &[Shape], card_width: f32, spacing: Spacing) -> Option<Layout> {
    let room = INNER_WIDTH / card_width;
    let items = || shapes.iter().enumerate().map(|(index, shape)| (index, shape, shape.fan(spacing, room)));
    let gridded = || items().filter_map(|(index, shape, fan)| Some((index, shape, fan, shape.cell?)));
    let columns = Tracks::new(gridded().map(|(.., fan, (column, _))| (column, fan.outer_width())));
    if columns.length > room {
        return None;
    }
    // Takes card widths, with x counted from the middle of the picture.
    let place = |fan: Fan, x: f32, y: f32, height: f32| {
        let (left, top) = (WIDTH / 2.0 + x * card_width, y * card_width);
        Place {
            bounds: rect(left, top, fan.outer_width() * card_width, height * card_width),
            first: card_rect(
                left + SIDE * card_width,
                top + (height - BELOW - CARD_HEIGHT) * card_width,
                card_width,
            ),
            fan,
        }
    };
    let height_of = |shape: &Shape| shape.above + CARD_HEIGHT + BELOW;

    let mut places = Vec::new();
    let mut y = 0.0;
    let loose: Vec<_> = items().filter(|(_, shape, _)| shape.cell.is_none()).collect();
    for row in even_rows(&loose, |(.., fan)| fan.outer_width(), room) {
        let width: f32 = row.iter().map(|(.., fan)| fan.outer_width()).sum();
        let gap = ((room - width) / row.len() as f32).clamp(0.0, 0.2);
        let height = row.iter().map(|(_, shape, _)| height_of(shape)).fold(0.0, f32::max);
        let mut x = -(width + gap * (row.len() - 1) as f32) / 2.0;
        for &(index, _, fan) in row {
            places.push((index, place(fan, x, y, height)));
            x += fan.outer_width() + gap;
        }
        y += height;
    }
    let rows = Tracks::new(gridded().map(|(_, shape, _, (_, row))| (row, height_of(shape))));
    for (index, _, fan, (column, row)) in gridded() {
        let ((left, width), (top, height)) = (columns.span(column), rows.span(row));
        let x = left + (width - fan.outer_width() - columns.length) / 2.0;
        places.push((index, place(fan, x, y + top, height)));
    }
    places.sort_by_key(|&(index, _)| index);
    let places = places.into_iter().map(|(_, place)| place).collect();
    Some(Layout { places, height: (y + rows.length) * card_width })
}

/// Breaks items into as few rows as fit, and those about equally long.
fn even_rows<T>(items: &[T], width: impl Fn(&T) -> f32, room: f32) -> Vec<&[T]> {
    let wrap = |limit: f32| {
        let mut used = items.first().map_or(0.0, &width);
        let same_row = |_: &T, next: &T| {
            let fits = used + width(next) <= limit;
            used = width(next) + if fits { used } else { 0.0 };
            fits
        };
        items.chunk_by(same_row).collect::<Vec<_>>()
    };
    let mut rows = wrap(room);
    let (mut too_narrow, mut enough) = (0.0, room);
    for _ in 0..6 {
        let limit = f32::midpoint(too_narrow, enough);
        let narrower = wrap(limit);
        if narrower.len() == rows.len() {
            (rows, enough) = (narrower, limit);
        } else {
            too_narrow = limit;
        }
    }
    rows
}
