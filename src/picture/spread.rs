//! Draws a spread: labelled cards on a grid, some lying across others.

use std::collections::BTreeMap;

use super::canvas::Canvas;
use super::card::{self, CARD, HEAD, Showing};
use super::color::{Cloth, GOLD, WHITE};
use super::error::{PictureError, check_room};
use super::geometry::{CARD_HEIGHT, INNER_WIDTH, MARGIN, Rect, Tracks, WIDTH, card_rect, rect};
use super::photo::Photos;
use super::print::Print;
use super::text::Style;

pub(super) const MAX_SLOTS: usize = 50;
const CLOTH: Cloth = Cloth::MIDNIGHT;
const TITLE_HEIGHT: f32 = 56.0;
const LARGEST_CARD: f32 = 240.0;
const TALLEST_GRID: f32 = 1040.0;
// In card widths.
const SIDE: f32 = 0.13;
const LABEL: f32 = 0.22;
const GAP: f32 = 0.08;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Spread {
    pub title: String,
    pub slots: Vec<Slot>,
}

/// One position in a spread.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slot {
    pub label: String,
    pub column: u8,
    pub row: u8,
    /// Lies across another card in the same cell, as in a Celtic cross.
    pub sideways: bool,
    pub print: Print,
}

/// A card, a sideways card, or one across the other.
#[derive(Clone, Copy)]
pub(super) struct Group<'a> {
    pub upright: Option<&'a Slot>,
    pub across: Option<&'a Slot>,
}

impl<'a> Group<'a> {
    const WIDTH: f32 = 1.0 + 2.0 * SIDE;

    fn slots(self) -> impl Iterator<Item = &'a Slot> {
        self.upright.into_iter().chain(self.across)
    }

    fn height(self) -> f32 {
        CARD_HEIGHT + GAP + LABEL * self.slots().count() as f32
    }
}

pub(super) struct Layout<'a> {
    /// Each group with its bounds, labels included.
    pub groups: Vec<(Group<'a>, Rect)>,
    pub height: f32,
}

/// Cards that share a cell and cannot cross lie side by side in it.
fn cells(slots: &[Slot]) -> BTreeMap<(u8, u8), Vec<Group<'_>>> {
    let mut cells: BTreeMap<_, Vec<Group>> = BTreeMap::new();
    for slot in slots.iter().filter(|slot| !slot.sideways) {
        cells.entry((slot.column, slot.row)).or_default().push(Group { upright: Some(slot), across: None });
    }
    for slot in slots.iter().filter(|slot| slot.sideways) {
        let groups = cells.entry((slot.column, slot.row)).or_default();
        match groups.iter_mut().find(|group| group.across.is_none()) {
            Some(group) => group.across = Some(slot),
            None => groups.push(Group { upright: None, across: Some(slot) }),
        }
    }
    cells
}

pub(super) fn lay_out(spread: &Spread) -> Layout<'_> {
    let cells = cells(&spread.slots);
    let width_of = |groups: &[Group]| Group::WIDTH * groups.len() as f32;
    let columns = Tracks::new(cells.iter().map(|(&(column, _), groups)| (column, width_of(groups))));
    let rows = Tracks::new(
        cells.iter().flat_map(|(&(_, row), groups)| groups.iter().map(move |group| (row, group.height()))),
    );
    let unit = LARGEST_CARD.min(INNER_WIDTH / columns.length).min(TALLEST_GRID / rows.length);
    let top = MARGIN + if spread.title.trim().is_empty() { 4.0 } else { TITLE_HEIGHT };
    let mut placed = Vec::new();
    for (&(column, row), groups) in &cells {
        let ((left, width), (y, _)) = (columns.span(column), rows.span(row));
        let left = left + (width - width_of(groups) - columns.length) / 2.0;
        for (index, &group) in groups.iter().enumerate() {
            let x = WIDTH / 2.0 + (left + Group::WIDTH * index as f32) * unit;
            placed.push((group, rect(x, top + y * unit, Group::WIDTH * unit, group.height() * unit)));
        }
    }
    Layout { groups: placed, height: top + rows.length * unit + MARGIN }
}

pub(super) fn draw<'a>(spread: &Spread, photos: &'a Photos) -> Result<Canvas<'a>, PictureError> {
    check_room(spread.slots.len(), MAX_SLOTS, "cards in a spread")?;
    let layout = lay_out(spread);
    let mut canvas = Canvas::felt(layout.height, CLOTH, photos)?;
    let title = rect(MARGIN + 50.0, MARGIN, INNER_WIDTH - 100.0, TITLE_HEIGHT - 10.0);
    stars(&mut canvas, &layout, title);
    canvas.label(&spread.title, title, Style::serif(36.0, GOLD).down_to(22.0));
    for &(group, bounds) in &layout.groups {
        let unit = bounds.width / Group::WIDTH;
        draw_group(&mut canvas, group, card_rect(bounds.x + SIDE * unit, bounds.y, unit));
    }
    Ok(canvas)
}

/// Scatters stars where they are behind no words.
fn stars(canvas: &mut Canvas, layout: &Layout, title: Rect) {
    let sky = rect(0.0, 0.0, WIDTH, layout.height).inset(MARGIN, MARGIN);
    let used = || layout.groups.iter().map(|&(_, bounds)| bounds).chain([title]);
    for index in 0..(sky.height / 16.0) as u8 {
        // Steps by irrational shares spread points evenly without a visible pattern.
        let share = |step: f32| (f32::from(index) * step).fract();
        let (x, y) = (sky.x + sky.width * share(0.754_878), sky.y + sky.height * share(0.569_84));
        if !used().any(|area| (area.x..area.right()).contains(&x) && (area.y..area.bottom()).contains(&y)) {
            let size = 3.0 + 6.0 * share(0.381_966);
            canvas.pen().star(x, y, 4, (size, size * 0.3), CLOTH.felt.mix(GOLD, 0.35));
        }
    }
}

fn draw_group(canvas: &mut Canvas, group: Group, place: Rect) {
    let unit = place.width;
    if let Some(slot) = group.upright {
        card::lay(
            canvas,
            &slot.print,
            place,
            if group.across.is_some() { Showing::Top } else { Showing::Whole },
        );
    }
    if let Some(slot) = group.across {
        // Low enough to leave the name of the card beneath it in view.
        let drop = if group.upright.is_some() { (HEAD - card::SIDEWAYS_TOP) / CARD.width } else { 0.0 };
        card::lay(canvas, &slot.print, place.moved(0.0, drop * unit), Showing::Sideways);
    }
    let mut label =
        rect(place.x - SIDE * unit, place.bottom() + 0.02 * unit, Group::WIDTH * unit, LABEL * unit);
    let style = Style::bold(0.18 * unit, WHITE.mix(GOLD, 0.3)).down_to(0.095 * unit);
    for slot in group.slots() {
        let crosses = slot.sideways && group.upright.is_some() && !slot.label.trim().is_empty();
        let text = if crosses { format!("↔ {}", slot.label) } else { slot.label.clone() };
        canvas.label(&text, label, style);
        label = label.moved(0.0, label.height);
    }
}
