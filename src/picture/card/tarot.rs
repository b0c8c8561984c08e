//! Tarot faces: the frame that they share, and the pips and courts of the four suits.

use super::figures::{self, Figure};
use super::frame::{PANEL, PANEL_RADIUS, words};
use super::trumps;
use crate::deck::tarot::{Arcanum, NUMERALS, Suit};
use crate::picture::color::{BLACK, Color, GOLD, INK, PAPER, RED};
use crate::picture::geometry::rect;
use crate::picture::pen::Pen;
use crate::picture::print::Front;
use crate::picture::text::Style;

pub(super) fn backdrop(arcanum: Arcanum) -> Color {
    Color::rgb(match arcanum {
        Arcanum::Major(number) => trumps::look(number).0,
        Arcanum::Minor(Suit::Wands, _) => 0x9c3a1c,
        Arcanum::Minor(Suit::Cups, _) => 0x1c5c9e,
        Arcanum::Minor(Suit::Swords, _) => 0x485062,
        Arcanum::Minor(Suit::Pentacles, _) => 0x27683a,
    })
}

pub(super) fn draw(pen: &mut Pen, card: &Front, arcanum: Arcanum) {
    let color = backdrop(arcanum);
    pen.rounded(PANEL, PANEL_RADIUS, color);
    pen.outline(PANEL.inset(2.5, 2.5), 3.0, 0.9, GOLD);
    match arcanum {
        Arcanum::Major(number) => {
            let numeral = NUMERALS.get(usize::from(number)).unwrap_or(&"");
            words(pen, card, numeral, rect(20.0, 7.5, 60.0, 14.0), Style::serif(12.0, GOLD));
            trumps::look(number).1(&mut pen.at(50.0, 63.5, 0.98), color);
        }
        Arcanum::Minor(suit, rank @ ..=10) => {
            let (scale, places) = pips(rank);
            for (x, y) in places {
                pip(&mut pen.at(50.0 + x, 57.5 + y, scale), suit, color);
            }
        }
        Arcanum::Minor(suit, rank) => court(pen, suit, rank, color),
    }
    let plate = rect(6.0, 107.0, 88.0, 27.0);
    pen.rounded(plate, 3.0, PAPER.mix(GOLD, 0.3));
    words(pen, card, &card.name, plate.inset(1.5, 0.0), Style::bold(15.0, INK).down_to(8.0));
}

/// Their scale, and their places about the middle of the picture.
fn pips(count: u8) -> (f32, Vec<(f32, f32)>) {
    let (scale, rows): (f32, &[u8]) = match count {
        ..=1 => (1.05, &[1]),
        2 => (0.66, &[2]),
        3 => (0.55, &[1, 2]),
        4 => (0.55, &[2, 2]),
        5 => (0.42, &[2, 1, 2]),
        6 => (0.44, &[3, 3]),
        7 => (0.37, &[2, 3, 2]),
        8 => (0.37, &[3, 2, 3]),
        9 => (0.36, &[3, 3, 3]),
        _ => (0.33, &[3, 4, 3]),
    };
    let centred = |index: usize, of: usize| index as f32 - (of - 1) as f32 / 2.0;
    let down = if rows.len() > 2 { 31.0 } else { 46.0 };
    let row = |(row, &length): (usize, &u8)| {
        let across = match (count, length) {
            (5, _) => 50.0,
            (..=4, _) => 40.0,
            (10, _) => 20.5,
            _ => 27.0,
        };
        let length = usize::from(length);
        (0..length).map(move |column| (centred(column, length) * across, centred(row, rows.len()) * down))
    };
    (scale, rows.iter().enumerate().flat_map(row).collect())
}

/// About the origin, 28 units to each side and 40 up and down.
fn pip(pen: &mut Pen, suit: Suit, backdrop: Color) {
    match suit {
        Suit::Wands => {
            let leaf = Color::rgb(0x9fdc62);
            pen.fill("M2 -6 Q4 -26 25 -28 Q24 -8 2 -6 Z M-2 12 Q-4 -8 -24 -10 Q-23 10 -2 12 Z", leaf);
            pen.line("M0 36 L0 -24", 9.0, Color::rgb(0xf2cf96));
            pen.fill("M0 -43 Q13 -30 7 -22 Q0 -16 -7 -22 Q-12 -30 0 -43 Z", GOLD);
        }
        Suit::Cups => trumps::cup(pen),
        Suit::Swords => {
            let steel = Color::rgb(0xf0f4fa);
            pen.fill("M0 -42 L8 -30 7 17 -7 17 -8 -30 Z", steel);
            pen.fill("M0 -42 L8 -30 7 17 0 17 Z", steel.mix(backdrop, 0.28));
            pen.line("M-19 16 Q0 21 19 16 M0 20 L0 32", 6.5, GOLD);
            pen.disc(0.0, 35.5, 5.5, GOLD);
        }
        Suit::Pentacles => {
            pen.disc(0.0, 0.0, 28.0, GOLD);
            let line = backdrop.mix(BLACK, 0.2);
            pen.ring(0.0, 0.0, 23.0, 2.4, line);
            pen.line("M0 -22 L13 18 -21 -7 21 -7 -13 18 Z", 3.0, line);
        }
    }
}

fn court(pen: &mut Pen, suit: Suit, rank: u8, backdrop: Color) {
    let (figure, robe) = match rank {
        ..=11 => (Figure::Page, Color::rgb(0x58b8a8)),
        12 => (Figure::Knight, Color::rgb(0xe8861c)),
        13 => (Figure::Queen, Color::rgb(0xb070d8)),
        _ => (Figure::King, RED),
    };
    pen.disc(55.0, 62.0, 31.0, backdrop.mix(PAPER, 0.2));
    figures::draw(&mut pen.at(57.0, 107.5, 1.5), figure, robe);
    pip(&mut pen.at(21.0, 28.0, 0.43), suit, backdrop);
}
