//! Draws a shared table: seats along the top, piles in the middle, counters below.

use super::PictureError;
use super::canvas::{Canvas, Cloth, Pen};
use super::card::{self, CARD, STRIP, Showing};
use super::color::{GOLD, INK, WHITE};
use super::geometry::{MARGIN, Rect, lowest, rect};
use super::piles::{self, Place};
use super::scene::{PileScene, TableScene};
use super::seats;
use super::text::Style;

const CLOTH: Cloth = Cloth::GREEN;
const SECTION_GAP: f32 = 16.0;
/// The least height of the piles' section, so that a bare table still looks like one.
const BARE_HEIGHT: f32 = 240.0;

pub(super) struct Layout {
    pub seats: Vec<Rect>,
    pub piles: Vec<Place>,
    pub counters: Vec<Rect>,
    pub height: f32,
}

pub(super) fn lay_out(table: &TableScene) -> Layout {
    let down = |places: Vec<Rect>, y: f32| places.into_iter().map(|place| place.moved(0.0, y)).collect();
    let section = |places: &[Rect]| if places.is_empty() { 0.0 } else { lowest(places) + SECTION_GAP };
    let seats = seats::seat_places(table.seats.len());
    let counters = seats::counter_places(table.counters.len());
    let (above, below) = (MARGIN + section(&seats), MARGIN + section(&counters));
    let comfortable = (880.0 - above - below).max(640.0) + 4.0 * table.piles.len() as f32;
    let piles = piles::lay_out(&table.piles, comfortable);
    let middle = piles.height.max(BARE_HEIGHT);
    let top = above + (middle - piles.height) / 2.0;
    let lowered = |place: Place| Place {
        bounds: place.bounds.moved(0.0, top),
        first: place.first.moved(0.0, top),
        ..place
    };
    Layout {
        seats: down(seats, MARGIN - 6.0),
        piles: piles.places.into_iter().map(lowered).collect(),
        counters: down(counters, above + middle + SECTION_GAP),
        height: above + middle + below,
    }
}

pub(super) fn draw(table: &TableScene) -> Result<Canvas, PictureError> {
    let layout = lay_out(table);
    let mut canvas = Canvas::new(layout.height, CLOTH)?;
    let pen = &mut canvas.pen();
    for (seat, place) in table.seats.iter().zip(layout.seats) {
        seats::draw_seat(pen, seat, place, CLOTH);
    }
    for (pile, place) in table.piles.iter().zip(layout.piles) {
        draw_pile(&mut pen.on_card(place.first), pile, place.fan);
    }
    for ((name, value), place) in table.counters.iter().zip(layout.counters) {
        seats::draw_counter(pen, name, *value, place, CLOTH);
    }
    Ok(canvas)
}

/// Draws in the units of the lowest card.
fn draw_pile(pen: &mut Pen, pile: &PileScene, fan: piles::Fan) {
    let width = fan.width() * CARD.width;
    if pile.cards.is_empty() {
        card::vacancy(pen, CLOTH.felt);
    } else if fan.shown == 1 {
        card::depth(pen, pile.size);
    }
    let shown = pile.cards.iter().skip(pile.cards.len().saturating_sub(fan.shown));
    let (mut cards, mut x) = (shown.peekable(), 0.0);
    while let Some((face, author)) = cards.next() {
        let showing = if cards.peek().is_some() { Showing::beside(fan.step) } else { Showing::Whole };
        let mut pen = pen.at(x, 0.0, 1.0);
        card::draw(&mut pen, face, showing);
        if let Some(author) = author {
            draw_author(&mut pen, author, showing);
        }
        x += fan.step * CARD.width;
    }
    if pile.size > 0 {
        draw_size(pen, pile.size, width);
    }
    let color = if pile.size > 0 { WHITE } else { CLOTH.tint(0.7) };
    // Names shrink less than their cards do.
    let style = Style::bold(if pen.scale() < 1.45 { 23.0 } else { 19.0 }, color).down_to(13.0).hanging();
    pen.text(&pile.name, rect(-10.0, 148.0, width + 20.0, 36.0), style);
}

/// Above the card; over a narrow strip there is only room for the name's start.
fn draw_author(pen: &mut Pen, author: &str, showing: Showing) {
    if showing == Showing::Whole {
        pen.pill(
            author,
            rect(0.0, -26.0, CARD.width, 23.0),
            Style::bold(17.0, GOLD).down_to(12.0),
            CLOTH.shade(),
        );
    } else {
        let start: String = author.trim().chars().take(3).collect();
        let tab = rect(0.5, -23.0, STRIP - 1.5, 20.0);
        pen.rounded(tab, 6.0, CLOTH.shade());
        pen.text(&start, tab.inset(1.5, 2.0), Style::bold(13.0, GOLD).down_to(8.0));
    }
}

/// On the top right corner of a pile that is `width` wide, where no card has its index.
fn draw_size(pen: &mut Pen, size: usize, width: f32) {
    let digits = size.to_string();
    let badge_width = (digits.len() as f32 * 11.0 + 11.0).clamp(26.0, 70.0);
    let badge = rect(width + 10.0 - badge_width, -4.0, badge_width, 26.0);
    pen.rounded(badge.inset(-1.5, -1.5), 15.0, GOLD);
    pen.rounded(badge, 13.0, INK);
    pen.text(&digits, badge.inset(2.0, 2.0), Style::bold(17.5, WHITE).down_to(9.0));
}
