//! Plates for seats and counters, in centred rows.

use super::canvas::{Cloth, Pen};
use super::color::{BLACK, Color, GOLD, INK, PAPER, RED, WHITE};
use super::geometry::{INNER_WIDTH, Rect, centered_rows, even_columns, rect};
use super::scene::SeatScene;
use super::text::{self, Style};

const GAP: f32 = 12.0;
// A plate's height in its own units. A seat's includes the badge that sticks out above it.
const SEAT_HEIGHT: f32 = 108.0;
const COUNTER_HEIGHT: f32 = 56.0;

pub(super) fn seat_places(count: usize) -> Vec<Rect> {
    match count {
        ..=8 => places(count, 4, SEAT_HEIGHT, 270.0),
        9..=15 => places(count, 5, SEAT_HEIGHT * 0.85, 270.0),
        _ => places(count, 7, SEAT_HEIGHT * 0.66, 270.0),
    }
}

pub(super) fn counter_places(count: usize) -> Vec<Rect> {
    match count {
        ..=6 => places(count, 3, COUNTER_HEIGHT, 300.0),
        _ => places(count, 5, COUNTER_HEIGHT * 0.66, 300.0),
    }
}

fn places(count: usize, most_columns: usize, height: f32, widest: f32) -> Vec<Rect> {
    let columns = even_columns(count, most_columns);
    let width = ((INNER_WIDTH + GAP) / columns as f32 - GAP).min(widest);
    centered_rows(count, columns, (width, height), (width + GAP, height + GAP / 2.0))
}

pub(super) fn draw_seat(pen: &mut Pen, seat: &SeatScene, place: Rect, cloth: Cloth) {
    let scale = place.height / SEAT_HEIGHT;
    let mut pen = pen.at(place.x, place.y, scale);
    let plate = rect(0.0, 14.0, place.width / scale, SEAT_HEIGHT - 14.0);
    let (fill, ink, accent) = match (seat.out, seat.highlighted) {
        (true, _) => (cloth.felt.mix(BLACK, 0.16), cloth.tint(0.5), cloth.tint(0.5)),
        (false, true) => (GOLD, INK, INK),
        (false, false) => (cloth.shade(), WHITE, GOLD),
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
        let (x, y) = figure(&mut pen, &grouped(score), area, accent);
        pen.star(x, y + 1.0, 5, (14.0, 6.5), accent);
    }
    let (x, y) = figure(&mut pen, &seat.cards.to_string(), cards, ink);
    cards_icon(&mut pen.at(x, y, 1.0), ink, fill);
    if let Some(badge) = seat.badge.as_deref().filter(|badge| !badge.trim().is_empty()) {
        let (fill, ink) = if seat.highlighted { (RED, WHITE) } else { (PAPER, INK) };
        pen.pill(badge, rect(12.0, 0.0, plate.width - 24.0, 27.0), Style::bold(22.0, ink), fill);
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

pub(super) fn draw_counter(pen: &mut Pen, name: &str, value: i64, place: Rect, cloth: Cloth) {
    let scale = place.height / COUNTER_HEIGHT;
    let mut pen = pen.at(place.x, place.y, scale);
    let plate = rect(0.0, 0.0, place.width / scale, COUNTER_HEIGHT);
    pen.rounded(plate, 28.0, cloth.shade());
    poker_chip(&mut pen.at(29.0, 28.0, 1.0));
    let (value, style) = (grouped(value), Style::bold(32.0, GOLD).down_to(13.0));
    let digits = rect(0.0, 8.0, plate.width * 0.42, 40.0);
    let width = text::width(&value, digits, style);
    let left = plate.width - 20.0 - width;
    pen.text(&value, digits.moved(left - (digits.width - width) / 2.0, 0.0), style);
    pen.text(name, rect(56.0, 5.0, left - 64.0, 46.0), Style::bold(28.0, WHITE));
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
