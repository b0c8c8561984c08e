//! Gives each pile a place: in rows, or where players have put it. Lengths are in card widths.
//!
//! In rows, a pile's place depends only on the piles before it, so a new pile or a played card moves no other.

use std::collections::BTreeMap;

use super::content::Pile;
use super::fan::{self, CAPTION, Fan, LABEL, ROW, SLOT};
use crate::picture::geometry::{Rect, rect};
use crate::scene::Point;

/// With more columns the table is crowded, and every fan is short.
const MOST_ROOMY_COLUMNS: f32 = 7.0;
/// In slots. Piles that are pushed past it go on in the next row.
const WIDEST_FELT: f32 = 16.0;
const CROWD: f32 = 12.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Slot<'a> {
    pub pile: &'a Pile,
    /// Only as tall as its name, if it is empty and so is the rest of its row.
    pub bounds: Rect,
    pub fan: Fan,
}

/// Breaks items into rows of `room` slots. Each comes with its start and its width; the last of a row that
/// `stretches` takes what is left of it.
pub(super) fn rows<T: Copy>(
    items: impl IntoIterator<Item = T>,
    room: f32,
    slots: impl Fn(T) -> f32,
    stretches: impl Fn(T) -> bool,
) -> Vec<Vec<(T, f32, f32)>> {
    let mut rows: Vec<Vec<(T, f32, f32)>> = Vec::new();
    let mut used = 0.0;
    for item in items {
        let width = slots(item).min(room);
        match rows.last_mut().filter(|_| used + width <= room) {
            Some(row) => row.push((item, used, width)),
            None => {
                used = 0.0;
                rows.push(vec![(item, 0.0, width)]);
            }
        }
        used += width;
    }
    for row in &mut rows {
        let spare = room - row.iter().map(|(.., width)| width).sum::<f32>();
        // Once no other fan can join them, fans share what is left.
        let all_share = spare < 2.0 && row.iter().all(|(item, ..)| stretches(*item));
        let sharing = if all_share { row.len() } else { 1 };
        let (each, first) = (spare / sharing as f32, row.len() - sharing);
        for (number, (item, start, width)) in row.iter_mut().skip(first).enumerate() {
            if stretches(*item) {
                (*start, *width) = (*start + each * number as f32, *width + each);
            }
        }
    }
    rows
}

/// How closely a table is packed.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    /// How many squared piles fit side by side.
    pub columns: f32,
    /// Whether a long fan takes several lines.
    pub wraps: bool,
}

impl Packing {
    pub fn slots(self, pile: &Pile) -> f32 {
        fan::slots(pile).min(if self.columns <= MOST_ROOMY_COLUMNS || pile.extent.is_some() {
            self.columns
        } else {
            2.0
        })
    }
}

/// In rows that are `room` slots wide.
pub(super) fn in_rows(piles: &[Pile], room: f32, packing: Packing) -> Vec<Slot<'_>> {
    let mut places = Vec::new();
    let mut y = 0.0;
    for row in rows(piles, room, |pile| packing.slots(pile), |pile| pile.fanned) {
        let fan = |pile, slots| Fan::of(pile, slots, packing.wraps && slots >= room);
        let filled =
            row.iter().filter(|(pile, ..)| !pile.is_empty() || pile.extent.is_some() || pile.room > 0);
        let height = filled.map(|&(pile, _, slots)| fan(pile, slots).height()).fold(LABEL, f32::max);
        places.extend(row.iter().map(|&(pile, start, slots)| Slot {
            pile,
            bounds: rect(start * SLOT, y, slots * SLOT, height),
            fan: fan(pile, slots),
        }));
        y += height;
    }
    places
}

