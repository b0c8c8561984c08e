//! Plates for seats and counters, in centred rows.

use super::content::{CLOTH, Pile, Plate, Seat};
use crate::picture::canvas::Canvas;
use crate::picture::card::{self, Showing};
use crate::picture::color::{BLACK, Color, GOLD, INK, PAPER, RED, WHITE};
use crate::picture::geometry::{INNER_WIDTH, Rect, card_rect, centered_rows, even_columns, rect};
use crate::picture::pen::Pen;
use crate::picture::text::{self, Style};

const GAP: f32 = 10.0;
// Heights in a plate's own units. A seat's includes the badge that sticks out above it.
const SEAT_HEIGHT: f32 = 108.0;
const TUCKED_HEIGHT: f32 = 42.0;
const COUNTER_HEIGHT: f32 = 56.0;

/// How many plates share a row, and their pixels per unit.
fn seat_size(count: usize) -> (usize, f32) {
    match count {
        ..=8 => (4, 0.88),
        9..=15 => (5, 0.74),
        _ => (7, 0.56),
    }
}

/// Each with room beneath its plate for the piles that are tucked under it.
pub(super) fn seat_places(seats: &[Seat]) -> Vec<Rect> {
    let (columns, scale) = seat_size(seats.len());
    let tucked = seats.iter().map(|seat| seat.tucked.len()).max().unwrap_or(0);
    places(seats.len(), columns, (SEAT_HEIGHT + TUCKED_HEIGHT * tucked as f32) * scale, 260.0)
}

pub(super) fn counter_places(count: usize) -> Vec<Rect> {
    match count {
        ..=6 => places(count, 3, COUNTER_HEIGHT * 0.88, 340.0),
        _ => places(count, 5, COUNTER_HEIGHT * 0.6, 300.0),
    }
}

fn places(count: usize, most_columns: usize, height: f32, widest: f32) -> Vec<Rect> {
    let columns = even_columns(count, most_columns);
    let width = ((INNER_WIDTH + GAP) / columns as f32 - GAP).min(widest);
    centered_rows(count, columns, (width, height), (width + GAP, height + GAP / 2.0))
}

pub(super) fn draw_seats(canvas: &mut Canvas, seats: &[Seat], places: &[Rect]) {
    let (_, scale) = seat_size(seats.len());
    for (seat, place) in seats.iter().zip(places) {
        let mut area = Rect { height: SEAT_HEIGHT * scale, ..*place };
        canvas.stamp(&seat.plate, area, |pen| {
            plate(&mut pen.at(0.0, 0.0, scale), &seat.plate, area.width / scale)
        });
        for pile in &seat.tucked {
            area = rect(area.x, area.bottom(), area.width, TUCKED_HEIGHT * scale);
            tucked(canvas, pile, area, scale);
        }
    }
}

pub(super) fn draw_counter(canvas: &mut Canvas, name: &str, value: i64, place: Rect) {
    let scale = place.height / COUNTER_HEIGHT;
    canvas.stamp((name, value), place, |pen| {
        counter(&mut pen.at(0.0, 0.0, scale), name, value, place.width / scale)
    });
}

/// A pile as a line: its top card in miniature, its name and its size.
fn tucked(canvas: &mut Canvas, pile: &Pile, area: Rect, scale: f32) {
    if let Some(top) = pile.cards.last() {
        let place = card_rect(area.x + 8.0 * scale, area.y + 5.0 * scale, 25.0 * scale);
        card::lay(canvas, &top.print, place, Showing::Whole);
    }
    let style = Style::bold(25.0 * scale, if pile.count > 0 { WHITE } else { CLOTH.tint(0.6) });
    let size =
        rect(area.right() - 46.0 * scale, area.y + 3.0 * scale, 44.0 * scale, area.height - 3.0 * scale);
    canvas.label(&pile.count.to_string(), size, style);
    let left = area.x + 40.0 * scale;
    canvas.label_from_left(&pile.name, Rect { x: left, width: size.x - left, ..size }, style);
}

