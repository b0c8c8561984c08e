//! Draws a hand in rows, overlapping as a player would hold it.

use super::PictureError;
use super::canvas::{Canvas, Cloth};
use super::card::{self, Showing};
use super::color::WHITE;
use super::geometry::{CARD_HEIGHT, INNER_WIDTH, MARGIN, Rect, centered_rows, even_columns, lowest, rect};
use super::scene::CardFace;
use super::text::Style;

const MOST_CARDS: usize = 60;
const APART: f32 = 1.07;
const NOTE_HEIGHT: f32 = 56.0;

pub(super) struct Layout {
    pub places: Vec<Rect>,
    columns: usize,
    /// From one card to the next, in card widths.
    step: f32,
}

pub(super) fn lay_out(cards: &[CardFace]) -> Layout {
    let count = cards.len().min(MOST_CARDS);
    // A card that is known by its name or picture is left uncovered for as long as it stays legible.
    let needs_face = |face: &CardFace| matches!(face, CardFace::Front(card) if !card::has_corner_index(card));
    let (most_columns, overlap) = match (cards.iter().any(needs_face), count) {
        (true, ..=10) => (5, false),
        (true, 11..=18) => (6, false),
        (true, 19..=28) => (7, false),
        _ => (15, true),
    };
    let columns = even_columns(count, most_columns);
    let gaps = (columns - 1) as f32;
    let width = match (overlap, count > columns) {
        (true, false) => 184.0,
        (true, true) => 160.0,
        (false, _) => (INNER_WIDTH / (1.0 + gaps * APART)).min(220.0),
    };
    let step = match (INNER_WIDTH / width - 1.0) / gaps.max(1.0) {
        room if room >= 1.02 => room.min(APART),
        room => room.min(0.42),
    };
    let size = (width, width * CARD_HEIGHT);
    let places = centered_rows(count, columns, size, (width * step, size.1 + 16.0));
    Layout { places: places.into_iter().map(|place| place.moved(0.0, MARGIN + 4.0)).collect(), columns, step }
}

pub(super) fn draw(cards: &[CardFace]) -> Result<Canvas, PictureError> {
    let Layout { places, columns, step } = lay_out(cards);
    let note = match cards.len() {
        0 => Some("No cards".to_owned()),
        1..=MOST_CARDS => None,
        count => Some(format!("and {} more", count - MOST_CARDS)),
    };
    let bottom = lowest(&places).max(MARGIN) + 4.0;
    let mut canvas = Canvas::new(bottom + note.as_ref().map_or(0.0, |_| NOTE_HEIGHT) + MARGIN, Cloth::GREEN)?;
    let pen = &mut canvas.pen();
    for (position, (face, place)) in (1..).zip(cards.iter().zip(&places)) {
        let ends_row = position % columns == 0 || position == places.len();
        card::draw(
            &mut pen.on_card(*place),
            face,
            if ends_row { Showing::Whole } else { Showing::beside(step) },
        );
    }
    if let Some(note) = note {
        pen.text(&note, rect(MARGIN, bottom, INNER_WIDTH, NOTE_HEIGHT), Style::bold(32.0, WHITE));
    }
    Ok(canvas)
}
