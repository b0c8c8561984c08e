//! An emblem for each of the major arcana, drawn about the origin, some 40 units each way.

use super::figures::SKIN;
use crate::picture::color::{BLACK, Color, GOLD, INK, PAPER, RED};
use crate::picture::geometry::rect;
use crate::picture::pen::Pen;

const WATER: Color = Color::rgb(0x8fd3f4);
const LEAF: Color = Color::rgb(0x8fd060);
const WOOD: Color = Color::rgb(0xd9a566);
const FLAME: Color = Color::rgb(0xf58a2a);
const STONE: Color = Color::rgb(0xc9c6d2);
const ORIGIN: (f32, f32) = (0.0, 0.0);

/// Is given the backdrop's colour.
type Emblem = fn(&mut Pen, Color);

/// The backdrop and the emblem.
pub(super) fn look(number: u8) -> (u32, Emblem) {
    match number {
        0 => (0x2a86b8, fool),
        1 => (0x9c1f3a, magician),
        2 => (0x2b4a9e, priestess),
        3 => (0x3f7d33, empress),
        4 => (0x8c2318, emperor),
        5 => (0x63308c, hierophant),
        6 => (0xa83a72, lovers),
        7 => (0x1f5f80, chariot),
        8 => (0x1d6e62, strength),
        9 => (0x2f3648, hermit),
        10 => (0x4b3fa8, wheel),
        11 => (0x7d2446, justice),
        12 => (0x2f6658, hanged_man),
        13 => (0x17171f, death),
        14 => (0x17788a, temperance),
        15 => (0x33121c, devil),
        16 => (0x3a2c52, tower),
        17 => (0x1b3a7a, star),
        18 => (0x1c1f4a, moon),
        19 => (0xc4531a, sun),
        20 => (0x4668b0, judgement),
        _ => (0x47286e, world),
    }
}

/// 26 units to each side and 32 up and down.
pub(super) fn cup(pen: &mut Pen) {
    pen.fill("M-26 -28 L26 -28 Q26 3 5 8 L4 22 Q8 27 19 29 L19 34 -19 34 -19 29 Q-8 27 -4 22 L-5 8 Q-26 3 -26 -28 Z", GOLD);
    pen.oval(0.0, -28.0, (26.0, 6.0), GOLD.mix(PAPER, 0.5));
    pen.oval(0.0, -28.0, (21.0, 3.6), WATER);
}

fn around(pen: &mut Pen, times: u8, draw: impl Fn(&mut Pen)) {
    for time in 0..times {
        draw(&mut pen.turned(360.0 * f32::from(time) / f32::from(times), ORIGIN));
    }
}

fn waves(pen: &mut Pen, y: f32) {
    pen.at(0.0, y, 1.0).line("M-36 0 Q-27 -6 -18 0 Q-9 6 0 0 Q9 -6 18 0 Q27 6 36 0", 3.0, WATER);
}

fn crescent(pen: &mut Pen) {
    pen.fill("M6 -25 C-32 -28 -32 28 6 25 Q14 24 20 17 C-10 24 -14 -18 6 -25 Z", PAPER.mix(GOLD, 0.35));
}

/// A bundle on a stick, at the edge of a cliff.
fn fool(pen: &mut Pen, _: Color) {
    pen.star(-26.0, -28.0, 10, (13.0, 8.0), GOLD);
    pen.fill("M-41 26 L12 22 4 32 8 42 -41 42 Z", LEAF.mix(BLACK, 0.15));
    pen.line("M-24 22 L28 -34", 4.5, WOOD);
    pen.fill("M17 -21 C-2 -4 4 14 19 14 C36 14 40 -4 17 -21 Z M17 -20 L5 -27 13 -32 Z", RED);
    for (x, y) in [(13.0, 3.0), (24.0, 5.0), (20.0, -6.0)] {
        pen.disc(x, y, 2.6, PAPER);
    }
}

/// A wand under the sign of infinity.
fn magician(pen: &mut Pen, _: Color) {
    pen.both_sides(|pen| {
        pen.line("M0 -24 C14 -44 32 -36 32 -24 C32 -12 14 -4 0 -24", 5.0, GOLD);
        pen.star(22.0, 10.0, 4, (9.0, 2.6), PAPER);
        pen.star(28.0, 30.0, 4, (6.0, 1.8), GOLD);
    });
    pen.rounded(rect(-4.0, -6.0, 8.0, 45.0), 3.0, PAPER);
    pen.rounded(rect(-4.0, 3.0, 8.0, 27.0), 0.0, INK);
}

