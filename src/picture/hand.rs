//! Draws a hand in rows, overlapping as a player would hold it.

use super::board::{self, Board};
use super::canvas::Canvas;
use super::card::{self, Showing};
use super::color::WHITE;
use super::error::PictureError;
use super::geometry::{CARD_HEIGHT, INNER_WIDTH, MARGIN, Rect, centered_rows, even_columns, lowest, rect};
use super::photo::Photos;
use super::print::Print;
use super::text::Style;

const MOST_CARDS: usize = 60;
const APART: f32 = 1.06;
const NOTE_HEIGHT: f32 = 44.0;

#[derive(Debug, Hash)]
pub(super) struct Held {
    pub print: Print,
    /// A back's position, or what the game has written on the card.
    pub token: Option<String>,
}

pub(super) struct Layout {
    pub places: Vec<Rect>,
    columns: usize,
    /// From one card to the next, in card widths.
    step: f32,
}

/// Widths and steps come in few sizes, so that most faces are drawn already when a card comes or goes.
pub(super) fn lay_out(cards: &[Held]) -> Layout {
    let count = cards.len().min(MOST_CARDS);
    let fit = |columns: usize| (INNER_WIDTH / (1.0 + (columns - 1) as f32 * APART)).floor();
    // A card that is known by its name or picture is left uncovered for as long as it stays legible.
    let (most_columns, width) = match (cards.iter().all(|card| card.print.is_known_by_its_corner()), count) {
        (false, ..=3) => (3, fit(3)),
        (false, 4..=8) => (4, fit(4)),
        (false, 9..=15) => (5, fit(5)),
        (false, 16..=28) => (7, fit(7)),
        _ => (15, 146.0),
    };
    let columns = even_columns(count, most_columns);
    let fits = |step: &f32| (1.0 + step * (columns - 1) as f32) * width <= INNER_WIDTH;
    let step = [APART, 0.5, 0.35].into_iter().find(fits).unwrap_or(0.3);
    let size = (width, width * CARD_HEIGHT);
    let places = centered_rows(count, columns, size, (width * step, size.1 + 12.0));
    Layout { places: places.into_iter().map(|place| place.moved(0.0, MARGIN)).collect(), columns, step }
}

pub(super) fn draw<'a>(
    cards: &[Held],
    table: &Board,
    photos: &'a Photos,
) -> Result<Canvas<'a>, PictureError> {
    let Layout { places, columns, step } = lay_out(cards);
    let more = cards.len() - places.len();
    let (mut canvas, top) =
        board::above(table, lowest(&places) + if more > 0 { NOTE_HEIGHT } else { 0.0 } + MARGIN, photos)?;
    let places: Vec<_> = places.into_iter().map(|place| place.moved(0.0, top)).collect();
    let bottom = lowest(&places);
    for (position, (held, &place)) in (1..).zip(cards.iter().zip(&places)) {
        let ends_row = position % columns == 0 || position == places.len();
        card::lay(
            &mut canvas,
            &held.print,
            place,
            if ends_row { Showing::Whole } else { Showing::beside(step) },
        );
        if let Some(token) = &held.token {
            card::token(
                &mut canvas,
                token,
                place,
                if matches!(held.print, Print::Back { .. }) { 0.04 } else { 0.8 },
            );
        }
    }
    if more > 0 {
        let note = rect(MARGIN, bottom + 6.0, INNER_WIDTH, NOTE_HEIGHT);
        canvas.label(&format!("and {more} more"), note, Style::bold(28.0, WHITE));
    }
    Ok(canvas)
}
