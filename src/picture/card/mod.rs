//! Draws one card, whichever side of it shows and however it lies.

mod back;
mod bold;
mod cats;
mod emblems;
mod figures;
mod frame;
mod pictured;
mod playing;
mod tarot;
mod trumps;
mod worded;

pub use emblems::tab;
pub(super) use frame::{CARD, HEAD, STRIP, Showing};

use frame::{PANEL, PANEL_RADIUS, RADIUS};

use super::canvas::Canvas;
use super::color::{BLACK, Color, GOLD, INK, WHITE};
use super::geometry::{Rect, rect};
use super::pen::Pen;
use super::photo::Photo;
use super::print::{Front, Print};
use super::text::Style;
use crate::scene::Art;

const SIDEWAYS_SCALE: f32 = 0.82;
/// How far below the top of its place a sideways card starts.
pub(super) const SIDEWAYS_TOP: f32 = (CARD.height - CARD.width * SIDEWAYS_SCALE) / 2.0;

/// Lays a card at `place`, which is where it would lie upright.
pub(super) fn lay(canvas: &mut Canvas, print: &Print, place: Rect, showing: Showing) {
    let photo = photo_of(canvas, print, place, showing);
    let bounds = match showing {
        // The next card's round corners leave a little more in view.
        Showing::Left(width) => rect(-2.0, 0.0, f32::from(width) + RADIUS + 2.0, CARD.height + 3.0),
        Showing::Whole | Showing::Top => rect(-2.0, 0.0, CARD.width + 4.0, CARD.height + 3.0),
        Showing::Sideways => CARD.inset(-10.0, SIDEWAYS_TOP - 2.0),
    };
    stamp(canvas, (print, showing, photo.is_some()), place, bounds, |pen| match showing {
        Showing::Sideways => {
            let (x, y) = CARD.center();
            let mut pen = pen.at(x, y, SIDEWAYS_SCALE);
            let mut pen = pen.turned(-90.0, (0.0, 0.0));
            let mut pen = pen.at(-x, -y, 1.0);
            frame::shadow(&mut pen);
            draw(&mut pen, print, photo, Showing::Whole);
        }
        _ => {
            frame::shadow(pen);
            draw(pen, print, photo, showing);
        }
    });
}

/// A card that is the whole picture. Its file is kept, so it needs no stamp.
pub(super) fn alone(canvas: &mut Canvas, print: &Print, place: Rect) {
    let photo = photo_of(canvas, print, place, Showing::Whole);
    draw(&mut canvas.pen().at(place.x, place.y, place.width / CARD.width), print, photo, Showing::Whole);
}

/// The edges of the cards under the top one of a stack of `size`.
pub(super) fn depth(canvas: &mut Canvas, place: Rect, size: usize) {
    let layers = [2, 6, 16, 32].into_iter().filter(|&least| size >= least).count();
    if layers > 0 {
        stamp(canvas, ("depth", layers), place, rect(0.0, 0.0, CARD.width + 7.0, CARD.height + 9.0), |pen| {
            let offset = |layer: usize| (layer as f32 * 1.1, layer as f32 * 1.4);
            frame::shadow(&mut pen.at(offset(layers).0, offset(layers).1, 1.0));
            (1..=layers).rev().map(offset).for_each(|(x, y)| frame::blank(&mut pen.at(x, y, 1.0)));
        });
    }
}

/// A faint mark where a pile would be.
pub(super) fn vacancy(canvas: &mut Canvas, place: Rect, felt: Color) {
    stamp(canvas, ("vacancy", felt), place, CARD, |pen| pen.rounded(CARD, RADIUS, felt.mix(BLACK, 0.12)));
}

/// A number on the left edge of the card at `place`, where it shows in a fan. `down` is in card widths.
pub(super) fn token(canvas: &mut Canvas, number: &str, place: Rect, down: f32) {
    let disc = rect(0.0, down * CARD.width, 32.0, 32.0);
    stamp(canvas, ("token", number), place, disc, |pen| {
        let (x, y) = disc.center();
        pen.disc(x, y, 15.5, INK);
        pen.disc(x, y, 14.0, GOLD);
        pen.text(number, disc.inset(3.5, 4.0), Style::bold(21.0, INK).down_to(8.0));
    });
}

