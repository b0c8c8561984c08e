//! Draws the kitten game's board: a banner, the two piles, the odds and the players.

use super::canvas::{Canvas, Cloth, Pen};
use super::card::{self, Showing};
use super::color::{Color, GOLD, PAPER, WHITE};
use super::geometry::{INNER_WIDTH, MARGIN, WIDTH, card_rect, lowest, rect};
use super::scene::{CardFace, GameScene};
use super::text::Style;
use super::{PictureError, cats, seats};

const CLOTH: Cloth = Cloth::TEAL;
const CARD_WIDTH: f32 = 210.0;
const CARDS_TOP: f32 = 140.0;
const CAPTIONS_TOP: f32 = 452.0;
const SEATS_TOP: f32 = 512.0;
/// From the middle of the picture to the middle of a pile.
const PILE_OFFSET: f32 = 310.0;

pub(super) fn draw(game: &GameScene) -> Result<Canvas, PictureError> {
    let seats = seats::seat_places(game.seats.len());
    let mut canvas = Canvas::new(SEATS_TOP + lowest(&seats) + MARGIN, CLOTH)?;
    let pen = &mut canvas.pen();
    let banner = rect(MARGIN, MARGIN, INNER_WIDTH, 78.0);
    if !game.banner.trim().is_empty() {
        pen.rounded(banner, 18.0, CLOTH.shade());
        pen.text(&game.banner, banner.inset(18.0, 5.0), Style::bold(42.0, WHITE).down_to(26.0));
    }

    let back = (game.draw_pile > 0).then_some(CardFace::Back { color: game.back_color });
    pile(pen, -PILE_OFFSET, back.as_ref(), game.draw_pile);
    caption(pen, -PILE_OFFSET, &format!("{} to draw", game.draw_pile));
    gauge(&mut pen.at(WIDTH / 2.0, CARDS_TOP + 147.0, 1.0), game.kitten_chance);
    caption(pen, 0.0, "Kitten chance");
    pile(pen, PILE_OFFSET, game.discard.clone().map(CardFace::Front).as_ref(), 1);
    caption(pen, PILE_OFFSET, "Last discard");

    for (seat, place) in game.seats.iter().zip(seats) {
        seats::draw_seat(pen, seat, place.moved(0.0, SEATS_TOP), CLOTH);
    }
    Ok(canvas)
}

fn pile(pen: &mut Pen, offset: f32, top: Option<&CardFace>, size: usize) {
    let pen = &mut pen.on_card(card_rect((WIDTH - CARD_WIDTH) / 2.0 + offset, CARDS_TOP, CARD_WIDTH));
    card::depth(pen, size);
    match top {
        Some(face) => card::draw(pen, face, Showing::Whole),
        None => card::vacancy(pen, CLOTH.felt),
    }
}

fn caption(pen: &mut Pen, offset: f32, text: &str) {
    pen.text(text, rect(WIDTH / 2.0 + offset - 145.0, CAPTIONS_TOP, 290.0, 44.0), Style::bold(32.0, WHITE));
}

/// A ring about the origin that fills and reddens with the chance.
fn gauge(pen: &mut Pen, chance: f32) {
    let chance = if chance.is_nan() { 0.0 } else { chance.clamp(0.0, 1.0) };
    let color = match chance {
        ..0.15 => Color::rgb(0x62d286),
        0.15..0.34 => GOLD,
        _ => Color::rgb(0xff6a55),
    };
    pen.disc(0.0, 0.0, 142.0, CLOTH.shade());
    pen.ring(0.0, 0.0, 124.0, 16.0, CLOTH.tint(0.08));
    if chance > 0.0 {
        pen.arc(124.0, chance.max(0.005), 16.0, color);
    }
    pen.disc(0.0, -38.0, 60.0, PAPER.mix(GOLD, 0.5));
    cats::kitten(&mut pen.at(0.0, -33.0, 1.25));
    pen.text(&percent(chance), rect(-80.0, 26.0, 160.0, 66.0), Style::bold(56.0, color));
}

/// Only a certainty is rounded to 0% or 100%.
fn percent(chance: f32) -> String {
    let rounded = (chance * 100.0).round() as u8;
    format!("{}%", if chance > 0.0 && chance < 1.0 { rounded.clamp(1, 99) } else { rounded })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_risk_is_not_shown_as_none() {
        assert_eq!([0.0, 0.001, 0.25, 0.999, 1.0].map(percent), ["0%", "1%", "25%", "99%", "100%"]);
    }
}
