//! Draws one card: its back, or a face with a name or a picture. A card is 100 units by 140.

use std::fmt::Write;
use std::sync::LazyLock;

use tiny_skia::Pixmap;

use super::canvas::Pen;
use super::color::{BLACK, Color, GOLD, INK, PAPER, WHITE};
use super::geometry::{Rect, rect};
use super::scene::{Art, CardFace, Front};
use super::text::Style;
use super::{kinds, photo, playing};

pub(super) const CARD: Rect = rect(0.0, 0.0, 100.0, 140.0);
/// Inside the white border.
pub(super) const PANEL: Rect = rect(4.0, 4.0, 92.0, 132.0);
pub(super) const RADIUS: f32 = 8.0;
pub(super) const PANEL_RADIUS: f32 = 5.0;
/// How much of its left edge a card must show to be recognised.
pub(super) const STRIP: f32 = 28.0;
/// How much of its top edge shows above a card that lies across it.
pub(super) const HEAD: f32 = 42.0;
const EDGE: Color = Color::rgb(0x8d8a80);

/// The part of a card that other cards leave in view.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Showing {
    Whole,
    /// So many units from the left: at least [`STRIP`] of a face.
    Left(f32),
    /// [`HEAD`] units from the top.
    Top,
}

impl Showing {
    /// For a card whose neighbour starts `step` card widths to its right.
    pub fn beside(step: f32) -> Self {
        if step < 1.0 { Self::Left(step * CARD.width) } else { Self::Whole }
    }
}

impl Pen<'_> {
    /// A pen in the units of the card that lies at `place`.
    pub fn on_card(&mut self, place: Rect) -> Pen<'_> {
        self.at(place.x, place.y, place.width / CARD.width)
    }
}

pub(super) fn draw(pen: &mut Pen, face: &CardFace, showing: Showing) {
    shadow(pen);
    blank(pen);
    match face {
        CardFace::Back { color } => back(pen, Color::rgb(*color), showing),
        CardFace::Front(card) => front(pen, card, showing),
    }
}

/// The edges of the cards under the top one of a stack of `size`.
pub(super) fn depth(pen: &mut Pen, size: usize) {
    let layers = [2, 6, 16, 32].into_iter().filter(|&least| size >= least).count();
    for layer in (1..=layers).rev() {
        let mut pen = pen.at(layer as f32 * 1.1, layer as f32 * 1.5, 1.0);
        if layer == layers {
            shadow(&mut pen);
        }
        blank(&mut pen);
    }
}

/// Where a stack would be.
pub(super) fn vacancy(pen: &mut Pen, felt: Color) {
    pen.rounded(CARD, RADIUS, felt.mix(BLACK, 0.14));
    pen.outline(CARD.inset(1.0, 1.0), RADIUS, 2.0, felt.mix(WHITE, 0.35));
    pen.star(50.0, 70.0, 4, (15.0, 5.0), felt.mix(WHITE, 0.14));
}

/// A number that always comes out the same for a name, to vary decoration by.
pub(super) fn seed(name: &str) -> u32 {
    let hash =
        name.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    hash ^ (hash >> 15)
}

fn shadow(pen: &mut Pen) {
    pen.rounded(CARD.inset(-1.4, -1.0).moved(0.0, 1.6), RADIUS + 1.4, BLACK.opacity(0.2));
}

fn blank(pen: &mut Pen) {
    pen.rounded(CARD, RADIUS, EDGE);
    pen.rounded(CARD.inset(0.5, 0.5), RADIUS - 0.5, PAPER);
}

fn back(pen: &mut Pen, color: Color, showing: Showing) {
    static LATTICE: LazyLock<String> = LazyLock::new(|| {
        let mut shape = String::new();
        for (x, y) in (0..48).map(|index| (18 + index % 6 * 13, 18 + index / 6 * 15)) {
            let _ = write!(shape, "M{x} {} L{} {y} {x} {} {} {y} Z", y - 7, x + 6, y + 7, x - 6);
        }
        shape
    });
    let line = color.mix(color.contrast(), 0.75);
    pen.rounded(PANEL, PANEL_RADIUS, color);
    pen.outline(PANEL.inset(4.0, 4.0), 3.0, 1.2, line);
    if matches!(showing, Showing::Left(width) if width < STRIP / 2.0) {
        return;
    }
    pen.at(-0.5, -0.5, 1.0).fill(&LATTICE, color.mix(color.contrast(), 0.17));
    pen.disc(50.0, 70.0, 23.0, color.mix(BLACK, 0.22));
    pen.ring(50.0, 70.0, 23.0, 1.4, line);
    pen.turned(45.0, CARD.center()).star(50.0, 70.0, 4, (13.0, 5.0), color.mix(color.contrast(), 0.45));
    pen.star(50.0, 70.0, 4, (18.0, 5.0), line);
}

fn front(pen: &mut Pen, card: &Front, showing: Showing) {
    let name_start = if card.reversed { 23.0 } else { 8.0 };
    match (&card.art, showing) {
        (Art::Playing { rank, suit }, _) => playing::draw(pen, rank, *suit, showing),
        (Art::Joker { red }, _) => playing::joker(pen, *red, showing),
        (_, Showing::Left(width)) => {
            // Turned clockwise, the strip lies at negative y.
            covered(pen, card, 90.0, rect(name_start, 1.0 - width, 132.0 - name_start, width - 5.0));
        }
        (_, Showing::Top) => covered(pen, card, 0.0, rect(name_start, 6.0, 92.0 - name_start, HEAD - 8.0)),
        (Art::Kind(kind), _) => kinds::draw(pen, kind, card),
        (Art::Image(file), _) => match photo::thumbnail(file, pen.scale() * CARD.width) {
            Some(image) => picture(pen, card, &image),
            None => plain(pen, card),
        },
        (Art::Plain, _) => plain(pen, card),
    }
    if card.reversed {
        reversed_mark(pen, showing, has_corner_index(card));
    }
}

