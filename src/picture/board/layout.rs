//! Lays out a board from the top: the shared piles, the seats' own zones, the counters and the seats.

use super::arrange::{self, Packing, Slot};
use super::content::{Board, Pile, Seat};
use super::fan::{ROW, SLOT};
use super::seats;
use crate::picture::geometry::{INNER_WIDTH, MARGIN, Rect, lowest, rect};

const COLUMNS: [f32; 5] = [5.0, 6.0, 7.0, 9.0, 12.0];
const MOST_COLUMNS: f32 = 16.0;
// In pixels. Chat apps shrink a tall picture, so larger cards gain nothing past these.
const USUAL_HEIGHT: f32 = 780.0;
const GREATEST_HEIGHT: f32 = 1100.0;
const GAP: f32 = 8.0;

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
    // The size of the cards follows from which piles there are, and from what they hold only if that is very much.
    let usual = COLUMNS.into_iter().filter(|&columns| usual_height(board, columns) <= USUAL_HEIGHT);
    let packings = usual.flat_map(|columns| [true, false].map(|wraps| Packing { columns, wraps }));
    let fitting = packings.map(|packing| felt(board, packing)).find(|it| it.height <= GREATEST_HEIGHT);
    let mut layout = fitting.unwrap_or_else(|| felt(board, Packing { columns: MOST_COLUMNS, wraps: false }));
    let mut section = |places: Vec<Rect>| {
        let places: Vec<Rect> =
            places.into_iter().map(|place| place.moved(0.0, layout.height + GAP)).collect();
        layout.height = layout.height.max(lowest(&places));
        places
    };
    (layout.counters, layout.seats) =
        (section(seats::counter_places(board.counters.len())), section(seats::seat_places(&board.seats)));
    layout.height += MARGIN;
    layout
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
    let in_pixels =
        |it: Rect| rect(MARGIN + it.x * unit, top + it.y * unit, it.width * unit, it.height * unit);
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
