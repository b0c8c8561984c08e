//! Draws one pile: its name, its cards with what lies on them, and its size.

use super::arrange::Slot;
use super::content::{CLOTH, top};
use super::fan::{CAPTION, LABEL, MORE, SIDE};
use crate::picture::canvas::Canvas;
use crate::picture::card::{self, Showing};
use crate::picture::color::{GOLD, INK, PAPER, WHITE};
use crate::picture::geometry::{CARD_HEIGHT, Rect, card_rect, rect};
use crate::picture::text::Style;

/// In pixels: names shrink less than their cards do.
const SMALLEST_NAME: f32 = 13.0;

/// `unit` is a card's width.
pub(super) fn draw(canvas: &mut Canvas, Slot { pile, bounds, fan }: Slot, unit: f32) {
    let place_of = |index: usize| {
        let spot = pile.cards.get(index).and_then(|card| card.spot);
        let (x, y) = spot.map_or_else(|| fan.offset(index), |spot| fan.spot(spot));
        card_rect(bounds.x + x * unit, bounds.y + y * unit, unit)
    };
    name(canvas, Slot { pile, bounds, fan }, unit);
    if pile.extent.is_none() && bounds.height > CARD_HEIGHT * unit {
        let vacant = pile.cards.len()..pile.room.min(fan.per_line).max(1);
        vacant.for_each(|index| card::vacancy(canvas, place_of(index), CLOTH.felt));
    }
    if fan.more > 0 && fan.shown > 0 {
        more(canvas, fan.more, place_of(0).moved(-MORE * unit, 0.0));
    }
    for (index, card) in top(&pile.cards, fan.shown).enumerate() {
        let (place, is_top) = (place_of(index), index + 1 == fan.shown);
        let is_free = is_top || (index + 1) % fan.per_line == 0 || fan.step >= 1.0;
        if !pile.fanned && !card.sideways {
            card::depth(canvas, place, pile.count);
        }
        let showing = if is_free { Showing::Whole } else { Showing::beside(fan.step) };
        if card.marked {
            halo(canvas, place);
        }
        card::lay(canvas, &card.print, place, if card.sideways { Showing::Sideways } else { showing });
        if card.counters != 0 {
            card::token(canvas, &card.counters.to_string(), place, if fan.is_shingled() { 0.3 } else { 0.8 });
        }
        if let Some(words) = card.caption.as_ref().filter(|_| is_top || !fan.is_shingled()) {
            caption(canvas, words, place, if is_free { 1.0 } else { fan.step });
        }
        // Cards that lie side by side count themselves.
        if is_top && pile.count > 1 && pile.extent.is_none() && (!pile.fanned || pile.count > 5) {
            card::size(canvas, pile.count, place);
        }
    }
}

/// The gold edge of a card that stands out, to be drawn before the card.
pub(super) fn halo(canvas: &mut Canvas, card: Rect) {
    let edge = (0.05 * card.width).max(3.0);
    canvas.pen().rounded(card.inset(-edge, -edge), 0.08 * card.width + edge, GOLD);
}

fn name(canvas: &mut Canvas, Slot { pile, bounds, .. }: Slot, unit: f32) {
    let size = (0.185 * unit).max(SMALLEST_NAME).min(LABEL * unit / 1.15);
    let color = if pile.is_empty() { CLOTH.tint(0.6) } else { WHITE };
    let style = Style::bold(size, color).down_to((size * 0.7).max(SMALLEST_NAME).min(size));
    let area = Rect { height: (LABEL - 0.02) * unit + 1.0, ..bounds };
    match pile.fanned {
        true => canvas.label_from_left(&pile.name, area.inset(SIDE * unit, 0.0), style),
        false => canvas.label(&pile.name, area.inset(2.0, 0.0), style),
    }
}

/// Under a card, of which `share` shows. Under a narrow strip there is only room for the words' start.
fn caption(canvas: &mut Canvas, words: &str, card: Rect, share: f32) {
    let unit = card.width;
    let words: String = words.trim().chars().take(if share < 0.5 { 3 } else { 60 }).collect();
    let area = rect(card.x, card.bottom() + 0.03 * unit, share * unit - 2.0, (CAPTION - 0.03) * unit);
    canvas.stamp(&words, area, |pen| {
        let tab = Rect { x: 0.0, y: 0.0, ..area };
        pen.rounded(tab, 0.07 * unit, CLOTH.shade());
        pen.text(&words, tab.inset(2.0, 0.0), Style::bold(0.18 * unit, GOLD).down_to(0.115 * unit));
    });
}

/// The edges of the cards that a fan has no room for, and their number.
fn more(canvas: &mut Canvas, count: usize, first: Rect) {
    let unit = first.width;
    for edge in 0..4u8 {
        card::depth(canvas, first.moved(f32::from(edge) * MORE / 4.0 * unit, -0.014 * unit), 2);
    }
    let area = rect(first.x - 0.06 * unit, first.y + 0.55 * unit, (MORE + 0.04) * unit, 0.3 * unit);
    canvas.stamp(count, area, |pen| {
        let tab = Rect { x: 0.0, y: 0.0, ..area };
        pen.rounded(tab, 0.1 * unit, INK);
        pen.text(
            &format!("+{count}"),
            tab.inset(2.0, 0.0),
            Style::bold(0.2 * unit, PAPER).down_to(0.08 * unit),
        );
    });
}