fn plate(pen: &mut Pen, seat: &Plate, width: f32) {
    let plate = rect(0.0, 14.0, width, SEAT_HEIGHT - 14.0);
    let (fill, ink, accent) = match (seat.out, seat.active) {
        (true, _) => (CLOTH.felt.mix(BLACK, 0.16), CLOTH.tint(0.5), CLOTH.tint(0.5)),
        (false, true) => (GOLD, INK, INK),
        (false, false) => (CLOTH.shade(), WHITE, GOLD),
    };
    pen.rounded(plate, 18.0, fill);
    let name = rect(10.0, 27.0, plate.width - 20.0, 36.0);
    let style = Style::bold(30.0, ink);
    pen.text(&seat.name, name, style);
    if seat.out {
        let reach = text::width(&seat.name, name, style) / 2.0 + 4.0;
        pen.rounded(rect(name.center().0 - reach, 45.0, 2.0 * reach, 2.5), 1.0, ink);
    }
    let row = rect(8.0, 65.0, plate.width - 16.0, 36.0);
    let mut cards = row;
    if let Some(score) = seat.score {
        cards.width *= 0.42;
        let area = rect(cards.right(), row.y, row.width - cards.width, row.height);
        let (x, y) = figure(pen, &grouped(score), area, accent);
        match seat.plays_for_chips {
            true => poker_chip(&mut pen.at(x, y, 0.7)),
            false => pen.star(x, y + 1.0, 5, (14.0, 6.5), accent),
        }
    }
    let (x, y) = figure(pen, &seat.cards.to_string(), cards, ink);
    cards_icon(&mut pen.at(x, y, 1.0), ink, fill);
    if !seat.badges.trim().is_empty() {
        let (fill, ink) = if seat.active { (RED, WHITE) } else { (PAPER, INK) };
        pen.pill(
            &seat.badges,
            rect(2.0, 0.0, plate.width - 4.0, 28.0),
            Style::bold(24.0, ink).down_to(15.0),
            fill,
        );
    }
}

/// Draws a number with room for an icon on its left, and returns the icon's centre.
fn figure(pen: &mut Pen, number: &str, area: Rect, color: Color) -> (f32, f32) {
    const ICON: f32 = 34.0;
    let style = Style::bold(29.0, color).down_to(13.0);
    let digits = rect(area.x + ICON, area.y, area.width - ICON, area.height);
    pen.text(number, digits, style);
    let (x, y) = digits.center();
    (x - text::width(number, digits, style) / 2.0 - ICON / 2.0 - 2.0, y)
}

fn cards_icon(pen: &mut Pen, color: Color, background: Color) {
    let card = rect(-8.0, -12.0, 16.0, 23.0);
    pen.turned(-16.0, (0.0, 20.0)).rounded(card.moved(1.0, 0.0), 3.0, color.mix(background, 0.4));
    let mut pen = pen.turned(9.0, (0.0, 20.0));
    pen.rounded(card.inset(-1.5, -1.5), 4.0, background);
    pen.rounded(card, 3.0, color);
}

fn counter(pen: &mut Pen, name: &str, value: i64, width: f32) {
    let plate = rect(0.0, 0.0, width, COUNTER_HEIGHT);
    pen.rounded(plate, 28.0, CLOTH.shade());
    let (name, value) = match name.strip_suffix('%') {
        Some(name) => {
            gauge(&mut pen.at(29.0, 28.0, 1.0), value.clamp(0, 100) as f32 / 100.0);
            (name, format!("{value}%"))
        }
        None => {
            poker_chip(&mut pen.at(29.0, 28.0, 1.0));
            (name, grouped(value))
        }
    };
    let style = Style::bold(32.0, GOLD).down_to(13.0);
    let digits = rect(0.0, 8.0, plate.width * 0.42, 40.0);
    let width = text::width(&value, digits, style);
    let left = plate.width - 20.0 - width;
    pen.text(&value, digits.moved(left - (digits.width - width) / 2.0, 0.0), style);
    pen.text(name, rect(56.0, 5.0, left - 64.0, 46.0), Style::bold(28.0, WHITE));
}

/// A ring that fills with the share.
fn gauge(pen: &mut Pen, share: f32) {
    pen.ring(0.0, 0.0, 16.0, 8.0, CLOTH.tint(0.15));
    if share > 0.0 {
        pen.arc(16.0, share, 8.0, GOLD.mix(RED, (2.0 * share).min(0.8)));
    }
}

fn poker_chip(pen: &mut Pen) {
    pen.disc(0.0, 0.0, 20.0, RED);
    for turn in [0.0, 60.0, 120.0] {
        pen.turned(turn, (0.0, 0.0)).rounded(rect(-3.5, -19.5, 7.0, 39.0), 1.0, PAPER);
    }
    pen.disc(0.0, 0.0, 13.5, RED);
    pen.ring(0.0, 0.0, 9.5, 1.5, PAPER);
}

/// A number with commas between its thousands.
fn grouped(number: i64) -> String {
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "−" } else { "" });
    for (index, digit) in digits.char_indices() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_numbers_are_grouped_by_thousands() {
        assert_eq!([0, 999, -1000, 1_234_567].map(grouped), ["0", "999", "−1,000", "1,234,567"]);
        assert_eq!(grouped(i64::MIN), "−9,223,372,036,854,775,808");
    }
}
