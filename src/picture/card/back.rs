//! The back of a card whose deck has no picture for it.

use std::fmt::Write;
use std::sync::LazyLock;

use super::frame::{CARD, PANEL, PANEL_RADIUS, STRIP, Showing};
use crate::picture::color::{BLACK, Color};
use crate::picture::pen::Pen;

pub(super) fn draw(pen: &mut Pen, color: Color, showing: Showing) {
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
    if matches!(showing, Showing::Left(width) if width < STRIP / 2) {
        return;
    }
    pen.at(-0.5, -0.5, 1.0).fill(&LATTICE, color.mix(color.contrast(), 0.17));
    pen.disc(50.0, 70.0, 23.0, color.mix(BLACK, 0.22));
    pen.ring(50.0, 70.0, 23.0, 1.4, line);
    pen.turned(45.0, CARD.center()).star(50.0, 70.0, 4, (13.0, 5.0), color.mix(color.contrast(), 0.45));
    pen.star(50.0, 70.0, 4, (18.0, 5.0), line);
}