/// Whether a card is known by its corner, so that it can lie under another as it is.
pub(super) fn has_corner_index(card: &Front) -> bool {
    matches!(card.art, Art::Playing { .. } | Art::Joker { .. })
}

/// A covered card shows its colour, and its name along the edge that is still in view.
fn covered(pen: &mut Pen, card: &Front, turn: f32, edge: Rect) {
    let color = match &card.art {
        Art::Kind(kind) => kinds::color(kind, &card.name),
        _ => Color::rgb(card.color),
    };
    pen.rounded(PANEL, PANEL_RADIUS, color);
    pen.turned(turn, (0.0, 0.0)).text(&card.name, edge, Style::bold(14.0, color.contrast()).down_to(9.0));
}

/// Words stay upright on a reversed card, so that they can be read; this says that it is reversed.
fn reversed_mark(pen: &mut Pen, showing: Showing, has_index: bool) {
    let (x, y) = match (showing, has_index) {
        (Showing::Whole, false) => {
            return pen.pill("▼ reversed", rect(14.0, 0.0, 72.0, 14.0), Style::bold(10.5, GOLD), INK);
        }
        (Showing::Top, true) => (86.0, 13.0),
        (_, true) => (14.0, 127.0),
        (_, false) => (14.0, 13.0),
    };
    pen.disc(x, y, 8.0, INK);
    pen.at(x, y, 1.0).fill("M-4.5 -3 L4.5 -3 0 5 Z", GOLD);
}

fn plain(pen: &mut Pen, card: &Front) {
    let color = Color::rgb(card.color);
    pen.rounded(PANEL, PANEL_RADIUS, color);
    // A sentence needs the whole card; a short name leaves room for an emblem.
    let length = card.name.chars().count();
    let is_sentence = length > 26;
    let top = if is_sentence { 9.0 } else { 66.0 };
    if !is_sentence {
        emblem(pen.at(50.0, 37.0, 1.0).turned(half_turn(card), (0.0, 0.0)), color, seed(&card.name));
    }
    let plate = rect(7.0, top - 2.0, 86.0, 135.0 - top);
    pen.rounded(plate, 3.0, PAPER.mix(GOLD, 0.1));
    let mut name = plate.inset(3.0, 3.0);
    if !card.subtitle.trim().is_empty() {
        name.height -= 21.0;
        let style = Style::regular(11.0, INK.mix(PAPER, 0.2)).down_to(8.0);
        pen.text(&card.subtitle, rect(name.x, name.bottom() + 2.0, name.width, 19.0), style);
    }
    let style = if is_sentence {
        Style::bold(16.0, INK)
    } else {
        Style::serif(if length > 3 { 19.0 } else { 34.0 }, INK)
    };
    pen.text(&card.name, name, style.down_to(8.0));
}

fn half_turn(card: &Front) -> f32 {
    if card.reversed { 180.0 } else { 0.0 }
}

/// A rosette that differs from name to name.
fn emblem(mut pen: Pen, color: Color, seed: u32) {
    let bright = if color.contrast() == WHITE { GOLD.mix(WHITE, 0.25) } else { INK.mix(color, 0.25) };
    let faint = color.mix(bright, 0.35);
    // Stars of five and six points mean things of their own.
    let points = match (seed % 6) as u8 {
        0 => 4,
        more => 6 + more,
    };
    let notch = 7.0 + (seed / 6 % 3) as f32 * 3.0;
    pen.ring(0.0, 0.0, 20.0, 1.0, faint);
    pen.turned(180.0 / f32::from(points), (0.0, 0.0)).star(0.0, 0.0, points, (19.0, notch), faint);
    pen.star(0.0, 0.0, points, (24.0, notch), bright);
    pen.disc(0.0, 0.0, notch - 2.0, color);
    pen.disc(0.0, 0.0, notch - 4.5, bright);
    match seed / 18 % 3 {
        0 => pen.disc(notch * 0.3, -notch * 0.2, notch * 0.45, color),
        1 => pen.star(0.0, 0.0, 4, (notch - 4.5, notch * 0.2), color),
        _ => {}
    }
    pen.both_sides(|pen| pen.star(34.0, 0.0, 4, (5.0, 1.6), faint));
}

fn picture(pen: &mut Pen, card: &Front, image: &Pixmap) {
    let color = Color::rgb(card.color).mix(BLACK, 0.6);
    let band = rect(PANEL.x, 110.0, PANEL.width, 26.0);
    let (width, height) = (image.width() as f32, image.height() as f32);
    // A picture that is shaped like a card fills it. Any other is shown whole, above the name.
    let fills = (0.55..0.85).contains(&(width / height));
    let frame = if fills { PANEL } else { Rect { height: PANEL.height - band.height, ..PANEL } };
    let (across, down) = (frame.width / width, frame.height / height);
    let scale = if fills { across.max(down) } else { across.min(down) };
    let place = frame.inset((frame.width - width * scale) / 2.0, (frame.height - height * scale) / 2.0);
    pen.rounded(PANEL, PANEL_RADIUS, PAPER.mix(Color::rgb(card.color), 0.2));
    let window = if fills { frame } else { place };
    pen.turned(half_turn(card), frame.center()).image(image, place, window, PANEL_RADIUS);
    pen.rounded(band, PANEL_RADIUS, color.opacity(0.9));
    pen.text(&card.name, band.inset(3.0, 1.0), Style::bold(15.0, WHITE).down_to(9.0));
}
