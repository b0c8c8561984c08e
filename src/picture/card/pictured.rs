//! Sides that show a picture of their own.

use tiny_skia::Pixmap;

use super::frame::{CARD, PANEL, PANEL_RADIUS, RADIUS, words};
use crate::picture::color::{BLACK, Color, PAPER, WHITE};
use crate::picture::geometry::{Rect, rect};
use crate::picture::pen::Pen;
use crate::picture::print::Front;
use crate::picture::text::Style;

pub(super) fn back(pen: &mut Pen, image: &Pixmap, color: Color) {
    let frame = CARD.inset(0.6, 0.6);
    pen.rounded(frame, RADIUS, color);
    pen.image(image, placed(image, frame, f32::max), frame, RADIUS);
}

/// A picture that is shaped like a card fills it. Any other is shown whole, above the name.
pub(super) fn front(pen: &mut Pen, card: &Front, image: &Pixmap) {
    let color = Color::rgb(card.color);
    let band = rect(PANEL.x, 116.0, PANEL.width, 20.0);
    pen.rounded(PANEL, PANEL_RADIUS, PAPER.mix(color, 0.2));
    if (0.55..0.85).contains(&(image.width() as f32 / image.height() as f32)) {
        pen.image(image, placed(image, PANEL, f32::max), PANEL, PANEL_RADIUS);
    } else {
        let place = placed(image, Rect { height: PANEL.height - band.height, ..PANEL }, f32::min);
        pen.image(image, place, place, PANEL_RADIUS);
    }
    pen.rounded(band, PANEL_RADIUS, color.mix(BLACK, 0.6).opacity(0.9));
    words(pen, card, &card.name, band.inset(3.0, 0.5), Style::bold(15.0, WHITE).down_to(8.0));
}

/// Centred on `frame`, at the scale that `pick` takes of those that fit its width and its height.
fn placed(image: &Pixmap, frame: Rect, pick: fn(f32, f32) -> f32) -> Rect {
    let (width, height) = (image.width() as f32, image.height() as f32);
    let scale = pick(frame.width / width, frame.height / height);
    frame.inset((frame.width - width * scale) / 2.0, (frame.height - height * scale) / 2.0)
}
