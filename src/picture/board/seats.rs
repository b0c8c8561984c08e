//! Plates for seats and counters.

use super::content::{CLOTH, Pile, Plate, Seat};
use crate::picture::canvas::Canvas;
use crate::picture::card::{self, Showing};
use crate::picture::color::{BLACK, Color, GOLD, INK, PAPER, RED, WHITE};
use crate::picture::geometry::{INNER_WIDTH, Rect, card_rect, centered_rows, even_columns, rect};
use crate::picture::pen::Pen;
use crate::picture::text::{self, Style};
use crate::scene::{Counter, Figure};

const GAP: f32 = 10.0;
// Heights in a plate's own units. A seat's includes the badge that sticks out above it.
const SEAT_HEIGHT: f32 = 108.0;
const TUCKED_HEIGHT: f32 = 42.0;
const COUNTER_HEIGHT: f32 = 56.0;
/// Under a plate: for a bet, and for cards that are turned up.
const IN_FRONT_HEIGHT: f32 = 84.0;
const TEAMS: [Color; 2] = [Color::rgb(0x5a_b0_ff), Color::rgb(0xff_9a_52)];

/// How many plates share a row, and their pixels per unit.
fn seat_size(count: usize) -> (usize, f32) {
    match count {
        ..=8 => (4, 0.88),
        9..=15 => (5, 0.74),
        _ => (7, 0.56),
    }
}

/// Whether any seat has anything in front of it, or may have at any moment.
fn has_room_in_front(seats: &[Seat]) -> bool {
    seats.iter().any(|seat| seat.plate.plays_for_chips || !seat.turned_up.is_empty())
}

/// That of a plate with all that lies beneath it.
pub(super) fn height(seats: &[Seat]) -> f32 {
    let tucked = seats.iter().map(|seat| seat.tucked.len()).max().unwrap_or(0);
    let in_front = if has_room_in_front(seats) { IN_FRONT_HEIGHT } else { 0.0 };
    (SEAT_HEIGHT + TUCKED_HEIGHT * tucked as f32 + in_front) * seat_size(seats.len()).1
}

pub(super) fn row(count: usize, height: f32, top: f32) -> Vec<Rect> {
    places(count, count.max(1), height, 220.0).into_iter().map(|place| place.moved(0.0, top)).collect()
}

/// For `count` of a table's `all` seats.
pub(super) fn rows(count: usize, all: usize, height: f32, top: f32) -> Vec<Rect> {
    places(count, seat_size(all).0, height, 260.0).into_iter().map(|place| place.moved(0.0, top)).collect()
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
        if has_room_in_front(seats) {
            area = rect(area.x, area.bottom(), area.width, IN_FRONT_HEIGHT * scale);
            in_front(canvas, seat, area, scale);
        }
        for pile in &seat.tucked {
            area = rect(area.x, area.bottom(), area.width, TUCKED_HEIGHT * scale);
            tucked(canvas, pile, area, scale);
        }
    }
}

pub(super) fn draw_counter(canvas: &mut Canvas, shown: &Counter, place: Rect) {
    let scale = place.height / COUNTER_HEIGHT;
    canvas.stamp(shown, place, |pen| counter(&mut pen.at(0.0, 0.0, scale), shown, place.width / scale));
}

fn in_front(canvas: &mut Canvas, seat: &Seat, area: Rect, scale: f32) {
    let width = 54.0 * scale;
    let left = area.center().0 - seat.turned_up.len() as f32 * (width + 6.0) / 2.0 + 3.0;
    for (at, shown) in seat.turned_up.iter().enumerate() {
        let place = card_rect(left + at as f32 * (width + 6.0), area.y + 6.0 * scale, width);
        if shown.marked {
            super::pile::halo(canvas, place);
        }
        card::lay(canvas, &shown.print, place, Showing::Whole);
    }
    if seat.bet > 0 && seat.turned_up.is_empty() {
        canvas.stamp(("bet", seat.bet), area, |pen| {
            let mut pen = pen.at(0.0, 0.0, scale);
            let (x, y) =
                figure(&mut pen, &grouped(seat.bet), rect(0.0, 10.0, area.width / scale, 40.0), WHITE);
            poker_chip(&mut pen.at(x, y, 0.8));
        });
    }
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
    match seat.team.and_then(|team| TEAMS.get(usize::from(team) % TEAMS.len())) {
        Some(team) => {
            pen.rounded(plate, 18.0, *team);
            pen.rounded(plate.inset(5.0, 5.0), 13.0, fill);
        }
        None => pen.rounded(plate, 18.0, fill),
    }
    let name = rect(10.0, 27.0, plate.width - 20.0, 36.0);
    let style = Style::bold(30.0, ink);
    pen.text(&seat.name, name, style);
    if seat.is_dealer {
        pen.disc(17.0, 19.0, 17.0, PAPER);
        pen.text("D", rect(3.0, 5.0, 28.0, 28.0), Style::bold(24.0, INK));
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
            rect(2.0, 0.0, plate.width - 4.0, 28.0).inset(if seat.is_dealer { 32.0 } else { 0.0 }, 0.0),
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

fn counter(pen: &mut Pen, Counter { name, value }: &Counter, width: f32) {
    let plate = rect(0.0, 0.0, width, COUNTER_HEIGHT);
    pen.rounded(plate, 28.0, CLOTH.shade());
    let (value, start) = match *value {
        Figure::Percent(percent) => {
            gauge(&mut pen.at(29.0, 28.0, 1.0), f32::from(percent.min(100)) / 100.0);
            (value.to_string(), 56.0)
        }
        Figure::Chips(chips) => {
            poker_chip(&mut pen.at(29.0, 28.0, 1.0));
            (grouped(chips), 56.0)
        }
        Figure::Number(number) => (grouped(number), 16.0),
        Figure::Word(ref word) => (word.clone(), 16.0),
    };
    let style = Style::bold(32.0, GOLD).down_to(13.0);
    let digits = rect(0.0, 8.0, plate.width * 0.42, 40.0);
    let width = text::width(&value, digits, style);
    let left = plate.width - 20.0 - width;
    pen.text(&value, digits.moved(left - (digits.width - width) / 2.0, 0.0), style);
    pen.text(name, rect(start, 5.0, left - start - 8.0, 46.0), Style::bold(28.0, WHITE));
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
