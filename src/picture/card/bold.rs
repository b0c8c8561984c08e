//! Number and symbol cards: one large sign, and an index in the corner. Each colour has a shape of its own, for
//! players who cannot tell the colours apart.

use super::frame::{self, PANEL, PANEL_RADIUS, Showing, words};
use crate::picture::color::{BLACK, Color, INK, PAPER, WHITE};
use crate::picture::geometry::rect;
use crate::picture::pen::Pen;
use crate::picture::print::Front;
use crate::picture::text::Style;
use crate::scene::Sign;

const RAINBOW: [u32; 4] = [0xd94040, 0xf0c030, 0x3fa45f, 0x3f7fe0];

pub(super) fn draw(pen: &mut Pen, card: &Front, sign: Sign, colored: bool, showing: Showing) {
    let is_wild = matches!(sign, Sign::Wild | Sign::WildPlus(_));
    let color = if is_wild && !colored { INK } else { Color::rgb(card.color) };
    let ink = color.contrast();
    let suit = Shape::of_sign(&card.corner).or(colored.then(|| Shape::of(color)));
    pen.rounded(PANEL, PANEL_RADIUS, color);
    let is_pale = color.0.iter().all(|&part| part > 0xd0);
    if is_pale {
        pen.outline(PANEL, PANEL_RADIUS, 1.2, INK.mix(color, 0.5));
    }
    match lettering(sign) {
        Some(letters) => frame::index(pen, &letters, (16.5, 20.0), 26.0, ink),
        None => symbol(&mut pen.at(16.5, 20.0, 0.42), sign, ink),
    }
    match (sign, suit) {
        (Sign::WildPlus(_), _) => symbol(&mut pen.at(16.5, 44.0, 0.34), Sign::Wild, ink),
        (_, Some(shape)) if !is_wild => shape.draw(&mut pen.at(16.5, 44.0, 0.23), ink),
        _ => {}
    }
    let says_more = lettering(sign).is_none_or(|letters| letters != card.name);
    if let Showing::Left(_) = showing {
        // Without a shape, only its name tells it from its like in another suit.
        if says_more && suit.is_none() && !is_wild {
            let strip = rect(36.0, -28.0, 96.0, 23.0);
            pen.turned(90.0, (0.0, 0.0)).text(&card.name, strip, Style::bold(14.0, ink).down_to(9.0));
        }
        return;
    }
    if says_more {
        words(pen, card, &card.name, rect(8.0, 116.0, 84.0, 18.0), Style::bold(14.0, ink).down_to(7.5));
    }
    let mut pen = pen.at(55.0, 77.0, 0.92);
    let (paper, dark) = match (ink == WHITE, is_pale) {
        (true, _) => (PAPER, color.mix(BLACK, 0.3)),
        (false, false) => (PAPER, INK),
        (false, true) => (INK, color),
    };
    match (is_wild, lettering(sign)) {
        (true, letters) => {
            pen.disc(0.0, 0.0, 38.0, PAPER);
            symbol(&mut pen.at(0.0, 0.0, 1.4), Sign::Wild, ink);
            if let Some(letters) = letters {
                pen.disc(0.0, 0.0, 22.0, INK);
                pen.text(&letters, rect(-19.0, -18.0, 38.0, 36.0), Style::bold(28.0, WHITE).down_to(10.0));
            }
        }
        (false, letters) => {
            let shape = suit.unwrap_or(Shape::Circle);
            shape.draw(&mut pen, paper);
            let (drop, scale) = shape.room();
            let mut pen = pen.at(0.0, drop, scale);
            match letters {
                Some(letters) => {
                    pen.text(&letters, rect(-29.0, -34.0, 58.0, 68.0), Style::bold(58.0, dark).down_to(16.0))
                }
                None => symbol(&mut pen, sign, dark),
            }
        }
    }
}

/// Nothing for a sign that is a symbol.
fn lettering(sign: Sign) -> Option<String> {
    match sign {
        Sign::Number(number) => Some(number.to_string()),
        Sign::Plus(number) | Sign::WildPlus(number) => Some(format!("+{number}")),
        Sign::Letter(letter) => Some(letter.to_string()),
        Sign::Skip | Sign::Reverse | Sign::Wild => None,
    }
}