/// A moon and a scroll between a dark pillar and a light one.
fn priestess(pen: &mut Pen, _: Color) {
    for (x, color) in [(-29.0, INK), (29.0, PAPER)] {
        pen.at(x, 0.0, 1.0)
            .fill("M-9 -38 L9 -38 9 -32 6 -29 6 31 9 34 9 40 -9 40 -9 34 -6 31 -6 -29 -9 -32 Z", color);
    }
    crescent(&mut pen.at(0.0, -12.0, 0.74));
    pen.rounded(rect(-13.0, 18.0, 26.0, 14.0), 1.0, GOLD);
    pen.both_sides(|pen| pen.line("M14 16 L14 34", 4.0, WOOD));
}

/// Ears of wheat under a crown of stars.
fn empress(pen: &mut Pen, _: Color) {
    for turn in [-26.0, 0.0, 26.0] {
        let mut pen = pen.turned(turn, (0.0, 27.0));
        pen.line("M0 38 L0 -14", 2.2, GOLD);
        pen.oval(0.0, -18.0, (2.8, 6.0), GOLD);
        for y in [-10.0, -2.0, 6.0] {
            pen.at(0.0, y, 1.0).both_sides(|pen| pen.fill("M0 4 Q0 -5 7 -7 Q8 2 0 4 Z", GOLD));
        }
    }
    pen.line("M-5 27 L5 27", 5.0, RED);
    for (x, y) in [(-32.0, -23.0), (-17.0, -31.0), (0.0, -34.0), (17.0, -31.0), (32.0, -23.0)] {
        pen.star(x, y, 4, (7.0, 2.6), PAPER);
    }
}

/// A crown above mountains.
fn emperor(pen: &mut Pen, backdrop: Color) {
    pen.fill("M-41 42 L-22 20 -10 32 6 16 22 33 30 26 41 42 Z", backdrop.mix(FLAME, 0.6));
    pen.fill("M-26 11 L-33 -22 -15 -6 0 -28 15 -6 33 -22 26 11 Z", GOLD);
    for (x, y) in [(-33.0, -24.0), (0.0, -31.0), (33.0, -24.0)] {
        pen.disc(x, y, 4.5, PAPER);
        pen.disc(x * 0.45, 3.0, 3.4, RED);
    }
}

/// Crossed keys.
fn hierophant(pen: &mut Pen, _: Color) {
    for (side, color) in [(1.0, STONE), (-1.0, GOLD)] {
        let mut pen = pen.narrowed(side);
        let mut pen = pen.turned(36.0, ORIGIN);
        pen.ring(0.0, 29.0, 9.5, 5.0, color);
        pen.line("M0 19 L0 -39 M0 -35 L12 -35 M0 -26 L9 -26", 5.5, color);
    }
}

fn lovers(pen: &mut Pen, _: Color) {
    const HEART: &str =
        "M0 24 C-6 15 -24 4 -24 -10 C-24 -27 -4 -28 0 -13 C4 -28 24 -27 24 -10 C24 4 6 15 0 24 Z";
    pen.at(-13.0, -8.0, 1.0).turned(-14.0, ORIGIN).fill(HEART, GOLD);
    pen.at(13.0, 12.0, 1.0).turned(14.0, ORIGIN).fill(HEART, PAPER);
    pen.star(27.0, -28.0, 4, (8.0, 2.4), PAPER);
    pen.star(-26.0, 29.0, 4, (7.0, 2.2), GOLD);
}

/// A cart under a starry canopy.
fn chariot(pen: &mut Pen, backdrop: Color) {
    pen.line("M-24 -24 L-24 0 M20 -24 L20 -6 M22 15 L38 8", 3.0, WOOD);
    pen.fill("M-32 -22 Q-2 -52 28 -22 Z", PAPER);
    pen.star(-2.0, -29.0, 4, (6.0, 2.0), backdrop);
    pen.fill("M-30 -2 L4 -2 Q12 -10 26 -10 L26 20 -30 20 Z", RED);
    let mut pen = pen.at(-4.0, 22.0, 1.0);
    pen.disc(0.0, 0.0, 16.0, backdrop);
    pen.ring(0.0, 0.0, 16.0, 4.5, GOLD);
    around(&mut pen, 8, |pen| pen.line("M0 0 L0 15", 2.2, GOLD));
}

/// A lion at peace.
fn strength(pen: &mut Pen, _: Color) {
    pen.star(0.0, 0.0, 14, (40.0, 30.0), FLAME.mix(RED, 0.25));
    pen.both_sides(|pen| pen.disc(16.0, -18.0, 7.0, GOLD));
    pen.oval(0.0, 1.0, (21.0, 23.0), GOLD);
    pen.both_sides(|pen| {
        pen.disc(5.5, 11.5, 7.0, PAPER);
        pen.line("M5 -5 Q9.5 -1 14 -5", 2.2, INK);
    });
    pen.fill("M-6 3 L6 3 0 11 Z", INK);
}