/// How many cards a pile has, on the top right corner of the card at `place`, where no card has its index.
pub(super) fn size(canvas: &mut Canvas, size: usize, place: Rect) {
    let digits = size.to_string();
    let width = (digits.len() as f32 * 12.0 + 12.0).clamp(27.0, 70.0);
    let badge = rect(CARD.width + 8.0 - width, -2.0, width, 27.0);
    stamp(canvas, ("size", size), place, badge, |pen| {
        pen.rounded(badge, 13.5, GOLD);
        pen.rounded(badge.inset(1.4, 1.4), 12.1, INK);
        pen.text(&digits, badge.inset(3.0, 2.0), Style::bold(18.5, WHITE).down_to(9.0));
    });
}

/// A stamp in the units of the card at `place`, of which it covers `bounds`.
fn stamp(
    canvas: &mut Canvas,
    key: impl std::hash::Hash,
    place: Rect,
    bounds: Rect,
    draw: impl FnOnce(&mut Pen),
) {
    let scale = place.width / CARD.width;
    let (left, top) = ((bounds.x * scale).floor(), (bounds.y * scale).floor());
    let (width, height) = (bounds.right() * scale - left, bounds.bottom() * scale - top);
    let area = rect(place.x.round() + left, place.y.round() + top, width, height);
    canvas.stamp((key, scale.to_bits()), area, |pen| draw(&mut pen.at(-left, -top, scale)));
}

/// A covered face shows its name in place of its picture.
fn photo_of<'a>(canvas: &mut Canvas<'a>, print: &Print, place: Rect, showing: Showing) -> Option<&'a Photo> {
    let photo = canvas.photos.get(&print.photo()?)?;
    match (print, showing) {
        (Print::Front(_), Showing::Left(_) | Showing::Top) => return None,
        (Print::Back { .. }, Showing::Left(_)) => {}
        _ => canvas.photographed += place.width * place.height,
    }
    Some(photo)
}

fn draw(pen: &mut Pen, print: &Print, photo: Option<&Photo>, showing: Showing) {
    frame::blank(pen);
    let image = photo.and_then(|photo| photo.pixels((pen.scale() * CARD.height * 1.2) as u32));
    let card = match (print, &image) {
        (Print::Back { color, .. }, Some(image)) => return pictured::back(pen, image, Color::rgb(*color)),
        (Print::Back { color, .. }, None) => return back::draw(pen, Color::rgb(*color), showing),
        (Print::Front(card), _) => card,
    };
    let is_whole = showing == Showing::Whole;
    let mut face = pen.turned(if is_whole { frame::half_turn(card) } else { 0.0 }, CARD.center());
    match (card.art, &image) {
        (_, Some(image)) => pictured::front(&mut face, card, image),
        (Art::Playing(playing), _) => playing::draw(&mut face, playing, showing),
        (Art::Joker { red }, _) => playing::joker(&mut face, red, showing),
        (Art::Bold { sign, colored }, _) => bold::draw(&mut face, card, sign, colored, showing),
        _ if !is_whole => covered(&mut face, card, showing),
        (Art::Tarot(arcanum), _) => tarot::draw(&mut face, card, arcanum),
        (Art::Emblem(kind), _) => emblems::draw(&mut face, kind, card),
        (Art::Plain, _) => worded::draw(&mut face, card),
    }
    if card.reversed {
        frame::reversed_mark(pen, if showing == Showing::Top { (88.0, 12.0) } else { (11.0, 129.0) });
    }
}

/// A covered card shows its colour, and its name along the edge that is still in view.
fn covered(pen: &mut Pen, card: &Front, showing: Showing) {
    let color = match card.art {
        Art::Emblem(kind) => emblems::color(kind, &card.name),
        Art::Tarot(arcanum) => tarot::backdrop(arcanum),
        _ => Color::rgb(card.color),
    };
    pen.rounded(PANEL, PANEL_RADIUS, color);
    let style = Style::bold(17.0, color.contrast()).down_to(9.0);
    let mark = if card.reversed { 13.0 } else { 0.0 };
    let Showing::Left(width) = showing else {
        return pen.text(&card.name, rect(7.0, 5.0, 86.0 - mark, HEAD - 7.0), style);
    };
    let width = f32::from(width);
    frame::index(pen, &card.corner, (2.0 + width / 2.0, 19.0), 22.0, color.contrast());
    let start = if card.corner.is_empty() { 7.0 } else { 32.0 };
    // Turned clockwise, the strip lies at negative y.
    let strip = rect(start, 1.0 - width, 133.0 - mark - start, width - 5.0);
    pen.turned(90.0, (0.0, 0.0)).text(&card.name, strip, style);
}
