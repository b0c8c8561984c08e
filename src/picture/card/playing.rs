//! Faces of the standard deck: indices, pips, courts and jokers.

use super::figures::{self, Figure, SKIN};
use super::frame::{self, CARD, Showing};
use crate::deck::{PlayingFace, Suit};
use crate::picture::color::{Color, GOLD, INK, PAPER, RED, WHITE};
use crate::picture::geometry::rect;
use crate::picture::pen::Pen;
use crate::picture::text::Style;

const BLUE: Color = Color::rgb(0x2c4f94);
/// Pixels per unit below which pips would be specks, and one large suit reads better.
const SMALL: f32 = 0.85;

pub(super) fn draw(pen: &mut Pen, PlayingFace { rank, suit }: PlayingFace, showing: Showing) {
    let (rank, color) = (rank.label(), ink(suit));
    if pen.scale() < SMALL && showing == Showing::Whole {
        pen.text(rank, rect(6.0, 6.0, 88.0, 64.0), Style::bold(56.0, color).down_to(18.0));
        return pip(pen, suit, (50.0, 100.0), 54.0, color);
    }
    index(pen, rank, suit);
    // Slivers of pips would only clutter a fan.
    if matches!(showing, Showing::Left(_)) {
        return;
    }
    index(&mut pen.turned(180.0, CARD.center()), rank, suit);
    match (rank, pips(rank)) {
        ("J", _) => court(pen, Figure::Page, suit),
        ("Q", _) => court(pen, Figure::Queen, suit),
        ("K", _) => court(pen, Figure::King, suit),
        (_, Some(places)) => {
            let size = if places.len() > 6 { 17.0 } else { 20.0 };
            for (x, y) in places {
                let turn = if y > 70.0 { 180.0 } else { 0.0 };
                pip(&mut pen.turned(turn, (x, y)), suit, (x, y), size, color);
            }
        }
        (_, None) => pip(pen, suit, CARD.center(), 46.0, color),
    }
}

fn ink(suit: Suit) -> Color {
    if suit.is_red() { RED } else { INK }
}

fn index(pen: &mut Pen, rank: &str, suit: Suit) {
    frame::index(pen, rank, (14.5, 18.5), 27.0, ink(suit));
    pip(pen, suit, (14.5, 42.5), 17.5, ink(suit));
}

/// Where the pips of a number card go.
fn pips(rank: &str) -> Option<Vec<(f32, f32)>> {
    const THREE: &[f32] = &[30.0, 70.0, 110.0];
    const FOUR: &[f32] = &[23.0, 54.3, 85.7, 117.0];
    let (sides, middle): (&[f32], &[f32]) = match rank {
        "2" => (&[], &[30.0, 110.0]),
        "3" => (&[], THREE),
        "4" => (&[30.0, 110.0], &[]),
        "5" => (&[30.0, 110.0], &[70.0]),
        "6" => (THREE, &[]),
        "7" => (THREE, &[50.0]),
        "8" => (THREE, &[50.0, 90.0]),
        "9" => (FOUR, &[70.0]),
        "10" => (FOUR, &[38.7, 101.3]),
        _ => return None,
    };
    let sides = sides.iter().flat_map(|&y| [(37.0, y), (63.0, y)]);
    Some(sides.chain(middle.iter().map(|&y| (50.0, y))).collect())
}

fn pip(pen: &mut Pen, suit: Suit, (x, y): (f32, f32), height: f32, color: Color) {
    let shape = match suit {
        Suit::Hearts => {
            "M0 48 C-10 30 -46 6 -46 -21 C-46 -52 -8 -56 0 -24 C8 -56 46 -52 46 -21 C46 6 10 30 0 48 Z"
        }
        Suit::Diamonds => "M0 -52 Q17 -23 40 0 Q17 23 0 52 Q-17 23 -40 0 Q-17 -23 0 -52 Z",
        Suit::Spades => {
            "M0 -51 C12 -30 45 -12 45 12 C45 36 15 40 4 21 Q6 41 18 50 L-18 50 Q-6 41 -4 21 \
             C-15 40 -45 36 -45 12 C-45 -12 -12 -30 0 -51 Z"
        }
        Suit::Clubs => {
            "M0 -50 C23 -50 30 -24 11 -7 C29 -19 48 -7 48 11 C48 36 15 41 4 17 Q6 41 18 50 L-18 50 \
             Q-6 41 -4 17 C-15 41 -48 36 -48 11 C-48 -7 -29 -19 -11 -7 C-30 -24 -23 -50 0 -50 Z"
        }
    };
    pen.at(x, y, height / 100.0).fill(shape, color);
}

fn court(pen: &mut Pen, figure: Figure, suit: Suit) {
    let frame = rect(28.0, 12.0, 44.0, 116.0);
    pen.rounded(frame, 3.0, PAPER.mix(GOLD, 0.25));
    for turn in [0.0, 180.0] {
        let mut pen = pen.turned(turn, CARD.center());
        figures::draw(&mut pen.at(50.0, 70.0, 1.0), figure, if suit.is_red() { RED } else { BLUE });
        pip(&mut pen, suit, (50.0, 62.0), 11.0, WHITE);
    }
    pen.line("M28.5 70 L71.5 70", 1.6, GOLD);
    pen.outline(frame, 3.0, 1.0, ink(suit));
}

pub(super) fn joker(pen: &mut Pen, red: bool, showing: Showing) {
    let (color, other) = if red { (RED, Color::rgb(0xf08a2c)) } else { (INK, BLUE) };
    for turn in [0.0, 180.0] {
        let mut pen = pen.turned(turn, CARD.center());
        for (letter, y) in ["J", "O", "K", "E", "R"].into_iter().zip([5.0, 19.0, 33.0, 47.0, 61.0]) {
            pen.text(letter, rect(3.0, y, 18.0, 17.0), Style::bold(15.0, color));
        }
    }
    if matches!(showing, Showing::Left(_)) {
        return;
    }
    let mut pen = pen.at(50.0, 76.0, 0.92);
    pen.star(0.0, 13.0, 9, (22.0, 14.0), color);
    pen.disc(0.0, 2.0, 16.0, SKIN);
    pen.fill("M-9 -8 Q-9 -30 0 -42 Q9 -30 9 -8 Z", other);
    pen.disc(0.0, -43.0, 3.6, GOLD);
    pen.both_sides(|pen| {
        pen.fill("M0 -8 Q6 -32 19 -30 Q27 -28 27 -16 Q18 -23 16 -5 Z", color);
        pen.disc(27.0, -14.0, 3.6, GOLD);
        pen.disc(6.0, 1.0, 1.8, INK);
    });
    pen.line("M-15 -6 Q0 -11 15 -6", 4.0, GOLD);
    pen.fill("M-8 7 Q0 10 8 7 Q0 20 -8 7 Z", RED);
}
