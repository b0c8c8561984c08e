//! Faces that a game asks for by name: a colour and an icon for each.

use super::cats;
use super::frame::{PANEL, PANEL_RADIUS};
use crate::deck;
use crate::picture::color::{BLACK, Color, GOLD, INK, PAPER, RED, WHITE};
use crate::picture::geometry::rect;
use crate::picture::pen::Pen;
use crate::picture::print::Front;
use crate::picture::text::Style;
use crate::scene;

/// Draws about the origin, some 40 units each way, given the card's colour.
type Icon = fn(&mut Pen, Color);

/// Nothing for cats, whose look depends on their name.
fn look(kind: &str) -> Option<(u32, Icon)> {
    Some(match kind {
        "cat" => return None,
        "kitten" => (0x33232b, kitten),
        "defuse" => (0x2f9a4c, defuse),
        "nope" => (0xcf2b36, nope),
        "future" => (0x8546c4, future),
        "attack" => (0xe06a17, attack),
        "skip" => (0x2778d0, skip),
        "favor" => (0xd6478c, favor),
        "shuffle" => (0x0f928e, shuffle),
        "reverse" => (0x6f8f16, reverse),
        "bottom" => (0x92592d, bottom),
        "target" => (0x9c2350, target),
        "rearrange" => (0x4a4fc0, rearrange),
        _ => (0x5b6678, cats::paw),
    })
}

pub(super) fn color(kind: &str, name: &str) -> Color {
    look(kind).map_or_else(|| cats::backdrop(name), |(color, _)| Color::rgb(color))
}

pub(super) fn draw(pen: &mut Pen, kind: &str, card: &Front) {
    let color = color(kind, &card.name);
    pen.rounded(PANEL, PANEL_RADIUS, color);
    pen.text(&card.name, rect(7.0, 7.0, 86.0, 34.0), Style::bold(17.0, WHITE).down_to(9.0));
    // Titles are jokes, so the band says what the card does.
    let band = rect(7.0, 114.0, 86.0, 19.0);
    pen.rounded(band, 3.0, color.mix(BLACK, 0.35));
    pen.text(&kind.to_uppercase(), band.inset(2.0, 0.5), Style::bold(14.0, WHITE));
    let mut pen = pen.at(50.0, 77.5, 0.74);
    pen.disc(0.0, 0.0, 45.0, PAPER.mix(color, 0.1));
    match look(kind) {
        Some((_, icon)) => icon(&mut pen, color),
        None => cats::cat(&mut pen.at(0.0, 2.0, 0.98), &card.name),
    }
}

fn kitten(pen: &mut Pen, _: Color) {
    pen.star(0.0, 0.0, 14, (50.0, 45.5), Color::rgb(0xf2611d));
    pen.star(0.0, 0.0, 14, (43.0, 37.0), GOLD);
    cats::kitten(&mut pen.at(0.0, 2.0, 0.95));
}

/// Scissors and a cut wire.
fn defuse(pen: &mut Pen, color: Color) {
    pen.both_sides(|pen| {
        pen.line("M7 -24 Q22 -30 26 -18 Q29 -8 38 -12", 4.0, RED);
        pen.fill("M-9 15 Q-2 -14 18 -35 Q15 -12 -4 18 Z", Color::rgb(0x7f8b99));
    });
    pen.both_sides(|pen| pen.ring(13.0, 23.0, 9.0, 5.0, color));
    pen.disc(0.0, 4.0, 2.6, INK);
    pen.star(0.0, -27.0, 4, (8.0, 2.4), GOLD.mix(RED, 0.2));
}

/// A raised paw on a stop sign.
fn nope(pen: &mut Pen, color: Color) {
    pen.fill("M-15 -37 L15 -37 37 -15 37 15 15 37 -15 37 -37 15 -37 -15 Z", color);
    pen.line("M-13 -32 L13 -32 32 -13 32 13 13 32 -13 32 -32 13 -32 -13 Z", 1.8, WHITE);
    cats::paw(&mut pen.at(0.0, 0.0, 0.72), WHITE);
}

/// A crystal ball with a cat's eye in it.
fn future(pen: &mut Pen, color: Color) {
    pen.fill("M-14 18 L14 18 22 34 -22 34 Z", Color::rgb(0xc9922e));
    pen.disc(0.0, -5.0, 29.0, color.mix(BLACK, 0.25));
    pen.fill("M-21 -4 Q0 -27 21 -4 Q0 19 -21 -4 Z", GOLD);
    pen.oval(0.0, -4.0, (3.8, 11.0), INK);
    pen.line("M-20 -19 Q-15 -27 -6 -28", 2.6, WHITE.opacity(0.7));
    pen.both_sides(|pen| pen.star(33.0, 15.0, 4, (6.5, 2.0), color));
}

/// A swipe with the claws out.
fn attack(pen: &mut Pen, color: Color) {
    pen.star(0.0, 0.0, 11, (43.0, 32.0), GOLD);
    let mut pen = pen.turned(22.0, (0.0, 0.0));
    let mut pen = pen.at(0.0, 7.0, 0.76);
    pen.both_sides(|pen| {
        pen.fill("M7 -27 Q9 -42 17 -48 Q15 -38 17 -25 Z M26 -13 Q31 -26 40 -29 Q35 -21 34 -8 Z", RED);
    });
    cats::paw(&mut pen, INK.mix(color, 0.12));
}