/// About the origin, 25 units each way.
fn symbol(pen: &mut Pen, sign: Sign, ink: Color) {
    match sign {
        Sign::Skip => {
            pen.ring(0.0, 0.0, 20.0, 8.5, ink);
            pen.line("M-13 13 L13 -13", 8.5, ink);
        }
        Sign::Reverse => {
            for turn in [0.0, 180.0] {
                pen.turned(turn, (0.0, 0.0)).fill("M-21 -17 L6 -17 6 -27 26 -12 6 2 6 -7 -21 -7 Z", ink);
            }
        }
        _ => {
            for (turn, color) in [0.0, 90.0, 180.0, 270.0].into_iter().zip(RAINBOW) {
                pen.turned(turn, (0.0, 0.0)).fill("M1 -1 L1 -25 C14 -25 25 -14 25 -1 Z", Color::rgb(color));
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shape {
    Triangle,
    Hexagon,
    Star,
    Square,
    Shield,
    Circle,
    Diamond,
    Heart,
    Flower,
    Cross,
}

impl Shape {
    fn of_sign(suit: &str) -> Option<Self> {
        Some(match suit {
            "▲" => Self::Triangle,
            "★" => Self::Star,
            "■" => Self::Square,
            "●" => Self::Circle,
            "◆" | "♦" => Self::Diamond,
            "♥" => Self::Heart,
            _ => return None,
        })
    }

    fn of(Color([red, green, blue, _]): Color) -> Self {
        let [red, green, blue] = [red, green, blue].map(f32::from);
        let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
        let hue =
            (3f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees().rem_euclid(360.0);
        match hue {
            _ if most - least < 32.0 && least > 160.0 => Self::Flower,
            _ if most - least < 32.0 => Self::Cross,
            14.0..38.0 => Self::Hexagon,
            38.0..68.0 => Self::Star,
            68.0..162.0 => Self::Square,
            162.0..200.0 => Self::Shield,
            200.0..252.0 => Self::Circle,
            252.0..305.0 => Self::Diamond,
            305.0..342.0 => Self::Heart,
            _ => Self::Triangle,
        }
    }

    /// About the origin, some 40 units each way.
    fn draw(self, pen: &mut Pen, color: Color) {
        let outline = match self {
            Self::Circle => return pen.disc(0.0, 0.0, 38.0, color),
            Self::Square => return pen.rounded(rect(-33.0, -33.0, 66.0, 66.0), 5.0, color),
            Self::Star => return pen.star(0.0, 3.0, 5, (46.0, 26.0), color),
            Self::Flower => {
                let petals = [(-16.0, -16.0), (16.0, -16.0), (-16.0, 16.0), (16.0, 16.0), (0.0, 0.0)];
                return petals.into_iter().for_each(|(x, y)| pen.disc(x, y, 21.0, color));
            }
            Self::Triangle => "M-4 -43 Q0 -50 4 -43 L41 29 Q44 35 37 35 L-37 35 Q-44 35 -41 29 Z",
            Self::Hexagon => "M-20 -35 L20 -35 40 0 20 35 -20 35 -40 0 Z",
            Self::Shield => "M-34 -35 L34 -35 34 5 Q32 30 0 42 Q-32 30 -34 5 Z",
            Self::Diamond => "M0 -46 L41 0 0 46 -41 0 Z",
            Self::Heart => {
                "M0 41 C-14 28 -40 10 -40 -14 C-40 -42 -8 -44 0 -26 C8 -44 40 -42 40 -14 C40 10 14 28 0 41 Z"
            }
            Self::Cross => {
                "M-21 -38 L21 -38 21 -21 38 -21 38 21 21 21 21 38 -21 38 -21 21 -38 21 -38 -21 -21 -21 Z"
            }
        };
        pen.fill(outline, color);
    }

    /// How far down a sign sits in it, and at what scale.
    fn room(self) -> (f32, f32) {
        match self {
            Self::Triangle => (10.0, 0.76),
            Self::Star => (4.0, 0.7),
            Self::Diamond | Self::Heart => (0.0, 0.8),
            Self::Flower | Self::Cross => (0.0, 0.88),
            Self::Hexagon | Self::Square | Self::Shield | Self::Circle => (0.0, 1.0),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::deck;

    #[test]
    fn the_usual_colours_have_different_shapes() {
        let shapes = |colors: &str| -> HashSet<Shape> {
            colors.split(' ').map(|name| Shape::of(Color::rgb(deck::Color::parse(name).unwrap().0))).collect()
        };
        assert_eq!(shapes("red orange yellow green teal blue purple pink white black").len(), 10);
        assert_eq!(shapes("#f00 #ff0 #0f0 #00f"), shapes("red yellow green blue"));
    }
}
