//! Draws a spread: labelled cards on a grid, some lying across others.

use std::collections::BTreeMap;

use super::PictureError;
use super::canvas::{Canvas, Cloth, Pen};
use super::card::{self, CARD, HEAD, Showing};
use super::color::{GOLD, WHITE};
use super::geometry::{CARD_HEIGHT, INNER_WIDTH, MARGIN, Rect, Tracks, WIDTH, card_rect, rect};
use super::scene::{Slot, SpreadScene};
use super::text::{self, Style};

const CLOTH: Cloth = Cloth::MIDNIGHT;
const TITLE_HEIGHT: f32 = 84.0;
const LARGEST_CARD: f32 = 230.0;
const TALLEST_GRID: f32 = 1150.0;
// In card widths.
const SIDE: f32 = 0.17;
const LABEL: f32 = 0.34;
const GAP: f32 = 0.08;
/// A card that lies across another is drawn this much smaller, to leave the lower one's name in view.
const ACROSS_SCALE: f32 = 0.88;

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

pub(super) fn lay_out(spread: &SpreadScene) -> Layout<'_> {
    let cells = cells(&spread.slots);
    let width_of = |groups: &[Group]| Group::WIDTH * groups.len() as f32;
    let columns = Tracks::new(cells.iter().map(|(&(column, _), groups)| (column, width_of(groups))));
    let rows = Tracks::new(
        cells.iter().flat_map(|(&(_, row), groups)| groups.iter().map(move |group| (row, group.height()))),
    );
    let unit = LARGEST_CARD.min(INNER_WIDTH / columns.length).min(TALLEST_GRID / rows.length);
    let top = MARGIN + if spread.title.trim().is_empty() { 12.0 } else { TITLE_HEIGHT };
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

pub(super) fn draw(spread: &SpreadScene) -> Result<Canvas, PictureError> {
    let layout = lay_out(spread);
    let mut canvas = Canvas::new(layout.height, CLOTH)?;
    let pen = &mut canvas.pen();
    let title = rect(MARGIN + 50.0, MARGIN, INNER_WIDTH - 100.0, TITLE_HEIGHT - 22.0);
    stars(pen, &layout, title);
    pen.text(&spread.title, title, Style::serif(44.0, GOLD).down_to(26.0));
    for &(group, bounds) in &layout.groups {
        let unit = bounds.width / Group::WIDTH;
        draw_group(&mut pen.on_card(card_rect(bounds.x + SIDE * unit, bounds.y, unit)), group);
    }
    Ok(canvas)
}

/// Scatters stars where they are behind no words.
fn stars(pen: &mut Pen, layout: &Layout, title: Rect) {
    let sky = rect(0.0, 0.0, WIDTH, layout.height).inset(MARGIN, MARGIN);
    let used = || layout.groups.iter().map(|&(_, bounds)| bounds).chain([title]);
    for index in 0..(sky.height / 16.0) as u8 {
        // Steps by irrational shares spread points evenly without a visible pattern.
        let share = |step: f32| (f32::from(index) * step).fract();
        let (x, y) = (sky.x + sky.width * share(0.754_878), sky.y + sky.height * share(0.569_84));
        if !used().any(|area| (area.x..area.right()).contains(&x) && (area.y..area.bottom()).contains(&y)) {
            let size = 3.0 + 7.0 * share(0.381_966);
            pen.star(x, y, 4, (size, size * 0.3), CLOTH.felt.mix(GOLD, 0.35));
        }
    }
}

fn draw_group(pen: &mut Pen, group: Group) {
    if let Some(slot) = group.upright {
        card::draw(pen, &slot.card, if group.across.is_some() { Showing::Top } else { Showing::Whole });
    }
    if let Some(slot) = group.across {
        let (x, y) = CARD.center();
        let middle = if group.upright.is_some() { HEAD + x * ACROSS_SCALE } else { y };
        let mut pen = pen.at(x, middle, ACROSS_SCALE);
        card::draw(&mut pen.turned(-90.0, (0.0, 0.0)).at(-x, -y, 1.0), &slot.card, Showing::Whole);
    }
    let mut label = rect(-14.0, CARD.height + 6.0, CARD.width + 28.0, LABEL * CARD.width - 2.0);
    let style = Style::bold(18.0, WHITE.mix(GOLD, 0.3)).down_to(12.0).hanging();
    for slot in group.slots() {
        let crosses = slot.sideways && group.upright.is_some() && !slot.label.trim().is_empty();
        let text = if crosses { format!("↔ {}", slot.label) } else { slot.label.clone() };
        pen.text(&text, label, style);
        label = label.moved(0.0, text::height(&text, label, style) + 2.0);
    }
}
