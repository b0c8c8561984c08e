//! Lays out a board. The seats go clockwise round its edge, with the first at the bottom. A few shared piles lie in their
//! midst; more of them, and the seats' own piles, take the whole width between a row of seats above and a row below.

use super::arrange::{self, Packing, Slot};
use super::content::{Board, Pile, Seat};
use super::fan::{self, ROW, SLOT};
use super::seats;
use crate::picture::geometry::{INNER_WIDTH, MARGIN, Rect, lowest, rect};

const COLUMNS: [f32; 5] = [5.0, 6.0, 7.0, 9.0, 12.0];
const MOST_COLUMNS: f32 = 16.0;
// In pixels. Chat apps shrink a tall picture, so larger cards gain nothing past these.
const USUAL_HEIGHT: f32 = 780.0;
const GREATEST_HEIGHT: f32 = 1100.0;
const GAP: f32 = 8.0;
/// A seat at the side is this wide, and leaves the middle room for so many slots.
const SIDE_WIDTH: f32 = 152.0;
const MOST_SLOTS_IN_THE_MIDST: f32 = 5.0;
const MOST_SEATS_IN_A_RING: usize = 10;
const WIDEST_IN_THE_MIDST: f32 = 124.0;

/// In pixels.
pub(super) struct Layout<'a> {
    pub card_width: f32,
    pub piles: Vec<Slot<'a>>,
    /// The patches of felt under seats' own piles, and whether each seat has the turn.
    pub zones: Vec<(Rect, bool)>,
    pub counters: Vec<Rect>,
    pub seats: Vec<Rect>,
    pub height: f32,
}

pub(super) fn lay_out(board: &Board) -> Layout<'_> {
    // Only a fan that says how long it gets can be relied on to stay in the midst.
    let is_steady =
        |pile: &Pile| pile.at.is_none() && (!pile.fanned || pile.room > 0 || pile.extent.is_some());
    let slots: f32 = board.piles.iter().map(fan::slots).sum();
    let is_a_ring = (3..=MOST_SEATS_IN_A_RING).contains(&board.seats.len())
        && slots <= MOST_SLOTS_IN_THE_MIDST
        && board.piles.iter().all(is_steady)
        && board.seats.iter().all(|seat| seat.zone.is_empty());
    if is_a_ring { in_a_ring(board, slots.max(1.0)) } else { between_rows(board) }
}

fn in_a_ring(board: &Board, slots: f32) -> Layout<'_> {
    let count = board.seats.len();
    let each_side = if count < 7 { 1 } else { 2 };
    let across = count - 2 * each_side;
    let (below, above) = (across.div_ceil(2), across / 2);
    let (tall, room) = (seats::height(&board.seats), INNER_WIDTH - 2.0 * (SIDE_WIDTH + GAP));
    let unit = (room / (slots * SLOT)).min(WIDEST_IN_THE_MIDST).floor();
    let piles = arrange::in_rows(&board.piles, slots, Packing { columns: slots, wraps: false });

    let top = MARGIN / 2.0 + if above > 0 { tall + GAP } else { 0.0 };
    let counters: Vec<_> =
        seats::counter_places(board.counters.len()).into_iter().map(|it| it.moved(0.0, top)).collect();
    let top = top.max(lowest(&counters));
    let (felt_height, sides_height) = (bottom(&piles) * unit, (tall + GAP) * each_side as f32);
    let middle = felt_height.max(sides_height);
    let corner = (MARGIN + (INNER_WIDTH - slots * SLOT * unit) / 2.0, top + (middle - felt_height) / 2.0);
    let side = |x: f32| {
        (0..each_side).map(move |at| {
            rect(x, top + (middle - sides_height) / 2.0 + (tall + GAP) * at as f32, SIDE_WIDTH, tall)
        })
    };
    let mut places: Vec<_> = seats::row(below, tall, top + middle + GAP).into_iter().rev().collect();
    places.extend(side(MARGIN).rev());
    places.extend(seats::row(above, tall, MARGIN / 2.0));
    places.extend(side(MARGIN + INNER_WIDTH - SIDE_WIDTH));
    places.rotate_left((below - 1) / 2);
    Layout {
        card_width: unit,
        piles: piles
            .into_iter()
            .map(|it| Slot { bounds: in_pixels(it.bounds, unit, corner), ..it })
            .collect(),
        zones: Vec::new(),
        counters,
        height: lowest(&places) + MARGIN,
        seats: places,
    }
}

