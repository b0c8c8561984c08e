//! Faces that are known by their words: a name, and the card's text where there is room for it.

use pulldown_cmark::{Event, Parser, TagEnd};

use super::frame::{self, PANEL, PANEL_RADIUS, seed, words};
use crate::picture::color::{Color, GOLD, INK, PAPER, WHITE};
use crate::picture::geometry::{Rect, rect};
use crate::picture::pen::Pen;
use crate::picture::print::Front;
use crate::picture::text::Style;

/// In pixels. Smaller letters are only a grey smear on a phone.
const SMALLEST_LETTERS: f32 = 14.0;
const TEXT_SIZE: f32 = 13.0;
/// A longer name is a sentence, and needs the whole card.
const LONGEST_TITLE: usize = 26;

pub(super) fn draw(pen: &mut Pen, card: &Front) {
    let color = Color::rgb(card.color);
    pen.rounded(PANEL, PANEL_RADIUS, color);
    let text = unformatted(&card.text);
    let smallest = (SMALLEST_LETTERS / pen.scale()).max(7.5);
    let has_room = !text.is_empty() && smallest <= TEXT_SIZE * 0.78;
    let length = card.name.chars().count();
    // A card without a name is called by its first words.
    let is_named_after_its_text =
        card.name.ends_with('…') && card.text.starts_with(card.name.trim_end_matches('…'));
    if has_room && !is_named_after_its_text {
        let left = if card.corner.is_empty() { 7.0 } else { 25.0 };
        let title = Style::bold(17.0, color.contrast()).down_to(9.0);
        words(pen, card, &card.name, rect(left, 5.0, 93.0 - left, 32.0), title);
        plate(pen, card, 38.0, &text, Style::regular(TEXT_SIZE, INK).down_to(smallest));
    } else if length > LONGEST_TITLE {
        let sentence = if has_room { &text } else { &card.name };
        let top = if card.corner.is_empty() { 7.0 } else { 32.0 };
        plate(pen, card, top, sentence, Style::bold(16.0, INK).down_to(smallest.min(9.0)));
    } else {
        rosette(pen.at(50.0, 35.0, 1.0), color, seed(&card.name), card.corner.is_empty());
        let style = Style::serif(if length > 3 { 19.0 } else { 34.0 }, INK).down_to(8.0);
        plate(pen, card, 64.0, &card.name, style);
    }
    let corner = (15.0, 19.0);
    frame::index(
        &mut pen.turned(frame::half_turn(card), corner),
        &card.corner,
        corner,
        22.0,
        color.contrast(),
    );
}

/// Paper from `top` to the foot of the card, with words on it.
fn plate(pen: &mut Pen, card: &Front, top: f32, text: &str, style: Style) {
    let plate = rect(7.0, top, 86.0, 133.0 - top);
    pen.rounded(plate, 3.0, PAPER.mix(GOLD, 0.1));
    let mut area = plate.inset(2.5, 2.5);
    if !card.foot.is_empty() {
        area.height -= 19.0;
        let foot = Rect { y: area.bottom() + 1.0, height: 19.0, ..area };
        let ink = INK.mix(Color::rgb(card.color), 0.3);
        words(pen, card, &card.foot, foot, Style::bold(12.5, ink).down_to(8.0));
    }
    words(pen, card, text, area, style);
}

/// The words of Discord's markdown, without its marks.
fn unformatted(markdown: &str) -> String {
    let mut text = String::new();
    for event in Parser::new(markdown) {
        match event {
            Event::Text(words) | Event::Code(words) | Event::Html(words) | Event::InlineHtml(words) => {
                text += &words
            }
            Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::Heading(_))
            | Event::SoftBreak
            | Event::HardBreak => {
                text.push(' ');
            }
            _ => {}
        }
    }
    text.trim().to_owned()
}

/// A rosette that differs from name to name.
fn rosette(mut pen: Pen, color: Color, seed: u32, is_flanked: bool) {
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
    if is_flanked {
        pen.both_sides(|pen| pen.star(34.0, 0.0, 4, (5.0, 1.6), faint));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatting_goes_and_blanks_stay() {
        assert_eq!(unformatted("**Trust.** A *leap*\n\n- one\n- two"), "Trust. A leap one two");
        assert_eq!(unformatted("I traded ____ for <A> ____."), "I traded ____ for <A> ____.");
    }
}
