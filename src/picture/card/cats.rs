//! Cats' heads and paws, drawn about the origin, some 40 units each way.

use super::frame::seed;
use crate::picture::color::{BLACK, Color, GOLD, INK, RED, WHITE};
use crate::picture::geometry::rect;
use crate::picture::pen::Pen;

const PINK: Color = Color::rgb(0xf49aa6);
const GINGER: u32 = 0xf0a04b;
const GREY: u32 = 0x9aa3ad;
const SOOT: u32 = 0x4a4a58;

/// One of `choices`, using up that much of the seed.
fn pick<const N: usize>(seed: &mut u32, choices: [u32; N]) -> u32 {
    let chosen = choices.get(*seed as usize % N).copied().unwrap_or_default();
    *seed /= N as u32;
    chosen
}

/// The colour of a cat's card.
pub(super) fn backdrop(name: &str) -> Color {
    let colors = [0x8a6a4f, 0x5f7f6e, 0x7d6a94, 0x58789a, 0xa5646e, 0x7d7d45, 0x66707d];
    Color::rgb(pick(&mut seed(name).rotate_left(1), colors))
}

/// The fur that a name speaks of, if it does.
fn named_fur(name: &str) -> Option<u32> {
    name.to_lowercase().split_whitespace().find_map(|word| match word {
        "orange" | "ginger" => Some(GINGER),
        "grey" | "gray" => Some(GREY),
        "black" | "void" | "shadow" => Some(SOOT),
        _ => None,
    })
}

/// A cat whose fur, markings, eyes and outfit follow from its name.
pub(super) fn cat(pen: &mut Pen, name: &str) {
    let mut seed = seed(name);
    let any_fur = pick(&mut seed, [GINGER, GREY, SOOT, 0xe0bf8f, 0xa9744f]);
    let fur = Color::rgb(named_fur(name).unwrap_or(any_fur));
    let dark = fur.mix(BLACK, 0.3);
    head(pen, fur);
    match pick(&mut seed, [0, 1, 2]) {
        0 => pen.line("M0 -21 L0 -12 M-8 -20 L-7 -14 M8 -20 L7 -14", 3.0, dark),
        1 => pen.oval(-13.0, -2.0, (11.0, 12.0), dark),
        _ => pen.fill("M0 -18 L8 10 -8 10 Z", fur.mix(WHITE, 0.75)),
    }
    pen.oval(0.0, 15.0, (13.0, 9.5), fur.mix(WHITE, 0.75));
    let sleepy = pick(&mut seed, [0, 0, 1]) == 1;
    pen.both_sides(|pen| {
        if sleepy {
            pen.line("M7 0 Q13 6 19 0", 2.6, if fur == Color::rgb(SOOT) { GOLD } else { INK });
        } else {
            eye(pen, WHITE);
        }
    });
    snout(pen, INK);
    outfit(pen, pick(&mut seed, [0, 1, 2, 3, 4, 5, 6]));
}

/// The kitten: a bomb with ears and a lit fuse.
pub(super) fn kitten(pen: &mut Pen) {
    let fur = Color::rgb(0x2b2b38);
    pen.line("M0 -24 Q-1 -35 8 -37", 3.0, Color::rgb(0x9c6b3c));
    pen.star(11.0, -38.0, 8, (10.0, 4.5), Color::rgb(0xf2611d));
    pen.star(11.0, -38.0, 8, (5.5, 2.8), GOLD);
    pen.rounded(rect(-6.5, -28.0, 13.0, 10.0), 2.0, Color::rgb(0x707486));
    head(pen, fur);
    pen.oval(0.0, 6.0, (30.0, 28.0), fur);
    pen.line("M-22 -10 Q-18 -16 -11 -17", 2.4, fur.mix(WHITE, 0.35));
    pen.both_sides(|pen| eye(&mut pen.at(-3.0, 1.0, 1.25), GOLD));
    snout(&mut pen.at(0.0, 4.0, 1.0), fur.mix(WHITE, 0.6));
}

pub(super) fn paw(pen: &mut Pen, color: Color) {
    pen.fill(
        "M0 -4 C12 -4 14 6 21 13 C28 24 16 31 8 27 Q0 24 -8 27 C-16 31 -28 24 -21 13 C-14 6 -12 -4 0 -4 Z",
        color,
    );
    pen.both_sides(|pen| {
        pen.turned(10.0, (10.0, -20.0)).oval(10.0, -20.0, (7.5, 10.5), color);
        pen.turned(28.0, (26.0, -6.0)).oval(26.0, -6.0, (6.5, 9.5), color);
    });
}

fn head(pen: &mut Pen, fur: Color) {
    pen.both_sides(|pen| {
        pen.fill("M7 -19 Q17 -32 28 -35 Q33 -20 29 -4 Z", fur);
        pen.fill("M15 -19 Q20 -26 25.5 -28 Q28 -20 26 -12 Z", PINK);
    });
    pen.oval(0.0, 3.0, (32.0, 26.0), fur);
}

fn eye(pen: &mut Pen, color: Color) {
    pen.disc(13.0, 0.0, 6.6, color);
    pen.oval(12.5, 0.3, (3.9, 5.0), INK);
    pen.disc(11.3, -1.8, 1.5, WHITE);
}

fn snout(pen: &mut Pen, whiskers: Color) {
    pen.both_sides(|pen| {
        pen.line("M0 12 Q1 19 7 16", 1.5, whiskers);
        pen.line("M19 12 L37 9 M19 16 L36 19", 1.2, whiskers);
    });
    pen.fill("M-4 8 Q0 6.5 4 8 Q3 12 0 13 Q-3 12 -4 8 Z", PINK.mix(RED, 0.25));
}

fn outfit(pen: &mut Pen, which: u32) {
    let blue = Color::rgb(0x2f7fd1);
    match which {
        0 => {
            pen.both_sides(|pen| pen.fill("M0 31 L15 24 Q18 31 15 38 Z", RED));
            pen.disc(0.0, 31.0, 3.8, RED.mix(BLACK, 0.25));
        }
        1 => pen.both_sides(|pen| {
            pen.ring(13.0, 0.0, 10.0, 2.2, RED);
            pen.line("M0 -2 L3 -1 M23 -2 L31 -4", 2.2, RED);
        }),
        2 => {
            pen.rounded(rect(-11.0, -41.0, 22.0, 21.0), 2.5, INK);
            pen.rounded(rect(-11.0, -27.0, 22.0, 5.0), 0.0, RED);
            pen.line("M-17 -21 L17 -21", 4.0, INK);
        }
        3 => pen.fill("M-12 -20 L-15 -37 -6 -29 0 -40 6 -29 15 -37 12 -20 Z", GOLD.mix(RED, 0.12)),
        4 => {
            pen.line("M-21 25 Q0 36 21 25 M13 30 L17 39", 7.5, blue);
        }
        5 => {
            pen.star(-21.0, -18.0, 7, (11.0, 7.0), Color::rgb(0xee5f9b));
            pen.disc(-21.0, -18.0, 4.0, GOLD);
        }
        _ => {
            pen.fill("M-11 -20 L2 -42 11 -20 Q0 -16 -11 -20 Z", blue);
            pen.line("M-5 -28 L8 -25", 2.5, WHITE);
            pen.disc(2.0, -42.0, 3.5, RED);
        }
    }
}
