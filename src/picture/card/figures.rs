//! The people of the court cards, from the chest up. Each stands on the origin, 44 units wide and 56 tall.

use crate::picture::color::{Color, GOLD, INK, PAPER, RED};
use crate::picture::geometry::rect;
use crate::picture::pen::Pen;

pub(super) const SKIN: Color = Color::rgb(0xf7d7b5);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Figure {
    Page,
    Knight,
    Queen,
    King,
}

pub(super) fn draw(pen: &mut Pen, figure: Figure, robe: Color) {
    let hair = Color::rgb(match figure {
        Figure::Knight => return horse(pen, robe),
        Figure::King => 0xb4b4be,
        Figure::Queen => 0x7c3f1d,
        Figure::Page => 0xc7862b,
    });
    let crown = GOLD.mix(Color::rgb(0xc98a12), 0.5);
    pen.rounded(rect(-13.0, -43.0, 26.0, if figure == Figure::Queen { 28.0 } else { 18.0 }), 8.0, hair);
    pen.fill("M-22 0 L-22 -9 Q-20 -20 0 -22 Q20 -20 22 -9 L22 0 Z", robe);
    pen.both_sides(|pen| pen.line("M10 -19 L13 -1.2", 2.4, GOLD));
    pen.oval(0.0, -31.0, (9.5, 11.0), SKIN);
    match figure {
        Figure::King => {
            pen.fill("M-9.5 -30 Q0 -25 9.5 -30 Q9 -18 0 -15 Q-9 -18 -9.5 -30 Z", hair);
            pen.fill("M-11 -38 L-14 -52 -6 -45 0 -55 6 -45 14 -52 11 -38 Z", crown);
            pen.disc(0.0, -42.5, 2.0, robe);
        }
        Figure::Queen => {
            pen.fill("M-10 -38 L-13 -47 -5 -44 0 -50 5 -44 13 -47 10 -38 Q0 -41 -10 -38 Z", crown);
            pen.disc(0.0, -51.5, 2.2, robe);
            pen.both_sides(|pen| pen.disc(13.0, -48.0, 1.8, robe));
        }
        Figure::Page | Figure::Knight => {
            pen.fill("M3 -45 Q7 -56 18 -54 Q15 -45 3 -45 Z", crown);
            pen.fill("M-14 -37 Q-16 -49 0 -48 Q14 -48 13 -39 Z", robe);
        }
    }
    pen.both_sides(|pen| pen.disc(3.8, -32.5, 1.2, INK));
    pen.line("M-2.6 -25.5 Q0 -23.5 2.6 -25.5", 1.2, if figure == Figure::Queen { RED } else { INK });
}

fn horse(pen: &mut Pen, cloth: Color) {
    pen.fill("M-2 -49 Q22 -50 23 -22 L22 -4 10 -4 Z", GOLD);
    pen.fill(
        "M-15 0 Q-15 -15 -3 -26 Q-8 -27 -13 -22 Q-20 -19 -22 -26 Q-21 -30 -10 -43 L-9 -54 -2 -47 \
         Q17 -44 17 -18 L18 0 Z",
        PAPER,
    );
    pen.fill("M-17 0 Q-16 -7 -13 -12 Q3 -6 18 -16 L21 0 Z", cloth);
    pen.line("M-17 -33 L-12 -24 M-14 -28 Q2 -26 8 -14", 1.6, cloth);
    pen.disc(-7.5, -38.0, 1.6, INK);
}
