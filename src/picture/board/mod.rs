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
use super::color::{BLACK, GOLD, WHITE};
use super::error::{PictureError, check_room};
use super::geometry::{MARGIN, WIDTH, rect};
use super::photo::Photos;
use super::text::Style;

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
    if let Some(last) =
        layout.piles.get(board.piles.len().saturating_sub(1)).filter(|_| !board.headline.is_empty())
    {
        let (left, row) = (last.bounds.right() + MARGIN, fan::ROW * layout.card_width);
        let area = rect(left, last.bounds.y, WIDTH - 2.0 * MARGIN - left, row.min(last.bounds.height));
        canvas.label(&board.headline, area, Style::bold(42.0, WHITE).down_to(22.0));
    }
    for ((name, value), &place) in board.counters.iter().zip(&layout.counters) {
        seats::draw_counter(&mut canvas, name, *value, place);
    }
    seats::draw_seats(&mut canvas, &board.seats, &layout.seats);
    Ok(canvas)
}