/// Where they were put, but with wide gaps closed, and pushed aside where they would cover each other. Piles that
/// were put nowhere take the first free places. Also gives the number of columns, which is at least `least_columns`.
pub(super) fn as_put(piles: &[Pile], least_columns: f32) -> (Vec<Slot<'_>>, f32) {
    let width_of = |pile: &Pile| fan::slots(pile).min(2.0);
    let put = || piles.iter().filter_map(|pile| Some((pile, pile.at?)));
    // The gaps of a crowd that is strewn far and wide close further.
    let crowding = (CROWD / put().count() as f32).min(1.0);
    let across = closed_up(put().map(|(pile, (x, _))| (x, (fan::slots(pile).min(3.0) + 0.5) * crowding)));
    let down = closed_up(put().map(|(_, (_, y))| (y, 1.25 * crowding)));
    let mut wanted: Vec<_> =
        put().filter_map(|(pile, (x, y))| Some((pile, *across.get(&x)?, *down.get(&y)?))).collect();
    wanted.sort_by(|a, b| a.1.total_cmp(&b.1));
    // In slots and rows.
    let mut cells: Vec<(&Pile, Rect)> = Vec::new();
    for (pile, x, y) in wanted {
        cells.push((pile, first_free(&cells, rect(x, y, width_of(pile), 1.0), WIDEST_FELT)));
    }
    let columns = cells.iter().map(|(_, cell)| cell.right().ceil()).fold(least_columns, f32::max);
    for pile in piles.iter().filter(|pile| pile.at.is_none()) {
        cells.push((pile, first_free(&cells, rect(0.0, 0.0, width_of(pile), 1.0), columns)));
    }
    let has_captions = piles.iter().flat_map(|pile| &pile.cards).any(|card| card.caption.is_some());
    let row = ROW + if has_captions { CAPTION } else { 0.0 };
    let place = |&(pile, cell): &(_, Rect)| {
        let to_the_right = cells.iter().filter(|(_, other)| other.x > cell.x && are_level(cell, *other));
        let room = to_the_right.map(|(_, other)| other.x).fold(columns, f32::min) - cell.x;
        let slots = if cell.width > 1.0 { room } else { 1.0 };
        Slot {
            pile,
            bounds: rect(cell.x * SLOT, cell.y * row, slots * SLOT, row),
            fan: Fan::of(pile, slots, false),
        }
    };
    (cells.iter().map(place).collect(), columns)
}

/// Where each coordinate comes to lie, in cells, given the widest gap that may follow it. Nearly equal ones line up.
fn closed_up(coordinates: impl Iterator<Item = (i16, f32)>) -> BTreeMap<i16, f32> {
    let quarters = |at: i16| (f32::from(at) / f32::from(Point::CELL) * 4.0).round();
    let mut coordinates: Vec<_> = coordinates.collect();
    coordinates.sort_by_key(|&(at, _)| at);
    let mut positions = BTreeMap::new();
    // The gap before the first may hold the piles that were put nowhere.
    let mut before = coordinates.first().map_or(0.0, |&(at, _)| quarters(at.min(0)) / 4.0);
    let (mut position, mut gap) = (0.0, 2.0_f32);
    for line in coordinates.chunk_by(|a, b| quarters(a.0) == quarters(b.0)) {
        let cells = line.first().map_or(0.0, |&(at, _)| quarters(at) / 4.0);
        position += (gap.min(cells - before) * 16.0).floor() / 16.0;
        positions.extend(line.iter().map(|&(at, _)| (at, position)));
        (before, gap) = (cells, line.iter().map(|&(_, gap)| gap).fold(0.0, f32::max));
    }
    positions
}

fn are_level(a: Rect, b: Rect) -> bool {
    (a.y - b.y).abs() < 0.999
}

/// At `cell`, or else further right, or else in a row further down.
fn first_free(taken: &[(&Pile, Rect)], mut cell: Rect, columns: f32) -> Rect {
    loop {
        if cell.right() > columns {
            (cell.x, cell.y) = (0.0, cell.y + 1.0);
        }
        let covers =
            |other: &&Rect| are_level(cell, **other) && cell.x < other.right() && other.x < cell.right();
        match taken.iter().map(|(_, other)| other).find(covers) {
            Some(other) => cell.x = other.right(),
            None => return cell,
        }
    }
}
