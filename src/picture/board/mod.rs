//! Draws a scene's board: the same picture for the free table and for every game.

mod arrange;
mod content;
mod fan;
mod layout;
mod pile;
mod seats;
#[cfg(test)]
mod tests;

pub(super) use content::Board;
use content::CLOTH;

use super::canvas::Canvas;
use super::color::{BLACK, GOLD};
use super::error::{PictureError, check_room};
use super::photo::Photos;

// More than a table can have.
const MAX_PILES: usize = 400;
const MAX_SEATS: usize = 50;
const MAX_COUNTERS: usize = 60;

pub(super) fn draw<'a>(board: &Board, photos: &'a Photos) -> Result<Canvas<'a>, PictureError> {
    check_room(board.all_piles().count(), MAX_PILES, "stacks")?;
    check_room(board.seats.len(), MAX_SEATS, "seats")?;
    check_room(board.counters.len(), MAX_COUNTERS, "counters")?;
    let layout = layout::lay_out(board);
    let mut canvas = Canvas::felt(layout.height, CLOTH, photos)?;
    for &(zone, is_active) in &layout.zones {
        let color = if is_active { CLOTH.felt.mix(GOLD, 0.2) } else { CLOTH.felt.mix(BLACK, 0.22) };
        canvas.pen().rounded(zone, 14.0, color);
    }
    for &place in &layout.piles {
        pile::draw(&mut canvas, place, layout.card_width);
    }
    for (counter, &place) in board.counters.iter().zip(&layout.counters) {
        seats::draw_counter(&mut canvas, counter, place);
    }
    seats::draw_seats(&mut canvas, &board.seats, &layout.seats);
    Ok(canvas)
}

/// A canvas with the board's piles at its top, and `below` pixels left free. Also gives where those begin.
pub(super) fn above<'a>(
    board: &Board,
    below: f32,
    photos: &'a Photos,
) -> Result<(Canvas<'a>, f32), PictureError> {
    let layout = layout::beside_a_hand(board);
    let height = if board.piles.is_empty() { 0.0 } else { layout.height };
    let mut canvas = Canvas::felt(height + below, CLOTH, photos)?;
    layout.piles.iter().for_each(|&place| pile::draw(&mut canvas, place, layout.card_width));
    if height > 0.0 {
        let hand = super::geometry::rect(0.0, height, super::geometry::WIDTH, below);
        canvas.pen().rounded(hand, 0.0, CLOTH.felt.mix(BLACK, 0.3));
    }
    Ok((canvas, height))
}