fn between_rows(board: &Board) -> Layout<'_> {
    // The size of the cards follows from which piles there are, and from what they hold only if that is very much.
    let usual = COLUMNS.into_iter().filter(|&columns| usual_height(board, columns) <= USUAL_HEIGHT);
    let packings = usual.flat_map(|columns| [true, false].map(|wraps| Packing { columns, wraps }));
    let fitting = packings.map(|packing| felt(board, packing)).find(|it| it.height <= GREATEST_HEIGHT);
    let mut layout = fitting.unwrap_or_else(|| felt(board, Packing { columns: MOST_COLUMNS, wraps: false }));
    let (count, tall) = (board.seats.len(), seats::height(&board.seats));
    let above = seats::rows(count / 2, count, tall, MARGIN / 2.0);
    let down = lowest(&above);
    layout.piles.iter_mut().for_each(|pile| pile.bounds = pile.bounds.moved(0.0, down));
    layout.zones.iter_mut().for_each(|(zone, _)| *zone = zone.moved(0.0, down));
    let top = layout.height + down + GAP;
    layout.counters =
        seats::counter_places(board.counters.len()).into_iter().map(|it| it.moved(0.0, top)).collect();
    let top = top.max(lowest(&layout.counters) + GAP);
    layout.seats = seats::rows(count - count / 2, count, tall, top).into_iter().rev().chain(above).collect();
    layout.height = top.max(lowest(&layout.seats)) + MARGIN;
    layout
}

/// The piles alone, small enough to leave a hand its room.
pub(super) fn beside_a_hand(board: &Board) -> Layout<'_> {
    felt(board, Packing { columns: 6.0, wraps: false })
}

fn in_pixels(it: Rect, unit: f32, (left, top): (f32, f32)) -> Rect {
    rect(left + it.x * unit, top + it.y * unit, it.width * unit, it.height * unit)
}

fn card_width(columns: f32) -> f32 {
    (INNER_WIDTH / columns / SLOT).floor()
}

/// With every fan short, and half of the seats' zones in use.
fn usual_height(board: &Board, columns: f32) -> f32 {
    let slots = |pile: &Pile| if pile.fanned { 2.0 } else { 1.0 };
    let shared = arrange::rows(&board.piles, columns, slots, |_| false).len();
    let zones = board.seats.iter().filter(|seat| !seat.zone.is_empty()).count();
    (shared + zones.div_ceil(2)) as f32 * ROW * card_width(columns)
}

/// The piles and the zones.
fn felt(board: &Board, packing: Packing) -> Layout<'_> {
    let (mut piles, columns) = match board.piles.iter().any(|pile| pile.at.is_some()) {
        true => arrange::as_put(&board.piles, packing.columns),
        false => (arrange::in_rows(&board.piles, packing.columns, packing), packing.columns),
    };
    let packing = Packing { columns, ..packing };
    let mut zones = Vec::new();
    let mut y = bottom(&piles);
    let half = columns / 2.0;
    let slots = |seat: &Seat| match seat.zone.iter().map(|pile| packing.slots(pile)).sum::<f32>() {
        wanted if wanted <= half => half,
        _ => columns,
    };
    let owners = board.seats.iter().filter(|seat| !seat.zone.is_empty());
    for row in arrange::rows(owners, columns, slots, |_| true) {
        let in_use = row.into_iter().filter(|(seat, ..)| !seat.zone.iter().all(Pile::is_empty));
        let row: Vec<_> = in_use
            .map(|(seat, start, room)| (seat, start, room, arrange::in_rows(&seat.zone, room, packing)))
            .collect();
        let height = row.iter().map(|(.., places)| bottom(places)).fold(0.0, f32::max);
        for (seat, start, room, places) in row {
            zones.push((rect(start * SLOT, y, room * SLOT, height).inset(0.02, 0.0), seat.plate.active));
            piles
                .extend(places.into_iter().map(|it| Slot { bounds: it.bounds.moved(start * SLOT, y), ..it }));
        }
        y += if height > 0.0 { height + 0.05 } else { 0.0 };
    }
    let (unit, top) = (card_width(columns), MARGIN / 2.0);
    let in_pixels = |it: Rect| in_pixels(it, unit, (MARGIN, top));
    Layout {
        card_width: unit,
        piles: piles.into_iter().map(|place| Slot { bounds: in_pixels(place.bounds), ..place }).collect(),
        zones: zones.into_iter().map(|(zone, active)| (in_pixels(zone), active)).collect(),
        counters: Vec::new(),
        seats: Vec::new(),
        height: top + y * unit,
    }
}

fn bottom(places: &[Slot]) -> f32 {
    places.iter().map(|place| place.bounds.bottom()).fold(0.0, f32::max)
}
