//! What every card shares: its measures and its blank paper. A card is 100 units by 140.

use crate::picture::color::{BLACK, Color, GOLD, INK, PAPER};
use crate::picture::geometry::{Rect, rect};
use crate::picture::pen::Pen;
use crate::picture::print::Front;
use crate::picture::text::Style;

pub const CARD: Rect = rect(0.0, 0.0, 100.0, 140.0);
/// Inside the white border.
pub const PANEL: Rect = rect(4.0, 4.0, 92.0, 132.0);
pub const RADIUS: f32 = 8.0;
pub const PANEL_RADIUS: f32 = 5.0;
/// How much of its left edge a card must show to be recognised.
pub const STRIP: u8 = 30;
/// How much of its top edge shows above a card that lies across it.
pub const HEAD: f32 = 42.0;
const EDGE: Color = Color::rgb(0x8d8a80);

/// How a card lies, and the part of it that other cards leave in view.
#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Showing {
    Whole,
    /// So many units from the left: at least [`STRIP`] of a face.
    Left(u8),
    /// [`HEAD`] units from the top.
    Top,
    /// Whole, with its top to the left, and small enough to stay clear of its neighbours.
    Sideways,
}

impl Showing {
    /// For a card whose neighbour starts `step` card widths to its right.
    pub fn beside(step: f32) -> Self {
        if step < 1.0 { Self::Left((step * CARD.width).round() as u8) } else { Self::Whole }
    }
}

pub fn shadow(pen: &mut Pen) {
    pen.rounded(CARD.inset(-1.6, -1.0).moved(0.0, 1.6), RADIUS + 1.6, BLACK.opacity(0.2));
}

pub fn blank(pen: &mut Pen) {
    pen.rounded(CARD, RADIUS, EDGE);
    pen.rounded(CARD.inset(0.6, 0.6), RADIUS - 0.6, PAPER);
}

/// Words on a face. They stay upright on a card that lies upside down, so that they can be read.
pub fn words(pen: &mut Pen, card: &Front, words: &str, area: Rect, style: Style) {
    pen.turned(half_turn(card), area.center()).text(words, area, style);
}

pub fn half_turn(card: &Front) -> f32 {
    if card.reversed { 180.0 } else { 0.0 }
}

/// Some faces look the same both ways up.
pub fn reversed_mark(pen: &mut Pen, (x, y): (f32, f32)) {
    pen.disc(x, y, 9.0, GOLD);
    pen.disc(x, y, 8.0, INK);
    pen.at(x, y, 1.0).fill("M-5 -3 L5 -3 0 5.5 Z", GOLD);
}

/// A rank for a corner. A long one is narrowed, to stand as tall as the others.
pub fn index(pen: &mut Pen, rank: &str, (x, y): (f32, f32), size: f32, color: Color) {
    let share = if rank.chars().nth(1).is_some() { 0.68 } else { 1.0 };
    let area = rect(-0.45 * size / share, -0.58 * size, 0.9 * size / share, 1.16 * size);
    pen.at(x, y, 1.0).narrowed(share).text(rank, area, Style::bold(size, color).down_to(size / 3.0));
}

/// A number that always comes out the same for a name, to vary decoration by.
pub fn seed(name: &str) -> u32 {
    let hash =
        name.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    hash ^ (hash >> 15)
}
