//! The computer player. It keeps its wild cards, steers to the colours that it holds, and hinders whoever is
//! nearly out.

use super::card::{Card, Colour, Sign};
use super::round::{Event, Move, View};
use crate::games::seat::Seat;

/// With this few cards, a player is a threat.
const NEARLY_OUT: usize = 2;

pub fn choose(view: &View) -> Option<Move> {
    view.moves.iter().copied().max_by_key(|legal| match *legal {
        Move::Catch | Move::Call => i32::MAX,
        Move::Play(card, colour) => merit(view, card, colour),
        Move::Draw | Move::Keep => i32::MIN,
    })
}

fn merit(view: &View, card: Card, colour: Colour) -> i32 {
    let count =
        |fits: &dyn Fn(&Card) -> bool| view.hand.iter().map(|held| i32::from(fits(held))).sum::<i32>();
    let is_threat = |seat: Seat| view.held.get(seat.index()).is_some_and(|cards| *cards <= NEARLY_OUT);
    let followers = count(&|held| held.0 == Some(colour) && *held != card);
    // A card that shares its sign with another colour is a way to reach that colour later.
    let bridges = count(&|held| held.1 == card.1 && held.0 != card.0);
    let effect = match card.1 {
        Sign::Two | Sign::Skip if is_threat(view.next) => 60,
        Sign::Four if is_threat(view.next) => 20,
        Sign::Reverse if is_threat(view.next) && !is_threat(view.previous) => 40,
        Sign::Reverse if is_threat(view.previous) => -20,
        Sign::Wild | Sign::Four => -100,
        Sign::Two | Sign::Skip | Sign::Reverse => 3,
        Sign::Number(_) => 0,
    };
    effect + 10 * followers - 2 * bridges + 8 * i32::from(lacks(view, view.next) == Some(colour))
}

/// The colour that a player last had to draw on.
fn lacks(view: &View, seat: Seat) -> Option<Colour> {
    let (mut colour, mut lacked) = (None, None);
    for event in view.table.log.recent() {
        match *event {
            Event::Played(_, card, chosen) => colour = Some(chosen).filter(|_| card.1.penalty() == 0),
            Event::Drew(drawer, _) if drawer == seat => lacked = colour,
            _ => {}
        }
    }
    lacked
}