/// A hop over a card.
fn skip(pen: &mut Pen, color: Color) {
    small_card(&mut pen.at(0.0, 16.0, 1.0), color.mix(WHITE, 0.25), "");
    pen.line("M-30 14 C-28 -38 24 -38 28 -2", 7.0, color);
    arrowhead(pen, (28.0, 0.0), 82.0, color);
}

/// A fish, tied with a bow.
fn favor(pen: &mut Pen, color: Color) {
    let scales = Color::rgb(0x4fa8d8);
    pen.fill("M16 6 L37 -9 Q31 6 37 21 Z", scales.mix(BLACK, 0.15));
    pen.fill("M-38 6 C-24 -20 10 -18 24 6 C10 30 -24 32 -38 6 Z", scales);
    pen.disc(-24.0, 2.0, 4.0, WHITE);
    pen.disc(-24.5, 2.0, 2.2, INK);
    pen.line("M-3 -11 L-3 23", 6.5, color);
    pen.at(-3.0, -13.0, 1.0).both_sides(|pen| pen.line("M0 0 C6 -22 26 -8 0 0", 4.5, color));
}

fn shuffle(pen: &mut Pen, color: Color) {
    for (shape, y, color) in [
        ("M-31 -15 C-2 -15 -8 15 20 15", 15.0, color.mix(INK, 0.5)),
        ("M-31 15 C-2 15 -8 -15 20 -15", -15.0, color),
    ] {
        pen.line(shape, 7.5, color);
        arrowhead(pen, (20.0, y), 0.0, color);
    }
}

fn reverse(pen: &mut Pen, color: Color) {
    for (turn, color) in [(-75.0, color), (105.0, color.mix(INK, 0.5))] {
        let mut pen = pen.turned(turn, (0.0, 0.0));
        pen.arc(26.0, 0.33, 7.5, color);
        arrowhead(&mut pen.turned(118.0, (0.0, 0.0)), (0.0, -26.0), 10.0, color);
    }
}

/// The lowest card sliding out of a stack.
fn bottom(pen: &mut Pen, color: Color) {
    const LYING_CARD: &str = "M-26 0 L-4 -12 26 0 4 12 Z";
    let bright = Color::rgb(0xe8861c);
    for (x, y, color) in
        [(11.0, 10.0, bright), (-5.0, -5.0, color), (-5.0, -13.0, color), (-5.0, -21.0, color)]
    {
        let mut pen = pen.at(x, y, 1.0);
        pen.line(LYING_CARD, 5.0, WHITE);
        pen.fill(LYING_CARD, color);
    }
    pen.line("M-29 10 Q-24 26 -6 28", 5.0, bright);
    arrowhead(&mut pen.at(-6.0, 28.0, 0.75), (0.0, 0.0), 8.0, bright);
}

/// A paw in the cross hairs.
fn target(pen: &mut Pen, color: Color) {
    pen.ring(0.0, 0.0, 30.0, 5.0, color);
    pen.line("M0 -39 L0 -24 M0 39 L0 24 M-39 0 L-24 0 M39 0 L24 0", 4.5, color);
    cats::paw(&mut pen.at(0.0, 0.0, 0.52), INK);
}

fn rearrange(pen: &mut Pen, color: Color) {
    for (number, x, turn) in [("3", -23.0, -12.0), ("2", 23.0, 12.0), ("1", 0.0, 0.0)] {
        small_card(&mut pen.at(x, 11.0, 0.95).turned(turn, (0.0, 0.0)), color, number);
    }
    let bright = Color::rgb(0xe8861c);
    pen.both_sides(|pen| {
        pen.line("M0 -29 Q10 -29 16 -23", 4.5, bright);
        arrowhead(&mut pen.at(16.0, -23.0, 0.7), (0.0, 0.0), 48.0, bright);
    });
}

/// Points right, before it is turned.
fn arrowhead(pen: &mut Pen, (x, y): (f32, f32), turn: f32, color: Color) {
    pen.at(x, y, 1.0).turned(turn, (0.0, 0.0)).fill("M-2 -12 L16 0 -2 12 Z", color);
}

fn small_card(pen: &mut Pen, color: Color, label: &str) {
    let card = rect(-13.0, -18.0, 26.0, 36.0);
    pen.rounded(card.inset(-1.5, -1.5), 5.0, WHITE);
    pen.rounded(card, 3.5, color);
    if label.is_empty() {
        pen.star(0.0, 0.0, 4, (9.0, 3.0), WHITE);
    } else {
        pen.text(label, card, Style::bold(21.0, WHITE));
    }
}

/// The word and the colour that tell an emblem's card from others when only its edge shows.
pub fn tab(face: &scene::Face) -> Option<(&str, deck::Color)> {
    let (scene::Art::Emblem(kind), card) = (face.art, face.card()) else { return None };
    Some((
        if look(kind).is_some() { &card.kind } else { &card.name },
        deck::Color(color(kind, &card.name).hex()),
    ))
}