/// A lantern with a star in it.
fn hermit(pen: &mut Pen, backdrop: Color) {
    pen.star(0.0, 5.0, 12, (38.0, 24.0), backdrop.mix(GOLD, 0.25));
    pen.ring(0.0, -32.0, 6.0, 2.8, STONE);
    pen.fill("M-17 -14 L17 -14 13 26 -13 26 Z", GOLD);
    pen.fill("M-22 -13 L0 -28 22 -13 Z M-16 25 L16 25 19 33 -19 33 Z", STONE);
    pen.both_sides(|pen| pen.line("M17 -13 L13 26", 2.6, STONE));
    pen.star(0.0, 6.0, 8, (12.0, 5.0), FLAME);
}

fn wheel(pen: &mut Pen, backdrop: Color) {
    around(pen, 8, |pen| {
        pen.line("M0 0 L0 34", 3.6, WOOD);
        pen.disc(0.0, 36.0, 4.0, PAPER);
    });
    pen.ring(0.0, 0.0, 26.0, 8.0, GOLD);
    pen.disc(0.0, 0.0, 9.0, GOLD);
    pen.disc(0.0, 0.0, 4.0, backdrop);
}

/// Scales.
fn justice(pen: &mut Pen, _: Color) {
    pen.line("M0 -34 L0 34 M-26 -24 L26 -24", 4.0, GOLD);
    pen.fill("M-17 39 Q0 24 17 39 Z", GOLD);
    pen.disc(0.0, -34.0, 4.5, PAPER);
    pen.both_sides(|pen| {
        pen.line("M14 8 L26 -24 38 8", 1.6, PAPER);
        pen.fill("M12 8 L40 8 Q38 20 26 20 Q14 20 12 8 Z", PAPER);
    });
}

fn hanged_man(pen: &mut Pen, _: Color) {
    pen.line("M-34 -36 L34 -36", 6.0, WOOD);
    pen.both_sides(|pen| pen.fill("M22 -34 Q22 -22 34 -20 Q35 -32 22 -34 Z", LEAF));
    pen.disc(0.0, 27.0, 13.5, GOLD);
    pen.line("M0 -33 L0 -6 M2 -7 L17 -17 -4 -22", 6.0, RED);
    pen.both_sides(|pen| pen.line("M5 15 L15 7 5 -1", 4.0, WATER));
    pen.rounded(rect(-7.0, -8.0, 14.0, 27.0), 4.0, WATER);
    pen.disc(0.0, 26.0, 8.0, SKIN);
    pen.both_sides(|pen| pen.disc(3.0, 27.5, 1.1, INK));
}

/// A skull, and a rose for what comes after.
fn death(pen: &mut Pen, backdrop: Color) {
    pen.oval(0.0, -11.0, (26.0, 25.0), PAPER);
    pen.rounded(rect(-15.0, 2.0, 30.0, 21.0), 4.0, PAPER);
    pen.both_sides(|pen| pen.oval(10.5, -8.0, (7.0, 8.0), backdrop));
    pen.fill("M0 1 L4 9 -4 9 Z", backdrop);
    pen.line("M-7 15 L-7 23 M0 15 L0 23 M7 15 L7 23", 1.8, backdrop);
    pen.line("M-28 35 Q0 38 20 32", 2.4, LEAF);
    pen.fill("M-8 36 Q-16 26 -24 29 Q-18 37 -8 36 Z", LEAF);
    around(&mut pen.at(25.0, 30.0, 1.0), 5, |pen| pen.disc(0.0, -5.0, 4.6, RED));
    pen.disc(25.0, 30.0, 2.4, GOLD);
}

/// Water poured from one cup to another.
fn temperance(pen: &mut Pen, _: Color) {
    pen.line("M-2 -19 Q18 -16 19 8", 6.0, WATER);
    cup(&mut pen.at(-19.0, -21.0, 0.56).turned(78.0, ORIGIN));
    cup(&mut pen.at(19.0, 21.0, 0.56));
    pen.star(-22.0, 22.0, 4, (10.0, 3.0), PAPER);
}

