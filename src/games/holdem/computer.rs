//! The computer player. It deals out the unseen cards many times to learn its chances, and weighs them against
//! the price.

use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::round::{BOARD, HOLE, View};
use super::strength::Strength;
use super::table::Move;
use crate::games::playing_card::Card;
use crate::games::rules::GameRng;
use crate::games::seat::Seat;

const TRIALS: u32 = 400;
/// With this many big blinds or fewer, waiting costs more than a gamble.
const SHORT_STACK: u32 = 4;
/// Two all-ins running come to more than this.
const WILD: u8 = 70;

pub fn choose(view: &View, rng: &mut GameRng) -> Option<Move> {
    let (table, seat) = (&view.table, view.viewer?);
    if table.turn() != Some(seat) {
        return Some(if table.may_rebuy(seat) { Move::Rebuy } else { Move::Ready });
    }
    let (chair, price) = (table.chair(seat), table.to_call(seat));
    let others = table.contenders(seat).filter(|other| *other != seat).map(|other| table.chair(other));
    let matched = others.clone().filter(|other| other.bet == table.high_bet() || other.chips == 0).count();
    // About half of those who have still to pay will fold.
    let rivals = (matched + (others.count() - matched) / 2).max(1);
    let (chance, par) = (chance(view, rivals, rng), 1.0 / (rivals + 1) as f64);
    // From 0 for an average hand to 1 for a certain one.
    let edge = (chance - par) / (1.0 - par);

    let winnable: u32 = table.chairs.iter().map(|other| other.spent.min(chair.spent + price)).sum();
    let odds = f64::from(price) / f64::from((winnable + price).max(1));
    let is_short = chair.most_bet() <= SHORT_STACK * table.big_blind();
    // Whoever bets much usually holds more than a random hand, and a lost stack does not come back.
    let risk = if is_short { 0.2 } else { f64::from(price) / f64::from(chair.chips.max(1)) };
    // That is not so of somebody who goes all in again and again.
    let is_wild = table.aggressor.is_some_and(|raiser| table.chair(raiser).wildness > WILD);
    let is_worth_it =
        price == 0 || chance > odds + if is_wild { 0.07 * risk } else { 0.06 + 0.1 * risk.sqrt() };

    let percent = if is_short && edge > 0.1 {
        Some(10_000)
    } else if edge > 0.4 + 0.25 * risk.sqrt() {
        // Now and then it hides a good hand.
        rng.random_ratio(7, 8).then(|| rng.random_range(6..=11) * 10)
    } else {
        // A bluff works best against one player, when the last card has not helped them.
        (price == 0 && rivals == 1 && table.board.len() == BOARD && rng.random_ratio(1, 5)).then_some(60)
    };
    // Chips that are put in only to be folded to the next all-in are wasted.
    let is_waiting_to_pounce =
        |other: Seat| other != seat && table.chair(other).wildness > WILD && table.chair(other).chips > 0;
    if price > 0 && !is_short && edge < 0.1 && table.contenders(seat).any(is_waiting_to_pounce) {
        return Some(Move::Fold);
    }
    let raise = percent.filter(|_| is_worth_it).and_then(|percent| table.raise_by(seat, percent));
    Some(raise.map_or(if is_worth_it { Move::Call } else { Move::Fold }, Move::Raise))
}

/// The share of the pot that the hand takes on average against random ones.
fn chance(view: &View, rivals: usize, rng: &mut GameRng) -> f64 {
    let (quick, board) = (&mut SmallRng::from_rng(rng), &view.table.board);
    let mut unseen: Vec<_> =
        Card::pack().filter(|card| !view.hole.contains(card) && !board.contains(card)).collect();
    let to_come = BOARD.saturating_sub(board.len());
    let mut trial = || {
        let (dealt, _) = unseen.partial_shuffle(quick, to_come + HOLE * rivals);
        let (rest, holes) = dealt.split_at_checked(to_come)?;
        let strength = |hole: &[Card]| Strength::of(hole.iter().chain(board).chain(rest));
        let (own, best) = (strength(&view.hole), holes.chunks(HOLE).map(strength).max()?);
        (own >= best).then_some(if own == best { 0.5 } else { 1.0 })
    };
    (0..TRIALS).filter_map(|_| trial()).sum::<f64>() / f64::from(TRIALS)
}