fn devil(pen: &mut Pen, backdrop: Color) {
    pen.both_sides(|pen| {
        pen.fill("M7 -17 Q24 -22 26 -40 Q38 -16 19 -5 Z", PAPER.mix(GOLD, 0.4));
        pen.fill("M18 -4 L36 -6 20 10 Z", RED);
    });
    pen.fill("M-22 -8 Q0 -32 22 -8 Q24 18 6 29 L0 41 -6 29 Q-24 18 -22 -8 Z", RED);
    pen.both_sides(|pen| pen.fill("M3 2 L17 -6 Q15 6 3 2 Z", GOLD));
    pen.fill("M-13 12 Q0 19 13 12 Q0 31 -13 12 Z", backdrop);
}

fn tower(pen: &mut Pen, backdrop: Color) {
    pen.fill("M-21 42 L-17 -8 -7 -13 -2 -6 9 -11 13 42 Z", STONE);
    let mut top = pen.turned(-24.0, (-17.0, -12.0));
    top.fill(
        "M-20 -13 L-20 -28 -13 -28 -13 -23 -8 -23 -8 -28 0 -28 0 -23 5 -23 5 -28 12 -28 12 -13 Z",
        STONE,
    );
    pen.fill("M-9 42 L-9 31 Q-4 23 1 31 L1 42 Z M-7 14 L-7 4 Q-4 0 -1 4 L-1 14 Z", backdrop);
    pen.fill("M39 -40 L24 -40 14 -24 21 -23 6 -6 33 -27 26 -29 Z", GOLD);
    for (x, y) in [(-31.0, 4.0), (24.0, 8.0), (30.0, 26.0)] {
        pen.at(x, y, 1.0).fill("M0 -9 Q8 2 0 6 Q-8 2 0 -9 Z", FLAME);
    }
}

fn star(pen: &mut Pen, _: Color) {
    pen.turned(45.0, (0.0, -8.0)).star(0.0, -8.0, 4, (21.0, 7.0), PAPER);
    pen.star(0.0, -8.0, 4, (32.0, 8.0), GOLD);
    pen.both_sides(|pen| {
        pen.star(29.0, -31.0, 4, (6.5, 2.2), PAPER);
        pen.star(29.0, 14.0, 4, (6.5, 2.2), PAPER);
    });
    waves(pen, 33.0);
}

fn moon(pen: &mut Pen, backdrop: Color) {
    crescent(&mut pen.at(1.0, -12.0, 1.05));
    pen.star(17.0, -18.0, 4, (7.0, 2.2), GOLD);
    pen.both_sides(|pen| {
        pen.fill("M25 31 L26 8 29 8 29 11 33 11 33 8 36 8 37 31 Z", backdrop.mix(STONE, 0.6))
    });
    waves(pen, 35.0);
}

fn sun(pen: &mut Pen, _: Color) {
    pen.turned(15.0, ORIGIN).star(0.0, 0.0, 12, (34.0, 20.0), PAPER);
    pen.star(0.0, 0.0, 12, (40.0, 20.0), GOLD);
    pen.disc(0.0, 0.0, 22.0, FLAME);
    pen.disc(0.0, 0.0, 20.0, GOLD);
    pen.both_sides(|pen| pen.disc(7.0, -4.0, 2.4, INK));
    pen.line("M-9 6 Q0 15 9 6", 2.2, INK);
}

/// A trumpet above the clouds.
fn judgement(pen: &mut Pen, backdrop: Color) {
    for (x, radius) in [(-26.0, 9.0), (-11.0, 12.0), (7.0, 10.0), (23.0, 8.0)] {
        pen.disc(x, 41.0 - radius, radius, backdrop.mix(PAPER, 0.6));
    }
    let mut pen = pen.turned(-24.0, ORIGIN);
    pen.fill("M-20 -10 L4 -10 4 14 -8 8 -20 14 Z", PAPER);
    pen.star(-8.0, 0.0, 4, (6.5, 2.4), RED);
    pen.fill("M-34 -16 L-30 -14 Q16 -13 28 -27 L28 3 Q16 -11 -30 -10 L-34 -8 Z", GOLD);
    pen.line("M34 -12 L41 -12 M34 -2 L40 3", 2.4, PAPER);
}

/// The globe in a wreath.
fn world(pen: &mut Pen, _: Color) {
    around(pen, 14, |pen| pen.fill("M-9 -31 Q0 -43 9 -35 Q2 -26 -9 -31 Z", LEAF));
    pen.disc(0.0, 0.0, 22.0, Color::rgb(0x3f9be0));
    pen.ring(0.0, 0.0, 22.0, 2.0, PAPER);
    pen.both_sides(|pen| pen.line("M0 -22 Q19 0 0 22", 1.6, PAPER));
    pen.line("M-20 -8 L20 -8 M-20 8 L20 8", 1.6, PAPER);
    pen.disc(0.0, 35.0, 4.5, RED);
    pen.disc(0.0, -35.0, 4.5, RED);
}
